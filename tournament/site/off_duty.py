"""Keeps a standby, or a server that has been replaced, from passing for the venue's server."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path

from tournament import duty
from tournament.pages.moving import moved
from tournament.refusal import Refusal
from tournament.site.failures import refused

_ITS_OWN = ("/api/v1/standby", "/api/v1/public/standby")
_NEEDS_DATA = "/api/v1/standby/pair"
_ON_A_STANDBY = ("/standby", "/t/words.js")
_WHEN_REPLACED = (*_ON_A_STANDBY, "/login", "/logout", "/t/accent.css", "/t/logo.png")


class OffDuty:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        logging.getLogger("django.request").addFilter(_is_news)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            duty.require_serving()
        except Refusal as refusal:
            if response := _turned_away(request, refusal):
                return response
        return self._get_response(request)


def _turned_away(request: HttpRequest, refusal: Refusal) -> HttpResponse | None:
    path = request.path
    if path.startswith(_ITS_OWN) and path != _NEEDS_DATA:
        return None
    if refusal.code == "standby" and path in ("/", "/login"):
        return HttpResponseRedirect("/standby")
    if path in (_ON_A_STANDBY if refusal.code == "standby" else _WHEN_REPLACED):
        return None
    is_a_page = request.method == "GET" and not path.startswith(("/api/", "/healthz")) and is_valid_path(path)
    return moved(request) if refusal.code == "replaced" and is_a_page else refused(refusal, path)


def _is_news(record: logging.LogRecord) -> bool:
    """Django logs each 503, and a room's devices would bury all else."""
    return getattr(record, "status_code", None) != 503 or duty.current() == "server"
