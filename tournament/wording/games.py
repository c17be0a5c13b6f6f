"""The games' names."""

from django.utils.translation import gettext_lazy as _

_NAMES = {
    "no_limit_holdem": _("No-limit hold'em"),
    "pot_limit_holdem": _("Pot-limit hold'em"),
    "limit_holdem": _("Limit hold'em"),
    "pot_limit_omaha": _("Pot-limit Omaha"),
    "pot_limit_omaha_8": _("Pot-limit Omaha 8"),
    "omaha_8": _("Omaha 8"),
    "big_o": _("Big O"),
    "stud": _("Stud"),
    "stud_8": _("Stud 8"),
    "stud_hi_lo": _("Stud hi-lo regular"),
    "razz": _("Razz"),
    "deuce_razz": _("2-7 razz"),
    "triple_draw": _("2-7 triple draw"),
    "ace_five_triple_draw": _("A-5 triple draw"),
    "pot_limit_triple_draw": _("Pot-limit 2-7 triple draw"),
    "badugi": _("Badugi"),
    "badeucy": _("Badeucy"),
    "badacey": _("Badacey"),
    "single_draw": _("No-limit 2-7 single draw"),
    "five_card_draw": _("No-limit five-card draw"),
}


def game_name(game: str) -> str:
    return str(_NAMES[game])
