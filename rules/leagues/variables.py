"""What a formula can know, under The Tournament Director's names. Amounts are in whole units, such as dollars."""

from collections.abc import Callable
from typing import NamedTuple

from rules.leagues.faults import NoValue


class Bought(NamedTuple):
    times: int = 0
    cost: float = 0  # with the rake, and without a bounty
    rake: float = 0


class Offer(NamedTuple):
    price: float = 0
    rake: float = 0
    chips: int = 0


class Field(NamedTuple):
    """One event, with its flights. A player's first entry is a buy-in, and a re-entry counts as a rebuy."""

    players: int
    pool: float = 0
    places_paid: int = 0
    final_table: int = 9
    buy_ins: Bought = Bought()
    rebuys: Bought = Bought()
    add_ons: Bought = Bought()
    buy_in: Offer = Offer()
    rebuy: Offer = Offer()
    add_on: Offer = Offer()


class Finish(NamedTuple):
    """What one player did in one event."""

    player: int
    place: int
    knockouts: float = 0
    buy_ins: Bought = Bought()
    rebuys: Bought = Bought()
    add_ons: Bought = Bought()
    bounty_cost: float = 0
    prize: float = 0
    bounties: float = 0
    level_out: int | None = None
    seconds: int = 0
    seed: int = 0  # of `random`, which must give the same at every reading


def _cost(finish: Finish) -> float:
    return finish.buy_ins.cost + finish.rebuys.cost + finish.add_ons.cost + finish.bounty_cost


def _level_out(_field: Field, finish: Finish) -> float:
    if finish.level_out is None:
        raise NoValue("not_recorded")
    return finish.level_out


_Read = Callable[[Field, Finish], float]
# Each key lists the names for one value.
_OF_AN_EVENT: dict[str, _Read] = {
    "n buyins numberOfPlayers nm numberOfLeagueMembers": lambda field, _: field.players,
    "tnr totalRebuys": lambda field, _: field.rebuys.times,
    "tna totalAddOns": lambda field, _: field.add_ons.times,
    "pp pot prizepool": lambda field, _: field.pool,
    "mr inTheMoneyRank": lambda field, _: field.places_paid,
    "totalBuyinsAmount": lambda field, _: field.buy_ins.cost,
    "totalRebuysAmount": lambda field, _: field.rebuys.cost,
    "totalAddOnsAmount": lambda field, _: field.add_ons.cost,
    "defaultBuyinFee": lambda field, _: field.buy_in.price,
    "r rank leagueRank": lambda _, finish: finish.place,
    "position": lambda field, finish: field.players - finish.place + 1,
    "nh numberOfHits": lambda _, finish: finish.knockouts,
    "nr numberOfRebuys rebuys": lambda _, finish: finish.rebuys.times,
    "na numberOfAddOns addons": lambda _, finish: finish.add_ons.times,
    "bc buyinCost": lambda _, finish: finish.buy_ins.cost,
    "rc rebuyCost": lambda _, finish: finish.rebuys.cost,
    "ac addOnCost": lambda _, finish: finish.add_ons.cost,
    "tc totalCost": lambda _, finish: _cost(finish),
    "br buyinRake": lambda _, finish: finish.buy_ins.rake,
    "rr rebuyRake": lambda _, finish: finish.rebuys.rake,
    "ar addOnRake": lambda _, finish: finish.add_ons.rake,
    "tr totalRake": lambda _, finish: finish.buy_ins.rake + finish.rebuys.rake + finish.add_ons.rake,
    "pw prizeWinnings": lambda _, finish: finish.prize,
    "bw bountyWinnings": lambda _, finish: finish.bounties,
    "tw totalWinnings": lambda _, finish: finish.prize + finish.bounties,
    "t take": lambda _, finish: finish.prize + finish.bounties - _cost(finish),
    "m inTheMoney placed": lambda _, finish: finish.prize > 0,
    "ro roundOut": _level_out,
    "nb numberOfBountiesWon": lambda _, finish: finish.knockouts if finish.bounties else 0,
    "bcc bountyChipCost": lambda _, finish: finish.bounty_cost,
    "finalTable": lambda field, finish: finish.place <= field.final_table,
    "inLeague": lambda _field, _finish: 1,
    "playingTime": lambda _, finish: finish.seconds,
}
_OF_A_SEASON = ("scores", "listPoints", "n buyins", "nh numberOfHits", "pw prizeWinnings")


def _look_ups(kind: str, offer: Callable[[Field], Offer]) -> dict[str, _Read]:
    return {
        f"{kind}ProfileFee": lambda field, _: offer(field).price,
        f"{kind}ProfileRake": lambda field, _: offer(field).rake,
        f"{kind}ProfileChips": lambda field, _: offer(field).chips,
        f"{kind}ProfilePoints": lambda _field, _finish: 0,
    }


# Called like functions. An event has one price of each kind, so a profile's or a rake's name makes no difference.
LOOK_UPS: dict[str, _Read] = {
    **_look_ups("buyin", lambda field: field.buy_in),
    **_look_ups("rebuy", lambda field: field.rebuy),
    **_look_ups("addOn", lambda field: field.add_on),
    "totalForRake": lambda field, _: field.buy_ins.rake + field.rebuys.rake + field.add_ons.rake,
}
SEED = "random()"
EVENT_NAMES = {name: names.split()[0] for names in _OF_AN_EVENT for name in names.split()}
SEASON_NAMES = {name: names.split()[0] for names in _OF_A_SEASON for name in names.split()}
READERS: dict[str, _Read] = {
    **{names.split()[0]: read for names, read in _OF_AN_EVENT.items()},
    **LOOK_UPS,
    SEED: lambda _, finish: finish.seed,
}
