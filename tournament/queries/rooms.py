"""Finding a room."""

from django.utils.translation import gettext as _

from tournament.models import Room
from tournament.refusal import Missing


def find_room(pk: int) -> Room:
    room = Room.objects.filter(pk=pk).first()
    if room is None:
        raise Missing("no_such_room", _("There is no such room."))
    return room
