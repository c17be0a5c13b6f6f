from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from tournament.api import (
    backups,
    books,
    cage,
    exclusions,
    leagues,
    members,
    people,
    profiles,
    public,
    reads,
    reservations,
    saves,
    schedule,
    screens,
    server,
    standby,
    submission,
    tools,
)
from tournament.api.base import api, refuse
from tournament.refusal import Missing

api.add_router("", reads.router)  # with the commands, since one path can only have one router
api.add_router("/public", public.router)
api.add_router("/public", schedule.public)
api.add_router("", schedule.staff)
api.add_router("/public", reservations.public)
api.add_router("", reservations.router)
api.add_router("", people.router)
api.add_router("", members.router)
api.add_router("", exclusions.router)
api.add_router("", profiles.router)
api.add_router("", submission.router)
api.add_router("", cage.router)
api.add_router("/public", screens.public)
api.add_router("", screens.staff)
api.add_router("", books.router)
api.add_router("/public", leagues.public)
api.add_router("", leagues.staff)
api.add_router("", saves.router)
api.add_router("", server.router)
api.add_router("", backups.router)
api.add_router("/restore", backups.restore)
api.add_router("", standby.router)
api.add_router("", standby.joining)
api.add_router("/public", standby.public)
api.add_router("/tools", tools.router)


@csrf_exempt
def _no_such_route(request: HttpRequest) -> HttpResponse:
    return refuse(Missing("no_such_route", _("There is no such route. They have no slash at the end.")))


urlpatterns = [re_path(r"^v1/?\Z", _no_such_route), path("v1/", api.urls), re_path("", _no_such_route)]
