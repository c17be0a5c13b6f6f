"""One player's profile, and all that is held about them."""

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import Router

from tournament.access.private import hidden_from
from tournament.api.base import REFUSALS, caller_of, read
from tournament.exports.dossier import DossierView, dossier
from tournament.live.giving_way import GivingWay
from tournament.queries.players import staying
from tournament.queries.snapshot import snapshot
from tournament.views.players.profile import ProfileView, profile_view

router = Router(tags=["Reads"])


@read(router, "/players/{int:id}")
def read_player(request: HttpRequest, id: int) -> ProfileView:
    """A profile, with every result. For a record that was merged, it is that of the one that stayed."""
    caller = caller_of(request, "read-players")
    with snapshot():
        return profile_view(staying(id), hidden_from(caller), GivingWay().pause_the_thread)


@router.get("/players/{int:id}/export", response={200: DossierView, **REFUSALS})
def export_player(request: HttpRequest, id: int) -> HttpResponse:
    """All that is held about one player, as a JSON file."""
    caller_of(request, "export-player")
    with snapshot():
        player = staying(id)
        held = dossier(player, GivingWay().pause_the_thread)
    headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="player-{player.pk}.json"'}
    return HttpResponse(orjson.dumps(held, option=orjson.OPT_INDENT_2), "application/json", headers=headers)
