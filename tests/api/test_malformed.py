"""Every way in which any body can be malformed gets a plain sentence, under the label that its screen uses."""

import re

import pytest
from pydantic import ValidationError

from tests.support.api import levels
from tournament.api import tools
from tournament.api.invalid import explain
from tournament.engine.registry import COMMANDS

VALIDATORS_WORDS = re.compile(r"should|Input|valid|required|permitted|Value error|Expected|That cannot be used")
WRONG = [None, True, 0, -1, -(2**60), 2**60, 1.5, float("nan"), "", " ", "?", "-", "\0", "\ud800", "x" * 201, [], {}]
WRONG += ["2027-01-08T20:13:08", "2027-13-45T00:00:00Z", "0000-01-01T00:00:00Z", {"unheard_of": 1}]


def wrong_values(schema, parts):
    """With one thing wrong, at any depth."""
    yield from WRONG
    for option in schema.get("anyOf", [schema]):
        option = parts[option["$ref"].rpartition("/")[2]] if "$ref" in option else option
        for name, field in option.get("properties", {}).items():
            yield from ({name: value} for value in wrong_values(field, parts))
        if "items" in option:
            yield [1] * (option["maxItems"] + 1)
            yield from ([value] for value in wrong_values(option["items"], parts))


def test_every_fault_of_every_body_has_a_sentence_and_every_field_a_label():
    kinds = set()
    for body in {command.body for command in COMMANDS.values() if command.path} | {tools.Ladder, tools.Table}:
        schema = body.model_json_schema()
        for sent in wrong_values(schema, schema.get("$defs", {})):
            try:
                body.model_validate(sent)
            except ValidationError as invalid:
                for error in invalid.errors()[-6:]:
                    kinds.add(error["type"])
                    sentence = explain([error], "", sent)
                    assert re.fullmatch(r"[A-Z“].*[^.]\.", sentence), (error, sentence)
                    assert not VALIDATORS_WORDS.search(sentence), (error, sentence)
                    assert error["type"] == "extra_forbidden" or "”:" not in sentence, f"Add to labels.py: {sentence}"
    assert kinds >= {"too_long", "string_unicode", "timezone_aware", "literal_error", "string_pattern_mismatch"}


@pytest.mark.parametrize(
    ("path", "body", "detail", "field"),
    [
        (
            "/rooms/save",
            {"name": "Hall", "tables": [{"number": n, "size": 12} for n in range(21, 30)]},
            "Table 21: Chairs at each: The most is 11.",
            "tables.0.size",
        ),
        (
            "/tournaments",
            {"name": "x", "tables": 0, "redraw_at": [3, 1]},
            "Redraw at so many tables: The least is 2. Tables to open: It must be more than zero.",
            "redraw_at.1",
        ),
        (
            "/tournaments",
            {"name": "x", "levels": [*levels(20, -5), {"kind": "level", "minutes": 20}]},
            "Level 2: A level needs a big blind.",
            "levels.2",
        ),
        (
            "/tournaments",
            {"name": "x", "levels": levels(20, 0)},
            "The break after level 1: Minutes: It must be more than zero.",
            "levels.1.minutes",
        ),
        (
            "/tournaments",
            {"name": "x", "rebuy": {"price": 1, "chips": 1, "fee": -1}},
            "Rebuy: Fee: It cannot be below zero.",
            "rebuy.fee",
        ),
        ("/venue/logo", {"image": "A" * 7_000_004}, "Logo: Use a picture of up to 5 MB.", "image"),
        (
            "/tournaments",
            {"name": "x", "guarantee": 2**53},
            "Guarantee: The most is 9,007,199,254,740,991, counted in the smallest unit.",
            "guarantee",
        ),
        ("/tournaments", {"name": "x", "seed": 1}, "“seed”: There is no such field.", "seed"),
        (
            "/venue/save",
            {"name": "", "accent": "#000000", "locale": "English"},
            "Numbers as in: Write it like en-US, en-GB or de-DE.",
            "locale",
        ),
    ],
)
def test_a_person_gets_the_screens_words_and_a_program_the_fields(api, path, body, detail, field):
    refused = api.request("POST", path, body).json()
    assert (refused["code"], refused["detail"], refused["fields"][0]) == ("malformed", detail, field)


def test_queries_forms_and_headers_get_sentences_too(api):
    log = f"{api.create().path}/log"
    refusals = [
        api.request("GET", f"{log}?table=four&hands=perhaps"),
        api.upload("/tools/read-structure", b"100/200", minutes="ten"),
        api.request("POST", "/tools/read-players", "file=text", content_type="application/x-www-form-urlencoded"),
        api.request("POST", "/tournaments", {"name": "x"}, key="k" * 201),
        api.request("POST", "/tournaments", "[]"),
    ]
    assert [refused.json()["detail"] for refused in refusals] == [
        "Table: Write a whole number. Hands: It must be true or false.",
        "Minutes: Write a whole number.",
        "File: It cannot be blank.",
        "“Idempotency-Key”: Use at most 200 characters.",
        "It must be a JSON object.",
    ]
