"""Admits sockets and hands them to the hub. The server sends on them, and reads nothing."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.db import DatabaseError
from django.http.cookie import parse_cookie
from django.urls import re_path

from tournament.access.callers import identify
from tournament.engine import permissions
from tournament.live.audience import Watcher
from tournament.live.feed import View
from tournament.live.hub import hub
from tournament.models import Role
from tournament.queries.reader import find
from tournament.refusal import Forbidden, Refusal

_NEEDS = {"table": "read-table", "floor": "read-floor"}
_TRY_LATER = 4503


class Socket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # the hub has the one subscription
    watcher: Watcher | None = None

    async def connect(self) -> None:
        scope: Any = self.scope
        route = scope["url_route"]["kwargs"]
        await self.accept()  # even to refuse it, so that a browser can tell a refusal from an outage
        if "kind" not in route:
            await self.close(4404)
            return
        view = View(route["kind"], int(route.get("number", 0)))
        send: Any = self.base_send
        watcher = Watcher(int(route["id"]), view, send, address=(scope.get("client") or [""])[0])
        try:
            if view.kind in _NEEDS:
                await database_sync_to_async(_admit)(watcher, scope)
        except Refusal as refusal:
            await self.close(4000 + refusal.status)
        except DatabaseError:
            await self.close(_TRY_LATER)
        else:
            self.watcher = watcher
            hub().join(watcher)

    async def disconnect(self, code: int) -> None:
        if self.watcher:
            hub().leave(self.watcher)


def _admit(watcher: Watcher, scope: dict[str, Any]) -> None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    cookies, authorization = parse_cookie(headers.get("cookie", "")), headers.get("authorization")
    as_tablet = parse_qs(scope["query_string"].decode("latin-1")).get("as") == ["tablet"]
    caller = watcher.caller = identify(authorization, cookies, watcher.address, as_tablet=as_tablet)
    if authorization is None and not _from_our_own_page(headers):
        raise Forbidden("foreign_origin", "")
    if authorization is None and caller.role != Role.TABLET:
        watcher.session = cookies[settings.SESSION_COOKIE_NAME]
    permissions.require(caller, _NEEDS[watcher.view.kind])
    if caller.role == Role.TABLET and not caller.works_at(find(watcher.tournament), watcher.view.number):
        raise Forbidden("not_your_table", "")


def _from_our_own_page(headers: dict[str, str]) -> bool:
    try:
        return urlsplit(headers.get("origin", "")).netloc.lower() == headers.get("host", "?").lower()
    except ValueError:
        return False


_socket: Any = Socket.as_asgi()
_TOURNAMENT = r"tournaments/(?P<id>[0-9]{1,15})"
_routes: Any = [
    re_path(rf"^ws/v1/{_TOURNAMENT}/tables/(?P<number>[0-9]{{1,9}})\Z", _socket, {"kind": "table"}),
    re_path(rf"^ws/v1/{_TOURNAMENT}/(?P<kind>floor)\Z", _socket),
    re_path(rf"^ws/v1/public/{_TOURNAMENT}/(?P<kind>board|seats)\Z", _socket),
    re_path(rf"^ws/v1/public/{_TOURNAMENT}/entries/(?P<number>[0-9]{{1,15}})\Z", _socket, {"kind": "entry"}),
    re_path(rf"^ws/v1/public/{_TOURNAMENT}/entries/(?P<number>[0-9]{{1,15}})/player\Z", _socket, {"kind": "player"}),
    re_path("", _socket),
]
router: Any = URLRouter(_routes)
