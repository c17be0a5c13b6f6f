"""From the public schedule to the desk, and from the director's page to the casino's own site."""

import re
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.chromium import (
    OFFLINE,
    PHONE,
    WiFi,
    audit,
    dialog,
    double_tap,
    follow,
    press,
    said,
    submit,
    tap,
    tick,
)
from tests.support.api import Event
from tests.support.guests import Guest
from tests.support.weeks import weekly


def scan(page, text):
    page.keyboard.type(text), page.keyboard.press("Enter")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_guests_reserve_wait_and_cancel_and_the_desk_takes_payment_and_clears(room):
    day = datetime.now(UTC).date() + timedelta(days=3)
    like = room.api.create(buy_in=10_000, fee=1500, reservations=1)
    weekly(room.api, like, name="Major", weekdays=[day.isoweekday()], first_day=str(day), last_day=str(day))
    wifi, room.expected = WiFi(), OFFLINE
    phone = room.open("/t/schedule", PHONE, before=wifi)
    assert (audit(phone), fits(phone)) == ([], True)
    tap(phone.get_by_role("link", name="Reserve"), phone)
    phone.get_by_label("Your name").fill("Ana Ruiz")
    assert (audit(phone), fits(phone)) == ([], True)
    wifi.loses_replies = True
    with phone.expect_event("requestfailed"):
        double_tap(phone.get_by_role("button", name="Reserve"))
    wifi.loses_replies = False
    expect(phone.locator(".pass")).to_contain_text("Held until")
    assert audit(phone) == []
    anas = phone.url

    phone.go_back()
    expect(phone.get_by_role("link", name="Show the reservation for Ana Ruiz")).to_be_visible()
    tap(phone.get_by_text("Reserve for someone else"), phone)
    phone.get_by_label("Your name").fill("Ben Okafor"), press(phone, "Join the waiting list")
    expect(phone.locator(".pass")).to_contain_text("Number 1 on the waiting list")
    ana = room.open(anas, PHONE)
    press(ana, "Cancel this reservation…")
    expect(dialog(ana).locator(".actions button")).to_have_text(["Give it up", "Keep it"])
    press(dialog(ana), "Give it up")
    expect(ana.locator(".pass")).to_contain_text("You cancelled")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".pass")).to_contain_text("Held until")
    code = phone.locator(".code").inner_text()

    event = Event(room.api, int(re.search(r"/t/(\d+)/details", phone.content())[1]))
    names = ("Cy Young", "Di Prince", "Ed Wood", "Flo Rida", "Gus Hansen", "Hal Fowler", "Ida Wells", "Ben Okafor")
    cy, *_others = (Guest(name, api=room.api).reserves(event) for name in names)
    (
        room.api.post("/players/save", name="Cy Young", card="111"),
        room.api.post("/players/save", name=names[1], card="222"),
    )
    room.api.post("/players/save", name="Hal Fowler")
    desk = room.staff(f"/event/{event.id}/desk", role="cashier")
    expect(desk.locator("main")).to_contain_text(re.compile("Not today.*Seats are drawn later"))
    offer = desk.locator(".offer")
    for typo in ("BCD 123", "BC0-1234"):
        scan(desk, typo)
        expect(offer).to_contain_text(f"No reservation or card has the code {typo}")
    scan(desk, f"{room.url}/desk/{code}")
    expect(offer).to_contain_text(f"{code}, reserved for Ben Okafor: Held until")
    assert audit(desk) == []
    double_tap(offer.get_by_role("button", name="Register Ben Okafor, $115"))
    expect(desk.get_by_role("row", name="Ben Okafor Drawn later")).to_be_visible()
    phone.reload()
    expect(phone.locator(".pass")).to_contain_text("You are entered")

    camera = room.staff(f"/desk/{cy.code}", PHONE, role="cashier")
    expect(camera.locator(".offer")).to_contain_text("No place is held")
    assert fits(camera)
    press(camera.locator(".offer"), "Register")
    expect(said(camera)).to_contain_text("Cy Young registered")
    scan(desk, "222")
    tap(offer.get_by_role("button", name="Register with ", exact=False).first, desk)
    expect(said(desk)).to_contain_text("Di Prince registered")
    scan(desk, "hal fowler"), press(desk.locator(".results"), "Register")
    tap(offer.get_by_role("button", name="Register with ", exact=False).first, desk)
    expect(said(desk)).to_contain_text("Hal Fowler registered")
    scan(desk, "333"), submit(desk, name="Ida Wells")
    tap(offer.get_by_role("button", name="Register with ", exact=False).first, desk)
    expect(said(desk)).to_contain_text("Ida Wells registered")
    press(desk.locator(".reserved").get_by_role("row", name="Ben Okafor"), "Take payment")
    expect(offer).to_contain_text("Ben Okafor has entered already.")
    press(offer, "Clear the reservation…"), press(dialog(desk), "Clear")
    expect(offer).to_have_text(re.compile(r"reserved for Ben Okafor: Cleared\.$"))
    scan(desk, "ed wood"), press(desk.locator(".results"), "Take payment")
    expect(offer).to_contain_text("reserved for Ed Wood: Number 1 on the waiting list")
    desk.keyboard.press("Escape")
    tick(desk.get_by_label("Flo Rida")), press(desk, "Clear ticked…"), press(dialog(desk), "Clear")
    expect(desk.get_by_label("Flo Rida")).to_have_count(0)
    press(desk, "Clear all…"), press(dialog(desk), "Clear")
    expect(said(desk)).to_contain_text("Cleared 2 reservations.")
    assert [(e["name"], e["card"]) for e in event.entries()] == [
        ("Ben Okafor", None),
        (names[0], "111"),
        (names[1], "222"),
        ("Hal Fowler", None),
        ("Ida Wells", "333"),
    ]
    assert [one["state"] for one in event.get("reservations")["reservations"]] == ["paid"] * 5

    event.do("cancel", reason="Snow")
    expect(desk.get_by_role("link", name="To the refunds")).to_be_visible()
    expect(desk.get_by_role("searchbox")).to_be_hidden()


def test_a_director_embeds_the_schedule_and_downloads_a_site_that_works_from_a_folder(room, tmp_path):
    room.api.create("Deepstack", starts_at=(datetime.now(UTC) + timedelta(days=1)).isoformat())
    room.api.seated(2, name="Last night", buy_in=5000).bust("1-2")
    office = room.staff("/")
    follow(office, "Venue"), follow(office, "Public pages")
    press(office, "Copy")
    expect(said(office)).to_contain_text("Copied.")
    snippet = office.get_by_role("textbox").input_value()
    with office.expect_download() as download:
        press(office, "Download the site")
    ZipFile(download.value.path()).extractall(tmp_path)

    guest = room.open("/t/schedule")
    follow(guest, "Results"), follow(guest, "Last night")
    expect(guest.get_by_role("row", name="1-1")).to_contain_text("$100")

    with room.browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]}) as elsewhere:
        page = elsewhere.new_page()
        (tmp_path / "casino.html").write_text(snippet)
        page.goto((tmp_path / "casino.html").as_uri())
        with elsewhere.expect_page() as opened:
            page.frame_locator("iframe").get_by_role("link", name="Deepstack").click()
        expect(opened.value.get_by_role("heading", name="Structure")).to_be_visible()
        failed = []
        page.on("requestfailed", lambda request: failed.append(request.url))
        page.goto((tmp_path / "index.html").as_uri())
        for name in ("Deepstack", "Results", "Last night"):
            page.get_by_role("link", name=name, exact=True).first.click()
            expect(page.get_by_role("heading", level=1)).to_contain_text(name)
            assert (audit(page), fits(page)) == ([], True)
        expect(page.get_by_role("row", name="1-1")).to_contain_text("$100")
        assert failed == []
