"""The context of one command, and the changes that it collects."""

from collections.abc import Collection
from functools import cached_property
from random import Random, SystemRandom

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tables.prepared import prepared_objects
from tables.undoing import columns
from tournament import instants
from tournament.access.callers import Caller
from tournament.engine.entry_changes import Change, EntryChanges, differences
from tournament.engine.keys import Conflict, Touch
from tournament.engine.ledger_changes import LedgerChanges
from tournament.engine.table_changes import TableChanges
from tournament.models import Role, Tournament
from tournament.queries.reader import TournamentReader, no_such_tournament
from tournament.refusal import Forbidden, Refusal
from tournament.wording.amounts import money
from tournament.wording.facts import StoredFact

_chance: Random = SystemRandom()


def _with_their_parents(tournaments: Collection[int]) -> QuerySet[Tournament]:
    parents = Tournament.objects.filter(pk__in=tournaments).values("flight_of")
    rows = Tournament.objects.filter(Q(pk__in=tournaments) | Q(pk__in=parents)).order_by("pk")
    return rows.select_for_update(no_key=True)


_locked = prepared_objects(Tournament, _with_their_parents)


class CommandContext:
    """The context of one command. Most change one tournament; a gather or a pairing changes several."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.changes: dict[int, TournamentChanges] = {}  # for each tournament that it has locked
        self.facts: list[StoredFact] = []

    @cached_property
    def now(self) -> int:
        """The command's instant. It is first read once the lock is held, so that instants rise with versions."""
        return instants.now()

    def record(self, fact: StoredFact) -> None:
        """Adds a fact to the venue's log."""
        self.facts.append(fact)

    def on(self, tournament: int) -> "TournamentChanges":
        """Locks a tournament, and returns the command's changes to it."""
        if tournament not in self.changes:
            self.lock([tournament])
        if tournament not in self.changes:
            raise no_such_tournament()
        return self.changes[tournament]

    def lock(self, tournaments: Collection[int]) -> list["TournamentChanges"]:
        """Locks these tournaments and their main events in order of id, so that two commands cannot deadlock."""
        wanted = [pk for pk in tournaments if pk not in self.changes]
        for row in _locked(wanted) if wanted else ():
            if row.pk not in self.changes:
                self.adopt(row)
        return [self.changes[pk] for pk in sorted(tournaments) if pk in self.changes]

    def adopt(self, tournament: Tournament) -> "TournamentChanges":
        """Begins the changes to a tournament that this command has locked or has just created."""
        self.changes[tournament.pk] = TournamentChanges(self, tournament)
        return self.changes[tournament.pk]


class TournamentChanges:
    """One command's changes to one tournament. The runner stores them as one event."""

    def __init__(self, context: CommandContext, tournament: Tournament) -> None:
        self.context = context
        self.caller = context.caller
        self.now = context.now
        self.tournament = tournament
        self.was = dict(vars(tournament))
        self.version = tournament.version + 1
        self.tables = TableChanges(tournament)
        self.entries = EntryChanges(tournament)
        self.ledger = LedgerChanges(tournament, context.caller, context.now)
        self.facts: list[StoredFact] = []
        self.reason = ""
        self.drew = False
        self.final = False  # true if this use of a command cannot be undone, though others can
        self.undoes: int | None = None
        # Keys beyond those that the journal finds in the changes.
        self.touched: set[Touch] = set()
        self.wrote: set[Conflict] = set()
        self.read: set[Conflict] = set()
        self.checked_own_table = False

    def record(self, fact: StoredFact) -> None:
        """Adds a fact to the tournament's log. A command that changes a tournament must record one."""
        self.facts.append(fact)

    def own_fields(self) -> Change:
        """Returns the tournament's own fields that have changed."""
        return differences(self.was, {name: getattr(self.tournament, name) for name in columns(Tournament)})

    def is_empty(self) -> bool:
        return not (self.own_fields().became or self.tables.changed() or self.entries.changed() or self.ledger.lines)

    @property
    def chance(self) -> Random:
        """The source of draws. Using it marks the event as a draw, which only a director can undo."""
        self.drew = True
        return _chance

    @property
    def main(self) -> Tournament:
        """The tournament that holds the pool: this one, or the one that it is a flight of."""
        return self.context.changes[self.tournament.flight_of_id or self.tournament.pk].tournament

    @cached_property
    def before(self) -> TournamentReader:
        """A reader of the stored state, for orders and the like. Ask it before changing anything."""
        return TournamentReader(self.tournament, self.now)

    @property
    def played(self) -> int:
        """The milliseconds that the clock has run."""
        return self.tournament.clock_at(self.now).played

    @property
    def by_tablet(self) -> bool:
        return self.caller.role == Role.TABLET

    def require_own_table(self, *tables: int | None) -> None:
        """Refuses a tablet that is at none of these tables. Every command that admits tablets must call it."""
        self.checked_own_table = True
        if self.by_tablet and self.caller.table not in tables:
            sentence = _("This tablet is for table %(table)d only.") % {"table": self.caller.table}
            raise Forbidden("not_your_table", sentence)

    def approve_sale(self, reason: str) -> None:
        """Puts a director's reason, if there is one, on the ledger lines so far."""
        if not reason:
            return
        if self.caller.role != Role.DIRECTOR:
            raise Forbidden("director_only", _("Only a director can give the reason for a sale."))
        self.reason = reason
        for line in self.ledger.lines:
            line.reason = reason
            line.approved_by = self.caller.name

    def money(self, amount: int) -> str:
        """Writes an amount for a refusal."""
        return money(amount, self.tournament)

    def release_claim(self, item: str) -> None:
        """Forgets who has taken a to-do item, now that it is done."""
        self.tournament.claims = {key: claim for key, claim in self.tournament.claims.items() if key != item}


def stale(sentence: str, *, already: bool = False) -> Refusal:
    """Returns the refusal of a command sent from an old view. With `already`, someone else has done what it asks."""
    return Refusal("stale", sentence, **({"already": True} if already else {}))
