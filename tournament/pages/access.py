"""The pages for logging in, the first run, and pairing a tablet."""

import secrets
from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from pydantic import ValidationError

from tournament import demo
from tournament.access import throttle
from tournament.access.callers import by_tablet, by_welcome_link, the_server
from tournament.engine.runner import perform
from tournament.languages import speak_as_the_room
from tournament.models import Staff
from tournament.models.access import lockout_name
from tournament.operations.uploads import receiving
from tournament.pages.context import screen
from tournament.refusal import Missing, Refusal, TooOften
from tournament.views.venue import devices, links
from tournament.wording.lists import listed

BACKEND = "django.contrib.auth.backends.ModelBackend"
_A_YEAR = 365 * 24 * 3600


class LogIn(LoginView):
    template_name = "access/login.html"

    def get_context_data(self, **context: object) -> dict[str, object]:
        return super().get_context_data(nobody_yet=not Staff.objects.exists(), **context)


def name_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Returns the name under which failed log-ins are counted. It ignores case, so a new case buys no more guesses."""
    typed = (credentials or request.POST).get("username") or ""
    return lockout_name(typed.strip())


def welcome(request: HttpRequest, code: str) -> HttpResponse:
    """Shows the first-run form, which creates the first director and logs them in."""
    require_the_link(code)
    name = request.POST.get("name", "")
    problem = None
    if request.method == "POST":
        try:
            fields = {"code": code, "name": name, "password": request.POST.get("password", "")}
            created = perform("first-director", the_server("Set-up"), **fields)
            login(request, Staff.objects.get(pk=created["staff"]), BACKEND)
            return redirect("/")
        except Refusal as refusal:
            problem = refusal.detail
        except ValidationError:
            problem = _("Give a name of up to 100 letters, and a password of up to 200.")
    return render(
        request, "access/welcome.html", {"name": name, "problem": problem, "code": code}, status=422 if problem else 200
    )


def require_the_link(code: str) -> None:
    if by_welcome_link(code) is None:
        raise Missing("no_such_link", _("This link has been used or has expired. Log in, or restart the server."))


def first_restore(request: HttpRequest, code: str) -> HttpResponse:
    """Lets a new install start from a backup."""
    require_the_link(code)
    return screen(request, "access/restore.html", {"welcome": code})


@never_cache
def restored(request: HttpRequest, upload: str) -> HttpResponse:
    """Says how a restore went. Its address is the secret, since the log-in that asked for it may be gone."""
    found = receiving.find(upload)
    directors = found["contents"]["directors"] if found["contents"] else []
    context = {"upload": found, "directors": directors and listed(directors), "nobody_yet": not Staff.objects.exists()}
    return render(request, "access/restored.html", context, status=202 if found["stage"] == "restoring" else 200)


def pair(request: HttpRequest) -> HttpResponse:
    """Pairs a tablet. A QR code only fills the form in, so that a scanner's preview cannot use the code up."""
    speak_as_the_room(request)
    code = request.POST.get("code") or request.GET.get("code", "")
    if links.needs_https(request):  # only a tablet that was paired in plain gets here, and it may have taps to show
        onward = request.get_full_path() if code else "/tablet"
        return render(request, "access/pair.html", {"over_https": links.over_https(request) + onward})
    if request.method != "POST":
        return render(request, "access/pair.html", {"code": code})
    try:
        return _as_a_tablet(_redeem(code, request.META.get("REMOTE_ADDR", "")))
    except Refusal as refusal:
        return render(request, "access/pair.html", {"code": code, "problem": refusal.detail}, status=refusal.status)


def _redeem(code: str, address: str) -> str:
    """Exchanges a pairing code for a tablet's secret."""
    if not throttle.may_try_a_code(address):
        raise TooOften("too_often", _("Too many wrong codes. Wait five minutes."))
    try:
        return str(perform("redeem", the_server("Pairing"), code=code)["secret"])
    except (Missing, ValidationError) as error:
        throttle.count_wrong_code(address)
        raise Missing("no_such_code", _("That code is wrong, used or expired. Ask the floor for a new one.")) from error


def _as_a_tablet(secret: str) -> HttpResponse:
    return remembered(redirect("/tablet"), secret)


def remembered(response: HttpResponse, secret: str) -> HttpResponse:
    """Sets the tablet's cookie, for a year from now."""
    response.set_cookie(
        settings.TABLET_COOKIE_NAME, secret, _A_YEAR, secure=settings.BEHIND_TLS, httponly=True, samesite="Lax"
    )
    return response


def tablet(request: HttpRequest) -> HttpResponse:
    secret = request.COOKIES.get(settings.TABLET_COOKIE_NAME, "")
    caller = by_tablet(secret)
    if caller is None:
        return redirect("/pair")
    speak_as_the_room(request, caller.language)
    return remembered(screen(request, "tablet.html", {"tablet": devices.whereabouts(caller)}), secret)


def into_the_demo(request: HttpRequest, secret: str, id: int, seat: str) -> HttpResponse:
    """Lets a visitor into the demo without a password, as table 1's tablet or as the director."""
    if not settings.DEMO or not secrets.compare_digest(secret.encode(), demo.secret.encode()):
        raise Http404
    me = the_server("Demo")
    if seat == "tablet":
        code = perform("pair", me, tournament=id, table=1)["code"]
        return _as_a_tablet(perform("redeem", me, code=code)["secret"])
    if not Staff.objects.exists():
        perform("staff", me, name="Visitor", role="director", password=secrets.token_urlsafe())
    login(request, Staff.objects.earliest("pk"), BACKEND)
    return redirect("/" if seat == "home" else f"/event/{id}/floor")
