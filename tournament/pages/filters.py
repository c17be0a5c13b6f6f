"""Template tags that format amounts and times for printouts, in the venue's locale."""

from django import template
from django.template import Context
from django.template.base import Parser, Token
from django.utils import translation
from django.utils.html import format_html

from tournament import instants
from tournament.wording import amounts, times
from tournament.wording.codes import tender_name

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


@register.simple_tag(takes_context=True)
def when(context: Context, instant: str) -> str:
    return times.on_record(instants.of_iso(instant), context["venue"])


register.filter("tender", tender_name)


class _Twice(template.Node):
    def __init__(self, words: template.NodeList) -> None:
        self.nodelist = words

    def render(self, context: Context) -> str:
        first = self.nodelist.render(context)
        if not (language := context.get("second_language")):
            return first
        with translation.override(language):
            second = self.nodelist.render(context)
        return first if second == first else format_html('{}<br><small lang="{}">{}</small>', first, language, second)


@register.tag
def twice(parser: Parser, _token: Token) -> _Twice:
    """Repeats the words up to `endtwice` on a line below, in the context's `second_language` if it has one."""
    words = parser.parse(("endtwice",))
    parser.delete_first_token()
    return _Twice(words)
