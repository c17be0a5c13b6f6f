"""The reply to a member list or a list of exclusions. It loads no routes, since another process may make it."""

from collections.abc import Callable

import orjson

from tournament.api.files import FileView, file_refusal, how_read
from tournament.imports.members.reader import FileMemberView, MemberList
from tournament.imports.sheet.report import Unreadable


class MemberFileView(FileView):
    """`unreadable` counts the rows that were left out."""

    members: list[FileMemberView]
    unreadable: int


def encoded(reading: Callable[[], MemberList]) -> tuple[bytes, int]:
    """Returns the reply or the refusal as JSON, with its status. Either holds every row of the file."""
    try:
        found = reading()
    except Unreadable as why:
        refusal = file_refusal(why)
        return orjson.dumps(refusal.body), refusal.status
    read = how_read(found.columns, found.text_format, found.grid)
    view = MemberFileView(members=found.members, unreadable=found.unreadable, warnings=found.warnings, **read)
    return orjson.dumps(view), 200
