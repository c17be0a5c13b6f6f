"""Themes, panels, timed messages, sponsors and sounds."""

import base64
import io
import re
import struct
import wave
from typing import get_args

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from tests.support.api import iso
from tests.support.colours import contrast
from tests.support.uploads import picture, tone
from tournament.models import StoredReply, VenueEvent
from tournament.models.screens import Theme
from tournament.views.screens.accents import accent_css

MINUTE = 60_000
HIDDEN = b"<script>hidden</script>"


def encoded(content):
    return base64.b64encode(content).decode()


def served(api, kind):
    response = Client().get(api.get("/public/screens")[kind][-1]["url"])
    assert "immutable" in response["Cache-Control"]
    return response["Content-Type"], response.content


def test_a_look_is_saved_in_parts_and_its_panels_must_fit(api):
    usual = api.get("/public/screens")
    assert (usual["theme"], usual["right"], usual["spoken"]) == ("felt", ["pool", "prizes", "code"], False)
    api.post("/screens/save", theme="daylight")
    api.post("/screens/save", left=["leaders", "levels"])
    look = api.get("/public/screens")
    assert (look["theme"], look["left"], look["right"]) == ("daylight", ["leaders", "levels"], usual["right"])
    assert (look["mark"] != usual["mark"], look["build"]) == (True, usual["build"])  # no tablet reloads
    assert api.refused("/screens/save", left=["leaders", "levels", "hour"]) == (422, "malformed")
    assert api.refused("/screens/save", left=["pool"]) == (422, "panel_repeated")
    assert api.get("/public/screens") == look


@pytest.mark.parametrize("accent", ["#000000", "#ffffff", "#0000ff", "#ffff00", "#777777", "#c00000"])
def test_any_accent_is_made_readable_on_a_dark_ground_and_on_a_light_one(accent):
    rules = dict(re.findall(r"(\S+) \{ --accent: (#\w+)", accent_css(accent)))
    assert {where.removeprefix(".theme-") for where in rules} <= {":root", *get_args(Theme)}
    assert contrast(rules[":root"], "#0d1114") >= 7
    assert contrast(rules[".theme-daylight"], "#f4f1e8") >= 7
    assert (rules[":root"] == accent) == (accent in ("#ffffff", "#ffff00"))


def test_a_message_is_public_from_a_minute_before_its_start_until_its_end(api, time):
    def texts(path):
        return [message["text"] for message in api.get(path)["messages"]]

    event = api.seated(2)
    api.post("/messages/add", text="Raffle", starts_at=iso(time.now + 10 * MINUTE), ends_at=iso(time.now + 20 * MINUTE))
    api.post("/messages/add", text="Dinner", tournament=event.id)
    standing = api.post("/messages/add", text="No phones")["message"]
    assert (texts("/public/screens"), texts("/screens")) == (["Dinner", "No phones"], ["Dinner", "No phones", "Raffle"])
    time.passes(minutes=9)
    assert texts("/public/screens") == ["Dinner", "No phones", "Raffle"]
    event.do("registration", open=False), event.bust("1-1")
    time.passes(minutes=11)
    assert texts("/public/screens") == texts("/screens") == ["No phones"]
    api.post("/messages/remove", message=standing)
    assert texts("/screens") == []
    assert api.refused("/messages/remove", message=standing) == (404, "no_such_message")
    assert api.refused("/messages/add", text="Late", tournament=event.id) == (409, "finished")


def test_a_message_that_would_never_show_is_refused_and_ended_ones_make_room(api, time):
    soon, later = iso(time.now + MINUTE), iso(time.now + 2 * MINUTE)
    assert api.refused("/messages/add", text="x", starts_at=later, ends_at=soon) == (422, "never_shown")
    assert api.refused("/messages/add", text="x", ends_at=iso(time.now)) == (422, "never_shown")
    assert api.refused("/messages/add", text="x", room=1, tournament=1) == (422, "malformed")
    for _each in range(50):
        api.post("/messages/add", text="x", ends_at=soon)
    assert api.refused("/messages/add", text="x") == (409, "too_many_messages")
    time.passes(minutes=1)
    api.post("/messages/add", text="x")


def test_a_sponsors_picture_is_redrawn_upright_and_smaller_with_nothing_but_its_pixels(api):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, HIDDEN.decode()  # turned on its side; a description
    sent = picture((2400, 600), "teal", "JPEG", exif=exif, comment=HIDDEN) + HIDDEN
    api.post("/sponsors/save", name="Acme", image=encoded(sent))
    kind, content = served(api, "sponsors")
    assert (kind, Image.open(io.BytesIO(content)).size, HIDDEN in content) == ("image/jpeg", (300, 1200), False)


@pytest.mark.parametrize("ink", ["white", "black"])
def test_a_transparent_picture_gets_a_ground_that_shows_it(api, ink):
    logo = Image.new("RGBA", (64, 64))
    logo.paste(ink, (24, 24, 40, 40))
    logo.save(sent := io.BytesIO(), "PNG")
    api.post("/sponsors/save", name="Acme", image=encoded(sent.getvalue()))
    shown = Image.open(io.BytesIO(served(api, "sponsors")[1]))
    assert contrast(shown.getpixel((32, 32)), shown.getpixel((2, 2))) > 15


def test_sponsors_are_limited_and_what_is_no_picture_is_refused(api):
    vast = io.BytesIO()
    Image.new("1", (6000, 5000)).save(vast, "PNG")
    for wrong in (b"", b"<svg onload='x'/>", picture(kind="GIF"), picture((200, 200))[:60], vast.getvalue()):
        assert api.refused("/sponsors/save", name="x", image=encoded(wrong)) == (422, "not_an_image")
    assert api.refused("/sponsors/save", name="x", image="é") == (422, "not_an_image")
    added = [api.post("/sponsors/save", name="x", image=encoded(picture((n, 9))))["sponsor"] for n in range(1, 13)]
    assert api.refused("/sponsors/save", name="x", image=encoded(picture())) == (409, "too_many_sponsors")
    url = api.get("/public/screens")["sponsors"][0]["url"]
    api.post("/sponsors/remove", sponsor=added[0])
    assert (Client().get(url).status_code, len(api.get("/public/screens")["sponsors"])) == (404, 11)


def test_a_sound_is_written_afresh_and_replaces_the_one_before(api):
    api.post("/sounds/save", occasion="level", name="old.wav", wav=encoded(tone(15)))
    plain = tone(0.5, channels=2)
    tagged = plain + b"LIST" + struct.pack("<I", len(HIDDEN)) + HIDDEN
    api.post("/sounds/save", occasion="level", name="gong.wav", wav=encoded(tagged))
    assert [(one["occasion"], one["name"]) for one in api.get("/public/screens")["sounds"]] == [("level", "gong.wav")]
    assert served(api, "sounds") == ("audio/wav", plain)
    api.post("/sounds/save", occasion="minute", name="cut.wav", wav=encoded(plain[:1047]))
    with wave.open(io.BytesIO(served(api, "sounds")[1])) as cut:
        assert cut.getnframes() == 250
    api.post("/sounds/remove", occasion="level")
    assert api.refused("/sounds/remove", occasion="level") == (404, "no_such_sound")


def test_what_is_no_short_plain_sound_is_refused(api):
    def refused(content):
        return api.refused("/sounds/save", occasion="level", name="x", wav=encoded(content))

    good = tone(0.01)
    assert refused(tone(15.1)) == (422, "sound_too_long")
    overrunning = good[:12] + b"junk\xff\xff\xff\x7f" + good[12:]
    for wrong in (b"", b"ID3\x03", good[:30], tone(0), tone(0.01, channels=3), tone(0.01, rate=96_000), overrunning):
        assert refused(wrong) == (422, "not_a_sound")
    for at in range(44):  # no byte of the header can make it fail in any other way
        body = {"occasion": "level", "name": "x", "wav": encoded(good[:at] + b"\xff" + good[at + 1 :])}
        assert api.request("POST", "/sounds/save", body).status_code in (200, 422)


def test_uploads_are_in_no_log_and_no_ordinary_read_loads_them(api):
    event = api.seated(2)
    api.request("POST", "/sponsors/save", {"name": "Acme", "image": encoded(picture((400, 400)))}, key="1")
    api.request("POST", "/sounds/save", {"occasion": "break", "name": "Gong", "wav": encoded(tone(1))}, key="2")
    assert max(len(str(row)) for model in (VenueEvent, StoredReply) for row in model.objects.values()) < 400
    with CaptureQueriesContext(connection) as queries:
        look = api.get("/public/screens")
        assert {Client().get(page).status_code for page in (f"/t/{event.id}/clock", "/t/", "/t/tv")} == {200}
        api.post("/sponsors/remove", sponsor=look["sponsors"][0]["id"]), api.post("/sounds/remove", occasion="break")
    of_uploads = [query["sql"] for query in queries if "tournament_upload" in query["sql"]]
    assert (len(of_uploads) > 5, [sql for sql in of_uploads if "content" in sql]) == (True, [])
