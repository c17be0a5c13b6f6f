"""The standby: its routes for people, and those by which the two computers speak to each other."""

import os
from typing import Annotated, NotRequired

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from tournament import duty
from tournament.access.callers import Caller
from tournament.api.backups import BearerOrWelcome
from tournament.api.base import REFUSALS, Bearer, address, caller_of, read, reply, require_csrf
from tournament.api.server import A_FILE
from tournament.engine.runner import perform
from tournament.inputs import Strict
from tournament.lan.addresses import in_a_url
from tournament.models import StoredReply
from tournament.operations import restarts
from tournament.operations.standby import admitting, enlisting, following, left_behind, link, looks, papers, taking_over
from tournament.operations.standby.copies.outbox import outbox
from tournament.operations.standby.left_behind import ActionLeft
from tournament.operations.standby.looks import Look, LookView
from tournament.operations.standby.overview import StandbyView, overview
from tournament.operations.standby.papers import Papers
from tournament.operations.standby.trouble import Trouble
from tournament.refusal import Forbidden, Refusal
from tournament.views.venue import links

_SENT_WHOLE = 2**20  # bytes; a stream changes threads for each part, which the taps would pay for
_Typed = Annotated[str, Field(max_length=300)]


class _OnAnyDuty(Bearer):
    def __call__(self, request: HttpRequest) -> Caller:
        if (follower := following.follower) is None:
            return super().__call__(request)
        caller = admitting.identify(request, follower.known["papers"])
        if "Authorization" not in request.headers:
            require_csrf(request)
        return caller


class _OrOnANewInstall(_OnAnyDuty):
    def __call__(self, request: HttpRequest) -> Caller:
        is_new = "X-Welcome-Code" in request.headers and duty.current() == "server"
        return BearerOrWelcome()(request) if is_new else super().__call__(request)


router = Router(tags=["Standby"], auth=_OnAnyDuty())
joining = Router(tags=["Standby"], auth=_OrOnANewInstall())
public = Router(tags=["Standby"], auth=None)


def _director(request: HttpRequest) -> Caller:
    caller = caller_of(request, "standby")
    if settings.DEMO:
        raise Refusal("demo", _("The demo has no standby."))
    return caller


@read(router, "/standby")
def standby(request: HttpRequest) -> StandbyView:
    """What this computer is to the venue, and how far behind the standby is. Both computers answer it."""
    caller_of(request, "standby")
    return overview()


@read(router, "/standby/take-over", method="POST")
def take_over(request: HttpRequest) -> StandbyView:
    """On a standby: makes it the server, under a new epoch. If the old one answers, that stops first."""
    taking_over.take_over(_director(request))
    return overview()


@read(router, "/standby/take-back", method="POST")
def take_back(request: HttpRequest) -> StandbyView:
    """On a replaced server: makes it the server again, with its own data. It restarts."""
    taking_over.take_back(_director(request))
    return overview()


@read(router, "/standby/unpair", method="POST")
def unpair(request: HttpRequest) -> StandbyView:
    """Forgets the other computer, and revokes its token."""
    caller = _director(request)
    duty.require_serving()
    if partner := duty.standing()["partner"]:
        perform("note-standby", caller, what="forgotten", url=partner["url"])
        duty.pair_with(None)
        outbox.stop()
    return overview()


class Server(Strict):
    url: _Typed | None = Field(None, description="Left out, on a replaced server: the new one")
    code: _Typed | None = Field(None, description="A pairing code or a director's token. Left out: the one it knows")


class FollowingView(TypedDict):
    https: bool


@read(joining, "/standby/follow", method="POST")
def follow(request: HttpRequest, body: Server) -> FollowingView:
    """Makes a new install or a replaced server a standby, or gives a standby another server. It restarts."""
    if _director(request).key != "server" and duty.current() == "server":
        raise Refusal("serving", _("This computer is the venue’s server, so it cannot become a standby."))
    known = duty.standing()["partner"] or {"url": "", "token": ""}
    url = enlisting.as_an_address(body.url or known["url"])
    token = enlisting.as_a_token(body.code or known["token"])
    try:
        followed = enlisting.enlist(url, token)
    except Trouble as trouble:  # a page would take a 503 for this computer's own outage, and ask again
        raise Refusal(trouble.code, trouble.detail) from trouble
    restarts.ask()
    return {"https": bool(followed["authority"])}


class LeftBehindView(TypedDict):
    """`sent_again` more have reached the new server since, under the same idempotency keys."""

    actions: list[ActionLeft]
    sent_again: int


@read(router, "/standby/left-behind")
def list_left_behind(request: HttpRequest) -> LeftBehindView:
    """On the old server: what it took that the new one lacks, money first and hands last."""
    _director(request)
    return {"actions": left_behind.actions(), "sent_again": left_behind.sent_again()}


@read(router, "/standby/left-behind/clear", method="POST")
def clear_left_behind(request: HttpRequest) -> StandbyView:
    """Says that the list has been dealt with."""
    _director(request)
    left_behind.clear()
    return overview()


def _token_of_a_standby(request: HttpRequest) -> str:
    """Only a token will do, so that no script in a director's browser can fetch the keys."""
    _director(request)
    if following.follower:
        duty.require_serving()
    if "Authorization" not in request.headers:
        raise Forbidden("forbidden", _("This route takes a director’s token."))
    if links.needs_https(request):
        raise Forbidden("forbidden", _("This server has HTTPS, and gives its data to a standby only over that."))
    return request.headers["Authorization"].partition(" ")[2].strip()


def _origin(host: str, port: object) -> str:
    host = host.removeprefix("::ffff:")
    return f"http://{in_a_url(host)}:{port}"


@read(router, "/standby/look", method="POST")
def look_in(request: HttpRequest, body: Look) -> LookView:
    """For a standby's own use."""
    url = body.url or _origin(address(request), body.port)
    partner: duty.Partner = {"url": url, "token": _token_of_a_standby(request), "follows": True}
    own = settings.SITE_URL or _origin(request.META["SERVER_NAME"], request.META["SERVER_PORT"])
    return looks.answer(body, caller_of(request), partner, own)


@read(router, "/standby/papers")
def give_papers(request: HttpRequest) -> Papers:
    """For a standby's own use."""
    _token_of_a_standby(request)
    if duty.standing()["notice"]:
        duty.require_serving()
    return papers.of_this_server()


@router.get("/standby/files/{run}/{int:number}", response=A_FILE)
def give_a_file(request: HttpRequest, run: str, number: int) -> HttpResponse | FileResponse:
    """For a standby's own use."""
    _token_of_a_standby(request)
    request.META.pop("HTTP_ACCEPT_ENCODING", None)  # it is compressed already
    file = outbox.open(run, number)
    headers = {"Content-Type": "application/octet-stream", "Cache-Control": "no-store"}
    if os.fstat(file.fileno()).st_size > _SENT_WHOLE:
        return FileResponse(file, headers=headers)
    with file:
        return HttpResponse(file.read(), headers=headers)


_Key = Annotated[list[Annotated[str, Field(max_length=200, pattern=r"^[ -~]*$")]], Field(min_length=2, max_length=2)]


class Keys(Strict):
    keys: list[_Key] = Field(max_length=left_behind.KEYS_AT_ONCE, description="Each a caller and an idempotency key")


class KeysView(TypedDict):
    keys: list[list[str]]


@read(router, "/standby/keys", method="POST")
def keys_done(request: HttpRequest, body: Keys) -> KeysView:
    """For a replaced server's own use. It returns the keys under which a tournament's command was done here."""
    _token_of_a_standby(request)
    duty.require_serving()
    callers, keys = {caller for caller, _key in body.keys}, {key for _caller, key in body.keys}
    done = StoredReply.objects.filter(caller__in=callers, key__in=keys, reply__has_key="version")
    found = set(done.values_list("caller", "key"))
    return {"keys": [key for key in body.keys if tuple(key) in found]}


class DutyView(TypedDict):
    """Of two servers of one `family`, the later `term` is the truth. Its `notice` stops the other."""

    duty: duty.Duty
    term: int
    family: str
    notice: str | None
    left_behind: int
    restarting: NotRequired[bool]


def _duty() -> HttpResponse:
    known = duty.standing()
    view: DutyView = {
        "duty": known["duty"],
        "term": known["term"],
        "family": duty.family(),
        "notice": known["notice"],
        "left_behind": left_behind.count(),
    }
    if restarts.asked:  # a page that came now would meet its browser's error page
        view["restarting"] = True
    response = reply(view)
    response["Access-Control-Allow-Origin"] = "*"  # the other computer's pages ask
    return response


@public.get("/standby", response={200: DutyView, **REFUSALS})
def own_duty(request: HttpRequest) -> HttpResponse:
    """What this computer is to the venue."""
    return _duty()


class Notice(Strict):
    notice: str = Field(max_length=2000, pattern=r"^[ -~]*$")


@public.post("/standby/notice", response={200: DutyView, **REFUSALS})
def hear_a_notice(request: HttpRequest, body: Notice) -> HttpResponse:
    """Stops this server if the notice is of a later take-over. Any other is passed over."""
    duty.hear(body.notice)
    return _duty()


class GreetingView(TypedDict):
    authority: str | None
    proof: str | None


@read(public, "/standby/greeting")
def greeting(request: HttpRequest, hint: Annotated[str, Query(max_length=16)] = "") -> GreetingView:
    """For a standby's own use."""
    if following.follower:
        duty.require_serving()
    authority = papers.own_authority()
    hashed = next((one for one in papers.directors_tokens() if link.hint_of(one) == hint), None)
    return {"authority": authority, "proof": link.proof_of(hashed, authority) if hashed else None}
