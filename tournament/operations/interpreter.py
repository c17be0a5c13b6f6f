"""Command lines that run this copy of Deadbutton in a new Python process."""

import sys
from pathlib import Path

_SOURCE = str(Path(__file__).parents[2])  # a checkout is not on the path of a new interpreter


def running(module: str) -> list[str]:
    """Returns the command that calls a module's `main()`. -P keeps the working folder off its import path."""
    return [sys.executable, "-P", "-c", f"import sys; sys.path.append({_SOURCE!r}); from {module} import main; main()"]


DEADBUTTON = running("tournament.site.cli")
