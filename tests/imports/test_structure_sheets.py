from datetime import datetime, time

import pytest

from tests.imports.saving import SAVINGS, as_workbook
from tournament.imports.sheet.report import Unreadable
from tournament.imports.structure.reader import Level, read_structure

SHEET = [
    ["Level", "Small blind", "Big blind", "BB ante", "Minutes"],
    ["1", "400", "800", "", "25"],
    ["2", "600", "1,200", "1,200", "25"],
    ["Break – colour up", "", "", "", "10"],
    ["3", "1,000", "2,000", "2,000", "20"],
]
TWO_LEVELS = [Level("level", 500, 1_000, 1_000, minutes=20), Level("level", 1_500, 3_000, 3_000, minutes=20)]


def steps(found):
    return [step.big_blind or f"break {step.minutes}" for step in found.levels]


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_a_sheet_is_saved(saving):
    found = read_structure(SAVINGS[saving](SHEET))
    assert found.levels == [
        Level("level", 400, 800, minutes=25),
        Level("level", 600, 1_200, 1_200, minutes=25),
        Level("break", minutes=10, colour_up=True, note="Break – colour up"),
        Level("level", 1_000, 2_000, 2_000, minutes=20),
    ]
    assert found.warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "Blinds;Ante\n$500/$1,000;$1,000\n$1,500/$3,000;$3,000",
        "Ante;Blinds\n1.000;500 — 1.000\n3.000;1.500 — 3.000",
        "Level;Blinds\n1;500-1K (1K)\n2;1.5K-3K (3K)",
        "Level;Blinds\n1;500/1 000/1 000\n2;1 500/3 000/3 000",
        "Level;Ante/Blinds\n1;1000/500/1000\n2;3000/1500/3000",
        "Level;Blinds;;Ante\n;Small;Big;\n1;500;1000;1000\n2;1500;3000;3000",
        "Level;SB;BB;Ante\n1;500;1000;BB\n2;1500;3000;BB",
        "Level;Elapsed;Game;Blinds;Ante;Avg stack\n1;0:00;Hold'em;500-1000;1000;30000\n2;0:20;NLH;1500-3K;3K;41K",
        "Level 1: 500/1,000 ante 1,000\nLevel 2: 1,500/3,000 ante 3,000",
        "Level SB BB Ante\n1 500 1,000 1,000\n2 1,500 3,000 3,000",
        "Level SB BB BB Ante\n1 500 1,000 1,000\n2 1,500 3,000 3,000",
        "Level Small Blind Big Blind Ante\n1 500 1,000 1,000\n2 1,500 3,000 3,000",
        "No Limit Hold'em\nLevel Blinds Ante\n1 500/1,000 1,000\n2 1,500/3,000 3,000",
        "No Limit\nLevel Blinds Ante Game\n1 500/1,000 1,000 NLH\n2 1,500/3,000 3,000 NLH",
        "Level Blinds Ante Whatever\n1 500/1,000 1,000\n2 1,500/3,000 3,000",
        "Level Duration Ante Blinds\n1 20 min 1,000 500-1,000\n2 20 min 3,000 1,500-3,000",
    ],
)
def test_ways_of_writing_blinds(text):
    found = read_structure(text, 20)
    assert (found.levels, found.warnings) == (TWO_LEVELS, [])


@pytest.mark.parametrize(
    "text",
    [
        "Level Blinds Ante Minutes\n1 25-50 - 15\n2 50-100 10 15",
        "Level Ante Blinds Minutes\n1 - 25-50 15\n2 10 50-100 15",
    ],
)
def test_a_dash_is_no_ante_and_a_small_one_is_paid_by_all(text):
    found = read_structure(text)
    assert found.levels == [Level("level", 25, 50, minutes=15), Level("level", 50, 100, 10, "each", 15)]
    assert found.warnings == []


@pytest.mark.parametrize(
    ("words", "minutes", "colour_up"),
    [
        ("BREAK 10 min", 10, False),
        ("20-Minute Break (race off 25s)", 20, True),
        ("Dinner 1 hr 15 min", 75, False),
        ("Break 2 - 15 minutes. Remove 100 chips", 15, True),
        ("Color up 5 min", 5, True),
    ],
)
@pytest.mark.parametrize("gap", [";", " "])
def test_breaks_in_free_text(words, minutes, colour_up, gap):
    found = read_structure(f"Level{gap}Blinds\n1{gap}25/50\n{words}\n2{gap}50/100", 20)
    assert found.levels[1:-1] == [Level("break", minutes=minutes, colour_up=colour_up, note=words)]
    assert found.warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "SB,BB,Minutes,Notes\n25,50,20,break 10\n50,100,20,",
        "SB,BB,Minutes,Break\n25,50,20,10\n50,100,20,no",
        "SB,BB,Minutes,Break\n25,50,20,no\n0,0,10,yes\n50,100,20,no",
        "Level,Type,SB,BB,Minutes\n1,Round,25,50,20\n2,Break,25,50,10\n3,Round,50,100,20",
    ],
)
def test_breaks_in_columns(text):
    found = read_structure(text)
    assert (steps(found), found.warnings) == ([50, "break 10", 100], [])


def test_a_colour_up_without_a_break_marks_the_level_before():
    found = read_structure("Level,Blinds\n1,25/50\nRemove 25 chips,\n2,100/100", 20)
    assert [step.colour_up for step in found.levels] == [True, False]


def test_halves_side_by_side_are_read_down_and_then_across():
    found = read_structure(
        "Level Blinds Ante Level Blinds Ante\n"
        "1 25–50 50 4 150–300 300\n"
        "2 50–100 100 5 200–400 400\n"
        "Break for 5 minutes. Break for 30 minutes.\n"
        "3 75–150 150 5 300–600 600\n",
        20,
    )
    assert steps(found) == [50, 100, "break 5", 150, 300, 400, "break 30", 600]
    assert found.warnings == ["Row 5: A level is numbered 5 where 6 was expected. The sheet's order was kept."]


def test_lengths():
    def lengths(data):
        return [step.minutes for step in read_structure(data).levels]

    assert lengths("Blinds,Time\n25/50,30\n50/100,25\n75/150,20") == [30, 25, 20]
    assert lengths("All levels are 40 minutes\nLevel Blinds\n1 25/50\n2 50/100") == [40, 40]
    assert lengths(as_workbook([["SB", "BB", "Length"], [25, 50, time(0, 20)], [50, 100, time(1, 30)]])) == [20, 90]


def test_columns_can_be_chosen():
    found = read_structure("1000;500;1000\n3000;1500;3000", 20, ["big_blind_ante", "small_blind", "big_blind"])
    assert (found.levels, found.warnings) == (TWO_LEVELS, [])


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        ("SB,BB\n100,200\n50,100", "Row 3: The blinds fall"),
        ("SB,BB\n100,200\n200,4000", "Row 3: The blinds more than treble"),
        ("SB,BB\n200,100", "Row 2: The small blind is more"),
        ("Level,SB,BB\n1,25,50\n2,50,", "Row 3: The blinds in “2 50” cannot be read"),
        ("Level,SB,BB\n1,500,1,000", "Row 2: There are more cells"),
        ("Level,Blinds\n1,1-2K", "Row 2: The figures can be read in two ways"),
        ("Blinds,Ante\n100/200,100", "Row 2: The sheet does not say who pays"),
        ("Level,Blinds\n1,25/50\nBreak\n2,50/100", "Row 3: The break has no length"),
        ("Level,Blinds\n1,25/50\nDinner after level 6", "Row 3: “Dinner after level 6” was not read"),
        ("Blinds,Notes\n25/50,Entries close after the break", "Row 2: “Entries close after the break” was kept"),
        ("Blinds,Notes\n25/50,Levels go to 30 minutes", "Row 2: The length in"),
        ("Blinds,Notes\n25/50,10 min break before this level", "Row 2: The break was put after"),
        ("Levels 1-2: 30 minutes\nLevel Blinds\n1 25/50", "Row 1: “Levels 1-2: 30 minutes” was not read"),
        ("Blinds,Minutes\n1/2,20\n2/4,40\n3/6,60\n4/8,80", "running totals"),
        ("SB (K),BB (K)\n1,2", "Row 1: The figures under “SB (K)”"),
        ("Blinds,Rake\n25/50,5", "Row 1: The column “Rake” is not known"),
        ("1 25 50\n2 50 100", "Row 1: There are no headings"),
        (as_workbook([["SB", "BB", "Ante"], [25, 50, "=B2"]]), "no saved result, first in C2"),
        (as_workbook([["Level", "Blinds"], [1, datetime.fromisoformat("2025-10-20")], [2, "25/50"]]), "Row 2: The b"),
    ],
    ids=lambda value: value if isinstance(value, str) else "xlsx",
)
def test_doubts_are_told(data, warning):
    assert warning in " ".join(read_structure(data, 20).warnings)


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("Level,Blinds\n1,25/50", "minutes_needed", "Give the minutes"),
        ("Blinds,Time\n25/50,0:20\n50/100,0:40\n75/150,1:00", "minutes_needed", "Give the minutes"),
        ("Level,Blinds", "empty", "no levels"),
        ("Name,Card\nAda,07", "columns_needed", "No blinds"),
        ("Level SB BB\n1 25 50 75 100", "unclear", "Row 2: The figures do not match"),
        ("1 25/50 3 75/150\n2 50/100 4 100/200", "unclear", "Row 1: There are two sets of blinds"),
        ("1 25 50 3 75 150\n2 50 100 4 100 200", "columns_needed", "side by side"),
        ("SB,BB,Ante\n25,50,50\nAnte,SB,BB\n100,100,200", "unclear", "Row 3: The columns change"),
        ("SB BB Ante\n25 50 50\nAnte SB BB\n100 100 200", "unclear", "Row 3: The columns change"),
    ],
)
def test_refusals(text, code, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read_structure(text)
    assert refusal.value.code == code


def test_a_row_of_totals_is_not_a_level():
    found = read_structure("Level,SB,BB,Minutes\n1,100,200,20\n2,200,400,20\nTotal,300,600,40")
    assert [level.big_blind for level in found.levels] == [200, 400]
    assert found.warnings == ["Row 4: “Total 300 600 40” was not read as a level or a break."]


@pytest.mark.parametrize(
    "text", ["Blinds;Button ante\n100/200;200", "Level Blinds Button Ante\n1 100/200 200", "100/200 button ante 200"]
)
def test_a_button_ante_stays_with_the_button(text):
    found = read_structure(text, 20)
    assert (found.levels, found.warnings) == ([Level("level", 100, 200, 200, "button", 20)], [])
