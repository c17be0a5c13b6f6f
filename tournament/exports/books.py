"""A period's report and its journal, as spreadsheets. Each row names its currency, and no row adds two together."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.books.flows import COUNTS, Flows
from rules.books.journal import Account, postings
from tournament.exports.sheets import Cell, Sheet, paced, write
from tournament.languages import in_english
from tournament.queries.snapshot import snapshot
from tournament.views.books.period import Period
from tournament.wording.amounts import Currency, major
from tournament.wording.codes import in_a_cell

_HEADINGS = {
    "from": _("From"),
    "to": _("To"),
    "day": _("Gaming day"),
    "tournament": _("Event number"),
    "name": _("Event"),
    "flight_of": _("Flight of"),
    "cashier": _("Cashier"),
    "tender": _("Tender"),
    "currency": _("Currency"),
    "events": _("Events"),
    "players": _("Unique players"),
    "entries": _("Entries"),
    "rebuys": _("Rebuys"),
    "add_ons": _("Add-ons"),
    "buy_ins": _("Buy-ins"),
    "rebuys_and_add_ons": _("Of which rebuys and add-ons"),
    "bounties": _("Bounties"),
    "fees": _("Fees"),
    "staff_share": _("Staff share"),
    "refunds": _("Refunds, already taken off"),
    "prizes_paid": _("Prizes paid"),
    "bounties_paid": _("Of which bounties"),
    "paid_unsplit": _("Of which not split"),
    "withheld": _("Tax withheld"),
    "net": _("Net"),
    "overlay": _("Overlay"),
    "tickets_issued": _("Tickets issued"),
    "tickets_spent": _("Tickets spent"),
    "tickets_without_code": _("Tickets without a code"),
    "prizes_owed": _("Prizes owed"),
    "refunds_due": _("Refunds due"),
    "in_play": _("Still to be won"),
    "tickets": _("Number of tickets outstanding"),
    "tickets_outstanding": _("Tickets outstanding"),
    "fund_share": _("League fund share"),
    "from_fund": _("From league funds"),
    "league_funds": _("League funds"),
    "from_import": _("Prizes paid from imported money"),
}
_DAYS = ("from", "to", "day")
_AS_THEY_ARE = {"tournament", "name", "flight_of", "cashier", "currency", "events", "players", "tickets"}
_RARE = ("fund_share", "from_fund", "league_funds", "from_import")  # these come last, and only in a table that has any
_FLOWS = ("currency", "events", "players", *(name for name in Flows._fields if name not in _RARE))
_OF_LINES = tuple(name for name in _FLOWS if name != "overlay")
_BALANCES = ("prizes_owed", "refunds_due", "in_play", "tickets", "tickets_outstanding")


def _by_event(period: Period) -> list[Mapping[str, Any]]:
    blank = {**dict.fromkeys((*_FLOWS, *_RARE), 0), **dict.fromkeys(("day", "tournament", "flight_of"))}
    earlier = [{**blank, "name": str(_("Earlier events")), **held} for held in period.earlier_balances()]
    return [*period.by_event(), *earlier]


# Each table's title, its part of the report, and its columns
_TABLES: dict[str, tuple[object, Callable[[Period], Sequence[Mapping[str, Any]]], tuple[str, ...]]] = {
    "totals": (_("Totals"), Period.totals, ("from", "to", *_FLOWS)),
    "balances": (_("Balances"), Period.balances, ("to", "currency", *_BALANCES)),
    "events": (_("By event"), _by_event, ("day", "tournament", "name", "flight_of", *_FLOWS, *_BALANCES)),
    "days": (_("By day"), Period.by_day, ("day", *_FLOWS)),
    "cashiers": (_("By cashier"), Period.by_cashier, ("cashier", *_OF_LINES)),
    "tenders": (_("By tender"), Period.by_tender, ("tender", *_OF_LINES)),
}
_ACCOUNTS = {
    Account.CASH: _("Cash"),
    Account.CHIPS: _("Chips"),
    Account.CARD: _("Card payments"),
    Account.TICKETS_WITHOUT_CODE: _("Tickets without a code"),
    Account.BEFORE_IMPORT: _("Money taken before an import"),
    Account.PLAYERS: _("Prizes and bounties payable"),
    Account.TICKETS: _("Tickets outstanding"),
    Account.STAFF_SHARE: _("Staff share payable"),
    Account.TAX_WITHHELD: _("Tax withheld payable"),
    Account.LEAGUE_FUNDS: _("League funds payable"),
    Account.FEES: _("Fee income"),
    Account.OVERLAY: _("Overlay"),
}
_NATURES = {
    "sales": _("Sales"),
    "refunds": _("Refunds"),
    "imported": _("Imported money paid out"),
    "fund": _("League fund"),
    "overlay": _("Overlay"),
    "payouts": _("Payouts"),
}
_one_at_a_time = threading.Lock()  # so that several do not crowd out the taps, or fill the memory

NAMES = {"report.xlsx", *(f"{name}.{kind}" for name in (*_TABLES, "journal") for kind in ("csv", "xlsx"))}


def make(name: str, period: Period) -> bytes:
    """Returns one of `NAMES`. `report.xlsx` has a sheet for each table of the report."""
    which = name.partition(".")[0]
    with _one_at_a_time:
        with snapshot():
            whole = [part for part in _TABLES if part != "balances" or not period.drawer]
            parts = whole if which == "report" else [which]
            sheets = [_journal(period) if part == "journal" else _table(period, part) for part in parts]
            sheets += _skipped(period) if which == "report" else []
        return write(name, sheets, period.pause)


def _table(period: Period, which: str) -> Sheet:
    title, part, columns = _TABLES[which]
    if period.drawer:
        columns = tuple(column for column in columns if column not in ("overlay", *_BALANCES))
    found = part(period)
    columns += tuple(column for column in _RARE if any(row.get(column) for row in found))
    days = {"from": period.first.isoformat(), "to": period.last.isoformat()}
    rows = [_row({**days, **row}, columns) for row in paced(found, period.pause)]
    return Sheet(str(title), [str(_HEADINGS[column]) for column in columns], rows)


def _skipped(period: Period) -> list[Sheet]:
    headings = [_("Event number"), _("Event"), _("First"), _("Last"), _("What"), _("Why")]
    rows: list[list[Cell]] = [
        [gap["tournament"], gap["name"], gap["first"], gap["last"], gap["what"], gap["why"]] for gap in period.skipped()
    ]
    return [Sheet(str(_("Skipped numbers")), list(map(str, headings)), rows)] if rows else []


def _row(row: Mapping[str, Any], columns: Sequence[str]) -> list[Cell]:
    unit = Currency(row["currency"], row["digits"])

    def cell(column: str) -> Cell:
        value: Cell = row[column]
        if column == "tender":
            return in_a_cell(row[column])
        if column in _DAYS:
            return date.fromisoformat(row[column]) if value else None
        return value if column in _AS_THEY_ARE or column in COUNTS else major(row[column], unit)

    return list(map(cell, columns))


@in_english()  # an accounts program matches the accounts by name
def _journal(period: Period) -> Sheet:
    headings = [
        *(_("Transaction"), _("Gaming day"), _("Event number"), _("Event"), _("Pool"), _("What")),
        *(_("Account number"), _("Account"), _("Debit"), _("Credit"), _("Currency")),
    ]
    return Sheet(str(_("Journal")), list(map(str, headings)), list(_postings(period)))


def _postings(period: Period) -> Iterator[list[Cell]]:
    """A transaction is one event's movements of one nature on one day. Its name is the same in every download."""
    natures = {nature: str(label) for nature, label in _NATURES.items()}
    accounts = {account: str(label) for account, label in _ACCOUNTS.items()}
    transactions: dict[tuple[date, int], dict[str, list[tuple[str, Flows]]]] = defaultdict(lambda: defaultdict(list))
    for movement in paced(period.movements, period.pause):
        transactions[movement.day, movement.tournament][movement.nature].append((movement.tender, movement.flows))
    for day, pk in paced(sorted(transactions), period.pause):
        event = period.events.all[pk]
        unit = Currency(event.currency, period.events.digits[event.currency])
        for nature, label in natures.items():
            about: list[Cell] = [f"{nature}-{day:%Y%m%d}-{pk}", day, pk, event.name, event.main, label]
            for account, amount in postings(transactions[day, pk][nature]).items():
                value = major(abs(amount), unit)
                sides = (value, None) if amount > 0 else (None, value)
                yield [*about, account.value, accounts[account], *sides, event.currency]
