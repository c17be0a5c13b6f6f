"""Exclusions: their ends and reasons, like names, the floor's list, and held prizes."""

import json

import pytest
from django.db import connection

from rules import fingerprints
from rules.names import NameIndex
from tests.support.people import flight, on_file, record, tidy_up
from tournament.access.callers import the_server
from tournament.actions.shared.exclusions import Exclusion, exclude
from tournament.engine.context import CommandContext
from tournament.live.feed import Feed, View
from tournament.models import ExclusionKey, Player, StoredReply, ToldApart, Venue

DAY = 24 * 60
OFFER = {"price": 1000, "chips": 500}


@pytest.fixture(autouse=True)
def _in_los_angeles(api):
    """There the tests' time is midnight, at the start of 15 January 2027."""
    Venue.objects.update(time_zone="America/Los_Angeles")


def bar(api, player, kind="self_excluded", **more):
    api.post("/players/bar", player=player, barred=kind, **more)


def listed(api, query=""):
    return [(one["name"], one["barred"], one["until"]) for one in api.get(f"/exclusions?q={query}")["exclusions"]]


def warned(event, **entrant):
    return [warning["detail"] for warning in event.do("entries", players=[entrant])["warnings"]]


def to_remove(event):
    return [(one["name"], one["status"]) for one in event.state()["excluded"]]


def test_an_exclusion_holds_through_its_last_day_in_the_venues_zone(api, time):
    eve, event = on_file(api, "Eve Hart", "7"), api.create()
    bar(api, eve, until="2027-01-16")
    time.passes(minutes=2 * DAY - 1)
    assert event.refused("entries", players=[{"card": "7"}]) == (409, "self_excluded")
    assert listed(api) == [("Eve Hart", "self_excluded", "2027-01-16")]
    assert api.get("/players?q=7")["players"][0]["barred"] == "self_excluded"
    time.passes(minutes=1)
    assert (listed(api), listed(api, "7"), warned(event, card="7"), warned(event, name="Eve Hart")) == ([], [], [], [])
    assert api.get("/players?q=7")["players"][0]["barred"] == ""
    tidy_up(api)
    assert not ExclusionKey.objects.exists()


def test_only_a_director_sees_the_reason_and_nothing_else_stores_it(api):
    event = api.seated(3)
    eve = record(event, "1-1")
    body = {"player": eve, "barred": "barred", "until": "2027-03-01", "reason": "Marked cards"}
    assert api.request("POST", "/players/bar", body, key="once").status_code == 200
    bar(api, eve)
    assert api.get(f"/exclusions?player={eve}")["exclusions"][0]["reason"] == "Marked cards"
    floor = api.as_a("floor")
    assert floor.request("GET", "/exclusions").status_code == 403
    seen = [api.get("/venue/log"), event.get("log"), event.state(), floor.get("/players?q=1-1"), event.entries()]
    assert "Marked" not in json.dumps([seen, list(StoredReply.objects.values())])
    assert "Barred 1-1. The last day is 2027-03-01." in [line["summary"] for line in seen[0]["events"]]
    bar(api, eve, "")
    assert Player.objects.get(pk=eve).barred_reason == ""


def test_an_excluded_player_buys_nothing_more(api):
    event = api.seated(3, rebuy=OFFER, add_on=OFFER)
    bar(api, record(event, "1-1"), "barred")
    for sale in ("rebuy", "add-on"):
        assert event.refused(sale, entry=event.id_of("1-1")) == (409, "barred")
        event.do(sale, entry=event.id_of("1-2"))
    event.bust("1-1")
    assert event.refused("entries", players=[{"player": record(event, "1-1")}]) == (409, "barred")


def test_the_hashes_never_change_and_match_as_the_index_does():
    assert fingerprints.of_card("7") == 1981942961431338005
    assert sum(fingerprints.of_person("eve marie hart", None)) == 15540776273030525815
    names = ["eve hart", "hart, eve", "eve m. hart", "eve marie hart", "eve harte", "eva hart", "eve", "ian hurt", "bo"]
    index = NameIndex(enumerate(names), slips=True)
    for name in names:
        sought = set(fingerprints.like_name(name))
        found = [n for n, other in enumerate(names) if sought & fingerprints.of_person(other, None)]
        assert found == sorted(index.like(name, 99))


def test_a_regular_of_a_like_name_is_asked_about_until_told_apart(api):
    regular, eve = on_file(api, "Eve Harte", "1"), on_file(api, "Eve Hart", "7", "barred")
    warning = ["Eve Harte may be Eve Hart, who is barred."]
    assert warned(api.create(), card="1") == warned(api.create(), player=regular) == warning
    assert api.post("/players/match-barred", player=regular)["like"]["player"] == eve
    assert warned(api.create(), player=regular, told_apart=[eve, regular, 999]) == warning
    assert (warned(api.create(), card="1"), api.post("/players/match-barred", card="1")["like"]) == ([], None)
    assert warned(api.create(), name="Eve Harte") == warning  # a new record is another person again
    on_file(api, "Harte, Eve", barred="self_excluded")
    assert warned(api.create(), card="1") == ["Eve Harte may be Harte, Eve, who is self-excluded."]
    bar(api, eve, "")
    assert not ToldApart.objects.exists()


def test_keys_follow_a_rename_and_a_merge_keeps_the_graver_kind_and_the_later_end(api):
    eve, former = on_file(api, "Eve Hrat", "7"), on_file(api, "Eve Stone", "8")
    bar(api, eve, "barred", until="2030-01-01", reason="One")
    api.post("/players/save", player=eve, name="Evelyn Hartley", card="7")
    bar(api, former, until="2028-01-01", reason="Two")
    api.post("/players/merge", player=eve, duplicate=former)
    merged = [("Evelyn Hartley", "self_excluded", "2030-01-01")]
    assert [listed(api, q) for q in ("", "Evelyn Hartly", "Stone Eve", "8", "Eve Hrat")] == [merged] * 5
    assert api.get("/exclusions")["exclusions"][0]["reason"] == "One; Two"


def test_a_standing_exclusion_outlives_an_erasure(api):
    eve, former, event = on_file(api, "Eve Hart", "7", "self_excluded"), on_file(api, "Eve Stone", "8"), api.create()
    api.post("/players/merge", player=eve, duplicate=former)
    api.post("/players/erase", player=eve)
    again = api.post("/players/save", name="Someone New", card="8")["player"]
    for entrant in ({"card": "7"}, {"card": "7", "name": "Any Name"}, {"player": again}):
        assert event.refused("entries", players=[entrant]) == (409, "self_excluded")
    assert api.post("/players/match-barred", name="Any Name", card="7")["certain"]
    assert warned(event, name="Eve Stones") == ["Eve Stones may be someone self-excluded, whose record was erased."]
    bar(api, eve, until="2031-01-01")
    for typed in ("7", "Hart Eve"):
        assert [(one["player"], one["erased"]) for one in api.get(f"/exclusions?q={typed}")["exclusions"]] == [
            (eve, True)
        ]
    bar(api, eve, "")
    assert (ExclusionKey.objects.count(), warned(event, name="Eve Hart", card="7")) == (0, [])
    assert api.refused("/players/bar", player=eve, barred="barred") == (409, "erased")


@pytest.mark.parametrize("excluded", [3, 600])
def test_a_long_list_is_stored_and_searched_in_few_queries(api, excluded):
    names = [f"Person{n * 7919:07}x{n:03}" for n in range(600)]
    players = Player.objects.bulk_create(Player(name=name, folded=name.lower()) for name in names[:excluded])
    event = api.create(tables=70)
    asked = []
    with connection.execute_wrapper(lambda execute, *statement: asked.append(1) or execute(*statement)):
        exclude(CommandContext(the_server("Tests")), {player.pk: Exclusion("barred") for player in players})
    assert len(asked) < 20
    assert len(event.register(*names)["warnings"]) == excluded
    pages = [api.get(f"/exclusions?skip={skip}") for skip in (0, 550)]
    assert [(page["count"], len(page["exclusions"]), page["more"]) for page in pages] == (
        [(3, 3, False), (3, 0, False)] if excluded == 3 else [(600, 50, True), (600, 50, False)]
    )


def test_the_floor_is_told_at_once_and_no_other_screen_is(api, time):
    event = api.seated(3, table_size=3)
    event.register("Al Ternate")
    views = [View("floor"), View("table", 1), View("board"), View("seats")]
    feed = Feed(event.id)
    feed.advance([], views, thorough=True)

    def news():
        data = feed.advance(views, [], thorough=False).data
        assert not any(b"exclu" in (data.get(view) or b"") for view in views[1:])
        return [(one["name"], one["status"]) for one in json.loads(data[views[0]])["excluded"]]

    bar(api, record(event, "1-2"), until="2027-01-15")
    assert news() == [("1-2", "playing")]
    api.post(
        "/players/merge", player=on_file(api, "Al Ternate", barred="barred"), duplicate=record(event, "Al Ternate")
    )
    assert news() == [("1-2", "playing"), ("Al Ternate", "alternate")]
    removed = event.do("forfeit", entry=event.id_of("1-2"))
    assert news() == [("Al Ternate", "alternate")]
    event.undo(removed), bar(api, record(event, "Al Ternate"), "")
    assert news() == [("1-2", "playing")]
    bar(api, record(event, "1-2"), until="2027-01-16"), time.passes(minutes=DAY)
    assert news() == [("1-2", "playing")]
    time.passes(minutes=DAY)
    assert news() == []


def test_presold_and_bagged_players_are_listed_too(api, time):
    dated, main = api.create(starts_at="2027-02-01T19:00:00Z"), api.create(starting_stack=1000)
    one = flight(api, main, "Day 1A", Pat=500, Sam=1500, Kit=1000)
    pat = record(one, "Pat")
    dated.do("entries", players=[{"player": pat}])
    time.passes(minutes=3 * DAY)
    bar(api, pat)
    assert [to_remove(event) for event in (dated, one, main)] == [[("Pat", "playing")], *[[("Pat", "bagged")]] * 2]
    main.do("gather")
    assert (to_remove(one), to_remove(main)) == ([], [("Pat", "playing")])


def test_winnings_are_held_until_a_director_releases_them(api):
    event = api.seated(3, buy_in=10_000, bounty=2000)
    ana = event.id_of("1-1")
    event.bust("1-3", by=[ana])
    bar(api, record(event, "1-1"))
    assert event.refused("pay", entry=ana) == (409, "prize_held")  # though it was won before
    assert event.refused("release-prize", entry=event.id_of("1-2"), reason="Why") == (409, "not_held")
    event.undo(event.do("release-prize", entry=ana, reason="Won before the request"))
    assert event.entry("1-1")["held"]
    event.do("release-prize", entry=ana, reason="Won before the request")
    assert event.do("pay", entry=ana)["amount"] == 2000
    event.bust("1-2", by=[ana]), event.do("confirm", entry=ana)
    assert event.refused("pay", entry=ana) == (409, "prize_held")
    assert event.refused("release-prize", entry=ana, reason="Law", amount=1) == (409, "stale")
    api.post("/cage/save", cash_limits=[{"currency": "USD", "amount": 2500}])
    event.do("release-prize", entry=ana, reason="State law", pay_to="State fund")
    logged = event.get("log")["events"][0]
    assert (logged["reason"], logged["summary"].endswith("to be paid to someone else.")) == ("State law", True)
    bar(api, record(event, "1-1"), "")
    assert event.refused("pay", entry=ana, withheld=1) == (422, "not_to_the_winner")
    assert event.do("pay", entry=ana)["warnings"] == []
    assert event.get("ledger")["lines"][0]["handed_to"] == "State fund"
    cash = api.get("/cage/cash?from=2027-01-15&to=2027-01-15")["people"]
    assert [one["cash_out"] for one in cash if one["name"] == "1-1"] == [2000]


def test_a_hold_ends_with_the_exclusion_and_a_refund_is_never_held(api, time):
    event, cancelled = api.seated(2, buy_in=10_000), api.create(buy_in=500)
    ana = record(event, "1-1")
    (refunded,) = cancelled.do("entries", players=[{"player": ana}])["entries"]
    event.bust("1-2"), event.do("confirm", entry=event.id_of("1-1")), cancelled.do("cancel", reason="Snow")
    bar(api, ana, until="2027-01-15")
    assert (event.entry("1-1")["held"], to_remove(event)) == (True, [])
    assert cancelled.do("pay", entry=refunded)["amount"] == 500
    time.passes(minutes=DAY)
    assert event.do("pay", entry=event.id_of("1-1"))["amount"] > 0
