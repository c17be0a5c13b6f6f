"""The tournament as anyone may see it: display names, and no card numbers, takings or break order."""

from typing import Any

from django.db.models import QuerySet

from rules.money.payouts import bands
from tables import store
from tables.prepared import Prepared
from tournament import instants
from tournament.models import Entry, Tournament
from tournament.models.entries import public_name
from tournament.queries.reader import TournamentReader
from tournament.queries.standings import latest_busts, places_in, prizes_for
from tournament.views.event.entries import alternates
from tournament.views.event.heading import field_view, heading
from tournament.views.event.tables import public_table_views
from tournament.views.shapes import Json

_NEWS = 6
_MOVE_IS_LISTED_FOR = 20 * 60_000
_TODAY = 18 * 3_600_000


def board_view(reader: TournamentReader) -> Json:
    tournament = reader.tournament
    news, winners = _finishers(reader)
    return field_view(reader) | {
        "prizes": [{"from": b.first, "to": b.last, "amount": b.amount} for b in bands(reader.pool.ladder)],
        "places_in_deal": _places_in_deal(reader.pool.main),
        "news": news,
        "winners": winners,
        **_moves(reader),
        "leaders": _leaders(tournament),
        "alternate_count": tournament.alternates,
        "alternates": alternates(tournament, 12, public=True),
        "last_draw": _last_draw(tournament),
    }


def seats_view(reader: TournamentReader) -> Json:
    return heading(reader.tournament) | {"players_left": reader.tournament.players_left}


def public_state(reader: TournamentReader) -> Json:
    tournament = reader.tournament
    tables = public_table_views(reader, reader.every_table())
    return seats_view(reader) | {"epoch": tournament.epoch, "version": tournament.version, "tables": tables}


def lobby(now: int) -> list[Json]:
    """Today's events: all that are not over, and those that ended in the last 18 hours."""
    today = Tournament.objects.exclude(finished_at__lt=now - _TODAY).order_by("-pk")[:50]
    return [
        field_view(TournamentReader(t, now)) | {"digits": t.digits}
        for t in sorted(today, key=lambda t: (t.finished_at is not None, t.pk))
    ]


def _finishers(reader: TournamentReader) -> tuple[list[Json], list[Json]]:
    tournament = reader.tournament
    found = places_in(tournament, latest_busts(tournament))
    prizes = {} if tournament.flight_of_id else prizes_for(reader.pool, found)
    standing = tournament.players_left if tournament.finished_at and not tournament.flight_of_id else 0
    best = sorted(found, key=lambda entry: (found[entry], entry))
    winners, out = best[:standing][:12], best[standing : standing + _NEWS]
    labels = reader.labels(winners + out)
    views = {
        entry: {"kind": "finish", "entry": entry, "name": public_name(entry, *labels[entry][:2])}
        | {"place": found[entry], "prize": prizes.get(entry)}
        for entry in winners + out
    }
    return [views[entry] for entry in out], [views[entry] for entry in winners]


def _places_in_deal(main: Tournament) -> int:
    return 0 if main.to_play_for is None else Entry.objects.filter(tournament=main, deal__isnull=False).count()


def _moves(reader: TournamentReader) -> Json:
    """`moves` has everyone lately sent to a seat. A rush at the desk must not push anyone out of `table_moves`."""
    tournament, after = reader.tournament.pk, reader.now - _MOVE_IS_LISTED_FOR
    sent = store.latest_moves(tournament)
    moved = [move for move in sent if move.from_a_table and move.since > after]
    if len(moved) < len(sent) == store.MOVES_LISTED and sent[-1].since > after:
        moved = store.latest_table_moves(tournament, after)
    return {"moves": _move_views(reader, sent), "table_moves": _move_views(reader, moved)}


def _move_views(reader: TournamentReader, moves: list[store.Moved]) -> list[Json]:
    labels = reader.labels(move.entry for move in moves)
    return [
        {
            "entry": m.entry,
            "name": public_name(m.entry, *labels[m.entry][:2]),
            "table": m.table,
            "seat": m.seat,
            "at": instants.iso(m.since),
            "kind": "move" if m.from_a_table else "seated",
        }
        for m in moves
    ]


@Prepared
def _largest_stacks(tournament: int) -> QuerySet[Entry, Any]:
    counted = Entry.objects.filter(tournament=tournament, stack__isnull=False).order_by("-stack", "-pk")
    playing = counted.exclude(status__in=(Entry.OUT, Entry.CANCELLED))
    return playing.values_list("pk", "name", "anonymous", "stack")[:10]


def _leaders(tournament: Tournament) -> list[Json]:
    return [
        {"entry": pk, "name": public_name(pk, name, anonymous), "stack": stack}
        for pk, name, anonymous, stack in _largest_stacks(tournament.pk)
    ]


def _last_draw(tournament: Tournament) -> Json | None:
    draw = tournament.last_draw
    if draw is None:
        return None
    names = Entry.objects.filter(pk__in=draw["entries"]).order_by("pk").values_list("pk", "name", "anonymous")
    return {"names": [public_name(*row) for row in names], "amount": draw["amount"], "at": instants.iso(draw["at"])}
