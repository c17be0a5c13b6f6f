"""The names that the log and the screens give to the senders of commands."""

from django.utils.translation import gettext as _


def dealer_name(table: int) -> str:
    return _("Dealer, table %(table)d") % {"table": table}


def device_name(caller: str, address: str) -> str:
    """Says what a caller, such as "staff:3", sent a command from."""
    kind, _colon, number = caller.partition(":")
    if kind == "staff":
        return _("Browser at %(at)s") % {"at": address}
    if kind == "device":
        return _("Tablet %(number)d") % {"number": int(number)}
    return _("API") if kind == "token" else _("Server")
