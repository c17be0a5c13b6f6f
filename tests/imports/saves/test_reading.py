"""What `/tools/read-tdt` makes of a save."""

import pytest

from tests.support.saves import chop, finished, finishes, in_play, read, refused
from tournament.bench.written_saves import (
    START,
    New,
    buy_in,
    level,
    new,
    player,
    prize,
    rake,
    saved,
    tournament,
)
from tournament.imports.saves.syntax import parse
from tournament.imports.sheet.report import Unreadable
from tournament.models import Player, Tournament


@pytest.mark.parametrize("version", ["3.4.3", "3.7.0-beta.5"])
def test_a_player_is_placed_by_their_last_buy_in_and_nothing_is_stored(api, version):
    save = read(api, saved(finished(Title='Fête "Ö" \\ <b>'), version))
    assert finishes(save) == [("Ana", 1, 35_000), ("Cy", 2, 20_000), ("Ben", 3, 0), ("Dee", 4, 0)]
    assert (save["name"], save["stage"], save["prize_pool"]) == ('Fête "Ö" \\ <b>', "finished", 56_000)
    assert save["warnings"] == ["The prizes add up to $550, and the pool is $560."]
    assert "Bounties whose winner the save does not name." in save["left_out"]
    assert "1 player who is listed and never bought in." in save["left_out"]
    assert save["levels"][1:3] == [
        {"kind": "level", "minutes": 20, "small_blind": 100, "big_blind": 200, "ante": 0},
        {"kind": "break", "minutes": 10, "colour_up": True},
    ]
    assert not Player.objects.exists()
    assert not Tournament.objects.exists()


def test_those_still_in_have_no_place_and_no_prize(api):
    assert finishes(read(api, in_play()))[3:] == [("Dee", None, None), ("Eve", 5, 0), ("Flo", 6, 0)]


def test_amounts_are_in_the_minor_unit_of_the_currency_or_else_of_the_venues(api):
    event = tournament([player("Ana", buy_in(10.15)), player("Ben", buy_in(10.15, out=5))], [prize(1, 20.3)])
    assert [read(api, event, currency=code)["prize_pool"] for code in ("EUR", "KWD", "JPY")] == [2030, 20_300, 20]
    api.post("/venue/save", name="", accent="#e9b949", locale="en-US", currency="JPY")
    assert "too few decimals" in read(api, event)["warnings"][0]
    assert api.upload("/tools/read-tdt", saved(event), currency="ZZZ").json()["code"] == "no_such_currency"


@pytest.mark.parametrize(
    ("money", "pool"),
    [
        ({"FixedRake": new("FixedRakeConfig", Type=0, Real=rake(30, 20)), "HouseContribution": 5}, 515),
        ({"FixedRake": new("FixedRakeConfig", Type=1, Real=rake(30))}, 560),
        ({"GuaranteedPot": 1000}, 1000),
        ({"Buyins": None, "EntryFee": 100, "PPRake": rake(10), "FixedRake": rake(60), "FixedRakeType": 0}, 500),
    ],
)
def test_the_pool_follows_the_fixed_rake_the_house_and_the_guarantee(api, money, pool):
    assert read(api, finished(money=money))["prize_pool"] == pool * 100


THIRD = {"CashPercent": 33.33, "CashReal": 133.32, "RelativeRank": 0}


@pytest.mark.parametrize(
    ("portions", "expected"),
    [
        ({}, [("Ben", 2, 13_334), ("Cy", 2, 13_333), ("Dee", 2, 13_333)]),
        (dict.fromkeys(("Ben", "Cy", "Dee"), THIRD), [("Ben", 2, 13_334), ("Cy", 2, 13_333), ("Dee", 2, 13_333)]),
        (
            {"Ben": THIRD | {"CashReal": 50}, "Cy": THIRD | {"CashReal": 250}, "Dee": THIRD | {"CashReal": 100}},
            [("Ben", 2, 5000), ("Cy", 2, 25_000), ("Dee", 2, 10_000)],
        ),
        (
            {
                name: {"CashPercent": share, "RelativeRank": rank}
                for name, share, rank in [("Ben", 25, 1), ("Cy", 25, 1), ("Dee", 50, 0)]
            },
            [("Dee", 2, 20_000), ("Ben", 3, 10_000), ("Cy", 3, 10_000)],
        ),
    ],
)
def test_those_who_go_out_at_one_instant_tie_and_share_by_their_chop(api, portions, expected):
    players = [player("Ana", buy_in()), *(player(name, buy_in(out=9)) for name in ("Ben", "Cy", "Dee"))]
    prizes = [prize(1, 500), prize(2, 300), prize(3, 100), prize(1, 25, Type=2, Description="High hand")]
    save = read(api, tournament([*players, player("Eve", buy_in(out=2))], prizes, chops=(chop(**portions),)))
    assert finishes(save) == [("Ana", 1, 50_000), *expected, ("Eve", 5, 0)]
    assert "Prizes that are not for a place: High hand." in save["left_out"]


def test_levels_keep_their_game_and_a_level_that_cannot_be_played_is_mended_with_a_warning(api):
    steps = [
        level(100, Ante=10),
        level(200, Ante=200, GameType=1, GameName="Omaha"),
        level(400, GameType=0),
        level(0, Minutes=0, GameName="Pineapple"),
    ]
    save = read(api, in_play(Levels=new("GameLevels", Levels=steps)))
    first, omaha, limit, other = save["levels"]
    assert first["ante_kind"] == "each"
    assert omaha["games"] == [{"game": "pot_limit_omaha", "small_blind": 100, "big_blind": 200, "ante": 200}]
    assert (limit["games"][0]["game"], limit["games"][0]["big_bet"]) == ("limit_holdem", 800)
    assert (other["note"], other["minutes"], other["big_blind"]) == ("Pineapple", 1, 1)
    assert len(save["warnings"]) == 5
    api.create(levels=save["levels"])


def test_a_save_that_only_counts_its_players_gives_its_structure(api):
    event = finished()
    event.argument["Players"].argument["Config"] = new("GamePlayersConfig", TrackPlayers=False, NumberOfEntries=9)
    save = read(api, event)
    assert (save["players"], save["stage"]) == ([], "not_started")
    assert "only counts them" in save["left_out"][0]
    assert (save["only_counts"], read(api, finished())["only_counts"]) == (True, False)
    event.argument["StartTime"] = None  # so it is a template like any other
    assert not read(api, event)["only_counts"]


def test_two_players_of_one_name_are_warned_of(api):
    players = [player("Bo", buy_in()), player("BO", buy_in(out=5)), player("Cy", buy_in(out=2))]
    (warning,) = read(api, tournament(players, [prize(1, 300)]))["warnings"]
    assert warning == "Several players go by one name, and each has their own record: BO."


def test_a_save_is_called_cut_short_wherever_it_stops():
    whole = r'{V: "3\"7", "T": new A.B({C: [-1.5e3, true, null], D: Map.from([[1, new E([undefined])]])})}'
    assert set(parse(whole, lambda: None)) == {"V", "T"}
    for end in range(1, len(whole)):
        with pytest.raises(Unreadable, match="cut short"):
            parse(whole[:end], lambda: None)


WHOLE = saved(finished())
BAD_FILES = {
    "empty": (b"", 422, "not_a_save", "is empty"),
    "a list of names": (b"Name\nAna", 422, "not_a_save", "not a save"),
    "other data": (b'{"T": 1}', 422, "not_a_save", "not a save"),
    "cut short": (WHOLE[:-3], 422, "damaged", f"stops after {len(WHOLE) - 3:,} characters"),
    "cut in a string": (b'{V: "3.7', 422, "damaged", "stops after 8 characters"),
    "zeros after a crash": (WHOLE[:500] + bytes(99), 422, "damaged", "is cut short"),
    "a call": (b'{V: "3",\n T: eval("1")}', 422, "damaged", "line 2, character 5, where it reads “eval("),
    "a call in the layout": (WHOLE[:-1] + b", L: new A({B: new C({D: f()})})}", 422, "damaged", "reads “f()"),
    "a sum": (b"{V: 1 + 1}", 422, "damaged", "character 7,"),
    "more after the end": (WHOLE + b"{}", 422, "damaged", f"character {len(WHOLE) + 1:,},"),
    "deep": (b"{L: " + b"[" * 100_000, 422, "too_deep", "line 1, character 104"),
    "deep constructors": (b"{L: " + b"new A({b: " * 50_000, 422, "too_deep", "more than 100 deep"),
    "many values": (b"{L: [" + b"1," * 2_000_000, 413, "too_large", "300,000 values"),
    "large": (b'{L: "' + b"x" * 10 * 2**20, 413, "too_large", "10 MB"),
    "text for a number": (WHOLE.replace(b"Amount: 100", b'Amount: "1"', 1), 422, "damaged", "Dee.Buyins[0].Amount"),
    "a huge amount": (WHOLE.replace(b"Amount: 100", b"Amount: 1e999", 1), 422, "damaged", "Dee.Buyins[0].Amount"),
    "a time before 1970": (saved(finished(StartTime=-START)), 422, "damaged", "T.StartTime"),
    "a broken map": (saved(finished(Players=new("P", Players=New("Map", [1])))), 422, "damaged", "T.Players.Players"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_refused_with_its_place_and_changes_nothing(api, case):
    data, status, code, words = BAD_FILES[case]
    *outcome, sentence = refused(api, data)
    assert outcome == [status, code]
    assert words in sentence
    assert not Player.objects.exists()
    assert not Tournament.objects.exists()
