"""Turns a save's text into plain data. It looks like JavaScript, and is parsed and never run."""

import re
from collections.abc import Callable
from functools import cache
from json import JSONDecoder
from typing import Any

from django.utils.translation import gettext as _
from lark import Lark, Token, Transformer, UnexpectedInput

from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import Unreadable
from tournament.wording import amounts

MOST_VALUES = 300_000  # escapes too; a club's save has about 15,000
DEEPEST = 100  # brackets; a screen's layout reaches about 40

# A group that repeats possessively must be atomic too, or Python before 3.11.5 keeps a part that failed to match.
_STRING = r'"[^"\\]*+(?>\\.[^"\\]*+)*+"'
_NUMBER = r"[-+]?[0-9]{1,30}+(?>\.[0-9]{1,40}+)?+(?>[eE][-+]?[0-9]{1,3}+)?+"
_SCALAR = rf"(?:{_STRING}|(?:{_NUMBER}|true|false|null|undefined)\b)"
_NAME = r"[A-Za-z_$][A-Za-z0-9_$]*+"
_KEY = rf"(?:{_STRING}|{_NAME}|[0-9]++)"
_FIELD = rf"{_KEY}\s*+:\s*+{_SCALAR}"
_NEW = rf"new\s++{_NAME}(?>\.{_NAME})*+\s*+\("
_PLAIN_LIST = rf"\[(?>{_SCALAR}(?>, {_SCALAR})*+)?+\]"
_PLAIN = rf"{_SCALAR}|{_PLAIN_LIST}|{_NEW}{_PLAIN_LIST}\)|Map\.from\(\[\]\)"


def _holding(value: str) -> str:
    """Returns the pattern of a constructor whose fields match `value`, spaced as the program writes them."""
    return rf"{_NEW}\{{(?>{_NAME}: (?>{value})(?:, (?!\}})|(?=\}})))*+\}}\)"


def _nested(depth: int) -> str:
    return _holding(f"{_PLAIN}|{_nested(depth - 1)}" if depth > 1 else _PLAIN)


# Only the outermost may hold lists of others, since each level that could would double the pattern.
_BLOCK = _holding(rf"{_PLAIN}|{_nested(4)}|\[(?>{_nested(3)}(?:, (?!\])|(?=\])))*+\]")

# Lark's time goes by the token, and most of a save is fonts and borders that nobody asks for. So a block is checked as
# one token, and parsed only if it is needed. A run of plain fields is one token too.
_GRAMMAR = rf"""
?start: record
?value: SCALAR -> scalar
      | BLOCK -> block
      | record
      | array
      | NEW (record | array) _END -> made
      | _MAP array _END -> map
record: _OPEN_OBJECT (member (_COMMA member)*)? _END_OBJECT
member: KEY value -> field
      | FIELDS -> fields
array: _OPEN_LIST (value (_COMMA value)*)? _END_LIST

FIELDS.2: /{_FIELD}(?>\s*+,\s*+{_FIELD}){{0,50}}+/
KEY: /{_KEY}\s*+:\s*+/
SCALAR: /{_SCALAR}/
BLOCK.2: /{_BLOCK}/
NEW: /{_NEW}/
_MAP: /Map\.from\s*+\(/
_COMMA: /,\s*+/
_OPEN_OBJECT: "{{"
_END_OBJECT: "}}"
_OPEN_LIST: "["
_END_LIST: "]"
_END: ")"
%ignore /\s++/
"""
_DEPTHS = {"_OPEN_OBJECT": 1, "_OPEN_LIST": 1, "_END_OBJECT": -1, "_END_LIST": -1}
_WORDS = {"true": True, "false": False, "null": None, "undefined": None}
_FIELDS = re.compile(rf"({_KEY})\s*+:\s*+({_SCALAR})")
_ESCAPE = re.compile(r'(\\(?:["\\bfnrt]|u[0-9a-fA-F]{4}))|\\(.)')  # one that JSON has, or a needless one
# What is left of a token when a file stops in it. After a crash, the rest of a file can be zeros.
_UNFINISHED = re.compile(r'(?:"[^"\\]*+(?>\\.[^"\\]*+)*+["\\]?|[\w$.+\- ]*+)[\s\0]*+')
_from_json = JSONDecoder(strict=False).decode


class Made:
    """What `new Name(argument)` holds. A map is one called Map, and its argument is a dict."""

    __slots__ = ("_argument", "name")

    def __init__(self, name: str, argument: Any) -> None:
        self.name = name
        self._argument = argument  # a block's is still text

    def argument(self, pause: Callable[[], None]) -> Any:
        if isinstance(self._argument, str):
            self._argument = _parsed(self._argument, pause)
        return self._argument


def _scalar(text: str) -> object:
    if text[0] == '"':
        return _from_json(_ESCAPE.sub(r"\1\2", text)) if "\\" in text else text[1:-1]
    if text in _WORDS:
        return _WORDS[text]
    return int(text) if text.isdigit() else float(text)


def _key(text: str) -> str:
    return str(_scalar(text)) if text[0] == '"' else text


class _Data(Transformer[Token, Any]):
    """Lark calls it as each rule is matched, so no tree is built and nothing recurses."""

    def scalar(self, parts: list[Token]) -> object:
        return _scalar(parts[0].value)

    def fields(self, parts: list[Token]) -> list[tuple[str, object]]:
        return [(_key(key), _scalar(value)) for key, value in _FIELDS.findall(parts[0])]

    def field(self, parts: list[Any]) -> list[tuple[str, object]]:
        return [(_key(parts[0].rstrip()[:-1].rstrip()), parts[1])]

    def block(self, parts: list[Token]) -> Made:
        name, _bracket, argument = parts[0].partition("(")
        return Made(name[3:].strip(), argument[:-1])

    def made(self, parts: list[Any]) -> Made:
        return Made(parts[0][3:-1].strip(), parts[1])

    def map(self, parts: list[Any]) -> Made:
        (pairs,) = parts
        if all(isinstance(pair, list) and len(pair) == 2 and isinstance(pair[0], str | int | float) for pair in pairs):
            return Made("Map", {str(key): value for key, value in pairs})
        return Made("Map", pairs)  # refused by whoever needs it

    def record(self, parts: list[Any]) -> dict[str, Any]:
        return {key: value for member in parts for key, value in member}

    def array(self, parts: list[Any]) -> list[Any]:
        return parts


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Data(), maybe_placeholders=False)


def parse(text: str, pause: Callable[[], None]) -> dict[str, Any]:
    """Returns the outermost object, or raises `Unreadable`. It calls `pause` between short steps."""
    if not text:
        raise Unreadable("not_a_save", _("The file is empty, so it is not a save."))
    if not text.lstrip().startswith("{"):
        raise not_a_save()
    if sum(map(text.count, ",[{\\")) > MOST_VALUES:
        raise over_the_limit(_("The save has more than %(most)s values."), MOST_VALUES)
    return _parsed(text, pause)


def _parsed(text: str, pause: Callable[[], None]) -> dict[str, Any]:
    parser = _parser().parse_interactive(text)
    depth = 0
    try:
        for count, token in enumerate(parser.iter_parse()):
            depth += _DEPTHS.get(token.type, 0)
            if depth > DEEPEST:
                sentence = _("The save nests more than %(most)d deep, at line %(line)d, character %(column)d.")
                raise Unreadable("too_deep", sentence % {"most": DEEPEST, "line": token.line, "column": token.column})
            if not count % 32:
                pause()
        if depth:
            raise _cut_short(text)
        return dict(parser.feed_eof())  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        if depth and _UNFINISHED.fullmatch(text, error.pos_in_stream or 0):
            raise _cut_short(text) from error
        raise _damaged(text, error) from error


def not_a_save() -> Unreadable:
    return Unreadable("not_a_save", _("This is not a save of The Tournament Director. Their names end in .tdt."))


def _cut_short(text: str) -> Unreadable:
    sentence = _("The save is cut short: it stops after %(count)s characters.")
    return Unreadable("damaged", sentence % {"count": f"{len(text):,}"})


def _damaged(text: str, error: UnexpectedInput) -> Unreadable:
    near = "".join(filter(str.isprintable, text[error.pos_in_stream :][:30]))
    sentence = _("The save is damaged at line %(line)d, character %(column)s, where it reads “%(near)s”.")
    return Unreadable("damaged", sentence % {"line": error.line, "column": amounts.number(error.column), "near": near})
