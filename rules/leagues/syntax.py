"""The grammar of The Tournament Director's formulas, and its limits."""

import re
from collections.abc import Iterator
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from rules.leagues.faults import BadFormula

LONGEST = 5000
DEEPEST = 60
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")  # not even in a comment

# A chain of operators is one flat rule, so that only brackets make the tree deep.
_GRAMMAR = r"""
    start: _END* either (_END+ either)* _END*
    ?either: both (_OR both)*
    ?both: denial (_AND denial)*
    ?denial: NOT* equality
    ?equality: comparison (EQUALS comparison)*
    ?comparison: total (COMPARES total)*
    ?total: product (SIGN product)*
    ?product: signed (TIMES signed)*
    ?signed: (SIGN | BANG)* atom
    ?atom: NUMBER -> number
         | NAME -> variable
         | NAME _OPEN (argument ("," argument)*)? _CLOSE -> call
         | _OPEN either _CLOSE
    ?argument: either | TEXT

    _OR.2: /or\b|\|\|/i
    _AND.2: /and\b|&&/i
    BANG.3: /not(?=\s*\()|!(?!=)/i
    NOT.2: /not\b/i
    EQUALS.2: /==?|!=|[iI][sS]\b/  // the flag for any case would also take a Turkish dotless i
    COMPARES: /[<>]=?/
    SIGN: /[-+]/
    TIMES: /\*(?!\*)|[\/%]/
    NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?/i
    NAME: /[^\W\d]\w*/
    TEXT: /"[^"\n]*"|'[^'\n]*'/
    _OPEN: "("
    _CLOSE: ")"
    _END: /[;\n]/
    COMMENT.4: /^[ \t]*(\/\/|#).*/m
    %ignore COMMENT
    %ignore /[^\S\n]+/
"""
_OPERATORS = frozenset({"_OR", "_AND", "NOT", "BANG", "EQUALS", "COMPARES", "SIGN", "TIMES"})


# What people write, or a word processor makes, in place of a sign of the language.
_MEANT = {"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "\N{MULTIPLICATION SIGN}": "*", "x": "*", "÷": "/", ",": "."}


def _no_line_lost(stream: Iterator[Token]) -> Iterator[Token]:
    """Refuses "n" with "+ 5" under it, which as two statements would give just 5."""
    ended, has_value, assigns = False, False, False
    for token in stream:
        if ended and has_value and not assigns and token.type in ("SIGN", "TIMES"):
            raise BadFormula("starts_with_a_sign", position(token), str(token))
        if token == ";" or (ended and token != "\n"):
            has_value = assigns = False
        ended = token.type == "_END"
        has_value |= not ended
        assigns |= token.lower() == "assign"
        yield token


class _Lines(PostLex):
    """A line that ends inside brackets, or on an operator, goes on."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return _no_line_lost(self._joined(stream))

    def _joined(self, stream: Iterator[Token]) -> Iterator[Token]:
        opened: list[int] = []
        last = ""
        for token in stream:
            if token == "\n" and (opened or last in _OPERATORS):
                continue
            if token.type == "_OPEN":
                opened.append(position(token))
                if len(opened) > DEEPEST:
                    raise BadFormula("too_deep", position(token))
            elif token.type == "_CLOSE":
                del opened[-1:]
            last = token.type
            yield token
        if opened:
            raise BadFormula("never_closed", opened[-1])


def position(token: Token) -> int:
    return token.start_pos or 0


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", postlex=_Lines())


def tree_of(text: str) -> Tree[Token]:
    if len(text) > LONGEST:
        raise BadFormula("too_long", LONGEST)
    if found := _UNSTORABLE.search(text):
        raise BadFormula("unexpected", found.start(), "?")
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        if error.char in "^*":
            raise BadFormula("no_power_sign", error.pos_in_stream or 0, error.char) from None
        raise _unexpected(text, error.pos_in_stream or 0, error.char) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise BadFormula("ends_early" if text.strip() else "empty", len(text.rstrip())) from None
        raise _unexpected(text, position(error.token), str(error.token)) from None


def _unexpected(text: str, at: int, word: str) -> BadFormula:
    stray_comma = word == "," and not text[at + 1 : at + 2].isdigit()
    return BadFormula("unexpected", at, word, "" if stray_comma else _MEANT.get(word, ""))
