"""Why a formula is refused or has no value, in a form that the server can put into any language."""

from typing import Literal

MOST_POINTS = 10**9

Mistake = Literal[
    "empty",
    "too_long",
    "too_deep",
    "number_too_large",
    "unexpected",
    "no_power_sign",
    "starts_with_a_sign",
    "ends_early",
    "never_closed",
    "unknown_name",
    "unknown_function",
    "only_in_a_total",
    "not_in_a_total",
    "wrong_count",
    "needs_a_name",
    "misplaced_text",
]
Failure = Literal["division_by_zero", "undefined", "too_large", "list_for_a_number", "list_too_long", "not_recorded"]


class BadFormula(Exception):
    """`at` counts characters from 0. `word` is what stands there, and `hint` a name that is like it."""

    def __init__(self, code: Mistake, at: int, word: str = "", hint: str = "") -> None:
        super().__init__(code, at, word)
        self.code = code
        self.at = at
        self.word = word
        self.hint = hint
        self.line = 1
        self.column = at + 1

    def locate(self, text: str) -> None:
        self.line = text.count("\n", 0, self.at) + 1
        self.column = self.at - text.rfind("\n", 0, self.at)


class NoValue(Exception):
    def __init__(self, code: Failure) -> None:
        super().__init__(code)
        self.code = code
