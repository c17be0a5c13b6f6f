"""Satellite tickets, as the desk finds them."""

from typing_extensions import TypedDict

from tournament.models import Line


class TicketView(TypedDict):
    code: str
    player: int
    name: str
    won_in: str
    used: bool


def as_issued(typed: str) -> str:
    return typed.upper().replace(" ", "").replace("-", "")


def ticket(typed: str) -> TicketView | None:
    """Returns the ticket with this code, and who won it."""
    code = as_issued(typed)
    if not code:
        return None
    lines = list(Line.objects.filter(ticket=code, reversal=None).select_related("tournament", "entry__player"))
    won = next((line for line in lines if line.kind == "payout"), None)
    if won is None or won.entry is None:
        return None
    player = won.entry.player.merged_into or won.entry.player
    used = any(line.kind == "entry" for line in lines)
    return {"code": code, "player": player.pk, "name": player.name, "won_in": won.tournament.name, "used": used}
