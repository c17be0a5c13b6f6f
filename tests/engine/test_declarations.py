"""A command is one decorated function, and the runner holds each handler to the rules."""

from importlib import import_module

import pytest

from tournament.access.callers import the_server
from tournament.access.roles import DIRECTOR
from tournament.engine import registry
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.runner import Unrecorded, perform
from tournament.models import Room
from tournament.refusal import Refusal
from tournament.wording import facts

TESTS = the_server("Tests")


@pytest.fixture(autouse=True)
def _declarations_are_taken_back():
    import_module("tournament.api.urls")  # routes are made once, so no command of these tests may be there by then
    commands, kinds = dict(registry.COMMANDS), dict(facts.KINDS)
    yield
    for now, before in ((registry.COMMANDS, commands), (facts.KINDS, kinds)):
        now.clear()
        now.update(before)


class Greeting(Body):
    words: str


def test_a_new_command_is_stored_logged_undone_and_kept_to_its_statuses(api):
    greeted = facts.Fact("greeted", "%(who)s said %(words)s.")

    @registry.command("greet", DIRECTOR, registry.RUNNING)
    def greet(changes: TournamentChanges, body: Greeting) -> None:
        changes.tournament.message = body.words
        changes.record(greeted(words=body.words))

    event = api.seated(3, start=False)
    with pytest.raises(Refusal, match="has not started"):
        perform("greet", TESTS, event.id, words="hello")
    event.do("start")
    done = perform("greet", TESTS, event.id, words="hello")
    assert (event.state()["message"], event.state()["latest"][0]["summary"]) == ("hello", "Tests said hello.")
    event.undo(done)
    assert event.state()["message"] == ""


def test_a_handler_that_records_no_fact_raises_and_stores_nothing(api):
    @registry.command("mutter", DIRECTOR, registry.ALWAYS)
    def mutter(changes: TournamentChanges, body: Greeting) -> None:
        changes.tournament.message = body.words

    @registry.venue_command("build", DIRECTOR, None)
    def build(context: CommandContext, body: Greeting) -> None:
        Room.objects.create(name=body.words)

    event = api.seated(3)
    before = event.state()
    with pytest.raises(Unrecorded):
        perform("mutter", TESTS, event.id, words="hello")
    with pytest.raises(Unrecorded):
        perform("build", TESTS, words="Annex")
    assert (event.state(), api.get("/rooms")["rooms"]) == (before, [])


def test_a_change_to_a_second_tournament_needs_a_fact_of_its_own(api):
    first, second = api.seated(3), api.seated(3)

    @registry.command("reach", DIRECTOR, registry.ALWAYS)
    def reach(changes: TournamentChanges, body: Greeting) -> None:
        changes.record(facts.Fact("reached", "Reached.")())
        changes.context.on(second.id).tournament.message = body.words

    with pytest.raises(Unrecorded, match=f"tournament {second.id}"):
        perform("reach", TESTS, first.id, words="hello")


def test_two_commands_or_two_facts_cannot_share_a_name():
    def bust(changes: TournamentChanges, body: Body) -> None: ...

    with pytest.raises(ValueError, match="bust"):
        registry.command("bust", DIRECTOR, registry.ALWAYS)(bust)
    with pytest.raises(ValueError, match="undone"):
        facts.Fact("undone", "Another sentence.")
