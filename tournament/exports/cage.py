"""The cage's lists as spreadsheets: its records of winners, and each person's cash by day."""

from collections.abc import Callable, Iterator
from datetime import date, datetime

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournament.exports.sheets import Cell, Sheet, paced, write
from tournament.models import Venue
from tournament.queries.snapshot import snapshot
from tournament.views.money.cash import cash_by_day
from tournament.views.money.winners import winners_in
from tournament.wording.amounts import Currency, major
from tournament.wording.codes import in_a_cell

_Rows = Iterator[list[Cell]]  # the headings first
_Pause = Callable[[], None]


def _winners(first: date, last: date, venue: Venue, _pause: _Pause) -> _Rows:
    yield [
        *(
            pgettext("time of day", "Time"),
            _("Name"),
            _("Address"),
            _("Country"),
            _("Documents shown"),
            _("Tax number, last four"),
            _("Player"),
            _("Tournament"),
        ),
        *(
            _("Receipt"),
            _("Tender"),
            _("Currency"),
            _("Won"),
            _("Buy-in"),
            _("Net win"),
            _("Withheld"),
            _("Void"),
            _("Kept until"),
        ),
    ]
    for w in winners_in(first, last, venue):
        who = w["name"], w["address"], w["country"], w["identification"], w["tax_number_end"], w["player"]
        where = w["tournament_name"], w["receipt"], in_a_cell(w["tender"]), w["currency"]
        unit = Currency(w["currency"], w["digits"])
        amounts = [major(amount, unit) for amount in (w["won"], w["buy_in"], w["net"], w["withheld"])]
        at = datetime.fromisoformat(w["at"]).astimezone(venue.zone)
        yield [at, *who, *where, *amounts, _("yes") if w["void"] else None, date.fromisoformat(w["kept_until"])]


def _cash(first: date, last: date, venue: Venue, pause: _Pause) -> _Rows:
    yield [
        _("Gaming day"),
        _("Player"),
        _("Name"),
        _("Card"),
        _("Currency"),
        _("Cash in"),
        _("Cash out"),
        _("Over the sum"),
    ]
    for c in cash_by_day(first, last, venue, pause, only_over=False):
        amounts = [major(amount, Currency(c["currency"], c["digits"])) for amount in (c["cash_in"], c["cash_out"])]
        who = c["player"], c["name"], c["card"]
        yield [date.fromisoformat(c["day"]), *who, c["currency"], *amounts, _("yes") if c["over"] else None]


_LISTS = {"winners": _winners, "cash": _cash}
NAMES = {f"{name}.{kind}" for name in _LISTS for kind in ("csv", "xlsx")}


def make(name: str, first: date, last: date, pause: _Pause) -> bytes:
    which = name.partition(".")[0]
    venue = Venue.get()
    with snapshot():
        top, *rows = paced(_LISTS[which](first, last, venue, pause), pause)
    headings = [str(heading) for heading in top]
    return write(name, [Sheet(_("Winners") if which == "winners" else _("Cash"), headings, rows)], pause)
