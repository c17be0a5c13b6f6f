"""Structure sheets in other languages, beside prose, and in shapes other than a row for each level."""

import csv

import pytest

from tests.imports.saving import as_text
from tournament.imports.sheet.grid import Options
from tournament.imports.sheet.report import Unreadable
from tournament.imports.structure.reader import Level, read_structure


def read(text, minutes=None):
    """Reads a sheet, and checks that its rows give the same levels when the preview sends them back."""
    found = read_structure(text, minutes)
    cells = {row.number: row.cells for row in found.grid}
    again = as_text([cells.get(number, ()) for number in range(1, max(cells) + 1)], "\t", quoting=csv.QUOTE_ALL)
    header = next((row.number for row in found.grid if row.fate == "heading"), None)
    assert read_structure(again, minutes, options=Options(separator="tab", header=header)).levels == found.levels
    return found


def steps(found):
    return [step.big_blind or f"break {step.minutes}" for step in found.levels]


@pytest.mark.parametrize("gap", [";", " "])
@pytest.mark.parametrize(
    ("headings", "level", "unit", "pause"),
    [
        ("Niveau;Petite blinde;Grosse blinde;Durée", "Niveau", "mn", "Pause 10 mn - retrait des jetons de 25"),
        ("Nivel;Ciega pequeña;Ciega grande;Duración", "Nivel", "minutos", "Descanso de 10 minutos y cambio de fichas"),
        ("Stufe;Kleiner Blind;Großer Blind;Dauer", "Stufe", "Min.", "10 Minuten Essenspause (Chiptausch)"),
        ("Nível;Blind pequeno;Blind grande;Duração", "Nível", "minutos", "Intervalo 10 minutos (troca de fichas)"),
    ],
)
def test_other_languages(headings, level, unit, pause, gap):
    found = read(f"{headings}\n{level} 1;30;60;25 {unit}\n{pause}\n{level} 2;60;120;25 {unit}".replace(";", gap))
    assert found.levels == [
        Level("level", 30, 60, minutes=25),
        Level("break", minutes=10, colour_up=True, note=pause),
        Level("level", 60, 120, minutes=25),
    ]
    assert found.warnings == []


@pytest.mark.parametrize("gap", [";", " "])
@pytest.mark.parametrize("place", [2, 3])
@pytest.mark.parametrize(
    "sentence",
    [
        "Heads-up players get a short break on request.",
        "The final table takes a 10 minute break before play resumes.",
        "Dinner is served in the lounge",
        "Management may race off chips at any time.",
        "50/50 raffle tickets are sold at the desk.",
        "Les inscriptions ferment après la pause",
        "Vor dem Finaltisch gibt es eine kurze Pause.",
        "A dinner break of 60 minutes follows level 12.",
    ],
)
def test_a_sentence_is_left_out(sentence, place, gap):
    lines = [f"Level{gap}Blinds", f"1{gap}30/60", f"2{gap}60/120"]
    lines.insert(place, sentence)
    found = read("\n".join(lines), 20)
    assert found.levels == [Level("level", 30, 60, minutes=20), Level("level", 60, 120, minutes=20)]
    assert [(row.fate, len(row.warnings)) for row in found.grid][place] == ("left_out", 1)


def test_a_sentence_that_announces_a_break_is_one_only_between_levels():
    words = "There will be a 10 minute break."
    assert steps(read(f"Level;Blinds\n1;30/60\n{words}\n2;60/120\n{words}", 20)) == [60, "break 10", 120]


@pytest.mark.parametrize("side", ["{text:32}{table}", "{table:22}{text}"])
@pytest.mark.parametrize("heading", ["Notes", "Good to know", ""])
def test_running_text_beside_the_table(side, heading):
    table = ["Level    Blinds", "1        30/60", "2        60/120", "", "3        90/180"]
    text = [heading, "Seats are drawn, and we take a", "15 minute break", "for dinner at 7. We pay", "10-20 places."]
    found = read("\n".join(side.format(text=words, table=row) for words, row in zip(text, table, strict=True)), 20)
    assert found.levels == [Level("level", small, 2 * small, minutes=20) for small in (30, 60, 90)]
    assert "is text beside the table" in found.warnings[0]
    assert found.warnings[-1].startswith("Row 4: “for dinner at 7")


@pytest.mark.parametrize("heading", ["Notes", "Then"])
def test_notes_that_follow_one_another_are_not_running_text(heading):
    rows = "1;30/60;Late entry is open\n2;60/120;break 10\nLevel 3 (add-ons are sold);90/180;Entry is closed"
    found = read(f"Level;Blinds;{heading}\n{rows}", 20)
    assert (steps(found), found.levels[0].note) == ([60, 120, "break 10", 180], "Late entry is open")


def test_details_above_a_list_of_blinds_are_not_a_column():
    assert steps(read("Start\n7pm\nBlinds\n30/60\n60/120", 20)) == [60, 120]


def test_figures_above_the_headings_are_shown_as_left_out():
    found = read("Spring Series 12\n0;15;30\nLevel;SB;BB\n1;30;60", 20)
    assert [row.fate for row in found.grid] == ["left_out", "left_out", "heading", "read"]
    assert found.warnings == ["Row 2: “0 15 30” was not read as a level or a break."]


@pytest.mark.parametrize(
    ("text", "lengths", "warning"),
    [
        ("Blinds;Speelduur\n30/60;40 min\n60/120;1 hr", [40, 60], ""),
        ("Blinds;Time\n30/60;11:40am\n60/120;12:20pm\n90/180;1pm", [40, 40, 40], "Row 4: The level has no length"),
        ("Beginn;Blinds\n23.30 Uhr;30/60\n23.55 Uhr;Pause\n0.05 Uhr;60/120", [25, 10, 25], "Row 4: The level has no"),
        ("Start;Blinds\n19:00;30/60\nBreak 10 min\n19:40;60/120", [30, 10, 30], "Row 4: The level has no length"),
        ("Heure;Blindes\n19h;5/10\n19h20;10/20\n19h55;15/30\n20h15;20/40", [20, 35, 20, 20], "Row 3: The 35 minutes"),
        ("20 minute levels\nStart;Blinds\n7:00;30/60\n7:35;60/120", [20, 20], "Row 3: 15 minutes are left"),
        ("Blinds;Time\n5/10;TBA\n10/20;7:10pm\n15/30;7:35pm", [25, 25, 25], "Row 2: The level has no length"),
        ("Blinds;Minutes\n30/60;25\n60/120;To the end", [25, 25], "Row 3: The level is open-ended"),
        ("Niveaux de 25 minutes\nNiveau;Blindes\n1;30/60", [25], "Row 1: Every level"),
    ],
)
def test_lengths_that_have_no_known_column(text, lengths, warning):
    found = read(text)
    assert [step.minutes for step in found.levels] == lengths
    assert warning in " ".join(found.warnings) if warning else not found.warnings


@pytest.mark.parametrize(
    "text",
    [
        "300/600, 500/1,000, break 10 min\n1,000/2,000, 1,500/3,000",
        "Blinds: 300-600 500-1,000\nBreak 10 min\n1K-2K 1,500-3,000",
        "Level\n1\n2\n3\n4\nBlinds\n300/600\n500/1,000\nBreak 10 min\n1,000/2,000\n1,500/3,000",
        "SB\n300\n500\nBreak 10 min\n1000\n1500\nBB\n600\n1000\n2000\n3000",
        "SB\nBB\n300\n600\n500\n1000\nBreak 10 min\n1000\n2000\n1500\n3000",
        "Level;1;2;Break 10 min;3;4\nSB;300;500;;1000;1500\nBB;600;1000;;2000;3000",
    ],
)
def test_levels_that_are_not_one_to_a_row(text):
    assert steps(read(text, 20)) == [600, 1_000, "break 10", 2_000, 3_000]


def test_columns_of_different_lengths_are_not_paired():
    with pytest.raises(Unreadable, match="Row 4: The columns are one under another"):
        read_structure("Blinds\n30/60\n60/120\nAnte\n120", 20)


def test_marking_headings_that_are_not_known_keeps_the_guess():
    found = read_structure("Poziom;Mała;Duża\n1;25;50\n2;50;100\n3;100;200", 20, options=Options(header=1))
    assert [level.big_blind for level in found.levels] == [50, 100, 200]
