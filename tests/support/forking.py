"""Runs the `deadbutton` command in a fork of a process that has its libraries loaded, which halves what it costs.

Only libraries are loaded beforehand. Deadbutton's own code is imported, and its settings are read, as in any start.
"""

import ctypes
import gc
import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# None of these may read Django's settings or install Twisted's reactor.
_LIBRARIES = """
    autobahn.twisted.websocket babel.dates babel.numbers bs4 celery.app.base celery.worker clevercsv cryptography.x509
    filelock icalendar limits openpyxl PIL.Image prometheus_client psycopg psycopg_pool pydantic.main pydantic.networks
    pytest redis.asyncio segno twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http wakepy
    urllib3 websockets.http11 yaml zeroconf
    cryptography.fernet dj_database_url lark PIL.ImageOps PIL.ImageStat pydantic.dataclasses pydantic.fields pyrage
    asgiref.sync orjson platformdirs psutil sqlite3 statistics wave webbrowser
    django.contrib.auth.hashers django.core.handlers.asgi django.core.management django.db.migrations.executor
    django.db.backends.sqlite3.base django.db.models django.db.models.sql.compiler django.forms
    django.template.defaulttags django.test django.views.generic
"""
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__, *_LIBRARIES.split()])
NETWORK = "TESTS_NETWORK"  # in a fork's environment: the file of the network namespace that it is to run in
_CLONE_NEWNET = 0x40000000


def enter(namespace):
    assert ctypes.CDLL(None).setns(namespace.fileno(), _CLONE_NEWNET) == 0


def _be_the_command(prelude, arguments, environment, files):
    from django.conf import settings

    assert not settings.configured
    assert "twisted.internet.reactor" not in sys.modules
    gc.freeze()  # or the first collection would copy all the memory that the forks share
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    if NETWORK in environment:
        with Path(environment[NETWORK]).open() as namespace:
            enter(namespace)
    for descriptor, path in enumerate(files):
        with Path(path).open("ab" if descriptor else "rb") as file:
            os.dup2(file.fileno(), descriptor)
    sys.stdin = os.fdopen(0)  # multiprocessing has put another in its place
    sys.argv = ["deadbutton", *arguments]
    exec(prelude, {"__name__": "__main__"})

    from tournament.site.cli import main

    main()


class Fork:
    """As much of a `subprocess.Popen` as the tests use."""

    def __init__(self, prelude, arguments, environment, stdin, stdout, stderr):
        self._arguments = arguments
        self._process = _forks.Process(
            target=_be_the_command, args=(prelude, arguments, environment, (stdin, stdout, stderr)), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._arguments, timeout)
        return self.poll()

    def send_signal(self, signal):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal)

    def kill(self):
        self._process.kill()


def run_in_a_fork(prelude, arguments, environment, timeout, input):
    """Returns what `subprocess.run` would, with the output captured as text."""
    with TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "errors"))
        stdin.write_text(input)
        fork = Fork(prelude, arguments, environment, stdin, stdout, stderr)
        try:
            code = fork.wait(timeout)
        finally:
            fork.kill()
        return subprocess.CompletedProcess(arguments, code, stdout.read_text(), stderr.read_text())
