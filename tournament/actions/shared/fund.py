"""Paying into a league's fund, and moving it to and from the pool of its final."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.engine import keys
from tournament.engine.context import TournamentChanges
from tournament.models import League, Tournament
from tournament.queries.leagues.fund import currency_of, fund_of, in_the_pool_of
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_MOVED = Fact("fund_moved", gettext_lazy("Moved %(amount)s from the league's fund into the pool."))
_GIVEN_BACK = Fact("fund_given_back", gettext_lazy("Gave %(amount)s back to the league's fund."))


def require_a_fund_for_the_share(tournament: Tournament) -> None:
    """Refuses a share of each entry that has no league to go to, or is in another currency than that league's fund."""
    if not tournament.fund_share:
        return
    league = League.objects.filter(pk=tournament.fund_league or 0).first()
    if league is None:
        sentence = _("The league fund share needs a league. Choose one among the stakes, or clear the share.")
        raise Malformed("no_fund", sentence, fields=["fund_league"])
    require_the_funds_currency(league, tournament)


def require_the_funds_currency(league: League, tournament: Tournament) -> None:
    currency = currency_of(league.pk)
    if currency is None:  # the first money decides, so two desks must not both be first
        League.objects.select_for_update(no_key=True).get(pk=league.pk)
        currency = currency_of(league.pk)
    if currency and currency != (tournament.currency, tournament.digits):
        sentence = _("The fund of %(name)s is in %(code)s, and this event is in %(other)s.")
        codes = {"name": league.name, "code": currency.currency, "other": tournament.currency}
        raise Refusal("other_currency", sentence % codes)


def bring_the_fund_in(changes: TournamentChanges) -> int:
    """Moves what the fund holds into a final's pool, and returns it. If refunds have left it short, the pool repays."""
    final = changes.tournament
    fund = fund_of(final.final_of_id) if final.final_of_id else None
    if fund is None or (fund.currency, fund.digits) != (final.currency, final.digits):
        return 0
    amount = max(fund.balance, -in_the_pool_of(final.pk))
    _move(changes, amount)
    return amount


def give_the_fund_back(changes: TournamentChanges) -> None:
    if changes.tournament.final_of_id:
        _move(changes, -in_the_pool_of(changes.tournament.pk))


def _move(changes: TournamentChanges, amount: int) -> None:
    if amount:
        changes.ledger.from_fund(changes.tournament.final_of_id or 0, amount)
        changes.wrote.add(keys.FUND)
        changes.read.add(keys.field("to_play_for"))
        changes.record((_MOVED if amount > 0 else _GIVEN_BACK)(amount=abs(amount)))
