"""Makes this computer the venue's server, under a new term."""

import logging
import threading
from collections.abc import Callable
from dataclasses import asdict, replace

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Max, Q
from django.utils.translation import gettext as _

from tournament import duty, instants
from tournament.access.callers import Caller
from tournament.engine.runner import perform
from tournament.models import Event, Loss, Reservation, Tournament, Venue, VenueEvent
from tournament.operations import locks, restarts
from tournament.operations.formats import Format
from tournament.operations.skipping import Issued, skip_numbers
from tournament.operations.standby import following, left_behind
from tournament.operations.standby.following import FOLLOWED, Follower
from tournament.operations.standby.trouble import Trouble
from tournament.queries.activity import under_way
from tournament.refusal import Refusal

_log = logging.getLogger(__name__)
_RECENT = 86_400_000  # tablets may hold taps of a tournament that ended so lately
_OUT_OF_ORDER = 100  # ids; far more commands than can be committing at once
_one_at_a_time = threading.Lock()
afterwards: list[Callable[[], None]] = []  # what `serve` starts once this computer is the server


def take_over(caller: Caller) -> None:
    """Asking again does no harm, also after a failure."""
    with _one_at_a_time:
        known = duty.standing()
        if known["duty"] == "server" and known["notice"]:
            return
        follower = following.follower
        if known["duty"] != "standby" or follower is None:
            raise Refusal("not_a_standby", _("This computer is not a standby."))
        if follower.current_at is None:
            raise Refusal("no_copy", _("The standby has no whole copy yet, so it cannot take over."))
        if trouble := follower.too_old():
            raise Refusal(trouble.code, trouble.detail)
        try:
            _take_over(follower)
        except (OSError, DatabaseError) as error:
            _log.error("The take-over failed: %s", error)
            why = getattr(error, "strerror", None) or str(error).partition("\n")[0]
            sentence = _("The take-over failed: %(why)s. Put that right, and try again.") % {"why": why}
            raise Trouble("take_over_failed", sentence) from error
        _log.info("This computer has taken over, and is the server.")
        following.follower = None
        for step in afterwards:
            step()
        FOLLOWED.remove()
        perform("note-standby", caller, what="took_over", url=follower.known["servers_url"])


def _take_over(follower: Follower) -> None:
    follower.finish()
    follower.copy.become_the_data()
    Format(connection).upgrade()  # the standby's release may be the newer
    known = follower.known
    keeper = instants.keeper()
    keeper.set(follower.now())
    slip = keeper.time().now - follower.now()  # the keeper follows this computer's clock if that is nearly right
    partner: duty.Partner = {"url": known["servers_url"], "token": known["token"], "follows": False}
    _begin_a_term(known["term"], partner, known["own_url"], _marks(), slip)


def take_back(caller: Caller) -> None:
    """Makes a replaced server the server again, with its own data. It is for when the new one is lost too."""
    with _one_at_a_time:
        known = duty.standing()
        if known["duty"] != "replaced":
            raise Refusal("not_replaced", _("This computer has not been replaced."))
        if locks.servers_on_postgresql() > 1:
            raise restarts.other_servers()
        told = duty.read(known["notice"] or "")
        # The two logs parted where the other's copy ended.
        partner = known["partner"] and known["partner"] | {"follows": False}
        _begin_a_term(duty.latest_term(), partner, None, told["marks"] if told else _marks(), 0, told)
        left_behind.forget()
        perform("note-standby", caller, what="took_back", url=partner["url"] if partner else "")
        restarts.ask()  # so that nothing in its memory is of the old epoch


def _begin_a_term(
    after: int,
    partner: duty.Partner | None,
    url: str | None,
    marks: duty.Marks,
    slip: int,
    lost: duty.Notice | None = None,
) -> None:
    """`lost` is the notice of a server whose data is being given up."""
    if not duty.is_an_epoch_after(after, _epoch()):  # a try that then failed has not done it already
        _begin_an_epoch(after, slip, lost)
    term = max(instants.now(), after + 1)
    notice = duty.signed({"term": term, "url": url, "marks": marks, "epoch": _epoch()})
    duty.become({"duty": "server", "term": term, "partner": partner, "notice": notice})


def _epoch() -> str:
    """A take-over gives every tournament the same one."""
    return Tournament.objects.values_list("epoch", flat=True).first() or ""


@transaction.atomic
def _begin_an_epoch(after: int, slip: int, lost: duty.Notice | None) -> None:
    loss = skip_numbers(connection, Loss.TAKE_OVER, Issued())
    recent = Tournament.objects.filter(Q(finished_at=None) | Q(finished_at__gt=loss.copied_at - _RECENT))
    loss.versions = {pk: [epoch, version] for pk, epoch, version in recent.values_list("pk", "epoch", "version")}
    if lost:  # all that tablets did there is lacking here, from where the two logs parted
        shared = Event.objects.filter(tournament__in=recent, pk__lte=lost["marks"]["event"])
        last = shared.exclude(pk__in=lost["marks"]["missing"]).values_list("tournament").annotate(Max("version"))
        for pk, version in last.order_by():
            loss.versions[pk] += [lost.get("epoch"), version]
    loss.save()
    Tournament.objects.update(epoch=duty.epoch_after(after))
    for tournament in under_way():
        moved = replace(tournament.clock, as_of=tournament.clock.as_of + slip)
        Tournament.objects.filter(pk=tournament.pk).update(anchor=asdict(moved))
    Venue.objects.update(look=F("look") + 1)


def _marks() -> duty.Marks:
    last = Event.objects.aggregate(last=Max("pk", default=0))["last"]
    latest = range(max(1, last - _OUT_OF_ORDER), last)
    present = Event.objects.filter(pk__gte=latest.start).values_list("pk", flat=True)
    return {
        "event": last,
        "missing": sorted(set(latest) - set(present)),
        "venue_event": VenueEvent.objects.aggregate(last=Max("pk", default=0))["last"],
        "reservation": Reservation.objects.aggregate(last=Max("pk", default=0))["last"],
    }
