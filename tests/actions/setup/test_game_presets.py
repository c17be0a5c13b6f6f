"""Games and their rotation go wherever a structure goes."""

import pytest

from tests.support.api import levels, refusal
from tests.support.weeks import in_zone, open_day, weekly

RULES = {"rotation": "choice", "hands_per_game": 5, "dead_button_ante": "big_blind"}


@pytest.fixture
def horse(api):
    return api.get("/presets/games/horse")["levels"][:2]


def carried(event):
    state = event.state()
    return state["levels"], {name: state["settings"][name] for name in RULES}


def test_each_built_in_game_is_listed_without_its_levels_and_makes_an_event(api):
    listed = api.get("/presets")["games"]
    names = ["Pot-limit Omaha", "Limit hold'em", "Stud", "H.O.R.S.E.", "8-game", "Dealer's choice"]
    assert [(one["name"], set(one)) for one in listed] == [(name, {"key", "name"}) for name in names]
    for one in listed:
        preset = api.get(f"/presets/games/{one['key']}")
        del preset["id"]
        state = api.create(**preset).state()
        assert {name: (state | state["settings"])[name] for name in preset} == preset
    assert refusal(api.request("GET", "/presets/games/snap")) == (404, "no_such_preset")


def test_a_structure_takes_its_rotation_in_one_save_and_one_undo(api, horse):
    event = api.create(levels=levels(20))
    before = carried(event)
    done = event.do("structure", levels=horse, **RULES)
    assert carried(event) == (horse, RULES)
    event.undo(done)
    assert carried(event) == before


def test_what_a_structure_leaves_out_stays_and_null_clears_the_hands(api, horse):
    event = api.create(**RULES)
    event.do("structure", levels=horse)
    assert carried(event) == (horse, RULES)
    event.do("structure", levels=horse, hands_per_game=None)
    assert carried(event) == (horse, RULES | {"hands_per_game": None})
    assert event.refused("structure", levels=horse, hands_per_game=0) == (422, "malformed")


def test_a_saved_preset_keeps_its_rotation_and_suggests_a_table_that_stud_can_be_dealt_to(api, horse):
    saved = {"id": api.post("/presets/save", name="Mine", levels=horse, **RULES)["preset"], "name": "Mine"}
    sizes = {"table_size": 8, "final_table_size": 8}
    assert api.get("/presets")["structures"][-1] == saved | {"levels": horse} | RULES | sizes
    api.post("/presets/save", name="Mine", levels=levels(9))
    assert api.get("/presets")["structures"][-1] == saved | {"levels": levels(9)}


def test_a_flight_and_a_weekly_event_have_the_games_and_their_rotation(api, horse):
    in_zone(api, "UTC")
    main = api.create(levels=horse, **RULES)
    assert carried(api.create(flight_of=main.id)) == (horse, RULES)
    assert carried(open_day(api, weekly(api, main), "2027-01-19")) == (horse, RULES)
