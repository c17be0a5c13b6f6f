"""The errors that turn down a command or a read, each with its HTTP status. A refused command changes nothing."""

from typing import NotRequired, cast

from typing_extensions import TypedDict


class SurrenderView(TypedDict):
    """The tournament in which a merge would surrender a bag, and how its amounts are written."""

    currency: str
    digits: int


class TakenOverView(TypedDict):
    """The present epoch, and the last version of the sender's that the standby's copy had."""

    epoch: str
    version: int


class RefusalView(TypedDict):
    """A stable `code` and a sentence for people. Some codes add one of the other fields."""

    code: str
    detail: str
    fields: NotRequired[list[str]]
    entry: NotRequired[int]
    already: NotRequired[bool]
    blocked_by: NotRequired[int]
    surrender: NotRequired[SurrenderView]
    taken_over: NotRequired[TakenOverView]
    cause: NotRequired[str | None]
    line: NotRequired[int]
    column: NotRequired[int]


class Refusal(Exception):
    status = 409

    def __init__(self, code: str, detail: str, **more: object) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.body = cast("RefusalView", {"code": code, "detail": detail, **more})


class Unknown(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class TooLarge(Refusal):
    status = 413


class Malformed(Refusal):
    status = 422


class TooOften(Refusal):
    status = 429


class WrongMethod(Refusal):
    status = 405


class Unavailable(Refusal):
    status = 503
