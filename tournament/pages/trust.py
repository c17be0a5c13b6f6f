"""The venue's certificate, and how to trust it. A device that does not yet can only fetch these over plain HTTP."""

from cryptography.hazmat.primitives.serialization import Encoding
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.lan.authority import Authority
from tournament.lan.whereabouts import here
from tournament.pages.public import qr
from tournament.refusal import Missing
from tournament.views.venue import links


def _authority() -> Authority:
    if here.authority is None:
        raise Missing("no_certificate", _("There is nothing to trust: this server was started without --https."))
    return here.authority


@never_cache
def steps(request: HttpRequest) -> HttpResponse:
    return render(request, "access/trust.html", {"authority": _authority(), "secure": links.over_https(request)})


@never_cache
def certificate(request: HttpRequest) -> HttpResponse:
    """It is not marked as an attachment, so that Safari offers to install it."""
    return HttpResponse(_authority().root.public_bytes(Encoding.PEM), "application/x-x509-ca-cert")


@never_cache
def code(request: HttpRequest) -> HttpResponse:
    _authority()
    return qr(links.trust_url(request))
