"""Countries, which are stored as ISO 3166 codes."""

from functools import cache

from babel import Locale

# CLDR also names groups of countries, and places that it does not know.
_NOT_COUNTRIES = frozenset({"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"})


@cache
def countries(locale: str = "en-US") -> dict[str, str]:
    """Returns each country's name by its code."""
    places = Locale.parse(locale, sep="-").territories
    return {code: name for code, name in places.items() if code.isalpha() and code not in _NOT_COUNTRIES}
