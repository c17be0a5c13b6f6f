"""All money taken is paid, kept, owed or still to be won, and every page and download says the same."""

from decimal import Decimal

from tests.support.paper import rows_in, words_in
from tournament import instants
from tournament.access.callers import the_server
from tournament.exports.downloads import make
from tournament.models import Entry, Line
from tournament.queries.reader import TournamentReader, find
from tournament.queries.standings import Standings
from tournament.views.money.dues import money_view


def _page(tournament):
    return money_view(TournamentReader(find(tournament), instants.now()), the_server("Tests"))


def _total(rows, *columns):
    return sum(int(Decimal(row[column] or 0) * 100) for row in rows for column in columns)


def _dollars(cents):
    return f"{'-' * (cents < 0)}${abs(cents) / 100:,.2f}".removesuffix(".00")


def _still_to_win(pool):
    """From where the money lies, and not from what is left over."""
    main, entries = pool.main, Entry.objects.filter(tournament__in=pool.played)
    if main.finished_at is not None:
        return 0
    on_heads = sum(entry.bounty for entry in entries if entry.status in Entry.LIVE)
    sealed = sum(amount * left for amount, _all, left in main.envelopes or ())
    if main.bounty_kind == "mystery" and not main.envelopes:
        sealed = sum(line.bounty for line in Line.objects.filter(tournament__in=pool.played))
    return on_heads + sealed + pool.total - sum(Standings(pool).prizes.values())


def check_the_books(main, *, report=False):
    pool, money = TournamentReader(find(main), instants.now()).pool, _page(main)
    ledger, entries = (rows_in(make(main, f"{name}.csv")) for name in ("ledger", "entries"))
    kept, funded = money["fees"] + money["staff"], money["fund_share"] - money["from_fund"]
    assert _total(ledger, "Amount") + money["overlay"] == kept + funded + money["owed"] + _still_to_win(pool)
    assert money["still_to_win"] == _still_to_win(pool)
    played = [row for row in ledger if row["Tournament"] in {member.name for member in pool.played}]
    assert (_total(played, "Fee", "Staff"), -_total(ledger, "Payout")) == (kept, money["paid"])
    assert _total(entries, "Paid") == money["paid"]
    assert _total(entries, "Owed", "Bounty not awarded") + money["unassigned"] == money["owed"]
    everyone_has_a_place = pool.main.players_left and (not pool.flights or pool.all_gathered)
    assert not money["unassigned"] or money["problem"] or not everyone_has_a_place
    for page in (money, *(_page(flight.pk) for flight in pool.flights)):
        listed = sum(e["owed"] for e in page["payouts"] + page["payouts_elsewhere"])
        assert listed + sum(e["unawarded"] for e in page["unawarded"]) + page["unassigned"] == money["owed"]
    if report:
        text, paid, owed = words_in(make(main, "report.pdf")), _dollars(money["paid"]), _dollars(money["owed"])
        assert f"Paid out {paid} Owed {owed} " in text
        assert f" {paid} {owed} " in text.partition("Bounties Paid Owed")[2].partition("Total")[2]
