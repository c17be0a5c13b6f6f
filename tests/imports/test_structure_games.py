"""Structure sheets with limits, bring-ins and games."""

import pytest

from rules.play.games import Stakes
from tests.imports.documents import as_pdf
from tournament.imports.sheet.report import Unreadable
from tournament.imports.structure.games import named_in
from tournament.imports.structure.reader import read_structure


def limit(game, bet=300):
    return Stakes(game, bet // 2, bet, small_bet=bet, big_bet=2 * bet)


def stud(game, ante=40, bring_in=90, bet=300):
    return Stakes(game, ante=ante, bring_in=bring_in, small_bet=bet, big_bet=2 * bet)


def games_of(found):
    return [list(level.games) for level in found.levels]


HORSE = [limit("limit_holdem"), limit("omaha_8"), stud("razz"), stud("stud"), stud("stud_8")]
ROW_A_GAME = (
    "Level;Game;Limits;Blinds;Ante;Bring-in;Minutes\n{};Hold'em;300-600;150-300;-;-;{}\n{};Razz;300-600;-;40;90;{}"
)


@pytest.mark.parametrize(
    ("game", "names"),
    {
        "limit_holdem": "Hold'em|Texas Hold’em|LHE|Fixed Limit Holdem",
        "no_limit_holdem": "NLHE|No-Limit Hold 'em|Hold'em (NL)",
        "omaha_8": "Omaha/8|O8|Omaha Hi-Lo 8 or Better|Omaha H/L|Limit Omaha 8/b",
        "pot_limit_omaha": "PLO|Pot-Limit Omaha",
        "pot_limit_omaha_8": "PLO8|Pot Limit Omaha High-Low Split",
        "stud": "7 Card Stud|Stud High",
        "stud_8": "Stud/8|Seven-Card Stud Hi-Lo 8 or better|Eight or Better",
        "stud_hi_lo": "Stud Hi-Lo Regular",
        "razz": "Seven Card Razz",
        "triple_draw": "2-7 Triple Draw|27TD|Limit Deuce to Seven Lowball Triple Draw",
        "single_draw": "No-Limit 2-7 Lowball Draw",
    }.items(),
)
def test_names_beside_limits(game, names):
    assert {named_in(name, limits=True) for name in names.split("|")} == {((game,), ())}


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Razz\nLevel;Ante;Low card;Completion;Limits\n1;40;90;300;300-600", [stud("razz")]),
        ("Stud 8\nLevel Ante Bring In Small Limit Big Limit\n1 40 90 300 600", [stud("stud_8")]),
        ("Omaha/8\nLevel;Blinds;;Limits\n;Small;Big;Small;Big\n1;150;300;300;600", [limit("omaha_8")]),
        ("Event 4: H.O.R.S.E.\nLevel;Limits;Blinds;Antes;Bring-in\n1;300-600;150-300;40;90", HORSE),
        (
            "HORSE\n;Flop games;;Stud games\nLevel;Blinds;Limits;Ante;Bring-in;Limits\n1;150-300;300-600;40;90;300-600",
            HORSE,
        ),
        (
            ";Hold'em / O8;;;Razz / Stud / Stud 8\nLevel;Blinds;Limits;Ante;Bring-in;Limits\n"
            "1;150-300;300-600;40;90;300-600",
            HORSE,
        ),
        (
            "HORSE\nLevel Game Ante Bring-in Completion Blinds Limits\n"
            "1 Flop Games 150-300 300-600\nStud Games 40 90 300 300-600",
            HORSE,
        ),
        (
            "8-Game\n;Limit games;;Stud games;;NL / PL\nLevel\n;Blinds;Limits;Ante;Bring-in;Blinds;Ante\n"
            "1;150-300;300-600;40;90;50-100;100",
            [
                limit("triple_draw"),
                *HORSE,
                *(Stakes(game, 50, 100, 100) for game in ("no_limit_holdem", "pot_limit_omaha")),
            ],
        ),
        (
            "Level;Limits;Hold'em blinds;Razz ante;Razz bring-in\n1;300-600;150-300;40;90",
            [limit("limit_holdem"), stud("razz")],
        ),
        ("Level;Game;Limit;Blinds\n1;Hold'em;No limit;150/300", []),
        ("Pot-limit Omaha\nLevel;Blinds\n1;150/300", []),
    ],
)
def test_a_level_of_named_games(text, games):
    found = read_structure(text, 20)
    assert (games_of(found), found.warnings) == ([games], [])


@pytest.mark.parametrize(
    ("cells", "lengths"),
    [
        (("1A", 20, "1B", 20), [20, 20]),
        (("1", 15, "1", 25), [15, 25]),
        (("1", 20, "2", 20), [20, 20]),
        (("1", 30, "1", 30), [30]),
        (("1", 30, "", ""), [30]),
        (("", "", "1", 30), [30]),
    ],
)
def test_a_row_for_each_game(cells, lengths):
    found = read_structure(ROW_A_GAME.format(*cells))
    assert [level.minutes for level in found.levels] == lengths
    assert [stakes for games in games_of(found) for stakes in games] == [limit("limit_holdem"), stud("razz")]
    assert bool(found.warnings) == (cells == ("1", 30, "1", 30))


@pytest.mark.parametrize(
    ("text", "games", "warning"),
    [
        ("Ante;Bring-in;Limits\n40;90;300/600", [stud("stud")], "not named, and was taken to be Stud."),
        ("Blinds;Limits\n150/300;300/600", [limit("limit_holdem")], "taken to be Limit hold'em."),
        ("1;150/300;300/600", [limit("limit_holdem")], "There are no headings"),
        ("Level;Limits\n1;300/600", [limit("limit_holdem")], "no usable blinds, so 150/300 was assumed"),
        ("Razz\nAnte;Limits\n40;300/600", [stud("razz", bring_in=75)], "no usable bring-in, so 75 was assumed"),
        ("Ante;Bring-in;Limits\n40;900;300/600", [stud("stud", bring_in=75)], "no usable bring-in"),
        ("Bring-in;Limits\n90;300/600", [stud("stud", ante=0)], "no usable ante"),
        ("Game;Blinds\nLHE;150/300", [limit("limit_holdem")], "no usable limits, so 300/600 was assumed"),
        ("Game;Blinds;Limits\nPLO;50/100;300/600", [Stakes("pot_limit_omaha", 50, 100)], "Limits: left out"),
        (
            "LHE and PLO\nBlinds;Limits\n150/300;300/600",
            [limit("limit_holdem"), Stakes("pot_limit_omaha", 150, 300)],
            "have the same blinds",
        ),
        ("No-limit hold'em\nBlinds;Limits\n150/300;300/600", [], "Limits: left out"),
        ("Ante;Bring-in;Completion\n40;90;300", [stud("stud")], "no usable limits, so 300/600 was assumed"),
        ("Ante;Bring-in;Wagers\n40;90;300/600", [stud("stud")], "was read as: Both limits."),
        ("HORSE\nBlinds;Limits\n150/300;300/600", HORSE[:2], "no figures: Razz, Stud, Stud 8."),
        (
            ROW_A_GAME.format(1, 20, 1, 20).replace("Razz", "Chicago"),
            [limit("limit_holdem")],
            "Row 3: “Chicago” is not a known game",
        ),
    ],
)
def test_what_a_sheet_does_not_say_is_named(text, games, warning):
    found = read_structure(text, 20)
    assert games_of(found) == [games]
    assert warning in " ".join(found.warnings)


def test_the_new_meanings_can_be_chosen():
    found = read_structure("A;B;C;D;E\nRazz;40;90;300;600", 20, ["game", "ante", "bring_in", "small_bet", "big_bet"])
    assert games_of(found) == [[stud("razz")]]


def test_more_games_than_a_structure_takes():
    with pytest.raises(Unreadable, match="1,500 games"):
        read_structure("10-Game\nBlinds;Limits;Ante;Bring-in\n" + "150/300;300/600;40;90\n" * 151, 20)


def test_a_mix_in_a_pdf_is_saved_as_it_was_read(api):
    rows = [
        ["", "Flop games", "", "Stud games"],
        ["Level", "Blinds", "Limits", "Ante", "Bring-in"],
        ["1", "150-300", "300-600", "40", "90"],
        ["2", "300-600", "600-1,200", "80", "150"],
    ]
    levels = api.upload("/tools/read-structure", as_pdf(rows, title="HORSE"), minutes="20").json()["levels"]
    assert (levels[0]["big_blind"], levels[0]["ante"], levels[0]["ante_kind"]) == (300, 40, "each")
    saved = api.create(levels=levels).state()["levels"]
    assert [Stakes(**row) for row in saved[0]["games"]] == HORSE
    assert [row.get("ante") for row in saved[1]["games"]] == [None, None, 80, 80, 80]
