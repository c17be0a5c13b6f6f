"""The tournament clock. It is stored as a reading at one instant, and later readings are worked out from that.

All times are milliseconds, and instants count from the Unix epoch.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.play.structure import Step, level_number

HAND_FOR_HAND_DEDUCTION = 120_000  # TDA RP-8
TRACKED_FOR = 300_000  # a table counts as untracked after this much play without a recorded hand


@dataclass(frozen=True, slots=True)
class Clock:
    step: int  # from 1, breaks included
    remaining: int
    running: bool
    as_of: int
    played: int = 0  # time run so far outside breaks

    def at(self, now: int, steps: Sequence[Step]) -> "Clock":
        """Returns the reading at `now`. After the last step, play goes on with no time showing."""
        if not self.running:
            return replace(self, as_of=now)
        step = self.step
        remaining = self.remaining
        played = self.played
        passed = max(0, now - self.as_of)
        while True:
            used = min(passed, remaining)
            played += used if steps[step - 1].kind == "level" else 0
            passed -= used
            remaining -= used
            if remaining or step == len(steps):
                return Clock(step, remaining, True, now, played + passed)
            step += 1
            remaining = steps[step - 1].length

    def paused(self, now: int, steps: Sequence[Step]) -> "Clock":
        return replace(self.at(now, steps), running=False)

    def resumed(self, now: int, steps: Sequence[Step]) -> "Clock":
        return replace(self.at(now, steps), running=True)

    def with_left(self, now: int, steps: Sequence[Step], remaining: int) -> "Clock":
        """Returns the clock with this much time left in its step. With no time left, the next step begins."""
        clock = self.at(now, steps)
        if remaining <= 0 and clock.step < len(steps):
            return clock.jumped(now, steps, clock.step + 1)
        return replace(clock, remaining=max(0, remaining))

    def jumped(self, now: int, steps: Sequence[Step], step: int) -> "Clock":
        return replace(self.at(now, steps), step=step, remaining=steps[step - 1].length)

    def through_an_edit(self, now: int, old: Sequence[Step], new: Sequence[Step]) -> "Clock | None":
        """Returns the clock after an edit of the structure, in the same level or break with the same time left.

        It returns None if the edit removed that level or break.
        """
        clock = self.at(now, old)
        step = _same_step(old, new, clock.step)
        return None if step is None else replace(clock, step=step)

    def less_one_hand(self, now: int, steps: Sequence[Step]) -> "Clock":
        """Returns the clock paused, with two minutes taken off for one hand of hand-for-hand.

        The deduction can run into the next level, but never shortens a break.
        """
        clock = self.paused(now, steps)
        step = clock.step
        remaining = clock.remaining
        owed = HAND_FOR_HAND_DEDUCTION
        while steps[step - 1].kind == "break" and step < len(steps):  # a hand was played, so the break is over
            step += 1
            remaining = steps[step - 1].length
        while steps[step - 1].kind == "level":
            if owed < remaining or step == len(steps):
                remaining = max(0, remaining - owed)
                break
            owed -= remaining
            step += 1
            remaining = steps[step - 1].length
        return replace(clock, step=step, remaining=remaining)


def before_the_start(now: int, steps: Sequence[Step]) -> Clock:
    return Clock(step=1, remaining=steps[0].length, running=False, as_of=now)


def _same_step(old: Sequence[Step], new: Sequence[Step], step: int) -> int | None:
    """Returns the step of the new structure that matches a step of the old one, or None.

    If levels were added or removed, a level is found by its blinds, and failing that by its number. A break is found by
    the level before it.
    """
    current = old[step - 1]
    if current.kind == "break":
        level = _same_step(old, new, step - 1) if step > 1 else 0
        return level + 1 if level is not None and new[level : level + 1] and new[level].kind == "break" else None
    levels = [position for position, s in enumerate(new, 1) if s.kind == "level"]
    number = level_number(old, step)
    same_number = levels[number - 1] if number <= len(levels) else None
    if len(levels) == level_number(old, len(old)):
        return same_number
    alike = [position for position in levels if _blinds(new[position - 1]) == _blinds(current)]
    return min(alike, key=lambda position: abs(position - (same_number or step)), default=same_number)


def _blinds(step: Step) -> object:
    return step.small_blind, step.big_blind, step.ante, step.games
