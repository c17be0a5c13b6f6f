import atexit
import gc
import pkgutil
from importlib import import_module

from django.apps import AppConfig


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        """Imports every module of commands, which registers the commands and their kinds of fact."""
        actions = import_module("tournament.actions")
        for module in pkgutil.walk_packages(actions.__path__, f"{actions.__name__}."):
            import_module(module.name)
        atexit.register(gc.freeze)  # or each command and child process would end by searching all that it has loaded
