"""Mixed games through the API: the rotation, the frozen button, corrections and late taps."""

import json

import pytest

from tests.actions.play.test_late_taps import Offline
from tests.support.api import blinds, levels
from tests.support.games import HORSE, mixed, stakes
from tournament.live.feed import Feed, View

THREE = ["limit_holdem", "razz", "omaha_8"]


@pytest.fixture
def event(api):
    return api.seated(6, 6, levels=mixed(THREE, THREE), hands_per_game=2, hold_breaking=True, confirm_arrivals=False)


def dealt(event, hands=1, table=1):
    found = []
    for _ in range(hands):
        positions = event.deal(table)
        found.append((event.table(table)["last"]["game"], *positions))
    return found


def turn(event, which="next", table=1):
    shown = event.table(table)["rotation"][which]
    return shown["game"], shown["hand"], shown["of"]


def test_each_table_counts_its_own_hands_and_freezes_its_own_button(event):
    assert dealt(event, 7) == [
        ("limit_holdem", 1, [2], [3]),
        ("limit_holdem", 2, [3], [4]),
        ("razz", 3, [], []),
        ("razz", 3, [], []),
        ("omaha_8", 3, [4], [5]),
        ("omaha_8", 4, [5], [6]),
        ("limit_holdem", 5, [6], [1]),
    ]
    assert turn(event, table=2) == ("limit_holdem", 1, 2)


def test_a_new_level_does_not_restart_the_count(event, time):
    dealt(event, 3)
    time.passes(minutes=21)
    assert turn(event) == ("razz", 2, 2)


def test_with_one_game_a_level_the_tablets_hear_of_the_change_with_no_event(api, time):
    structure = mixed(["limit_holdem"], ["razz"])
    event = api.seated(6, levels=[structure[0], *levels(-10), structure[1]])
    feed, table = Feed(event.id), View("table", 1)
    feed.advance([], [table], thorough=True)
    dealt(event)
    assert json.loads(feed.advance([table], [], thorough=False).data[table])["next"]["game"] == "limit_holdem"
    time.passes(minutes=21)
    assert json.loads(feed.advance([table], [], thorough=True).data[table])["next"]["game"] == "razz"
    assert dealt(event) == [("razz", 2, [], [])]


def test_undoing_hands_thaws_the_button_and_counts_back(event):
    dealt(event, 2)
    before = event.table(1) | {"version": 0}
    hands = [event.do("deal", table=1, hand=hand) for hand in (3, 4, 5)]
    for done in reversed(hands):
        event.undo(done)
    assert event.table(1) | {"version": 0} == before


def test_a_holdem_event_names_no_game(api):
    event = api.seated(6)
    event.deal()
    table = event.table(1)
    assert (table["rotation"], table["last"]["game"], table["next"]["game"]) == (None, None, None)
    assert event.refused("set-game", table=1, game="razz") == (409, "no_such_game")


def test_a_dealer_states_the_next_game_and_can_undo_it(event, tablet):
    dealer = tablet(event, 1)
    dealt(event)
    done = dealer.do("set-game", table=1, game="razz", hand=2)
    assert done["summary"] == "Table 1: the next hand is Razz, hand 2."
    assert (turn(event, "last"), turn(event)) == (("limit_holdem", 1, 2), ("razz", 2, 2))
    dealer.undo(done)
    assert turn(event) == ("limit_holdem", 2, 2)
    dealer.do("set-game", table=1, game="razz", hand=2)
    assert dealt(event, 2) == [("razz", 2, [], []), ("omaha_8", 2, [3], [4])]


def test_the_hand_in_progress_is_corrected_to_stud_and_its_blinds_stay_due(event):
    dealt(event, 2)
    event.do("set-game", table=1, game="razz", hand=2, in_progress=True)
    assert blinds(event.table(1)["last"]) == (2, [], [])
    assert dealt(event) == [("omaha_8", 2, [3], [4])]


def test_the_floor_changes_every_table_and_a_tablet_cannot(event, tablet):
    assert event.api.as_a("floor").post(f"{event.path}/set-game", game="razz")["summary"].startswith("Every table")
    assert [table["next"]["game"] for table in event.state()["tables"]] == ["razz", "razz"]
    for body in ({}, {"table": 2}):
        assert tablet(event, 1).api.refused(f"{event.path}/set-game", game="razz", **body) == (403, "not_your_table")


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"table": 1, "game": "badugi"}, (409, "no_such_game")),
        ({"table": 1, "game": "snap"}, (422, "malformed")),
        ({"table": 1, "game": "razz", "hand": 3}, (409, "past_the_count")),
        ({"table": 1, "game": "razz", "chooser": 10}, (422, "no_such_seat")),
        ({"game": "razz", "in_progress": True}, (422, "malformed")),
    ],
)
def test_a_game_that_cannot_be_is_refused(event, body, refusal):
    assert event.refused("set-game", **body) == refusal


def test_in_dealers_choice_the_choice_passes_round(api):
    event = api.seated(3, levels=mixed(THREE), rotation="choice", hands_per_game=2)
    chosen = []
    for game in ("razz", "omaha_8", None, "razz"):
        if game:
            event.do("set-game", table=1, game=game)
        dealt(event, 2)
        last = event.table(1)["rotation"]["last"]
        chosen.append((last["chooser"], last["game"], last["hand"]))
    assert chosen == [(1, "razz", 2), (2, "omaha_8", 2), (3, "omaha_8", 2), (1, "razz", 2)]


@pytest.mark.parametrize(("players", "resumes"), [(6, (5, [6], [1])), (2, (2, [2], [1]))])
def test_the_frozen_button_can_be_moved(api, players, resumes):
    event = api.seated(players, levels=mixed(["razz", "omaha_8"]), hands_per_game=2)
    dealt(event)
    done = event.do("set-button", table=1, button=resumes[0])
    assert done["summary"] == f"Table 1: the button is frozen at seat {resumes[0]}."
    assert dealt(event, 2) == [("razz", resumes[0], [], []), ("omaha_8", *resumes)]


def test_a_table_with_no_tablet_is_taken_to_have_followed_the_level(api, time):
    event = api.seated(6, levels=mixed(["limit_holdem"], ["razz"]))
    event.do("set-button", table=1, big_blind=4)
    time.passes(minutes=21)
    event.do("set-button", table=1, button=6)
    assert (turn(event, "last")[0], blinds(event.table(1)["last"])) == ("razz", (6, [], []))


def test_a_stud_round_is_balanced_by_the_frozen_button(event):
    dealt(event, 3), dealt(event, 4, table=2)
    event.bust("2-1"), event.bust("2-6")
    (order,) = event.orders()
    assert (order["name"], order["to_seat"]) == ("1-5", 6)
    assert blinds(event.table(1)["planned"]) == (3, [], [])


def test_a_short_table_stops_only_when_blinds_come_next(api):
    event = api.seated(8, 8, levels=mixed(THREE), hands_per_game=1, hold_breaking=True)
    dealt(event)
    event.bust("1-4", "1-5", "1-6")
    assert event.state()["halted"] == []
    dealt(event)
    assert event.state()["halted"] == [1]


@pytest.mark.parametrize("confirm_arrivals", [False, True])
def test_stud_alone_is_balanced_by_seat(api, confirm_arrivals):
    event = api.seated(8, 8, 8, levels=mixed(["stud"]), hold_breaking=True, confirm_arrivals=confirm_arrivals)
    dealt(event)
    event.bust("1-7"), event.bust("1-2"), event.bust("1-5")
    event.undo(event.bust("1-3"))
    first, second = event.orders()
    assert [(o["from_seat"], o["to_seat"]) for o in (first, second)] == [(5, 5), (2, 2)]
    event.do("move", entry=second["entry"], to_table=1)
    assert event.orders() == [first]
    assert {seat["seat"]: seat["name"] for seat in event.table(1)["seats"]}[2] == second["name"]
    assert event.table(1)["last"]["reasons"] == []
    assert event.refused("set-button", table=1, big_blind=1) == (409, "no_button")


@pytest.mark.parametrize(
    ("pays", "seat", "text"),
    [
        ("nobody", None, "Nobody pays the button ante."),
        ("last_to_act", 1, "Seat 1 pays the button ante."),
        ("big_blind", 4, "Seat 4 pays the button ante."),
    ],
)
@pytest.mark.parametrize("names_its_game", [False, True])
def test_who_pays_a_dead_buttons_ante(api, names_its_game, pays, seat, text):
    level = (mixed(["pot_limit_omaha"]) if names_its_game else levels(20))[0] | {"ante": 200, "ante_kind": "button"}
    event = api.seated(6, levels=[level], dead_button_ante=pays)
    event.deal()
    assert event.table(1)["last"]["button_ante"] == 1
    event.bust("1-2")
    hand = event.table(1)["next"]
    assert (hand["button_ante"], hand["reasons"][-1]["text"]) == (seat, text)


def test_a_tap_on_another_game_is_stale(event):
    shown = event.table(1)["next"]
    event.do("set-game", table=1, game="omaha_8")
    assert event.refused("deal", table=1, hand=1, shown=shown) == (409, "stale")


def test_hands_tapped_offline_keep_their_games_though_the_level_has_changed(api, tablet, time):
    event = api.seated(6, levels=mixed(["limit_holdem"], ["razz"], ["omaha_8"], minutes=4))
    offline = Offline(event, tablet(event, 1), time)
    for game in ("limit_holdem", "limit_holdem", "razz", "razz", "omaha_8"):
        offline.hand(game=game)
    assert offline.send() == [(1, [2], [3]), (2, [3], [4]), (3, [], []), (3, [], []), (3, [4], [5])]
    assert offline.reply["as_shown"]


def test_a_game_that_the_floor_states_is_for_the_hands_tapped_after_it(event, tablet, time):
    offline = Offline(event, tablet(event, 1), time)
    offline.hand(game="limit_holdem")
    event.do("set-game", table=1, game="omaha_8")
    offline.hand(game="limit_holdem")
    assert offline.send() == [(1, [2], [3]), (2, [3], [4])]
    assert (turn(event, "last"), offline.reply["as_shown"]) == (("omaha_8", 1, 2), False)


def test_a_hand_tapped_before_the_floor_corrected_the_game_only_counts(event, tablet, time):
    dealt(event, 2)
    offline = Offline(event, tablet(event, 1), time)
    offline.hand(game="razz")
    event.do("set-game", table=1, game="omaha_8", in_progress=True)
    offline.send()
    assert (event.table(1)["hand"], turn(event, "last")) == (3, ("omaha_8", 1, 2))


def test_a_level_keeps_its_games_and_takes_its_blinds_from_the_first_that_has_any(api):
    games = [stakes("razz"), stakes("no_limit_holdem", ante=50, ante_kind="button"), stakes("limit_holdem", 2)]
    sent = [{"kind": "level", "minutes": 40, "games": games}, *mixed(["stud"])]
    state = api.create(levels=sent).state()
    assert [(level["small_blind"], level["big_blind"]) for level in state["levels"]] == [(100, 200), (0, 0)]
    assert (state["levels"][0]["games"], state["stud_only"]) == (games, False)
    assert api.create(levels=state["levels"]).state()["levels"] == state["levels"]


def without(game, figure):
    return [{name: value for name, value in stakes(game).items() if name != figure}]


@pytest.mark.parametrize(
    ("games", "detail"),
    [
        (without("razz", "bring_in"), "Razz needs a bring-in."),
        (without("razz", "ante"), "Razz needs an ante."),
        (without("stud", "small_bet"), "Stud needs a small bet."),
        (without("omaha_8", "big_bet"), "Omaha 8 needs a big bet."),
        (without("omaha_8", "small_blind"), "Omaha 8 needs a small blind."),
        (without("big_o", "big_blind"), "Big O needs a big blind."),
        ([stakes("razz", big_blind=200)], "Razz has no blinds."),
        ([stakes("big_o", big_bet=200)], "Big O has no small bet or big bet."),
        ([stakes("razz", big_bet=100)], "Razz: the small bet is larger than the big bet."),
        ([stakes("razz", bring_in=300)], "Razz: the bring-in is larger than the small bet."),
        ([stakes("razz", ante=-1)], "Razz: Ante: It cannot be below zero."),
        ([stakes("razz"), stakes("razz")], "Razz is listed twice."),
    ],
)
def test_a_level_whose_figures_do_not_fit_its_game_is_refused_by_name(api, games, detail):
    sent = [*mixed(HORSE), {"kind": "level", "minutes": 20, "games": games}]
    response = api.request("POST", "/tournaments", {"name": "Mixed", "levels": sent})
    assert (response.status_code, response.json()["detail"]) == (422, f"Level 2: {detail}")


def test_a_structure_too_large_to_send_to_every_screen_is_refused(api):
    assert api.refused("/tournaments", name="Long", levels=mixed(*[HORSE] * 301)) == (422, "malformed")


@pytest.mark.parametrize(("game", "street"), [("omaha_8", "flop"), ("badugi", "draw")])
def test_the_order_of_play_heads_up_is_in_the_games_own_words(api, game, street):
    event = api.seated(2, levels=mixed([game]))
    assert event.table(1)["next"]["reasons"][0]["text"].endswith(f"acts first before the {street}, and last after it.")
