"""Turns a formula's tree into a function of its variables. The text itself is never run."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from random import Random

from lark import Token, Tree
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive, v_args

from rules.leagues.faults import MOST_POINTS, BadFormula, Mistake, NoValue
from rules.leagues.functions import ANY, FUNCTIONS, Function, Value, number
from rules.leagues.syntax import position, tree_of
from rules.leagues.variables import EVENT_NAMES, LOOK_UPS, SEASON_NAMES, SEED

__all__ = ["LARGEST_NUMBER", "BadFormula", "Formula", "NoValue", "parse"]

LARGEST_NUMBER = 10**12  # that can be written

_Scope = dict[str, Value]
_Node = Callable[[_Scope], Value]


def _remainder(left: float, right: float) -> float:
    if not right:
        raise ZeroDivisionError
    return math.fmod(left, right)


_BINARY: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": _remainder,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "!=": operator.ne,
    **dict.fromkeys(("=", "==", "is"), operator.eq),
}
_UNARY: dict[str, Callable[[float], float]] = {
    "+": operator.pos,
    "-": operator.neg,
    "!": operator.not_,
    "not": operator.not_,
}


@dataclass(frozen=True)
class Formula:
    names: frozenset[str]  # the variables that it reads, each by its first name
    _run: _Node

    def value(self, variables: Mapping[str, Value]) -> float:
        """Returns its result, or raises `NoValue`."""
        try:
            result = number(self._run(dict(variables)))
        except ZeroDivisionError:
            raise NoValue("division_by_zero") from None
        except OverflowError:
            raise NoValue("too_large") from None
        except ValueError:
            raise NoValue("undefined") from None
        if not abs(result) <= MOST_POINTS:  # infinity less infinity compares false too
            raise NoValue("too_large")
        return result


@lru_cache(maxsize=256)
def parse(text: str, *, of_season: bool = False) -> Formula:
    """Reads the formula of one result, or of a season's total. Raises `BadFormula`."""
    builder = _Builder(of_season)
    try:
        run = builder.build(tree_of(text))
    except BadFormula as error:
        error.locate(text)
        raise
    return Formula(frozenset(builder.used), run)


def _if(scope: _Scope, test: _Node, then: _Node, otherwise: _Node | None = None) -> Value:
    if number(test(scope)):
        return then(scope)
    return otherwise(scope) if otherwise else 0.0


def _switch(scope: _Scope, subject: _Node, *cases: _Node) -> Value:
    value = number(subject(scope))
    for key, result in zip(cases[::2], cases[1::2], strict=False):
        if number(key(scope)) == value:
            return result(scope)
    return cases[-1](scope) if len(cases) % 2 else 0.0


def _lswitch(scope: _Scope, subject: _Node, *cases: _Node) -> Value:
    turn = number(subject(scope))
    return cases[int(turn) - 1 if 1 <= turn <= len(cases) else -1](scope)


def _random(scope: _Scope) -> Value:
    scope[SEED] = Random(number(scope[SEED])).random()
    return scope[SEED]


# These work out only the arguments that they need, so that an `if` can guard a division or an `assign`.
_LAZY = {
    "if": Function(2, 3, _if),
    "switch": Function(3, ANY, _switch),
    "lswitch": Function(2, ANY, _lswitch),
    "random": Function(0, 0, _random),
}
_CALLS = {name.lower(): name for name in (*FUNCTIONS, *_LAZY, *LOOK_UPS, "assign")}
_CONSTANTS = {"true": 1.0, "false": 0.0}


def _refused(code: Mistake, token: Token, known: Mapping[str, str] | None = None) -> BadFormula:
    like = get_close_matches(token.lower()[:40], known or {}, n=1, cutoff=0.8)
    return BadFormula(code, position(token), str(token), known[like[0]] if known and like else "")


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, _Node]):
    """Each method takes the parts of the grammar's rule of that name. They are called in the order of the text."""

    def __init__(self, of_season: bool) -> None:
        super().__init__()
        own, others = (SEASON_NAMES, EVENT_NAMES) if of_season else (EVENT_NAMES, SEASON_NAMES)
        self._of_season = of_season
        self._spelled = {name.lower(): name for name in own}
        self._given = {name.lower(): first for name, first in own.items()}
        self._elsewhere = {name.lower() for name in others}
        self.used: set[str] = set()

    def build(self, tree: Tree[Token]) -> _Node:
        try:
            return self.transform(tree)
        except VisitError as wrapped:
            raise wrapped.orig_exc from None

    def start(self, *statements: _Node) -> _Node:
        return statements[0] if len(statements) == 1 else lambda scope: [run(scope) for run in statements][-1]

    def either(self, *parts: _Node) -> _Node:
        return lambda scope: float(any(number(part(scope)) for part in parts))

    def both(self, *parts: _Node) -> _Node:
        return lambda scope: float(all(number(part(scope)) for part in parts))

    def signed(self, *parts: Token | _Node) -> _Node:
        signs = [_UNARY[part.lower()] for part in reversed(parts) if isinstance(part, Token)]
        (operand,) = _nodes(parts[-1:])

        def run(scope: _Scope) -> float:
            value = number(operand(scope))
            for sign in signs:
                value = sign(value)
            return float(value)

        return run

    denial = signed

    def total(self, first: _Node, *rest: Token | _Node) -> _Node:
        steps = list(zip([_BINARY[str(sign).lower()] for sign in rest[::2]], _nodes(rest[1::2]), strict=True))

        def run(scope: _Scope) -> float:
            value = number(first(scope))
            for combine, operand in steps:
                value = combine(value, number(operand(scope)))
            return float(value)

        return run

    equality = comparison = product = total

    def number(self, token: Token) -> _Node:
        value = float(token)
        if value > LARGEST_NUMBER:
            raise _refused("number_too_large", token)
        return lambda _scope: value

    def variable(self, token: Token) -> _Node:
        name = token.lower()
        if name in self._given:
            key = self._given[name]
            if not key.startswith("="):
                self.used.add(key)
            return lambda scope: scope.get(key, 0.0)  # an `assign` can sit in a branch that was not taken
        if name in _CONSTANTS:
            return lambda _scope: _CONSTANTS[name]
        if name in self._elsewhere:
            raise _refused("not_in_a_total" if self._of_season else "only_in_a_total", token)
        raise _refused("unknown_name", token, self._spelled)

    def call(self, token: Token, *arguments: Token | _Node) -> _Node:
        name = _CALLS.get(token.lower())
        if name is None:
            raise _refused("unknown_function", token, _CALLS)
        if name == "assign":
            return self._assignment(token, arguments)
        if name in LOOK_UPS or name == "random":
            if self._of_season:
                raise _refused("not_in_a_total", token)
            self.used.add(name if name in LOOK_UPS else SEED)
        if name in LOOK_UPS:
            if len(arguments) > 2:
                raise _refused("wrong_count", token)
            return lambda scope: scope[name]
        function = _LAZY.get(name) or FUNCTIONS[name]
        if not function.least <= len(arguments) <= function.most:
            raise _refused("wrong_count", token)
        nodes, apply = _nodes(arguments), function.apply
        if name in _LAZY:
            return lambda scope: apply(scope, *nodes)
        if function.takes_lists:
            return lambda scope: apply(*[node(scope) for node in nodes])
        return lambda scope: apply(*[number(node(scope)) for node in nodes])

    def _assignment(self, token: Token, arguments: Sequence[Token | _Node]) -> _Node:
        if len(arguments) != 2:
            raise _refused("wrong_count", token)
        quoted = arguments[0]
        if not isinstance(quoted, Token) or not quoted[1:-1].isidentifier():
            raise _refused("needs_a_name", token)
        name = quoted[1:-1]
        key = self._given.setdefault(name.lower(), f"={name.lower()}")
        self._spelled.setdefault(name.lower(), name)
        (value,) = _nodes(arguments[1:])

        def run(scope: _Scope) -> Value:
            scope[key] = value(scope)
            return scope[key]

        return run


def _nodes(parts: Sequence[Token | _Node]) -> list[_Node]:
    nodes = []
    for part in parts:
        if isinstance(part, Token):
            raise _refused("misplaced_text", part)
        nodes.append(part)
    return nodes
