"""Sentences for why a formula is refused, or has no value."""

from django.utils.translation import gettext as _

from rules.leagues.faults import MOST_POINTS, BadFormula, Failure
from rules.leagues.formula import LARGEST_NUMBER
from rules.leagues.functions import LONGEST_LIST
from rules.leagues.syntax import DEEPEST, LONGEST
from tournament.wording.amounts import number

_LONGEST_WORD = 40


def bad_formula(error: BadFormula) -> str:
    sentences = {
        "empty": _("The formula is blank."),
        "too_long": _("A formula can have at most %(longest)s characters."),
        "too_deep": _("Line %(line)d, column %(column)d: brackets can go at most %(deepest)d deep."),
        "number_too_large": _("Line %(line)d, column %(column)d: a number can be at most %(largest)s."),
        "unexpected": _("Line %(line)d, column %(column)d: “%(word)s” does not belong here."),
        "no_power_sign": _("Line %(line)d, column %(column)d: there is no sign for powers. Write pow(x, y)."),
        "starts_with_a_sign": _("Line %(line)d, column %(column)d: put this “%(word)s” at the end of the line before."),
        "ends_early": _("Line %(line)d, column %(column)d: the formula ends too soon."),
        "never_closed": _("Line %(line)d, column %(column)d: this bracket is never closed."),
        "unknown_name": _("Line %(line)d, column %(column)d: there is no variable “%(word)s”."),
        "unknown_function": _("Line %(line)d, column %(column)d: there is no function “%(word)s”."),
        "only_in_a_total": _("Line %(line)d, column %(column)d: “%(word)s” is known only in the season's formula."),
        "not_in_a_total": _("Line %(line)d, column %(column)d: “%(word)s” is not known in the season's formula."),
        "wrong_count": _("Line %(line)d, column %(column)d: “%(word)s” has too many or too few values."),
        "needs_a_name": _('Line %(line)d, column %(column)d: this needs a name in quotes, as in assign("x", 1).'),
        "misplaced_text": _("Line %(line)d, column %(column)d: %(word)s is text, where a number is needed."),
    }
    sentence = sentences[error.code] % {
        "line": error.line,
        "column": error.column,
        "word": error.word[:_LONGEST_WORD],
        "longest": number(LONGEST),
        "deepest": DEEPEST,
        "largest": number(LARGEST_NUMBER),
    }
    hint = _("Did you mean “%(name)s”?") % {"name": error.hint}
    return f"{sentence} {hint}" if error.hint else sentence


def no_value(failure: Failure) -> str:
    sentences = {
        "division_by_zero": _("The formula divides by zero."),
        "undefined": _("The formula has no value, as with the root or the logarithm of a number that is too low."),
        "too_large": _("The formula gives more than %(most)s points."),
        "list_for_a_number": _("The formula uses a list where a number is needed."),
        "list_too_long": _("The formula makes a list of more than %(longest)d numbers."),
        "not_recorded": _("The formula needs the level at which the player went out, which was not recorded."),
    }
    return sentences[failure] % {"most": number(MOST_POINTS), "longest": LONGEST_LIST}
