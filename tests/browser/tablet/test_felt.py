from playwright.sync_api import expect

from tests.browser.chromium import PHONE, TABLET, UPRIGHT, unpainted

NAMES = [
    "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Montgomery W",
    "Jo",
    "Nguyễn Thị Phương Thảo",
    "Александр Константинопольский",
    "WILLIAM MOWBRAY-WHITWORTH",
    "W" * 60,
    "Jean de la Fontaine du Bois et de Saint Exupéry le Jeune",
]
# Draws tables of every size in place of the page's own, with the button and small blind at each seat in turn.
COLLISIONS = """async (names) => {
    const script = document.querySelector("script[type=module]").src;
    const { Felt } = await import(new URL("../lib/felt/felt.js", script));
    const own = document.querySelector(".felt"), found = new Set();
    const box = (element) => element.getBoundingClientRect();
    const round = (element) => element.matches(".disc, .free");
    const core = (element) => {
        const b = box(element), radius = round(element) ? b.width / 2 : 0;
        return [b.left + radius, b.right - radius, b.top + radius, b.bottom - radius, radius];
    };
    const gap = (one, other) => {
        const [a, b] = [core(one), core(other)];
        const [x, y] = [Math.max(a[0] - b[1], b[0] - a[1]), Math.max(a[2] - b[3], b[2] - a[3])];
        return (x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y)) - a[4] - b[4];
    };
    const named = (element) => `${element.className} ${element.dataset.seat}`;
    for (let size = 2; size <= 11; size++) for (let button = 1; button <= size; button++) {
        const felt = new Felt(), big = button % size + 1;
        const seats = Array.from({ length: size }, (_, i) => ({
            seat: i + 1, entry: i, state: "seated", name: names[(i + button) % names.length], stack: i % 2 * 1234567890,
        }));
        const hand = { button, small_blind_seat: button, small_blinds: [button], big_blinds: [big], dealt_in: [] };
        felt.show({ number: 1, size, blocked: [], seats }, { hand: { ...hand, reasons: [] } });
        own.replaceWith(felt.element);
        await new Promise((measured) => new ResizeObserver(measured).observe(felt.element));
        await document.fonts.ready;
        const [plates, discs] = [".seat", ".disc"].map((kind) => [...felt.element.querySelectorAll(kind)]);
        for (const one of [...plates, ...discs]) for (const other of [...plates, ...discs]) {
            const [a, b] = [named(one), named(other)];
            if (a < b && gap(one, other) < -0.5) found.add(`${size}: ${a} on ${b}`);
        }
        if (gap(discs[0], discs[1]) < 0) found.add(`${size}: two discs overlap at ${button}`);
        for (const [disc, partner = disc] of [discs.slice(0, 2), discs.slice(2)]) {
            const to = (plate) => Math.min(gap(disc, plate), gap(partner, plate));
            const nearest = plates.toSorted((a, b) => to(a) - to(b))[0];
            if (nearest.dataset.seat !== disc.dataset.seat) found.add(`${size}: ${named(disc)} by ${named(nearest)}`);
        }
        for (const text of felt.element.querySelectorAll(".name, small")) {
            const [inner, plate] = [box(text), box(text.closest(".seat"))];
            const tall = inner.top < plate.top || inner.bottom > plate.bottom;
            if (tall || text.scrollWidth > text.clientWidth + 1) found.add(`${size}: ${text.textContent} spills`);
        }
        felt.element.replaceWith(own);
    }
    return [...found];
}"""


def test_at_any_size_of_table_names_fit_and_each_disc_lies_clear_at_its_own_seat(room):
    event, final = room.api.seated(*[6] * 6, hold_breaking=True), room.api.seated(6)
    pages = {
        "tablet": room.tablet(event, 1, TABLET),
        "upright": room.tablet(event, 2, UPRIGHT),
        "floor": room.floor(event),
        "phone": room.floor(event, PHONE),
        "wall": room.wall(event, "seats", (1280, 720)),
        "final": room.wall(final, "seats"),
    }
    for page in pages.values():
        expect(unpainted(page).locator(".seat").first).to_be_visible()
    faults = [f"{name} {fault}" for name, page in pages.items() for fault in page.evaluate(COLLISIONS, NAMES)]
    assert not faults, "\n".join(faults)
