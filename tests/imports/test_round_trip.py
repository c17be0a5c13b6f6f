"""What became of each row, and the rows sent back as the preview's grid sends them."""

import re
from functools import partial

import pytest

from tournament.api.files import file_refusal
from tournament.imports.payouts.reader import read_payouts
from tournament.imports.players.reader import Player, read_players
from tournament.imports.sheet.grid import Options
from tournament.imports.sheet.report import Unreadable
from tournament.imports.structure.reader import read_structure

payouts = partial(read_payouts, digits=0)
structure = partial(read_structure, minutes=20)


def sent_back(grid):
    lines = [""] * grid[-1].number
    for row in grid:
        guarded = (re.sub(r"^(?='*[=+\-@])", "'", cell).replace('"', '""') for cell in row.cells)
        lines[row.number - 1] = "".join(f'"{cell}"\t' for cell in guarded)
    return "\n".join(lines).encode()


@pytest.mark.parametrize(
    ("read", "text", "fates"),
    [
        (read_players, "Friday\n\nName,,Card\nFirst,Last\nIda,Holm,07\nTotal,,1", "LLHRL"),
        (read_players, "Ida Holm, Max Roy, Eva Dahl", "RRR"),
        (read_players, "Table 4\nSeat 1: Ida Holm - 12,500\nSeat 2: Max Roy (900 in chips)", "RRR"),
        (read_players, 'Name;Card\n<table>;1\n=1+1;2\n"""Ace"" %PDF-";3\n\'\'=x;4\nsep=;', "HRRRRR"),
        (payouts, "Prizes for May\n1st $900\n2nd $400\nGood luck", "LRRL"),
        (payouts, "Place under 10 10-19\n1 70% 60%\n2 30% 40%", "HRR"),
        (structure, "Level Blinds Ante\n1 100/200 200\nBreak 10 min\n2 200/400 400\nNo phones", "HRRRL"),
    ],
)
def test_rows_that_are_sent_back_give_the_same(read, text, fates):
    found = read(text)
    assert "".join(row.fate[0] for row in found.grid).upper() == fates
    header = next((row.number for row in found.grid if row.fate == "heading"), None)
    again = read(sent_back(found.grid), options=Options("utf-8", "tab", header=header))
    for name in ("players", "prizes", "house_table", "levels", "columns", "grid"):
        assert getattr(again, name, None) == getattr(found, name, None)


def test_a_person_says_which_row_is_the_heading():
    text = "Nimi,Kortti\nIda Holm,207\nMax Roy,208"
    assert read_players(text, options=Options(header=1)).players == [
        Player("Ida Holm", "207"),
        Player("Max Roy", "208"),
    ]
    assert read_players("Player\nMax", options=Options(header=0)).players == [Player("Player"), Player("Max")]
    assert payouts("Place,Prize\n1,9\n2,5\nPlace,Won\n1,70\n2,30", options=Options(header=4)).prizes == [70, 30]


@pytest.mark.parametrize("read", [read_players, payouts, structure])
def test_a_heading_that_is_not_there_is_refused_with_the_rows(read):
    with pytest.raises(Unreadable) as refusal:
        read("a,b\n\n1,2", options=Options(header=2))
    assert (refusal.value.code, [row.number for row in refusal.value.grid]) == ("bad_header", [1, 3])


def test_every_row_keeps_its_warnings_though_only_a_hundred_are_listed():
    found = read_players("Name,Chips\n" + "".join(f"{'x' * (n % 90 + 1)} {n // 90},lots\n" for n in range(150)))
    assert sum(bool(row.warnings) for row in found.grid) == 150
    assert found.warnings[100:] == ["More warnings are not listed: 50."]


def test_a_refusal_names_its_row_and_a_busy_server_is_told_apart():
    with pytest.raises(Unreadable) as refusal:
        payouts("Place,Prize\n1,900\n2,lots")
    refused = file_refusal(refusal.value)
    assert (refused.status, refused.body["row"]) == (422, 3)
    assert [(row["cells"], row["fate"]) for row in refused.body["grid"]][::2] == [
        (["Place", "Prize"], "heading"),
        (["2", "lots"], None),
    ]
    assert file_refusal(Unreadable("busy", "Wait.")).status == 503
