"""The venue's name, colour, languages, locale, time zone, currency and logo."""

from functools import cached_property
from io import BytesIO
from typing import Annotated
from zoneinfo import available_timezones

from babel import Locale, UnknownLocaleError
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.currencies import require_currency
from tournament.actions.shared.pictures import Picture, pixels_of
from tournament.engine.bodies import Body, Edit
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import CurrencyCode, Note
from tournament.languages import LanguageCode
from tournament.models import Venue
from tournament.refusal import Malformed
from tournament.wording.facts import Fact

_FIELDS = {"name", "accent", "locale", "language", "second_language", "time_zone", "currency"}
_LOGO = (1200, 400)
_SAVED = Fact("venue_saved", gettext_lazy("Saved the venue's look."))
_RENAMED = Fact("venue_renamed", gettext_lazy("Its name is now “%(name)s”."))
_ACCENT_CHANGED = Fact("accent_changed", gettext_lazy("Its accent colour is now %(accent)s."))
_LOCALE_CHANGED = Fact("locale_changed", gettext_lazy("Numbers are now written as in %(locale)s."))
_LANGUAGES_CHANGED = Fact("languages_changed", gettext_lazy("Its languages were changed."))
_ZONE_CHANGED = Fact("time_zone_changed", gettext_lazy("Its time zone is now %(zone)s."))
_CURRENCY_CHANGED = Fact("venue_currency_changed", gettext_lazy("New events are now in %(code)s."))
_LOGO_SET = Fact("logo_set", gettext_lazy("Changed the logo."))
_LOGO_REMOVED = Fact("logo_removed", gettext_lazy("Removed the logo."))


class Look(Edit):
    name: Annotated[Note, Field(max_length=100)]
    accent: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
    locale: Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$", description="Such as en-GB")]
    language: LanguageCode = Field("", description="Such as fr. Blank: each browser's own. Left out: as it is")
    second_language: LanguageCode = Field("", description="On receipts. Left out: as it is")
    time_zone: str = Field("", max_length=64, description="Such as Europe/London, or blank. Left out: as it is")
    currency: CurrencyCode = Field("USD", description="Of new events. Left out: as it is")


class Logo(Body):
    image: Picture | None = Field(description="A PNG, JPEG or WebP in base64. Null removes it")

    @cached_property
    def png(self) -> bytes | None:
        if self.image is None:
            return None
        out = BytesIO()
        pixels_of(self.image, _LOGO).save(out, "PNG")
        return out.getvalue()

    def prepare(self) -> None:
        _drawn = self.png


@venue_command("venue", DIRECTOR, "/venue/save")
def save_look(context: CommandContext, body: Look) -> None:
    """Sets the venue's name, accent colour, languages, time zone and currency, and how numbers are written."""
    venue = Venue.get()
    stored = {name: getattr(venue, name) for name in _FIELDS}
    body = body.model_copy(update={name: stored[name] for name in _FIELDS if not body.given(name)}).over(**stored)
    try:
        Locale.parse(body.locale, sep="-")
    except (UnknownLocaleError, ValueError) as unknown:
        raise Malformed("no_such_locale", _("%s is not a known locale.") % body.locale) from unknown
    if body.time_zone not in ("", venue.time_zone) and body.time_zone not in available_timezones():
        raise Malformed("no_such_time_zone", _("%s is not a time zone. Write one like Europe/London.") % body.time_zone)
    require_currency(body.currency)
    Venue.objects.update(**body.model_dump(include=_FIELDS), look=F("look") + 1)
    context.record(_SAVED())
    if body.name != venue.name:
        context.record(_RENAMED(name=body.name))
    if body.accent != venue.accent:
        context.record(_ACCENT_CHANGED(accent=body.accent))
    if body.locale != venue.locale:
        context.record(_LOCALE_CHANGED(locale=body.locale))
    if (body.language, body.second_language) != (venue.language, venue.second_language):
        context.record(_LANGUAGES_CHANGED(language=body.language, second_language=body.second_language))
    if body.time_zone != venue.time_zone:
        context.record(_ZONE_CHANGED(zone=Venue.get().zone.key))
    if body.currency != venue.currency:
        context.record(_CURRENCY_CHANGED(code=body.currency))


@venue_command("logo", DIRECTOR, "/venue/logo")
def save_logo(context: CommandContext, body: Logo) -> None:
    """Sets the logo on the public screens."""
    Venue.objects.update(logo=body.png, look=F("look") + 1)
    context.record(_LOGO_REMOVED() if body.image is None else _LOGO_SET())
