"""Open pages follow a take-over to another computer, and tablets send again what its copy lacks."""

import signal
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, Room, UsualRoom, audit, chromium, eventually, press, said, seat, tap_seat
from tests.browser.tablet.test_app import commands, ready
from tests.support.api import refusal
from tests.support.standby import caught_up, duty_of, follow, left_behind, take_over

OLD, NEW, DEVICES = "192.168.1.20", "192.168.1.21", "192.168.1.99"


class Venue:
    """Two computers and the room's devices, each with an address of its own, so that no cookie is shared."""

    def __init__(self, lan):
        self.first, self.second, self.devices = map(lan.computer, (OLD, NEW, DEVICES))

    @contextmanager
    def room(self, *options):
        self.old = self.first.serve(*options, server=self.first.deadbutton("old", forked=True))
        self.old.url = f"http://{OLD}:{self.old.port}"
        self.new = self.second.deadbutton("new", forked=True)
        flags = ["--ignore-certificate-errors", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 192.168.1.*"]
        with self.devices.at_the_keyboard(), chromium(*flags) as browser:
            room = (Room if options else UsualRoom)(browser, self.old)
            room.url = self.old.url.replace("http", "https") if options else self.old.url
            room.expected += ["net::ERR_", "WebSocket", "asked http://192.168.1.", "asked https://192.168.1."]
            room.expected += ["409", "503"]
            yield room
            assert room.close() == []
        assert "Traceback" not in self.old.server.output + self.new.server.output

    def add_the_standby(self):
        with self.second.at_the_keyboard():
            follow(self.new, self.old, host=NEW)

    def cut_the_link(self):
        """The two computers no longer reach each other, but every device reaches both."""
        self.first.ip(f"route add unreachable {NEW}"), self.second.ip(f"route add unreachable {OLD}")


def sync(tablet):
    return tablet.locator(".sync")


def deal(tablet, hand):
    press(tablet, "Next hand")
    expect(tablet.locator(".middle")).to_contain_text(f"Hand {hand}")


def bust(tablet, number):
    tap_seat(tablet, 1, number), press(tablet, "Bust")


def test_after_a_cut_link_every_device_moves_and_the_old_server_hears_it_from_them(lan):
    venue = Venue(lan)
    with venue.room() as room:
        event = room.api.seated(8)
        television = room.open("/tv", (480, 270))  # before there is a standby to know of
        room.api.post("/televisions/pair", code=television.locator(".headline").inner_text(), name="Bar")
        desk = room.staff(f"/event/{event.id}/desk")
        expect(desk.get_by_role("searchbox")).to_be_focused()
        venue.add_the_standby()
        old, new = venue.old, venue.new
        caught_up(new)
        floor = room.floor(event)
        phone = room.open(f"/t/{event.id}#{event.id_of('1-4')}", PHONE)
        tablet = room.tablet(event, 1)
        deal(tablet, 1)
        expect(sync(tablet)).to_contain_text("dealt hand 1")
        caught_up(new), venue.cut_the_link()

        deal(tablet, 2), bust(tablet, 4), bust(tablet, 5)
        expect(sync(tablet)).to_contain_text("1-5 is out")
        press(tablet, "Undo")
        expect(seat(tablet, 1, 5)).to_contain_text("1-5")
        deal(tablet, 3)
        expect(sync(tablet)).to_contain_text("dealt hand 3")
        event.bust("1-8")  # the floor's, which no tablet can send again
        tablet.route(f"{old.url}/api/v1/tournaments/**", lambda route: route.abort())
        bust(tablet, 6)
        expect(sync(tablet)).to_contain_text("1 tap waits")

        take_over(new)
        expect(floor).to_have_url(f"{new.url}/event/{event.id}/floor")
        expect(said(floor)).to_contain_text("The standby has taken over. Check your last action.")
        expect(desk).to_have_url(f"{new.url}/event/{event.id}/desk")
        desk.close()
        expect(sync(tablet)).to_contain_text("1-6 is out")
        eventually(television, lambda: television.url.startswith(f"{new.url}/t/tv#"))
        expect(television.locator("#name")).to_have_text("Bar")
        expect(phone).to_have_url(f"{new.url}/t/{event.id}#{event.by(new.api()).id_of('1-4')}")
        expect(phone.get_by_text("Finished 8th")).to_be_visible()
        there = event.by(new.api())
        assert commands(there) == ["deal", "deal", "bust", "deal", "bust"]
        assert (there.table(1)["hand"], there.places()) == (3, {"1-4": 8, "1-6": 7})
        assert duty_of(old) == "replaced"
        assert refusal(old.api().request("POST", f"{event.path}/deal", {"table": 1, "hand": 4})) == (503, "replaced")
        assert "1-8 is out at table 1." in [action["summary"] for action in left_behind(old)["actions"]]

        press(tablet, "Undo")
        expect(seat(tablet, 1, 6)).to_contain_text("1-6")
        tablet.goto(f"{old.url}/tablet")  # by its bookmark, where the bust still waits
        expect(tablet).to_have_url(f"{new.url}/tablet")
        deal(tablet, 4)
        expect(sync(tablet)).to_contain_text("dealt hand 4")
        assert commands(there)[5:] == ["undo", "deal"]
        television.goto(f"{old.url}/tv")
        floor.goto(f"{old.url}/")
        expect(floor.get_by_role("link", name="what the new server lacks")).to_be_visible()
        press(floor, "Go to the new server")
        expect(floor.get_by_role("heading", name="Today")).to_be_visible()
        expect(television.locator("#name")).to_have_text("Bar")


def test_over_https_a_tablet_leaves_a_dead_server_even_from_its_offline_copy_and_a_draft_comes_along(lan):
    venue = Venue(lan)
    with venue.room("--https") as room:
        event = room.api.seated(6)
        venue.add_the_standby()
        old, new = venue.old, venue.new
        secure = new.url.replace("http", "https")
        caught_up(new)
        office = room.staff("/house/venue")
        office.get_by_label("Name", exact=True).fill("Harbour Lights")
        tablet = ready(room.tablet(event, 1))
        caught_up(new), venue.cut_the_link()
        deal(tablet, 1), bust(tablet, 4)
        expect(sync(tablet)).to_contain_text("1-4 is out")
        old.stop(signal.SIGKILL)
        tablet.reload(), deal(tablet, 2)

        take_over(new)
        expect(sync(tablet)).to_contain_text("dealt hand 2")
        expect(office).to_have_url(f"{secure}/house/venue")
        expect(office.get_by_label("Name", exact=True)).to_have_value("Harbour Lights")

        tablet.route(f"{secure}/**", lambda route: route.abort())
        tablet.goto(f"{room.url}/tablet")  # as the icon on its home screen does
        expect(tablet.get_by_role("heading", name="The standby has taken over")).to_be_visible()
        expect(tablet.get_by_role("button", name="Next hand")).to_have_count(0)
        assert audit(tablet) == []
        tablet.unroute(f"{secure}/**")
        expect(tablet).to_have_url(f"{secure}/tablet")
        deal(tablet, 3)
        expect(sync(tablet)).to_contain_text("dealt hand 3")
        assert commands(event.by(new.api())) == ["deal", "bust", "deal", "deal"]
