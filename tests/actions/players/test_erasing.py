import json
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.api import Event, iso
from tests.support.guests import NOON, Guest, read
from tests.support.people import on_file, record
from tournament.access.callers import the_server
from tournament.actions.players.erasing import Erase
from tournament.engine.runner import run
from tournament.models import Event as Logged
from tournament.models import ExclusionKey
from tournament.refusal import Refusal

RELEASED = Path(__file__).parents[2] / "operations" / "formats" / "0.1.sqlite3"
NAME, CARD = "Zoë Ångquist", "77120045"
DETAILS = {
    "first_name": "Zoë",
    "last_name": "Ångquist",
    "nickname": "Hurricane",
    "birth_date": "1971-06-23",
    "email": "zangq@example.com",
    "phone": "+46 555 0199",
    "address": "9 Kvarnvagen",
    "notes": "Sits by the radiator",
}
# Her names before and after each correction, her cards and her details, in whatever case and with any escapes.
TRACE = re.compile(rb"(?i)ngquist|ngqvist|vexley|hurricane|77120045|88230056|1971-06-23|zangq|555 0199|kvarn|radiator")


def keyed(event, command, **body):
    """Sends it as a browser does, so that its reply is stored."""
    key = f"{event.id}.{event.state()['version']}"
    response = event.api.request("POST", f"{event.path}/{command}", body, key=key)
    assert response.status_code == 200, response.content
    return lambda: event.api.request("POST", f"{event.path}/{command}", body, key=key).json()


def lived(api, **paying):
    """Puts one person into everything that can hold a name. Returns her record, her events and a stored reply."""
    player = on_file(api, "Zoë Vexley", CARD)
    past = api.create("Last week", buy_in=10_000, bounty=1_000, rebuy={"price": 5_000, "chips": 100})
    keyed(past, "entries", players=[{"card": CARD}])
    past.register("Ben", "Cy")
    entry = past.id_of("Zoë Vexley")
    keyed(past, "payouts", places=1), keyed(past, "start")
    keyed(past, "rename", entry=entry, name="Zoe Angqvist", reason="Vexley was her maiden name")
    keyed(past, "penalty", entry=entry, hands=1, reason=f"Hurricane argued, card {CARD}")
    keyed(past, "rebuy", entry=entry)
    keyed(past, "void", receipt=4, reason="Angqvist changed her mind")
    keyed(past, "message", text="Happy birthday, ZOE ANGQUIST!")
    keyed(past, "message", text="")
    again = keyed(past, "bust", players=[{"entry": past.id_of("Ben")}], by=[entry])
    keyed(past, "bust", players=[{"entry": past.id_of("Cy")}], by=[entry])
    keyed(past, "confirm", entry=entry), keyed(past, "pay", entry=entry, **paying)
    api.post("/players/save", player=player, name=NAME, card=CARD, consent=True, **DETAILS)
    api.post("/players/bar", player=player, barred="barred", reason="Hid the radiator key")
    tonight = api.seated(3)
    keyed(tonight, "entries", players=[{"name": "Z. Ångquist", "card": "88230056"}])
    api.post("/players/merge", player=player, duplicate=record(tonight, "Z. Ångquist"))
    elsewhere = api.seated(2)
    keyed(elsewhere, "message", text="Ångquist, Zoë: call +46 555 0199")
    keyed(elsewhere, "call", table=1, reason=f"{NAME} is on the rail")
    api.post("/messages/add", text=f"Well done {NAME}", starts_at=iso(1_700_000_000_000))
    api.post("/players/save", name="Her friend", notes=f"Came with {NAME}")
    coming = api.create(starts_at="2099-01-01T12:00:00Z", reservations=2)
    api.post("/public/reservations", name="zoe ångquist", secret="s" * 22, tournament=coming.id)
    return player, (past, tonight, elsewhere, coming), again


def everything(api, player, events, *more):
    """The bodies of every read and download."""
    lists = ("results", "entries", "seats", "ledger", "log")
    staff = ("", "/entries", "/names", "/places", "/money", "/ledger", "/log", "/reservations")
    paths = [f"/players/{player}", f"/players/{player}/export", "/players", "/players?q=zo", "/venue/log", "/screens"]
    paths += [f"/public/reservations/{'s' * 22}", "/site.zip", *more]
    for event in events:
        paths += [event.path + part for part in (*staff, *(f"/export/{name}.csv" for name in lists))]
        paths += [f"/public{event.path}{part}" for part in ("/board", "/seats", "/results")]
        paths.append(f"/submission/results.csv?tournament={event.id}")
    found = {}
    for path in paths:
        response = api.request("GET", path)
        assert response.status_code == 200, path
        found[path] = response.content
    with ZipFile(BytesIO(found["/site.zip"])) as site:
        found["/site.zip"] = b"".join(map(site.read, site.namelist()))
    return found


def money_and_places(event):
    kept = ("id", "player", "status", "place", "prize", "bounty_won", "paid", "owed", "table", "seat")
    lines = [{**line, "name": None, "reason": None} for line in event.get("ledger")["lines"]]
    return [[entry[name] for name in kept] for entry in event.entries()], lines, event.get("money")["by_tender"]


def test_an_erased_person_is_in_no_reply_download_or_backup_and_their_money_stays(deadbutton, database):
    room = deadbutton(**database)
    assert room.run("restore", RELEASED).returncode == 0
    api = room.start().api()
    player, events, again = lived(api)
    # Each backup from PostgreSQL takes seconds, and SQLite's shows that the search can find her in one.
    backup = () if database else ("/backup",)
    holding = {path for path, body in everything(api, player, events, *backup).items() if TRACE.search(body)}
    assert {*backup, "/site.zip", "/screens", f"{events[2].path}/log", f"{events[3].path}/reservations"} < holding
    before = [money_and_places(event) for event in events]

    api.post("/players/erase", player=player)

    assert {
        path: TRACE.findall(body) for path, body in everything(api, player, events).items() if TRACE.search(body)
    } == {}
    assert [money_and_places(event) for event in events] == before
    number = f"Erased player {player}"
    assert again()["summary"] == f"Ben is out at table 1. The bounty of $10 on Ben goes to {number}."
    assert [(r["tournament"], r["place"], r["prize"]) for r in api.get(f"/players/{player}")["results"]] == [
        (events[0].id, 1, 30_000)
    ]

    released = Event(api, 1)
    out = record(released, "1-3")
    api.post("/players/erase", player=out)
    number = f"Erased player {out}"
    bust = f"{number} is out at table 1. The bounty of $5 on {number} goes to 1-1."
    assert released.get("log")["events"][2]["summary"] == bust
    backup = api.request("GET", "/backup").content
    assert TRACE.findall(backup) == []
    backup = re.sub(rb"\d{6,}\.1\.3", b"", backup)  # other people's cards, which begin with an id that may end in 1
    assert (b"1-3 is" in backup, b"1.1.3" in backup, b"1.1.4" in backup) == (False, False, True)
    assert released.do("undo", version=5)["summary"] == f"Undone: {bust}"


def as_the_first_release_stored_them(event):
    for line in event.get("log")["events"]:
        stored = Logged.objects.filter(tournament=event.id, version=line["version"])
        stored.update(facts=None, summary=line["summary"], who=line["who"])


def log_of(event):
    return [(line["summary"], line["reason"]) for line in reversed(event.get("log")["events"])]


def test_namesakes_and_longer_names_keep_theirs(api):
    event = api.create(table_size=9)
    goes, namesake, longer, *_others = event.register("Ana", "Ana", "Ana Ruiz", "Anabel", "Di", "Ed")["entries"]
    event.do("start")
    event.do("penalty", entry=namesake, hands=1, reason="Ana was late")
    event.do("bust", players=[{"entry": goes}, {"entry": longer}])
    event.bust("Anabel")
    as_the_first_release_stored_them(event)
    before = log_of(event)
    player = event.entries()[0]["player"]
    api.post("/players/erase", player=player)
    assert [line for line in log_of(event) if line not in before] == [
        (f"Erased player {player} and Ana Ruiz are out at table 1.", ""),
        (f"Erased a person. Their money and places stay under Erased player {player}.", ""),
    ]
    assert len(log_of(event)) == len(before) + 1
    assert [entry["name"] for entry in event.entries()][:3] == [f"Erased player {player}", "Ana", "Ana Ruiz"]


def test_a_name_that_only_the_first_releases_log_remembers_goes_too(api):
    event = api.seated(3)
    player = record(event, "1-1")
    api.post("/players/save", player=player, name="1-1", anonymous=True)
    logged = {"entries": {str(event.id_of("1-1")): [{"anonymous": False}, {"anonymous": True}]}}
    Logged.objects.filter(command="player").update(facts=None, summary="Ida Voss is anonymous.", changes=logged)
    api.post("/players/erase", player=player)
    assert log_of(event)[-2][0] == f"Erased player {player} is anonymous."


def test_a_name_that_is_also_a_stored_word_spoils_no_undo(api):
    event = api.create()
    event.register("playing", "Ben", "Cy"), event.do("start")
    bust = event.bust("Ben")
    api.post("/players/erase", player=record(event, "playing"))
    event.undo(bust)
    assert event.entry("Ben")["status"] == "playing"


def test_nothing_gives_an_erased_record_a_name_again(api):
    event = api.seated(3)
    entry, player, other = event.id_of("1-1"), record(event, "1-1"), record(event, "1-2")
    renamed = event.do("rename", entry=entry, name="Ida Voss")
    api.post("/players/erase", player=player)
    logged = api.get("/venue/log")
    api.post("/players/erase", player=player)
    assert api.get("/venue/log") == logged
    assert event.refused("undo", version=renamed["version"]) == (409, "blocked")
    assert event.refused("rename", entry=entry, name="Ida") == (409, "erased")
    assert api.refused("/players/save", player=player, name="Ida") == (409, "erased")
    assert api.refused("/players/merge", player=other, duplicate=player) == (409, "erased")
    assert api.create().refused("entries", players=[{"player": player, "name": "Ida"}]) == (409, "erased")
    assert api.refused("/players/erase", player=999) == (404, "no_such_player")
    back = api.create()
    back.do("entries", players=[{"name": "Ida Voss", "card": f"{event.id}.1.1"}])
    assert record(back, "Ida Voss") != player


def test_what_is_stored_during_the_search_is_erased_or_stops_the_erasure(api):
    event = api.seated(3)
    player = record(event, "1-1")
    api.post("/players/save", player=player, name="Ida Voss")
    overtaken = Erase(player=player)
    overtaken.prepare()
    api.post("/players/save", player=player, name="Ida Lund")
    with pytest.raises(Refusal, match="changed"):
        run("erase-player", the_server("Tests"), overtaken)
    erase = Erase(player=player)
    erase.prepare()
    event.do("call", table=1, reason="Ida Lund, once Ida Voss")
    event.do("message", text="Ida Lund to the desk")
    run("erase-player", the_server("Tests"), erase)
    assert "Ida" not in json.dumps([event.state(), event.get("log")])


def test_a_namesakes_unpaid_reservation_stays_and_a_paid_one_goes_with_its_payer(api):
    event = api.create(starts_at=NOON, reservations=3)
    paid, unpaid = Guest("Ida Voss").reserves(event), Guest("Ida Voss").reserves(event)
    paid.pays(event)
    on_file(api, "Ida Voss")
    api.post("/players/erase", player=record(event, "Ida Voss"))
    assert (paid.sees()["name"], unpaid.sees()["name"]) == ("Erased player 1", "Ida Voss")
    assert "Ida" not in read(f"/t/reservation/{paid.secret}")


def test_a_lapsed_exclusion_leaves_no_hashes(api, time):
    lapsed, standing = on_file(api, "Ida Voss", "1"), on_file(api, "Eve Hart", "2", "barred")
    api.post("/players/bar", player=lapsed, barred="barred", until="2027-02-01")
    time.passes(minutes=30 * 24 * 60)
    api.post("/players/erase", player=lapsed), api.post("/players/erase", player=standing)
    assert set(ExclusionKey.objects.values_list("player", flat=True)) == {standing}


def test_the_download_has_all_that_is_held_about_one_player_and_nobody_elses_details(api):
    player, (past, tonight, _elsewhere, coming), _again = lived(api, winner={"name": "Z. M. Ångquist"})
    api.post("/players/bar", player=player, barred="barred", reason="Threw a chair")
    api.post("/players/save", player=record(past, "Ben"), name="Ben", email="ben@example.com")
    response = api.request("GET", f"/players/{player}/export")
    assert response["Content-Disposition"] == f'attachment; filename="player-{player}.json"'
    held = json.loads(body := response.getvalue())
    assert held["profile"].items() >= (DETAILS | {"card": CARD, "barred_reason": "Threw a chair"}).items()
    assert held["profile"]["former_names"] == ["Z. Ångquist", "Zoe Angqvist", "Zoë Vexley"]
    assert [merged["card"] for merged in held["profile"]["merged"]] == ["88230056"]
    assert [entry["tournament"] for entry in held["entries"]] == [past.id, tonight.id]
    assert [line["kind"] for line in held["ledger"]] == ["entry", "rebuy", "void", "payout", "entry"]
    assert [one["tournament"] for one in held["reservations"]] == [coming.id]
    assert f"Hurricane argued, card {CARD}" in [line["reason"] for line in held["log"]]
    assert f"Barred {NAME}." in [line["what"] for line in held["log"] if not line["tournament"]]
    assert [one["name"] for one in held["tax_records"]] == ["Z. M. Ångquist"]
    assert b"ben@" not in body
