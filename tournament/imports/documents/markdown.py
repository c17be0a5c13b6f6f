"""The tables of a Markdown text, each with the lines of text before it."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tournament.imports.documents.page import Page


def pages(data: bytes) -> list[Page]:
    tables: list[list[tuple[int, list[str]]]] = [[]]
    cells: list[str] | None = None
    # Lists are off, or a line such as "1. Levels are 20 minutes" would lose its number.
    for token in MarkdownIt("commonmark").enable("table").disable(["list", "code"]).parse(data.decode()):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "tr_open":
            tables[-1].append((line, cells := []))
        elif token.type == "table_close":
            tables.append([])
            cells = None
        elif token.type == "inline" and cells is not None:
            cells.append(_text(token))
        elif token.type == "inline":
            tables[-1] += [(number, [text]) for number, text in enumerate(_text(token).split("\n"), line)]
    if len(tables) > 1:
        tables[-2:] = [tables[-2] + tables[-1]]  # what follows the last table is its footnote
    return [Page(next((row[0] for _number, row in rows if len(row) == 1), ""), rows) for rows in tables]


def _text(inline: Token) -> str:
    """Returns the words without their emphasis and links."""
    gaps = {"softbreak": "\n", "hardbreak": "\n", "html_inline": " "}
    return "".join(gaps.get(part.type, part.content) for part in inline.children or ()).strip()
