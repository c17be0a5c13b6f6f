"""Knockouts, a league's fund and its final, from the screens."""

from playwright.sync_api import expect

from tests.browser.chromium import (
    PHONE,
    audit,
    dialog,
    double_tap,
    follow,
    panel,
    press,
    said,
    submit,
    tap,
    tap_seat,
    tick,
)
from tests.support.api import Event


def test_the_tablet_and_the_floor_say_who_won_once_a_league_counts_it(room):
    event = room.api.seated(5, rebuy={"price": 1000, "chips": 5000})
    tablet, floor = room.tablet(event, 1), room.floor(event, PHONE)
    tap_seat(tablet, 1, 5), press(tablet, "Bust")
    expect(floor.locator("main")).to_contain_text("1-5 is out")

    room.api.post("/leagues/save", name="Hits", formula="nh", tournaments=[event.id])
    expect(floor.locator("main")).to_contain_text("A league now counts this event's knockouts.")
    tap_seat(tablet, 1, 4), press(tablet, "Bust")
    expect(dialog(tablet)).to_contain_text("Who won the hand?")
    press(dialog(tablet), "1 1-1"), press(dialog(tablet), "Bust")
    expect(floor.locator("main")).to_contain_text("1-4 was knocked out by 1-1.")

    press(panel(floor, "1-3"), "Rebuy…")
    tick(dialog(floor).get_by_label("1-2")), submit(floor)
    expect(said(floor)).to_contain_text("1-3 was knocked out by 1-2. 1-3 rebuys.")
    press(panel(floor, "1-3"), "Bust"), submit(floor)
    expect(said(floor)).to_contain_text("1-3 is out at table 1.")
    event.bust("1-2")

    floor.goto(f"/event/{event.id}/places")
    expect(floor.get_by_role("row", name="4th")).to_contain_text("1-1")
    press(floor.get_by_role("row", name="3rd"), "Knocked out by…"), press(dialog(floor), "At the bust…")
    expect(dialog(floor).get_by_label("Shared with")).to_be_visible()
    assert audit(floor) == []
    submit(floor, by0="1-1", by1="1-2")
    expect(floor.get_by_role("row", name="3rd")).to_contain_text("1-1 and 1-2")


def test_a_director_builds_a_fund_and_plays_it_out_in_a_final(room):
    room.expected += ["409", "422"]
    night = room.api.create("Monday", buy_in=2000, starting_stack=5000)
    rules = {"formula": "10 * (n - r + 1)", "qualifiers": 3, "tournaments": [night.id]}
    league = room.api.post("/leagues/save", name="Winter", **rules)["league"]
    page = room.staff(f"/event/{night.id}/settings")
    stakes = page.locator("form", has=page.get_by_label("League fund share"))
    stakes.get_by_label("League fund share").fill("5"), press(stakes, "Save")
    expect(stakes.get_by_role("alert")).to_contain_text("The league fund share needs a league.")
    stakes.get_by_label("To the fund of").select_option("Winter"), press(stakes, "Save")
    expect(said(page)).to_contain_text("Changed the stakes")
    follow(page, "Desk")
    expect(page.locator(".figures")).to_contain_text("$25")
    night.register("Ana", "Ben", "Cy", "Di"), night.do("start")
    for name in ("Di", "Cy", "Ben"):
        night.bust(name)

    page.goto(f"/house/league?id={league}")
    section = page.locator("section", has=page.get_by_role("heading", name="Fund and final"))
    expect(section).to_contain_text("$20")
    double_tap(section.get_by_role("button", name="Make the final"))
    expect(section).to_contain_text("$20 from the fund")
    (first,) = room.api.get(f"/leagues/{league}/fund")["finals"]
    room.api.post("/tournaments/delete", tournament=first["id"]), page.reload()
    press(section, "Choose its stacks or start…")
    submit(page, name="The big one", chips_per_point=100)
    expect(section).to_contain_text("The big one")
    room.api.create("Tuesday", fund_share=700, fund_league=league).register("Eve"), page.reload()
    press(section, "Add $7 to the pool")
    expect(section).to_contain_text("$27 from the fund")
    assert audit(page) == []

    tap(section.get_by_role("link", name="To its desk"), page)
    listed = page.locator("section", has=page.get_by_role("heading", name="Qualifiers"))
    press(listed.get_by_role("row", name="Ana"), "Register")
    expect(listed.get_by_role("row", name="Ana")).to_contain_text("Entered")
    press(listed.get_by_role("row", name="Di"), "Admit…")
    expect(dialog(page)).to_contain_text("Di has not qualified for this final.")
    press(dialog(page), "Admit")
    expect(listed).to_contain_text("Entered, not qualified")
    assert audit(page) == []
    press(listed, "Register all…"), press(dialog(page), "Register all")
    expect(said(page)).to_contain_text("Registered 2 players.")
    final = Event(room.api, room.api.get(f"/leagues/{league}/fund")["finals"][0]["id"])
    assert {one["name"]: one["stack"] for one in final.entries()} == {"Ana": 9000, "Ben": 8000, "Cy": 7000, "Di": 6000}
    follow(page, "Money")
    expect(page.locator("main")).to_contain_text("$7 into the pool")
    expect(page.locator(".figures")).to_contain_text("From the league's fund")
