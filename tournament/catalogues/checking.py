"""Finds translations that are missing, or that would break the sentence or the page that they go into."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-+\d.]*[sdf]|%%?")
_MARKUP = re.compile(r"""</?\w[^>]*>|[<>"]""")  # a template does not escape its own text
_COUNTS = {"%(count)s", "%(count)d", "%d"}


def faults_in(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (fault := _fault(message, catalogue.num_plurals)):
            yield f"{catalogue.locale_identifier}: {fault}: {forms(message.id)[0]!r}"


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if isinstance(text, str | None) else list(text)


def _fault(message: Message, plurals: int) -> str | None:
    sources, translations = forms(message.id), forms(message.string)
    if message.fuzzy or not all(translations) or len(translations) != (plurals if message.pluralizable else 1):
        return "no translation"
    for translation in translations:
        if not _has_the_placeholders(translation, sources):
            return "wrong placeholders"
        if set(_MARKUP.findall(translation)) - set(_MARKUP.findall(" ".join(sources))):
            return "markup or a straight quote that the English lacks"
    return None


def _has_the_placeholders(translation: str, sources: list[str]) -> bool:
    given = _PLACEHOLDER.findall(translation)
    each = [_PLACEHOLDER.findall(source) for source in sources]
    if _unnamed(given) not in map(_unnamed, each):
        return False
    needed = set(each[0]).intersection(*each) - (_COUNTS if len(sources) > 1 else set())  # "a player" needs no figure
    return needed <= set(given) <= set().union(*each)


def _unnamed(placeholders: list[str]) -> list[str]:
    return [one for one in placeholders if one[-1] != "%" and "(" not in one]
