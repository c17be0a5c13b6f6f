"""Reads the games in one row of a structure sheet, with each one's figures."""

import re
from collections.abc import Callable, Sequence
from itertools import permutations

from django.utils.translation import gettext as _

from rules.play.games import GAMES, AnteKind, Stakes
from tournament.imports.sheet.figures import is_blank, plain, read_whole
from tournament.imports.sheet.report import Doubts, excerpt
from tournament.imports.structure import phrases
from tournament.imports.structure.games import Named, is_limit, named_in, plainest
from tournament.imports.structure.headings import ANTES
from tournament.imports.structure.line import Line
from tournament.imports.structure.phrases import Blinds
from tournament.wording import amounts
from tournament.wording.games import game_name

PLAIN = "no_limit_holdem"  # the game of a sheet that names none and has no limits
_Warn = Callable[[str], None]


def stakes_in(line: Line, title: Sequence[str], doubts: Doubts) -> list[Stakes]:
    """Returns figures that the `structure` command accepts, with a warning for any that are not the sheet's."""
    games = _games(line, title, doubts)
    with_stud = any(GAMES[game].stud for game in games)
    found = [_stakes(line, game, with_stud, lambda cause: doubts.at(line.number, cause)) for game in games]
    if any(one.big_blind == two.big_blind and one.big_bet > two.big_bet == 0 for one, two in permutations(found, 2)):
        doubts.add(_("The limit and the no-limit or pot-limit games have the same blinds. Check them."))
    for given, figure, name in (
        (line.blinds(), "big_blind", _("Blinds")),
        (line.limits(), "big_bet", _("Limits")),
        (read_whole(line["bring_in"]), "bring_in", _("Bring-in")),
    ):
        if given and not any(getattr(stakes, figure) for stakes in found):
            doubts.at(line.number, _("%(name)s: left out, as no game in this row has any.") % {"name": name})
    return found


def _games(line: Line, title: Sequence[str], doubts: Doubts) -> list[str]:
    """Returns the games that the row names, or else those of its headings and the title, or else the plainest."""
    named = named_in(line["game"], limits=bool(line.limits()))
    if named.games == ("omaha_8",) and re.search(r"omaha(?: hi| high)?$", plain(line["game"])):
        doubts.add(_("Omaha with limits was taken to be Omaha 8."))
    if named == Named():
        if not is_blank(line["game"]):
            doubts.at(line.number, _("“%(text)s” is not a known game.") % {"text": excerpt(line["game"])})
        owners = list(dict.fromkeys(cell.owner for cell in line.cells if cell.owner and not is_blank(cell.text)))
        kinds = [game for game in ("limit_holdem", "stud", PLAIN) if _has_figures_for(line, game, title)]
        games = [game for game in title if plainest(game) in kinds] + [game for one in owners for game in one.games]
        families = [family for owner in owners for family in owner.families]
        families += [tuple(sorted((g for g in GAMES if plainest(g) == kind), key=kind.__ne__)) for kind in kinds]
        named = Named(tuple(games), tuple(families))
    games = [*named.games]
    for family in named.families:
        if not set(games) & set(family):
            games += (meant := [game for game in title if game in family]) or family[:1]
            if not meant and (family[0] != PLAIN or len(named.families) > 1 or title):
                doubts.add(_("A game is not named, and was taken to be %(game)s.") % {"game": game_name(family[0])})
    return list(dict.fromkeys(games)) or [PLAIN]


def _has_figures_for(line: Line, game: str, title: Sequence[str]) -> bool:
    own = line.of(game)
    kinds = set(map(plainest, title))
    if game == "stud":
        antes = read_whole(own["ante"]) or read_whole(own["each_ante"])
        is_stud = "stud" in kinds or not line.blinds() or any(cell.owner for cell in own.cells)
        return bool(read_whole(own["bring_in"]) or (antes and is_stud and line.limits()) or kinds == {"stud"})
    if not own.blinds():
        return is_limit(game) and bool(own.limits()) and not _has_figures_for(line, "stud", title)
    if game == PLAIN:
        return PLAIN in kinds or not _has_figures_for(line, "limit_holdem", title)
    return bool((own.limits() and kinds != {PLAIN}) or read_whole(own["bring_in"]) or "limit_holdem" in kinds)


def _written(*figures: int) -> str:
    return "/".join(map(amounts.number, figures))


def _lacks(figure: str) -> str:
    return {
        "limits": _("%(game)s: the sheet gives no usable limits, so %(figures)s was assumed."),
        "ante": _("%(game)s: the sheet gives no usable ante, so %(figures)s was assumed."),
        "bring-in": _("%(game)s: the sheet gives no usable bring-in, so %(figures)s was assumed."),
        "blinds": _("%(game)s: the sheet gives no usable blinds, so %(figures)s was assumed."),
    }[figure]


def _stakes(whole: Line, game: str, with_stud: bool, warn: _Warn) -> Stakes:
    line = whole.of(game, without_ante=with_stud and not GAMES[game].stud)

    def assumed(missing: str, *figures: int) -> Blinds:
        warn(_lacks(missing) % {"game": game_name(game), "figures": _written(*figures)})
        return Blinds(figures[0], figures[-1])

    blinds, limits = line.blinds(), (line.limits() or whole.limits()) if is_limit(game) else None
    bet = limits.small if limits else read_whole(line["small_bet"]) or (blinds or whole.stakes() or Blinds(1, 1)).big
    if is_limit(game) and not limits:
        limits = assumed("limits", bet, 2 * bet)
    bets = limits or Blinds(0, 0)
    if bets.small > bets.big:
        bets = assumed("limits", bets.big, bets.small)
    elif bets.big > 3 * bets.small or bets.guessed:
        warn(_("Check the limits, read as %(limits)s.") % {"limits": _written(bets.small, bets.big)})
    if GAMES[game].stud:
        ante = next(filter(None, (phrases.read_ante(line[meaning]) for meaning in ANTES)), 0)
        if not ante and read_whole(line["ante"]) is None:
            assumed("ante", 0)
        if not 0 < (bring_in := read_whole(line["bring_in"]) or 0) <= bets.small:
            bring_in = assumed("bring-in", min(bets.small, max(ante, bets.small // 4, 1))).small
        return Stakes(game, ante=ante, bring_in=bring_in, small_bet=bets.small, big_bet=bets.big)
    blinds = blinds or assumed("blinds", bet // 2, bet)
    said = {"blinds": _written(blinds.small, blinds.big)}
    if blinds.guessed:
        warn(_("The figures can be read in two ways, and were read as blinds of %(blinds)s.") % said)
    if blinds.small > blinds.big:
        warn(_("The small blind is more than the big blind: %(blinds)s. They were turned round.") % said)
    small, big = sorted((blinds.small, blinds.big))
    return Stakes(game, small, big, *_ante(line, blinds, warn), small_bet=bets.small, big_bet=bets.big)


def _ante(line: Line, blinds: Blinds, warn: _Warn) -> tuple[int, AnteKind]:
    given = [("ante", blinds.ante)] if blinds.ante else []
    for meaning in ANTES:
        ante = (
            blinds.big if meaning != "each_ante" and plain(line[meaning]) == "bb" else phrases.read_ante(line[meaning])
        )
        if ante is None:
            warn(_("“%(text)s” is not an ante, and was left out.") % {"text": excerpt(line[meaning])})
        elif ante:
            given.insert(0, (meaning, ante))
    if not given:
        return 0, "big_blind"
    meaning, ante = given[0]
    if any(other != ante for _meaning, other in given):
        warn(_("There are two antes, and %(ante)d was taken.") % {"ante": ante})
    said = plain(f"{line['blinds']} {line['ante']} {line.headings.get('blinds', '')}")
    if meaning == "each_ante":
        return ante, "each"
    if meaning == "button_ante" or (meaning == "ante" and re.search(r"\b(?:button|btn) ?ante", said)):
        return ante, "button"
    if meaning == "big_blind_ante" or ante >= blinds.big or re.search(r"\b(?:(?:bb|big blind) ?ante|bba\b)", said):
        return ante, "big_blind"
    if ante * 2 >= blinds.big:
        warn(_("The sheet does not say who pays the ante. The big blind was assumed."))
        return ante, "big_blind"
    if ante * 3 > blinds.big:
        warn(_("The sheet does not say who pays the ante. Each player was assumed."))
    return ante, "each"


def oddities(now: Stakes, last: Stakes | None, *, next_level: bool, spills: bool) -> list[str]:
    """Returns a warning for each thing that suggests a misreading or a typing mistake. `last` is of the same game."""
    small, big = now.small_blind, now.big_blind
    checks = [
        (spills, _("There are more cells than headings. Check the figures, read as %(blinds)s.")),
        (big > 3 * small, _("The small blind is less than a third of the big blind: %(blinds)s.")),
        (now.ante > big > 0, _("The ante is more than the big blind.")),
        (0 < now.ante * 20 < big, _("The ante is very small beside blinds of %(blinds)s.")),
        (now.ante > now.bring_in > 0, _("The ante is more than the bring-in.")),
    ]
    if last:
        same_kind = now.ante_kind == last.ante_kind
        checks += [
            (small < last.small_blind or big < last.big_blind, _("The blinds fall to %(blinds)s.")),
            (next_level and big > 3 * last.big_blind, _("The blinds more than treble, to %(blinds)s.")),
            (now.small_bet < last.small_bet or now.bring_in < last.bring_in, _("The limits or the bring-in fall.")),
            (next_level and now.small_bet > 3 * last.small_bet, _("The limits more than treble.")),
            (now.ante < last.ante and (same_kind or not now.ante), _("The ante falls or stops.")),
            (min(now.ante, last.ante) > 0 and not same_kind, _("The kind of ante changes here.")),
        ]
    figures = f"{small or now.small_bet:,}/{big or now.big_bet:,}"
    return [cause % {"blinds": figures} for odd, cause in checks if odd]
