"""Every reply has a declared type. `tests.support.replies` holds each reply of every other test against it."""

import pytest
from jsonschema_rs import ValidationError

from tests.support.replies import check_as, document

SHAPELESS = {
    "KeyCancelled.done",  # the stored reply of any command
    "SocketMessage.data",  # the socket's own view
    "StoredFact.values",  # each kind of fact has its own
}


def _is_shapeless(schema):
    parts = [*schema.get("anyOf", ()), *filter(None, [schema.get("items"), schema.get("additionalProperties")])]
    if True in parts or not schema.keys() - {"title", "description"}:
        return True
    return any(map(_is_shapeless, parts))


def test_every_json_reply_names_its_type():
    replies = {
        operation["operationId"]: operation["responses"][200]
        for methods in document()["paths"].values()
        for operation in methods.values()
    }
    files = {name.rpartition("_")[2] for name, reply in replies.items() if "content" not in reply}
    downloads = {"export", "period", "submission", "csv", "xlsx", "backup", "feed", "site", "league", "file"}
    assert files == {*downloads, "metrics"}
    schemas = {name: r["content"]["application/json"]["schema"] for name, r in replies.items() if "content" in r}
    assert [name for name, schema in schemas.items() if "$ref" not in schema] == []


def test_only_data_with_no_shape_is_left_untyped():
    assert {
        f"{name}.{field}"
        for name, schema in document()["components"]["schemas"].items()
        for field, part in schema.get("properties", {}).items()
        if _is_shapeless(part)
    } == SHAPELESS


@pytest.mark.parametrize("slip", [{"undeclared": 1}, {"players_left": "six"}, {"clock": {}}])
def test_a_reply_that_differs_from_its_type_fails_a_test(api, slip):
    state = api.seated(6).state()
    with pytest.raises(ValidationError):
        check_as("StateView", state | slip)
