"""The server's side of a copy."""

import threading
from unittest.mock import Mock

from tests.support.processes import SET_UP, free_port, until
from tests.support.standby import require_litestream
from tournament.operations.standby.copies import outbox

SHORT_LOG = SET_UP + "from tournament.operations.standby.copies import syncing; syncing.LONG_LOG = 100\n"


def test_only_the_first_file_is_whole_through_lulls_bursts_and_new_logs(deadbutton):
    require_litestream()
    server = deadbutton(prelude=SHORT_LOG).start()
    api, own = server.api(), {"port": free_port(), "release": "1"}
    event = api.seated(6)
    logs = set()
    for taps in (1, 1, 2, 4, 12, 1, 3, 12, 2, 0):
        for _lull in range(3):
            seen = until(lambda: (look := api.post("/standby/look", **own))["position"] and look)
        with (server.home / "deadbutton.sqlite3-wal").open("rb") as log:
            logs.add(log.read(24)[16:])  # its salt
        for _tap in range(taps):
            event.deal()
    paths = [f"/standby/files/{seen['run']}/{number + 1}" for number in range(seen["position"])]
    whole, *later = (len(api.request("GET", path).content) for path in paths)
    assert max(later) < whole / 2
    assert 3 <= len(logs) <= 5


def test_a_large_file_is_flushed_bit_by_bit_while_it_is_written(tmp_path, monkeypatch):
    flushed, written = [], threading.Event()
    monkeypatch.setattr(outbox.litestream, "Running", Mock())
    monkeypatch.setattr(outbox._Run, "_write_a_file", lambda _run: written.wait(60) and outbox.Reached(1, 1))
    monkeypatch.setattr(outbox, "flush", lambda path: flushed.append(path) or len(flushed) < 3 or written.set())
    run = outbox._Run("litestream", tmp_path / "run")
    draft = outbox.litestream.file_in(tmp_path / "run" / "own", 1).with_suffix(".ltx.tmp")
    draft.parent.mkdir(parents=True)
    draft.touch()
    assert run.reach_now(0) is None
    assert run.reach_now(60) == (1, 1)
    assert flushed[:3] == [draft] * 3
    run.stop()
