"""How a browser follows a take-over to the new server."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def moved(request: HttpRequest) -> HttpResponse:
    """Shows that this server has been replaced, in place of any of its pages."""
    return render(request, "access/moved.html", status=503)
