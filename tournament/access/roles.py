"""The sets of roles that commands name, and the roles that may make each kind of read."""

from tournament.models import Role

Roles = frozenset[Role]

DIRECTOR = frozenset({Role.DIRECTOR})
FLOOR = DIRECTOR | {Role.FLOOR}
CASHIERS = DIRECTOR | {Role.CASHIER}
STAFF = FLOOR | CASHIERS
# A tablet acts at its own table only, which each command that admits one must check.
DEALERS = FLOOR | {Role.TABLET}
EVERYONE = STAFF | DEALERS

READS = {
    "read-table": EVERYONE,
    "read-floor": STAFF,
    "read-players": STAFF,
    "tools": STAFF,
    "read-devices": FLOOR,
    "read-money": CASHIERS,
    "export-player": DIRECTOR,
    "read-books": DIRECTOR,  # of the whole venue; "read-money" gives the caller's own drawer
    "read-staff": DIRECTOR,
    "read-status": DIRECTOR,
    "read-venue-log": DIRECTOR,
    "read-members": DIRECTOR,
    "download-site": DIRECTOR,
    "backup": DIRECTOR,
    "standby": DIRECTOR,
}
