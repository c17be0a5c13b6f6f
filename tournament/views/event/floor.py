"""The tournament as staff see it."""

from rules.play.hand_for_hand import all_in, on_the_bubble, still_playing
from tournament import instants
from tournament.models import Tournament
from tournament.queries.reader import Reading
from tournament.views.event.chips import chip_count
from tournament.views.event.entries import alternates
from tournament.views.event.heading import clock_view, field_view
from tournament.views.event.log import latest
from tournament.views.event.tables import open_calls, table_views
from tournament.views.money.accounts import unclaimed_bounties
from tournament.views.shapes import Json

SETTINGS = (
    *("table_size", "button_rule", "first_button", "final_table_size", "confirm_arrivals", "hold_breaking"),
    *("hold_until_closed", "balance_gap", "break_order", "redraw_at", "halting", "late_registration", "registration"),
    *("payout_unit", "buy_in", "fee", "staff_share", "bounty", "bounty_kind", "guarantee", "starting_stack"),
    *("re_entries", "rebuy", "add_on", "places_paid", "min_cash", "first_prize", "house_table"),
    *("stop_after_level", "stop_at_percent", "shootout", "seat_value"),
)
_LAST_HANDS_DRAWN_AT = 10 * 60_000


def settings_of(tournament: Tournament) -> Json:
    return {name: getattr(tournament, name) for name in SETTINGS} | {
        "room": tournament.room_id,
        "digits": tournament.digits,
    }


def state(reading: Reading) -> Json:
    """The whole state, with the clock read now."""
    tournament = reading.tournament
    tables = table_views(reading, reading.every_table())
    return floor_view(reading) | {"tables": tables, "clock": clock_view(tournament, tournament.clock_at(reading.now))}


def floor_view(reading: Reading) -> Json:
    tournament = reading.tournament
    policy = tournament.policy(reading.now)
    return field_view(reading) | {
        "epoch": tournament.epoch,
        "version": tournament.version,
        "orders": reading.plan.orders,
        "halted": sorted(reading.plan.halted),
        "breaking_held": policy.hold_breaking,
        "next_to_break": reading.next_to_break,
        "free_seats": reading.free_seats,
        "alternate_count": tournament.alternates,
        "alternates": reading.steady(_queue),
        "calls": [
            {"table": call.table, "reason": call.reason, "at": instants.iso(call.at)}
            for call in reading.steady(open_calls)
        ],
        "claims": tournament.claims,
        "break_held_back": reading.break_held_back,
        "waits_for_entries": tournament.waits_for_entries(reading.now),
        "mid_round": reading.mid_round,
        "still_playing": _still_playing(reading),
        "suggestions": _suggestions(reading),
        "chips_in_play": tournament.chips,
        "chip_count": reading.steady(chip_count),
        "unclaimed_bounties": reading.steady(unclaimed_bounties),
        "deal": tournament.to_play_for is not None,
        "prize_problem": reading.purse.problem,
        "flights": [_flight(flight) for flight in reading.purse.flights],
        "settings": settings_of(tournament),
        "latest": latest(reading),
    }


def _queue(tournament: Tournament) -> list[Json]:
    return alternates(tournament, 50, public=False)


def _still_playing(reading: Reading) -> list[int]:
    number = reading.tournament.round
    return [] if number is None else still_playing(reading.counts, number, reading.busts_this_round)


def _flight(flight: Tournament) -> Json:
    return {"id": flight.pk, "name": flight.name, "status": flight.status} | {
        "entry_count": flight.entry_count,
        "bagged": flight.bagged,
        "gathered": flight.gathered,
    }


def _suggestions(reading: Reading) -> list[str]:
    """Commands that are due, beyond moving players."""
    tournament, purse = reading.tournament, reading.purse
    waiting = [f for f in purse.flights if f.finished_at is not None and not f.gathered]
    due = {"gather": tournament.flight_of_id is None and tournament.finished_at is None and bool(waiting)}
    if tournament.running:
        bubble = on_the_bubble(tournament.players_left, purse.seats_to_win or purse.places_paid, len(reading.counts))
        in_play = tournament.playing > 0 and tournament.last_hands is None
        share = tournament.stop_at_percent
        last_level = tournament.stop_after_level
        past_it = last_level is not None and _levels_done(reading) >= last_level
        due |= {
            "hand-for-hand": bubble and in_play and tournament.round is None and tournament.flight_of_id is None,
            "last-hands": in_play
            and (past_it or tournament.players_left * 100 <= (share or 0) * tournament.entry_count),
            "end": 1 < tournament.players_left <= purse.seats_to_win
            and tournament.flight_of_id is None
            and not all_in(reading.counts, tournament.round),
            "next-day": tournament.playing == 0 and tournament.bagged > 0,
            "next-round": tournament.shootout and all(count.players <= 1 for count in reading.counts),
        }
    return [command for command, now in due.items() if now]


def _levels_done(reading: Reading) -> int:
    """The last ten minutes count as done, since that is when the last hands are drawn (WSOP 125)."""
    tournament = reading.tournament
    clock = tournament.clock_at(reading.now)
    ending = tournament.steps[clock.step - 1].kind == "break" or clock.remaining <= _LAST_HANDS_DRAWN_AT
    return tournament.level_at(reading.now) - (not ending)


def by_the_clock(reading: Reading) -> tuple[bool, int]:
    """What changes a view with no command. The hub watches it."""
    tournament = reading.tournament
    return tournament.takes_entries(reading.now), _levels_done(reading) if tournament.stop_after_level else 0
