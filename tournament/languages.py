"""Chooses the language that a reader is answered in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header
from pydantic import AfterValidator, Field

from tournament.models import Venue

_T = TypeVar("_T")


def offered() -> dict[str, str]:
    """Returns each language's name for itself, by its code."""
    return dict(settings.LANGUAGES)


def _checked(code: str) -> str:
    if code and code not in offered():
        raise ValueError(_("Give one of %(codes)s") % {"codes": ", ".join(offered())})
    return code


LanguageCode = Annotated[str, Field(max_length=10), AfterValidator(_checked)]  # blank leaves the choice to others


def _nearest(*codes: str) -> str | None:
    """Returns the first of these that is offered, taking `pt` for `pt-BR`."""
    for code in filter(None, codes):
        with suppress(LookupError):
            return translation.get_supported_language_variant(code.lower())
    return None


def named_in(request: HttpRequest) -> str | None:
    return _nearest(request.GET.get("lang", "")[:35])


def accepted_by(request: HttpRequest) -> str | None:
    wishes = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return _nearest(*(code for code, weight in wishes if weight))


def of_the_venue() -> str | None:
    return _nearest(Venue.objects.values_list("language", flat=True).first() or "")


def speak_as_the_room(request: HttpRequest, own: str = "") -> None:
    """For staff, tablets and big screens, whose browsers are seldom set up for whoever reads them."""
    if language := named_in(request) or _nearest(own) or of_the_venue():
        translation.activate(language)


def in_use() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


@contextmanager
def in_english() -> Iterator[None]:
    """For what all readers share, and for files that other programs read."""
    with translation.override(settings.LANGUAGE_CODE):
        yield


def in_every_language(words: Callable[[], _T]) -> list[_T]:
    found = []
    for code in offered():
        with translation.override(code):
            found.append(words())
    return found


@contextmanager
def as_the_venue() -> Iterator[None]:
    """For words that have no one reader."""
    with translation.override(of_the_venue() or settings.LANGUAGE_CODE):
        yield
