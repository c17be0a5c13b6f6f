"""The tournament as anyone may see it: display names, and no card numbers, takings or break order."""

from collections.abc import Callable
from typing import Literal, NotRequired

from django.db.models import Q, QuerySet
from typing_extensions import TypedDict

from tables import store
from tables.prepared import Prepared
from tournament import instants
from tournament.models import Entry, Tournament, Venue
from tournament.queries.reader import TournamentReader
from tournament.queries.standings import latest_busts, places_in, prizes_for
from tournament.queries.today import end_of_today, open_today
from tournament.views.event.entries import AlternateView, alternates
from tournament.views.event.heading import FieldView, field_view
from tournament.views.event.places import ResultView
from tournament.views.event.shown import Shown, shown_name
from tournament.views.money.ladder import BandView, band_views

_NEWS = 6
_MOVE_IS_LISTED_FOR = 20 * 60_000
_TODAY = 18 * 3_600_000


class FinishView(ResultView):
    kind: Literal["finish"]


class MoveView(Shown):
    entry: int
    table: int
    seat: int | None
    at: str
    kind: Literal["move", "seated"]


class LeaderView(Shown):
    entry: int
    stack: int


class DrawView(TypedDict):
    """The drawing of a mystery bounty."""

    names: list[str]
    anonymous_numbers: NotRequired[list[int | None]]  # beside `names`, if any of them is anonymous
    amount: int
    at: str


class BoardView(FieldView):
    room: int | None
    chips_in_play: int
    prizes: list[BandView]
    places_in_deal: int
    news: list[FinishView]
    winners: list[FinishView]
    moves: list[MoveView]
    table_moves: list[MoveView]
    leaders: list[LeaderView]
    alternate_count: int
    alternates: list[AlternateView]
    last_draw: DrawView | None


class LobbyEventView(FieldView):
    digits: int


def board_view(reader: TournamentReader) -> BoardView:
    tournament = reader.tournament
    news, winners = _finishers(reader)
    sent = store.latest_moves(tournament.pk)
    return {
        **field_view(reader),
        "room": tournament.room_id,
        "chips_in_play": tournament.chips,
        "prizes": band_views(reader.pool.ladder),
        "places_in_deal": _places_in_deal(reader.pool.main),
        "news": news,
        "winners": winners,
        "moves": _move_views(reader, sent),
        "table_moves": _move_views(reader, _between_tables(reader, sent)),
        "leaders": _leaders(tournament),
        "alternate_count": tournament.alternates,
        "alternates": alternates(tournament, 12, public=True),
        "last_draw": _last_draw(tournament),
    }


def lobby(now: int, pause: Callable[[], None]) -> list[LobbyEventView]:
    """Returns today's events: all that are not over or for a later day, and then up to 50 that ended in 18 hours."""
    today_ends = end_of_today(now, Venue.get().zone)
    called_off = Q(cancelled=True, starts_at__isnull=False) & ~Q(starts_at__range=(now - _TODAY, today_ends - 1))
    ended = Tournament.objects.filter(finished_at__gte=now - _TODAY).exclude(called_off).order_by("-finished_at", "-pk")
    today = [*open_today(today_ends), *ended[:50]]
    today.sort(key=lambda event: (event.finished_at is not None, event.starts_at or event.created_at, event.pk))
    views: list[LobbyEventView] = []
    for one in TournamentReader.of_each(today, now):
        pause()
        views.append({**field_view(one), "digits": one.tournament.digits})
    return views


def _finishers(reader: TournamentReader) -> tuple[list[FinishView], list[FinishView]]:
    """Returns the latest busts, and the players who were still in when the tournament finished."""
    tournament = reader.tournament
    places = places_in(tournament, latest_busts(tournament))
    prizes = {} if tournament.flight_of_id else prizes_for(reader.pool, places)
    standing = tournament.players_left if tournament.finished_at and not tournament.flight_of_id else 0
    best = sorted(places, key=lambda entry: (places[entry], entry))
    winners = best[:standing][:12]
    out = best[standing : standing + _NEWS]
    labels = reader.labels(winners + out)

    def view(entry: int) -> FinishView:
        name = shown_name(entry, labels[entry].name, labels[entry].anonymous)
        return {"kind": "finish", "entry": entry, **name, "place": places[entry], "prize": prizes.get(entry)}

    return [view(entry) for entry in out], [view(entry) for entry in winners]


def _places_in_deal(main: Tournament) -> int:
    return 0 if main.to_play_for is None else Entry.objects.filter(tournament=main, deal__isnull=False).count()


def _between_tables(reader: TournamentReader, sent: list[store.Moved]) -> list[store.Moved]:
    """Returns the recent moves from one table to another. If new entrants may have crowded some out, it reads again."""
    after = reader.now - _MOVE_IS_LISTED_FOR
    moved = [move for move in sent if move.from_a_table and move.since > after]
    if len(moved) < len(sent) == store.MOVES_LISTED and sent[-1].since > after:
        return store.latest_table_moves(reader.tournament.pk, after)
    return moved


def _move_views(reader: TournamentReader, moves: list[store.Moved]) -> list[MoveView]:
    labels = reader.labels(move.entry for move in moves)
    return [
        {
            "entry": move.entry,
            **shown_name(move.entry, labels[move.entry].name, labels[move.entry].anonymous),
            "table": move.table,
            "seat": move.seat,
            "at": instants.iso(move.since),
            "kind": "move" if move.from_a_table else "seated",
        }
        for move in moves
    ]


@Prepared
def _largest_stacks(tournament: int) -> QuerySet[Entry, object]:
    counted = Entry.objects.filter(tournament=tournament, stack__isnull=False).order_by("-stack", "-pk")
    playing = counted.exclude(status__in=(Entry.OUT, Entry.CANCELLED))
    return playing.values_list("pk", "name", "anonymous", "stack")[:10]


def _leaders(tournament: Tournament) -> list[LeaderView]:
    return [
        {"entry": pk, **shown_name(pk, name, anonymous), "stack": stack}
        for pk, name, anonymous, stack in _largest_stacks(tournament.pk)
    ]


def _last_draw(tournament: Tournament) -> DrawView | None:
    draw = tournament.last_draw
    if draw is None:
        return None
    names = Entry.objects.filter(pk__in=draw["entries"]).order_by("pk").values_list("pk", "name", "anonymous")
    winners = [shown_name(*row) for row in names]
    view: DrawView = {
        "names": [one["name"] for one in winners],
        "amount": draw["amount"],
        "at": instants.iso(draw["at"]),
    }
    if any(numbers := [one.get("anonymous_number") for one in winners]):
        view["anonymous_numbers"] = numbers
    return view
