"""Serves the static files from memory, compressed once. Their paths hold the build, so browsers keep them for ever."""

import gzip
import json
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from tournament.api.base import accepts_gzip

_TYPES = mimetypes.MimeTypes()  # not the module's own, which Windows fills from its registry, wrongly for scripts
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("application/manifest+json", ".webmanifest")
_ROOT = Path(settings.STATIC_ROOT)
_WORKER = _ROOT / "js/tablet/worker.js"
# No such file is stored. It lists what a tablet's offline copy needs beyond the files that its page names.
_TABLET_LIST = _ROOT / "tablet-files.json"
_TABLET_NEEDS = ("js/lib/**/*.js", "js/tablet/**/*.js", "fonts/*.woff2")


def _address(path: Path) -> str:
    return f"{settings.STATIC_URL}{path.relative_to(_ROOT).as_posix()}"


FILES: dict[str, Path] = {_address(path): path for path in [*filter(Path.is_file, _ROOT.rglob("*")), _TABLET_LIST]}
FILES["/tablet-worker.js"] = _WORKER  # browsers look for a service worker's next version at the same address


def _read(path: Path) -> bytes:
    if path == _TABLET_LIST:
        return json.dumps([_address(file) for pattern in _TABLET_NEEDS for file in _ROOT.glob(pattern)]).encode()
    return path.read_bytes()


@cache
def _response(path: Path, *, compressed: bool) -> tuple[list[tuple[bytes, bytes]], bytes]:
    body = _read(path)
    kind = _TYPES.guess_type(path)[0] or "application/octet-stream"
    headers = {
        "content-type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "cache-control": "no-cache" if path == _WORKER else "max-age=315360000, public, immutable",
        "vary": "Accept-Encoding",
    }
    if compressed and not kind.startswith(("font/", "image/png")):
        body = gzip.compress(body)
        headers["content-encoding"] = "gzip"
    headers["content-length"] = str(len(body))
    return [(name.encode(), value.encode()) for name, value in headers.items()], body


async def send_file(scope: dict[str, Any], send: Any) -> None:
    accepted = dict(scope["headers"]).get(b"accept-encoding", b"").decode("latin-1")
    headers, body = _response(FILES[scope["path"]], compressed=accepts_gzip(accepted))
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body})
