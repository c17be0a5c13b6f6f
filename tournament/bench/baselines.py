"""The servers that Deadbutton is compared with, and a tool that lengthens a log. Each runs as its own process."""

import asyncio
import os
import sys
from contextlib import suppress
from typing import Any

import django
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path
from websockets import ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast, serve


def _locked_write(request: HttpRequest) -> HttpResponse:
    from tournament.models import Venue

    with transaction.atomic():
        venue = Venue.objects.select_for_update().only("checked_at").get(pk=1)
        Venue.objects.filter(pk=1).update(checked_at=venue.checked_at + 1)
    return HttpResponse("{}")


def _group_send(request: HttpRequest) -> HttpResponse:
    layer: Any = get_channel_layer()
    async_to_sync(layer.group_send)("boards", {"type": "news", "text": request.body.decode()})
    return HttpResponse("{}")


urlpatterns = [path("write", _locked_write), path("send", _group_send)]


class _Board(AsyncWebsocketConsumer):
    groups = ["boards"]

    async def connect(self) -> None:
        await self.accept()
        await self.send('{"version":0}')

    async def news(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


def _stock(port: int) -> None:
    """Serves stock Django and Channels on Deadbutton's database: no middleware, and a consumer for each socket."""
    from daphne.server import Server

    settings.ROOT_URLCONF = __name__
    settings.MIDDLEWARE = []
    settings.DATABASES["default"]["CONN_MAX_AGE"] = 0  # as Django asks under ASGI
    if not settings.REDIS_URL:
        settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    routes: Any = {"http": get_asgi_application(), "websocket": _Board.as_asgi()}
    Server(ProtocolTypeRouter(routes), [f"tcp:port={port}:interface=127.0.0.1:backlog=4096"]).run()


async def _bare(port: int) -> None:
    """Serves a bare WebSocket broadcast: a message from the socket at /send goes to all the others."""
    boards: set[ServerConnection] = set()

    async def join(socket: ServerConnection) -> None:
        if socket.request and socket.request.path != "/send":
            boards.add(socket)
        await socket.send('{"version":0}')
        with suppress(ConnectionClosed):
            async for message in socket:
                broadcast(boards, message)
        boards.discard(socket)

    async with serve(join, "127.0.0.1", port, backlog=4096, compression=None, ping_interval=None) as server:
        await server.serve_forever()


def _grow_the_log(tournament: int, events: int) -> None:
    """Adds copies of the latest event to a log, since dealing so many hands would take hours."""
    from django.db import connection

    from tournament.models import Event, Tournament

    latest = Event.objects.filter(tournament=tournament).latest("version")
    same = ", ".join(f'"{f.column}"' for f in Event._meta.concrete_fields if f.name not in ("id", "version"))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO tournament_event (version, {same}) "
            "WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < %s) "
            f"SELECT version + n, {same} FROM tournament_event, more WHERE id = %s",
            [events, latest.pk],
        )
        Tournament.objects.filter(pk=tournament).update(version=latest.version + events)


def main() -> None:
    """Takes `bare PORT`, `stock PORT` or `log TOURNAMENT EVENTS` from the command line."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.site.settings"
    django.setup()
    which, *numbers = sys.argv[1:]
    if which == "bare":
        asyncio.run(_bare(int(numbers[0])))
    elif which == "stock":
        _stock(int(numbers[0]))
    else:
        _grow_the_log(*map(int, numbers))
