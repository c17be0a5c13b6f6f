"""The search's index follows every change to the player file, whichever process made it."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.members import found, imported
from tests.support.people import on_file
from tournament.models import Player
from tournament.views.players import search


@pytest.fixture(params=["afresh", "kept"])
def api(api, request, monkeypatch):
    if request.param == "kept":
        monkeypatch.setattr(search, "_WORTH_KEEPING", 0)
        monkeypatch.setattr(search, "_BLOCK", 4)
    on_file(api, "Al First"), found(api, "al")
    return api


def test_it_finds_what_reading_every_name_would(api):
    chance = random.Random(1)

    def word(letters):
        return "".join(chance.choices("abcé", k=letters))

    for _round in range(4):
        members = [{"name": f"{word(4)} {word(5)}", "card": word(3).upper() + str(chance.random())} for _ in range(40)]
        api.post("/players/import", members=members)
        for player in chance.sample(list(Player.objects.all()), 3):
            api.post("/players/save", player=player.pk, name=word(6), card=player.card)
        for typed in (word(1), word(2), word(3), f"{word(2)} {word(2)}"):
            meant = [
                player.name
                for player in Player.objects.order_by("folded", "pk")
                if all(part in player.folded for part in typed.replace("é", "e").split())
                or (player.card or "").lower().startswith(typed)
            ]
            assert found(api, typed) == meant[:20]


def test_it_follows_nicknames_merges_the_desk_and_erasure(api):
    eve, former = on_file(api, "Eve Hart"), on_file(api, "Eve Stone")
    assert found(api, "eve") == ["Eve Hart", "Eve Stone"]
    api.post("/players/merge", player=eve, duplicate=former)
    assert found(api, "stone") == found(api, "eve") == ["Eve Hart"]
    imported(api, "Name,Nickname\nEve Hart,Thé Rock")
    assert found(api, "the rock") == ["Eve Hart"]
    event = api.create()
    event.do("entries", players=[{"player": eve, "card": "AB12", "add_card": True}, {"name": "Abe New"}])
    assert found(api, "ab") == ["Abe New", "Eve Hart"]
    event.do("start"), event.bust("Abe New")
    api.post("/players/erase", player=eve)
    assert [found(api, typed) for typed in ("eve", "stone", "rock", "ab1", "erased")] == [[]] * 5
    assert found(api, "") == ["Abe New", "Al First"]


def test_a_player_whose_lower_id_is_committed_later_is_found(api):
    Player.objects.create(pk=50, name="Quick Sale", folded="quick sale")
    assert found(api, "sale") == ["Quick Sale"]
    Player.objects.create(pk=20, name="Slow Sale", folded="slow sale")
    assert found(api, "sale") == ["Quick Sale", "Slow Sale"]


def test_a_large_file_is_searched_without_reading_it_again(api):
    Player.objects.bulk_create(Player(name=f"Member {n}", folded=f"member {n}") for n in range(1200))
    found(api, "member")
    with CaptureQueriesContext(connection) as queries:
        assert found(api, "ber 1199") == ["Member 1199"]
    assert [query["sql"] for query in queries if "tournament_profile" in query["sql"]] == []
