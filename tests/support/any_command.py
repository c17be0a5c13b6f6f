"""Plausible commands for a tournament as it stands, in a random order."""

from datetime import datetime

from tests.support.api import iso, levels
from tests.support.games import mixed

OFTEN = {
    "hand-for-hand": 2,
    "bust": 5,
    "undo": 7,
    "obey": 5,
    "deal": 4,
    "set-game": 2,
    "entries": 4,
    "arrive": 3,
    "end": 0.15,
    "bag-all": 0.4,
    "start": 4,
    "open-seating": 2,
    "cancel": 0.05,
}
OFTEN |= dict.fromkeys(("next-day", "cancel-deal", "close-call", "award-bounty", "seat", "pay", "next-round"), 4)
OFTEN |= dict.fromkeys(("end-hand", "end-round", "all-in", "call-alternate", "skip-alternate"), 3)


def bodies(chance, done, version, state, entries):
    pick = chance.choice

    def entry(*statuses):
        return pick([e["id"] for e in entries if e["status"] in statuses] or [1])

    table = pick(state["tables"] or [{"number": 1, "seats": [], "hand": 0}])
    here = {"table": table["number"]}
    at_it = chance.sample([seat["entry"] for seat in table["seats"]], len(table["seats"])) or [1]
    playing, out, waiting, anyone = (
        {"entry": entry(*s)} for s in (["playing"], ["out"], ["alternate"], ["playing", "out"])
    )
    why, on = {"reason": "Because"}, {"on": chance.random() < 0.7}
    now = int(datetime.fromisoformat(state["clock"]["as_of"]).timestamp() * 1000)
    left = [e["id"] for e in entries if e["status"] != "out"]
    pool = state["prize_pool"]
    walking = [seat["entry"] for t in state["tables"] for seat in t["seats"] if seat["state"] == "incoming"]
    due = [e["id"] for e in entries if e["prize"] or e["owed"]]
    simple = "start end redraw end-round next-day next-round cancel-deal mystery last-hands open-seating"
    choices = {name: {} for name in simple.split()} | {
        "undo": {"version": max(1, version - pick([0, 0, 1, 2, 3, 5, 8]))},
        "entries": {
            "players": [{"name": "Again", "card": str(card)} for card in chance.sample(range(18), pick([1, 1, 3]))]
        },
        "deal": here | {"hand": table["hand"] + 1},
        "set-button": here | {"big_blind": chance.randint(1, 4)} | pick([{}, {"small_blind": None}]),
        "set-game": pick([here, here | {"in_progress": True}, {}]) | {"game": pick(["razz", "limit_holdem"])},
        "bust": {"players": [{"entry": e, "stack": pick([1, 2])} for e in at_it[: pick([1, 1, 2])]]}
        | pick([{}, {"by": at_it[-2:]}, {"by": at_it[-1:]}, {"at": iso(now - 100_000)}]),
        "move": playing | {"to_table": table["number"], "to_seat": pick([None, None, 1, 3]), "arrived": not on["on"]},
        "arrive": {"entry": pick(walking or [1])},
        "open-table": {"seat_alternates": on["on"]},
        "resize-table": here | {"size": chance.randint(2, 7)},
        "clock": pick([{"action": "pause"}, {"action": "resume"}, {"action": "add", "seconds": -500}]),
        "structure": {"levels": pick([levels(*chance.choices([5, 20], k=5)), mixed(["razz"], minutes=5)])},
        "settings": pick([{"hold_breaking": on["on"]}, {"button_rule": "moving"}, {"late_registration": 1}]),
        "stakes": {"guarantee": pick([0, 20_000])},
        "registration": {"open": on["on"]},
        "hand-for-hand": on,
        "call-count": on,
        "shot-clock": on,
        "time-bank": anyone,
        "set-time-banks": playing | {"banks": 2},
        "penalty": playing | {"hands": 2},
        "claim": {"item": f"call:{table['number']}"},
        "message": {"text": pick(["", "Hello"])},
        "cancel": why,
        "show": {"view": "seats"},
        "print": {"receipt": 1},
        "rename": anyone | {"name": pick(["A", "B"]), "anonymous": on["on"]},
        "disqualify": playing | why,
        "reinstate": out | why,
        "swap-bust": out | why | {"instead": entry("playing")},
        "place-bust": out | why | {"before": entry("out")},
        "tie-busts": out | why | {"other": entry("out")},
        "swap-seats": playing | why | {"other": entry("playing")},
        "award-bounty": out | {"by": [entry("playing", "out")]},
        "knocked-out": out | {"by": pick([[], [entry("playing", "out")]])} | pick([{}, {}, {"rebuy": 1}]),
        "void": why | {"receipt": chance.randint(1, len(entries) + 4)},
        "confirm": {"entry": pick(due or [1])},
        "pay": {"entry": pick(due or [1])},
        "payouts": {"places": pick([None, 3, 8])},
        "prizes": {"prizes": [pool - 2 * (pool // 4), pool // 4, pool // 4]},
        "prize-deal": {
            "amounts": [{"entry": e, "amount": pool // len(left)} for e in left] or [],
            "to_play_for": pool % max(1, len(left)),
        },
        "count": {"stacks": [{"entry": e, "stack": 900} for e in at_it]},
        "bag": {"stacks": [{"entry": at_it[0], "stack": 900}]},
        "last-hands": {"hands": pick([None, 0])},
        "colour-up": {"chips": pick([-30, 70])},
    }
    choices |= dict.fromkeys(("break-table", "end-hand", "all-in", "waive-halt", "call", "close-call"), here)
    choices |= dict.fromkeys(("forfeit", "no-show", "rebuy", "add-on"), playing)
    choices |= dict.fromkeys(("seat", "call-alternate", "skip-alternate"), waiting)
    choices |= dict.fromkeys(("lock-seat", "absent"), playing | on)
    if len(left) < 2:
        del choices["prize-deal"]
    named = {name: (name, body) for name, body in choices.items()}
    if seated := [e["id"] for e in entries if e["status"] == "playing"]:
        named["bag-all"] = "bag", {"stacks": [{"entry": e, "stack": 1000} for e in seated]}
    for order in state["orders"][:1]:
        named["obey"] = {
            "balance": ("move", {"entry": order.get("entry"), "to_table": order.get("to_table")}),
            "break": ("break-table", {"table": order.get("from_table")}),
            "redraw": ("redraw", {}),
        }[order["kind"]]
    leads_to = {name: named[name][0] for name in named} | {"bag-all": "next-day"}
    weights = {name: OFTEN.get(name, 1) * (1 if done[leads_to[name]] else 12) for name in named}  # to reach them all
    return [named[name] for name in sorted(named, key=lambda name: chance.expovariate(weights[name]))]
