"""Running a league from the screens, and following it in public."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, WALL, audit, dialog, follow, press, submit, tap, tick
from tests.browser.public.clipping import CLIPPED
from tests.support.leagues import entered, league, night, points
from tests.support.people import on_file
from tests.support.weeks import open_day, weekly


def open_part(page, title):
    tap(dialog(page).get_by_text(title, exact=True), page)


def ranked(page):
    return page.locator(".standings tbody tr")


def test_a_director_makes_a_league_from_a_preset_a_formula_and_a_table_and_chooses_its_events(room):
    room.expected.append("422")
    night(room.api, "Ana", "Ben", "Cy", name="Week 1"), night(room.api, "Ben", "Cy", name="Week 2")
    page = room.staff("/")
    follow(page, "Leagues"), press(page, "New league…")
    form, sample = dialog(page), dialog(page).locator(".preview")
    form.locator("[name=name]").fill("Spring")
    form.locator("[name=source]").select_option(label="The Tournament Director's score")
    expect(sample.locator("tbody tr").nth(4)).to_contain_text("76.19")
    expect(form.locator("[name=season_formula]")).to_be_visible()
    form.locator("[name=source]").press("ArrowDown")  # to one's own formula
    expect(form.locator("[name=season_formula]")).to_have_value("")
    form.locator("[name=source]").select_option(label="Card Player")
    expect(sample.locator(".problem")).to_contain_text("No place gets points")
    form.locator("[name=source]").select_option(label="Dr. Neau")
    sample.get_by_label("Players").fill("10")
    expect(sample.get_by_role("row", name="1st")).to_have_text("1st7.07")
    form.locator("[name=formula]").fill("n - rnak")
    expect(sample.locator(".problem")).to_contain_text("Line 1, column 5: there is no variable “rnak”.")
    expect(form.locator("[name=source] :checked")).to_have_text("Your own formula")
    press(page, "Create")
    expect(form.get_by_role("alert")).to_contain_text("“rnak”")
    assert audit(page) == []
    form.locator("[name=formula]").fill("6 / (r - 1)")
    expect(sample.locator(".problem")).to_have_text("1st: The formula divides by zero.")
    press(page, "Create")

    press(page, "Choose events…")
    tick(dialog(page).get_by_label("Week 1")), tick(dialog(page).get_by_label("Week 2"))
    expect(page.locator(".warnings")).to_contain_text("Ben gets nothing from the formula in Week 2.")
    press(page, "Done"), press(page, "Rules…")
    dialog(page).locator("[name=source]").select_option(label="A table of points by place")
    open_part(page, "Results that count"), open_part(page, "Qualifying for a final")
    for typed, shown in [("10, 6.5, 1", "2nd6.50"), ("10 7o", "“7o” is not a number")]:
        dialog(page).locator("[name=table]").fill(typed)
        expect(dialog(page).locator(".preview")).to_contain_text(shown)
    submit(page, table="1\t10\n2nd 6.5\n3. 1\n", attendance_points=1, best=1, qualifiers=1, least_events=2)
    expect(page.locator("main")).to_contain_text("+1 for playing · At most 1 result counts")
    expect(ranked(page)).to_have_text(
        [re.compile(row) for row in ("1AnaNeeds 1 more", "1BenQualifies11.00", "3Cy7.50")]
    )

    week = page.get_by_role("row").filter(has_text="Week 2")
    press(week, "Points…"), submit(page, percent=200)
    expect(ranked(page).first).to_contain_text("BenQualifies21")
    press(page, "Ben")
    expect(dialog(page).get_by_role("row", name="Week 1")).to_contain_text("dropped")
    press(dialog(page), "Adjust points…")
    submit(page, points="-2.5", reason="Left early")
    expect(ranked(page).first).to_contain_text("18.50")
    on_file(room.api, "Dee Host")
    press(page, "Adjust points…")
    page.keyboard.type("dee\n")
    expect(dialog(page).get_by_label("Reason")).to_be_visible()
    submit(page, points=50, reason="Hosted")
    expect(ranked(page).first).to_contain_text("Dee Host")
    press(page.get_by_role("row").filter(has_text="Hosted"), "Remove…"), press(dialog(page), "Remove")
    press(week, "Take out")
    expect(ranked(page)).to_have_text([re.compile(row) for row in ("Ana.*11", "Ben.*5", "Cy.*2")])

    with page.expect_download() as download:
        press(page, "Download…"), press(page, "Standings as CSV")
    assert '"Ana",11,1,1' in download.value.path().read_text()
    press(page, "Delete…"), press(dialog(page), "Delete")
    expect(page.get_by_text("A league gives points for places")).to_be_visible()


def test_dates_take_events_and_a_second_tab_loses_nothing_on_a_phone(room):
    event = room.api.create("Opener", starts_at="2031-03-05T19:00:00Z")
    spring = league(room.api, name="By dates")
    page = room.staff(f"/house/league?id={spring}", PHONE)
    press(page, "Rules…"), open_part(page, "Events that count by themselves")
    room.api.post("/leagues/save", league=spring, best=7, preset="pub")
    league(room.api, name="Taken")
    dialog(page).locator("[name=name]").fill("taken "), press(page, "Save")
    expect(dialog(page).get_by_role("alert")).to_contain_text("already")
    submit(page, name="By dates", first_day="2031-03-01", last_day="2031-03-31")
    expect(page.get_by_role("link", name="Opener")).to_be_visible()
    expect(page.locator("main")).to_contain_text("Every event counts · From Mar 1, 2031 · Until Mar 31, 2031")
    rules = room.api.get(f"/leagues/{spring}")["rules"]
    assert (rules["best"], rules["preset"], rules["by_dates"]) == (7, "pub", True)
    page.goto(f"/event/{event.id}/settings")
    press(page, "Take out")
    expect(page.get_by_text("It counts for no league.")).to_be_visible()
    press(page, "Count it for…"), press(dialog(page), "By dates")
    expect(page.get_by_role("link", name="By dates")).to_be_visible()
    page.goto(f"/event/{event.id}/places"), follow(page, "By dates")
    expect(page.get_by_role("link", name="Opener")).to_be_visible()

    tuesdays = weekly(room.api, name="Tuesday turbo")
    open_day(room.api, tuesdays, "2031-03-04")
    press(page, "Rules…"), open_part(page, "Events that count by themselves"), open_part(page, "Ties")
    tick(dialog(page).get_by_label("Tuesday turbo"))
    submit(page, tied_places="Share those places' points", tie_break="More prize money")
    expect(page.locator("main")).to_contain_text("1 weekly event counts")
    expect(page.get_by_role("link", name="Tuesday turbo")).to_be_visible()
    rules = room.api.get(f"/leagues/{spring}")["rules"]
    assert (rules["schedules"], rules["by_dates"]) == ([tuesdays], False)
    assert (rules["tied_places"], rules["tie_break"]) == ("average", "winnings")


def test_screens_and_phones_show_what_tonight_would_earn_and_then_the_standings(room):
    tonight = entered(room.api, "Eve", "Flo", "<b>Gus", name="Tonight")
    spring = league(room.api, night(room.api, "Eve", "Flo", "<b>Gus"), tonight, table=[10, 6, 1], qualifiers=1)
    wall, phone, floor = room.wall(tonight), room.open(f"/t/{tonight.id}", PHONE), room.floor(tonight)
    press(floor, "More…"), press(floor, "Switch the screens…"), submit(floor, view="League standings")
    expect(wall.locator(".places .line")).to_have_text(["1st10", "2nd6", "3rd1"])
    expect(wall.locator(".qualifies")).to_have_text("1Evestill in11")
    press(phone, "League")
    tonight.bust("Eve")
    expect(phone.get_by_role("row", name="Flo")).to_have_text("1Flo Still in · Qualifies12")
    assert audit(phone) + audit(wall) == []
    wall.set_viewport_size({"width": 1080, "height": 1920})
    expect(wall.locator("body.upright")).to_be_attached()
    wall.locator(".qualifies bdi").evaluate("(name) => name.append(' von Hohenzollern-Sigmaringen'.repeat(2))")
    assert wall.evaluate(CLIPPED) == []
    assert wall.locator(".places .label").evaluate("(label) => label.scrollHeight <= label.clientHeight + 1")

    television = room.open("/t/tv", WALL)
    code = television.locator(".headline").inner_text()
    floor.goto("/house/screens"), press(floor, "Pair a television…"), submit(floor, code=code, name="Bar")
    tonight.bust("Flo")
    press(floor, "Switch…"), submit(floor, view="League standings")
    shown = television.frame_locator("iframe[src*=standings]")
    expect(shown.locator(".league-view .line")).to_have_text(["1Flo12", "2Eve11", "2<b>Gus11"])

    follow(phone, "All the standings, and each player's results")
    assert audit(phone) == []
    follow(phone, "<b>Gus")
    expect(phone.get_by_role("row", name="Tonight")).to_contain_text("1 / 3 10")
    assert audit(phone) == []
    follow(phone, "Leagues")
    expect(phone.get_by_role("link", name="Spring league")).to_be_visible()
    assert points(room.api, spring) == {"Flo": 12, "Eve": 11, "<b>Gus": 11}
