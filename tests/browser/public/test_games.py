"""Limit, stud and mixed games on the big screens and on phones."""

from typing import get_args

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, expect_discs, press, submit
from tests.browser.public.clipping import CLIPPED
from tests.support.games import HORSE, every_game, mixed, stakes
from tournament.bench.scratch import until
from tournament.models.screens import Theme

SCREEN, HALF, UPRIGHT = (960, 540), (480, 540), (540, 960)
# A headless browser has no voice, and the chime before each sentence would only be waited for.
LISTENING = """addEventListener("message", ({data}) => data.cue && (window.heard = data.cue.said?.[0]?.words))"""
# Returns any text that the clock cuts off, and whether its time runs into what is above or below.
FAULTS = f"""() => {{
    const [above, time, below] = [...document.querySelectorAll(".face > *")].map((e) => e.getBoundingClientRect());
    const overlap = Math.max(above.bottom - time.top, time.bottom - below.top);
    return [...({CLIPPED})(), ...(overlap > time.height / 50 ? [`the time, by ${{overlap}}`] : [])];
}}"""
IN_EACH_THEME = f"""async (themes) => {{
    const faults = ({FAULTS})();
    for (const theme of themes) {{
        document.body.className = document.body.className.replace(/theme-\\w+/, `theme-${{theme}}`);
        document.body.appendChild(document.createElement("i")).remove(); // so that the lines are fitted again
        await new Promise((resolve) => setTimeout(resolve));
        faults.push(...({FAULTS})().map((fault) => `${{theme}}: ${{fault}}`));
    }}
    return faults;
}}"""


def level(*games):
    return {"kind": "level", "minutes": 20, "games": list(games)}


def test_the_clock_the_voice_and_the_phone_follow_a_structure_through_every_kind_of_level(room):
    room.api.post("/screens/save", spoken=True, right=["pool", "levels"])
    structure = [
        {"kind": "level", "minutes": 20, "small_blind": 100, "big_blind": 200, "ante": 200, "ante_kind": "button"},
        level(stakes("limit_holdem")),
        level(stakes("razz", 2)),
        level(*(stakes(game, 3) for game in HORSE)),
        {"kind": "break", "minutes": 10},
        every_game(5),
        level(*(stakes(game, times) for times, game in enumerate(HORSE, 6))),
    ]
    event = room.api.seated(4, name="Mix", levels=structure, hands_per_game=8, starting_stack=24_000)
    wall = room.wall(event, "clock?framed", SCREEN, before=lambda page: page.add_init_script(LISTENING))
    phone, floor = room.open(f"/t/{event.id}", PHONE), room.floor(event)

    def says(words):
        wall.wait_for_function("(words) => window.heard === words", arg=words)

    def shows(top, lines, average, spoken=None):
        expect(wall.locator(".level")).to_have_text(top)
        expect(wall.locator(".blinds p")).to_have_text(lines)
        expect(wall.locator(".flank.left")).to_contain_text(f"Average stack24,000{average}")
        if spoken:
            says(spoken)

    coming = "Next level Limit hold'em 200 / 400 · Blinds 100 / 200"
    shows("Level 1", ["Blinds", "100 / 200", "Button ante", "200", coming], "120 big blinds")
    expect(wall.locator(".next-levels .prize")).to_have_text(
        ["2 · Limit hold'em200 / 400", "3 · Razz400 / 800", "4600 / 1,200"]
    )
    expect(phone.locator(".clock")).to_contain_text("100 / 200Button ante 200")

    press(floor, "Clock…"), press(floor, "Jump to a level…"), submit(floor, step="Level 2: Limit hold'em 200 / 400")
    lines = ["Limits", "200 / 400", "Blinds", "100 / 200", "Next level Razz 400 / 800 · Ante 100 · Bring-in 150"]
    spoken = "Level 2. Limit hold'em. The limits are 200 and 400. The blinds are 100 and 200."
    shows("Level 2 · Limit hold'em", lines, "60 big bets", spoken)

    event.do("clock", action="jump", step=3)
    lines = ["Limits", "400 / 800", "Ante", "100", "Bring-in", "150", "Next level Limits 600 / 1,200"]
    spoken = "Level 3. Razz. The limits are 400 and 800. The ante is 100. The bring-in is 150."
    shows("Level 3 · Razz", lines, "30 big bets", spoken)
    expect(phone.locator(".clock")).to_contain_text("Razz · Limits400 / 800Ante 100 · Bring-in 150")
    expect(phone.locator(".figures")).to_contain_text("24,00030 big bets")

    event.do("clock", action="jump", step=4)
    lines = [
        "The game changes every 8 hands",
        *("Limit hold'em, Omaha 8", "Blinds 300 / 600", "Limits 600 / 1,200"),
        *("Razz, Stud, Stud 8", "Ante 150 · Bring-in 225", "Limits 600 / 1,200"),
        "After the break Limits 1,000 / 2,000 · Blinds 250 / 500",
    ]
    shows("Level 4", lines, "20 big bets", "Level 4. The limits are 600 and 1200.")
    expect(phone.locator(".sheet .current")).to_contain_text(
        "Razz, Stud, Stud 8Limits 600 / 1,200Ante 150 · Bring-in 225"
    )

    event.do("clock", action="jump", step=5), event.do("settings", rotation="choice")
    families = ["No-limit games", "Pot-limit games", "Limit flop and draw games", "Stud games"]
    expect(wall.locator(".groups .label")).to_have_text("After the break · Dealer's choice, every 8 hands")
    expect(wall.locator(".games")).to_have_text(families)
    expect(phone.locator(".clock .games")).to_have_text(families)
    assert (audit(wall), audit(phone)) == ([], [])
    event.do("clock", action="jump", step=6)
    spoken = "Level 5. The limits are 1000 and 2000. In the other games, the blinds are 250 and 500."
    says(spoken)

    # Five groups are too many for one page, or to be read out.
    event.do("clock", action="jump", step=7)
    says("Level 6. The stakes are on the screen.")
    wall.clock.install(), wall.reload()
    expect(wall.locator(".games")).to_have_text(["Limit hold'em", "Omaha 8", "Razz"])
    wall.clock.run_for(10_000)
    expect(wall.locator(".games")).to_have_text(["Stud", "Stud 8"])
    expect(wall.locator(".groups .label")).to_contain_text("Page 2 of 2")

    phone.goto(f"/t/{event.id}/details")
    assert (audit(phone), phone.evaluate("document.documentElement.scrollWidth")) == ([], PHONE[0])
    phone.goto("/t/")
    expect(phone.get_by_role("link", name="Mix")).to_contain_text("Level 6 · Limits1,200 / 2,400")


def test_the_seat_map_names_each_tracked_tables_game_and_the_leaders_are_in_big_bets(room):
    event = room.api.seated(5, 5, 5, levels=mixed(["omaha_8", "razz"]), hands_per_game=2, hold_breaking=True)
    tablet = None

    def deal(event, table, hands):
        nonlocal tablet
        tablet = room.tablet(event, table, page=tablet)
        for hand in range(1, hands + 1):
            press(tablet, "Next hand")
            until(lambda hand=hand: event.table(table)["hand"] == hand)

    deal(event, 1, hands=3), deal(event, 2, hands=1)
    wall = room.wall(event, "seats", SCREEN)
    expect(wall.locator(".middle")).to_have_text(["1Razz, hand 1 of 2", "2Omaha 8, hand 1 of 2", "Table3"])
    expect(wall.locator("#corner span")).to_have_text("Level 1 Limits 200 / 400")
    expect_discs(wall, 1, "D 3"), expect_discs(wall, 2, "D 1", "SB 2", "BB 3")
    assert (wall.evaluate(CLIPPED), audit(wall)) == ([], [])

    event.do("count", stacks=[{"entry": event.id_of("1-1"), "stack": 50_000}])
    wall.goto(f"/t/{event.id}/leaders")
    expect(wall.locator(".leaders-view .line")).to_have_text("11-150,000125 big bets")

    stud = room.api.seated(5, levels=mixed(["stud"], ["razz"]))
    deal(stud, 1, hands=1)
    wall.goto(f"/t/{stud.id}/seats")
    expect(wall.locator(".middle")).to_have_text("1Stud")
    expect(wall.locator(".disc")).to_have_count(0)


def test_eight_figure_stakes_fit_in_every_theme_and_shape_as_soon_as_it_changes(room):
    times = 50_000
    horse = [stakes(game, times) for game in HORSE]
    structure = [
        level(stakes("stud_hi_lo", times)),
        level(stakes("ace_five_triple_draw", times, ante=200 * times, ante_kind="button")),
        level(*horse),
        level(*horse, stakes("pot_limit_omaha", times)),
        every_game(times),
    ]
    event = room.api.seated(4, levels=structure, starting_stack=900_000_000)
    wall, phone = room.wall(event, "clock?framed", SCREEN), room.open(f"/t/{event.id}", (320, 640))
    faults = {}
    for step in range(1, len(structure) + 1):
        event.do("clock", action="jump", step=step)
        expect(wall.locator(".level")).to_contain_text(f"Level {step}")
        for (width, height), shape in ((HALF, ".half"), (UPRIGHT, ".upright"), (SCREEN, ":not(.narrow)")):
            wall.set_viewport_size({"width": width, "height": height})
            wall.wait_for_function("(shape) => document.body.matches(shape)", arg=shape)
            faults[step, shape] = wall.evaluate(IN_EACH_THEME, get_args(Theme))
        expect(phone.locator(".clock .label").first).to_have_text(f"Level {step}")
        assert phone.evaluate("document.documentElement.scrollWidth") == 320
    assert {where: found for where, found in faults.items() if found} == {}
