"""Turns errors that no route handles, such as a lost database, into refusals."""

import logging
from collections.abc import Callable

from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournament.api.base import refuse, too_large
from tournament.outages import cause_of, unavailable
from tournament.refusal import Malformed, Refusal, WrongMethod

_log = logging.getLogger(__name__)


class Failures:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if response.status_code == 405 and request.path.startswith("/api/"):
            allowed = response["Allow"]
            response = refuse(WrongMethod("wrong_method", _("This route takes %(methods)s.") % {"methods": allowed}))
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = _as_refusal(error)
        return refused(refusal, request.path) if refusal else None


def refused(refusal: Refusal, path: str, retry_after: int = 2) -> HttpResponse:
    """Returns a refusal as JSON or as a page, whichever the path would have given."""
    if path.startswith("/api/") or path == "/healthz":
        response = refuse(refusal)
    else:  # drawn without the request, whose context needs the database
        facts = {"detail": refusal.detail, "retry": refusal.status == 503 and retry_after + 3}
        response = HttpResponse(render_to_string("refused.html", facts), status=refusal.status)
    if refusal.status == 503:
        response["Retry-After"] = str(retry_after)
    return response


def _as_refusal(error: Exception) -> Refusal | None:
    if isinstance(error, Refusal):
        return error
    # An InternalError is how PostgreSQL ends a transaction that stood idle for too long.
    if (cause := cause_of(error)) or isinstance(error, OperationalError | InterfaceError | InternalError):
        _log.error("The data cannot be used: %s", str(error).partition("\n")[0])
        return unavailable(cause)
    if isinstance(error, RequestDataTooBig):
        return too_large()
    if isinstance(error, MultiPartParserError | BadRequest | SuspiciousOperation):
        return Malformed("malformed", _("The request could not be read."))
    return None
