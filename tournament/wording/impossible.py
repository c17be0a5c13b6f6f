"""Sentences for why a request about money cannot be met."""

from collections.abc import Mapping
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.money.refusal import Impossible
from tournament.models import Tournament
from tournament.wording.amounts import Currency, money, number

_MONEY = {
    "more_than_pool": ("amount", "pool"),
    "min_cash_above_first_prize": ("min_cash", "first_prize"),
    "pool_too_small": ("pool",),
    "one_place_takes_all": ("pool",),
    "min_cash_too_large": ("min_cash", "most"),
    "first_prize_too_large": ("first_prize", "most"),
    "first_prize_too_small": ("first_prize", "least"),
    "ladder_total": ("total", "pool"),
    "too_much_left_to_play_for": ("amount", "most"),
    "too_many_envelopes": ("pool",),
    "top_envelope_out_of_range": ("top", "least", "most"),
}


def impossible(why: Impossible, unit: Tournament | Currency | None, locale: str = "") -> str:
    """Words the reason. With no currency, amounts stay in minor units, as the caller gave them."""
    facts = {
        name: money(value, unit, locale) if unit and name in _MONEY.get(why.code, ()) else number(value, locale)
        for name, value in why.facts.items()
    }
    facts["percent"] = number(Decimal(why.facts.get("millionths", 0)).scaleb(-4), locale)
    return _sentences(why.facts)[why.code] % facts


def _sentences(figures: Mapping[str, int]) -> dict[str, str]:
    places, entries, envelopes = (figures.get(name, 0) for name in ("places", "entries", "envelopes"))
    return {
        "number_too_small": _("%(value)s is too small: the least is %(least)s."),
        "too_many_prizes": _("That makes %(prizes)s prizes, and the most is %(most)s."),
        "more_than_pool": _("%(amount)s is more than the pool of %(pool)s."),
        "min_cash_above_first_prize": _("A minimum cash of %(min_cash)s is above the first prize of %(first_prize)s."),
        "more_places_than_entries": ngettext(
            "%(places)s places cannot be paid from %(entries)s entry.",
            "%(places)s places cannot be paid from %(entries)s entries.",
            entries,
        ),
        "pool_too_small": ngettext(
            "A pool of %(pool)s cannot pay %(places)s place.",
            "A pool of %(pool)s cannot pay %(places)s places.",
            places,
        ),
        "one_place_takes_all": _("With one place paid, the prize is the whole pool of %(pool)s."),
        "min_cash_too_large": _("With %(places)s places paid, the minimum cash is at most %(most)s, not %(min_cash)s."),
        "first_prize_too_large": _(
            "With %(places)s places paid, first prize is at most %(most)s, not %(first_prize)s."
        ),
        "first_prize_too_small": _(
            "With %(places)s places paid, first prize is at least %(least)s, not %(first_prize)s."
        ),
        "prize_not_positive": _("Place %(place)s is paid nothing. Leave it off the ladder."),
        "prize_rises": _("Place %(place)s is paid more than the place above it."),
        "ladder_total": _("The prizes add up to %(total)s, but the pool is %(pool)s."),
        "share_not_positive": _("For up to %(up_to_entries)s entries, place %(place)s has no share."),
        "share_rises": _("For up to %(up_to_entries)s entries, place %(place)s gets more than the place above it."),
        "column_total": _("For up to %(up_to_entries)s entries, the shares add up to %(percent)s%%, not 100%%."),
        "beyond_house_table": _("The house table stops at %(most)s entries, and there are %(entries)s."),
        "too_many_for_icm": _("Exact ICM takes up to %(most)s players, not %(players)s."),
        "stack_not_positive": _("Player %(player)s in the list has no chips."),
        "too_much_left_to_play_for": _("At most %(most)s can be left to play for, not %(amount)s."),
        "too_many_envelopes": ngettext(
            "%(pool)s cannot fill %(envelopes)s envelope.", "%(pool)s cannot fill %(envelopes)s envelopes.", envelopes
        ),
        "top_envelope_out_of_range": _("The top envelope must be from %(least)s to %(most)s, not %(top)s."),
        "no_players": _("There are no players to pay."),
        "no_envelopes_left": _("No envelopes are left."),
    }
