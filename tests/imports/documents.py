"""PDFs, old workbooks and web pages, made for the tests."""

from html import escape
from io import BytesIO

import xlwt
from fpdf import FPDF
from odf import opendocument, table, text


def new_pdf(font="helvetica"):
    pdf = FPDF()
    pdf.set_font(font, size=10)
    return pdf


def put(pdf, rows, lefts=(15, 40, 70, 100, 130), top=30, align="L"):
    """Writes a column at a time, as many programs do, so that the order of the text tells nothing."""
    for column, left in enumerate(lefts):
        for number, row in enumerate(rows):
            if column < len(row) and (cell := str(row[column])):
                shift = 0 if align == "L" or len(row) == 1 or not number else 22 - pdf.get_string_width(cell)
                pdf.text(left + shift, top + 6 * number, cell)


def as_pdf(*pages, title=None, font="helvetica", change=lambda pdf: None, **layout):
    pdf = new_pdf(font)
    for number, rows in enumerate(pages, 1):
        pdf.add_page()
        if title:
            with pdf.local_context(font_size_pt=16):
                pdf.text(15, 15, title.format(number))
        put(pdf, rows, **layout)
    change(pdf)
    return bytes(pdf.output())


def as_xls(rows, formats=(), hidden=None):
    book = xlwt.Workbook()
    if hidden:
        sheet = book.add_sheet("Old")
        sheet.visibility = 1
        for column, cell in enumerate(hidden):
            sheet.write(0, column, cell)
    sheet = book.add_sheet("Sheet")
    styles = dict(enumerate(xlwt.easyxf(num_format_str=one) for one in formats))
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell, styles.get(column, xlwt.Style.default_style))
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def as_ods(rows, times=1):
    """A cell is its text, or its text and its attributes. Empty rows and columns follow, as LibreOffice has them."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet")
    for row in rows:
        sheet.addElement(line := table.TableRow(numberrowsrepeated=times))
        for shown, attributes in (cell if isinstance(cell, tuple) else (cell, {}) for cell in row):
            line.addElement(cell := table.TableCell(**attributes))
            cell.addElement(text.P(text=shown))
        line.addElement(table.TableCell(numbercolumnsrepeated=16_000))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_000_000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=16_384))
    book.spreadsheet.addElement(sheet)
    out = BytesIO()
    book.write(out)
    return out.getvalue()


def as_html(rows):
    lines = ("".join(f"<td><span>{escape(cell)}</span></td>" for cell in row) for row in rows)
    return f"<meta charset='utf-8'><table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
