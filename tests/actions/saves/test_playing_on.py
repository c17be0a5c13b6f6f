"""A save that is not finished goes on here."""

from tests.support.api import Event
from tests.support.books import check_the_books
from tests.support.reports import (
    A_DAY,
    FRIDAY,
    SATURDAY,
    balances,
    in_zone,
    journal,
    pay_everyone,
    period,
    sums_by,
    totals,
)
from tests.support.saves import imported, in_play, not_started, read
from tournament.bench.written_saves import START, new, offer, rake, table
from tournament.models import Preset, Tournament


def played_on(api, save):
    in_zone(api)
    return Event(api, imported(api, save)["tournament"])


def test_it_has_its_seats_buttons_paused_clock_and_terms(api, time):
    event = played_on(api, in_play())
    time.passes(minutes=30)
    state = event.state()
    assert (state["status"], state["players_left"], state["chips_in_play"]) == ("running", 4, 30_000)
    assert [state["clock"][key] for key in ("step", "running", "remaining_ms")] == [2, False, 13 * 60_000]
    seats = {(one["number"], seat["seat"]): seat["name"] for one in state["tables"] for seat in one["seats"]}
    assert seats == {(3, 1): "Ana", (3, 3): "Ben", (7, 2): "Cy", (7, 3): "Dee"}
    assert event.deal(3)[0] == 3
    assert state["settings"]["rebuy"] == {"price": 5000, "fee": 1000, "chips": 3000, "limit": 1, "through_level": 2}
    event.bust("Dee")
    event.do("reinstate", entry=event.id_of("Eve"), reason="A slip")
    assert (event.places(), event.state()["chips_in_play"]) == ({"Dee": 5, "Flo": 6}, 30_000)


def test_a_clock_that_has_overshot_goes_on_with_the_next_step(api):
    event = played_on(api, in_play(AccumulatedSeconds=1203))
    event.do("clock", action="resume")
    assert [event.state()["clock"][key] for key in ("step", "remaining_ms")] == [3, 600_000]


def test_it_is_paid_from_a_drawer_and_the_books_say_where_the_money_was_from(api, time):
    event = played_on(api, in_play())
    assert (period(api, FRIDAY)["totals"], balances(api, FRIDAY)) == ([], {})
    event.do("rebuy", entry=event.id_of("Ana"))
    event.do("prizes", prizes=[45_000, 20_000])
    assert balances(api, FRIDAY) == {"USD": {"in_play": 5000}}
    event.obey(), event.play_down_to(1)
    assert [one["owed"] for one in api.get(f"/books/day?day={FRIDAY}")["unpaid"]] == [65_000]
    second = next(one for one in event.entries() if one["place"] == 2)
    event.do("confirm", entry=second["id"]), event.do("pay", entry=second["id"])
    time.passes(minutes=A_DAY)
    (last,) = pay_everyone(event)
    check_the_books(event.id, report=True)
    assert totals(api, FRIDAY)["from_import"] == 20_000
    assert totals(api, SATURDAY) == {"events": 1, "prizes_paid": 45_000, "from_import": 40_000, "net": -45_000}
    assert (balances(api, FRIDAY), balances(api, SATURDAY)) == ({"USD": {"prizes_owed": 5000}}, {})
    rows = journal(api, FRIDAY, SATURDAY)
    assert sums_by(rows, "Transaction") == {}
    assert sums_by(rows, "Account") == {"Cash": -590, "Fee income": -10, "Money taken before an import": 600}
    event.do("void", receipt=last["receipt"], reason="A slip")
    assert totals(api, SATURDAY) == {"events": 1}
    assert api.refused("/tournaments/delete", tournament=event.id) == (409, "has_entries")


def test_its_overlay_is_what_the_guarantee_lacks_after_the_imported_pool(api):
    money = {"GuaranteedPot": 600, "FixedRake": new("FixedRakeConfig", Type=0, Real=rake(50))}
    event = played_on(api, in_play(money=money))
    event.obey(), event.play_down_to(1), pay_everyone(event)
    assert sums_by(journal(api, FRIDAY), "Account") == {
        "Cash": -600,
        "Overlay": 50,
        "Money taken before an import": 550,
    }
    assert balances(api, FRIDAY) == {}


def test_cancelling_it_refunds_only_what_was_taken_here(api):
    event = played_on(api, in_play())
    event.do("add-on", entry=event.id_of("Ana"))
    event.do("cancel", reason="No dealers")
    assert ([one["owed"] for one in event.entries()], event.get("money")["owed"]) == ([4000, 0, 0, 0, 0, 0], 4000)
    pay_everyone(event)
    assert (event.get("money")["by_tender"], balances(api, FRIDAY)) == ({"cash": 0}, {})


def test_one_not_started_keeps_its_entries_and_its_prizes_follow_the_pool(api):
    save = not_started("Ana", "Ben", "Cy", tables=(table("Red", None, "Ana"), table("Blue")))
    assert "Seats are drawn for those who have none in the save." in read(api, save)["warnings"]
    event = played_on(api, save)
    assert (event.state()["status"], event.entry("Ana")["seat"]) == ("registering", 2)
    event.register("Dee"), event.do("start"), event.obey(), event.play_down_to(1)
    assert sorted(paid["amount"] for paid in pay_everyone(event)) == [12_000, 28_000]


def test_a_template_is_two_presets_and_replaces_no_other(api):
    save = not_started(money={"Buyins": offer(100, chips=7000)})
    api.post("/presets/save", name="Club night", levels=read(api, save)["levels"][:1])
    assert [imported(api, save, into="template")["outcome"] for _twice in range(2)] == ["new", "imported"]
    presets = api.get("/presets")
    structure = presets["structures"][-1]
    assert (structure["name"], structure["starting_stack"], len(structure["levels"])) == ("Club night (2)", 7000, 23)
    assert presets["payouts"][0]["house_table"][0]["shares"] == [700_000, 300_000]
    assert (Preset.objects.count(), Tournament.objects.count(), read(api, save)["is_a_template"]) == (3, 0, True)


def test_a_later_save_replaces_an_earlier_one_until_that_is_played_on(api):
    before, early, late = not_started("Ana", "Ben"), in_play(AccumulatedSeconds=60), in_play()
    outcomes = [imported(api, save)["outcome"] for save in (before, before, early, before, late, early, late)]
    assert outcomes == ["new", "imported", "replaces", "imported", "replaces", "imported", "imported"]
    assert [imported(api, save, again=True)["outcome"] for save in (early, late)] == ["imported", "replaces"]
    event = Event(api, Tournament.objects.get().pk)
    event.bust("Dee")
    assert imported(api, late, again=True)["outcome"] == "imported"
    assert imported(api, in_play(CurrentLevel=5))["outcome"] == "changed_here"
    assert imported(api, in_play(StartTime=START + 1))["outcome"] == "new"  # a second event, under the same UUID
    assert event.state()["players_left"] == 3
