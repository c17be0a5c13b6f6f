"""Generated sheets are read back exactly, and damaged files give a sound result or a refusal."""

from dataclasses import replace
from decimal import Decimal

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from tests.imports.saving import SAVINGS, as_workbook
from tournament.actions.shared.levels import Levels
from tournament.api.tools import _file_level
from tournament.imports.payouts import reader as payouts
from tournament.imports.players import reader as players
from tournament.imports.sheet.figures import read_whole
from tournament.imports.sheet.report import Unreadable
from tournament.imports.structure import reader as structure
from tournament.imports.structure.reader import Level, read_structure

repeatable = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
LEVELS = TypeAdapter(Levels)  # as the `structure` command takes them
CODES = {"too_large", "wrong_kind", "damaged", "empty", "unclear", "columns_needed", "bad_columns", "minutes_needed"}
SPELLINGS = [
    str,
    "{:,}".format,
    "${:,}".format,
    lambda n: f"{n:,}".replace(",", "."),
    lambda n: f"{n:,}".replace(",", "\xa0"),
    lambda n: f"{Decimal(n) / 10**6}M" if n >= 10**6 else f"{Decimal(n) / 1000}K" if n >= 1000 else str(n),
]
SMALL_BLINDS = [step * 10**power for power in range(2, 7) for step in (1, 2, 3, 4, 6, 8)]


@st.composite
def sheets(draw):
    """A sheet's rows, and the levels that they mean."""
    spell = draw(st.sampled_from(SPELLINGS))
    dash = draw(st.sampled_from(["-", "–", "—", "/", " / ", " - "]))
    order = draw(
        st.sampled_from(
            [
                ["Blinds", "Ante"],
                ["Ante", "Blinds"],
                ["SB", "BB", "Ante"],
                ["BB Ante", "Small Blind", "Big Blind"],
                ["Small Blind", "Big Blind", "Big Blind Ante"],
                ["Blinds"],
            ]
        )
    )
    headings = ["Level", *draw(st.sampled_from([[*order, "Minutes"], ["Minutes", *order]]))]
    first = draw(st.integers(0, len(SMALL_BLINDS) - 2))
    rows, levels = [headings], []
    for number, small in enumerate(SMALL_BLINDS[first : first + draw(st.integers(2, 8))], 1):
        minutes, big = draw(st.sampled_from([15, 20, 60])), 2 * small
        blinds = spell(small) + dash + spell(big) + (f" ({spell(big)})" if order == ["Blinds"] else "")
        cells = {"Level": str(number), "Minutes": str(minutes), "Blinds": blinds}
        cells |= dict.fromkeys(["SB", "Small Blind"], spell(small))
        rows.append([cells.get(heading, spell(big)) for heading in headings])
        levels.append(Level("level", small, big, big, minutes=minutes))
        if words := draw(st.sampled_from(["", "", "Break 10 min", "10 minute break - color up"])):
            rows.append([words])
            levels.append(Level("break", minutes=10, colour_up="color" in words, note=words))
    return rows, levels


def spaced(rows):
    return "\n".join(" ".join(row) for row in rows)


@settings(repeatable, max_examples=200)
@given(sheets(), st.sampled_from(list(SAVINGS)))
def test_a_saved_sheet_is_read_back(sheet, saving):
    rows, levels = sheet
    assert read_structure(SAVINGS[saving](rows)).levels == levels


@settings(repeatable, max_examples=200)
@given(sheets())
def test_a_sheet_copied_from_a_pdf_is_read_back(sheet):
    rows, levels = sheet
    assert read_structure(spaced(rows)).levels == levels


@settings(repeatable, max_examples=200)
@given(sheets(), st.sampled_from([spaced, SAVINGS["semicolons"]]), st.data())
def test_a_lost_cell_never_changes_the_blinds_in_silence(sheet, save, data):
    rows, levels = sheet
    # The first level is spared, because a sheet may well start without an ante.
    row = data.draw(st.sampled_from([row for row in rows[2:] if len(row) > 1]))
    del row[data.draw(st.integers(0, len(row) - 1))]
    if found := attempt(read_structure, save(rows), minutes=20):
        assert found.warnings or [replace(step, note="") for step in found.levels] == [
            replace(step, note="") for step in levels
        ]


@repeatable
@given(st.integers(0, 10**9), st.sampled_from(SPELLINGS))
def test_any_spelling_of_a_number(number, spell):
    assert read_whole(spell(number)) == number


def attempt(read, data, **options):
    try:
        return read(data, **options)
    except Unreadable as refusal:
        code, detail = refusal.code, refusal.detail
    assert code in CODES
    assert detail.endswith(".")
    return None


def check(data, choose=lambda meanings: None):
    if found := attempt(read_structure, data, minutes=20, columns=choose(structure.MEANINGS)):
        assert found.levels[0].kind == "level"
        LEVELS.validate_python([_file_level(level) for level in found.levels])
    if found := attempt(players.read_players, data, columns=choose(players.MEANINGS)):
        assert found.players
        assert all(0 < len(player.name) <= 100 and (player.table or not player.seat) for player in found.players)
        cards = [player.card for player in found.players if player.card]
        assert len(cards) == len(set(cards))
    if found := attempt(payouts.read_payouts, data, digits=2, columns=choose(payouts.MEANINGS)):
        assert bool(found.prizes) != bool(found.house_table)
        assert all(prize >= 0 for prize in found.prizes)


WORDS = (
    "Level|Blinds|SB|BB|Ante|Minutes|Time|Notes|Break|Type|Name|First|Card|Table|Seat|Chips|Status|Place|To|Prize|%"
    "|Limits|Bring-in|Game|Razz|PLO|Stud games|1A|7:30pm"
    "|Entries|Total|0|1|2|3|20|100|1,000|1.5K|25/50|1-2|2-9|10+|(50)|1st|50%|$5|0:20|15 min|-|||Dinner 60|color up"
    '|Level 2:|Table 1|out|Ada|Moss, Ada|"|=1|²|٣|é|1e9|99999999999999999999'
)
soup = st.lists(st.lists(st.sampled_from(WORDS.split("|")), max_size=6), max_size=6)


@settings(repeatable, max_examples=400)
@given(soup, st.sampled_from([",", ";", "\t", " "]))
def test_fuzz_with_the_words_of_a_sheet(rows, separator):
    check("\n".join(separator.join(row) for row in rows))


@settings(repeatable, max_examples=150)
@given(soup, st.data())
def test_fuzz_with_chosen_columns(rows, data):
    check(
        "\n".join(";".join(row) for row in rows),
        lambda meanings: data.draw(st.lists(st.sampled_from([None, *meanings]), max_size=4)),
    )


@repeatable
@given(st.binary(max_size=200) | st.text(max_size=200))
def test_fuzz_with_anything(data):
    check(data)


ROWS = [["Level", "Blinds", "Name", "Prize"], ["1", "25/50", "Ada", "500"], ["2", "50/100", "Ben", "300"]]


@repeatable
@given(
    st.sampled_from([as_workbook(ROWS), SAVINGS["utf-16"](ROWS), SAVINGS["utf-8"](ROWS)]),
    st.integers(0, 10_000),
    st.binary(min_size=1, max_size=4),
)
def test_fuzz_with_damaged_files(data, at, noise):
    at %= len(data)
    check(data[:at] + noise + data[at + len(noise) :])
