"""Template tags that format amounts and times for printouts, in the venue's locale."""

from datetime import datetime

from django import template
from django.template import Context
from django.utils.timezone import localtime

from tournament.wording import amounts, times

register = template.Library()


@register.simple_tag(takes_context=True)
def money(context: Context, amount: int | None) -> str:
    return "" if amount is None else amounts.money(amount, context["tournament"], context["venue"].locale)


@register.simple_tag(takes_context=True)
def chips(context: Context, value: int | str | None) -> str:
    return amounts.number(value, context["venue"].locale) if isinstance(value, int) else ""


@register.simple_tag(takes_context=True)
def day_and_time(context: Context, instant: int) -> str:
    return times.day_and_time(instant, context["venue"])


@register.filter
def when(instant: str) -> str:
    return f"{localtime(datetime.fromisoformat(instant)):%Y-%m-%d %H:%M %Z}"
