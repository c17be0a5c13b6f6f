"""A short tournament on the floor, a tablet, a big screen and a phone, in the engines that card rooms own.

With SCREENSHOTS set to a folder, it leaves a picture of each screen there at each stage.
"""

import os
from pathlib import Path

import pytest

from tests.browser.chromium import LAPTOP, PASSWORD, PHONE
from tests.browser.engines.television import chromium_87
from tests.browser.engines.webdriver import firefox, webkit
from tests.browser.public.clipping import CLIPPED
from tests.support.processes import program
from tournament.bench.scratch import Process, until

IPAD, TELEVISION = (1024, 700), (1280, 720)
NAMES = ["Ana Ruiz", "Ben Okafor", "Chloé Lindqvist-Kowalski", "Łucja Żółć"]  # her letters are in a second font file
DISCS = "[...document.querySelectorAll('.disc')].map((disc) => `${disc.textContent} ${disc.dataset.seat}`)"
# Seats that lie on one another, or have no size, show that the table's layout has failed.
SEATS_APART = """[...document.querySelectorAll(".seat")].map((seat) => seat.getBoundingClientRect()).every(
    (a, i, all) => a.width > 30 && a.height > 30 && all.slice(0, i).every(
        (b) => a.right <= b.left + 1 || b.right <= a.left + 1 || a.bottom <= b.top + 1 || b.bottom <= a.top + 1))"""

# A name's type is sized by a measurement on a canvas, which has to agree with the page.
MEASURED_TRULY = """[...document.querySelectorAll('.seat[data-seat="4"] .name')].map((name) => {
    const [text, style] = [document.createRange(), getComputedStyle(name)];
    text.selectNodeContents(name);
    const ratio = style.getPropertyValue("--in-1") * parseFloat(style.fontSize) / text.getBoundingClientRect().width;
    return (ratio >= 1 && ratio < 1.12) || ratio;
})"""


@pytest.fixture
def display(tmp_path):
    """A screen in memory. Xvfb picks a free number, and prints it once it is ready."""
    number = tmp_path / "display"
    with number.open("w") as file:
        command = [program("Xvfb"), "-displayfd", str(file.fileno()), "-screen", "0", "4400x1100x24"]
        xvfb = Process(command, tmp_path / "xvfb.log", pass_fds=[file.fileno()])
    try:
        yield ":" + until(number.read_text).strip()
    finally:
        xvfb.stop()


@pytest.mark.parametrize("engine", [webkit, firefox, chromium_87], ids=lambda engine: engine.__name__)
def test_a_tournament_is_played_to_its_winner(engine, server, display, tmp_path):
    api, director = server.api(), f"Dana {engine.__name__}"
    api.post("/staff/save", name=director, role="director", password=PASSWORD)
    event = api.create(buy_in=10_000, first_button=1)
    event.do("entries", players=[{"name": name, "table": 1, "seat": seat} for seat, name in enumerate(NAMES, 1)])

    with engine(tmp_path, display) as open_window:
        sizes = {"floor": LAPTOP, "tablet": IPAD, "wall": TELEVISION, "phone": PHONE}
        windows = {name: open_window(size) for name, size in sizes.items()}
        floor, tablet, wall, phone = windows.values()

        def look(stage):
            wall.holds("document.getAnimations().length", 0)
            if folder := os.environ.get("SCREENSHOTS"):
                for name, window in windows.items():
                    window.picture().save(Path(folder, f"{stage}-{name}-{engine.__name__}.png"))
            assert [window.faults() for window in windows.values()] == [[]] * 4
            wall.holds(f"({CLIPPED})()", [])
            for window in windows.values():
                window.holds(SEATS_APART, True)
                window.holds("document.documentElement.scrollWidth <= innerWidth", True)

        floor.load(f"{server.url}/login?next=/event/{event.id}/floor")
        floor.fill("[name=username]", director), floor.fill("[name=password]", PASSWORD), floor.press("Log in")
        floor.shows(".todo", "Start")
        tablet.load(f"{server.url}/pair")
        tablet.fill("[name=code]", api.post("/devices/pair", tournament=event.id, table=1)["code"])
        tablet.press("Pair")
        tablet.shows(".felt", "Ana Ruiz")
        wall.load(f"{server.url}/t/{event.id}/clock")
        wall.shows(".level", "NOT STARTED")
        phone.load(f"{server.url}/t/{event.id}")
        phone.fill("[type=search]", "chloe"), phone.tap(".found button")
        phone.shows(".where", "Table 1, seat 3")

        floor.press("Start"), tablet.press("Next hand")
        for window in (tablet, floor):
            window.holds(DISCS, ["D 1", "SB 2", "BB 3"])
        wall.shows(".time", "19:")
        # A long press on an iPad selects whatever text can be selected.
        assert tablet.run("getSelection().selectAllChildren(document.body); return String(getSelection()).trim()") == ""
        tablet.tap('.seat[data-seat="2"]')
        tablet.shows("dialog", "Seat 2: Ben Okafor")
        look("clock")

        tablet.press("Bust")
        tablet.shows(".reason", "Dead button: seat 2 is empty.")
        wall.shows(".ticker", "Ben Okafor finishes 4th")
        tablet.press("Next hand")
        wall.load(f"{server.url}/t/{event.id}/seats")
        wall.holds(DISCS, ["D 2", "SB 3", "BB 4"])
        for window in (wall, tablet):
            window.holds(MEASURED_TRULY, [True])
        floor.tap('.seat[data-seat="1"]')
        floor.run("window.print = () => { window.printed = document.querySelector('.printout').shadowRoot.lastChild }")
        floor.press("Print ticket")
        floor.holds("window.printed?.querySelector('.who').textContent ?? null", "Ana Ruiz")
        look("seats")

        floor.press("Bust")
        tablet.shows(".reason", "Heads-up")
        floor.press("More…"), floor.press("Close registration")
        floor.shows(".heading", "Registration closed")
        tablet.tap('.seat[data-seat="4"]'), tablet.press("Bust")
        floor.shows(".todo", f"{NAMES[2]} wins.")
        wall.shows(".headline", NAMES[2])
        phone.shows(".where", "Finished 1st")
        phone.shows(".sheet", "4th Ben Okafor")
        look("winner")
    assert event.places() == dict(zip(NAMES, [3, 4, 1, 2], strict=True))
