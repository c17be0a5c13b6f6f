"""Sentences that tell a dealer what is unusual about a hand."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.play.games import GAMES, Family
from rules.table.hand import Reason, Unusual
from tournament.wording.lists import listed


def explain(reason: Reason, game: str | None) -> str:
    sentence = _sentences(len(reason.seats), draws=bool(game and GAMES[game].family is Family.DRAW))[reason.kind]
    return sentence % {"seat": reason.seats[0], "last": reason.seats[-1], "seats": listed(reason.seats)}


def for_pages() -> dict[str, str]:
    """Returns the sentences by kind, unfilled, for static/js/lib/net/reworded.js."""
    usual = {kind.value: sentence for kind, sentence in _sentences(1, draws=False).items()}
    rare = _sentences(2, draws=True)
    return usual | {"several_wait": rare[Unusual.WAITS], "heads_up_in_a_draw": rare[Unusual.HEADS_UP]}


def _sentences(seats: int, *, draws: bool) -> dict[Unusual, str]:
    return {
        Unusual.HEADS_UP: _heads_up(draws=draws),
        Unusual.WAITS: ngettext("Seat %(seats)s waits one hand.", "Seats %(seats)s wait one hand.", seats),
        Unusual.LONE_BIG_BLIND: _("No small blind: seat %(seat)d has just moved here and posts the big blind."),
        Unusual.NO_SMALL_BLIND: _("No small blind: seat %(seat)d is out."),
        Unusual.DEAD_BUTTON: _("Dead button: seat %(seat)d is empty."),
        Unusual.BUTTON_STAYS: _("The button stays at seat %(seat)d, after the lone big blind."),
        Unusual.BUTTON_ADVANCES: _("The button advances to seat %(seat)d, so that nobody waits."),
        Unusual.GROWING_AGAIN: _("Everyone is dealt in, with the button at seat %(seat)d."),
        Unusual.SEVERAL_BIG_BLINDS: _("Seats %(seats)s each post a big blind."),
        Unusual.SEVERAL_SMALL_BLINDS: _("Seats %(seats)s each post a small blind."),
        Unusual.BUTTON_POSTS: _("Seat %(seat)d posts a blind on the button."),
        Unusual.BIG_BLIND_AGAIN: _("Seat %(seat)d posts the big blind again."),
        Unusual.BUTTON_FROZEN: _("The button is frozen at seat %(seat)d."),
        Unusual.BUTTON_RESUMES: _("The blinds are back, with the button at seat %(seat)d."),
        Unusual.NO_BUTTON_ANTE: _("Nobody pays the button ante."),
        Unusual.BUTTON_ANTE_PASSES: _("Seat %(seat)d pays the button ante."),
    }


def _heads_up(*, draws: bool) -> str:
    if draws:
        return _(
            "Heads-up: seat %(last)d gets the first card. Seat %(seat)d acts first before the draw, and last after it."
        )
    return _(
        "Heads-up: seat %(last)d gets the first card. Seat %(seat)d acts first before the flop, and last after it."
    )
