"""Prints the OpenAPI document, with the one type that goes into a page and not through the API."""

import json

from ninja.openapi.schema import REF_TEMPLATE
from pydantic import TypeAdapter

from tournament.api.urls import api
from tournament.views.event.settings import SettingControl
from tournament.views.venue.games import GameView

document = api.get_openapi_schema()
for in_pages in (SettingControl, GameView):
    document["components"]["schemas"][in_pages.__name__] = TypeAdapter(in_pages).json_schema(ref_template=REF_TEMPLATE)
print(json.dumps(document))
