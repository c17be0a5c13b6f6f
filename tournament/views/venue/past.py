"""The events that are over, searched and paged."""

import re
from functools import cache

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Tournament, Venue
from tournament.models.entries import folded
from tournament.queries.schedule import with_their_days
from tournament.views.public.results import page_count
from tournament.views.venue.home import StaffEventView, staff_views

_PAGE = 12


class PastView(TypedDict):
    events: list[StaffEventView]
    total: int
    page: int
    pages: int


def past(query: str, page: int, now: int) -> PastView:
    """Returns a page of the events that are over, the latest first. A page beyond the last is the last."""
    over = Tournament.objects.filter(finished_at__gt=0).order_by("-finished_at", "-pk")
    ids = _matching(over, query) if query.strip() else over.values_list("pk", flat=True)
    total = len(ids) if isinstance(ids, list) else ids.count()
    pages = page_count(total, _PAGE)
    page = min(page, pages)
    found = with_their_days(over.filter(pk__in=list(ids[(page - 1) * _PAGE : page * _PAGE])))
    return {"events": staff_views(found, now), "total": total, "page": page, "pages": pages}


def _matching(over: QuerySet[Tournament], query: str) -> list[int]:
    """A word like 2027-03 or 2027-03-14 may be in the date. SQLite cannot ignore accents, so Python compares."""
    words, zone, fold = folded(query).split(), Venue.get().zone, cache(folded)
    by_date = any(re.match(r"\d{4}", word) for word in words)
    found = []
    for pk, name, at in over.values_list("pk", "name", Coalesce("starts_at", "started_at", "created_at")):
        day = instants.day_of(at, zone).isoformat() if by_date else ""
        if all(word in fold(name) or (len(word) >= 4 and day.startswith(word)) for word in words):
            found.append(pk)
    return found
