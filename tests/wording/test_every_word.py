"""All that the server words is marked, and goes only to the reader whose language it is in."""

import html
import io
import json
import random
import re
import zipfile
from collections import Counter, defaultdict

import pytest
from django.test import Client
from django.utils import translation
from openpyxl import load_workbook

from tests.support.any_command import bodies
from tests.support.api import Api
from tests.support.games import mixed
from tests.support.paper import words_in
from tests.support.pseudo import PSEUDO, offer_it, pseudo
from tournament.exports import cage, downloads
from tournament.languages import offered
from tournament.live.feed import Feed, View
from tournament.live.phones import PhoneFeed
from tournament.models import Player, Staff
from tournament.wording.amounts import Currency
from tournament.wording.facts import KINDS, Glossary, sentences

OFFER = {"price": 700, "fee": 50, "chips": 500, "limit": 2}
# The product's name, codes of standards, and what Babel says in Esperanto, whose code the pseudo-language has.
KNOWN = re.compile(r"\b(?:Deadbutton|USD|Etc|UTC|EO|kaj|Jan|Januaro|vendredo|dimanĉo|di|ve|la|de|atm|ptm)\b")


def unmarked(text):
    return set(re.findall(r"[A-Za-z]{2,}", KNOWN.sub("", text)))


def visible(page):
    page = re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.S)
    spoken = re.findall(r'\b(?:alt|title|placeholder|aria-label)="([^"]*)"', page)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))


def reader(api, language):
    return Api.in_process(Client(headers={"Accept-Language": language}), api.token)


def logged_in(language):
    browser = Client(headers={"Accept-Language": language})
    member, _new = Staff.objects.get_or_create(username="Даша", role="director")
    browser.force_login(member, "django.contrib.auth.backends.ModelBackend")
    return browser


@pytest.fixture
def night(api, settings):
    """Its data has no ASCII letter. The second player is anonymous, and the reader speaks the pseudo-language."""
    offer_it(settings)
    api = reader(api.as_a("director", "Ключ"), PSEUDO)
    stakes = {"buy_in": 1000, "fee": 150, "staff_share": 20, "bounty": 500, "rebuy": OFFER, "add_on": OFFER}
    event = api.create("Ночь", table_size=4, first_button=1, **stakes)
    players = [{"name": f"Игрок {n}", "card": str(n), "anonymous": n == 1} for n in range(7)]
    event.do("entries", players=players)
    event.do("start")
    event.do("rebuy", entry=event.id_of("Игрок 0"), tender="card")
    event.do("void", receipt=8, reason="Ошибка")
    event.do("settings", late_registration=3)
    event.do("clock", action="pause")
    event.deal()
    event.bust("Игрок 1")
    return event


def test_every_kind_of_fact_is_worded_in_the_readers_language(settings):
    offer_it(settings)
    glossary = Glossary(defaultdict(lambda: {1: "Я"}), currency=Currency("USD", 2))
    unusual = {
        "game": "razz",
        "role": "floor",
        "settings": ["late_registration", "email"],
        "why": {"code": "no_players", "facts": {}},
        "tables": [1],
        "table_list": [1],
        "table_ranges": [1],
    }
    for kind, fact in KINDS.items():
        needed = defaultdict(int, count=1, chips=1)
        _sentence = fact.sentence % needed
        for level in (1, None):
            values = {name: unusual.get(name, 1) for name in needed} | {"level": level if fact.in_a_break else 1}
            with translation.override(PSEUDO):
                assert not unmarked(sentences([{"kind": kind, "values": values}], "Я", glossary)), kind


def test_a_night_has_no_unmarked_word_on_paper_in_downloads_or_on_pages(night, time):
    found = {}
    browser = logged_in(PSEUDO)
    league = night.api.post("/leagues/save", name="Лига", preset="linear", by_dates=True, public=True)["league"]
    later = night.api.create("Завтра", starts_at="2027-01-17T19:00:00Z", levels=mixed(["razz", "limit_holdem"]))

    def look_at(*paths):
        for path in paths:
            response = browser.get(path)
            assert response.status_code == 200, path
            found[path] = unmarked(visible(response.text))

    paper = f"/event/{night.id}/print"
    look_at(*(f"{paper}/{name}" for name in ("structure", "by-name", "by-table", "emergency", "moves")))
    look_at(f"{paper}/tickets?for={night.id_of('Игрок 0')}", f"/t/{night.id}/details", "/t/schedule")
    night.play_down_to(1)
    night.do("end")
    winner = next(entry["id"] for entry in night.entries() if entry["place"] == 1)
    night.do("confirm", entry=winner)
    night.do("pay", entry=winner)
    look_at(f"{paper}/receipts?for=1,8,9,10", "/t/results", f"/t/{night.id}/results", "/t/", f"/t/{night.id}")
    look_at("/", f"/event/{night.id}/desk", f"/t/{night.id}/clock", "/t/tv", "/t/schedule/embed")
    look_at("/t/leagues", f"/t/leagues/{league}", f"/t/leagues/{league}/players/1", f"/t/{later.id}/details")
    look_at(f"/event/{later.id}/print/structure", "/pair")
    sheets = [f"{night.path}/export/{name}" for name in downloads.NAMES]
    sheets += [f"/cage/export/{name}" for name in cage.NAMES] + ["/reports/export/report.xlsx"]
    sheets += [f"/leagues/{league}/export/standings.xlsx"]
    for path in (path for path in sheets if path.endswith(".xlsx")):
        book = load_workbook(io.BytesIO(night.api.request("GET", path).getvalue()))
        columns = [column for sheet in book for column in sheet.iter_cols(values_only=True)]
        cells = [cell for column in columns if column[0] != pseudo("Command") for cell in column]
        found[path] = unmarked(" ".join([*book.sheetnames, *(cell for cell in cells if isinstance(cell, str))]))
    found["report"] = unmarked(words_in(night.api.request("GET", f"{night.path}/export/report.pdf").getvalue()))
    site = zipfile.ZipFile(io.BytesIO(night.api.request("GET", "/site.zip").getvalue()))
    found |= {name: unmarked(visible(site.read(name).decode())) for name in site.namelist() if name.endswith("html")}
    assert {where: words for where, words in found.items() if words} == {}
    assert "Fee income" in night.api.request("GET", "/reports/export/journal.csv").getvalue().decode()


def test_no_refusal_or_summary_has_an_unmarked_word(night):
    chance, done, said = random.Random(24), Counter(), []
    for _turn in range(3):
        state = night.state()
        for name, body in bodies(chance, done, state["version"], state, night.entries()):
            if name not in ("cancel", "end"):
                sent = re.sub(r'"(Again|Because|Hello)"', '"Я"', json.dumps(body))
                reply = night.api.request("POST", f"{night.path}/{name}", sent).json()
                said.append(reply.get("detail") or reply["summary"])
    said.append(night.api.request("POST", f"{night.path}/settings", {"table_size": 99, "name": 1}).json()["detail"])
    assert len(set(said)) > 50
    assert [sentence for sentence in said if unmarked(sentence)] == []


def test_two_readers_in_turn_never_get_each_others_words(night):
    english = reader(night.api, "en")
    own = [
        path.removeprefix("/api/v1") for path, ways in english.get("/openapi.json")["paths"].items() if "get" in ways
    ]
    paths = [path.replace("{id}", str(night.id)) for path in own if "/tournaments/{id}" in path or "{" not in path]
    paths = [path for path in paths if not re.search(r"\{|\.|backup|metrics|duplicates|standby|export", path)]
    worded = set()
    for path in paths:
        first, theirs, again = (
            who.request("GET", f"{path}?q={night.id_of('Игрок 1')}") for who in (english, night.api, english)
        )
        for reply in (first, again):
            assert not re.search("[áéíóúţ]", json.dumps(reply.json(), ensure_ascii=False)), path
        text = json.dumps(theirs.json(), ensure_ascii=False)
        assert not re.search(r"Player \d|is out|Paused", text), path
        worded |= {path.rpartition("/")[2]} if pseudo("Player") in text or pseudo("is out") in text else set()
    assert worded >= {"board", "results", "entries", "log", "sentences"}
    found = night.public(f"entries?q={pseudo('Player')}")["entries"]
    assert [entry["anonymous_number"] for entry in found] == night.ids("Игрок 1")
    views = [View("player", found[0]["id"])], [View("floor"), View("board"), View("table", 1)]
    for feed, watched in zip((PhoneFeed(night.id), Feed(night.id)), views, strict=True):
        sent = b"".join(feed.advance([], watched, thorough=True).data.values()).decode()
        assert f'"name":"Player {found[0]["id"]}","anonymous_number"' in sent
        assert "ţ" not in sent


def test_a_hands_reasons_are_in_each_readers_language(api, settings):
    offer_it(settings)
    event = api.seated(2)
    hands = [event.by(reader(api, language)).table(1)["next"] for language in (PSEUDO, "en", PSEUDO)]
    assert [hand["reasons"][0]["text"][:8] for hand in hands] == [pseudo("Heads-up"), "Heads-up", pseudo("Heads-up")]


def test_a_receipt_is_in_the_venues_languages_and_so_is_what_is_stored(night):
    def receipt(kind="receipts"):
        return " ".join(visible(cashier.get(f"/event/{night.id}/print/{kind}?for=1").text).split())

    cashier = logged_in("en")
    Staff.objects.update(language="en")
    look = {"name": "", "accent": "#e9b949", "locale": "de-DE"}
    night.api.post("/venue/save", **look, language=PSEUDO)
    assert not unmarked(receipt())
    night.api.post("/venue/save", **look, language="en", second_language=PSEUDO)
    assert f"Total {pseudo('Total')} 16,70 $" in receipt()
    assert f"Cash {pseudo('Cash')}" in receipt()
    assert f"Not a receipt {pseudo('Not a receipt')}" in receipt("tickets")
    refused = night.api.request("POST", f"{night.path}/prizes", {"prizes": [123_456]})
    assert "1.234,56\xa0$" in refused.json()["detail"]
    player = night.entry("Игрок 1")["player"]
    night.api.post("/players/erase", player=player)
    assert Player.objects.get(pk=player).name == f"Erased player {player}"


@pytest.mark.parametrize(
    ("language", "locale", "printed"),
    [
        ("en", "en-US", "Jan 15, 2027, 9:00 AM CET"),
        ("en", "en-GB", "15 Jan 2027, 09:00 CET"),
        ("de", "de-DE", "15.01.2027, 09:00 CET"),
        ("fr", "fr-CA", "15 janv. 2027, 09 h 00 CET"),
    ],
)
def test_paper_is_dated_as_the_venue_writes_dates(api, time, language, locale, printed):
    api.post("/venue/save", name="", accent="#e9b949", locale=locale, language=language, time_zone="Europe/Vienna")
    event = api.seated(2, buy_in=1000)
    for kind in ("receipts", "tickets", "by-name"):
        page = logged_in(language).get(f"/event/{event.id}/print/{kind}?for=1").text
        assert printed in " ".join(visible(page).split())
    report = reader(api, language).request("GET", f"{event.path}/export/report.pdf").getvalue()
    assert printed in " ".join(words_in(report).split())


def test_downloads_read_back_as_they_do_in_english(night):
    english = reader(night.api, "en")
    night.do("void", receipt=7, reason="Ошибка")
    night.play_down_to(1)
    night.do("end")
    for download, tool, read in [
        (f"{night.path}/export/entries.csv", "players", "players"),
        (f"{night.path}/export/results.xlsx", "players", "players"),
        (f"{night.path}/export/results.csv", "payouts", "prizes"),
        ("/members.csv", "members", "members"),
    ]:
        files = [reader(night.api, code).request("GET", download).getvalue() for code in offered()]
        first, *others = (english.upload(f"/tools/read-{tool}", file).json() for file in files)
        for other in others:
            assert other[read] == first[read], download
            assert other["warnings"] == first["warnings"], download
