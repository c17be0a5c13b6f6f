"""The encodings that a file can be read in, and the step from its bytes to text."""

from typing import Literal, cast

from bs4 import UnicodeDammit

Encoding = Literal[
    "utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be",
    "windows-1250", "windows-1251", "windows-1252", "windows-1253",
    "windows-1254", "windows-1255", "windows-1256", "windows-1257", "windows-1258",
    "cp874", "cp932", "gb18030", "cp949", "cp950", "cp850", "mac-roman", "iso-8859-1",
]  # fmt: skip

# The code page in which Excel saves plain "CSV" under each language of Windows. The rest use Windows-1252.
_LANGUAGES: dict[Encoding, str] = {
    "windows-1250": "bs cs hr hu pl ro sk sl sq sr-Latn",
    "windows-1251": "be bg kk ky mk mn ru sr uk",
    "windows-1253": "el",
    "windows-1254": "az tr",
    "windows-1255": "he",
    "windows-1256": "ar fa ur",
    "windows-1257": "et lt lv",
    "windows-1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "gb18030": "zh",
    "cp949": "ko",
    "cp950": "zh-Hant zh-HK zh-MO zh-TW",
}
_CODE_PAGES = {language: page for page, languages in _LANGUAGES.items() for language in languages.split()}


def decode(data: bytes, locale: str, chosen: Encoding | None) -> tuple[str, Encoding]:
    """Returns a file's text, and the encoding that it was read in.

    Unless one is `chosen`, that is the first to fit: the byte order mark's, UTF-8, the locale's code page, or Latin-1.
    Latin-1 fits any bytes, so the library never gets as far as its statistical guess, which misreads short lists.
    """
    if chosen:
        return data.decode(chosen, "replace"), chosen
    found = UnicodeDammit(data, user_encodings=["utf-8", _code_page(locale), "iso-8859-1"])
    return found.unicode_markup or "", cast("Encoding", found.original_encoding)


def _code_page(locale: str) -> Encoding:
    """Returns the Windows code page for a locale such as "pl-PL" or "zh-Hant-TW"."""
    parts = locale.split("-")
    return _CODE_PAGES.get("-".join(parts[:2])) or _CODE_PAGES.get(parts[0], "windows-1252")
