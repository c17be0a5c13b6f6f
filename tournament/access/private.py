"""The details of a player that only some staff may read or write."""

from tournament.access.callers import Caller
from tournament.access.roles import CASHIERS, DIRECTOR, FLOOR

_PRIVATE = {
    "birth_date": CASHIERS,  # the cage checks ages and identities
    "email": CASHIERS,
    "phone": CASHIERS,
    "address": CASHIERS,
    "spent": CASHIERS,
    "net": CASHIERS,
    "owed": CASHIERS,
    "notes": FLOOR,
    "barred_reason": DIRECTOR,
}


def hidden_from(caller: Caller) -> set[str]:
    return {field for field, roles in _PRIVATE.items() if caller.role not in roles}
