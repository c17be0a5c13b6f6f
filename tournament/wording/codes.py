"""The words for stored codes. A spreadsheet in English has the codes themselves, which programs may read."""

from django.utils.translation import gettext_lazy, pgettext_lazy

_TENDERS = {
    "cash": gettext_lazy("Cash"),
    "chips": gettext_lazy("Chips"),
    "card": pgettext_lazy("tender", "Card"),
    "ticket": gettext_lazy("Ticket"),
}
_ROLES = {
    "director": pgettext_lazy("role, inside a sentence", "director"),
    "floor": pgettext_lazy("role, inside a sentence", "floor"),
    "cashier": pgettext_lazy("role, inside a sentence", "cashier"),
    "tablet": pgettext_lazy("role, inside a sentence", "dealer’s tablet"),
}
_IN_A_CELL = {
    "cash": pgettext_lazy("tender", "cash"),
    "chips": pgettext_lazy("tender", "chips"),
    "card": pgettext_lazy("tender", "card"),
    "ticket": pgettext_lazy("tender", "ticket"),
    "entry": pgettext_lazy("kind of ledger line", "entry"),
    "rebuy": pgettext_lazy("kind of ledger line", "rebuy"),
    "add_on": pgettext_lazy("kind of ledger line", "add_on"),
    "payout": pgettext_lazy("kind of ledger line", "payout"),
    "void": pgettext_lazy("kind of ledger line", "void"),
    "fund": pgettext_lazy("kind of ledger line", "fund"),
    "skipped": pgettext_lazy("kind of ledger line", "skipped"),
    "fixed_rake": pgettext_lazy("kind of ledger line", "fixed_rake"),
    "added_money": pgettext_lazy("kind of ledger line", "added_money"),
    "playing": pgettext_lazy("status of an entry", "playing"),
    "alternate": pgettext_lazy("status of an entry", "alternate"),
    "bagged": pgettext_lazy("status of an entry", "bagged"),
    "out": pgettext_lazy("status of an entry", "out"),
    "cancelled": pgettext_lazy("status of an entry", "cancelled"),
}


def tender_name(tender: str) -> str:
    return str(_TENDERS.get(tender, tender))


def role_name(role: str) -> str:
    return str(_ROLES[role])


def in_a_cell(code: str) -> str:
    """Words a tender, a ledger line's kind or an entry's status."""
    return str(_IN_A_CELL.get(code, code))
