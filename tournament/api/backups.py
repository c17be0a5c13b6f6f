"""The second folder, the passphrase, and a restore from the browser.

None of these is a command, since a command stores a digest of its body, and a passphrase must leave none.
"""

from functools import partial
from pathlib import Path
from typing import Annotated

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import File, Form, Router, UploadedFile
from pydantic import Field
from typing_extensions import TypedDict

from tournament import instants
from tournament.access.callers import Caller, by_welcome_link
from tournament.api.base import Bearer, caller_of, read
from tournament.engine.runner import perform
from tournament.inputs import LARGEST_TOTAL, Strict
from tournament.operations import encryption, outside
from tournament.operations.apart import apart
from tournament.operations.formats import DataError
from tournament.operations.second_folder import folder, watching
from tournament.operations.second_folder.copier import Problem
from tournament.operations.uploads import checking, receiving, restarting
from tournament.operations.uploads.receiving import ContentsView, Stage, Upload
from tournament.refusal import Malformed, Refusal, Unavailable, Unknown


class BearerOrWelcome(Bearer):
    """Also admits whoever holds the link for the first director."""

    def __call__(self, request: HttpRequest) -> Caller:
        code = request.headers.get("X-Welcome-Code")
        if code is None:
            return super().__call__(request)
        if caller := by_welcome_link(code):
            return caller
        raise Unknown("not_logged_in", _("This link has been used or has expired. Log in, or restart the server."))


router = Router(tags=["Server"])
restore = Router(tags=["Server"], auth=BearerOrWelcome())
_Typed = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]
_UploadId = Annotated[str, Field(max_length=100)]


class SecondFolderView(TypedDict):
    """`copied_at` is when the newest copy began. `behind_seconds` is the age of the oldest action that it lacks."""

    path: str
    fixed: bool  # by the environment
    copy: str | None
    copied_at: str | None
    behind_seconds: int
    same_disk: bool
    problem: Problem | None
    detail: str


class BackupsView(TypedDict):
    second_folder: SecondFolderView | None
    last_copy_outside: str | None
    encrypted_since: str | None


def backups_view() -> BackupsView:
    copied = outside.LAST_COPY.read()
    key = encryption.KEY.read()
    chosen = folder.chosen()
    return {
        "second_folder": _second_folder(chosen) if chosen else None,
        "last_copy_outside": instants.iso(copied) if copied else None,
        "encrypted_since": instants.iso(key["since"]) if key else None,
    }


def _second_folder(chosen: Path) -> SecondFolderView:
    standing = watching.watcher.standing
    if standing.folder != chosen:
        standing = watching.Standing()
    copy = standing.copy
    return {
        "path": str(chosen),
        "fixed": bool(settings.BACKUP_FOLDER),
        "copy": copy["part"] if copy else None,
        "copied_at": instants.iso(copy["begun"]) if copy else None,
        "behind_seconds": standing.behind,
        "same_disk": bool(copy and copy["same_disk"]),
        "problem": standing.problem,
        "detail": standing.detail,
    }


def _director(request: HttpRequest) -> Caller:
    caller = caller_of(request, "backup")
    if settings.DEMO:
        raise Refusal("demo", _("The demo keeps no backups."))
    return caller


class SecondFolder(Strict):
    folder: _Typed | None = Field(description="A whole path on the server's computer. Null stops the copies")


@read(router, "/backups/folder", method="POST")
def choose_folder(request: HttpRequest, body: SecondFolder) -> BackupsView:
    """Chooses the second folder. Choosing it again accepts another stick in the same place."""
    caller = _director(request)
    path = None if body.folder is None else Path(body.folder.strip().strip('"'))  # Windows copies a path in quotes
    if settings.BACKUP_FOLDER and path != folder.chosen():
        raise Refusal("folder_fixed", _("DEADBUTTON_BACKUP_FOLDER sets the folder on this server."))
    try:
        watching.choose(path)
    except DataError as error:
        raise Malformed("unusable_folder", str(error), fields=["folder"]) from error
    perform("note-backups", caller, what="folder" if path else "no_folder")
    return backups_view()


class Passphrase(Strict):
    passphrase: _Typed | None = Field(description="Null stops the encrypting")


@read(router, "/backups/passphrase", method="POST")
def set_passphrase(request: HttpRequest, body: Passphrase) -> BackupsView:
    """Encrypts later backups. Earlier ones keep the passphrase that they were made with."""
    caller = _director(request)
    if body.passphrase is None:
        encryption.KEY.remove()
    elif len(body.passphrase.strip()) < encryption.SHORTEST:
        sentence = _("Use at least %(least)d characters, such as four or five words.") % {"least": encryption.SHORTEST}
        raise Malformed("short_passphrase", sentence, fields=["passphrase"])
    else:
        try:
            encryption.KEY.write(apart(partial(encryption.new_key, body.passphrase)))
        except Unavailable as error:
            raise Unavailable("busy", _("The server has too little time or memory free. Try again later.")) from error
    perform("note-backups", caller, what="no_passphrase" if body.passphrase is None else "passphrase")
    return backups_view()


class UploadView(TypedDict):
    """At `locked`, check again with the passphrase. At `ready`, it has the backup's `contents`."""

    upload: str
    stage: Stage
    problem: str | None
    contents: ContentsView | None
    replaces: ContentsView | None


def _view(upload: Upload) -> UploadView:
    return {
        "upload": upload["id"],
        "stage": upload["stage"],
        "problem": upload["problem"],
        "contents": upload["contents"],
        "replaces": checking.contents_of(DEFAULT_DB_ALIAS) if upload["stage"] == "ready" else None,
    }


class NewUpload(Strict):
    sizes: list[Annotated[int, Field(ge=0, le=LARGEST_TOTAL)]] = Field(
        min_length=1, max_length=2, description="In bytes: of the backup, and of its file of changes if it has one"
    )


class OfUpload(Strict):
    upload: _UploadId


class CheckUpload(OfUpload):
    passphrase: _Typed = ""


@read(restore, "/begin", method="POST")
def begin_upload(request: HttpRequest, body: NewUpload) -> UploadView:
    """Begins an upload, in the place of any earlier one."""
    _director(request)
    return _view(receiving.begin(body.sizes))


@read(restore, "/piece", method="POST")
def upload_piece(
    request: HttpRequest,
    file: File[UploadedFile],
    upload: Annotated[str, Form(max_length=100)] = "",
    number: Annotated[int, Form(ge=0, le=1)] = 0,
    offset: Annotated[int, Form(ge=0, le=LARGEST_TOTAL)] = 0,
) -> UploadView:
    """Takes the next piece, of up to 10 MB, of file `number`."""
    _director(request)
    return _view(receiving.receive(upload, number, offset, file, file.size or 0))


@read(restore, "/check", method="POST")
def check_upload(request: HttpRequest, body: CheckUpload) -> UploadView:
    """Starts to open and check the upload. Ask for its `stage` until that is no longer `checking`."""
    _director(request)
    return _view(checking.start(body.upload, body.passphrase))


@read(restore, "/stage", method="POST")
def upload_stage(request: HttpRequest, body: OfUpload) -> UploadView:
    _director(request)
    return _view(receiving.find(body.upload))


@read(restore, "/cancel", method="POST")
def cancel_upload(request: HttpRequest, body: OfUpload) -> UploadView:
    _director(request)
    return _view(receiving.cancel(body.upload))


@read(restore, "/confirm", method="POST")
def confirm_restore(request: HttpRequest, body: OfUpload) -> UploadView:
    """Restarts the server on the backup. The page `/restored/UPLOAD` answers 202 until then, and says how it went."""
    _director(request)
    return _view(restarting.confirm(body.upload))
