"""Setting up limit, stud and mixed events."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, follow, press, said, submit
from tests.browser.keyboard import choose, tab_to
from tests.support.api import Event, levels

CROWDED = "Razz, Stud, and Stud 8 can be dealt to at most 8 players."


def limit(game, small_blind, bet, big_bet=None):
    return {"game": game, "small_blind": small_blind, "big_blind": bet, "small_bet": bet, "big_bet": big_bet or 2 * bet}


def stud(game, ante, bring_in, bet):
    return {"game": game, "ante": ante, "bring_in": bring_in, "small_bet": bet, "big_bet": 2 * bet}


def games_of(event):
    return [level.get("games") for level in event.state()["levels"]]


def rotation_of(event):
    settings = event.state()["settings"]
    return settings["rotation"], settings["hands_per_game"]


def row(page, level):
    return page.get_by_role("row").filter(has=page.get_by_label(f"Level {level}: Minutes"))


def type_across(page, *figures):
    for figure in figures:
        page.keyboard.type(figure)
        page.keyboard.press("Tab")


def save(page):
    press(page, "Save")
    expect(page.locator("[data-unsaved]")).to_have_count(0)


def test_a_mixed_event_is_made_from_a_preset_on_a_phone(room):
    page = room.staff("/house/new", PHONE)
    page.get_by_label("Name", exact=True).fill("Mixed")
    expect(page.get_by_label("The game changes")).to_be_hidden()
    page.get_by_label("Start from").select_option(label="H.O.R.S.E.")
    expect(page.get_by_label("Hands of each game")).to_have_value("8")
    expect(page.get_by_label("dead button's ante")).to_be_hidden()
    page.get_by_label("Players at a table").fill("9")
    expect(page.get_by_text(f"{CROWDED} Tables here seat 9.")).to_be_visible()
    assert audit(page) == []
    page.get_by_label("Players at a table").fill("8")
    press(page, "Create"), follow(page, "Settings")
    event = Event(room.api, int(page.url.split("/")[-2]))
    state = event.state()
    assert state["levels"] == room.api.get("/presets/games/horse")["levels"]
    assert [state["settings"][name] for name in ("table_size", "final_table_size", "starting_stack")] == [8, 8, 40_000]
    page.get_by_label("The game changes").select_option(label="Every orbit")
    press(page.locator("section", has_text="Change the games"), "Save")
    expect(said(page)).to_contain_text("Changed the settings")
    assert rotation_of(event) == ("orbit", 8)

    follow(page, "Change the games"), press(page, "Presets…")
    press(dialog(page).get_by_role("row", name="Dealer's choice"), "Use")
    expect(said(page)).to_contain_text("Dealer's choice is usually 6-handed.")
    expect(page.get_by_text("2-7 triple draw can be dealt to at most 6 players.")).to_be_visible()
    assert page.locator(".scrolls").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    press(said(page), "Dismiss")
    page.get_by_label("Level 1, Limit: Big blind").fill("")
    page.get_by_label("Level 1: Note").focus()
    page.get_by_label("Level 1, Limit: Big blind").fill("600")  # all that went blank with it comes back
    save(page)
    holdem = {"game": "no_limit_holdem", "small_blind": 200, "big_blind": 300, "ante": 300}
    assert games_of(event)[0][5:7] == [stud("stud_8", 100, 200, 600), holdem]
    assert (len(games_of(event)[0]), rotation_of(event)) == (12, ("choice", 6))
    press(said(page), "Undo")
    expect(page.locator(".rotation")).to_have_text("Every orbit")
    assert (event.state()["levels"], rotation_of(event)) == (state["levels"], ("orbit", 8))


def test_a_mix_is_chosen_and_typed_once_a_family_during_play(room):
    event = room.api.seated(3, table_size=8, levels=levels(20))
    page = room.staff(f"/event/{event.id}/structure")
    choose(page, "Games…")
    for game in ("Limit hold'em", "Omaha 8", "Stud", "Stud 8", "Razz"):
        choose(dialog(page), game)
    choose(dialog(page), "Move Razz up"), choose(dialog(page), "Move Razz up")
    assert audit(page) == []
    dialog(page).get_by_label("Hands of each game").fill("")
    press(dialog(page), "Put in the editor")
    expect(dialog(page).locator(".problem")).to_have_text("Say how many hands of each game are dealt.")
    submit(page, hands=6)
    expect(page.get_by_text(f"{CROWDED} The final table seats 9.")).to_be_visible()
    expect(row(page, 1)).to_contain_text("In play")

    press(page, "+ Level")
    page.get_by_label("Level 2, Limit: Small blind").select_text()
    type_across(page, "500", "1000", "", "2500")  # the big bet is overruled, and the rest follow
    expect(page.get_by_label("Level 2, Stud: Big bet")).to_have_value("2000")
    type_across(page, "150")
    page.get_by_label("Level 2, Limit: Big blind").select_text()
    page.keyboard.type("1200")
    page.get_by_label("Level 2, Stud: Bring-in").fill("")
    page.get_by_label("Level 2: Minutes").fill("")
    page.reload()
    press(page, "Save")
    expect(page.locator(".problem")).to_have_text("Level 2, Stud: Bring-in is missing. 1 more box is marked.")
    expect(page.locator("[aria-invalid]:focus")).to_have_accessible_name("Level 2, Stud: Bring-in")
    assert audit(page) == []
    page.keyboard.type("300")
    tab_to(page.get_by_label("Level 2: Minutes"))
    page.keyboard.type("30\n")
    expect(said(page)).to_contain_text("Changed the structure.")
    flops, studs = ("limit_holdem", "omaha_8"), ("razz", "stud", "stud_8")
    first = [*(limit(game, 200, 400) for game in flops), *(stud(game, 100, 100, 400) for game in studs)]
    second = [*(limit(game, 500, 1200, 2500) for game in flops), *(stud(game, 150, 300, 1200) for game in studs)]
    assert (games_of(event), rotation_of(event)) == ([first, second], ("hands", 6))
    press(page, "Save as a preset…"), submit(page, name="Our mix")
    assert room.api.get("/presets")["structures"][-1]["hands_per_game"] == 6

    press(page, "Games…"), submit(page, change="Every level")
    press(row(page, 2), "+ Level"), press(row(page, 1), "+ Level")
    press(page, "Put in turn"), save(page)
    in_turn = [first[:1], [limit("omaha_8", 200, 400)], [stud("razz", 300, 400, 1200)], [stud("stud", 300, 400, 1200)]]
    assert (games_of(event), rotation_of(event)) == (in_turn, ("hands", None))
    expect(page.locator(".rotation")).to_have_text("Every level")


def test_games_that_differ_are_kept_through_an_edit_and_can_be_made_to_differ(room):
    omaha = {"game": "pot_limit_omaha", "small_blind": 0, "big_blind": 100}
    holdem = omaha | {"game": "no_limit_holdem", "ante": 100, "ante_kind": "each"}
    mixes = [
        [stud("razz", 0, 50, 200), stud("stud", 25, 50, 200), stud("stud_8", 25, 50, 200), omaha, holdem],
        [limit("badugi", 200, 300) | {"ante": 50, "ante_kind": "button"}, stud("razz", 50, 100, 300)],
    ]
    sent = [*({"kind": "level", "minutes": 20, "games": games} for games in mixes), *levels(-10, 20)]
    event = room.api.create(levels=sent, rotation="orbit")
    stored = event.state()["levels"]
    page = room.staff(f"/event/{event.id}/structure")
    page.get_by_label("Level 1: Note").fill("Welcome")
    page.get_by_label("dead button's ante").select_option(label="The big blind")
    assert audit(page) == []
    press(page, "Games…"), submit(page, change="When the floor says")
    save(page)
    assert event.state()["levels"] == [stored[0] | {"note": "Welcome"}, *stored[1:]]
    assert (rotation_of(event), event.state()["settings"]["dead_button_ante"]) == (("hands", None), "big_blind")

    press(page, "Games…")
    dialog(page).get_by_label("Columns for Stud 8").select_option(label="Stud, set 3")
    press(dialog(page), "Big O")
    expect(dialog(page).get_by_text("The levels differ in their games now.")).to_be_visible()
    press(dialog(page), "Remove Big O"), submit(page)
    page.get_by_label("Level 1, Stud, set 3: Ante").fill("30")
    press(page, "Level 3: No game named"), press(dialog(page), "Pot-limit Omaha"), submit(page)
    event.do("structure", levels=levels(5), rotation="choice")
    press(page, "Save"), press(page, "Replace it")
    expect(page.locator("[data-unsaved]")).to_have_count(0)
    mixes[0][2]["ante"] = 30
    assert games_of(event) == [*mixes, None, [omaha | {"small_blind": 200, "big_blind": 400}]]
    assert rotation_of(event) == ("hands", None)


def test_a_sheet_that_is_read_brings_its_games_or_says_what_becomes_of_the_editors(room):
    event = room.api.create(levels=[{"kind": "level", "minutes": 20, "games": [stud("razz", 25, 50, 200)]}])
    page = room.staff(f"/event/{event.id}/structure")

    def read(text):
        press(page, "Read a sheet…")
        dialog(page).get_by_label("Or paste or type").fill(text)
        return dialog(page)

    expect(read("Blinds;Button ante;Minutes\n100/200;200;20")).to_contain_text("games will leave the editor: Razz.")
    submit(page)
    expect(page.get_by_label("Level 1: Ante paid by")).to_have_value("button")
    page.get_by_label("Level 1: Ante paid by").select_option(label="Each player")
    expect(page.get_by_label("dead button's ante")).to_be_hidden()
    page.get_by_label("Level 1: Ante paid by").select_option(label="Button")
    expect(page.get_by_label("dead button's ante")).to_be_visible()
    save(page)
    assert event.state()["levels"] == [levels(20)[0] | {"ante": 200, "ante_kind": "button"}]

    press(page, "Games…"), press(dialog(page), "Limit hold'em"), submit(page)
    expect(read("Blinds;Minutes\n300/500;20")).to_contain_text("These will be the blinds of: Limit hold'em.")
    submit(page), save(page)
    assert games_of(event) == [[limit("limit_holdem", 300, 500)]]

    mix = "H.O.S.E.\nLevel;Limits;Blinds;Ante;Bring-in;Minutes\n1;200-400;100-200;25;50;30\nBreak 10 min"
    expect(read(mix).get_by_role("cell", name="Stud, Stud 8")).to_contain_text("Ante 25 · Bring-in 50")
    expect(dialog(page)).not_to_contain_text("will leave the editor")
    audit(page)
    submit(page), save(page)
    flops = [limit(game, 100, 200) for game in ("limit_holdem", "omaha_8")]
    assert games_of(event) == [[*flops, stud("stud", 25, 50, 200), stud("stud_8", 25, 50, 200)], None]
