"""Downloads, and how the server is doing."""

from collections import Counter, defaultdict
from io import BytesIO
from typing import BinaryIO

from django.db import OperationalError, connection
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from ninja import Router
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest
from typing_extensions import TypedDict

from tournament import instants
from tournament.api.backups import BackupsView, backups_view
from tournament.api.base import REFUSALS, caller_of, read
from tournament.engine.runner import try_a_write
from tournament.exports import downloads
from tournament.exports.static_site import static_site
from tournament.live import presence
from tournament.live.giving_way import GivingWay
from tournament.live.hub import running_hub
from tournament.models import Tournament
from tournament.operations import alerts, retention, worker
from tournament.operations.downloading import BackupDownload
from tournament.operations.standby.overview import StandbyView, overview
from tournament.operations.standby.papers import release
from tournament.outages import cause_of, unavailable
from tournament.queries.reader import find
from tournament.refusal import Missing, RefusalView, Unavailable
from tournament.views.venue import devices

router = Router(tags=["Server"])

A_FILE = {200: None, **REFUSALS}
_SOCKETS = Gauge("deadbutton_sockets", "Open sockets of this process", ["kind"])
_LAST_BACKUP = Gauge("deadbutton_last_backup_timestamp_seconds", "When the last automatic backup was made")
_DISK_FREE = Gauge("deadbutton_disk_free_bytes", "Space left on the data folder's disk")
_NAMED = 12


@router.get("/tournaments/{int:id}/export/{name}", response=A_FILE)
def export(request: HttpRequest, id: int, name: str) -> FileResponse:
    """`results`, `entries`, `seats`, `ledger` or `log`, as `.csv` or `.xlsx`; or `report.pdf`."""
    caller_of(request, "read-money" if name.startswith(("ledger", "report")) else "read-floor")
    tournament = find(id)
    if name not in downloads.NAMES:
        raise Missing("no_such_export", _("There is no such download."))
    filename = f"{slugify(tournament.name) or id}-{name}"
    return download(BytesIO(worker.export(tournament, name)), filename)


def download(file: BinaryIO, filename: str) -> FileResponse:
    return FileResponse(file, as_attachment=True, filename=filename, headers={"Cache-Control": "no-store"})


@router.get("/site.zip", response=A_FILE)
def site(request: HttpRequest) -> FileResponse:
    """The schedule and the results, as a static site."""
    caller_of(request, "download-site")
    request.META.pop("HTTP_ACCEPT_ENCODING", None)  # it is compressed already
    return download(static_site(GivingWay().pause_the_thread), "poker-site.zip")


@router.get("/backup", response=A_FILE)
def backup(request: HttpRequest) -> FileResponse:
    """All data, as one SQLite file. If a passphrase is set, that is encrypted in a ZIP file."""
    caller_of(request, "backup")
    try:
        file = BackupDownload()
    except OSError as error:
        sentence = _("The server could not make a backup. Its disk may be full.")
        raise Unavailable("unavailable", sentence, cause=cause_of(error)) from error
    # Compressing would take a core from play, and hide the length by which a client knows that it has it all.
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
    ending = "zip" if file.encrypted else "sqlite3"
    response = download(file, f"deadbutton-{instants.moment(instants.now()):%Y%m%d-%H%M}.{ending}")
    response["X-Accel-Buffering"] = "no"  # or nginx would keep a copy on its own disk
    return response


class ConnectedView(TypedDict):
    """The sockets of one kind on one tournament. `which` names some of them."""

    tournament: str | None
    kind: str
    count: int
    which: list[str]


class StatusView(TypedDict):
    release: str
    database: str
    redis: bool | None
    worker: bool | None
    last_backup: str | None
    backups: BackupsView
    standby: StandbyView
    disk_free_mb: int
    alerts: dict[str, int]
    fault: RefusalView | None
    connected: list[ConnectedView]
    silent_tablets: list[str]


@read(router, "/status")
def status(request: HttpRequest) -> StatusView:
    caller_of(request, "read-status")
    hub = running_hub()
    last_backup = retention.latest()
    connected = presence.everywhere()
    return {
        "release": release(),
        "database": connection.display_name,
        "redis": bool(hub.relay.up) if hub and hub.relay else None,
        "worker": worker.is_alive(),
        "last_backup": instants.iso(last_backup) if last_backup else None,
        "backups": backups_view(),
        "standby": overview(),
        "disk_free_mb": alerts.disk_free() // 10**6,
        "alerts": alerts.current(),
        "fault": _fault(),
        "connected": _grouped(connected),
        "silent_tablets": devices.tablets_in_play(but={one.key for one in connected})[: 10 * _NAMED],
    }


def _fault() -> RefusalView | None:
    """Returns the refusal that any command would get now, or None if commands can be stored."""
    try:
        try_a_write()
    except OperationalError as error:
        return unavailable(cause_of(error)).body
    return None


def _grouped(connected: list[presence.Connected]) -> list[ConnectedView]:
    groups = defaultdict(list)
    for one in connected:
        groups[one.tournament, one.kind].append(one.who)
    names = dict(Tournament.objects.filter(pk__in={pk for pk, _kind in groups}).values_list("pk", "name"))
    return [
        {"tournament": names.get(pk), "kind": kind, "count": len(who), "which": sorted(set(who))[:_NAMED]}
        for (pk, kind), who in sorted(groups.items())
    ]


@router.get("/metrics", response=A_FILE)
def metrics(request: HttpRequest) -> HttpResponse:
    """This process's metrics, for Prometheus."""
    caller_of(request, "read-floor")
    kinds = Counter(one.kind for one in presence.here())
    for kind in ("table", "floor", "board", "seats", "entry"):
        _SOCKETS.labels(kind).set(kinds[kind])
    _LAST_BACKUP.set((retention.latest() or 0) / 1000)
    _DISK_FREE.set(alerts.disk_free())
    return HttpResponse(generate_latest(), CONTENT_TYPE_LATEST)
