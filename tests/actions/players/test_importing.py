"""Member lists and lists of exclusions, against the player file."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from tests.support.api import refusal
from tests.support.members import compared, found, imported, read
from tests.support.people import on_file
from tournament.models import Player, Profile

FULL = """Name,Card,Nickname,Country,Birth date,Email,Phone,Address,Notes,Consent
Ana Ruiz,007,=Ace,NO,1980-04-03,ana@example.com,+47 555 0100,"1 Main St, Oslo",Prefers seat 3,yes
Cy Twin,,,,1970-01-01
Cy Twin,,,,1990-01-01
Di Dee,,,,,di@example.com
Di Dee,,,,,,555 0199
Ben Ode,,,,,,,,,no
"""


def outcomes(rows):
    return [(row["outcome"], row.get("suggested")) for row in rows]


def changes(row):
    return {change["field"]: (change["was"], change["becomes"]) for change in row["matches"][0]["changes"]}


def exclusions(api):
    return {p["id"]: (p["barred"], p["barred_until"]) for p in api.get("/players")["players"] if p["barred"]}


def test_a_list_is_stored_and_importing_it_again_adds_nothing(api, time):
    assert imported(api, FULL) == (6, 0)
    ana = Profile.objects.get(player__card="007")
    assert (ana.nickname, ana.country, str(ana.birth_date), ana.consented_at) == ("=Ace", "NO", "1980-04-03", time.now)
    assert [player.name for player in Player.objects.filter(anonymous=True)] == ["Ben Ode"]
    for again in (FULL, FULL.upper().replace("+47 555 0100", "475550100")):
        assert outcomes(compared(api, again)) == [("unchanged", None)] * 6
    twice = [member | {"new": True} for member in read(api, FULL)["members"]]
    assert api.post("/players/import", members=twice) == {"added": 0, "changed": 0, "unchanged": 6, "left_out": 0}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_download_changes_nothing(api, kind):
    imported(api, FULL)
    on_file(api, "Ben Ode"), on_file(api, "Ben Ode"), on_file(api, "=1+1", "1E5", "self_excluded")
    Profile.objects.filter(player__card="007").update(notes="Two\nlines")
    api.post("/players/merge", player=on_file(api, "Eve Hart"), duplicate=on_file(api, "Eve Stone", "8"))
    data = b"".join(api.request("GET", f"/members.{kind}").streaming_content)
    assert {row["outcome"] for row in compared(api, data)} == {"unchanged"}
    rows = [row["cells"] for row in read(api, data)["grid"]]
    assert [row[:3] for row in rows if "Excluded" in "".join(row)][1:] == [["=1+1", "1E5", "Excluded: do not contact"]]
    assert (len(rows), "Eve Stone" in str(rows)) == (11, False)
    assert "a member list excludes nobody" in read(api, data)["warnings"][0]
    assert refusal(api.upload("/tools/read-exclusions", data)) == (422, "wrong_kind")
    if kind == "xlsx":
        assert "f" not in {cell.data_type for row in load_workbook(io.BytesIO(data)).active for cell in row}


def test_a_change_is_previewed_and_a_blank_wipes_nothing(api):
    imported(api, FULL)
    event = api.create()
    event.do("entries", players=[{"name": "J Smith", "card": "9"}])
    newer = "Name,Card,Email,Phone,Consent\nRUIZ ANA,007,new@example.com,,\nJohn Smith,9,,,no\nBen Ode,12,,555 0111,yes"
    assert [row["matches"][0]["last_event"] for row in compared(api, newer)] == [None, "Friday Deepstack", None]
    assert list(map(changes, compared(api, newer))) == [
        {"email": ("ana@example.com", "new@example.com")},
        {"name": ("J Smith", "John Smith"), "consent": (None, False)},
        {"card": (None, "12"), "phone": (None, "555 0111")},
    ]
    assert imported(api, newer) == (0, 3)
    assert Profile.objects.values_list("email", "phone").get(player__card="007") == ("new@example.com", "+47 555 0100")
    assert [entry["name"] for entry in event.entries()] == ["John Smith"]
    assert {player.name for player in Player.objects.filter(anonymous=True)} == {"Ben Ode", "John Smith"}
    assert imported(api, newer) == (0, 0)


def test_a_fuller_name_takes_the_first_and_last_name_along(api):
    imported(api, "First,Last,Card\nJo,Smith,9")
    assert imported(api, "Name,Card\nJoanna Smith,9") == (0, 1)
    assert Profile.objects.values_list("first_name", "last_name", "former_names").get() == (
        "Joanna",
        "Smith",
        ["Jo Smith"],
    )


def test_a_doubt_changes_nobody_until_it_is_answered(api):
    imported(api, FULL)
    ana, twin = (Player.objects.filter(name=name).first().pk for name in ("Ana Ruiz", "Cy Twin"))
    text = "Name,Card,Born,Notes\nAna Moss,007,,Married\nCy Twin,,,Which?"
    assert outcomes(compared(api, text)) == [("other_name", "leave_out"), ("several", "leave_out")]
    assert api.post("/players/import", members=read(api, text)["members"])["left_out"] == 2
    assert outcomes(compared(api, "Name,Card,Born\nAna Ruiz,007,1981-01-01\nCy Twin,5,2000-01-01")) == [
        ("birth_date", "leave_out"),
        ("birth_date", "new"),
    ]
    assert imported(api, text, answers={0: ana, 1: twin}) == (0, 2)
    assert (found(api, "007"), Profile.objects.get(notes="Which?").pk) == (["Ana Moss"], twin)
    other = "Name,Card\nZed Other,007"
    assert (imported(api, other, answers={0: "new"}), imported(api, other)) == ((1, 0), (0, 0))


def test_a_merged_record_is_matched_by_its_old_name_and_card_and_keeps_its_new_name(api):
    api.post("/players/merge", player=on_file(api, "Eve Hart", "7"), duplicate=on_file(api, "Eve Stone", "8"))
    for text in ("First,Last,Card\nEve,Stone,8", 'Name\n"Stone, Eve"'):
        assert outcomes(compared(api, text)) == [("unchanged", None)]


def test_an_answer_that_the_file_has_overtaken_is_left_out(api):
    ben = on_file(api, "Ben Ode", "2")
    on_file(api, "Al Other", "1")
    rows = [("Ana Ruiz", "1", None), ("Ben Ode", "3", ben), ("Ben Ode", "1", ben), ("Gone", None, 999)]
    rows += [("Cy New", "4", None), ("Di New", "4", None)]
    members = [{"name": name, "card": card, "player": player, "new": not player} for name, card, player in rows]
    done = api.post("/players/import", members=members)
    assert done == {"added": 1, "changed": 0, "unchanged": 0, "left_out": 5}


def test_the_batches_of_an_import_are_one_line_of_the_log_and_cost_alike(api):
    def batch(start, count):
        members = [{"name": f"Member {n}", "card": str(n), "email": "a@b.c"} for n in range(start, start + count)]
        with CaptureQueriesContext(connection) as queries:
            api.post("/players/import", members=members)
        return len(queries)

    batch(0, 30)
    assert batch(30, 30) == batch(60, 90) == batch(150, 30)
    latest, before = api.get("/venue/log")["events"]
    assert latest["summary"] == "Imported members: 180 added, 0 changed."
    assert api.get(f"/venue/log?before={latest['version']}")["events"] == [before]
    assert api.refused("/players/import", members=[{"name": "A"}] * 1001) == (422, "malformed")


def test_an_exclusion_bars_those_who_are_surely_meant_and_no_namesake(api):
    imported(api, FULL)
    ana, twin, ben = (Player.objects.filter(name=n).first().pk for n in ("Ana Ruiz", "Cy Twin", "Ben Ode"))
    text = "Name,Card,Born,End\nAna Ruiz,007,,2030-01-01\nCy Twin,,1970-01-01\nBen Ode\nZed Unknown,55\nAl Else,"
    assert outcomes(compared(api, text, "exclusions")) == [
        ("changed", None),
        ("changed", None),
        ("name_only", "new"),
        *[("new", None)] * 2,
    ]
    assert imported(api, text, "exclusions", barred="self_excluded") == (3, 2)
    now = exclusions(api)
    assert (now[ana], now[twin], len(now), ben in now) == (
        ("self_excluded", "2030-01-01"),
        ("self_excluded", None),
        5,
        False,
    )
    assert imported(api, text, "exclusions", barred="self_excluded") == (0, 0)
    event = api.create()
    assert event.refused("entries", players=[{"card": "55"}]) == (409, "self_excluded")
    assert [warning["code"] for warning in event.register("Zed Unknwn")["warnings"]] == ["maybe_excluded"]


def test_an_imported_exclusion_never_eases_one_and_renames_nobody(api):
    eve = on_file(api, "Eve Hart", "7", "self_excluded")
    assert imported(api, "Name,Card\nEve M Hart,7", "exclusions", until="2028-01-01") == (0, 0)
    assert outcomes(compared(api, "Name,Card\nAl Other,7", "exclusions")) == [("other_name", "new")]
    assert imported(api, "Name,Card,Reason\nAl Other,7,Fraud", "exclusions", answers={0: eve}) == (0, 1)
    assert (exclusions(api), found(api, "7")) == ({eve: ("self_excluded", None)}, ["Eve Hart"])


def test_a_long_list_is_read_imported_searched_and_downloaded_on_postgresql(deadbutton, postgresql):
    api = deadbutton(DATABASE_URL=postgresql.new_database()).start().api()
    rows = [f"Member {n},{n},1980-01-01,member.{n}@example.com,{'x' * 20}" for n in range(1100)]
    members = read(api, "\n".join(["Name,Card,Born,Email,Notes", *rows, "Zoë Twice,A1", "Zoe Twice"]))["members"]
    assert sum(api.post("/players/import", members=part)["added"] for part in (members[:600], members[600:])) == 1102
    assert found(api, "wic") == ["Zoë Twice", "Zoe Twice"]
    assert imported(api, "Name,Card,Nickname,Born\nMember 7,7,Sandwich,1980-01-01") == (0, 1)
    assert found(api, "wic") == ["Member 7", "Zoë Twice", "Zoe Twice"]
    assert imported(api, "Name,Card,End\nMember 8,8,2099-01-01", "exclusions") == (0, 1)
    (pair,) = api.get("/players/duplicates")["pairs"]
    assert [player["name"] for player in pair["players"]] == ["Zoë Twice", "Zoe Twice"]
    assert api.request("GET", "/members.csv").text.count("\n") == 1103
    assert api.get("/venue/log")["events"][1]["summary"] == "Imported members: 1,102 added, 1 changed."
    over_the_usual_limit = b"\x89PNG" + bytes(11 * 2**20)
    assert refusal(api.upload("/tools/read-members", over_the_usual_limit)) == (422, "wrong_kind")


def test_an_old_list_does_not_undo_a_refusal_to_be_named(api):
    ana = api.post("/players/save", name="Ana Ruiz", card="7", consent=False)["player"]
    imported(api, "Name,Card,Email,Consent\nAna Ruiz,7,ana@example.com,Yes")
    profile = api.get(f"/players/{ana}")
    assert (profile["email"], profile["consent"], profile["anonymous"]) == ("ana@example.com", False, True)
