import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.api import Event
from tests.support.guests import NOON, Guest
from tests.support.processes import SET_UP, one_line
from tests.support.weeks import in_zone, weekly
from tournament.bench.scratch import until
from tournament.operations import automatic, backups

RELEASED = sorted((Path(__file__).parent / "formats").glob("*.sqlite3"))


def lasting(event):
    """Returns everything about the event that a restore must bring back."""
    state = {name: value for name, value in event.state().items() if name != "epoch"}
    return (
        state | {"clock": state["clock"]["remaining_ms"]},
        event.entries(),
        event.get("ledger"),
        event.get("log?hands=true"),
    )


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    event = server.api().seated(6, 6, buy_in=10_000, bounty=500)
    event.deal(1), event.bust("1-3", by=event.ids("1-1")), event.do("clock", action="pause")
    path = tmp_path_factory.mktemp("backup") / "night.sqlite3"
    assert server.run("backup", path).returncode == 0
    return path, event, lasting(event), event.state()["epoch"]


def test_a_backup_from_play_restores_into_either_database_and_back_out(deadbutton, database, backup, server, tmp_path):
    path, event, saved, epoch = backup
    room = deadbutton(**database).with_data()
    room.run("token", "Replaced")
    assert room.run("restore", path).returncode == 0
    assert len(list((room.home / "backups").glob("before-restore-*"))) == 1
    event = event.by(room.start().api(server.token))
    assert lasting(event) == saved
    assert event.refused("deal", table=2, hand=1, epoch=epoch) == (409, "wrong_epoch")
    event.do("undo", version=saved[0]["version"] - 1)
    event.register("After")
    assert "A server is running" in one_line(room.run("restore", path))

    (downloaded := tmp_path / "downloaded").write_bytes(event.api.request("GET", "/backup").content)
    elsewhere = deadbutton("elsewhere")
    assert elsewhere.run("restore", downloaded).returncode == 0
    assert lasting(event.by(elsewhere.start().api(server.token))) == lasting(event)


def with_sql(data, path, statement):
    """Writes the data as a plain database with no checksum, runs the statement on it, and returns its bytes."""
    path.write_bytes(data)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA application_id = 0")
        file.execute(statement)
    return path.read_bytes()


FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('tournament', '9999_later', '2099-01-01')"


def test_a_damaged_foreign_or_newer_backup_is_refused_before_anything_is_touched(deadbutton, backup, tmp_path):
    data, bad, room = backup[0].read_bytes(), tmp_path / "bad", deadbutton().with_data()
    room.run("token", "Kept")
    before, packed = (room.home / "deadbutton.sqlite3").read_bytes(), gzip.compress(data)
    for content, says in [
        (data[: len(data) // 2], "damaged"),
        (data.replace(b"Friday", b"Fridax"), "damaged"),
        (packed[:-3], "damaged"),
        (packed[:10] + b"\xff" + packed[11:], "damaged"),
        (packed[:-8] + bytes(4) + packed[-4:], "damaged"),
        (b"Name,Card\n", "not a Deadbutton backup"),
        (with_sql(b"", bad, "CREATE TABLE other (x)"), "not a Deadbutton backup"),
        (with_sql(data, bad, FROM_THE_FUTURE), "newer Deadbutton"),
    ]:
        bad.write_bytes(content)
        assert says in one_line(room.run("restore", bad))
    assert "No such file" in one_line(room.run("restore", tmp_path / "absent"))
    assert (room.home / "deadbutton.sqlite3").read_bytes() == before
    assert not (room.home / "backups").exists()


def test_data_newer_than_the_code_is_refused(deadbutton, backup):
    room = deadbutton()
    with_sql(backup[0].read_bytes(), room.home / "deadbutton.sqlite3", FROM_THE_FUTURE)
    assert "newer Deadbutton" in one_line(room.run("serve", "--port", "0"))


def test_only_serve_upgrades_and_it_takes_a_backup_first(deadbutton, database):
    room = deadbutton(**database).with_data()
    token = room.token
    assert room.run("migrate", "tables", "zero").returncode == 0
    assert "deadbutton serve" in one_line(room.run("token", "Too early"))
    room.start().api().seated(2)
    (older,) = (room.home / "backups").glob("before-upgrade-*")
    elsewhere = deadbutton("elsewhere")
    assert elsewhere.run("restore", older).returncode == 0
    assert elsewhere.start().api(token).seated(2).sizes() == {1: 2}


def test_a_restore_mends_a_database_that_cannot_be_read(deadbutton, backup):
    room = deadbutton()
    (room.home / "deadbutton.sqlite3").write_bytes(b"scrambled" * 1000)
    assert room.run("restore", backup[0]).returncode == 0
    assert backup[1].by(room.start().api()).state()["players_left"] == 11


def test_backups_are_made_during_play_and_old_ones_compressed_and_pruned(deadbutton, backup):
    room = deadbutton()
    (folder := room.home / "backups").mkdir()
    days = [f"auto-202001{day:02}-{hour:02}0000-000000.sqlite3" for day in range(1, 21) for hour in (10, 20)]
    for name in (*days, "before-upgrade-20190101-000000-000000.sqlite3"):
        (folder / name).write_bytes(backup[0].read_bytes())
    room.start().api().seated(3)
    until(lambda: "automatic backup" in room.server.output)
    *kept, newest, _before_upgrade = sorted(path.name for path in folder.iterdir())
    assert kept == sorted(f"{name}.gz" for name in {*days[-11:], *days[1::2][-13:]})
    assert (older := deadbutton("older")).run("restore", folder / kept[0]).returncode == 0
    assert lasting(backup[1].by(older.start().api(backup[1].api.token))) == backup[2]
    assert deadbutton("elsewhere").run("restore", folder / newest).returncode == 0


PRINTS_EACH_LOOK = f"""{SET_UP}
from tournament.operations import upkeep
look = upkeep.tidy_and_back_up
def look_and_say_so():
    look()
    print("looked", flush=True)
upkeep.tidy_and_back_up = look_and_say_so
upkeep._LOOK_EVERY = 0.1
"""


def test_a_schedule_or_a_reservation_makes_a_backup_due_but_an_empty_venue_does_not(
    api, time, settings, tmp_path, monkeypatch
):
    settings.HOME = tmp_path
    monkeypatch.setattr(backups, "back_up", lambda path: path.touch())  # it cannot run in a transaction

    def is_saved():
        time.passes(10)
        return automatic.back_up_if_due()

    in_zone(api, "UTC")
    assert not is_saved()
    event = api.create(starts_at=NOON, reservations=5)
    assert (is_saved(), is_saved()) == (True, False)
    for change in (lambda: weekly(api, event), lambda: Guest().reserves(event)):
        change()
        assert (is_saved(), is_saved()) == (True, False)


def test_of_several_processes_one_makes_the_automatic_backup(deadbutton, postgresql):
    room = deadbutton(prelude=PRINTS_EACH_LOOK, DATABASE_URL=postgresql.new_database())
    with FileLock(room.home / "backup.lock"):
        room.start().api().seated(3)
        # The next look may have begun before the play did. The one after it finds a backup due.
        looks = room.server.output.count("looked")
        until(lambda: room.server.output.count("looked") >= looks + 2)
        assert not list(room.home.glob("backups/auto-*"))
    until(lambda: "automatic backup" in room.server.output)
    (saved,) = room.home.glob("backups/auto-*")
    assert deadbutton("elsewhere").run("restore", saved).returncode == 0


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_the_backup_of_a_released_format_opens_whole_and_plays_on(deadbutton, empty_database, path):
    room = deadbutton(**empty_database)
    assert room.run("restore", path).returncode == 0
    event = Event(room.start().api(), 1)
    assert (event.sizes(), event.places(), event.get("money")["taken"]) == ({1: 5, 2: 6}, {"1-3": 12}, 138_000)
    assert (event.entry("1-1")["bounty_won"], event.table(1)["next"]["big_blinds"]) == (500, [4])
    bust = next(logged for logged in event.get("log")["events"] if logged["command"] == "bust")
    event.undo(bust)
    event.play_down_to(1)
    assert sum(entry["owed"] for entry in event.entries()) == 126_000


AS_FIRST_FOLDED = """INSERT INTO tournament_player (name, folded, card, barred, anonymous) VALUES
    ('Łukasz Bø', 'łukasz bø', 'A', 'barred', 0), ('Lukasz Bo', 'lukasz bo', 'B', '', 0)"""


@pytest.mark.parametrize("way", ["restore", "serve"])
def test_an_upgrade_folds_stored_names_again_and_keeps_their_players_apart(deadbutton, tmp_path, way):
    room = deadbutton()
    old = tmp_path / "old" if way == "restore" else room.home / "deadbutton.sqlite3"
    with_sql(RELEASED[0].read_bytes(), old, AS_FIRST_FOLDED)
    assert way == "serve" or room.run("restore", old).returncode == 0
    api = room.start().api()
    for typed in ("lukasz bo", "ŁUKASZ BØ"):
        found = {(p["name"], p["card"], p["barred"]) for p in api.get(f"/players?q={typed}")["players"]}
        assert found == {("Łukasz Bø", "A", "barred"), ("Lukasz Bo", "B", "")}
    assert api.post("/players/match-barred", name="Lucasz Bo")["like"]["name"] == "Łukasz Bø"  # it was given keys
