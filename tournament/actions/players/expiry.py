"""Dropping what was kept only until a date. Reads hide it from that date, so this can come later."""

from datetime import date

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy

from tournament import instants
from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.models import ExclusionKey, Player, ToldApart, Tournament, Venue, Winner
from tournament.wording.facts import Fact

_FORGOT = Fact(
    "expired_forgotten", gettext_lazy("Deleted winners' identities or exclusions that were past their date.")
)
_EVENTS_SINCE = 3


@venue_command("forget-expired", DIRECTOR, None, repeatable=True)
def forget_expired(context: CommandContext, body: Body) -> None:
    """Waits for a few tournaments to finish after a date, so that one start with a wrong clock destroys nothing."""
    finishes = Tournament.objects.filter(finished_at__lte=context.now).order_by("-finished_at")
    for passed in finishes.values_list("finished_at", flat=True)[_EVENTS_SINCE - 1 : _EVENTS_SINCE]:
        if forget(Player.objects.all(), instants.day_of(passed or 0, Venue.get().zone)):
            context.record(_FORGOT())


def forget(players: QuerySet[Player], today: date) -> bool:
    """Blanks their expired identities as winners, and their lapsed exclusions. Returns whether there were any."""
    theirs = Exists(players.filter(pk=OuterRef("entry__player")))
    expired = Winner.objects.filter(theirs, kept_until__lt=today).exclude(name="")
    identities = expired.update(**dict.fromkeys(Winner.IDENTITY, ""))
    lapsed = players.filter(barred_until__lt=today)
    ExclusionKey.objects.filter(player__in=lapsed).delete()
    ToldApart.objects.filter(excluded__in=lapsed).delete()
    return bool(identities + lapsed.update(barred="", barred_until=None, barred_reason=""))
