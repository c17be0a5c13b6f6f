"""The compose file's commands as plain processes, and the manual's own nginx set-up."""

import asyncio
import re
import resource
import ssl
import subprocess
import sys
import tomllib

import httpx
import pytest
import yaml
from packaging.requirements import Requirement
from websockets import InvalidStatus
from websockets.asyncio.client import connect

from tests.support.api import refusal
from tests.support.processes import PASSWORD, ROOT, Socket, program
from tournament.bench.scratch import Process, free_port, listening, until

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())


def test_the_compose_file_has_no_default_secret_and_runs_as_a_user():
    services = COMPOSE["services"]
    assert set(services) == {"postgres", "redis", "server", "worker", "beat"}
    assert all(":?" in use for use in re.findall(r"\$\{POSTGRES_PASSWORD[^}]*\}", str(services)))
    assert [name for name, service in services.items() if "ports" in service] == ["server"]
    assert {volume.split(":")[0] for service in services.values() for volume in service.get("volumes", ())} == set(
        COMPOSE["volumes"]
    )
    assert re.findall(r"^USER (\w+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["deadbutton"]


def test_the_compose_commands_run_a_venue_and_play_needs_no_worker(deadbutton, postgresql, redis):
    room, services = deadbutton(DATABASE_URL=postgresql.empty_database(), REDIS_URL=redis.url), COMPOSE["services"]

    def arguments(command):
        return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(room.port)) for word in command]

    room.server = room.spawn(*arguments(services["server"]["command"])[1:])
    health = [sys.executable, *arguments(services["server"]["healthcheck"]["test"])[2:]]
    until(room.healthy)
    assert subprocess.run(health, capture_output=True, env={"NO_PROXY": "*"}).returncode == 0
    event = room.api().create()
    event.register(*map(str, range(2000)))
    check = services["worker"]["healthcheck"]["test"][2:]
    assert room.run(*check).returncode == 1
    helpers = [room.spawn(*services[name]["command"][1:]) for name in ("worker", "beat")]
    try:
        until(lambda: event.api.get("/status")["worker"])
        assert room.run(*check).returncode == 0
        by_the_worker = event.api.request("GET", f"{event.path}/export/entries.csv").text
        until(lambda: "automatic backup" in helpers[0].output, seconds=60)
        assert event.api.get("/status")["last_backup"]
        assert "Made entries.csv" in helpers[0].output
    finally:
        for helper in helpers:
            helper.stop()
    redis.stop()
    assert event.api.request("GET", f"{event.path}/export/entries.csv").text == by_the_worker
    event.do("start")
    assert "Traceback" not in "".join(process.output for process in (room.server, *helpers))


def test_the_pins_are_within_the_ranges_and_what_the_server_reaches_into_is_capped():
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    ranges = {needed.name: needed.specifier for needed in map(Requirement, listed)}
    assert [name for name, allowed in ranges.items() if pins[name] not in allowed] == []
    for name in ("autobahn", "daphne", "twisted"):
        major, minor, *_rest = map(int, pins[name].split("."))
        assert f"{major}.{minor + 1}" not in ranges[name]


@pytest.fixture
def certificate(tmp_path):
    """For localhost, with its key beside it."""
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "poker.key", "-out", "poker.crt", "-subj", "/CN=localhost"]
    names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"]
    subprocess.run([program("openssl"), "req", "-x509", *key, *names], cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "poker.crt"


@pytest.fixture
def redis_over_tls(certificate, tmp_path):
    port = free_port()
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", "poker.key"]
    command = [program("redis-server"), "--port", "0", "--bind", "127.0.0.1", *tls, "--tls-auth-clients", "no"]
    server = Process([*command, "--save", ""], tmp_path / "redis.log", cwd=tmp_path)
    until(lambda: listening(port))
    yield f"rediss://127.0.0.1:{port}/0"
    server.stop()


@pytest.mark.parametrize("query", ["ssl_ca_certs={certificate}", "ssl_cert_reqs=CERT_NONE"])
def test_redis_over_tls_carries_hints_tasks_and_their_results(deadbutton, redis_over_tls, certificate, query):
    room = deadbutton(REDIS_URL=f"{redis_over_tls}?{query.format(certificate=certificate)}").start()
    event = room.api().create()
    event.register(*map(str, range(2000)))
    worker = room.spawn("worker")
    try:
        until(lambda: (status := event.api.get("/status"))["worker"] and status["redis"])
        assert event.api.request("GET", f"{event.path}/export/entries.csv").status_code == 200
    finally:
        worker.stop()
    assert "Made entries.csv" in worker.output
    assert "No worker made" not in room.server.output


def test_a_worker_does_not_trust_a_redis_with_an_unknown_certificate(deadbutton, redis_over_tls):
    worker = deadbutton(REDIS_URL=redis_over_tls).spawn("worker")
    try:
        until(lambda: "certificate verify failed" in worker.output)
    finally:
        worker.stop()


@pytest.fixture
def proxied(deadbutton, certificate, tmp_path):
    staff, public = free_port(), free_port()
    urls = f"https://localhost:{staff}", f"https://127.0.0.1:{public}"
    room = deadbutton(DEADBUTTON_URL=urls[0], DEADBUTTON_PUBLIC_URL=urls[1]).start()
    site = (ROOT / "docs/nginx.conf").read_text().replace("/etc/ssl/deadbutton", str(tmp_path))
    site = site.replace(":8000", f":{room.port}").replace("10.0.0.5:443", f"127.0.0.1:{staff}")
    site = site.replace("203.0.113.5:443", f"127.0.0.1:{public}")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (limits,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/install.md").read_text(), re.DOTALL)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; {limits} http {{ access_log off; {scratch} {site} }}"
    )
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    nginx = Process(
        [program("nginx", "/usr/sbin"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], tmp_path / "nginx.log"
    )
    until(lambda: (listening(staff) and listening(public)) or nginx.process.poll() is not None)
    assert nginx.process.poll() is None, nginx.output
    trusted = ssl.create_default_context(cafile=certificate)
    yield room, trusted, *(httpx.Client(base_url=url, verify=trusted, trust_env=False) for url in urls)
    nginx.stop()


def test_behind_nginx_staff_work_over_tls_and_the_internet_gets_only_the_public_pages(proxied):
    room, trusted, staff, public = proxied
    link = staff.get(re.search(r"/welcome/\S+", room.server.output)[0])
    origin = {"Origin": str(staff.base_url)}
    form = {"name": "Dana", "password": PASSWORD, "csrfmiddlewaretoken": staff.cookies["deadbutton_csrf"]}
    welcomed = staff.post(link.url, data=form, headers=origin)
    assert "Secure" in next(cookie for cookie in welcomed.headers.get_list("Set-Cookie") if "_staff" in cookie)
    made = staff.post(
        "/api/v1/tournaments", json={"name": "TLS"}, headers=origin | {"X-CSRFToken": staff.cookies["deadbutton_csrf"]}
    )
    assert made.json()["id"] == 1
    cookies = {"Cookie": f"deadbutton_staff={staff.cookies['deadbutton_staff']}"}

    def socket(client, path, **headers):
        return Socket(f"{client.base_url}/ws/v1/{path}".replace("https", "wss"), headers, ssl=trusted)

    assert socket(staff, "tournaments/1/floor", **cookies, **origin).next()["type"] == "snapshot"
    assert socket(public, "public/tournaments/1/board").next()["data"]["name"] == "TLS"
    page = public.get("/t/1/clock")
    needed = [*re.findall(r'(?:href|src)="(/[^"]+)"', page.text), "/t/1/qr.svg", "/api/v1/public/tournaments/1/seats"]
    assert {public.get(path).status_code for path in needed} == {200}
    closed = (
        "/login",
        "/pair",
        "/event/1/floor",
        "/api/v1/tournaments/1",
        "/api/v1/backup",
        "/t/%2e%2e/login",
        "/healthz",
    )
    assert {public.get(path, headers=cookies).status_code for path in closed} == {404}
    csrf = {"X-CSRFToken": staff.cookies["deadbutton_csrf"]}
    dated = {"name": "Sunday", "starts_at": "2099-01-01T12:00:00Z", "reservations": 1}
    assert staff.post("/api/v1/tournaments", json=dated, headers=origin | csrf).json()["id"] == 2
    reservations, secret = "/api/v1/public/reservations", "s" * 32
    assert public.post(reservations, json={"tournament": 2, "name": "Ana", "secret": secret}).json()["state"] == "held"
    assert public.post(f"{reservations}/{secret}/cancel").json() == public.get(f"{reservations}/{secret}").json()
    others = ("/t/schedule", f"{reservations}/{secret}", "/api/v1/public/schedule")
    assert {public.post(path).status_code for path in others} == {403}
    with pytest.raises(InvalidStatus):
        socket(public, "tournaments/1/floor", **cookies)


def test_behind_nginx_one_worker_holds_more_screens_than_debian_allows_and_a_limit_is_named(proxied):
    room, trusted, staff, public = proxied
    staff.headers["Authorization"] = f"Bearer {room.token}"
    staff.post("/api/v1/tournaments", json={"name": "TLS"})
    too_large = staff.post("/api/v1/tournaments", content=b" " * (12 * 2**20))
    assert refusal(too_large) == (413, "too_large")
    assert "10 MB" in too_large.json()["detail"]
    url = f"{public.base_url}/ws/v1/public/tournaments/1/board".replace("https", "wss")

    async def first_messages():
        screens = [await connect(url, ssl=trusted, proxy=None) for _screen in range(400)]
        heard = [await screen.recv() for screen in screens]
        await asyncio.gather(*(screen.close() for screen in screens))
        return heard

    assert all('"snapshot"' in message for message in asyncio.run(first_messages()))
