"""Finds the header of a structure sheet, what each column holds, and any tables printed side by side."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from django.utils.translation import gettext as _

from tournament.imports.sheet.columns import (
    Meanings,
    chosen,
    find_header,
    keep_first,
    marked_header,
    width,
    without_reprints,
)
from tournament.imports.sheet.figures import is_blank, plain, read_whole
from tournament.imports.sheet.report import Doubts, excerpt
from tournament.imports.sheet.rows import Row
from tournament.imports.structure import pasted, phrases
from tournament.imports.structure.games import Named, named_in, only_names
from tournament.imports.structure.headings import (
    BLINDS,
    HEADINGS,
    LIMITS,
    MEANINGS,
    TIME,
    has_stakes,
    heading_meaning,
    joined,
    names_groups,
    read_heading,
)
from tournament.imports.structure.phrases import BREAK, COLOUR_UP, level_number, read_ante, read_blinds, read_length

_UNFINISHED = re.compile(
    r"\S \S+ (?:an?|the|and|or|of|to|for|with|is|are|be|une?|une?a|l[ae]s?|de|et|y|eine?|und|uma?)$"
)


@dataclass(frozen=True, slots=True)
class Layout:
    """A sheet divided into the rows above its header, the header and the body, with each column's meaning."""

    above: list[Row]
    header: Row | None
    body: list[Row]
    meanings: Meanings
    owners: list[Named | None]  # the games that each column's heading names
    aside: set[int]  # the columns of running text beside the table


def lay_out(rows: list[Row], columns: Sequence[str | None] | None, marked: int | None, doubts: Doubts) -> Layout:
    rows = pasted.in_rows(rows, doubts) if marked is None else rows
    spaced = all(len(row.cells) == 1 for row in rows)
    above, header, body = _from_spaces(rows, marked, doubts) if spaced else _split(rows, marked)
    doubts.saw(body, header)
    for number in {row.number for row in rows} - {row.number for row in (*above, *body)}:
        doubts.took(number)  # a part of the headings
    if header:
        body = without_reprints(header, body, heading_meaning)
    headings = [header.cell(index) if header else "" for index in range(width(header, body))]
    levels = [row for row in body if _is_level(row)]
    if columns is not None:
        meanings = chosen(columns, len(headings), MEANINGS)
    else:
        meanings = _by_heading(header, levels, len(headings), doubts) if header else _by_content(body, doubts)
        if marked and not has_stakes(meanings) and has_stakes(guess := _by_content(body, doubts)):
            meanings = guess  # the marked headings are in a language that is not known
    aside = set()
    for index, (heading, meaning) in enumerate(zip(headings, meanings, strict=True)):
        if (meaning and (columns or meaning != "note")) or names_kind(heading):
            continue
        if _is_prose(body, levels, index, headed=heading_meaning(heading) == "note"):
            meanings[index] = None
            aside.add(index)
            doubts.add(_("Column %(number)d is text beside the table, and was left out.") % {"number": index + 1})
        elif columns is None and any(BREAK.search(text) or COLOUR_UP.search(text) for text in _values(levels, index)):
            meanings[index] = "note"
    return Layout(above, header, body, meanings, _owners(headings, meanings), aside)


def _owners(headings: list[str], meanings: Meanings) -> list[Named | None]:
    names = [read_heading(heading)[1] for heading in headings]
    limited = {name for name, meaning in zip(names, meanings, strict=True) if meaning in LIMITS}
    return [named_in(name, limits=bool({name, ""} & limited)) if name else None for name in names]


def _is_prose(body: list[Row], levels: list[Row], index: int, *, headed: bool) -> bool:
    """Returns whether a column holds running text: lines that go on from one to the next, or unheaded sentences."""
    beside = _values(levels, index)
    if not _mostly([bool(re.search(r"[^\W\d]{2}", text)) and not level_number(text) for text in beside]):
        return False
    lines = [row.cell(index) for row in body if row.number <= levels[-1].number]
    texts = [text for text in lines if text]
    neighbours = [(one, two) for one, two in pairwise(lines) if one and two]
    if any(_UNFINISHED.search(one) for one, _two in neighbours):
        return True
    labels = {text for text in texts if phrases.is_break(text, below=True) or COLOUR_UP.match(text)}
    runs_on = [two for one, two in neighbours if len(one.split()) > 2 and one[-1] not in ".!)" and two[0].islower()]
    stops = any("." in text and not re.search(r"\d\.\d", text) for text in texts if text not in labels)
    if set(runs_on) - labels and not "".join(texts).islower():
        return stops or not (headed or labels)
    return bool(neighbours) and not (headed or labels) and _mostly([phrases.is_sentence(text) for text in texts])


def names_kind(heading: str) -> bool:
    """Returns whether a heading is that of a column which marks each row as a level or a break."""
    return plain(heading) in ("type", "kind")


def halves(meanings: Meanings, header: Row | None) -> list[range]:
    """Returns the range of columns of each table, since a sheet may print several side by side."""
    first = next((meaning for meaning in meanings if meaning), None)
    starts = [0]
    for index, meaning in enumerate(meanings):
        if header and read_heading(header.cell(index))[1] != read_heading(header.cell(meanings.index(first)))[1]:
            continue  # another game's columns
        if meaning == first and has_stakes(meanings[starts[-1] : index]) and has_stakes(meanings[index:]):
            starts.append(index)
    return [range(start, end) for start, end in pairwise([*starts, len(meanings)])]


def _is_level(row: Row) -> bool:
    figures = sum(bool(read_whole(cell)) for cell in row.cells)
    return any(read_blinds(cell) for cell in row.cells) or figures > 2 or figures == len(row.cells) == 2


def _split(rows: list[Row], marked: int | None) -> tuple[list[Row], Row | None, list[Row]]:
    if marked is not None:
        at = marked_header(rows, marked)
        if at and names_groups(rows[at - 1]) and not any(read_heading(cell)[1] for cell in rows[at].cells):
            return rows[:at], joined(rows[at - 1], rows[at]), rows[at + 1 :]
        return ([], None, rows) if at is None else (rows[:at], rows[at], rows[at + 1 :])
    first = next((index for index, row in enumerate(rows) if _is_level(row) and len(row.cells) > 1), len(rows))
    at = find_header(rows[:first], heading_meaning)
    if at is None:  # a title can hold figures too
        at = find_header([Row(row.number, ()) if _is_level(row) else row for row in rows], heading_meaning)
    if (
        at is None
        or (len(rows[at].cells) < 2 and heading_meaning(rows[at].text) not in ("blinds", "limits"))
        or ({heading_meaning(cell) for cell in rows[at].cells} <= {None, "break", "colour_up"})
    ):
        return [], None, rows
    above = rows[:at]
    header = rows[at]
    body = rows[at + 1 :]
    if len(above) > 1 and names_groups(above[-2]) and all(heading_meaning(cell) for cell in above[-1].cells if cell):
        header = joined(above.pop(), header)  # "Level", printed halfway down two rows of headings
    if body and _is_heading_row(body[0]):
        return above, joined(header, body[0]), body[1:]
    if above and _is_heading_row(above[-1]):
        return above[:-1], joined(above[-1], header), body
    return above, header, body


def _is_heading_row(row: Row) -> bool:
    if names_groups(row) and not _is_level(row):
        return True
    if re.search(r"\d", row.text) or BREAK.search(row.text):
        return False
    return len(row.cells) > 1 and any(heading_meaning(cell) or cell.startswith(("(", "[")) for cell in row.cells)


def _from_spaces(rows: list[Row], marked: int | None, doubts: Doubts) -> tuple[list[Row], Row | None, list[Row]]:
    for at, row in enumerate(rows):
        if marked in (None, row.number) and (header := _spaced_header(row)):
            meanings = pasted.with_side_text([heading_meaning(cell) for cell in header.cells], rows[at + 1 :])
            parts = [meanings[half.start : half.stop] for half in halves(meanings, header)]
            body = [_spaced_header(line) or pasted.under_headings(line, parts, doubts) for line in rows[at + 1 :]]
            return rows[:at], header, body
    above, header, body = _split(rows, marked or 0)
    return above, header, pasted.without_headings(body, doubts)


def _spaced_header(row: Row) -> Row | None:
    if re.search(r"\d", row.text) or re.search(r"\b(?:no|pot|fixed)[ -]limit\b(?!.*(?:blind|sb))", plain(row.text)):
        return None
    cells = tuple(pasted.split_heading(row.text, HEADINGS))
    meanings = [heading_meaning(cell) for cell in cells]
    if not set(BLINDS) & set(meanings) and named_in(row.text, limits=True).games:
        return None  # a title, such as "Limit Omaha levels"
    return Row(row.number, cells) if has_stakes(meanings) and meanings.count(None) * 2 < len(meanings) else None


def _values(body: list[Row], index: int) -> list[str]:
    return [row.cell(index) for row in body if not is_blank(row.cell(index))]


def _by_heading(header: Row, levels: list[Row], count: int, doubts: Doubts) -> Meanings:
    meanings = [heading_meaning(header.cell(index)) for index in range(count)]
    for index, meaning in enumerate(meanings):
        heading, values = header.cell(index), _values(levels, index)
        evident, said = _evident(values), {"heading": excerpt(heading)}
        figures = _mostly([read_whole(value) is not None for value in values])
        merged = figures and index + 1 < count and plain(header.cell(index + 1)) in ("", "big")
        others = meanings[:index] + meanings[index + 1 :]
        spare = meaning == "blinds" and figures and has_stakes([other for other in others if other not in LIMITS])
        if meaning in ("blinds", "limits", "small_bet") and merged:  # one heading over two columns
            meanings[index : index + 2] = BLINDS[1:] if meaning == "blinds" else LIMITS[1:]
        elif (meaning, evident) in (("level", "blinds"), (None, "game"), ("other", "game"), ("limits", "game")):
            meanings[index] = evident
        elif spare or (meaning == "game" and not any(map(only_names, values))):
            meanings[index] = None
        elif plain(heading) in TIME and not _are_lengths(values) and not _shorten(values):
            meanings[index] = "start" if evident == "start" else None
        elif not meaning and evident in ("level", "minutes", "start") and evident not in others:
            meanings[index] = evident
        elif not meaning and evident == "blinds" and not has_stakes(others):
            meanings[index] = guess = "limits" if "bring_in" in others else "blinds"
            cause = _("The column “%(heading)s” is not known, and was read as: %(meaning)s.")
            doubts.at(header.number, cause % {**said, "meaning": MEANINGS[guess]})
        elif not meaning and heading and _mostly([bool(re.match(r"\W?\d", value)) for value in values]):
            doubts.at(header.number, _("The column “%(heading)s” is not known, and was left out.") % said)
    meanings = [None if meaning == "other" else meaning for meaning in meanings]
    _keep_one_of_each(header, meanings, doubts)
    return meanings


def _keep_one_of_each(header: Row, meanings: Meanings, doubts: Doubts) -> None:
    for half in halves(meanings, header):
        keys = {index: (meanings[index], read_heading(header.cell(index))[1]) for index in half}
        for key in dict.fromkeys(key for key in keys.values() if key[0] not in (None, "note", "game")):
            rivals = sorted((i for i in half if keys[i] == key), key=lambda i: HEADINGS.rank(header.cell(i)))
            keep_first(rivals, header, meanings, doubts)


def _mostly(findings: Sequence[bool]) -> bool:
    return sum(findings) * 2 > len(findings)


def _are_lengths(values: list[str]) -> bool:
    """Returns whether a column holds level lengths. Those repeat, while times of day and running totals never do."""
    lengths = [read_length(value) or 999 for value in values]
    repeats = len(set(lengths)) < len(lengths) or (len(lengths) == 1 and ":" not in values[0])
    return repeats and _mostly([length <= 240 for length in lengths]) and len(set(lengths)) <= max(2, len(lengths) // 2)


def _shorten(values: list[str]) -> bool:
    """Returns whether a column holds minutes that decrease somewhere, which a running total never does."""
    lengths = [999 if ":" in value else read_length(value) or 999 for value in values]
    return max(lengths, default=0) <= 240 and lengths != sorted(lengths)


def _by_content(body: list[Row], doubts: Doubts) -> Meanings:
    levels = [row for row in body if _is_level(row)]
    values = [_values(levels, index) for index in range(width(None, body))]
    meanings = [_evident(column) for column in values]
    evident = list(meanings)
    for one, two in permutations((index for index, meaning in enumerate(evident[:20]) if meaning == "blinds"), 2):
        pairs = [(read_blinds(row.cell(one)), read_blinds(row.cell(two))) for row in levels]
        if _mostly([bool(blinds and limits and blinds.big == limits.small) for blinds, limits in pairs]):
            meanings[two] = "limits"
    if not has_stakes(meanings):
        free = [index for index in range(len(meanings) - 1) if meanings[index : index + 2] == [None, None]]
        fits = {index: sum(_fit(row.cell(index), row.cell(index + 1)) for row in levels) for index in free}
        if fits and fits[best := max(fits, key=fits.__getitem__)] * 2 > len(levels):
            meanings[best : best + 2] = "small_blind", "big_blind"
    for index, column in enumerate(values):
        if meanings[index] or not _mostly([bool(re.match(r"\W?\d", value)) for value in column]):
            continue
        if "minutes" not in meanings and _are_lengths(column):
            meanings[index] = "minutes"
        elif "ante" not in meanings and all(read_ante(value) is not None for value in column):
            meanings[index] = "ante"
        evident[index] = "unsure"
    if meanings != evident:
        doubts.at(levels[0].number, _("There are no headings, so the columns are a guess. Check them."))
    return meanings


def _evident(values: list[str]) -> str | None:
    """Returns a column's meaning if its cells make it clear without a heading."""
    numbers = [level_number(value) or 0 for value in values]
    if _mostly([bool(read_blinds(value)) for value in values]):
        return "blinds"
    if numbers == [1] or _mostly([later == earlier + 1 for earlier, later in pairwise(numbers)]):
        return "level"
    times = [time for value in values if (time := phrases.time_of_day(value)) is not None]
    gaps = [0 < (later - earlier) % 720 <= 240 for earlier, later in pairwise(times)]
    # A column that opens with 0:20 is a running total, of the time at each level's end.
    if len(times) * 2 > len(values) and _mostly(gaps) and not re.match(r"00?:(?!00)", values[0]):
        return "start"
    if _mostly([bool(phrases.length_in(value) and read_length(value)) for value in values]):
        return "minutes"
    if _mostly([only_names(value) for value in values]) and not any(map(BREAK.search, values)):
        return "game"
    if _mostly([read_ante(value) is not None and read_whole(value) is None for value in values]):
        return "ante"
    if _mostly([bool(re.match(r"[^\W\d]{2}", value)) and read_whole(value) is None for value in values]):
        return "note"
    return None


def _fit(left: str, right: str) -> int:
    """Returns a score, from 0 to 2, for how much two figures look like a small blind and a big blind."""
    small = read_whole(left) or 0
    big = read_whole(right) or 0
    return (0 < small <= big <= 3 * small) + (0 < small * 2 == big)
