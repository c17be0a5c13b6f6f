"""Draws the diagrams of docs/rules.md by dealing each case with the real rules.

Run it from the repository's root: python -m docs.diagrams.draw
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import cos, sin, tau
from pathlib import Path

from rules.table.button import next_hand
from rules.table.felt import Felt, Sitter
from rules.table.hand import ButtonRule, Hand, Unusual
from rules.table.ring import Seat

FOLDER = Path(__file__).parent
SEATS = (1, 2, 3, 4, 5, 6)
WIDTH, HEIGHT, GAP = 196, 236, 8  # of one panel
CENTRE_X, CENTRE_Y = 98, 98
SEAT_ORBIT, DISC_ORBIT = 74, 45

# Every panel paints its own ground, so the page behind it may be light or dark.
GROUND, CLOTH, PAPER, INK, FAINT = "#17372b", "#24583f", "#ffffff", "#10201a", "#a9c4b6"
PLAYER, NEWCOMER, BUSTED = "#dfe8e3", "#d7b8ff", "#ff9d8f"
DISCS = {"D": PAPER, "SB": "#8fd0ff", "BB": "#ffd45e"}

NOTES = {
    Unusual.HEADS_UP: "The button posts the SB",
    Unusual.LONE_BIG_BLIND: "Lone big blind",
    Unusual.NO_SMALL_BLIND: "No small blind",
    Unusual.DEAD_BUTTON: "Dead button",
    Unusual.BUTTON_STAYS: "The button stays",
    Unusual.BUTTON_ADVANCES: "The button advances",
    Unusual.SEVERAL_BIG_BLINDS: "{count} big blinds",
    Unusual.SEVERAL_SMALL_BLINDS: "{count} small blinds",
}


@dataclass(frozen=True)
class Panel:
    title: str
    felt: Felt
    hand: Hand
    busting: tuple[Seat, ...] = ()
    arrived: tuple[Seat, ...] = ()
    events: tuple[str, ...] = ()

    @property
    def notes(self) -> list[str]:
        oddities = [NOTES[r.kind].format(count=len(r.seats)) for r in self.hand.reasons if r.kind in NOTES]
        return [*self.events, *oddities]


def deal(felt: Felt, rule: ButtonRule, title: str) -> Panel:
    hand = next_hand(felt, rule)
    if hand is None:
        raise ValueError("A diagram needs two players")
    return Panel(title, felt.playing(hand), hand)


def first_hand(rule: ButtonRule, seats: Sequence[Seat], button: Seat = 1) -> Panel:
    """Each player's entry number is their seat."""
    players = tuple(Sitter(seat, seat) for seat in seats)
    return deal(Felt(1, len(SEATS), players=players, first_button=button), rule, "Hand 1")


def four_hands(rule: ButtonRule, out: tuple[Seat, ...], newcomer: Sitter | None = None) -> list[Panel]:
    return after_a_bust(first_hand(rule, SEATS), rule, out, newcomer)


def after_a_bust(first: Panel, rule: ButtonRule, out: tuple[Seat, ...], newcomer: Sitter | None) -> list[Panel]:
    felt = first.felt
    for seat in out:
        felt = felt.without(seat)
    panels = [replace(first, busting=out, events=tuple(f"Seat {seat} busts" for seat in out))]
    second = deal(felt.with_player(newcomer) if newcomer else felt, rule, "Hand 2")
    if newcomer and newcomer.seat:
        event = f"{'A mover' if newcomer.mover else 'A late entry'} takes seat {newcomer.seat}"
        second = replace(second, arrived=(newcomer.seat,), events=(event,))
    panels.append(second)
    for number in (3, 4):
        panels.append(deal(panels[-1].felt, rule, f"Hand {number}"))
    return panels


def down_to_two() -> list[Panel]:
    """One hand, and the three that could follow it."""
    first = replace(first_hand(ButtonRule.DEAD, (1, 3, 5)), events=("Three players left",))
    seconds = {seat: deal(first.felt.without(seat), ButtonRule.DEAD, "Hand 2") for seat in first.hand.dealt_in}
    return [first, *(replace(panel, events=(f"If seat {seat} busts",)) for seat, panel in seconds.items())]


def cases() -> dict[str, list[Panel]]:
    dead, moving, advancing = ButtonRule.DEAD, ButtonRule.MOVING, ButtonRule.DEAD_ADVANCING
    gap_between_the_blinds = first_hand(advancing, (1, 4, 5, 6), button=6)
    return {
        "dead-small-blind-busts": four_hands(dead, out=(2,)),
        "dead-big-blind-busts": four_hands(dead, out=(3,)),
        "dead-both-blinds-bust": four_hands(dead, out=(2, 3)),
        "lone-big-blind": four_hands(dead, out=(3,), newcomer=Sitter(7, 3, mover=True)),
        "heads-up": down_to_two(),
        "moving-small-blind-busts": four_hands(moving, out=(2,)),
        "moving-big-blind-busts": four_hands(moving, out=(3,)),
        "moving-both-blinds-bust": four_hands(moving, out=(2, 3)),
        "advancing-button": after_a_bust(gap_between_the_blinds, advancing, out=(1,), newcomer=Sitter(7, 2)),
    }


def spot(seat: Seat, orbit: float, aside: float = 0) -> tuple[int, int]:
    """Seat 1 is at one o'clock. `aside` is a step clockwise, at a right angle to the seat's spoke."""
    angle = tau * (seat - 0.5) / len(SEATS)
    across, down = orbit * sin(angle) + aside * cos(angle), aside * sin(angle) - orbit * cos(angle)
    return round(CENTRE_X + across), round(CENTRE_Y + down)


def text(x: int, y: int, words: str, colour: str, size: int = 13) -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" font-size="{size}">{words}</text>'


def chair(panel: Panel, seat: Seat) -> Iterator[str]:
    x, y = spot(seat, SEAT_ORBIT)
    if seat in panel.felt.seated:
        colour = BUSTED if seat in panel.busting else NEWCOMER if seat in panel.arrived else PLAYER
        paint, ink = f'fill="{colour}"', INK
    else:
        paint, ink = f'fill="{GROUND}" stroke="{FAINT}" stroke-dasharray="3 3"', FAINT
    yield f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="6" {paint}/>'
    yield text(x, y + 5, str(seat), ink, size=14)


def discs(hand: Hand, seat: Seat) -> Iterator[str]:
    holders = {"D": (hand.button,), "SB": hand.small_blinds, "BB": hand.big_blinds}
    held = [name for name, seats in holders.items() if seat in seats]
    for turn, name in enumerate(held):
        x, y = spot(seat, DISC_ORBIT, aside=23 * (turn - (len(held) - 1) / 2))
        yield f'<circle cx="{x}" cy="{y}" r="11" fill="{DISCS[name]}"/>'
        yield text(x, y + 4, name, INK, size=11)


def shapes(panel: Panel) -> Iterator[str]:
    yield f'<rect width="{WIDTH}" height="{HEIGHT}" rx="10" fill="{GROUND}"/>'
    yield f'<circle cx="{CENTRE_X}" cy="{CENTRE_Y}" r="{SEAT_ORBIT}" fill="{CLOTH}"/>'
    yield text(CENTRE_X, CENTRE_Y + 4, panel.title, PAPER, size=12)
    for seat in SEATS:
        yield from chair(panel, seat)
        yield from discs(panel.hand, seat)
    for line, note in enumerate(panel.notes):
        yield text(CENTRE_X, 193 + 16 * line, note, PAPER, size=12)


def in_words(panel: Panel) -> str:
    hand = panel.hand
    small, big = (" and ".join(map(str, seats)) or "none" for seats in (hand.small_blinds, hand.big_blinds))
    return ". ".join([f"{panel.title}: button {hand.button}, SB {small}, BB {big}", *panel.notes]) + "."


def svg(panels: Sequence[Panel]) -> str:
    width = len(panels) * (WIDTH + GAP) - GAP
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" viewBox="0 0 {width} {HEIGHT}"'
        ' role="img" font-family="Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle">',
        f"<title>{' '.join(map(in_words, panels))}</title>",
    ]
    for turn, panel in enumerate(panels):
        lines += [f'<g transform="translate({turn * (WIDTH + GAP)})">', *shapes(panel), "</g>"]
    return "\n".join([*lines, "</svg>", ""])


def diagrams() -> dict[str, str]:
    """Each file's name and its text."""
    return {f"{name}.svg": svg(panels) for name, panels in cases().items()}


if __name__ == "__main__":
    for name, drawing in diagrams().items():
        (FOLDER / name).write_text(drawing, encoding="utf-8", newline="\n")
