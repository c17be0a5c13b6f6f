"""Runs the JavaScript tests in this folder with Node's own test runner."""

import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from tests.support.processes import ROOT, program
from tournament.models.entries import folded

HERE = Path(__file__).parent
FOLD_STANDARD_INPUT = """
import { json } from "node:stream/consumers";
import { folded } from "./static/js/lib/words.js";
console.log(JSON.stringify((await json(process.stdin)).map(folded)));
"""


def node(*arguments, stdin=""):
    """Returns what Node printed, and fails the test if Node failed."""
    command = [program("node"), "--import", (HERE / "page.js").as_uri(), *arguments]
    result = subprocess.run(command, cwd=ROOT, input=stdin, capture_output=True, encoding="utf-8", timeout=120)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("path", sorted(HERE.rglob("*.test.js")), ids=lambda path: path.relative_to(HERE).as_posix())
def test_javascript(path):
    node("--test", "--test-reporter=spec", path)


def test_python_and_javascript_fold_every_letter_alike():
    # Only the letters of Unicode 3.2, because Python and Node may know different later editions.
    letters = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.ucd_3_2_0.category(c)[0] != "C"]
    names = ["".join(letters[start : start + 50]) for start in range(0, len(letters), 50)]
    in_node = json.loads(node("--input-type=module", "--eval", FOLD_STANDARD_INPUT, stdin=json.dumps(names)))
    assert [name for name, theirs in zip(names, in_node, strict=True) if folded(name) != theirs] == []
