"""The ledger of money and chips, and the counts of cashiers' drawers."""

from django.db import models
from django.db.models import F, Q


class Line(models.Model):
    """Money or chips that came in (above zero) or went out. Never deleted, and only an erasure changes its text."""

    PARTS = ("pool", "fee", "staff", "bounty", "payout", "withheld", "fund")
    SALES = ("entry", "rebuy", "add_on")
    AMOUNT = F("pool") + F("fee") + F("staff") + F("bounty") + F("payout") + F("withheld") + F("fund")
    IMPORTED = Q(drawer="")  # history from another program's save: it has no receipt, and is never in the books

    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="lines", db_index=False)
    version = models.BigIntegerField()
    at = models.BigIntegerField()
    receipt = models.BigIntegerField(null=True)  # with no gap but a `ReceiptGap`; null where only chips moved
    kind = models.CharField(max_length=20)
    entry = models.ForeignKey("tournament.Entry", models.PROTECT, null=True, related_name="lines")
    tender = models.CharField(max_length=10, default="")
    drawer = models.CharField(max_length=40)  # the caller whose drawer it passed through
    cashier = models.CharField(max_length=100)

    pool = models.BigIntegerField(default=0)
    fee = models.BigIntegerField(default=0)
    staff = models.BigIntegerField(default=0)
    bounty = models.BigIntegerField(default=0)
    payout = models.BigIntegerField(default=0)
    withheld = models.BigIntegerField(default=0)  # tax kept back from `payout`, so it stays in the drawer
    fund = models.BigIntegerField(default=0)  # of `league`. A line with no entry moves it into a final's `pool`
    league = models.ForeignKey("tournament.League", models.PROTECT, null=True, related_name="+", db_index=False)
    for_bounties = models.BigIntegerField(null=True)  # the part of what was paid out that is not prize, where known
    handed_to = models.CharField(max_length=100, null=True)  # noqa: DJ001 (who got a held prize, if not its winner)
    chips = models.BigIntegerField(default=0)
    ticket = models.CharField(max_length=20, default="", db_index=True)  # a satellite's seat, issued or taken

    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    reason = models.CharField(max_length=200, default="")
    approved_by = models.CharField(max_length=100, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "receipt"], name="one_line_a_receipt")]
        indexes = [
            models.Index(fields=["tournament", "version"], name="lines_by_event"),
            models.Index(fields=["at"], name="lines_by_time"),
            models.Index(fields=["league"], condition=models.Q(league__isnull=False), name="lines_by_league"),
        ]

    @property
    def amount(self) -> int:
        return self.pool + self.fee + self.staff + self.bounty + self.payout + self.withheld + self.fund


class DrawerCount(models.Model):
    """A cashier's count of the cash in a drawer. Never changed or deleted."""

    drawer = models.CharField(max_length=40)
    cashier = models.CharField(max_length=100)
    currency = models.CharField(max_length=3)
    at = models.BigIntegerField()
    opening_float = models.BigIntegerField()
    taken = models.BigIntegerField()  # since the count before
    counted = models.BigIntegerField()

    @property
    def over(self) -> int:
        return self.counted - self.opening_float - self.taken
