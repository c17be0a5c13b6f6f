"""Holds each reply and socket message that a test receives against the OpenAPI document."""

import re
from functools import cache

import jsonschema_rs
from django.apps import apps


@cache
def document():
    from tournament.api.urls import api  # once Django is set up

    return api.get_openapi_schema()


def _closed(schema):
    """Returns the schema with undeclared fields forbidden, since the document itself leaves room for new ones."""
    if isinstance(schema, list):
        return [_closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {name: _closed(part) for name, part in schema.items()}
    return {"additionalProperties": False, **closed} if schema.get("type") == "object" else closed


@cache
def _components():
    return _closed(document()["components"])


@cache
def _validator(reference):
    return jsonschema_rs.Draft202012Validator({"$ref": reference, "components": _components()})


def check_as(type_name, data):
    if apps.ready:  # the screenshots are taken without Django
        _validator(f"#/components/schemas/{type_name}").validate(data)


@cache
def _routes():
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), methods) for path, methods in document()["paths"].items()]


def check_reply(method, path, response):
    if not apps.ready or "json" not in response.headers.get("Content-Type", "") or path.endswith("openapi.json"):
        return
    matching = (methods.get(method.lower()) for route, methods in _routes() if route.fullmatch(path.partition("?")[0]))
    declared = next(filter(None, matching), {}).get("responses", {}).get(response.status_code)
    if declared or response.status_code == 200:
        check_as(declared["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2], response.json())
    else:
        check_as("RefusalView", response.json())


def check_message(path, message):
    check_as("SocketMessage", message)
    if "data" in message:
        view = re.search(r"/(floor|seats|board|tables|entries|phone)\b", path)[1]
        if view == "phone" and message["type"] == "update":  # some of the fields
            assert message["data"].keys() <= document()["components"]["schemas"]["PhoneView"]["properties"].keys()
        else:
            check_as(_DATA[view][message["type"] == "update"], message["data"])


_DATA = {
    "floor": ["FloorView", "FloorUpdate"],
    "seats": ["SeatsView", "SeatsUpdate"],
    "board": ["BoardView"],
    "tables": ["TabletView"],
    "phone": ["PhoneView"],
    "entries": ["PublicEntryView"],
}
