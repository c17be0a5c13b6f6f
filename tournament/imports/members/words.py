"""The words that stand for a country, a yes or no, a kind of exclusion and a lifetime, in the headings' languages."""

from functools import cache

from babel.core import get_global

from rules.names import spelling
from tournament.imports.sheet.columns import Vocabulary
from tournament.wording.countries import countries

_LOCALES = ("pt-BR", "pt-PT", "de-DE", "es-ES", "fr-FR", "en-US")
_ALSO = {
    "GB": "uk, great britain, britain, england, scotland, wales, northern ireland",
    "US": "united states of america, america, ee uu, eua",
    "NL": "holland, the netherlands",
    "CZ": "czech republic",
    "TR": "turkey",
    "KR": "korea, republic of korea",
    "RU": "russian federation",
    "HK": "hong kong",
    "MO": "macau, macao",
    "CI": "ivory coast",
    "AE": "uae",
}

ANSWERS = Vocabulary(
    {
        "yes": "yes, y, true, 1, x, ok, agreed, oui, o, vrai, sí, s, verdadero, ja, j, wahr, sim, verdadeiro",
        "no": "no, n, false, 0, refused, anonymous, non, faux, falso, nein, falsch, não",
    }
)
KINDS = Vocabulary(
    {
        "self_excluded": "self excluded, self exclusion, self, self ban, voluntary, auto exclusion, auto exclu, "
        "auto exclue, volontaire, interdiction volontaire, autoexcluido, autoexcluida, autoprohibido, voluntario, "
        "voluntaria, selbstsperre, selbstausschluss, freiwillig, autoexclusão",
        "barred": "barred, bar, banned, ban, house, house ban, excluded, exclusion, involuntary, trespass, "
        "trespassed, interdit, interdite, exclu, exclue, prohibido, prohibida, vetado, excluido, excluida, gesperrt, "
        "fremdsperre, hausverbot, proibido, proibida, banido, barrado",
    }
)
ENDS = Vocabulary(
    {
        "lifetime": "lifetime, life, for life, permanent, indefinite, forever, never, until lifted, à vie, définitif, "
        "illimité, de por vida, permanente, indefinido, indefinida, vitalicio, vitalicia, lebenslang, unbefristet, "
        "dauerhaft, indeterminado"
    }
)


def read_country(text: str, locale: str) -> str | None:
    """Returns the code for a country's name, or for its code of two or three letters."""
    return _countries(locale).get(_key(text))


def _key(text: str) -> str:
    return "".join(filter(str.isalpha, spelling(text).replace("&", "and")))


@cache
def _countries(locale: str) -> dict[str, str]:
    aliases = get_global("territory_aliases").items()
    named = [(alias, codes[0]) for alias, codes in aliases if len(alias) == 3 and len(codes) == 1]
    named += [(name, code) for each in (locale, *_LOCALES) for code, name in countries(each).items()]
    named += [(name, code) for code, names in _ALSO.items() for name in names.split(",")]
    named += [(code, code) for code in countries()]
    return {_key(name): code for name, code in named if _key(name) and code in countries()}
