"""A PDF's pages, from where PDFium says that each letter stands."""

import math
from collections import Counter
from collections.abc import Iterator

import pypdfium2 as pdfium
from pypdfium2 import raw

from tournament.imports.documents.page import MOST_LETTERS, MOST_PAGES, Page, Unopened
from tournament.imports.documents.positions import Word
from tournament.imports.documents.printed import Text, page_of, titled

_A_SPACE = 0.17  # of a letter's height: the least gap between two words
_A_STAMP = 40  # letters


def pages(data: bytes) -> list[Page]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unopened("locked" if locked else "damaged") from error
    if len(document) > MOST_PAGES:
        raise Unopened("pages")
    found: list[Page] = []
    letters = 0
    for page in document:
        text = page.get_textpage()
        letters += text.count_chars()
        if letters > MOST_LETTERS:
            raise Unopened("letters")
        words = [] if _is_a_scan(page, text) else _words(list(_letters(text)))
        found.append(page_of(words, len(found) + 1))
        page.close()
    if not any(page.rows for page in found):
        raise Unopened("scan")
    return titled(found)


def _is_a_scan(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> bool:
    """A scanning program may stamp its name on the picture."""
    if text.count_chars() > _A_STAMP:
        return False
    pictures = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    return bool(covered > page.get_width() * page.get_height() / 2)


def _letters(text: pdfium.PdfTextPage) -> Iterator[Text]:
    """Yields the letters that run the way that most do, so a sheet may lie sideways, and a watermark is left out."""
    count = text.count_chars()
    angles = [round(math.degrees(raw.FPDFText_GetCharAngle(text, i)) / 10) * 10 % 360 for i in range(count)]
    letters = [chr(raw.FPDFText_GetUnicode(text, i)) for i in range(count)]
    printed = Counter(angle for angle, letter in zip(angles, letters, strict=True) if not letter.isspace())
    usual = max(printed, key=printed.__getitem__, default=0)
    for index, letter in enumerate(letters):
        if letter.isspace():
            yield Text(0, 0, Word(0, 0, "" if raw.FPDFText_IsGenerated(text, index) == 1 else " "))
        elif angles[index] == usual:
            left, bottom, right, top = text.get_charbox(index, loose=True)
            for _quarter in range(usual // 90):
                left, bottom, right, top = -top, left, -bottom, right
            # PDFium marks a hyphen at the end of a line with a control character.
            yield Text(-(top + bottom) / 2, top - bottom, Word(left, right, "-" if letter in "\x02\ufffe" else letter))


def _words(letters: list[Text]) -> list[Text]:
    types_spaces = any(letter.word.text == " " for letter in letters)
    words: list[Text] = []
    gap = None  # since the last letter: " " if a space was typed, and "" if PDFium only saw room for one
    for letter in letters:
        if not letter.height:
            gap = gap or letter.word.text
            continue
        touches = bool(words) and gap != " " and _runs_on(words[-1], letter)
        raised = touches and _is_raised(words[-1], letter)
        if raised and letter.word.text.isdigit():
            continue  # a footnote's mark
        if raised or (touches and gap is None):
            word = words[-1].word
            words[-1] = words[-1]._replace(
                word=word._replace(right=letter.word.right, text=word.text + letter.word.text)
            )
        else:
            words.append(letter._replace(word=letter.word._replace(apart=types_spaces and gap != " ")))
        gap = None
    return words


def _is_raised(word: Text, letter: Text) -> bool:
    return letter.height < 0.9 * word.height and word.middle - letter.middle > word.height / 10


def _runs_on(word: Text, letter: Text) -> bool:
    """Whether a letter goes on from a word. It may be raised, as in "1st", or overlap it, as in a ligature."""
    gap = letter.word.left - word.word.right
    return -word.height < gap < _A_SPACE * word.height and abs(letter.middle - word.middle) < word.height / 2
