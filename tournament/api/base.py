"""What all routes share: the authenticator, JSON replies, and one shape for every refusal."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, Generic, TypeVar, cast, get_args, get_origin, get_type_hints

import orjson
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.text import compress_string
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Router, Schema
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.params.models import BodyModel, HeaderModel, PathModel, QueryModel
from ninja.security.base import AuthBase
from ninja.utils import check_csrf
from pydantic import TypeAdapter

from rules.money.refusal import Impossible
from tournament.access.callers import Caller, identify
from tournament.api.files import file_refusal
from tournament.api.invalid import explain
from tournament.engine import permissions
from tournament.imports.sheet.report import Unreadable
from tournament.languages import speak_as_the_room
from tournament.live.messages import SOCKET_TYPES
from tournament.refusal import Forbidden, Malformed, Refusal, RefusalView, TooLarge
from tournament.wording.impossible import impossible

# Ninja derives several models from these for each route. Building them all would take half of the start, so each is
# built at its first use, in a few milliseconds.
for _base in (Schema, BodyModel, HeaderModel, PathModel, QueryModel):
    _base.model_config["defer_build"] = True

# Even unbuilt, a model for each status of each route slows the start. So routes declare one refusal, and the document
# repeats it for the others.
REFUSALS = {409: RefusalView}
_OTHER_REFUSALS = (401, 403, 404, 413, 422, 503)
_MOST_FIELDS = 20
_View = TypeVar("_View", bound=Mapping[str, object])
_Read = TypeVar("_Read", bound="Callable[..., Mapping[str, object] | Encoded[Any]]")


class Bearer(AuthBase):
    """Identifies the caller by a token, or by a cookie together with the CSRF check."""

    openapi_type = "http"
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Caller:
        authorization = request.headers.get("Authorization")
        caller = identify(authorization, request.COOKIES, address(request), as_tablet=request.GET.get("as") == "tablet")
        if authorization is None:
            require_csrf(request)
            if request.headers.get("Accept") != "application/json":  # a link, which cannot say its page's language
                speak_as_the_room(request, caller.language)
        return caller


def require_csrf(request: HttpRequest) -> None:
    if check_csrf(request):
        raise Forbidden("csrf", _("This page is out of date. Reload it and try again."))


def address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def caller_of(request: HttpRequest, action: str | None = None) -> Caller:
    caller = cast("Caller", vars(request)["auth"])
    if action:
        permissions.require(caller, action)
    return caller


def reply(body: Mapping[str, object], status: int = 200) -> HttpResponse:
    response = HttpResponse(json.dumps(body, separators=(",", ":")), "application/json", status)
    response["Cache-Control"] = "no-store"
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


class Encoded(Generic[_View]):
    """A reply that many will get, so it is serialised and compressed once."""

    def __init__(self, body: _View) -> None:
        self._plain = orjson.dumps(body)
        self._compressed = compress_string(self._plain)

    def response(self, request: HttpRequest) -> HttpResponse:
        headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding"}
        if not accepts_gzip(request.headers.get("Accept-Encoding", "")):
            return HttpResponse(self._plain, "application/json", headers=headers)
        headers |= {"Content-Encoding": "gzip", "Content-Length": str(len(self._compressed))}
        return HttpResponse(self._compressed, "application/json", headers=headers)


def accepts_gzip(accept_encoding: str) -> bool:
    return "gzip" in accept_encoding


def read(router: Router, path: str, *, method: str = "GET", tags: list[str] | None = None) -> Callable[[_Read], _Read]:
    """Declares a route that stores nothing. OpenAPI shows the function's return type as the reply."""

    def declare(function: _Read) -> _Read:
        @wraps(function)
        def view(request: HttpRequest, **arguments: object) -> HttpResponse:
            body = function(request, **arguments)  # unvalidated, since a reply may list 10,000 players
            return body.response(request) if isinstance(body, Encoded) else reply(body)

        returns = get_type_hints(function)["return"]
        replies = {200: get_args(returns)[0] if get_origin(returns) is Encoded else returns, **REFUSALS}
        router.add_api_operation(path, [method], view, response=replies, tags=tags)
        return function

    return declare


def refuse(refusal: Refusal) -> HttpResponse:
    return reply(refusal.body, refusal.status)


def too_large(largest: int = settings.LARGEST_BODY) -> TooLarge:
    return TooLarge("too_large", _("That is larger than %(size)d MB.") % {"size": largest // 2**20})


class _Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Adds the sockets' messages to the document's types, since OpenAPI has no way to describe a socket."""
        document = super().get_openapi_schema(**options)
        for replies in (operation["responses"] for path in document["paths"].values() for operation in path.values()):
            for status in _OTHER_REFUSALS if 409 in replies else ():
                replies.setdefault(status, replies[409] | {"description": HTTPStatus(status).phrase})
        types = document["components"]["schemas"]
        for message in SOCKET_TYPES:
            schema = TypeAdapter(message).json_schema(ref_template=REF_TEMPLATE, mode="serialization")
            for name, part in {**schema.pop("$defs", {}), message.__name__: schema}.items():
                types.setdefault(name, part)
        return document


api = _Api(title="Deadbutton", version="1", auth=Bearer(), docs_url=None, urls_namespace="api")


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return refuse(refusal)


@api.exception_handler(Impossible)
def _impossible(request: HttpRequest, why: Any) -> HttpResponse:
    return refuse(Malformed(why.code, impossible(why, None)))


@api.exception_handler(Unreadable)
def _unreadable(request: HttpRequest, why: Any) -> HttpResponse:
    return refuse(file_refusal(why))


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
    """Drops what Ninja puts before a field's path: the part of the request, and for a body the argument's name."""
    return loc[2:] if loc[0] == "body" else loc[1:]
