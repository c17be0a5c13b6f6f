"""Cases for the rules that exist in both Python and JavaScript. The tests in tests/js read the same files."""

import json
from pathlib import Path


def cases(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
