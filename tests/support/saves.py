"""Saves of The Tournament Director, and importing them as a program does."""

from tests.support.api import refusal
from tournament.bench.written_saves import New, buy_in, new, offer, player, prize, rake, saved, table, tournament


def _sent(api, path, event, fields):
    return api.upload(path, event if isinstance(event, bytes) else saved(event), **fields)


def read(api, event, **fields):
    response = _sent(api, "/tools/read-tdt", event, fields)
    assert response.status_code == 200, response.content
    return response.json()


def imported(api, event, **fields):
    response = _sent(api, "/saves/import", event, fields)
    assert response.status_code == 200, response.content
    return response.json()


def refused(api, event):
    """Returns the status, the code and the sentence, which both routes must agree on."""
    reading, importing = (_sent(api, path, event, {}) for path in ("/tools/read-tdt", "/saves/import"))
    assert reading.json() == importing.json()
    return *refusal(reading), reading.json()["detail"]


def finishes(save):
    return [(one["name"], one["place"], one["prize"]) for one in save["players"]]


def chop(**portions):
    return new("GameChop", Portions=New("Map", {key: New("ChopPortion", one) for key, one in portions.items()}))


def finished(**more):
    """Cy rebought after a bust, and Ben while still in. The pool is 560, and the prizes 550."""
    entry = {"Rake": rake(6, 4), "PersonalBounty": 20}
    players = [
        player("Dee", buy_in(out=30, by=("Ben", "Cy"), **entry)),
        player("Ana", buy_in(**entry)),
        player("Cy", buy_in(out=10, by=("Ana",), **entry), buy_in(out=90, by=("Ana",), PersonalBounty=20)),
        player("Ben", buy_in(**entry), buy_in(out=60)),
        player("Eve"),
    ]
    money = {"Buyins": offer(100, raked=10, bounty=20), "UseBounties": True}
    return tournament(players, [prize(1, 350), prize(2, 200)], **{"money": money} | more)


def in_play(**more):
    """Four are left of six, seven minutes into the second level. The pool and the prizes are 600."""
    players = [
        *(player(name, buy_in()) for name in ("Ana", "Ben", "Cy", "Dee")),
        player("Eve", buy_in(out=25, by=("Ana",))),
        player("Flo", buy_in(out=5, by=("Ben",))),
    ]
    usual = {
        "tables": (table("Table 3", "Ana", None, "Ben", DealerButtonSeat=2), table("Table 7", None, "Cy", "Dee")),
        "money": {"Rebuys": offer(60, raked=10, chips=3000, LastRound=2, MaxPerPlayer=1), "AddOns": offer(40)},
        "CurrentLevel": 1,
        "AccumulatedSeconds": 420,
    }
    return tournament(players, [prize(1, 400), prize(2, 200)], **usual | more)


def not_started(*names, **more):
    pool = 100 * len(names)
    prizes = [prize(place, pool * share / 100, AmountType=0, Amount=share) for place, share in ((1, 70), (2, 30))]
    return tournament([player(name, buy_in()) for name in names], prizes, **{"StartTime": None} | more)
