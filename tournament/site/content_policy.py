"""The Content-Security-Policy, with the server's own sockets named: to Safari 15, `'self'` does not cover them."""

from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from tournament.views.venue.partner import origins


class ContentPolicy(CSPMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type") != "application/json":
            return super().process_response(request, response)
        # Data loads nothing, so no tap need wait while a page's policy is built.
        response["Content-Security-Policy"] = "default-src 'none'; frame-ancestors 'self'"
        return response

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        with suppress(DisallowedHost):  # the request has been refused already
            if not report_only:
                parts.replace = (parts.replace or {}) | {"connect-src": _may_connect_to(request)}
        return parts


def _may_connect_to(request: HttpRequest) -> list[str]:
    """A policy cannot name an IPv6 address, so a standby that has one is allowed by its scheme."""
    host = request.get_host()
    # Both schemes, since a proxy may add TLS without saying so.
    sockets = [] if host.startswith("[") else [f"ws://{host}", f"wss://{host}"]
    return ["'self'", *sockets, *(one.partition("//")[0] if "[" in one else one for one in origins(request))]
