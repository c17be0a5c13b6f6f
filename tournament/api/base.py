"""One authenticator, and one shape for every refusal."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.security.base import AuthBase
from ninja.utils import check_csrf

from rules.money.refusal import Impossible
from tournament.access.callers import Caller, identify
from tournament.api.invalid import explain
from tournament.engine import permissions
from tournament.imports.sheet.report import Unreadable
from tournament.refusal import Forbidden, Malformed, Refusal, TooLarge
from tournament.views.shapes import RefusalView
from tournament.wording.impossible import impossible

REFUSALS = dict.fromkeys((401, 403, 404, 409, 413, 422, 503), RefusalView)
_MOST_FIELDS = 20


class Bearer(AuthBase):
    """A token, or a cookie with its CSRF check."""

    openapi_type = "http"
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Caller:
        authorization = request.headers.get("Authorization")
        caller = identify(authorization, request.COOKIES, address(request), as_tablet=request.GET.get("as") == "tablet")
        if authorization is None and check_csrf(request):
            raise Forbidden("csrf", _("This page is out of date. Reload it and try again."))
        return caller


def address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def caller_of(request: HttpRequest, action: str | None = None) -> Caller:
    caller = cast("Caller", vars(request)["auth"])
    if action:
        permissions.require(caller, action)
    return caller


def reply(body: Mapping[str, Any], status: int = 200) -> HttpResponse:
    response = HttpResponse(json.dumps(body, separators=(",", ":")), "application/json", status)
    response["Cache-Control"] = "no-store"
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def refuse(refusal: Refusal) -> HttpResponse:
    return reply(refusal.body, refusal.status)


def too_large() -> TooLarge:
    return TooLarge("too_large", _("That is larger than %(size)d MB.") % {"size": settings.LARGEST_BODY // 2**20})


api = NinjaAPI(title="Deadbutton", version="1", auth=Bearer(), docs_url=None, urls_namespace="api")


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return refuse(refusal)


@api.exception_handler(Impossible)
def _impossible(request: HttpRequest, why: Any) -> HttpResponse:
    return refuse(Malformed(why.code, impossible(why, None)))


@api.exception_handler(Unreadable)
def _unreadable(request: HttpRequest, why: Any) -> HttpResponse:
    kind = TooLarge if why.code == "too_large" else Malformed
    columns = [{"heading": c.heading, "sample": c.sample, "meaning": c.meaning} for c in why.columns]
    used = why.text_format
    return refuse(kind(why.code, why.detail, columns=columns, encoding=used.encoding, separator=used.separator))


@api.exception_handler(HttpError)
def _not_json(request: HttpRequest, error: Any) -> HttpResponse:
    return refuse(Malformed("malformed", _("The body is not valid JSON.")))


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, invalid: Any) -> HttpResponse:
    errors = [error | {"loc": _within_the_request(error["loc"])} for error in invalid.errors]
    route = request.path.removesuffix("/save").rpartition("/")[2]
    body = json.loads(request.body) if any(isinstance(part, int) for e in errors for part in e["loc"]) else None
    fields = [".".join(str(part)[:40] for part in error["loc"]) for error in errors[:_MOST_FIELDS]]
    return refuse(Malformed("malformed", explain(errors, route, body), fields=fields))


def _within_the_request(loc: Sequence[str | int]) -> Sequence[str | int]:
    """Ninja puts where it looked first, and for a body the name of the view's argument too."""
    return loc[2:] if loc[0] == "body" else loc[1:]
