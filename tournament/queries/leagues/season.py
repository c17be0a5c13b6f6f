"""A league's standings. They are kept for as long as nothing that they follow from has changed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

from django.db.models import Q

from rules.leagues.formula import parse
from rules.leagues.points import Score, Scoring, scores
from rules.leagues.season import Result, SeasonRules, Standing, TieBreak, standings, total
from rules.leagues.variables import Field
from tables.batches import batches
from tournament import instants
from tournament.models import League, Player, Tournament
from tournament.queries.leagues.events import Counted, events_of, find_league
from tournament.queries.leagues.finishes import night_of
from tournament.queries.leagues.memory import Memory, memory_of
from tournament.queries.pool import PrizePool
from tournament.queries.reader import find
from tournament.queries.snapshot import snapshot

Pause = Callable[[], None]


class Scored(NamedTuple):
    field: Field
    scores: list[Score]  # best place first
    still_in: frozenset[int]


class Adjusted(NamedTuple):
    player: int
    tournament: int | None
    points: int


def rules_of(league: League) -> SeasonRules:
    return SeasonRules(
        league.best,
        league.drop_worst,
        league.total == "mean",
        parse(league.season_formula, of_season=True) if league.season_formula else None,
        cast("TieBreak", league.tie_break),
        league.least_events,
        league.qualifiers,
        league.qualifying_points,
    )


def scoring_of(league: League, percent: int = 100, formula: str = "") -> Scoring:
    bonuses = league.knockout_points, league.attendance_points
    return Scoring(parse(formula or league.formula), percent, *bonuses, league.tied_places == "average")


@dataclass
class Tally:
    """The standings that follow from some events."""

    scored: Mapping[int, Scored]  # by tournament, in order of time
    standings: list[Standing]

    @cached_property
    def by_player(self) -> dict[int, Standing]:
        return {one.player: one for one in self.standings}

    @cached_property
    def failed(self) -> list[tuple[int, Score]]:
        return [(event, score) for event, one in self.scored.items() for score in one.scores if score.failure]


@dataclass
class Season:
    """A league as one reading sees it. Only finished events count."""

    league: League
    pause: Pause
    memory: Memory = field(init=False)

    def __post_init__(self) -> None:
        self.memory = memory_of(self.league.pk)

    @cached_property
    def events(self) -> list[Counted]:
        return events_of(self.league)

    @cached_property
    def held(self) -> list[Counted]:
        return [event for event in self.events if event.counts and event.status == "finished"]

    @property
    def in_play(self) -> list[Counted]:
        return [event for event in self.events if event.counts and event.status == "running"]

    @property
    def standings(self) -> list[Standing]:
        return self.tally.standings

    @cached_property
    def mark(self) -> tuple[object, ...]:
        """It differs whenever the standings may."""
        return rules_of(self.league), self._adjustments, [self._event_marks[event.id] for event in self.held]

    @cached_property
    def tally(self) -> Tally:
        def make() -> Tally:
            self.memory.forget("scores", but={event.id for event in self.events if event.counts})
            self.memory.forget("tonight", but={event.id for event in self.in_play})
            return self.tally_with({event.id: self.scored(event, self._event_marks[event.id]) for event in self.held})

        return self.memory.keep("tally", None, self.mark, make)

    def mark_of(self, event: Counted, versions: object) -> tuple[object, ...]:
        scoring = scoring_of(self.league, event.percent, event.formula)
        return event.id, versions, self._merges, scoring, self.league.shared_knockouts

    def scored(self, event: Counted, mark: object) -> Scored:
        def make() -> Scored:
            pool = PrizePool(find(event.id))
            night = night_of(pool, instants.now(), self.pause, full_credit=self.league.shared_knockouts == "full")
            found = []
            for score in scores(scoring_of(self.league, event.percent, event.formula), night.field, night.finishes):
                self.pause()
                found.append(score)
            return Scored(night.field, found, night.still_in)

        return self.memory.keep("scores", event.id, mark, make)

    def tally_with(self, more: Mapping[int, Scored], before: Tally | None = None) -> Tally:
        """Adds events to a tally. The totals that they leave as they were are not worked out again."""
        before = before or Tally({}, [])
        scored, rules = {**before.scored, **more}, rules_of(self.league)
        adjusted: dict[tuple[int, int | None], int] = defaultdict(int)
        for one in self._adjustments:
            adjusted[one.player, one.tournament] += one.points
        added: dict[int, list[Result]] = {one.player: [] for one in self._adjustments if one.tournament is None}
        for event, night in more.items():
            for score in night.scores:
                self.pause()
                player = score.finish.player
                added.setdefault(player, []).append(Result(event, score, adjusted.get((player, event), 0)))
        totals, kept = [], rules.kept(len(scored))
        for player in before.by_player.keys() | added.keys():
            self.pause()
            was = before.by_player[player].total if player in before.by_player else None
            if was and player not in added and was.counted == min(kept, len(was.results)):
                totals.append(was)
            else:
                results = [*(was.results if was else ()), *added.get(player, ())]
                totals.append(total(rules, len(scored), player, results, adjusted.get((player, None), 0)))
        return Tally(scored, standings(rules, totals))

    @cached_property
    def _adjustments(self) -> Sequence[Adjusted]:
        return list(map(Adjusted._make, self.league.adjustments.order_by("pk").values_list(*Adjusted._fields)))

    @cached_property
    def _merges(self) -> int:
        """A merge moves entries, and may store no event."""
        return Player.objects.filter(merged_into__gt=0).count()

    @cached_property
    def _event_marks(self) -> dict[int, tuple[object, ...]]:
        versions = defaultdict(list)
        for batch in batches([event.id for event in self.held]):
            family = Tournament.objects.filter(Q(pk__in=batch) | Q(flight_of__in=batch)).order_by("pk")
            for pk, main, epoch, version in family.values_list("pk", "flight_of", "epoch", "version"):
                versions[main or pk].append((pk, epoch, version))
        return {event.id: self.mark_of(event, versions[event.id]) for event in self.held}


def season_of(league: League, pause: Pause = lambda: None) -> Season:
    """Use it within one snapshot or command. It calls `pause` between short steps."""
    return Season(league, pause)


@contextmanager
def reading(league: int, pause: Pause, *, public: bool) -> Iterator[Season]:
    """Refuses the public a league that is for staff only."""
    find_league(league, public=public)  # or asking for made-up ones would push the real ones out of memory
    with memory_of(league).turn, snapshot():
        yield Season(find_league(league, public=public), pause)
