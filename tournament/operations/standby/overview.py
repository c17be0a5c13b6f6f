"""How the venue's two computers stand, as either one knows it."""

from typing import Literal

from typing_extensions import TypedDict

from tournament import duty, instants
from tournament.models import Token
from tournament.models.access import fingerprint
from tournament.operations.standby import following, left_behind, looks, papers, watching
from tournament.operations.standby.following import Follower

_OtherIs = Literal["standby", "server", "replaced"]


class OtherView(TypedDict):
    """The other computer. `heard_seconds` ago it was last heard from, or null if not since this one started."""

    url: str
    duty: _OtherIs
    heard_seconds: int | None
    release: str | None
    token: str | None  # the name of the one that they share
    left_behind: int


class CopyView(TypedDict):
    """The standby's copy has all from before `current_at`, which is `behind_ms` ago."""

    current_at: str
    behind_ms: int


class StandbyView(TypedDict):
    duty: duty.Duty
    took_over_at: str | None  # the latest take-over that it knows of
    release: str
    other: OtherView | None
    copy: CopyView | None
    problem: str | None
    can_take_over: bool
    left_behind: int | None  # null until a replaced server has been told where the copy ended


def overview() -> StandbyView:
    if follower := following.follower:
        return _of_a_standby(follower)
    known = duty.standing()
    heard = looks.heard() if known["duty"] == "server" else None
    unlisted = known["duty"] == "replaced" and not left_behind.is_listed()
    return {
        "duty": known["duty"],
        "took_over_at": instants.iso(duty.latest_term()) if duty.latest_term() else None,
        "release": papers.release(),
        "other": _partner(known, heard),
        "copy": _copy(heard["current_at"], instants.now()) if heard else None,
        "problem": looks.problem(),
        "can_take_over": False,
        "left_behind": None if unlisted else left_behind.count(),
    }


def _partner(known: duty.Standing, heard: looks.Heard | None) -> OtherView | None:
    partner = known["partner"]
    if partner is None:
        return None
    seen = watching.seen()
    at = heard["at"] if heard else seen.at if seen else None
    is_now: _OtherIs = "server" if known["duty"] == "replaced" else "standby" if partner["follows"] else "replaced"
    tokens = Token.objects.filter(fingerprint=fingerprint(partner["token"]), revoked_at=None)
    return {
        "url": partner["url"],
        "duty": is_now,
        "heard_seconds": None if at is None else max(0, instants.now() - at) // 1000,
        "release": heard["release"] if heard else None,
        "token": tokens.values_list("name", flat=True).first(),
        "left_behind": seen.left_behind if seen else 0,
    }


def _of_a_standby(follower: Follower) -> StandbyView:
    now, known, trouble = follower.now(), follower.known, follower.trouble
    return {
        "duty": "standby",
        "took_over_at": instants.iso(known["term"]) if known["term"] else None,
        "release": papers.release(),
        "other": {
            "url": known["url"],
            "duty": "server",
            "heard_seconds": None if follower.heard_at is None else max(0, now - follower.heard_at) // 1000,
            "release": known["papers"]["release"],
            "token": None,
            "left_behind": 0,
        },
        "copy": _copy(follower.current_at, now),
        "problem": trouble.detail if trouble else None,
        "can_take_over": follower.current_at is not None and not follower.too_old(),
        "left_behind": left_behind.count(),
    }


def _copy(current_at: int | None, now: int) -> CopyView | None:
    if current_at is None:
        return None
    return {"current_at": instants.iso(current_at), "behind_ms": max(0, now - current_at)}
