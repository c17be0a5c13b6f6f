"""Days and times on the venue's clocks, with the names of days and months in the reader's language."""

from babel.dates import format_date, format_skeleton, format_time
from babel.localedata import exists

from tournament import instants
from tournament.languages import in_use
from tournament.models import Venue


def _locale(venue: Venue) -> str:
    language, (own, *rest) = in_use().partition("-")[0], venue.locale.split("-")
    if language == own:
        return venue.locale.replace("-", "_")
    return regional if rest and exists(regional := f"{language}_{rest[-1]}") else language


def time_of_day(instant: int, venue: Venue) -> str:
    return format_time(instants.moment(instant), "short", venue.zone, _locale(venue))


def full_day(instant: int, venue: Venue) -> str:
    return format_date(instants.day_of(instant, venue.zone), "full", _locale(venue))


def short_day(instant: int, venue: Venue) -> str:
    """Returns a day with its weekday, such as "Sun, Mar 14, 2027"."""
    return format_skeleton("yMMMEd", instants.day_of(instant, venue.zone), locale=_locale(venue))


def day_and_time(instant: int, venue: Venue) -> str:
    return f"{short_day(instant, venue)}, {time_of_day(instant, venue)}"


def date_and_time(instant: int, venue: Venue) -> str:
    day = format_date(instants.day_of(instant, venue.zone), "medium", _locale(venue))
    return f"{day}, {time_of_day(instant, venue)}"


def on_record(instant: int, venue: Venue) -> str:
    """For receipts and reports. It names the zone, since an hour comes twice when the clocks go back."""
    return f"{date_and_time(instant, venue)} {instants.moment(instant).astimezone(venue.zone).tzname()}"
