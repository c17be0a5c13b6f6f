"""Serves the static files from memory, compressed once. Their paths hold the build, so browsers keep them for ever."""

import gzip
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from tournament.api.base import accepts_gzip

_TYPES = mimetypes.MimeTypes()  # not the module's own, which Windows fills from its registry, wrongly for scripts
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("font/woff2", ".woff2")
FILES: dict[str, Path] = {
    settings.STATIC_URL + path.relative_to(settings.STATIC_ROOT).as_posix(): path
    for path in Path(settings.STATIC_ROOT).rglob("*")
    if path.is_file()
}


@cache
def _response(path: Path, *, compressed: bool) -> tuple[list[tuple[bytes, bytes]], bytes]:
    body = path.read_bytes()
    kind = _TYPES.guess_type(path)[0] or "application/octet-stream"
    headers = {
        "content-type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "cache-control": "max-age=315360000, public, immutable",
        "vary": "Accept-Encoding",
    }
    if compressed and not kind.startswith("font/"):
        body = gzip.compress(body)
        headers["content-encoding"] = "gzip"
    headers["content-length"] = str(len(body))
    return [(name.encode(), value.encode()) for name, value in headers.items()], body


async def send_file(scope: dict[str, Any], send: Any) -> None:
    accepted = dict(scope["headers"]).get(b"accept-encoding", b"").decode("latin-1")
    headers, body = _response(FILES[scope["path"]], compressed=accepts_gzip(accepted))
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body})
