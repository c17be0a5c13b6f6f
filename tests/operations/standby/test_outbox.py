"""The server's side of a copy, with a Litestream whose pace the test sets."""

import threading
from unittest.mock import Mock

from tournament.operations.standby.copies import outbox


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
