"""The fonts for a PDF's letters: the bundled one for Latin, Greek and Cyrillic, and the server's for the rest."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont

BUNDLED = Path(__file__).with_name("typeface") / "NotoSans-Regular.ttf"
_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts")
_PREFERRED = ("notosans-regular", "dejavusans", "arial", "segoeui", "liberationsans-regular")
_UNWANTED = ("bold", "italic", "oblique", "emoji", "light", "thin", "black", "lastresort")


def covering(letters: set[str]) -> tuple[list[Path], set[str]]:
    """Returns fonts that together have these letters, the bundled one first, and the letters that no font has."""
    missing = {ord(letter) for letter in letters} - _letters_in(BUNDLED)
    fonts = [BUNDLED]
    for path in _installed() if missing else ():
        if not missing:
            break
        if (has := _letters_in(path)) & missing:
            fonts.append(path)
            missing -= has
    return fonts, {chr(code) for code in missing}


@cache
def _installed() -> list[Path]:
    folders = [*map(Path, _FOLDERS), Path(os.environ.get("WINDIR", "/"), "Fonts")]
    found = [
        path for folder in folders for path in folder.rglob("*") if path.suffix.lower() in (".ttf", ".ttc", ".otf")
    ]
    return sorted((path for path in found if not any(word in path.stem.lower() for word in _UNWANTED)), key=_rank)


def _rank(path: Path) -> tuple[int, bool, str]:
    name = path.stem.lower()
    return _PREFERRED.index(name) if name in _PREFERRED else len(_PREFERRED), "sans" not in name, name


@cache
def _letters_in(path: Path) -> frozenset[int]:
    with suppress(Exception), TTFont(path, fontNumber=0, lazy=True) as font:  # one odd file must not stop a report
        return frozenset(font.getBestCmap())
    return frozenset()
