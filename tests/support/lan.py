"""A room's network made of Linux's network namespaces. No packet can leave it."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager, suppress
from multiprocessing import forkserver
from pathlib import Path

from zeroconf import AddressResolverIPv4, DNSQuestionType, Zeroconf

from tests.support.forking import NETWORK, enter
from tests.support.processes import SET_UP, Deadbutton, missing, program

_IN_THE_NEXT_PROCESS_TOO = """
from tournament.operations.interpreter import DEADBUTTON
DEADBUTTON[-1] = "import os; exec(os.environ['TESTS_PRELUDE']); " + DEADBUTTON[-1]
"""


def _ip(words):
    return subprocess.run([program("ip", "/usr/sbin"), *words.split()], capture_output=True, text=True)


class Lan:
    def __init__(self, folder):
        forkserver.ensure_running()  # now, or it and every later test's forks might be left on one of these computers
        self.folder = folder
        self.computers, self.servers, self.disks = [], [], []
        self.switch = Computer(self)
        self.switch.add("switch")

    def computer(self, address=None):
        """Returns a new computer, plugged into the room's switch by its eth0."""
        new, port = Computer(self), f"port{len(self.computers)}"
        new.ip(f"link add name eth0 type veth peer name {port} netns {self.switch.name}")
        self.switch.ip(f"link set {port} master switch up")
        new.ip("link set eth0 up")
        new.port = port
        if address:
            new.move_to(address)
        return new

    @contextmanager
    def cut_between(self, *computers):
        """These cannot reach one another meanwhile. Every other computer reaches them all."""
        for computer in computers:
            self.switch.ip(f"link set {computer.port} type bridge_slave isolated on")
        yield
        for computer in computers:
            self.switch.ip(f"link set {computer.port} type bridge_slave isolated off")

    def disk(self, folder, megabytes):
        self.disks.append(Disk(self.folder / folder, megabytes))
        return self.disks[-1]

    def remove(self):
        for server in self.servers:
            server.stop()
        for disk in self.disks:
            disk.remove()
        for computer in self.computers:
            _ip(f"netns delete {computer.name}")


class Disk:
    """A small file system in memory, which can really be filled."""

    def __init__(self, folder, megabytes):
        self._folder = folder
        self._filler = folder / "filler"
        folder.mkdir()
        subprocess.run([program("mount"), "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder], check=True)

    def fill(self, but_megabytes=0):
        self.free()
        with self._filler.open("wb", buffering=0) as filler:
            os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(self._folder).free - (but_megabytes + 1) * 2**20)
            filler.seek(0, os.SEEK_END)
            with suppress(OSError):
                while not but_megabytes:
                    filler.write(bytes(4096))

    def free(self):
        self._filler.unlink(missing_ok=True)

    def remove(self):
        subprocess.run([program("umount"), "--lazy", self._folder], check=True)


class Computer:
    def __init__(self, lan):
        self._lan = lan
        self.name = f"deadbutton-test-{secrets.token_hex(4)}"
        if _ip(f"netns add {self.name}").returncode:
            missing("The right to make network namespaces")
        lan.computers.append(self)
        self.ip("link set lo up")

    def ip(self, words):
        done = _ip(f"-n {self.name} {words}")
        assert done.returncode == 0, done.stderr

    def add(self, adapter, address=None):
        """Adds an adapter that leads nowhere."""
        self.ip(f"link add name {adapter} up type bridge")
        if address:
            self.ip(f"address add {address}/24 dev {adapter}")

    def move_to(self, address):
        self.ip("-4 address flush dev eth0")
        self.ip(f"address add {address}/24 dev eth0")
        self.address = address

    @contextmanager
    def at_the_keyboard(self):
        """Puts the sockets, threads and processes that this thread makes meanwhile on this computer."""
        with Path("/proc/thread-self/ns/net").open() as before, Path("/run/netns", self.name).open() as this:
            enter(this)
            try:
                yield
            finally:
                enter(before)

    def deadbutton(self, folder="data", **options):
        usual = {"DEADBUTTON_DISCOVERY": "on", "forked": False, NETWORK: f"/run/netns/{self.name}"}
        self._lan.servers.append(Deadbutton(self._lan.folder / folder, **usual | options))
        return self._lan.servers[-1]

    def forking(self, folder, prelude="", **environment):
        """Returns a `Deadbutton` that is reached by this computer's address, and forks.

        The prelude runs once Django is set up, and again in each process that it starts or becomes.
        """
        prelude = environment["TESTS_PRELUDE"] = SET_UP + _IN_THE_NEXT_PROCESS_TOO + prelude
        made = self.deadbutton(folder, prelude=prelude, forked=True, **environment)
        made.url = f"http://{self.address}:{made.port}"
        return made

    def serve(self, *more, server=None):
        """Starts a server that is open to the room."""
        with self.at_the_keyboard():
            return (server or self.deadbutton()).start("--host", "0.0.0.0", *more)

    def look_up(self, name):
        """Asks the network for a `.local` name, with nothing remembered."""
        with self.at_the_keyboard(), Zeroconf(interfaces=[self.address]) as zeroconf:
            answers = AddressResolverIPv4(f"{name}.")
            answers.request(zeroconf, 2000, DNSQuestionType.QM)
            return answers.parsed_addresses()
