"""Where the venue is, which ranking sites ask."""

from django.utils.translation import gettext_lazy

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.profiles import Country
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import ShortText
from tournament.models import Venue
from tournament.wording.facts import Fact

_SAVED = Fact("venue_place_saved", gettext_lazy("Saved the venue's city and country."))


class Place(Body):
    city: ShortText
    country: Country


@venue_command("venue-place", DIRECTOR, "/venue/place")
def save_place(context: CommandContext, body: Place) -> None:
    """Sets the city and country that go on results for submission."""
    Venue.objects.update(city=body.city, country=body.country)
    context.record(_SAVED())
