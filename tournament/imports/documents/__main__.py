"""Reads a document of the named kind from standard input, and writes its pages, or a fault, as JSON."""

import json
import sys
from importlib import import_module

from tournament.imports.documents.page import MOST_CELLS, Page, Unopened


def _opened(kind: str, data: bytes) -> list[Page] | str:
    reader = import_module(f"{__package__}.{kind}")  # only the one library is loaded
    try:
        pages: list[Page] = reader.pages(data)
    except Unopened as unopened:
        return unopened.fault
    except MemoryError:
        return "memory"
    except Exception:  # a damaged file fails in these libraries with any type of error
        return "damaged"
    return pages if sum(len(cells) for page in pages for _number, cells in page.rows) <= MOST_CELLS else "cells"


sys.stdout.write(json.dumps(_opened(sys.argv[1], sys.stdin.buffer.read())))
