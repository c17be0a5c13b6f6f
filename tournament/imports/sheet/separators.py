"""The marks that can separate a text file's columns, and which of them a file uses."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from clevercsv.detect_pattern import pattern_score
from clevercsv.dialect import SimpleDialect

Separator = Literal["tab", "semicolon", "bar", "comma", "none", "space"]

# A tie goes to the first of these, which is the least likely to stand inside a cell.
MARKS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
_ANY_MARK = re.compile(f"[{''.join(MARKS.values())}]")
# Commas that people type, at which any CSV library would split.
_PUNCTUATION = re.compile(
    r"(?<=\d),(?=\d{3}(?!\d))"  # "1,500"
    r"|^\d\w* [$€£]?[\d.]+,\d\d? ?[%€]?$"  # "1st 1200,50"
    r"|^[^\d,;|\t]+, [^\d,;|\t]+(?=[;|\t]|$)"  # "Lee, Ann"
    r"|^(?:[^\W\d]+ ?)?\d+[:.)] [^;|\t]*$"  # "Level 2: 200/400, ante 400"
)


def find_separator(lines: Sequence[str], is_heading: Callable[[str], object]) -> Separator:
    """Returns the separator under which CleverCSV finds the most regular rows, or "none" for typed lines."""
    sample = "\n".join(_table_lines(lines, is_heading))
    if not sample:
        return "none"
    # CleverCSV's `detect` would also guess at quotes and escapes, and is not safe on several threads.
    return max(MARKS, key=lambda name: pattern_score(sample, SimpleDialect(MARKS[name], '"', "")))


def _table_lines(lines: Sequence[str], is_heading: Callable[[str], object]) -> Sequence[str]:
    """Returns the lines that best show the separator, or none if the text is not a table.

    Headings are best, because titles, breaks and thousands commas make the other lines irregular.
    """
    headings = [line for line in lines if sum(bool(is_heading(cell)) for cell in _ANY_MARK.split(line)) > 1]
    if headings:
        return headings
    if re.match(r"1,.*\n2[,-]", "\n".join(lines)):  # numbered rows, in which "1,100,200" is three cells
        return lines
    bare = [_PUNCTUATION.sub("", line) for line in lines]
    if lines and is_heading(lines[0]) and not _ANY_MARK.search(lines[0]):  # one heading, as "Name" above "Lee,Ann"
        bare = [line.replace(",", "") for line in bare]
    marked = [line for line in bare if _ANY_MARK.search(line)]
    is_table = len(marked) * 2 >= len(lines) or any("\t" in line for line in marked)
    return marked if is_table else []
