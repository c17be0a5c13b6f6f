"""Results for submission to ranking sites: one row for each paid place, in English and in no site's own format."""

from collections.abc import Iterable, Iterator

from tournament import instants
from tournament.exports.sheets import Cell
from tournament.languages import in_english
from tournament.models import Entry, Tournament, Venue
from tournament.queries.pool import PrizePool
from tournament.views.players.submission import Paid, Submitted
from tournament.wording.amounts import major
from tournament.wording.countries import countries
from tournament.wording.games import game_name
from tournament.wording.mixes import games_played

HEADINGS = (
    *("Venue", "City", "Venue country", "Event", "First day", "Last day", "Game", "Currency", "Buy-in", "Fee"),
    *("Bounty", "Entries", "Re-entries", "Prize pool", "Place", "Name", "First name", "Last name", "Country"),
    *("Prize", "Note", "Consent", "Missing"),
)


def rows(events: Iterable[Submitted], venue: Venue) -> Iterator[list[Cell]]:
    place = {"venue": venue.name, "city": venue.city, "venue_country": countries().get(venue.country, "")}
    unknown = [detail for detail, value in place.items() if not value]
    for pool, places in events:
        event = _event(pool, venue)
        for paid in places:
            missing = ", ".join(gap.replace("_", " ") for gap in (*unknown, *paid.gaps))
            prize = major(paid.prize, pool.main), _note(paid, pool.main)
            yield [*place.values(), *event, paid.place, *_person(paid), *prize, _consent(paid), missing]


def _event(pool: PrizePool, venue: Venue) -> list[Cell]:
    """The price is the first flight's, since a main event may take no entries of its own."""
    main = pool.main
    sold = next((member for member in pool.played if member.entry_count), main)
    began = min(member.started_at for member in pool.played if member.started_at is not None)
    days = [instants.day_of(at or began, venue.zone) for at in (began, main.finished_at)]
    with in_english():
        games = games_played(main.steps) or [game_name("no_limit_holdem")]
    kept = sold.fee + sold.staff_share + sold.fund_share
    price = [major(amount, main) for amount in (sold.buy_in, kept, sold.bounty)]
    entries = Entry.objects.filter(tournament__in=pool.played).exclude(status=Entry.CANCELLED)
    people = entries.exclude(out_kind="no_show").values("player").distinct().count()
    field = pool.entries, pool.entries - people, major(pool.total, main)
    return [main.name, *days, ", ".join(games), main.currency, *price, *field]


def _person(paid: Paid) -> list[Cell]:
    if paid.entry.anonymous:
        return [None] * 4
    profile = paid.profile
    return [paid.entry.name, profile.first_name, profile.last_name, countries().get(profile.country, "")]


def _note(paid: Paid, main: Tournament) -> str:
    if paid.entry.deal is not None:
        return "Deal"
    return "Seat" if main.seat_value and paid.prize >= main.seat_value else ""


def _consent(paid: Paid) -> str:
    if paid.entry.anonymous:
        return "No"
    return "Yes" if paid.profile.consented_at else "Not asked"
