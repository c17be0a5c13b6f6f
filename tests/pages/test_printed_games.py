"""Games and limits on paper, in the public details and in downloads."""

import pytest
from django.test import Client

from tests.support.api import iso, levels
from tests.support.games import HORSE, every_game, mixed, stakes
from tests.support.paper import printed, report


def test_a_mix_has_a_line_for_each_group_of_equal_stakes(api):
    structure = [*mixed(HORSE), {"kind": "break", "minutes": 10}, every_game(10)]
    sheet = printed(api.create(levels=structure, hands_per_game=8), "structure").replace("\xa0", " ")
    assert "Games: Limit hold'em, Omaha 8, Razz, Stud, Stud 8, No-limit hold'em," in sheet
    assert sheet.endswith(
        "The game changes every 8 hands Level Game Limits Blinds Ante Bring-in Minutes"
        " 1 Limit hold'em, Omaha 8 200 / 400 100 / 200 20 Razz, Stud, Stud 8 200 / 400 50 each 75"
        " Break 10"
        " 2 No-limit games 500 / 1,000 1,000 BB 20 Pot-limit games 500 / 1,000"
        " Limit flop and draw games 2,000 / 4,000 1,000 / 2,000 Stud games 2,000 / 4,000 500 each 750"
    )


def test_a_family_is_not_named_when_one_of_it_has_other_stakes(api):
    level = every_game()
    level["games"] = [stakes("razz", ante=25) if row["game"] == "razz" else row for row in level["games"]]
    sheet = printed(api.create(levels=[level]), "structure")
    assert "Stud, Stud 8, Stud hi-lo regular, 2-7 razz 200 / 400 50 each 75 Razz 200 / 400 25 each 75" in sheet


def test_a_stud_sheet_has_no_blinds_and_a_holdem_sheet_no_games(api):
    sheet = printed(api.create(levels=mixed(["stud"], ["stud"])), "structure")
    assert sheet.endswith(
        "Game: Stud Level Limits Ante Bring-in Minutes 1 200 / 400 50 each 75 20 2 400 / 800 100 each 150 20"
    )
    sheet = printed(api.create(levels=levels(20)), "structure")
    assert sheet.endswith("Level Small blind Big blind Ante Minutes Note 1 100 200 20")
    assert "Game" not in sheet


@pytest.mark.parametrize(
    ("structure", "settings", "says"),
    [
        (mixed(["razz"], ["stud"]), {}, "The game changes with the level"),
        (mixed(HORSE), {}, "The floor changes the game"),
        (mixed(HORSE), {"hands_per_game": 1}, "The game changes every hand"),
        (mixed(HORSE), {"rotation": "orbit", "hands_per_game": 8}, "The game changes every orbit"),
        (mixed(HORSE), {"rotation": "choice", "hands_per_game": 6}, "Dealer's choice, every 6 hands"),
        (mixed(HORSE), {"rotation": "choice"}, "Dealer's choice, every orbit"),
    ],
)
def test_the_sheet_says_how_the_game_changes(api, structure, settings, says):
    assert f"· {says} Level" in printed(api.create(levels=structure, **settings), "structure")


def test_the_sheet_says_who_pays_a_button_ante_and_when_tables_get_smaller(api):
    structure = [levels(20)[0] | {"ante": 200, "ante_kind": "button"}]
    sizes = [{"players_left": 32, "table_size": 8}, {"players_left": 12, "table_size": 6}]
    assert printed(api.create(levels=structure, dead_button_ante="big_blind", size_steps=sizes), "structure").endswith(
        "1 100 200 200 button 20 On a dead button, the big blind pays the button ante."
        " Smaller tables: 8 at a table from 32 left; 6 at a table from 12 left."
    )


def test_the_emergency_sheet_has_each_tables_game_count_and_frozen_button(api):
    event = api.seated(5, 5, 5, levels=mixed(["limit_holdem", "razz"]), hands_per_game=2, hold_breaking=True)
    for table in (1, 1, 1, 2, 2):
        event.deal(table)
    sheet = printed(event, "emergency")
    assert "Table 1 Razz, hand 1 of 2 The button is frozen at seat 3. Blinds resume: button 3, SB 4, BB 5" in sheet
    assert "Table 2 Limit hold'em, hand 2 of 2 Next hand: Razz Last hand: button 2, SB 3, BB 4" in sheet
    assert "Table 3 Limit hold'em First hand: button 1, SB 2, BB 3" in sheet


def test_a_stud_event_has_no_button_on_paper_and_its_moves_name_the_player(api):
    event = api.seated(6, 4, levels=mixed(["stud"]), hold_breaking=True)
    (order,) = event.orders()
    assert f"{order['name']} From table 1, seat {order['from_seat']}," in printed(event, "moves")
    event.deal(1)
    assert "button" not in printed(event, "emergency").lower()


def test_the_public_details_the_calendar_and_the_closing_report_name_the_games(api, time):
    event = api.create(levels=mixed(["razz", "omaha_8"]), starts_at=iso(time.now + 3_600_000))
    assert "Razz, Omaha 8" in Client().get(f"/t/{event.id}/details").text
    assert "DESCRIPTION:Razz\\, Omaha 8\\nEntry" in Client().get("/api/v1/public/schedule.ics").text
    assert "Razz, Omaha 8" in report(event)


def test_the_emergency_sheet_has_each_players_time_banks(api):
    event = api.seated(3, shot_clock="start", time_banks=2)
    for name in ("1-1", "1-1", "1-2"):
        event.do("time-bank", entry=event.id_of(name))
    assert "1 1-1 0 banks 2 1-2 1 bank 3 1-3 2 banks" in printed(event, "emergency")
    assert "bank" not in printed(event, "by-table") + printed(api.seated(3), "emergency")
