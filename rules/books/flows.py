"""The figures of a report, from ledger lines. A void counts against whatever it reverses, at the time of the void."""

from collections.abc import Sequence
from typing import NamedTuple


class Parts(NamedTuple):
    """The sums of like lines, as the ledger signs them: money that came in is above zero."""

    pool: int
    fee: int
    staff: int
    bounty: int
    payout: int
    withheld: int
    fund: int


class Flows(NamedTuple):
    """What moved in some stretch of time. Any two in one currency can be added, field by field."""

    entries: int = 0
    rebuys: int = 0
    add_ons: int = 0
    buy_ins: int = 0  # all that went to prize pools
    rebuys_and_add_ons: int = 0  # of `buy_ins`
    bounties: int = 0
    fees: int = 0
    staff_share: int = 0
    refunds: int = 0  # already taken off the figures above
    prizes_paid: int = 0
    bounties_paid: int = 0  # of `prizes_paid`
    paid_unsplit: int = 0  # of `prizes_paid`: stored without saying how much was for bounties
    withheld: int = 0
    net: int = 0
    overlay: int = 0  # no money moves, so it is not in `net`
    tickets_issued: int = 0  # of `prizes_paid`
    tickets_spent: int = 0
    tickets_without_code: int = 0
    fund_share: int = 0  # of entries, for leagues' funds
    from_fund: int = 0  # into the pools of finals. No money moves, so it is not in `net`
    from_import: int = 0  # of `prizes_paid`: money that was taken before its event was imported

    def times(self, factor: int) -> "Flows":
        """Returns the same in a minor unit that is so many times smaller."""
        return self._replace(**{name: getattr(self, name) * factor for name in AMOUNTS})


COUNTS = Flows._fields[:3]
AMOUNTS = Flows._fields[3:]


def added(flows: Sequence[Flows]) -> Flows:
    return flows[0] if len(flows) == 1 else Flows(*map(sum, zip(*flows, strict=True)))


def of_sales(kind: str, lines: int, parts: Parts, *, void: bool, by_ticket: bool, coded: bool) -> Flows:
    count = -lines if void else lines
    net = sum(parts)
    return Flows(
        entries=count if kind == "entry" else 0,
        rebuys=count if kind == "rebuy" else 0,
        add_ons=count if kind == "add_on" else 0,
        buy_ins=parts.pool,
        rebuys_and_add_ons=0 if kind == "entry" else parts.pool,
        bounties=parts.bounty,
        fees=parts.fee,
        staff_share=parts.staff,
        fund_share=parts.fund,
        refunds=-net if void else 0,
        net=net,
        tickets_spent=net if coded else 0,
        tickets_without_code=net if by_ticket and not coded else 0,
    )


def of_payouts(parts: Parts, for_bounties: int, unsplit: int, *, coded: bool) -> Flows:
    net = sum(parts)
    return Flows(
        prizes_paid=-parts.payout,
        bounties_paid=for_bounties,
        paid_unsplit=unsplit,
        withheld=parts.withheld,
        net=net,
        tickets_issued=-net if coded else 0,
    )
