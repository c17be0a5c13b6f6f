"""Draws titled tables as a PDF, with lines for signatures."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from fpdf import FPDF, Align

from tournament.exports.fonts import covering

_PAGE = (210, 279)  # A4's width and Letter's height, so that it fits on either
_MARGIN = 16  # millimetres
_LINE = 6.2
_WIDTH = _PAGE[0] - 2 * _MARGIN


class Section(NamedTuple):
    title: str
    widths: tuple[int, ...]  # of the columns, in per cent; a negative width aligns its column right
    rows: list[list[str]]
    headed: bool = False


def draw(name: str, subtitle: str, sections: list[Section]) -> bytes:
    signatures = [_("Director"), _("Cashier")]
    lacking = _("The server has no font for some letters, which show as ?. The ledger's download has every name.")
    texts = [
        name,
        subtitle,
        lacking,
        *signatures,
        *(text for s in sections for row in [[s.title], *s.rows] for text in row),
    ]
    pdf, missing = _document(set("".join(texts)))
    legible = str.maketrans(dict.fromkeys(missing, "?"))
    for text, size in ((name, 18), (subtitle, 10), *([(lacking, 10)] if missing else [])):
        pdf.set_font_size(size)
        pdf.multi_cell(0, size * 0.55, text.translate(legible), align=Align.L, new_x="LMARGIN", new_y="NEXT")
    for section in sections:
        _draw_section(pdf, section, legible)
    pdf.ln(18)
    for who in signatures:
        pdf.cell(_WIDTH / 2 - 8, _LINE, who.translate(legible), border="T")
        pdf.cell(8)
    return bytes(pdf.output())


def _document(letters: set[str]) -> tuple[FPDF, set[str]]:
    pdf = FPDF(format=_PAGE)
    pdf.set_margin(_MARGIN)
    pdf.set_draw_color(190)
    pdf.set_fill_color(235)
    fonts, missing = covering(letters)
    for number, path in enumerate(fonts):
        pdf.add_font(f"font{number}", fname=path)
    pdf.set_font("font0")
    pdf.set_fallback_fonts([f"font{number}" for number in range(1, len(fonts))])
    pdf.set_text_shaping(True)
    pdf.add_page()
    return pdf, missing


def _draw_section(pdf: FPDF, section: Section, legible: dict[int, str]) -> None:
    pdf.ln(4)
    if pdf.will_page_break(4 * _LINE):
        pdf.add_page()
    pdf.set_font_size(12)
    pdf.cell(0, 8, section.title.translate(legible), new_x="LMARGIN", new_y="NEXT")
    for number, row in enumerate(section.rows):
        for text, share in zip(row, section.widths, strict=False):
            text = text.translate(legible)
            width = abs(share) * _WIDTH / 100
            pdf.set_font_size(9)
            if (needed := pdf.get_string_width(text)) > width - 2:
                pdf.set_font_size(9 * (width - 2) / needed)
            pdf.cell(
                width, _LINE, text, "B", align=Align.R if share < 0 else Align.L, fill=section.headed and not number
            )
        pdf.ln()
