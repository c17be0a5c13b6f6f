"""Checking the shot clock's settings against each other."""

from django.utils.translation import gettext as _

from rules.play.shot_clock import AT_A_FIGURE
from tournament.models import Tournament
from tournament.refusal import Malformed


def require_a_starting_point(tournament: Tournament) -> None:
    least = 0 if tournament.shot_clock == "off_the_money" else 1
    figure = tournament.shot_clock_at
    if tournament.shot_clock in AT_A_FIGURE and (figure is None or figure < least):
        sentence = {
            "level": _("Shot clock: give the level at which it starts."),
            "players_left": _("Shot clock: give the players left at which it starts."),
            "off_the_money": _("Shot clock: give how many places off the money it starts."),
        }[tournament.shot_clock]
        raise Malformed("no_starting_point", sentence)
