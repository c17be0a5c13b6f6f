"""A tournament's lists as spreadsheets. The importers know their headings, so a list can be imported again."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from decimal import Decimal

from django.utils.timezone import localtime, override
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tournament import instants
from tournament.exports.sheets import Cell, Sheet, write
from tournament.models import Tournament, Venue
from tournament.queries.reader import TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.views.event import log
from tournament.views.event.entries import Entries
from tournament.views.event.places import finishers
from tournament.views.money import accounts, gaps
from tournament.views.money.dues import Dues
from tournament.wording.amounts import major
from tournament.wording.codes import in_a_cell
from tournament.wording.headings import of_entries, of_results, of_seats

_Rows = Iterator[list[Cell]]  # the headings first


def _money(reader: TournamentReader, amount: int | None) -> Decimal | None:
    return None if amount is None else major(amount, reader.tournament)


def _when(instant: str) -> datetime:
    return localtime(datetime.fromisoformat(instant))


def _covered(reader: TournamentReader) -> list[Tournament]:
    """Returns the tournaments that a list covers. A main event's lists include its flights, as its totals do."""
    return [reader.tournament] if reader.tournament.flight_of_id else reader.pool.family


def _results(reader: TournamentReader) -> _Rows:
    """Lists the finishers. A player's bounties are the sum over all their entries."""
    bounties: Counter[int] = Counter()
    with_bounties = any(member.bounty for member in reader.pool.family)
    for entry in Dues(reader).entries if with_bounties else ():
        bounties[entry["player"]] += entry["bounties"]
    yield [*of_results()[: 4 + with_bounties]]
    for row in finishers(reader):
        won = [_money(reader, bounties[row.player] or None)] * with_bounties
        yield [row.place, row.name, row.card, _money(reader, row.prize), *won]


def _entries(reader: TournamentReader) -> _Rows:
    yield [*of_entries()]
    covered = {member.pk for member in _covered(reader)}
    for e in Dues(reader).entries:
        if e["tournament"] in covered:
            plain = e["name"], e["card"], in_a_cell(e["status"]), e["table"], e["seat"], e["stack"], e["place"]
            dues = [_money(reader, amount or None) for amount in (e["bounties"], e["paid"], e["owed"], e["unawarded"])]
            yield [*plain, _money(reader, e["prize"]), e["id"], *dues, e["tournament_name"]]


def _seats(reader: TournamentReader) -> _Rows:
    yield [*of_seats()]
    for e in sorted((e for e in Entries(reader).for_staff() if e["table"]), key=lambda e: (e["table"], e["seat"])):
        yield [e["table"], e["seat"], e["name"], e["card"], e["stack"]]


def _ledger(reader: TournamentReader) -> _Rows:
    """Skipped numbers come after the lines, each gap as a row with no receipt and no amount."""
    rows = _lines(reader)
    headings = next(rows)
    yield headings
    yield from rows
    for gap in gaps.of_tournaments(_covered(reader)):
        reason = f"{gap['what']} {gap['why']}"
        cells: dict[Cell, Cell] = {
            pgettext("time of day", "Time"): _when(gap["at"]),
            _("Kind"): in_a_cell("skipped"),
            _("Reason"): reason,
            _("Tournament"): gap["name"],
        }
        yield [cells.get(heading) for heading in headings]


def _lines(reader: TournamentReader) -> _Rows:
    """The columns for tax, for prizes handed to others and for a league's fund come last, and only if there are any."""
    lines = [(member, line) for member in _covered(reader) for line in reversed(accounts.ledger(member, most=None))]
    taxed = any(line["withheld"] for _member, line in lines)
    handed = any(line["handed_to"] for _member, line in lines)
    funded = any(line["fund"] for _member, line in lines)
    yield [
        *(
            _("Receipt"),
            pgettext("time of day", "Time"),
            _("Kind"),
            _("Name"),
            _("Tender"),
            _("Ticket"),
            _("Cashier"),
            _("Reason"),
            _("Approved by"),
            pgettext("verb: the receipt that this one voids", "Voids"),
        ),
        *(
            _("Pool"),
            _("Fee"),
            pgettext("share of a buy-in", "Staff"),
            _("Bounty"),
            _("Payout"),
            _("Amount"),
            _("Chips"),
            _("Tournament"),
        ),
        *[_("Withheld")] * taxed,
        *[_("Handed to")] * handed,
        *[_("League fund")] * funded,
    ]
    for member, line in lines:
        cashier = line["cashier"] if line["drawer"] else _("Imported")
        sale = in_a_cell(line["kind"]), line["name"], in_a_cell(line["tender"]), line["ticket"], cashier
        void = line["reason"], line["approved_by"], line["voids"]
        parts = line["pool"], line["fee"], line["staff"], line["bounty"], line["payout"], line["amount"]
        amounts = [_money(reader, part) for part in parts]
        rare = *[_money(reader, line["withheld"])] * taxed, *[line["handed_to"]] * handed
        fund = [_money(reader, line["fund"])] * funded
        yield [line["receipt"], _when(line["at"]), *sale, *void, *amounts, line["chips"], member.name, *rare, *fund]


def _log(reader: TournamentReader) -> _Rows:
    yield [
        _("Version"),
        pgettext("time of day", "Time"),
        _("Who"),
        _("Device"),
        _("Command"),
        _("What"),
        _("Reason"),
        _("Undoes"),
    ]
    for e in reversed(log.page(reader.tournament, before=None, table=None, entry=None, hands=True, most=None)):
        yield [
            e["version"],
            _when(e["at"]),
            e["who"],
            e["device"],
            e["command"],
            e["summary"],
            e["reason"],
            e["undoes"],
        ]


_LISTS: dict[str, Callable[[TournamentReader], _Rows]] = {
    "results": _results,
    "entries": _entries,
    "seats": _seats,
    "ledger": _ledger,
    "log": _log,
}
_TITLES = {
    "results": gettext_lazy("Results"),
    "entries": gettext_lazy("Entries"),
    "seats": gettext_lazy("Seats"),
    "ledger": gettext_lazy("Ledger"),
    "log": gettext_lazy("Log"),
}
NAMES = {"report.pdf", *(f"{name}.{kind}" for name in _LISTS for kind in ("csv", "xlsx"))}


def make(tournament: int, name: str) -> bytes:
    which, _dot, kind = name.partition(".")
    venue = Venue.get()
    with snapshot(), override(venue.zone):
        reader = TournamentReader(find(tournament), instants.now())
        if kind == "pdf":
            from tournament.exports.closing_report import closing_report  # its libraries are large, and seldom needed

            return closing_report(reader)
        first, *rows = _LISTS[which](reader)
    headings = [str(heading) for heading in first]
    return write(name, [Sheet(str(_TITLES[which]), headings, rows)])
