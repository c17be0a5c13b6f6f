"""Where numbers go on after a loss of data.

A spare computer cannot know what the lost one issued, nor what an earlier restore of the same backup did. All that
they share is the time. So each series has a mark that rises with the clock, faster than a venue issues numbers.
"""

_BEFORE_ANY_LOSS = 100_000  # more receipts than a tournament of the largest size has
_ORIGIN = 1_767_225_600_000  # the start of 2026. It can never change, or two releases could choose the same numbers
_MARGIN = 1000  # past a number that is known to be in use


def last_skipped_receipt(known: int, created_at: int, now: int) -> int:
    """`known` is the highest number that the tournament is known to have used or skipped."""
    return _past(known, _BEFORE_ANY_LOSS + 10 * _seconds(created_at, now))


def last_skipped_event(known: int, now: int) -> int:
    return _past(known, _seconds(_ORIGIN, now))


def last_skipped_entry(known: int, now: int) -> int:
    return _past(known, 10 * _seconds(_ORIGIN, now))


def _seconds(since: int, now: int) -> int:
    return max(0, now - since) // 1000


def _past(known: int, mark: int) -> int:
    return mark if mark > known else known + _MARGIN
