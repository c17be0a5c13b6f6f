"""The closing report: entries, pool, fees, prizes, drawers and voids, reconciled."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournament import instants
from tournament.exports.pdf import Section, draw
from tournament.models import Line, Venue
from tournament.queries.pool import PrizePool
from tournament.queries.reader import TournamentReader
from tournament.views.money import accounts, drawers, gaps
from tournament.views.money.accounts import LineView
from tournament.views.money.dues import Dues, DueView, TotalsView
from tournament.wording import amounts, times
from tournament.wording.codes import tender_name
from tournament.wording.mixes import games_played

_Money = Callable[[int], str]
_LETTERS_A_LINE = 110


def closing_report(reader: TournamentReader) -> bytes:
    venue = Venue.get()
    pool = reader.pool
    dues = Dues(reader)
    money = partial(amounts.money, unit=pool.main, locale=venue.locale)
    when = times.on_record(reader.now, venue)
    title = _("Closing report") if pool.main.finished_at else _("Report so far: the tournament is not over")
    title = _("Closing report: the tournament was cancelled") if pool.main.cancelled else title
    lines = _lines(pool)
    sections = [
        *_totals(dues.totals, money),
        _prizes(dues, money),
        *_not_to_the_winner(lines, money),
        *_drawers(pool, money, venue),
        *_tickets_without_a_code(lines, money),
        _voids(lines, money),
        *_skipped(pool),
    ]
    games = ", ".join(games_played(pool.main.steps))
    return draw(pool.main.name, " · ".join(filter(None, [title, games, venue.name, when])), sections)


def _within(name: str, tournament: str, *, is_main: bool) -> str:
    """Adds a flight's name to a player's, since each flight numbers its own receipts and a player may be in several."""
    return name if is_main else f"{name} ({tournament})"


def _lines(pool: PrizePool) -> list[LineView]:
    return [
        {**line, "name": _within(line["name"] or "", member.name, is_main=member == pool.main)}
        for member in pool.family
        for line in reversed(accounts.ledger(member, most=None))
        if line["receipt"]
    ]


def _totals(m: TotalsView, money: _Money) -> list[Section]:
    sold = [(_("Entries"), "entry"), (_("Rebuys"), "rebuy"), (_("Add-ons"), "add_on")]
    came_in = [
        (_("Taken"), m["taken"] - m["imported"]),
        *([(_("Taken before the import, and in no drawer"), m["imported"])] if m["imported"] else []),
        (_("Less refunds"), -m["refunds"]),
        (_("Overlay from the house"), m["overlay"]),
        *([(_("From the league's fund"), m["from_fund"])] if m["from_fund"] else []),
    ]
    goes_to = [
        (_("Prizes"), m["prizes"]),
        (_("Bounties"), m["bounties"]),
        (_("House fees"), m["fees"]),
        (pgettext("share of a buy-in", "Staff"), m["staff"]),
        *([(_("League fund"), m["fund_share"])] if m["fund_share"] else []),
        *([(_("Refunds still owed"), m["refunds_due"])] if m["refunds_due"] else []),
    ]
    total_in = sum(amount for _label, amount in came_in)
    total_out = sum(amount for _label, amount in goes_to)
    held = [
        *((tender_name(tender), amount) for tender, amount in sorted(m["by_tender"].items())),
        (_("Paid out"), m["paid"]),
        *([(_("Of that, tax withheld"), m["withheld"])] if m["withheld"] else []),
        (_("Owed"), m["owed"]),
        *([(_("Still to be won"), m["still_to_win"])] if m["still_to_win"] else []),
    ]

    def section(title: str, rows: list[tuple[str, int]]) -> Section:
        return Section(title, (70, -30), [[label, money(amount)] for label, amount in rows])

    return [
        Section(_("Sold"), (70, -30), [[label, str(m["sold"].get(kind, 0))] for label, kind in sold]),
        section(_("Money in"), [*came_in, (_("Total"), total_in)]),
        section(_("Where it goes"), [*goes_to, (_("Total"), total_out), (_("Difference"), total_in - total_out)]),
        section(_("Held by tender, paid and owed"), held),
    ]


def _prizes(dues: Dues, money: _Money) -> Section:
    def who(entry: DueView) -> str:
        name = _("Refund to %(name)s") % entry if entry["refund"] else entry["name"]
        name = _("%(name)s (held)") % entry if entry["held"] else name
        return _within(name, entry["tournament_name"], is_main=not entry["in_a_flight"])

    due: list[tuple[int | None, str, int, int, int, int]] = [
        (e["place"], who(e), e["prize"] or 0, e["bounties"], e["paid"], e["owed"])
        for e in sorted(dues.payouts, key=lambda e: not e["prize"])
    ]
    due += [
        (None, _("Not awarded: the bounty on %(name)s") % {"name": who(e)}, 0, e["unawarded"], 0, e["unawarded"])
        for e in dues.unawarded
    ]
    if unassigned := dues.totals["unassigned"]:
        due.append((None, _("Not assigned to anyone"), unassigned, 0, 0, unassigned))
    rows = [[str(place or ""), name, *map(money, figures)] for place, name, *figures in due]
    total = ["", _("Total"), *(money(sum(row[2:][column] for row in due)) for column in range(4))]
    headings = [_("Place"), _("Player"), _("Prize"), _("Bounties"), _("Paid"), _("Owed")]
    return Section(_("Prizes"), (7, 37, -15, -13, -15, -13), [headings, *rows, total], headed=True)


def _not_to_the_winner(lines: list[LineView], money: _Money) -> list[Section]:
    rows = [
        [
            str(line["receipt"]),
            str(line["name"]),
            line["handed_to"] or _("Tax withheld"),
            money(-line["payout"] if line["handed_to"] else line["withheld"]),
        ]
        for line in lines
        if line["kind"] == "payout" and not line["void"] and (line["withheld"] or line["handed_to"])
    ]
    headings = [_("Receipt"), _("Player"), _("Went to"), _("Amount")]
    return [Section(_("Kept from winners"), (9, 37, 40, -14), [headings, *rows], headed=True)] if rows else []


def _drawers(pool: PrizePool, money: _Money, venue: Venue) -> list[Section]:
    rows = []
    for drawer in drawers.closing(pool):
        counts = [
            [
                times.date_and_time(instants.of_iso(count["at"]), venue),
                *map(money, (count["opening_float"], count["taken"], count["counted"], count["over"])),
            ]
            for count in drawer.counts
        ]
        first, *later = counts + [[_("Not counted yet"), "", "", "", ""]] * drawer.open
        rows.append([drawer.cashier, money(drawer.cash), *first])
        rows += [[drawer.cashier, "", *count] for count in later]
    headings = [
        _("Cashier"),
        _("Cash here"),
        _("Counted at"),
        _("Float"),
        _("Taken"),
        _("Counted"),
        pgettext("more cash than expected", "Over"),
    ]
    title = _("Drawers: a count covers all tournaments")
    return [Section(title, (20, -13, 18, -11, -13, -13, -12), [headings, *rows], headed=True)] if rows else []


def _tickets_without_a_code(lines: list[LineView], money: _Money) -> list[Section]:
    rows = [
        [
            str(line["receipt"]),
            str(line["name"]),
            line["cashier"],
            line["reason"] or _("None given"),
            money(line["amount"]),
        ]
        for line in lines
        if line["kind"] in Line.SALES and line["tender"] == "ticket" and not line["ticket"] and not line["void"]
    ]
    headings = [_("Receipt"), _("Player"), _("Cashier"), _("Reason"), _("Amount")]
    title = _("Ticket sales without a code")
    return [Section(title, (9, 28, 17, 32, -14), [headings, *rows], headed=True)] if rows else []


def _skipped(pool: PrizePool) -> list[Section]:
    rows = []
    for gap in gaps.of_tournaments(pool.family):
        rows.append([_within(gap["what"], gap["name"] or "", is_main=gap["tournament"] == pool.main.pk)])
        rows += [[line] for line in wrap(gap["why"], _LETTERS_A_LINE)]
    return [Section(_("Skipped numbers"), (100,), rows)] if rows else []


def _voids(lines: list[LineView], money: _Money) -> Section:
    rows = [
        [
            str(line["receipt"]),
            str(line["voids"]),
            str(line["name"]),
            line["reason"],
            line["approved_by"],
            line["cashier"],
            money(line["amount"]),
        ]
        for line in lines
        if line["voids"]
    ]
    headings = [
        _("Receipt"),
        pgettext("verb: the receipt that this one voids", "Voids"),
        _("Player"),
        _("Reason"),
        _("Approved by"),
        _("Drawer"),
        _("Amount"),
    ]
    widths = (8, 7, 22, 23, 14, 14, -12)
    return Section(_("Voids"), widths, [headings, *rows] if rows else [[pgettext("voids", "None")]], headed=bool(rows))
