"""Writes saves as The Tournament Director does, for the benchmark and the tests."""

import json
from dataclasses import dataclass
from random import Random
from typing import Any

START = 1_700_000_000_000
MINUTE = 60_000
_FORMULA = 'assign("beaten", n - r)\nbeaten + nh + 1'


@dataclass
class New:
    """A constructor's call. One called Map is written as the version has it."""

    name: str
    argument: Any


def new(name: str, /, **fields: object) -> New:
    return New(name, fields)


def written(value: object, *, old_maps: bool = False) -> str:
    def each(one: object) -> str:
        return written(one, old_maps=old_maps)

    match value:
        case New("Map", dict(pairs)) if old_maps:
            return "new Map({" + ", ".join(f"{each(key)}: {each(one)}" for key, one in pairs.items()) + "})"
        case New("Map", dict(pairs)):
            return f"Map.from({each([[key, one] for key, one in pairs.items()])})"
        case New(name, argument):
            return f"new {name}({each(argument)})"
        case dict():
            return "{" + ", ".join(f"{key}: {each(one)}" for key, one in value.items() if one is not None) + "}"
        case list():
            return "[" + ", ".join(map(each, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def buy_in(amount: float = 100, *, out: float | None = None, by: tuple[str, ...] = (), **more: object) -> New:
    """It is lost `out` minutes after the start, to the players whose ids are `by`."""
    bust = None if out is None else new("GameBustOut", Time=START + int(out * MINUTE), Round=1, HitmanUUID=list(by))
    usual = {"Time": START - MINUTE, "Round": 1, "PersonalBounty": 0, "Rake": rake(0), "Chips": 5000, "Points": 0}
    return New("GameBuyin", usual | {"Amount": amount, "BustOut": bust} | more)


def rake(*amounts: float) -> New:
    return New("PerPlayerRake", list(amounts))


def player(nickname: str, *buy_ins: New, first: str = "", last: str = "", **more: object) -> New:
    """Their id is their nickname, unless `UUID` is given."""
    contacts = ("StreetAddress", "City", "State", "Zipcode", "Country", "Phone1", "Phone2", "Email1", "Email2", "OptID")
    usual = {
        "UUID": nickname,
        "Name": new("PlayerName", Nickname=nickname, Firstname=first, Lastname=last, LastModified=START),
        "Info": New("PlayerInfo", dict.fromkeys(contacts, "")),
        "Buyins": list(buy_ins),
        "AddOns": [],
        **dict.fromkeys(("CashAdjustment", "PointsAdjustment", "HitsAdjustment", "ChipCount"), 0),
        "PaidInFull": True,
    }
    return New("GamePlayer", usual | more)


def prize(place: int, amount: float, **more: object) -> New:
    usual = {"Description": f"Place {place}", "Type": 0, "Recipient": place, "AmountType": 1, "Amount": amount}
    return New("GamePrize", usual | {"CalculatedAmount": amount, "CalculatedPoints": 0} | more)


def level(big_blind: float, **more: object) -> New:
    usual = {"Minutes": 20, "SmallBlind": big_blind // 2, "BigBlind": big_blind, "Ante": 0, "GameType": 2}
    rest = {"GameName": "Texas Hold 'Em", "Tokens": new("TokenOverrides", Tokens=New("Map", {})), "Limits": [0] * 8}
    return New("GameRound", usual | rest | more)


def offer(fee: float, *, raked: float = 0, chips: int = 5000, bounty: float = 0, **more: object) -> New:
    profile = new("FeeProfile", Name="Usual", Fee=fee, Rake=rake(raked), Chips=chips, BountyChipCost=bounty)
    usual = {"Allow": True, "Profiles": [profile], "DefIndex": 0, "LastRound": 0, "MaxPerPlayer": 0, "MaxTotal": 0}
    return New("BuyConfig", usual | more)


def table(name: str, *seats: str | None, **more: object) -> New:
    return New("GameTable", {"Name": name, "NumberOfSeats": 8, "Seats": list(seats), "DealerButtonSeat": 0} | more)


def tournament(
    players: list[New],
    prizes: list[New],
    *,
    tables: tuple[New, ...] = (),
    chops: tuple[New, ...] = (),
    money: dict[str, object] | None = None,
    formula: str = _FORMULA,
    **more: object,
) -> New:
    """It has started, unless `StartTime` is None. `money` has fields of its `Financials`."""
    financials = {
        "Buyins": offer(100),
        "Rebuys": offer(100, Allow=False),
        "AddOns": offer(50, Allow=False),
        "FixedRake": new("FixedRakeConfig", Type=0, Real=rake(0)),
        "PointsForHit": 0,
        "PointsForPlaying": new("UserFormula", Text=formula),
    }
    steps = [level(100), level(200), new("GameBreak", Minutes=10, ChipUp=True), *(level(200 * n) for n in range(2, 22))]
    usual = {
        "UUID": "the-event",
        "Title": "Club night",
        "Financials": New("FinancialConfig", financials | (money or {})),
        "Players": new(
            "GamePlayers",
            Players=New("Map", {one.argument["UUID"]: one for one in players}),
            Chops=new("GameChops", Chops=list(chops)),
            Config=new("GamePlayersConfig", TrackPlayers=True, FullCreditHit=True),
        ),
        "Levels": new("GameLevels", Levels=steps),
        "Prizes": new("GamePrizes", Prizes=prizes, RoundToNearest=1),
        "Tables": new("GameTables", Tables=list(tables)),
        "StartTime": START,
        "CurrentLevel": 0,
        "CurrentPeriodDuration": 1200,
        "AccumulatedSeconds": 0,
    }
    return New("Tournament", usual | more)


def saved(event: New, version: str = "3.7.2", layout: New | None = None) -> bytes:
    old = version < "3.7"
    return written({"V": version, "T": event, "L": layout}, old_maps=old).encode("cp1252" if old else "utf-8")


def club_night(number: int) -> bytes:
    """Returns a finished night of about 200 KB. As in a real save, most of that is layout and history."""
    chance = Random(number)
    start = START - number * 7 * 24 * 60 * MINUTE
    names = chance.sample([f"Member {n}" for n in range(1, 61)], 20)
    players = []
    for position, name in enumerate(names):
        lost = [chance.randint(1, 60)] * (chance.random() < 0.3) + [300 - 10 * position] * bool(position)
        buy_ins = [
            buy_in(Time=start, Rake=rake(10), out=(start - START) / MINUTE + at, by=(chance.choice(names[:3]),))
            for at in lost
        ]
        players.append(player(name, *buy_ins, *[buy_in(Time=start)] * (not position)))
    told = "bought-in (Fee: 100.00, Rake: 10.00, Chips: 5,000, Points: 0.00, Profile: Usual)"
    history = [
        new("GameHistoryItem", Time=start + n, Text=f"{chance.choice(names)} {told}", Source=0) for n in range(200)
    ]
    event = tournament(
        players,
        [prize(1, 1000), prize(2, 600), prize(3, 400)],
        tables=(table("Table 1", names[0]),),
        Title=f"Club night {number}",
        LeagueName="Club league",
        SeasonName=f"Season {number // 50 + 1}",
        StartTime=start,
        EndTime=start + 300 * MINUTE,
        History=new("GameHistory", History=history),
        Events=_announcements(),
    )
    return saved(event, layout=new("LO.Layout", Cells=New("Map", {f"Cell {n}": _cell() for n in range(130)})))


def _announcements() -> New:
    def announcement(ante: int) -> New:
        when = new("UserFormula", Text=f"isRound and (ante = {ante}) and (secondsElapsed = 6)", Strict=False)
        actions = [new("GameEventAction", Type=kind, Data=new("DO", Sound=f"Ante {ante}")) for kind in (0, 4)]
        return new("GameEvent", Description=f"Ante {ante}", Trigger=0, Conditions=when, Actions=actions, Omit=False)

    sounds = [new("Sound", Name=f"Ante {ante}", Path=f"sounds\\{ante}.wav") for ante in range(100)]
    return new("GameEvents", Sounds=sounds, Events=[announcement(ante) for ante in range(70)])


def _cell() -> New:
    def align() -> New:
        return new("Alignment", Horizontal="center", Vertical="middle")

    shadow = new("FontShadow", On=False, OffsetX=3, OffsetY=3, Color="black")
    gradient = new(
        "Gradient", ColorFrom="transparent", ColorTo="transparent", Type=0, FGColor="transparent", BGColor="transparent"
    )
    font = new(
        "Font",
        Name="Arial",
        Size=24,
        Bold=False,
        Italic=False,
        Shadow=shadow,
        Color="#ffffff",
        BGColor="#003700",
        Underline=False,
        Grad=gradient,
    )
    sides = {side: new("SBorder", Color="#fff", Size=0, Type=0) for side in ("Top", "Right", "Bottom", "Left")}
    look = new(
        "LO.VisProps",
        Font=font,
        BGImg=new("BGImage", RepeatMode=0, Align=align()),
        Border=New("OBorder", sides),
        Dims=new("Dimension"),
        Align=align(),
        Styles=New("Map", {}),
    )
    return new(
        "LO.PropSet",
        Name="Default",
        Hide=False,
        VisProps=look,
        Text='<b>Time</b><br><clock seconds="t">',
        RotateText=False,
    )
