"""Bytes to text, in the encodings that spreadsheets save."""

import codecs
import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from tournament.imports.sheet.report import Doubts, Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_CODE_PAGES = [
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("mac_roman", "cp850", "gb18030", "big5", "cp932", "cp949"),
]
_SAMPLE = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# What another code page looks like when read as Windows-1252: a run of accents, or a symbol inside a word.
_NOT_WESTERN = re.compile(
    r"ø[áéíì]|[a-z]ì[a-z]"  # Czech ř and ě
    r"|[À-ÿ]{4}|[^\W\d][ƒ†‡ˆ‰‹›˜¡¢£¤¥¦§¨©«¬¯±²³µ¶¸¹¼½¾¿\ufffd][^\W\d]|[a-z][ŠŒŽŸ]|\ufffd"
)
_DOUBLY_ENCODED = re.compile("[ÂÃÄÅ][\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]|â€")


def decode(data: bytes, doubts: Doubts) -> str:
    """The file's text, with every line ending in a newline alone."""
    wide = _wide_encoding(data)
    text = data.decode(wide, "replace") if wide else _narrow(data.removeprefix(codecs.BOM_UTF8), doubts)
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(2, len(sample) // 50):
        raise Unreadable("wrong_kind", _("This is not a list or a sheet. Use a CSV or XLSX file, or paste the text."))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if garbled := _DOUBLY_ENCODED.search(text):
        text = _mended(text, text.count("\n", 0, garbled.start()) + 1, doubts)
    if "\ufffd" in text:
        row = text.count("\n", 0, text.index("\ufffd")) + 1
        doubts.at(row, _("Some letters are damaged, here and perhaps below. Save the file again as CSV UTF-8."))
    return text.replace("\ufeff", "")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(1, len(sample) // 10) and min(even, odd) * 4 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _narrow(data: bytes, doubts: Doubts) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # Detectors take short Western lists for other code pages, so Windows-1252 gets the first try.
    western = data.decode("cp1252", "replace")
    if _DOUBLY_ENCODED.search(western):  # two lists joined, one of them UTF-8
        western = "".join(_either(line) for line in data.splitlines(keepends=True))
    if not _NOT_WESTERN.search(western):
        return western
    sample = data if len(data) <= _SAMPLE else data[:_SAMPLE].rpartition(b"\n")[0]
    guess = from_bytes(sample, cp_isolation=_OTHER_CODE_PAGES, preemptive_behaviour=False).best()
    encoding = guess.encoding if guess else "cp1252"
    doubts.add(
        _("The file's encoding is a guess (%(encoding)s). Check the names, or save it again as CSV UTF-8.")
        % {"encoding": encoding}
    )
    return data.decode(encoding, "replace")


def _either(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _mended(text: str, row: int, doubts: Doubts) -> str:
    """Undoes Excel's opening a UTF-8 file as Windows-1252 and saving it again."""
    try:
        mended = text.encode("cp1252").decode()
    except UnicodeError:
        doubts.at(row, _("Some letters look garbled, here and perhaps below. Check them."))
        return text
    doubts.at(row, _("Garbled letters were mended, here and below. Check them."))
    return mended
