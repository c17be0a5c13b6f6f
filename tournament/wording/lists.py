"""Lists in a sentence."""

from collections.abc import Sequence

from babel.lists import format_list

from tournament.languages import in_use


def listed(things: Sequence[object]) -> str:
    language = in_use().partition("-")[0]
    # British English, which has no comma before the "and".
    return format_list([str(thing) for thing in things], locale="en_GB" if language == "en" else language)
