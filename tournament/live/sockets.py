"""Admits sockets and hands them to the hub. The server sends on them, and reads nothing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.routing import URLRouter
from django.conf import settings
from django.db import DatabaseError
from django.http.cookie import parse_cookie
from django.urls import re_path

from tournament import duty
from tournament.access.callers import identify
from tournament.engine import permissions
from tournament.live.audience import Watcher
from tournament.live.feed import View
from tournament.live.giving_way import serving_a_tap
from tournament.live.hub import hub
from tournament.live.lane import TRY_LATER, on_a_sound_connection
from tournament.models import Role
from tournament.queries.reader import find
from tournament.refusal import Forbidden, Missing, Refusal

_NEEDS = {"table": "read-table", "floor": "read-floor"}
_admitting = ThreadPoolExecutor(1, "admitting")  # it keeps its connection, since a thousand tablets may come at once


async def _socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """A plain ASGI application, since a consumer of Channels takes a thread's turn for each message."""
    await receive()
    await send({"type": "websocket.accept"})  # even to refuse it, so that a browser can tell a refusal from an outage
    watcher = await _admitted(scope, send)
    if watcher:
        hub().lane_of(watcher).join(watcher)
    try:
        while (await receive())["type"] != "websocket.disconnect":
            pass
    finally:
        if watcher:
            hub().lane_of(watcher).leave(watcher)


async def _admitted(scope: dict[str, Any], send: Any) -> Watcher | None:
    route = scope["url_route"]["kwargs"]
    view = View(route.get("kind", ""), int(route.get("number", 0)))
    watcher = Watcher(int(route.get("id", 0)), view, send, address=(scope.get("client") or [""])[0])
    try:
        duty.require_serving()
        if not view.kind:
            raise Missing("no_such_route", "")
        if view.kind in _NEEDS:
            await asyncio.get_running_loop().run_in_executor(
                _admitting, on_a_sound_connection, partial(_admit, watcher, scope)
            )
    except Refusal as refusal:
        await watcher.close(4000 + refusal.status)
    except DatabaseError:
        await watcher.close(TRY_LATER)
    return None if watcher.gone else watcher


@serving_a_tap()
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


_view: Any = _socket
_TOURNAMENT = r"tournaments/(?P<id>[0-9]{1,15})"
_routes: Any = [
    re_path(rf"^ws/v1/{_TOURNAMENT}/tables/(?P<number>[0-9]{{1,9}})\Z", _view, {"kind": "table"}),
    re_path(rf"^ws/v1/{_TOURNAMENT}/(?P<kind>floor)\Z", _view),
    re_path(rf"^ws/v1/public/{_TOURNAMENT}/(?P<kind>board|seats|phone)\Z", _view),
    re_path(rf"^ws/v1/public/{_TOURNAMENT}/(?P<kind>phone)/(?P<number>[0-9]{{1,15}})\Z", _view),
    re_path(rf"^ws/v1/public/{_TOURNAMENT}/entries/(?P<number>[0-9]{{1,15}})\Z", _view, {"kind": "entry"}),
    re_path(rf"^ws/v1/public/{_TOURNAMENT}/entries/(?P<number>[0-9]{{1,15}})/player\Z", _view, {"kind": "player"}),
    re_path("", _view),
]
router: Any = URLRouter(_routes)
