"""Double entry: the accounts that each flow is posted to."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

from rules.books.flows import Flows


class Account(IntEnum):
    """The numbers are in files that accountants import, so they never change."""

    CASH = 1000
    CHIPS = 1010
    CARD = 1020
    TICKETS_WITHOUT_CODE = 1030
    BEFORE_IMPORT = 1040
    PLAYERS = 2000  # prizes and bounties together, since older payouts do not say which they were
    TICKETS = 2010
    STAFF_SHARE = 2020
    TAX_WITHHELD = 2030
    LEAGUE_FUNDS = 2040
    FEES = 4000
    OVERLAY = 5000


_TENDERS = {"cash": Account.CASH, "chips": Account.CHIPS, "card": Account.CARD}


def postings(by_tender: Iterable[tuple[str, Flows]]) -> dict[Account, int]:
    """Returns one transaction, with its debits first. A debit is above zero, and a credit below."""
    sums: Counter[Account] = Counter()
    for tender, flows in by_tender:
        if tender in _TENDERS:
            sums[_TENDERS[tender]] += flows.net
        sums[Account.TICKETS] += flows.tickets_spent - flows.tickets_issued
        sums[Account.TICKETS_WITHOUT_CODE] += flows.tickets_without_code
        sums[Account.OVERLAY] += flows.overlay
        sums[Account.PLAYERS] += flows.prizes_paid - flows.buy_ins - flows.bounties - flows.overlay - flows.from_fund
        sums[Account.LEAGUE_FUNDS] += flows.from_fund - flows.fund_share
        sums[Account.BEFORE_IMPORT] += flows.from_import
        sums[Account.PLAYERS] -= flows.from_import
        sums[Account.FEES] -= flows.fees
        sums[Account.STAFF_SHARE] -= flows.staff_share
        sums[Account.TAX_WITHHELD] -= flows.withheld
    return {account: sums[account] for account in sorted(sums, key=lambda one: (sums[one] < 0, one)) if sums[account]}
