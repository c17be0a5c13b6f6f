import gc

import pytest

from tournament.site.tuning import sweeping


class Heap:
    def __init__(self, monkeypatch):
        self.blocks, self.sweeps = 1000, -1  # the first is at start-up
        monkeypatch.setattr(sweeping.sys, "getallocatedblocks", lambda: self.blocks)
        monkeypatch.setattr(gc, "collect", self.sweep)
        monkeypatch.setattr(gc, "freeze", lambda: None)
        monkeypatch.setattr(gc, "set_threshold", lambda *thresholds: None)
        self.sweeper = sweeping.Sweeper()

    def sweep(self):
        self.sweeps += 1

    def a_second(self, sockets=0, blocks=0):
        for _socket in range(sockets):
            self.sweeper.note_a_socket()
        self.blocks += blocks
        self.sweeper.look()
        return self.sweeps


@pytest.fixture
def heap(monkeypatch):
    return Heap(monkeypatch)


def test_a_crowd_is_swept_after_once_it_has_settled_and_steady_play_never(heap):
    assert [heap.a_second(sockets) for sockets in (400, 400, 400, 0, 0)] == [0, 0, 0, 1, 1]
    assert [heap.a_second() for _second in range(1000)][-1] == 1


def test_sockets_that_trickle_away_are_swept_after_too(heap):
    assert [heap.a_second(sockets=10) for _second in range(100)][-1] == 2


def test_a_heap_that_grows_is_swept_when_it_stops_or_else_at_four_times_its_size(heap):
    assert [heap.a_second(blocks=blocks) for blocks in (500, 500, 0)] == [0, 0, 1]
    assert [heap.a_second(blocks=2500) for _second in range(3)] == [1, 1, 2]
