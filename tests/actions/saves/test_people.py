"""Who on file a save's players are."""

from itertools import count

from django.db import connection

from tests.support.saves import imported, in_play, read
from tournament.bench.written_saves import START, buy_in, player, tournament
from tournament.models import Entry, Player

_starts = count(START)


def night(*people):
    """Each is a nickname, or that with other fields of the player."""
    people = [(one, {}) if isinstance(one, str) else one for one in people]
    players = [player(name, buy_in(out=60 - n if n else None), **more) for n, (name, more) in enumerate(people)]
    return tournament(players, [], StartTime=next(_starts))


def found(api, save):
    return [(one["found"], one["on_file_as"]) for one in read(api, save)["players"]]


def test_players_are_found_by_their_id_their_full_name_or_their_nickname(api):
    api.create().register("Ana Ruiz", "Zoë", "Bo", "Bo")
    first = night(("Ace", {"first": "Ana", "last": "Ruiz"}), "ZOE", "Bo", ("Cy", {"last": "Ode"}))
    assert found(api, first) == [("on_file", "Ana Ruiz"), ("on_file", "Zoë"), ("several", None), ("new", None)]
    assert imported(api, first)["new_players"] == 2
    second = night("Bo", ("Cyril", {"UUID": "Cy"}), ("Zoë", {"UUID": "a namesake"}), "ZOE")
    assert found(api, second) == [("on_file", "Bo"), ("on_file", "Cy"), ("new", None), ("on_file", "Zoë")]
    assert found(api, night(("Cy", {"UUID": "another", "last": "Hart"}))) == [("new", None)]
    assert [one["name"] for one in api.get("/players?q=cy")["players"]] == ["Cy"]


def test_a_member_is_found_by_the_nickname_in_their_profile_unless_the_last_names_differ(api):
    members = {"Dan Wayne": "Düke", "Pia Other": "Shark", "Jo Hill": "Ace", "Al Cox": "Ace", "Sue de Vil": "Su"}
    for name, nickname in members.items():
        api.post("/players/save", name=name, nickname=nickname)
    save = night("duke", ("Shark", {"last": "Baker"}), "Ace", ("Su", {"first": "Susan", "last": "de Vil"}))
    assert found(api, save) == [("on_file", "Dan Wayne"), ("new", None), ("several", None), ("on_file", "Sue de Vil")]
    the_real_one = "Danny", {"first": "Dan", "last": "Wayne"}
    for namesake in ("Duke", "Dan Wayne"):
        assert found(api, night(namesake, the_real_one)) == [("new", None), ("on_file", "Dan Wayne")]


def test_a_merge_is_followed(api):
    imported(api, night("Ana", "Ben")), imported(api, night("Annie", "Ben"))
    ana, annie = (Player.objects.get(name=name).pk for name in ("Ana", "Annie"))
    api.post("/players/merge", player=ana, duplicate=annie)
    assert imported(api, night("Annie", "Ben"))["new_players"] == 0
    assert Entry.objects.filter(player=ana, name="Ana").count() == 3


def test_an_erased_name_is_nowhere_and_another_save_does_not_bring_it_back(api):
    person = "Quillon", {"first": "Xavier", "last": "Yarrow"}
    imported(api, night(person, "Ben"))
    api.post("/players/erase", player=Player.objects.get(name="Quillon").pk)
    assert imported(api, night("Ben", person))["new_players"] == 0
    stored = "\n".join(connection.connection.iterdump()).lower()
    assert [word for word in ("quillon", "xavier", "yarrow", "ben") if word in stored] == ["ben"]


def test_an_excluded_player_who_is_still_in_is_warned_of(api):
    imported(api, night("Ana", "Eve"))
    for one in Player.objects.all():
        api.post("/players/bar", player=one.pk, barred="barred")
    assert "Excluded from play, but still in: Ana." in read(api, in_play(UUID="other"))["warnings"]
    state = api.get(f"/tournaments/{imported(api, in_play(UUID='other'))['tournament']}")
    assert "Ana" in [one["name"] for one in state["excluded"]]
