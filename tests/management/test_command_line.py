import subprocess
import sys

import httpx
import pytest

from tests.support.api import refusal
from tests.support.processes import PASSWORD, ROOT, one_line, signed_in
from tournament.bench.scratch import until


@pytest.mark.parametrize(
    ("name", "value", "says"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/x", "DATABASE_URL must look like"),
        ("REDIS_URL", "localhost:6379", "REDIS_URL must look like"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/room", "REDIS_URL must end in a database's number"),
        ("REDIS_URL", "redis://127.0.0.1/0?ssl_cert_reqs=none", "must begin with rediss://"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1/0?ssl_cert_reqs=yes", "ssl_cert_reqs must be"),
        ("TZ", "Europe/Londn", "TZ must name a time zone"),
        ("TZ", "Europe", "TZ must name a time zone"),
        ("TZ", "/no/such/zone", "TZ must name a time zone"),
        ("DEADBUTTON_URL", "https://poker.test/room", "DEADBUTTON_URL must be a host with no path"),
        ("DEADBUTTON_HOME", __file__, "DEADBUTTON_HOME: cannot keep data"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(deadbutton, name, value, says):
    line = one_line(deadbutton(**{name: value}).run("serve", "--port", "0"))
    assert says in line
    assert "hunter2" not in line


def test_a_database_that_is_not_there_stops_the_start_with_one_line(deadbutton, postgresql):
    assert "The database cannot be used" in one_line(deadbutton(DATABASE_URL=postgresql.url("absent")).run("serve"))


def test_a_port_or_a_data_folder_in_use_stops_the_start_with_one_line(deadbutton, server):
    assert "Address already in use" in one_line(deadbutton().run("serve", "--port", server.port))
    assert "Another server is using" in one_line(server.run("serve", "--port", "0"))


def test_the_first_start_says_what_to_do_next(deadbutton):
    server = deadbutton(forked=False).start(from_nothing=True)
    assert httpx.get(server.link("/welcome/"), trust_env=False).status_code == 200
    assert "--host 0.0.0.0" in server.server.output
    assert (server.home / "secret-key").stat().st_mode & 0o077 == 0


def test_tokens_are_made_on_a_new_folder_by_several_at_once_listed_and_revoked(deadbutton, empty_database):
    room = deadbutton(**empty_database)
    assert [made.process.wait() for made in [room.spawn("token", name) for name in ("one", "two")]] == [0, 0]
    assert room.run("token", "--revoke", "1").returncode == 0
    assert len(room.run("token", "--list").stdout.splitlines()) == 1
    assert one_line(room.run("token", "--revoke", "1")) == "deadbutton: There is no such token."


def test_a_director_who_is_locked_out_gets_a_new_password_from_the_shell(server):
    server.api().post("/staff/save", name="Dana", role="director", password="forgotten-by-now")
    for _ in range(10):
        with pytest.raises(AssertionError):
            signed_in(server, "/login", username="Dana", password="guess")
    assert server.run("password", "dana", input=f"{PASSWORD}\n").returncode == 0
    assert "deadbutton_staff" in signed_in(server, "/login", username="Dana", password=PASSWORD)


def test_the_demo_plays_itself_on_data_of_its_own(deadbutton):
    room = deadbutton(DATABASE_URL="postgres://nobody@127.0.0.1:1/none", REDIS_URL="nonsense").start("--demo")
    visitor = httpx.Client(base_url=room.url, trust_env=False, follow_redirects=True)
    assert visitor.get(room.link("/floor")).url.path == "/event/1/floor"
    until(lambda: any(table["hand"] for table in visitor.get("/api/v1/tournaments/1").json()["tables"]))
    assert visitor.get(room.link("/tablet")).url.path == "/tablet"
    assert visitor.get(room.link("/clock")).status_code == 200
    assert visitor.get(room.link("/tv")).status_code == 200
    assert visitor.get(room.link("/home")).url.path == "/"
    week = visitor.get("/api/v1/calendar").json()
    assert len({event["on"] for event in week["events"]}) == 28
    assert ["Saturday Bounty", "Six-Max"] in [shortage["events"] for shortage in week["shortages"]]
    assert [event["entry_count"] for event in week["events"] if event["tournament"]] == [23]
    assert [event["status"] for event in visitor.get("/api/v1/past-events").json()["events"]] == ["finished"] * 12
    books = visitor.get("/api/v1/reports/period?from=2000-01-01").json()
    assert len(books["by_day"]) >= 28
    assert [path.name for path in room.home.iterdir()] == ["demo"]


def test_the_deployment_check_is_clean_behind_tls(deadbutton):
    checked = deadbutton(DEADBUTTON_URL="https://poker.test").run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr


def test_a_body_beyond_the_limit_is_refused_and_one_within_it_is_read(server):
    api = server.api()
    assert refusal(api.request("POST", "/tournaments", b" " * (11 * 2**20))) == (413, "too_large")
    assert refusal(api.request("POST", "/tournaments", iter([b" " * 2**20] * 11))) == (413, "too_large")
    assert api.request("POST", "/tournaments", b'{"name": "Padded"}' + b" " * 10_000_000).status_code == 200


def test_the_stated_limits_are_real(server):
    event = server.api().create(tables=2500, table_size=8)
    event.register(*(f"Player {n}" for n in range(20_000)))
    assert (len(event.sizes()), event.state()["players_left"]) == (2500, 20_000)
    assert event.api.refused(f"{event.path}/entries", players=[{"name": "x"}] * 10_001) == (409, "field_full")


@pytest.mark.parametrize("examples", ["5", pytest.param("12", marks=pytest.mark.long_walk)])
def test_schemathesis_finds_no_server_error(deadbutton, tmp_path, examples):
    room = deadbutton().start()
    room.api().seated(6, 6, buy_in=1000, bounty=100)
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.id" = 1\n')
    document = room.api().request("GET", "/openapi.json")  # Schemathesis would give up on a busy machine after 10 s
    (tmp_path / "openapi.json").write_bytes(document.content)
    command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", "--url", room.url]
    command += ["-H", f"Authorization: Bearer {room.token}", "--checks", "not_a_server_error", "--phases", "fuzzing"]
    command += ["--max-examples", examples, "--generation-deterministic", "--no-shrink"]
    command += ["--suppress-health-check", "all"]
    command += [
        "--exclude-operation-id-regex",
        "^(end|cancel|delete|revoke-token|.*choose_folder|.*set_passphrase|.*standby_look_in|.*standby_follow)$",
    ]
    # The first four shut out the rest, a folder would be any on this computer, a passphrase takes seconds, and the
    # last two name a host for the server to ask.
    environment = room.environment | {"NO_PROXY": "*", "PYTHONPATH": str(ROOT)}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=400)
    assert result.returncode == 0, result.stdout[-3000:] + room.server.output[-3000:]
    assert "Traceback" not in room.server.output
    assert room.api().get("/tournaments/1")["version"] > 10


def small_benchmark(room, *cases):
    """Returns the result, the target and the verdict of each count of faults."""
    small = ["--entries", "200", "--boards", "5", "--seconds", "2", "--events", "50"]
    small += ["--phones", "36", "--past", "3", "--year", "3"]
    result = room.run("bench", *small, *cases, timeout=600)
    assert result.returncode == 0, result.stderr
    assert not (room.home / "deadbutton.sqlite3").exists()
    return [line.split()[-3:] for line in result.stdout.splitlines() if "rrors and wrong views" in line]


CLEAN = ["0", "none", "met"]


def test_a_small_benchmark_of_play_runs_clean_and_leaves_the_rooms_data_alone(deadbutton):
    assert small_benchmark(deadbutton(forked=False), "--only", "play", "crowds") == [CLEAN] * 2


@pytest.mark.long_walk
def test_so_does_a_whole_one(deadbutton):
    assert small_benchmark(deadbutton(forked=False)) == [CLEAN] * 3


@pytest.mark.long_walk
@pytest.mark.parametrize("database", [[], ["--postgresql"]], ids=["sqlite", "postgresql"])
def test_so_does_one_of_a_standby(deadbutton, database):
    cases = ["--only", "standby", "take-over", "--entries", "1000"]  # enough to outlast the busts
    assert small_benchmark(deadbutton(forked=False), *database, *cases) == [CLEAN] * 2
