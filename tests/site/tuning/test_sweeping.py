"""The real collector, in a process of its own, since the sweeper changes it for good."""

import subprocess
import sys

import pytest

from tests.support.processes import ROOT
from tournament.bench.scratch import until

# `old_garbage` makes a cycle that only a full collection can free, and returns a weak reference to it.
PRELUDE = """
import gc, sys, weakref
from tournament.site.tuning.sweeping import Sweeper

class Cycle:
    def __init__(self):
        self.itself = self

def old_garbage():
    cycle = Cycle()
    gc.collect(1)
    return weakref.ref(cycle)

def a_second(sockets=0, growth=0):
    for _socket in range(sockets):
        sweeper.note_a_socket()
    heap.append([[] for _block in range(int(growth * at_the_start))])
    sweeper.look()
    print("kept" if garbage() else "freed")

sweeper = Sweeper()
heap, at_the_start, garbage = [], sys.getallocatedblocks(), old_garbage()
"""


@pytest.mark.parametrize(
    ("seconds", "seen"),
    [
        pytest.param("[a_second() for _ in range(300)]", ["kept"] * 300, id="never in steady play"),
        pytest.param("[a_second(sockets=n) for n in (400, 400, 0)]", ["kept", "kept", "freed"], id="after a crowd"),
        pytest.param("[a_second(sockets=10) for _ in range(50)]", ["kept"] * 49 + ["freed"], id="after a trickle"),
        pytest.param("[a_second(growth=g) for g in (1, 1, 0)]", ["kept", "kept", "freed"], id="once growth stops"),
        pytest.param("[a_second(growth=2) for _ in range(2)]", ["kept", "freed"], id="at once at four times the size"),
    ],
)
def test_old_garbage_is_freed(seconds, seen):
    ran = subprocess.run([sys.executable, "-c", PRELUDE + seconds], cwd=ROOT, capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == (seen, "")


def test_a_server_sweeps_after_sockets_have_come_and_gone(deadbutton):
    tells = """
import gc, sys
from tournament.site.tuning import sweeping
sweeping._A_CROWD, sweeping._GROWTH, sweeping._MOST_GROWTH = 20, 100, 100
tell = lambda: print("swept", file=sys.stderr, flush=True)
gc.callbacks.append(lambda phase, of: phase == "stop" and of["generation"] == 2 and tell())
"""
    room = deadbutton(prelude=tells).start()
    event = room.api().seated(6)
    before = room.server.output.count("swept")
    for _screen in range(10):
        room.watch(f"public/tournaments/{event.id}/board").first_or_code()
    until(lambda: room.server.output.count("swept") > before)
