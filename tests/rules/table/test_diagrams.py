"""The manual's diagrams show what the rules do. Redraw them with `python -m docs.diagrams.draw`."""

import re

from docs.diagrams.draw import FOLDER, diagrams


def test_the_committed_diagrams_are_what_the_script_draws():
    assert {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.svg")} == diagrams()


def test_the_manual_shows_every_diagram_and_no_missing_one():
    manual = (FOLDER.parent / "rules.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"!\[[^]]+]\(diagrams/([^)]+)\)", manual)) == sorted(diagrams())
