"""Runs the JavaScript tests in this folder with Node's own test runner."""

import json
import random
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from rules.play.games import GAMES, Stakes
from rules.play.structure import Step
from tests.support.processes import ROOT, program
from tournament.models.entries import folded
from tournament.views.venue.games import games
from tournament.wording.mixes import groups_of, how_games_change

HERE = Path(__file__).parent
FOLD_STANDARD_INPUT = """
import { json } from "node:stream/consumers";
import { folded } from "./static/js/lib/words.js";
console.log(JSON.stringify((await json(process.stdin)).map(folded)));
"""
WORD_THE_MIXES = """
import { json } from "node:stream/consumers";
import { groupsOf, howGamesChange } from "./static/js/lib/mixes.js";
import { facts } from "./static/js/lib/ui/dom.js";
const { games, levels, headings } = await json(process.stdin);
facts.games = games;
const groups = levels.map((level) => groupsOf({ games: level }).map(({ name, stakes }) => [name, stakes]));
console.log(JSON.stringify([groups, headings.map(howGamesChange)]));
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


def test_the_screens_and_the_paper_word_a_mix_alike():
    chance = random.Random(19)

    def level():
        """Its games have equal figures by family, by betting, by both or by chance, so that the families are named."""
        alike = chance.choice(
            [
                lambda game: game.family,
                lambda game: game.betting,
                lambda game: (game.family, game.betting),
                lambda game: (game.family.value == "stud", game.betting.value == "limit"),
                lambda _game: chance.random() < 0.5,
            ]
        )
        figure, sizes = chance.choice([name for name in Stakes._fields if name not in ("game", "ante_kind")]), {}
        names = chance.sample(sorted(GAMES), chance.randint(2, len(GAMES)))
        rows = [Stakes(name, **{figure: sizes.setdefault(alike(GAMES[name]), len(sizes))}) for name in names]
        return Step("level", 20, games=tuple(rows))

    levels = [level() for _each in range(300)]
    rotations = [(by, hands) for by in ("hands", "orbit", "choice") for hands in (None, 1, 8)]
    sent = {
        "games": games(),
        "levels": [[row._asdict() for row in one.games] for one in levels],
        "headings": [{"rotation": by, "hands_per_game": hands} for by, hands in rotations],
    }
    groups, changes = json.loads(node("--input-type=module", "--eval", WORD_THE_MIXES, stdin=json.dumps(sent)))
    assert groups == [[[group.name, group.stakes._asdict()] for group in groups_of(one)] for one in levels]
    assert len({name for level in groups for name, _stakes in level if name.endswith(" games")}) >= 6
    assert changes == [how_games_change(levels, by, hands) for by, hands in rotations]
