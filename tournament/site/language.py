"""Answers each request in its reader's language. The room's own pages then choose again, in `speak_as_the_room`."""

from collections.abc import Callable
from contextlib import nullcontext, suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from tournament import duty, languages
from tournament.wording.amounts import figures_as_the_venue


class Language:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_a_page = not request.path.startswith(("/api/", "/healthz"))
        language = languages.named_in(request) or languages.accepted_by(request)
        if language is None and is_a_page and duty.current() != "standby":  # a program that names none gets English
            with suppress(DatabaseError):
                language = languages.of_the_venue()
        translation.activate(language or settings.LANGUAGE_CODE)
        try:
            with nullcontext() if duty.current() == "standby" else figures_as_the_venue():
                response = self._get_response(request)
            response["Content-Language"] = languages.in_use()
        finally:
            translation.deactivate()  # the thread serves someone else next
        if is_a_page:
            patch_vary_headers(response, ["Accept-Language"])
        return response
