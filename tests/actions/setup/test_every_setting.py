"""The API follows from the settings' declarations."""

import pytest

from tests.support.unusual import a_league, unusual_settings
from tournament.models.setting import settings_in
from tournament.models.settings import GROUPS


def settings(event, names):
    shown = event.state()["settings"]
    return {name: shown[name] for name in names}


def test_a_new_tournament_takes_every_setting(api):
    sent = unusual_settings("floor", "structure", "games", "shot_clock", "stakes", leagues=a_league())
    assert settings(api.create(**sent), sent) == sent


@pytest.mark.parametrize(
    ("command", "groups"), [("settings", ["floor", "structure", "games", "shot_clock"]), ("stakes", ["stakes"])]
)
def test_every_setting_can_be_changed_and_undone(api, command, groups):
    event, sent = api.create(), unusual_settings(*groups, leagues=a_league())
    before = settings(event, sent)
    assert [name for name in sent if sent[name] == before[name]] == []
    done = event.do(command, **sent)
    assert settings(event, sent) == sent
    event.undo(done)
    assert settings(event, sent) == before


def test_a_flight_inherits_the_settings_that_say_so_and_no_others(api):
    sent = unusual_settings("floor", "games", "stakes", leagues=a_league())
    flight = api.create(flight_of=api.create(**sent).id)
    taken = {name for name, value in settings(flight, sent).items() if value == sent[name]}
    assert taken == {one.name for one in settings_in(*GROUPS.values()) if one.setting.inherited}
