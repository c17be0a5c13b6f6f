"""`serve --https`, with clients that trust only the venue's authority."""

import hashlib
import re
import ssl
from contextlib import suppress

import httpx
import pytest

from tests.support.processes import PASSWORD, Socket, one_line
from tests.support.qr import says
from tournament.bench.scratch import until
from tournament.models import Venue
from tournament.operations.formats import DataError
from tournament.operations.reachable import Reachable
from tournament.views.venue import links


def authority_of(url):
    download = httpx.get(f"{url}/trust/deadbutton.crt", trust_env=False)
    assert download.headers["Content-Type"] == "application/x-x509-ca-cert"
    return download.text


def client(url, authority, **options):
    return httpx.Client(base_url=url, verify=ssl.create_default_context(cadata=authority), trust_env=False, **options)


def send_form(browser, path, **form):
    page = browser.get(path)
    (token,) = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)
    origin = {"Origin": str(browser.base_url)}
    return browser.post(path, data=form | {"csrfmiddlewaretoken": token}, headers=origin)


def test_staff_are_sent_to_https_and_guests_programs_and_the_servers_own_browser_are_not(lan):
    laptop, device = lan.computer("192.168.1.20"), lan.computer("192.168.1.99")
    server = laptop.serve("--https")
    plain, secure = (f"{scheme}://192.168.1.20:{server.port}" for scheme in ("http", "https"))
    with laptop.at_the_keyboard(), httpx.Client(base_url=server.url, trust_env=False) as own:
        assert send_form(own, server.link("/welcome/"), name="Dana", password=PASSWORD).headers["Location"] == "/"
        assert own.get("/house/staff").status_code == 200
        assert own.get("/api/v1/network").json()["staff_url"] == secure
        server.api().create()

    with device.at_the_keyboard():
        authority = authority_of(plain)
        fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(authority)).digest().hex(" ").upper()
        guest, staff = client(plain, authority), client(secure, authority)
        assert f"{plain}/trust\n  SHA-256  {fingerprint}\n" in server.server.output
        assert fingerprint in guest.get("/trust").text
        assert says(guest.get("/trust/qr.svg"), f"{plain}/trust")
        with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
            httpx.get(secure, trust_env=False)

        assert {guest.get(typo).status_code for typo in ("/t", "/T/1", "/clock")} == {404}
        entrance = guest.get("/").text
        assert all(f'href="{link}"' in entrance for link in ("/t/", f"{secure}/", "/trust"))
        for path in ("/login?next=/x", "/welcome/x", "/pair?code=A", "/tablet", "/event/1/print/tickets"):
            moved = guest.get(path)
            assert (moved.status_code, moved.headers["Location"]) == (302, secure + path)
        # Only the server's own computer may stay in plain, and a host that the certificate lacks would give a warning.
        for asked, sent in (("localhost", "localhost"), ("laptop.lan", "192.168.1.20")):
            moved = guest.get("/login", headers={"Host": f"{asked}:{server.port}"})
            assert moved.headers["Location"] == f"https://{sent}:{server.port}/login"
        assert (
            guest.post("/login", data={"username": "Dana", "password": PASSWORD}).headers["Location"]
            == f"{secure}/login"
        )
        for path in ("/t/", "/t/1", "/t/1/clock", "/api/v1/public/tournaments/1/seats", "/healthz"):
            assert guest.get(path).status_code == 200
        assert not guest.cookies
        assert (
            Socket(f"ws://192.168.1.20:{server.port}/ws/v1/public/tournaments/1/board", {}).first_or_code()
            == "snapshot"
        )

        logged_in = send_form(staff, "/login", username="Dana", password=PASSWORD)
        assert "Strict-Transport-Security" not in logged_in.headers
        assert {cookie.name: cookie.secure for cookie in staff.cookies.jar} == {
            "__Host-deadbutton_csrf": True,
            "__Host-deadbutton_staff": True,
        }
        headers = {"Cookie": "; ".join(map("=".join, staff.cookies.items())), "Origin": secure}
        trusting = ssl.create_default_context(cadata=authority)
        floor = Socket(f"wss://192.168.1.20:{server.port}/ws/v1/tournaments/1/floor", headers, ssl=trusting)
        assert floor.first_or_code() == "snapshot"
        assert says(staff.get("/t/1/qr.svg"), f"{plain}/t/1")
        assert says(staff.get("/pair/ABCD2345.svg"), f"{secure}/pair?code=ABCD2345")
        for program in (guest, staff):
            assert (
                program.get("/api/v1/me", headers={"Authorization": f"Bearer {server.token}"}).json()["name"] == "Tests"
            )

        name = staff.get("/api/v1/network").json()["hosts"][-1]["host"]
        assert client(secure, authority).get("/healthz", extensions={"sni_hostname": name}).status_code == 200
        laptop.move_to("192.168.1.21")

        def is_trusted_there():
            with suppress(httpx.ConnectError):
                return client(secure.replace(".20:", ".21:"), authority).get("/login").status_code == 200

        until(is_trusted_there)
    assert "Traceback" not in server.server.output


@pytest.fixture
def start(db, settings, tmp_path, whereabouts):
    """Does in this process what `serve --https` does before it listens."""
    settings.HTTPS, settings.HOME = True, tmp_path

    def start(url=None, host="127.0.0.1"):
        settings.SITE_URL = settings.PUBLIC_URL = url
        return Reachable(host, Venue.get().host_name)

    return start


def test_a_port_that_plain_http_leaves_out_is_written_for_https(start, rf):
    start("http://poker.lan", "0.0.0.0")
    plain, secure = rf.get("/", HTTP_HOST="poker.lan"), rf.get("/", HTTP_HOST="poker.lan:80", secure=True)
    assert links.over_https(plain) == links.staff_url(secure) == "https://poker.lan:80"
    assert links.public_url(secure) == "http://poker.lan"


def test_an_authority_that_cannot_serve_stops_the_start_and_is_left_alone(start, tmp_path):
    with pytest.raises(DataError, match="needs the server's address"):
        start(host="0.0.0.0")  # as in a container
    start()
    for url in ("http://poker.lan:8000", "http://8.8.8.8"):
        with pytest.raises(DataError, match="cannot vouch for"):
            start(url)
    (kept := tmp_path / "https/authority.pem").write_text("half a file")
    with pytest.raises(DataError, match="authority is damaged"):
        start()
    assert kept.read_text() == "half a file"


@pytest.mark.parametrize(
    ("options", "environment", "said"),
    [
        ("--https", {"DEADBUTTON_URL": "https://poker.example.com"}, "a proxy does TLS"),
        ("--https", {"DEADBUTTON_URL": "http://poker..lan"}, "no certificate can hold"),
        ("--http", {}, "Write --https in full"),
        ("", {"DEADBUTTON_DISCOVERY": "no"}, "on or off"),
    ],
)
def test_a_start_that_could_not_work_stops_with_one_line(deadbutton, options, environment, said):
    assert said in one_line(deadbutton(**environment).run("serve", "--port", "0", *options.split()))
