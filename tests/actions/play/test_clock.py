import pytest

from tests.support.api import iso, levels


def reads(event):
    clock = event.state()["clock"]
    minutes, seconds = divmod(clock["remaining_ms"] // 1000, 60)
    return clock["step"], clock["level"], f"{minutes}:{seconds:02}", clock["running"]


@pytest.fixture
def event(api):
    return api.seated(4, levels=levels(20, 20, -10, 20))


def test_the_clock_runs_through_levels_and_breaks_and_the_last_level_goes_on(event, time):
    seen = []
    for minutes in (19, 1, 25, 5, 600):
        time.passes(minutes)
        seen.append(reads(event)[:3])
    assert seen == [(1, 1, "1:00"), (2, 2, "20:00"), (3, 2, "5:00"), (4, 3, "20:00"), (4, 3, "0:00")]


def test_a_pause_just_after_a_level_change_holds(event, time):
    time.passes(minutes=20, seconds=20)
    event.do("clock", action="pause")
    time.passes(minutes=90)
    assert reads(event) == (2, 2, "19:40", False)
    assert event.public("board")["clock"]["remaining_ms"] == 1_180_000
    event.do("clock", action="resume")
    time.passes(seconds=10)
    assert reads(event) == (2, 2, "19:30", True)


@pytest.mark.parametrize(
    ("body", "after"),
    [
        ({"action": "add", "seconds": 600}, (1, 1, "25:00")),
        ({"action": "add", "seconds": -60}, (1, 1, "14:00")),
        ({"action": "add", "seconds": -3600}, (2, 2, "20:00")),
        ({"action": "set", "seconds": 75}, (1, 1, "1:15")),
        ({"action": "jump", "step": 4}, (4, 3, "20:00")),
    ],
)
def test_the_clock_is_corrected_and_the_correction_undone(event, time, body, after):
    time.passes(minutes=5)
    done = event.do("clock", **body)
    assert reads(event) == (*after, True)
    time.passes(minutes=1)
    event.undo(done)
    assert reads(event) == (1, 1, "14:00", True)


def test_the_clock_goes_back_to_where_an_outage_began(event, time):
    time.passes(minutes=12)
    outage = iso(time.now)
    time.passes(minutes=30)
    event.do("clock", action="pause")
    time.passes(minutes=3)
    event.do("clock", action="rewind", to=outage)
    assert reads(event) == (1, 1, "8:00", False)


@pytest.mark.parametrize("body", [{"action": "jump", "step": 5}, {"action": "add"}, {"action": "set", "seconds": -1}])
def test_a_clock_command_that_makes_no_sense_is_refused(event, body):
    assert event.refused("clock", **body)[0] == 422


def test_editing_the_structure_leaves_the_running_level_alone(event, time):
    time.passes(minutes=27)
    first, second, *rest = levels(20, 20, -10, 20)
    event.do("structure", levels=[first, {"kind": "break", "minutes": 5}, second | {"minutes": 5}, *rest])
    assert reads(event) == (3, 2, "13:00", True)
    event.do("structure", levels=[first | {"big_blind": 150}, first, second, *rest])
    assert reads(event) == (3, 3, "13:00", True)
    time.passes(minutes=15)
    event.do("structure", levels=[first, second, *rest])
    assert reads(event) == (3, 2, "8:00", True)
    assert event.refused("structure", levels=[first]) == (409, "level_in_play")


def test_an_event_keeps_its_own_copy_of_a_preset(api):
    api.post("/presets/save", name="Mine", levels=levels(7))
    *house, mine = api.get("/presets")["structures"]
    assert [(preset["name"], preset["levels"][0]["minutes"]) for preset in house] == [
        ("Turbo", 10),
        ("Standard", 20),
        ("Deep stack", 40),
    ]
    event = api.create(levels=mine["levels"])
    api.post("/presets/save", name="Mine", levels=levels(9))
    assert (event.state()["levels"], len(api.get("/presets")["structures"])) == (levels(7), 4)
