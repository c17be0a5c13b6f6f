"""The headings of a structure sheet, in English, French, Spanish, German and Portuguese."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, permutations

from django.utils.translation import gettext_lazy

from rules.play.games import is_stud
from tournament.imports.sheet.columns import Vocabulary, join_headings
from tournament.imports.sheet.figures import plain
from tournament.imports.sheet.rows import Row
from tournament.imports.structure.games import named_in, only_names

MEANINGS = {
    "level": gettext_lazy("Level"),
    "game": gettext_lazy("Game"),
    "blinds": gettext_lazy("Both blinds"),
    "small_blind": gettext_lazy("Small blind"),
    "big_blind": gettext_lazy("Big blind"),
    "ante": gettext_lazy("Ante, of the kind its size suggests"),
    "big_blind_ante": gettext_lazy("Big blind ante"),
    "each_ante": gettext_lazy("Ante from each player"),
    "button_ante": gettext_lazy("Button ante"),
    "bring_in": gettext_lazy("Bring-in"),
    "limits": gettext_lazy("Both limits"),
    "small_bet": gettext_lazy("Small bet"),
    "big_bet": gettext_lazy("Big bet"),
    "minutes": gettext_lazy("Minutes"),
    "start": gettext_lazy("Start time"),
    "break": gettext_lazy("Break after the level"),
    "colour_up": gettext_lazy("Colour-up"),
    "note": gettext_lazy("Note"),
}
BLINDS = ("blinds", "small_blind", "big_blind")
ANTES = ("big_blind_ante", "each_ante", "button_ante", "ante")
LIMITS = ("limits", "small_bet", "big_bet")
STAKES = (*BLINDS, *ANTES, "bring_in", *LIMITS)
TIME = ("time", "temps", "tiempo", "zeit", "tempo")  # either lengths or times of day
HEADINGS = Vocabulary(
    {
        "level": "level, levels, lvl, lv, level number, level no, level #, round, rd, #, no, stufe, runde, blindstufe, "
        "niveau, niveaux, niv, palier, nivel, niveles, níveis, ronda, rodada",
        "game": "game, games, game type, variant, jeu, variante, juego, modalidad, spiel, jogo, modalidade",
        "blinds": "blinds, blind, sb/bb, small/big, small/big blind, small/big blinds, blind level, blind levels, "
        "sb/bb/ante, ciegas, blindes, cegas, pb/gb, cp/cg",
        "small_blind": "small blind, sb, small, small blinds, sm blind, little blind, blinds small, ciega pequeña, "
        "ciega chica, ciega menor, cp, petite blinde, petite blind, petit blind, pb, kleiner blind, kleine blinds, "
        "blind pequeno, blind pequena, blind menor, pequeno blind",
        "big_blind": "big blind, bb, big, big blinds, large blind, blinds big, ciega grande, ciega mayor, cg, "
        "grosse blinde, grosse blind, gros blind, gb, großer blind, große blinds, blind grande, blind maior, "
        "grande blind",
        "ante": "ante, antes",
        "big_blind_ante": "bb ante, big blind ante, bba, bb antes, ante (bb), ante (big blind), ante (bba), big ante, "
        "ante gb, ante grosse blinde, ante cg, ante ciega grande, ante de ciega grande, ante do bb, ante do big blind",
        "each_ante": "ante (each), ante each player, ante per player, each ante, player ante, ante par joueur, "
        "ante por jugador, ante pro spieler, ante por jogador",
        "button_ante": "button ante, btn ante, dealer ante, ante (button), ante (btn), ante bouton, ante au bouton, "
        "ante botón, ante del botón, ante do botão",
        "bring_in": "bring in, bring ins, low card, high card, force, forced bet, force bet, mise forcée, "
        "apuesta forzada, aposta forçada",
        "limits": "limits, limit, betting limits, small bet/big bet, small/big bet, stakes, bets, "
        "limites, límite, mises, apuestas, apostas, einsätze",
        "small_bet": "small bet, small limit, low limit, lower limit, limits small, limit 1, completion, complete, "
        "petite mise, apuesta pequeña, kleiner einsatz, aposta pequena, aposta menor",
        "big_bet": "big bet, big limit, high limit, upper limit, limits big, limit 2, large bet, grosse mise, "
        "apuesta grande, großer einsatz, aposta grande, aposta maior",
        "minutes": "minutes, duration, length, mins, min, level length, level duration, level time, level minutes, "
        "time (min), time (mins), time (minutes), round length, hours, seconds, dauer, minuten, leveldauer, spielzeit, "
        f"durée, durée du niveau, duración, duración del nivel, minutos, duração, duração do nível, {', '.join(TIME)}",
        "start": "start, starts, start time, starts at, begins, clock, début, heure, horaire, hora, inicio, horario, "
        "hora de inicio, beginn, uhrzeit, startzeit",
        "break": "break, breaks, break after, break minutes, break length, break time, pause, pausa, descanso, "
        "intervalo",
        "colour_up": "colour up, color up, chip up, chip race, race off, remove, remove chips, retrait des jetons, "
        "cambio de fichas, chiptausch, troca de fichas",
        "note": "note, notes, comment, comments, remark, remarks, after level, info, description, remarque, remarques, "
        "commentaire, nota, notas, observaciones, bemerkung, bemerkungen, hinweis, notiz, observações, obs",
        # Known, so that they are neither taken for part of another heading nor asked about.
        "other": "end, end time, elapsed, elapsed time, total time, running time, type, kind, day, fin, ende, fim, "
        "average stack, avg stack, stack, chips, big blinds left, starting bbs, bbs, m, cost per round",
    }
)
# These head one column in a spreadsheet, but two when they are words in a pasted line.
_COMBINED = re.compile(r"blinds? ?(?:[/&+]|and) ?(?:bb )?antes?|(?:bb )?antes? ?(?:[/&+]|and) ?(?:blinds?|sb/bb)")


def heading_meaning(heading: str) -> str | None:
    return read_heading(heading)[0]


@lru_cache(maxsize=1_000)
def read_heading(heading: str) -> tuple[str | None, str]:
    """Returns a heading's meaning, and its words for the games that it is for, as in "Stud ante" or "Blinds (PLO)"."""
    if _COMBINED.fullmatch(plain(heading)):
        return "blinds", ""
    words = heading.split() if len(heading) < 100 and not HEADINGS.meaning(heading, exactly=True) else []
    for cut in range(1, len(words)):
        for games, rest in permutations((" ".join(words[:cut]), " ".join(words[cut:]))):
            if (meaning := HEADINGS.meaning(rest, exactly=True)) in STAKES and only_names(games):
                return meaning, games
    return HEADINGS.meaning(heading), ""


def has_stakes(meanings: Sequence[str | None]) -> bool:
    enough = (["blinds"], BLINDS[1:], ["limits"], LIMITS[1:], ["bring_in", "small_bet"])
    return any(set(columns) <= set(meanings) for columns in enough)


def names_groups(row: Row) -> bool:
    """Returns whether a row names the games for the headings below it, as "Flop games" and "Stud games" do."""
    return sum(only_names(cell) for cell in row.cells) > 1


def joined(upper: Row, lower: Row) -> Row:
    """Returns one header made from two rows. A group's name, which may be centred, goes to each of its columns."""
    if not names_groups(upper):
        return join_headings(upper, lower, heading_meaning)
    cells = [upper.cell(index) for index in range(max(len(upper.cells), len(lower.cells)))]
    meanings = [heading_meaning(lower.cell(index)) for index in range(len(cells))]
    starts = [index for index, cell in enumerate(cells) if only_names(cell)]
    for start, end in pairwise([*starts, len(cells)]):
        name, following = cells[start], upper.cell(end)
        foreign = BLINDS if _is_stud(name) else ("ante", "bring_in") if _is_stud(following) else ()
        for index in range(start + 1, end):
            own = [meanings[other] for other in range(index) if cells[other] == name]
            name = following if following and meanings[index] in (*own, *foreign) else name
            cells[index] = name if meanings[index] in STAKES else cells[index]
    return join_headings(Row(upper.number, tuple(cells)), lower, heading_meaning)


def _is_stud(name: str) -> bool:
    named = named_in(name, limits=True)
    return any(map(is_stud, chain(named.games, *named.families)))
