"""The real collector, in a process of its own, since the sweeper changes it for good."""

import re
import signal
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, SET_UP
from tournament.bench.scratch import until

# `old_garbage` makes a cycle that only a full collection can free, and returns a weak reference to it.
PRELUDE = f"""
import gc, sys, weakref
{SET_UP}from tournament.site.tuning.sweeping import Sweeper

class Cycle:
    def __init__(self):
        self.itself = self

def old_garbage():
    cycle = Cycle()
    gc.collect(1)
    return weakref.ref(cycle)

def a_second(growth=0, command=False, connections=0):
    if command:
        sweeper.note_a_command()
    heap.append([[] for _block in range(int(growth * at_the_start))])
    sweeper.look(connections)
    print("kept" if garbage() else "freed")

sweeper = Sweeper()
heap, at_the_start, garbage = [], sys.getallocatedblocks(), old_garbage()
"""


@pytest.mark.parametrize(
    ("seconds", "seen"),
    [
        pytest.param("[a_second() for _ in range(40)]", ["kept"] * 40, id="never while the heap is steady"),
        pytest.param("[a_second(n == 0, True) for n in range(40)]", ["kept"] * 40, id="never in play"),
        pytest.param("[a_second(n == 0) for n in range(30)]", ["kept"] * 29 + ["freed"], id="in a lull after growth"),
        pytest.param("[a_second(2, True) for _ in range(2)]", ["kept", "freed"], id="at once at four times the size"),
        pytest.param("a_second(4, True, at_the_start // 50)", ["kept"], id="not for the open sockets' memory"),
    ],
)
def test_old_garbage_is_freed(seconds, seen):
    ran = subprocess.run([sys.executable, "-c", PRELUDE + seconds], cwd=ROOT, capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == (seen, "")


COUNTS_GARBAGE = """
import gc, signal, sys
gc.disable()
collect, gc.collect = gc.collect, lambda *generation: 0
signal.signal(signal.SIGUSR1, lambda *_: print("garbage", collect(), len(gc.get_objects()), flush=True))
"""


def test_sockets_that_have_closed_leave_nothing_behind(deadbutton):
    room = deadbutton(prelude=COUNTS_GARBAGE).start()
    event = room.api().seated(6)

    def after(screens):
        for _screen in range(screens):
            room.watch(f"public/tournaments/{event.id}/phone").first_or_code()
        counted = room.server.output.count("garbage")
        room.server.process.send_signal(signal.SIGUSR1)
        until(lambda: room.healthy() and room.server.output.count("garbage") > counted)
        return map(int, re.findall(r"garbage (\d+) (\d+)", room.server.output)[-1])

    _garbage, before = after(3)
    garbage, objects = after(60)
    assert garbage < 10 * 60
    assert objects - before < 15 * 60  # an open socket has about 50


def test_a_server_sweeps_in_a_lull_after_its_heap_has_grown(deadbutton):
    tells = f"""{SET_UP}
import gc
from tournament.site.tuning import sweeping
sweeping._A_LULL, sweeping._GROWTH = 2, 0
gc.callbacks.append(lambda phase, of: phase == "stop" and of["generation"] == 2 and print("swept", flush=True))
"""
    room = deadbutton(prelude=tells).start()
    before = room.server.output.count("swept")
    until(lambda: room.server.output.count("swept") > before)
