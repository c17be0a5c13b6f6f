"""Makes rows and cells of text that was typed, or copied from a PDF with only a space between its figures."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, zip_longest

from django.utils.translation import gettext as _

from tournament.imports.sheet.columns import Vocabulary
from tournament.imports.sheet.figures import plain, without_marks
from tournament.imports.sheet.report import Doubts, Unreadable, at_row
from tournament.imports.sheet.rows import Row
from tournament.imports.structure.games import only_names
from tournament.imports.structure.headings import ANTES, BLINDS, STAKES, heading_meaning
from tournament.imports.structure.phrases import (
    ANTE,
    BREAK,
    FIGURE,
    LEVEL,
    MINUTES,
    is_break,
    is_sentence,
    level_number,
    read_blinds,
)

_DASH = "[-‐‑‒–—―−/]"
_BLIND = rf"{FIGURE}(?![\d,.]*[ -]?(?:{MINUTES}|{ANTE}(?!:? ?\d)))(?!\d|[,.]\d)"
_TOKEN = re.compile(
    rf"(?P<level>\b{LEVEL} ?#?\d{{1,3}}[a-j]?\b(?![,.]\d)[:.)]?(?: ?{_DASH}(?= ))?"
    rf"|^\d{{1,3}}(?:[:.)a-j](?= )| {_DASH}(?= {FIGURE} ?{_DASH})))"
    rf"|(?P<time>\d{{1,3}}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]m\b|\d\dh\d\d\b)"
    rf"|(?P<minutes>\(?\d{{1,3}}(?:\.\d)?[ -]?(?:{MINUTES}|hours?\b|hrs?\b)\)?)"
    # In "100-200 - 20" the lone dash is an empty cell.
    rf"|(?P<blinds>{FIGURE}(?P<gap> ?{_DASH} ?){_BLIND}(?:(?:(?P=gap)|{_DASH}| ?/ ?){_BLIND})?)"
    rf"|(?P<ante>\((?:{ANTE}:? ?)?{FIGURE}(?: ?{ANTE})?\)|{ANTE}:? ?{FIGURE}(?![\d ]*{MINUTES})|(?:{FIGURE}|no) {ANTE})"
    rf"|(?P<figure>{FIGURE}(?![\w%])|(?:{_DASH}+|n/a|none)(?= |$))"
    r"|(?P<word>[^\s,;]+)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"blinds?:?|sb:?|bb:?|with|[+@|]", re.IGNORECASE)
_Token = tuple[str, str]  # its kind and its text


def in_rows(rows: list[Row], doubts: Doubts) -> list[Row]:
    """Returns a row for each level, numbered afresh, of a sheet that has its levels along lines or a cell to a line."""
    table = _turned(rows) or _listed(rows, doubts)
    if not table:
        return rows
    found = [Row(number, tuple(cells)) for number, cells in enumerate(table, 1)]
    doubts.saw([*(Row(row.number, ()) for row in rows), *found])
    return found


def _turned(rows: list[Row]) -> Sequence[Sequence[str]]:
    """Returns the table whose columns were copied one under another, or were printed as rows."""
    meanings = [heading_meaning(row.cell(0)) for row in rows]
    heads = [at for at, meaning in enumerate(meanings) if meaning not in (None, "break", "colour_up", "note", "other")]
    if len({meanings[at] for at in heads}) < 2:
        return []
    title = [row.cells for row in rows[: heads[0]]]
    if all(re.search(r"\d", rows[at].cell(1)) for at in heads) and len(heads) == len(rows) - heads[0]:
        return [*title, *zip_longest(*(rows[at].cells for at in heads), fillvalue="")]
    end = max((at + 1 for at, row in enumerate(rows) if row.text[0].isdigit()), default=0)
    cells = [row.text for row in rows[heads[0] : end]]
    if any(len(row.cells) > 1 for row in rows) or any(_figures(_tokens(cell)) > 1 for cell in cells) or end < heads[-1]:
        return []
    columns = [[row.text for row in rows[start:stop]] for start, stop in pairwise([*heads, end])]
    breaks = [(at, cell) for column in columns for at, cell in enumerate(column) if is_break(cell)]
    if heads[-1] - heads[0] < len(heads):  # the headings come first, and then each row's cells
        if "level" in meanings and not any(map(level_number, cells)):
            return []
        figures = [cell for cell in cells if not is_break(cell)]
        columns = [figures[at :: len(heads)] for at in range(len(heads))]
        places = [(at, cell) for at, cell in enumerate(cells) if is_break(cell)]
        breaks = [((at - count) // len(heads) + count, cell) for count, (at, cell) in enumerate(places)]
    columns = [[cell for cell in column if not is_break(cell)] for column in columns]
    if len(set(map(len, columns))) > 1:
        if {meanings[at] for at in heads} & set(STAKES) == {"blinds"} and min(map(len, columns)) < 3:
            return []  # a list of blinds, below details such as "Start" and "7pm"
        cause = _("The columns are one under another, and differ in length. Use the PDF itself, or a spreadsheet.")
        raise Unreadable("unclear", at_row(rows[heads[1]].number, cause))
    table = list(zip(*columns, strict=True))
    for at, cell in sorted(dict(breaks).items()):
        table.insert(at, (cell,))
    return [*title, *table, *(row.cells for row in rows[end:])]


def _listed(rows: list[Row], doubts: Doubts) -> Sequence[Sequence[str]]:
    """Returns the items of lines such as "25/50, 50/100, break", if they rise in that order."""
    lines = []
    for row in rows:
        # A thousands comma may have been taken for a separator.
        text = re.sub(r"(?<=\d)\t(?=0\d\d|\d{3}(?:\t|$))|(?<=\b\d)\t(?=\d{3}\b)", ",", "\t".join(row.cells))
        items = [item.strip(" .") for item in re.split(rf"\t|[,;] |(?<=[\dkK]) (?=\d[\d,.kK]*{_DASH}\d)", text) if item]
        lines.append(items if all(read_blinds(item) or is_break(item) for item in items) else [row.text])
    counts = [sum(bool(read_blinds(item)) for item in items) for items in lines]
    blinds = [(pair.big, pair.small) for items in lines for item in items if (pair := read_blinds(item))]
    rising = sorted(blinds if max(counts) > 2 else set(blinds))  # two on a line may be blinds and limits
    headed = any(sum(heading_meaning(word) in ("blinds", "limits") for word in row.text.split()) > 1 for row in rows)
    if max(counts) < 2 or blinds != rising or headed or any(small > big for big, small in blinds):
        return []
    doubts.add(_("The blinds were read along each line, with a row for each level."))
    return [[item] for items in lines for item in items]


def split_heading(line: str, headings: Vocabulary) -> list[str]:
    """Returns a line's words grouped into the longest known headings. Adjacent unknown words form one heading."""
    words = re.findall(r"\([^)]*\)|\S+", line)[:60]
    cells: list[str] = []
    start = 0
    unknown = False
    while start < len(words):
        known = {
            meaning: end
            for end in range(start + 1, min(start + 4, len(words)) + 1)
            if (meaning := headings.meaning(" ".join(words[start:end]), exactly=True))
        }
        end = max(known.values(), default=start + 1)
        if "big_blind" in known and cells and headings.meaning(cells[-1]) == "small_blind":
            end = known["big_blind"]  # "SB BB Ante" is three columns
        elif "small_blind" in known and known.get("blinds") == end:
            end = known["small_blind"]  # "SB BB" is two
        elif "level" in known and words[start:end] == words[: end - start]:
            end = known["level"]  # "Level Duration Blinds" is three
        text = " ".join(words[start:end])
        if cells and not known and (unknown or text.startswith("(")):
            cells[-1] += f" {text}"
        else:
            cells.append(text)
            unknown = not known
        start = end
    return cells


def _tokens(line: str) -> list[_Token]:
    line = re.sub(r"(?<=\d)[\xa0\u202f\u2009](?=\d{3}\b)| (?=0\d\d\b)", ",", line)  # no figure starts with 0
    line = " ".join(unicodedata.normalize("NFKC", without_marks(line)).split())
    return [(match.lastgroup or "word", match[0]) for match in _TOKEN.finditer(line)]


def _with_game(tokens: list[_Token]) -> list[_Token]:
    """Joins the words of a game's name, which would otherwise end the line's figures."""
    for start, end in sorted(combinations(range(min(len(tokens), 12) + 1), 2), key=lambda span: span[0] - span[1]):
        if only_names(name := _words(tokens[start:end])) and re.fullmatch(r"2-7.*|\D.*\w\)?", name):
            return [*tokens[:start], ("game", name), *tokens[end:]]
    return tokens


def _figures(tokens: Sequence[_Token]) -> int:
    """Returns the number of tokens before the first word."""
    return next((index for index, (kind, _text) in enumerate(tokens) if kind == "word"), len(tokens))


def _words(tokens: Sequence[_Token]) -> str:
    return " ".join(text for _kind, text in tokens)


def _slots(meanings: Sequence[str | None]) -> list[int]:
    return [index for index, meaning in enumerate(meanings) if meaning not in ("note", "break", "colour_up")]


def with_side_text(meanings: list[str | None], rows: Sequence[Row]) -> list[str | None]:
    """Takes an unknown last heading for that of free text, if most lines have no figure for it."""
    slots = _slots(meanings)
    counts = [_figures(_in_step(_tokens(row.text), meanings)) for row in rows]
    if meanings[slots[-1]] is None and counts.count(len(slots) - 1) > counts.count(len(slots)):
        return ["note" if index == slots[-1] else meaning for index, meaning in enumerate(meanings)]
    return meanings


def under_headings(row: Row, halves: Sequence[Sequence[str | None]], doubts: Doubts) -> Row:
    """Splits a line into cells. `halves` holds the column meanings of each table printed side by side."""
    tokens = _with_game(_tokens(row.text)) if "game" in halves[0] else _tokens(row.text)
    few = _figures(tokens) < 3 - any(len(half) == 2 for half in halves)
    opens_a_sentence = _figures(tokens) < 2 < len(halves[0]) + ("level" in halves[0]) and is_sentence(row.text)
    if few and ((opens_a_sentence and len(halves) == 1) or not any(kind == "blinds" for kind, _text in tokens)):
        return _remarks(row, halves, doubts)
    cells: list[str] = []
    for index, meanings in enumerate(halves):
        last = index == len(halves) - 1
        if tokens and (_figures(tokens) < 2 or is_break(_words(tokens[:3]))) and tokens[0][0] != "blinds":
            # Free text takes this half, up to the figures of the next.
            after = 0 if last else sum(meaning != "note" for meaning in halves[index + 1])
            cut = len(tokens) - after if after and _figures(tokens[-after:]) == after < len(tokens) else len(tokens)
            cells += [_words(tokens[:cut])] + [""] * (len(meanings) - 1)
            tokens = tokens[cut:]
        else:
            found, tokens = _fit(tokens, meanings, last, row.number, doubts)
            cells += found
    return Row(row.number, tuple(cells))


def _fit(
    tokens: list[_Token], meanings: Sequence[str | None], last: bool, row: int, doubts: Doubts
) -> tuple[list[str], list[_Token]]:
    """Returns the cells of one half of a line, and the tokens left for the next half."""
    cells = [""] * len(meanings)
    if not tokens:
        return cells, []
    slots = _slots(meanings)
    antes = [index for index in slots if "ante" in (meanings[index] or "")]
    if antes and slots[1:2] == antes[:1] and tokens[0][0] == "level" and re.search(f"{_DASH}$", tokens[0][1]):
        tokens = [tokens[0], ("figure", "-"), *tokens[1:]] if tokens[1:2] and tokens[1][0] == "blinds" else tokens
    tokens = _in_step(tokens, meanings)
    count = _figures(tokens)
    if count < len(slots) and "bring_in" in meanings and "game" in meanings:  # each game has only its own figures
        stud = sum(kind == "blinds" for kind, _text in tokens) < 2
        unused = BLINDS if stud else ("ante", "bring_in", "small_bet")
        slots = [at for at in slots if meanings[at] not in (*unused, "level" if tokens[0][0] == "game" else "")]
        antes = [at for at in antes if at in slots]
    if not last and count > len(slots):
        count = len(slots) - bool(antes and _next_half_starts_early(tokens, meanings, len(slots)))
    elif count > len(slots) and ("break" in meanings or tokens[len(slots)][0] == "minutes"):
        count = len(slots)
    if count == len(slots) - 1 and antes:
        if antes[0] != slots[-1] or not last:
            doubts.at(row, _("A figure is missing, and was taken to be the ante."))
        slots.remove(antes[0])
    if count != len(slots):
        cause = _("The figures do not match the headings. Paste the sheet into a spreadsheet, and check its columns.")
        raise Unreadable("unclear", at_row(row, cause))
    for slot, (_kind, text) in zip(slots, tokens, strict=False):
        cells[slot] = text
    if last and (rest := _words(tokens[count:])):
        spare = [index for index, meaning in enumerate(meanings) if meaning in ("note", "break")]
        cells = [rest if index == spare[0] else cell for index, cell in enumerate(cells)] if spare else [*cells, rest]
    return cells, tokens[count:]


def _next_half_starts_early(tokens: list[_Token], meanings: Sequence[str | None], size: int) -> bool:
    pairs = [index for index, (kind, _text) in enumerate(tokens) if kind == "blinds"]
    return "blinds" in meanings and len(pairs) > 1 and pairs[1] - meanings.index("blinds") == size - 1


def _in_step(tokens: list[_Token], meanings: Sequence[str | None]) -> list[_Token]:
    """Joins and splits tokens so that each fills exactly one column."""
    found: list[_Token] = []
    for kind, text in tokens:
        if kind == "ante" and not set(ANTES) & set(meanings) and found and found[-1][0] == "blinds":
            found[-1] = ("blinds", f"{found[-1][1]} {text}")
        elif kind == "blinds" and not {"blinds", "limits"} & set(meanings):
            found += [("figure", part.strip()) for part in re.split(_DASH, text)]
        else:
            found.append((kind, text.rstrip(" -–—") if kind == "level" else text))
    return found


def _remarks(row: Row, halves: Sequence[Sequence[str | None]], doubts: Doubts) -> Row:
    """Returns a line of free text as one cell, or as one for each half if it names a break for each."""
    text = row.text
    starts = [match.start() for match in _BREAK_START.finditer(text)]
    if len(halves) == 1:
        return Row(row.number, (text,))
    if len(starts) != len(halves):
        doubts.at(row.number, _("This text could belong to either half of the sheet. It was put in the first."))
        return Row(row.number, (text,))
    cells: list[str] = []
    for meanings, start, end in zip(halves, [0, *starts[1:]], [*starts[1:], len(text)], strict=True):
        cells += [text[start:end].strip()] + [""] * (len(meanings) - 1)
    return Row(row.number, tuple(cells))


# Matches the whole of "60 minute dinner break", and keeps the length in "Break 10 min" from the break after it.
_BREAK_START = re.compile(
    rf"(?<!\d)\d+[ -]?{MINUTES} {BREAK.pattern}(?: break)?"
    rf"|{BREAK.pattern}(?: break)?(?:(?: for|[ :(-])*\d+[ -]?{MINUTES})?",
    re.IGNORECASE,
)


@dataclass
class _Line:
    """A line without headings: its bare figures before and after the blinds, and the parts whose kind is clear."""

    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    named: dict[str, str] = field(default_factory=dict)


def without_headings(rows: Sequence[Row], doubts: Doubts) -> list[Row]:
    """Splits lines such as "Level 2: 200/400 (400) 20 min" into cells, with each kind of figure in one column."""
    lines = {row.number: line for row in rows if (line := _line(row.text))}
    doubled = [row for row in rows if sum(kind == "blinds" for kind, _text in _tokens(row.text)) > 1]
    if doubled and len(doubled) * 3 >= len(lines):
        cause = _("There are two sets of blinds on a line. Add a line of headings above, such as “Level Blinds Ante”.")
        raise Unreadable("unclear", at_row(doubled[0].number, cause))
    before = max((len(line.before) for line in lines.values()), default=0)
    after = max((len(line.after) for line in lines.values()), default=0)
    used = {kind for line in lines.values() for kind in line.named}
    found = []
    for row in rows:
        if not (line := lines.get(row.number)):
            found.append(row)
            continue
        if (len(line.before), len(line.after)) != (before, after):
            doubts.at(row.number, _("There are fewer figures here than in other rows. Check this level."))
        cells = [line.named.get("level", "")] * ("level" in used)
        cells += line.before + [""] * (before - len(line.before))
        cells += [line.named.get("blinds", "")] * ("blinds" in used)
        cells += line.after + [""] * (after - len(line.after))
        cells += [line.named.get(kind, "") for kind in ("ante", "minutes", "word") if kind in used]
        found.append(Row(row.number, tuple(cells)))
    return found


def _line(text: str) -> _Line | None:
    tokens = [(kind, word) for kind, word in _tokens(text) if not _LABEL.fullmatch(word)]
    count = _figures(tokens)
    line = _Line()
    for index, (kind, word) in enumerate(tokens[:count]):
        if kind in line.named or (kind == "minutes" and BREAK.match(_words(tokens[index + 1 : index + 2]))):
            count = index
            break
        if kind not in ("figure", "time"):
            line.named[kind] = word.rstrip(" -–—")
        elif plain(word) != "-" or "level" not in line.named:
            (line.after if "blinds" in line.named else line.before).append(word)
    if count < len(tokens):
        line.named["word"] = _words(tokens[count:])
    return line if read_blinds(line.named.get("blinds", "")) or len(line.before) > 1 else None
