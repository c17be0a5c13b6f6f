"""Whether a caller may send a command or make a read. A name that nothing declares is refused to everyone."""

from django.utils.translation import gettext as _

from tournament.access.callers import Caller
from tournament.access.roles import READS, Roles
from tournament.engine.registry import COMMANDS
from tournament.models import Role
from tournament.refusal import Forbidden
from tournament.wording.codes import role_name


def _roles_for(action: str) -> Roles:
    return COMMANDS[action].roles if action in COMMANDS else READS.get(action, frozenset())


def may(caller: Caller, action: str) -> bool:
    return caller.role in _roles_for(action)


def allowed(caller: Caller) -> list[str]:
    return [action for action in (*READS, *COMMANDS) if may(caller, action)]


def require(caller: Caller, action: str) -> None:
    if not may(caller, action):
        roles = ", ".join(role_name(role) for role in Role if role in _roles_for(action))
        raise Forbidden("not_allowed", _("Your role may not do this. It is for: %(roles)s.") % {"roles": roles})
