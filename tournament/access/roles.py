"""Who may do what. A command or a read that is not listed here is refused to everyone."""

from django.utils.translation import gettext as _

from tournament.access.callers import Caller
from tournament.models import Role
from tournament.refusal import Forbidden

_D, _F, _C, _T = Role.DIRECTOR, Role.FLOOR, Role.CASHIER, Role.TABLET

_TABLE = {
    # A tablet does these at its own table only.
    (_D, _F, _C, _T): "read-table undo cancel-key",
    (_D, _F, _T): "deal set-button bust move break-table arrive absent end-hand all-in call close-call count bag",
    (_D, _F, _C): "read-floor read-players tools entries rebuy add-on rename player print claim",
    (_D, _F): """
        open-table resize-table redraw clock hand-for-hand end-round waive-halt lock-seat penalty
        seat call-alternate skip-alternate no-show forfeit swap-seats swap-bust place-bust tie-busts
        confirm award-bounty call-count colour-up message show pair revoke-device read-devices
    """,
    (_D, _C): "read-money pay count-drawer",
    (_D,): """
        create start end settings structure registration disqualify reinstate
        stakes payouts prizes prize-deal cancel-deal void
        last-hands next-day gather next-round mystery
        venue logo room delete-room preset delete-preset bar merge-players
        staff token revoke-token read-staff read-status backup
        welcome first-director redeem
    """,
}
MAY = {action: frozenset(roles) for roles, actions in _TABLE.items() for action in actions.split()}


def may(caller: Caller, action: str) -> bool:
    return caller.role in MAY.get(action, ())


def allowed(caller: Caller) -> list[str]:
    return [action for action in MAY if may(caller, action)]


def require(caller: Caller, action: str) -> None:
    if not may(caller, action):
        roles = ", ".join(str(role.label).lower() for role in Role if role in MAY.get(action, ()))
        raise Forbidden("not_allowed", _("Your role may not do this. It is for: %(roles)s.") % {"roles": roles})
