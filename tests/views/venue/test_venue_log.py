"""Commands on the venue leave a trace."""

from tournament.engine.registry import COMMANDS, InLog
from tournament.models import VenueEvent

PASSWORD = "river-card-2am"


def log(api, query=""):
    return api.get(f"/venue/log{query}")["events"]


def test_excluding_a_player_and_making_a_director_are_logged_with_who_did_it(api):
    player = api.post("/players/save", name="Rosa Kaya", card="7001")["player"]
    api.as_a("director", "Night shift").post("/players/bar", player=player, barred="self_excluded")
    staff = api.post("/staff/save", name="Sam", role="floor", password=PASSWORD)["staff"]
    api.post("/staff/save", staff=staff, name="Sam", role="director")
    assert [(event["who"], event["summary"]) for event in log(api)[:5]] == [
        ("Dana", "Saved the log-in of Sam. Its role is now director."),
        ("Dana", "Added Sam to the staff, as floor."),
        ("Night shift", "Recorded that Rosa Kaya is self-excluded."),
        ("Dana", "Made the token Night shift, as director."),
        ("Dana", "Added Rosa Kaya to the player file."),
    ]


def test_it_holds_no_secret_and_no_players_name_or_card(api):
    player = api.post("/players/save", name="Rosa Kaja", card="70014455")["player"]
    api.post("/players/save", player=player, name="Rosa Kaya", card="70014466")
    api.post("/staff/save", name="Sam", role="floor", password=PASSWORD)
    secret = api.post("/tokens/create", name="Cage", role="cashier")["secret"]
    code = api.post("/devices/pair", tournament=api.create().id, table=1)["code"]
    stored = str(list(VenueEvent.objects.values("facts", "who", "device")))
    assert [text for text in ("Rosa", "700144", PASSWORD, secret, code) if text in stored] == []
    assert "Added Rosa Kaya to the player file." in [event["summary"] for event in log(api)]


def test_a_drawer_count_is_worded_in_its_own_currency(api):
    api.post("/drawer/count", currency="JPY", opening_float=50_000, counted=49_000)
    assert log(api)[0]["summary"] == "Counted the drawer: ¥49,000, with a float of ¥50,000. It is short by ¥1,000."


def test_a_change_to_a_room_or_the_look_says_what_changed(api):
    room = api.post("/rooms/save", name="Main", tables=[{"number": n} for n in (1, 2, 3)])["room"]
    tables = [{"number": 1}, {"number": 2, "blocked": [4]}, *({"number": n} for n in (5, 6, 7, 9))]
    api.post("/rooms/save", room=room, name="Hall", tables=tables)
    api.post("/venue/save", name="Harbour", accent="#e9b949", locale="en-US")
    assert [event["summary"] for event in log(api)[:3]] == [
        "Saved the venue's look. Its name is now “Harbour”.",
        "Saved the room Hall. Its name was Main. Tables added: 5-7, 9. Tables changed: 2. Tables removed: 3.",
        "Added the room Main, with 3 tables.",
    ]


def test_a_merge_that_carries_a_bar_over_says_so(api):
    bob, tom = (api.post("/players/save", name=name)["player"] for name in ("Bob", "Tom"))
    api.post("/players/bar", player=bob, barred="barred")
    api.post("/players/merge", player=tom, duplicate=bob)
    assert log(api)[0]["summary"] == "Merged the record of Bob into that of Tom. Barred Tom."


def test_a_refusal_and_a_repeat_under_one_key_add_nothing(api):
    before = len(log(api))
    assert api.refused("/players/bar", player=99, barred="barred")[0] == 404
    for _try in range(2):
        api.request("POST", "/players/save", {"name": "Once"}, key="same")
    assert len(log(api)) == before + 1


def test_it_is_read_a_hundred_at_a_time_and_by_directors_only(api):
    for number in range(120):
        api.post("/players/save", name=f"Player {number}")
    first = log(api)
    rest = log(api, f"?before={first[-1]['version']}")
    assert len(first) == 100
    assert [event["summary"].split()[2] for event in first + rest][:120] == [str(n) for n in reversed(range(120))]
    assert [api.as_a(role).request("GET", "/venue/log").status_code for role in ("floor", "cashier")] == [403, 403]


def test_only_housekeeping_is_left_out():
    assert {name for name, command in COMMANDS.items() if command.in_log == InLog.NOWHERE} == {
        "cancel-key",
        "own-language",
        "welcome",
        "reserve",
        "cancel-reservation",
    }
