"""What the venue checks at a sale or a payout. One query tells that a room uses none of it."""

from datetime import date
from typing import NamedTuple

from django.db.models import Exists

from rules.money.net_win import Threshold, threshold_for
from tables.prepared import Prepared
from tables.undoing import columns
from tournament import instants
from tournament.models import ExclusionKey, Venue

_COLUMNS = [name for name in columns(Venue) if name != "logo"]
_ANY_KEY = Exists(ExclusionKey.objects.filter(pk__gt=0))  # one step into an index, on any plan
_venue = Prepared(lambda: Venue.objects.annotate(any=_ANY_KEY).values_list("any", *_COLUMNS))


class Checks(NamedTuple):
    venue: Venue
    today: date
    anyone_excluded: bool

    def threshold(self, currency: str) -> Threshold | None:
        return threshold_for((Threshold(**one) for one in self.venue.net_wins), self.today.year, currency)


def checks_at(now: int) -> Checks:
    anyone, *values = next(iter(_venue()), [False])
    venue = Venue(**dict(zip(_COLUMNS, values, strict=False)))
    return Checks(venue, instants.day_of(now, venue.zone), bool(anyone))
