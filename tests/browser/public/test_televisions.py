"""Televisions, and the look, messages, sponsors and sounds of the big screens."""

import io
from datetime import UTC, datetime, timedelta
from typing import get_args

from PIL import Image
from playwright.sync_api import expect

from tests.browser.chromium import OFFLINE, PHONE, audit, dialog, eventually, follow, press, submit
from tests.browser.public.clipping import CLIPPED
from tests.support.api import levels
from tests.support.colours import contrast
from tests.support.uploads import picture, tone
from tournament.models.screens import Theme

SCREEN = (960, 540)
# A headless browser has no voice and no loudspeaker, so this gives it the one and notes what goes to the other.
LISTENING = """
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        heard.push(this.buffer.duration.toFixed(1));
        start.call(this);
    };
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => [{lang: "de-DE", localService: true}, {lang: "en-GB", localService: true}];
    speechSynthesis.speak = (said) => { heard.push(`${said.voice.lang} ${said.text}`); said.onend() };
"""
# Returns the colour and the place of each piece of text, and hides it, so that a screenshot shows what it stands on.
LIFT_THE_TEXT = """() => {
    for (const animation of document.getAnimations()) animation.finish();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const range = new Range();
        range.selectNode(walker.currentNode);
        const {left, width, top, height} = range.getBoundingClientRect();
        const {color} = getComputedStyle(walker.currentNode.parentElement);
        const spots = [0.1, 0.5, 0.9].map((part) => [left + part * width, top + height / 2]);
        if (width) found.push([walker.currentNode.data, color, spots]);
    }
    document.body.style.webkitTextFillColor = "transparent";
    return found;
}"""


def in_(**wait):
    return (datetime.now(UTC) + timedelta(**wait)).isoformat()


def listening(page):
    page.add_init_script(LISTENING)


def shown(television, place=1):
    return television.frame_locator(f'iframe[data-place="{place}"]')


def asks_now(television):
    """Skips the rest of the two seconds between a television's questions."""
    television.clock.fast_forward(2000)


def clipped(television):
    return [found for frame in television.frames[1:] for found in frame.evaluate(CLIPPED)]


def clipped_upright(page):
    size = page.viewport_size
    page.set_viewport_size({"width": size["height"], "height": size["width"]})
    expect(page.locator("body.upright")).to_be_attached()
    found = page.evaluate(CLIPPED)
    page.set_viewport_size(size)
    expect(page.locator("body.upright")).to_have_count(0)
    return found


def choose_file(page, name, content):
    dialog(page).locator("[type=file]").set_input_files({"name": name, "mimeType": "x/y", "buffer": content})


def test_a_television_is_paired_once_and_follows_the_room_through_switches_and_outages(room):
    api = room.api
    hall = api.post("/rooms/save", name="Hall", tables=[{"number": n} for n in (1, 2)])["room"]
    major = api.create("Sunday Major", room=hall, starts_at=in_(hours=2), buy_in=20_000, fee=2000)
    major.register("Ana", "Ben")
    api.create("Elsewhere", starts_at=in_(hours=1))
    api.post("/televisions/pair", code=api.get(f"/public/television?key={'7' * 16}")["code"], name="Unplugged")
    television = room.open("/tv", SCREEN, before=lambda page: page.clock.install())
    floor = room.staff("/house/screens", PHONE, role="floor")
    expect(floor.get_by_role("heading", name="Theme and panels")).to_have_count(0)
    code = television.locator(".headline").inner_text()
    assert audit(television) == []

    room.expected += ["404"]
    press(floor, "Pair a television…")
    dialog(floor).get_by_label("Code").fill("000 000"), dialog(floor).get_by_label("Name").fill("Bar")
    press(dialog(floor), "Pair")
    expect(dialog(floor)).to_contain_text("No television shows that code")
    submit(floor, code=code.lower(), room="Hall"), asks_now(television)
    expect(shown(television).locator(".next-up")).to_contain_text("Sunday MajorEntry$220")
    expect(shown(television).locator("main")).not_to_contain_text("Elsewhere")
    assert (clipped(television), audit(television.frames[1])) == ([], [])

    major.do("open-seating", tables=1), major.do("start")
    side = api.create("Side event", room=hall, currency="EUR", buy_in=5000)
    side.register("Cy", "Di"), side.do("start"), asks_now(television)
    bar = floor.get_by_role("row", name="Bar")
    expect(television.locator("iframe")).to_have_count(2)
    assert television.locator("iframe:visible").count() <= 1
    press(bar, "Switch…"), submit(floor, sharing="Side by side"), asks_now(television)
    expect(shown(television, 2).locator("main")).to_contain_text("€100")
    expect(shown(television, 1).locator("main")).to_contain_text("$400")
    for frame in television.frames[1:]:
        expect(frame.locator("body.half")).to_be_attached()
    assert (clipped(television), audit(television)) == ([], [])

    # The network fails just as it is told to switch, so the new page does not load.
    room.expected += [*OFFLINE, "ERR_CONNECTION", "ERR_EMPTY"]
    television.route("**/list?*", lambda route: route.abort(), times=1)
    with television.expect_event("requestfailed", lambda request: "/list" in request.url):
        press(bar, "Switch…"), submit(floor, tournament="Side event", view="Seats by name"), asks_now(television)
    television.clock.fast_forward(5000)
    expect(shown(television).locator(".list-view")).to_contain_text("Cy")
    expect(television.locator("iframe")).to_have_count(1)
    press(bar, "Edit…"), submit(floor, name="Long bar")
    expect(floor.get_by_role("row", name="Long bar")).to_contain_text("OnSilent until a key is pressed on itSide event")

    room.server.stop()
    notice, list_ = (shown(television).locator(part).bounding_box() for part in (".out-of-touch", ".list-view"))
    assert notice["y"] >= list_["y"] + list_["height"]
    room.server.start()
    side.do("registration", open=False)
    won = side.bust("Di")
    expect(shown(television).locator(".moment")).to_have_text("WinnerCy€100")
    television.goto("about:blank"), television.goto("/tv")
    expect(shown(television).locator("h1")).to_have_text("Side event")
    expect(floor.get_by_role("row", name="Unplugged")).to_contain_text("Dark")
    assert audit(floor) == []
    press(floor.get_by_role("row", name="Long bar"), "Forget…"), press(dialog(floor), "Forget"), asks_now(television)
    expect(television.get_by_text("Pair this television")).to_be_visible()
    expect(television.locator("iframe")).to_have_count(0)
    side.undo(won)
    for event in (major, side):
        event.do("cancel", reason="No other test should see it")


def test_the_screens_show_a_dated_event_before_seating_and_once_it_is_cancelled(room):
    event = room.api.create(
        "Presold Ladies Championship Satellite to the Main Event",
        starts_at=in_(minutes=25, seconds=-1),
        late_registration=4,
    )
    event.register("Ana", "Ben", "Cy")
    room.api.create("Next week", starts_at=in_(days=7))
    idle = room.api.post("/rooms/save", name="Annexe", tables=[{"number": 9}])["room"]
    wall = room.wall(event, size=SCREEN)
    expect(wall.locator(".level")).to_have_text("Starts in 25 min")
    expect(wall.locator(".flank.left")).to_contain_text("Entries3sold so farStarting stack20,000")
    assert wall.evaluate(CLIPPED) == []
    event.do("show", view="seats")
    expect(wall.locator("main")).to_have_text("Seats are drawn when seating opens.")
    event.do("cancel", reason="Snow")
    expect(wall.locator(".moment")).to_contain_text("CancelledAsk at the desk for a refund.")
    wall.goto("/t/")
    expect(wall.locator(".soon")).to_contain_text("Next week")
    assert wall.locator(".two-lines").inner_text() == "Presold Ladies Championship\nSatellite to the Main Event"
    assert (wall.evaluate(CLIPPED), audit(wall)) == ([], [])
    assert clipped_upright(wall) == []
    expect(wall.get_by_role("link", name="The whole schedule")).to_have_attribute("href", "/t/schedule")
    wall.goto(f"/t/coming?room={idle}")
    expect(wall.locator(".coming-view")).to_contain_text("Next week")
    follow(wall, "The whole schedule")
    expect(wall).to_have_url("/t/schedule")


def test_the_director_dresses_the_screens_and_they_follow_without_a_reload(room):
    room.api.post("/venue/save", name="Harbour", accent="#e9b949", locale="en-US", time_zone="Pacific/Honolulu")
    event = room.api.seated(3, name="Turbo", levels=levels(20, -10, 20))
    other = room.api.seated(2, name="Omaha")
    office = room.staff("/house/screens")
    office.evaluate(LISTENING + ";0")
    television = room.open("/t/tv", SCREEN, before=listening)
    paired = room.api.post("/televisions/pair", code=television.locator(".headline").inner_text(), name="Stage")
    room.api.post("/televisions/save", **paired, sharing="side_by_side")
    wall = room.wall(event, size=SCREEN)
    wall.evaluate("window.unreloaded = true")

    press(office, "Preview and change…")
    dialog(office).get_by_label("Theme").select_option(label="Daylight: light, for a bright room")
    dialog(office).get_by_label("Right 2").select_option(label="Players"), press(dialog(office), "Save")
    expect(dialog(office)).to_contain_text("“Players” is chosen twice.")
    dialog(office).get_by_label("Right 2").select_option(label="Next levels (a list)")
    expect(office.frame_locator("iframe").locator(".theme-daylight .flank.right")).to_contain_text("Next levels")
    assert room.api.get("/public/screens")["theme"] == "felt"
    submit(office)
    press(office, "Add a sponsor…"), choose_file(office, "acme.png", picture((800, 450))), submit(office, name="Acme")
    level = office.get_by_role("listitem").filter(has_text="A new level").first
    press(level, "Replace…"), choose_file(office, "gong.mp3", b"no sound"), press(dialog(office), "Save")
    expect(dialog(office)).to_contain_text("This browser cannot play that file")
    choose_file(office, "gong.wav", tone(0.3, channels=2)), submit(office)
    expect(level).to_contain_text("gong.wav")
    press(level, "Hear"), press(office, "Turn on")
    eventually(office, lambda: office.evaluate("heard") == ["0.3"])
    expect(office.get_by_role("button", name="Turn off")).to_be_visible()
    room.api.post("/messages/add", text="Pot limit", tournament=other.id)
    press(office, "New message…")
    expect(dialog(office)).to_contain_text("Times are the venue’s (Pacific/Honolulu)")
    submit(office, text="<b>Raffle</b>", audience="Turbo", ends_at=in_(days=2)[:16])

    expect(wall.locator(".message")).to_have_text("<b>Raffle</b>")
    expect(wall.locator(".theme-daylight .flank.right")).to_contain_text("Next levelsBreak10 min2300 / 600")
    expect(shown(television, 1).locator(".message")).to_have_text("<b>Raffle</b>")
    expect(shown(television, 2).locator(".theme-daylight .ticker")).to_have_text("Pot limit")
    press(office.get_by_role("row", name="Raffle"), "Remove…"), press(dialog(office), "Remove")
    television.keyboard.press("ArrowDown")
    expect(television.get_by_text("Press a key for sound")).to_be_hidden()
    event.do("clock", action="jump", step=2)
    expect(television.locator("iframe.calling")).to_have_attribute("data-place", "1")
    other.do("clock", action="jump", step=2)
    television.wait_for_function("() => heard.some((one) => one.includes('Omaha'))")
    assert television.evaluate("heard") == [
        *("0.3", "en-GB Turbo. Break for 10 minutes."),
        *("0.3", "en-GB Omaha. Level 2. The blinds are 100 and 200. The big blind ante is 200."),
    ]
    sponsor, clock = wall.get_by_alt_text("Acme").bounding_box(), wall.get_by_role("timer").bounding_box()
    assert clock["x"] + clock["width"] <= sponsor["x"]
    assert (wall.evaluate(CLIPPED), clipped(television), audit(office)) == ([], [], [])
    event.do("clock", action="set", seconds=50)
    expect(wall.get_by_alt_text("Acme")).to_have_count(0)
    press(office.get_by_role("listitem").filter(has_text="Acme"), "Remove…"), press(dialog(office), "Remove")
    press(level, "Remove…"), press(dialog(office), "Remove")
    expect(level).to_contain_text("The chime")
    expect(wall.locator(".message")).to_have_count(0)
    assert (wall.evaluate("unreloaded"), room.api.get("/public/screens")["sponsors"]) == (True, [])


def test_a_screen_shows_a_message_between_its_times_by_its_own_reckoning(room):
    added = room.api.post("/messages/add", text="Raffle", starts_at=in_(seconds=55), ends_at=in_(minutes=10))
    page = room.open("/t/preview", SCREEN, before=lambda page: page.clock.install())
    room.api.post("/messages/remove", **added)  # this page never asks again
    for minutes, foot in ((0, "Starting stack"), (1, "Raffle"), (9, "Starting stack")):
        page.clock.fast_forward(minutes * 60_000)
        expect(page.locator(".ticker")).to_contain_text(foot)


def test_every_theme_is_readable_in_every_light_with_the_worst_accent(room):
    # Mid-grey is too weak for any ground, so each theme gets it at the least contrast that the server allows.
    room.api.post("/venue/save", name="Harbour", accent="#777777", locale="en-US")
    page = room.open("/t/preview", (640, 360))
    expect(page.locator(".time")).to_be_visible()
    least, looks = {}, set()
    for theme in get_args(Theme):
        look = {"theme": theme, "left": ["players", "leaders", "stage"], "right": ["pool", "prizes", "code"]}
        page.evaluate("(look) => postMessage(look, location.origin)", look)
        expect(page.locator(f".theme-{theme} .next-leaders")).to_be_visible()
        assert (page.evaluate(CLIPPED), clipped_upright(page)) == ([], [])
        for light in ("calm", "break", "stopped", "bubble", "moment"):
            page.evaluate("(light) => document.body.style.setProperty('--glow', `var(--${light}-glow)`)", light)
            texts, ground = page.evaluate(LIFT_THE_TEXT), Image.open(io.BytesIO(page.screenshot()))
            found = [
                (contrast(ink, ground.getpixel(tuple(at))), light, text) for text, ink, spots in texts for at in spots
            ]
            least[theme] = min(*found, least.get(theme, found[0]))
            looks.add(ground.getpixel((320, 120)))
    assert {theme: worst for theme, worst in least.items() if worst[0] < 4.5} == {}
    assert len(looks) > 20

    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".upright .flank > :visible")).to_have_count(6)
    face, side = page.locator(".face").bounding_box(), page.locator(".flank.right").bounding_box()
    assert (face["width"] > 320, side["y"] >= face["y"] + face["height"]) == (True, True)
    page.evaluate("document.body.classList.add('framed')"), page.set_viewport_size({"width": 320, "height": 360})
    expect(page.locator(".half .flank .label:visible")).to_have_text(
        ["Players", "Registration closes in", "Prize pool"]
    )
