"""The checks that keep a catalogue whole. `make check` runs them on the real ones."""

import pytest
from babel.messages import Catalog

from tournament.catalogues import extracting
from tournament.catalogues.checking import faults_in

PLAYERS = ("%(count)s player at %(table)s", "%(count)s players at %(table)s")


def fault_of(source, translation, flags=()):
    catalogue = Catalog("de")
    catalogue.add(source, translation, flags=flags)
    return next((fault.split(": ")[1] for fault in faults_in(catalogue)), None)


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("Table %(table)d, seat %(seat)d", "Platz %(seat)d, Tisch %(table)d", None),
        (PLAYERS, ("Ein Spieler an %(table)s", "%(count)s Spieler an %(table)s"), None),
        ("%(share)s%% of it", "%(share)s %% davon", None),
        ("Table", "", "no translation"),
        (PLAYERS, ("%(count)s Spieler an %(table)s", ""), "no translation"),
        ("Table %(table)d", "Tisch", "wrong placeholders"),
        ("Table %(table)d", "Tisch %(tisch)d", "wrong placeholders"),
        ("Table %(table)s", "Tisch %(table)d", "wrong placeholders"),
        ("%s of %d", "%d von %s", "wrong placeholders"),
        ("%(share)s%% of it", "%(share)s % davon", "wrong placeholders"),
        (PLAYERS, ("%(count)s Spieler", "%(count)s Spieler an %(table)s"), "wrong placeholders"),
        ("Tap “Deal”", 'Auf "Geben" tippen', "markup or a straight quote that the English lacks"),
        ("Deal", "<b>Geben</b>", "markup or a straight quote that the English lacks"),
    ],
)
def test_a_translation_must_be_there_and_fit(source, translation, fault):
    assert fault_of(source, translation) == fault


def test_a_guess_is_no_translation():
    assert fault_of("Table", "Tisch", ["fuzzy"]) == "no translation"


def test_marked_text_that_the_extractor_would_miss_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(extracting, "_ROOT", tmp_path)
    script = tmp_path / "static/js/page.js"
    script.parent.mkdir(parents=True)
    script.write_text('_("At %(when)s", { when }); pgettext("verb", "Break");')
    assert [(one.context, one.id) for one in extracting.marked_text()][1:] == [(None, "At %(when)s"), ("verb", "Break")]
    for missed in ('_("At %(when)s", { when: _("noon") });', '_("Game"); ngettext("Game", "Games", 2);'):
        script.write_text(missed)
        with pytest.raises(extracting.Unseen, match=r"static/js/page\.js"):
            extracting.marked_text()
