"""Players on file, and flights that they have played."""

from unittest.mock import patch

from tournament.operations import upkeep


def on_file(api, name, card=None, barred=""):
    player = api.post("/players/save", name=name, card=card)["player"]
    api.post("/players/bar", player=player, barred=barred)
    return player


def flight(api, main, name, **stacks):
    """Those with no stack go out."""
    event = api.create(name, flight_of=main.id)
    event.register(*stacks), event.do("start")
    for player in (player for player, stack in stacks.items() if not stack):
        event.bust(player)
    bag_everyone(event, *filter(None, stacks.values()))
    return event


def record(event, name):
    return event.entry(name)["player"]


def bag_everyone(event, *stacks):
    playing = [entry["id"] for entry in event.entries() if entry["status"] == "playing"]
    return event.do("bag", stacks=[{"entry": e, "stack": stack} for e, stack in zip(playing, stacks, strict=True)])


def tidy_up(api, finishing=3):
    """Does what follows an automatic backup, once so many more tournaments have finished."""
    for _each in range(finishing):
        api.seated(2).bust("1-1")
    with patch.object(upkeep.automatic, "back_up_if_due", return_value=True):
        upkeep.tidy_and_back_up()
