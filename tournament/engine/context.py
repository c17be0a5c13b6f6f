"""What a command has in hand while it runs."""

from collections.abc import Collection
from functools import cached_property
from random import Random, SystemRandom
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tables.prepared import prepared_objects
from tournament import instants
from tournament.access.callers import Caller
from tournament.engine.entry_changes import EntryChanges
from tournament.engine.ledger_changes import LedgerChanges
from tournament.engine.table_changes import TableChanges
from tournament.models import Role, Tournament
from tournament.queries.reader import TournamentReader, no_such_tournament
from tournament.refusal import Forbidden, Refusal
from tournament.wording.amounts import money

_chance: Random = SystemRandom()


def _with_their_parents(tournaments: Collection[int]) -> QuerySet[Tournament]:
    parents = Tournament.objects.filter(pk__in=tournaments).values("flight_of")
    rows = Tournament.objects.filter(Q(pk__in=tournaments) | Q(pk__in=parents)).order_by("pk")
    return rows.select_for_update(no_key=True)


_locked = prepared_objects(Tournament, _with_their_parents)


class CommandContext:
    """One command. Most work on one tournament; a gather or a pairing works on several."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.shows_state_of: TournamentChanges | None = None  # in place of the reply
        self.changes: dict[int, TournamentChanges] = {}
        self.reply: dict[str, Any] = {}
        self.secrets: dict[str, str] = {}  # sent once, and kept out of the stored reply

    @cached_property
    def now(self) -> int:
        """First read once the lock is held, so that instants rise with versions."""
        return instants.now()

    def on(self, tournament: int) -> "TournamentChanges":
        if tournament not in self.changes:
            self.lock([tournament])
        if tournament not in self.changes:
            raise no_such_tournament()
        return self.changes[tournament]

    def lock(self, tournaments: Collection[int]) -> list["TournamentChanges"]:
        """By id, which puts a parent before its flights."""
        for row in _locked(tournaments):
            if row.pk not in self.changes:
                self.changes[row.pk] = TournamentChanges(self, row)
        return [self.changes[pk] for pk in sorted(tournaments) if pk in self.changes]


class TournamentChanges:
    """A job's changes to one tournament. They become an event if they have a summary."""

    def __init__(self, context: CommandContext, tournament: Tournament) -> None:
        self.context, self.caller, self.now, self.tournament = context, context.caller, context.now, tournament
        self.version = tournament.version + 1
        self.was = dict(vars(tournament))
        self.tables, self.entries = TableChanges(tournament), EntryChanges(tournament)
        self.ledger = LedgerChanges(tournament, context.caller, context.now)
        self.summary = self.reason = ""
        self.drew = False
        self.undoes: int | None = None
        self.touched: set[str] = set()  # beyond what the changes show
        self.wrote: set[str] = set()
        self.read: set[str] = set()
        self.checked_own_table = False

    @property
    def chance(self) -> Random:
        self.drew = True
        return _chance

    @property
    def main(self) -> Tournament:
        """The tournament that holds the pool: this one, or the one that it is a flight of."""
        return self.context.changes[self.tournament.flight_of_id or self.tournament.pk].tournament

    @cached_property
    def before(self) -> TournamentReader:
        """The orders and the like, to be asked before anything is changed."""
        return TournamentReader(self.tournament, self.now)

    @property
    def played(self) -> int:
        return self.tournament.clock_at(self.now).played

    @property
    def by_tablet(self) -> bool:
        return self.caller.role == Role.TABLET

    def own_table(self, *tables: int | None) -> None:
        """A tablet must be at one of these tables."""
        self.checked_own_table = True
        if self.by_tablet and self.caller.table not in tables:
            sentence = _("This tablet is for table %(table)d only.") % {"table": self.caller.table}
            raise Forbidden("not_your_table", sentence)

    def approve_sale(self, reason: str) -> None:
        """Puts a director's reason on what has been rung up."""
        if not reason:
            return
        if self.caller.role != Role.DIRECTOR:
            raise Forbidden("director_only", _("Only a director can give the reason for a sale."))
        self.reason = reason
        for line in self.ledger.lines:
            line.reason, line.approved_by = reason, self.caller.name

    def say(self, sentence: str, **facts: object) -> None:
        self.summary = sentence % facts

    def money(self, amount: int) -> str:
        return money(amount, self.tournament)

    def release_claim(self, item: str) -> None:
        self.tournament.claims = {key: claim for key, claim in self.tournament.claims.items() if key != item}


def stale(sentence: str, *, already: bool = False) -> Refusal:
    """`already`: what was asked for has been done by someone else."""
    return Refusal("stale", sentence, **({"already": True} if already else {}))
