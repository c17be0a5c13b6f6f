"""Checking a currency's code."""

from babel.numbers import is_currency
from django.utils.translation import gettext as _

from tournament.refusal import Malformed


def require_currency(code: str) -> None:
    if not is_currency(code):
        raise Malformed("no_such_currency", _("%(code)s is not an ISO 4217 currency.") % {"code": code})
