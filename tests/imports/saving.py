"""The ways in which people and spreadsheets save one table."""

import codecs
import csv
from io import BytesIO, StringIO

from openpyxl import Workbook


def as_text(rows, separator=",", line_end="\n", quoting=csv.QUOTE_MINIMAL):
    out = StringIO()
    csv.writer(out, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    return out.getvalue()


def as_workbook(rows, change=lambda book: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def _padded(rows, *texts):
    return [[text] + [""] * (len(rows[0]) - 1) for text in texts]


SAVINGS = {
    "pasted": lambda rows: as_text(rows, "\t"),
    "utf-8": lambda rows: as_text(rows).encode(),
    "utf-8 with a BOM": lambda rows: as_text(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: as_text(rows, "\t", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda rows: codecs.BOM_UTF16_BE + as_text(rows).encode("utf-16-be"),
    "windows-1252": lambda rows: as_text(rows, line_end="\r\n").encode("cp1252"),
    "semicolons": lambda rows: as_text(rows, ";"),
    "declared separator": lambda rows: "sep=;\n" + as_text(rows, ";"),
    "carriage returns": lambda rows: as_text(rows, line_end="\r"),
    "doubled carriage returns": lambda rows: as_text(rows, line_end="\r\r\n"),
    "no last line end": lambda rows: as_text(rows).rstrip("\n"),
    "all in quotes": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL),
    "title": lambda rows: as_text([["Harbour Room, autumn series"], [], *rows], ";"),
    "padded title": lambda rows: as_text([*_padded(rows, "Harbour Room", ""), *rows]),
    "empty rows": lambda rows: as_text([line for row in rows for line in (row, [], *_padded(rows, ""))]),
    "empty first column": lambda rows: as_text([["", *row] for row in rows]),
    "spaces round cells": lambda rows: as_text([[f" {cell} " for cell in row] for row in rows]),
    "capitals": lambda rows: as_text([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "snake case": lambda rows: as_text([[cell.lower().replace(" ", "_") for cell in rows[0]], *rows[1:]]),
    "header on each page": lambda rows: as_text([*rows[:2], rows[0], *rows[2:]]),
    "markdown": lambda rows: "".join(
        f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    ),
    "xlsx": as_workbook,
    "xlsx with a title": lambda rows: as_workbook([["Harbour Room"], [], *rows]),
}
