"""Sponsors' pictures and the venue's own sounds. Each is written afresh from its pixels or its samples."""

import base64
import hashlib
import wave
from functools import cached_property
from io import BytesIO

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from PIL import Image, ImageStat
from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.pictures import Picture, pixels_of
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Name
from tournament.models import Upload
from tournament.models.screens import Occasion
from tournament.refusal import Malformed, Missing, Refusal
from tournament.wording.facts import Fact

_MOST_SPONSORS = 12
_PICTURE = (1600, 1200)
_LIGHT = 170  # of 255; artwork brighter than this is lost on white
_LONGEST_SOUND = 15  # seconds
_SAMPLE_BYTES = 2
_SPONSOR_ADDED = Fact("sponsor_added", gettext_lazy("Added the sponsor “%(name)s”."))
_SPONSOR_REMOVED = Fact("sponsor_removed", gettext_lazy("Removed the sponsor “%(name)s”."))
_SOUND_SET = Fact("sound_set", gettext_lazy("Gave the screens the sound “%(name)s”."))
_SOUND_REMOVED = Fact("sound_removed", gettext_lazy("Removed the sound “%(name)s”."))


class NewSponsor(Body):
    name: Name
    image: Picture = Field(description="A PNG, JPEG or WebP of up to 5 MB, in base64")

    @cached_property
    def jpeg(self) -> bytes:
        """The picture on a ground that shows it in every theme, in place of any transparency."""
        picture = pixels_of(self.image, _PICTURE)
        opacity = picture.getchannel("A")
        light = opacity.getbbox() and ImageStat.Stat(picture.convert("L"), opacity).mean[0] > _LIGHT
        flat = Image.new("RGB", picture.size, "#101418" if light else "white")
        flat.paste(picture, mask=opacity)
        out = BytesIO()
        flat.save(out, "JPEG", quality=88, subsampling=0)
        return out.getvalue()

    def prepare(self) -> None:
        _drawn = self.jpeg


class OfSponsor(Body):
    sponsor: Id


class OfOccasion(Body):
    occasion: Occasion = Field(description="One minute left, a new level, or a break")


class NewSound(OfOccasion):
    name: Name
    wav: str = Field(max_length=4_000_000, description="16-bit PCM of up to 15 seconds, at 8 to 48 kHz, in base64")


class SponsorAdded(TypedDict):
    sponsor: int


@venue_command("add-sponsor", DIRECTOR, "/sponsors/save")
def add_sponsor(context: CommandContext, body: NewSponsor) -> SponsorAdded:
    """Adds a picture to those that the clock shows at breaks. There can be 12."""
    if Upload.objects.filter(purpose=Upload.SPONSOR).count() >= _MOST_SPONSORS:
        sentence = _("There can be %(most)d sponsors. Remove one first.") % {"most": _MOST_SPONSORS}
        raise Refusal("too_many_sponsors", sentence)
    context.record(_SPONSOR_ADDED(name=body.name))
    return {"sponsor": _store(Upload.SPONSOR, body.name, body.jpeg, "jpg")}


@venue_command("remove-sponsor", DIRECTOR, "/sponsors/remove")
def remove_sponsor(context: CommandContext, body: OfSponsor) -> None:
    """Removes a sponsor's picture."""
    sponsor = Upload.objects.filter(pk=body.sponsor, purpose=Upload.SPONSOR).first()
    if sponsor is None:
        raise Missing("no_such_sponsor", _("There is no such sponsor."))
    sponsor.delete()
    context.record(_SPONSOR_REMOVED(name=sponsor.name))


@venue_command("set-sound", DIRECTOR, "/sounds/save")
def set_sound(context: CommandContext, body: NewSound) -> None:
    """Gives an occasion the venue's own sound, in place of the chime or of an earlier one."""
    content = _as_wav(body.wav)
    Upload.objects.filter(purpose=body.occasion).delete()
    _store(body.occasion, body.name, content, "wav")
    context.record(_SOUND_SET(name=body.name, occasion=body.occasion))


@venue_command("remove-sound", DIRECTOR, "/sounds/remove")
def remove_sound(context: CommandContext, body: OfOccasion) -> None:
    """Removes the venue's own sound for an occasion."""
    sound = Upload.objects.filter(purpose=body.occasion).first()
    if sound is None:
        raise Missing("no_such_sound", _("There is no such sound."))
    sound.delete()
    context.record(_SOUND_REMOVED(name=sound.name, occasion=body.occasion))


def _store(purpose: str, name: str, content: bytes, ending: str) -> int:
    file = f"{hashlib.sha256(content).hexdigest()[:32]}.{ending}"
    return Upload.objects.create(purpose=purpose, name=name, file=file, content=content).pk


def _as_wav(encoded: str) -> bytes:
    try:
        with wave.open(BytesIO(base64.b64decode(encoded, validate=True))) as sound:
            channels, rate = sound.getnchannels(), sound.getframerate()
            if sound.getsampwidth() != _SAMPLE_BYTES or channels > 2 or not 8000 <= rate <= 48_000:
                raise ValueError
            samples = sound.readframes(_LONGEST_SOUND * rate + 1)  # the length in its header may be untrue
            frames = len(samples) // (channels * _SAMPLE_BYTES)
            if not frames:
                raise ValueError
    except (wave.Error, EOFError, ValueError, RuntimeError) as error:  # the last is for a chunk that overruns the file
        raise Malformed("not_a_sound", _("Use a 16-bit WAV sound, mono or stereo, at 8 to 48 kHz.")) from error
    if frames > _LONGEST_SOUND * rate:
        raise Malformed("sound_too_long", _("Use a sound of up to %(most)d seconds.") % {"most": _LONGEST_SOUND})
    out = BytesIO()
    with wave.open(out, "wb") as fresh:
        fresh.setparams((channels, _SAMPLE_BYTES, rate, frames, "NONE", ""))
        fresh.writeframes(samples[: frames * channels * _SAMPLE_BYTES])
    return out.getvalue()
