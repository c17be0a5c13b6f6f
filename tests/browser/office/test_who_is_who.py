from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, press, said, settled, submit
from tests.support.people import flight, on_file, record


def load(page, text):
    press(page, "Load a list…")
    dialog(page).get_by_label("Or paste or type").fill(text)


def group(page, title):
    return dialog(page).locator("details").filter(has_text=title)


def test_a_list_meets_the_player_file_and_the_desk_settles_each_doubt(room):
    api, event = room.api, room.api.create()
    on_file(api, "Eve Hart", barred="self_excluded"), on_file(api, "Rob Bard", "66", "barred")
    ana, ben, lee = on_file(api, "Ana Ruiz", "71"), on_file(api, "Ben Ode"), on_file(api, "Lee M Park")
    page = room.staff(f"/event/{event.id}/desk", role="cashier")
    load(page, "Name,Card\nEve Hart,\nRob Bard,\nCy <b>Moss,71\nBen Ode,72\nJo Neil,\nJo Neil,\nLee Park,\n")
    expect(group(page, "May be barred").locator(".pill")).to_have_text(["Self-excluded", "Barred"])
    expect(group(page, "under another name")).to_contain_text("Cy <b>Moss · Card 71On file: Ana Ruiz · Card 71")
    expect(dialog(page)).to_contain_text("3 players. 4 are left out.")
    assert audit(page) == []
    page.get_by_label("Rob Bard").select_option(label="A new player")
    page.get_by_label("Cy <b>Moss").select_option(label="A new player, without this card")
    page.get_by_label("Lee Park").select_option(label="Is Lee M Park")
    page.get_by_label("Jo Neil").focus(), page.keyboard.press("ArrowDown")
    expect(dialog(page)).to_contain_text("6 players. 1 is left out.")
    submit(page)
    assert [(entry["name"], entry["card"]) for entry in event.entries()] == [
        *(("Rob Bard", None), ("Cy <b>Moss", None), ("Ben Ode", "72")),
        *(("Jo Neil", None), ("Jo Neil", None), ("Lee M Park", None)),
    ]
    assert (record(event, "Ben Ode"), record(event, "Lee M Park")) == (ben, lee)
    assert record(event, "Cy <b>Moss") != ana


def test_a_plain_list_asks_nothing_but_is_looked_at_again_if_a_bar_comes_meanwhile(room):
    event = room.api.create()
    page = room.staff(f"/event/{event.id}/desk", PHONE)
    load(page, "Ida Plain\nUna Late")
    expect(dialog(page)).to_contain_text("2 players.")
    expect(dialog(page).locator(".doubts")).to_have_count(0)
    on_file(room.api, "Una Late", barred="self_excluded")
    press(page, "Register all")
    expect(dialog(page)).to_contain_text("Look at the list again.")
    expect(group(page, "May be barred")).to_contain_text("Una Late")
    assert dialog(page).evaluate("(shown) => shown.scrollWidth <= shown.clientWidth")
    submit(page)
    assert [entry["name"] for entry in event.entries()] == ["Ida Plain"]


def test_a_long_list_loaded_again_registers_nobody_unless_the_desk_says_so(room):
    event, names = room.api.create(), [f"Guest {number}" for number in range(40)]
    event.register(*names)
    page = room.staff(f"/event/{event.id}/desk")
    load(page, "Name\n" + "\n".join(names))
    expect(dialog(page)).to_contain_text("0 players. 40 are left out.")
    press(page, "Register all")
    expect(dialog(page)).to_contain_text("there is nobody to register")
    settled(dialog(page).get_by_text("Entered already (40)")).click()
    expect(page.locator(".doubt")).to_have_count(25)
    press(page, "Show more"), press(page, "All are new players")
    expect(dialog(page).get_by_text("40 players.", exact=True)).to_be_visible()
    press(page, "All as suggested")
    page.get_by_label("Guest 39").select_option(label="A new player")
    submit(page)
    assert [entry["name"] for entry in event.entries()][39:] == ["Guest 39"] * 2


def test_a_name_typed_at_the_desk_that_may_be_excluded_is_asked_about_before_the_sale(room):
    on_file(room.api, "Noa Quill", barred="self_excluded")
    event = room.api.create()
    page = room.staff(f"/event/{event.id}/desk")
    page.get_by_role("searchbox").fill("Noah Quill"), page.keyboard.press("Enter")
    expect(dialog(page)).to_contain_text("Noah Quill may be Noa Quill, who is self-excluded")
    press(page, "Cancel")
    expect(said(page)).to_contain_text("Noah Quill was not registered.")
    assert event.entries() == []
    page.get_by_role("searchbox").fill("Noah Quill"), page.keyboard.press("Enter")
    press(page, "It is someone else: register")
    expect(page.get_by_role("alert")).to_have_text("Noah Quill may be Noa Quill, who is self-excluded.")


def test_gathering_asks_about_equal_names(room):
    main = room.api.create(buy_in=10_000, starting_stack=1000)
    one = flight(room.api, main, "Day 1A", Pat=500, Sam=1500, Kit=1000)
    flight(room.api, main, "Day 1B", Pat=1200, Sam=800, Kit=1000)
    page = room.floor(main)
    press(page, "Gather"), press(dialog(page), "Gather the flights")
    expect(page.get_by_label("Pat · Day 1B, bagged 1,200")).to_be_focused()
    expect(dialog(page).get_by_text("Like Pat · Day 1A, bagged 500")).to_be_visible()
    assert (main.entries(), audit(page)) == ([], [])
    page.get_by_label("Sam · Day 1B, bagged 800").select_option(label="A different person")
    press(page, "The rest are the same"), page.get_by_label("Pay a surrendered bag").fill("20")
    press(dialog(page), "Gather the flights")
    expect(dialog(page)).to_contain_text("2 bags are surrendered, for $20 each. That leaves $560 of $600")
    press(page, "Pay and gather")
    expect(said(page)).to_contain_text("Gathered 4 players. Bags surrendered: 2.")
    seats = sorted((entry["name"], entry["stack"]) for entry in main.entries())
    assert seats == [("Kit", 1000), ("Pat", 1200), ("Sam", 800), ("Sam", 1500)]
    assert one.entry("Pat")["owed"] == 2000


def test_two_players_of_one_flight_cannot_both_be_the_same_person(room):
    main = room.api.create(starting_stack=1000)
    flight(room.api, main, "Day 1A", Max=1000, Zed=1000)
    two = flight(room.api, main, "Day 1B", Max=900, MAX=1100)
    page, before = room.floor(main), two.entries()
    press(page, "Gather"), press(page, "The rest are the same"), press(dialog(page), "Gather the flights")
    expect(dialog(page)).to_contain_text("Two players in Day 1B cannot both be Max.")
    assert two.entries() == before


def test_records_that_were_both_gathered_are_merged_in_the_player_file(room):
    room.expected.append("409")
    main = room.api.create("Main", buy_in=10_000, starting_stack=1000)
    one = flight(room.api, main, "Day 1A", Twice=500, Abe=1500)
    flight(room.api, main, "Day 1B", Twice=1200, Bix=800), main.do("gather")
    page = room.staff("/house/players")
    page.get_by_role("searchbox").fill("Twice")
    expect(page.locator("tbody tr")).to_have_count(2)
    press(page, "Is a duplicate"), press(page, "Keep this one…"), press(page, "Merge")
    expect(dialog(page)).to_contain_text("Both records have a seat in Main")
    submit(page, surrender_pays="12.50")
    expect(page.locator("tbody tr")).to_have_count(1)
    assert (main.state()["players_left"], main.entry("Twice")["stack"], one.entry("Twice")["owed"]) == (3, 1200, 1250)
