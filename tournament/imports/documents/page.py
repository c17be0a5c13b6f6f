"""What opening a document gives."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

MOST_PAGES = 250
MOST_LETTERS = 1_000_000  # in a PDF
MOST_CELLS = 2_000_000
MOST_SHEETS = 20

Kind = Literal["pdf", "xls", "ods", "html", "markdown"]
Fault = Literal["damaged", "locked", "scan", "no_table", "pages", "letters", "cells", "memory", "time"]


class Page(NamedTuple):
    """A PDF's page, a workbook's sheet, or one table of a web page."""

    title: str
    rows: list[tuple[int, list[str]]]  # with their numbers, and without the empty ones
    columns: Sequence[tuple[float, float]] = ()  # in a PDF, where each begins and ends
    beside: str = ""  # running text that was taken away from beside its table


class Unopened(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault
