"""The encoding and separator: what is guessed, how the reply names it, and how a person overrules it."""

import codecs

import pytest

from tests.imports.saving import as_workbook
from tests.support.api import refusal
from tournament.imports.payouts.reader import read_payouts
from tournament.imports.players.reader import Player, read_players
from tournament.imports.sheet.grid import Options
from tournament.imports.sheet.report import TextFormat
from tournament.imports.structure.reader import read_structure

LIST = "Name;Card\nInés Peña;007\n"
TABLES = {"players": LIST, "structure": "Blinds;Minutes\n100/200;20\n", "payouts": "Place;Prize\n1;€70\n"}


def used(response):
    return response.json()["encoding"], response.json()["separator"]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16le"),
        (codecs.BOM_UTF16_BE, "utf-16be"),
        (codecs.BOM_UTF32_LE, "utf-32le"),
        (b"", "windows-1252"),
    ],
)
def test_the_encoding_is_found_and_named(mark, encoding):
    found = read_players(mark + LIST.encode(encoding))
    assert found.players == [Player("Inés Peña", "007")]
    assert found.text_format == TextFormat(encoding, "semicolon")


def test_pasted_text_has_no_encoding():
    assert read_players(LIST, options=Options(encoding="windows-1251")).text_format == TextFormat(None, "semicolon")


@pytest.mark.parametrize(
    ("locale", "name", "encoding"),
    [
        ("ru-RU", "Ольга Кузнецова", "windows-1251"),
        ("pl", "Małgorzata Dąbrowska", "windows-1250"),
        ("sr-Latn-RS", "Đorđe Čolić", "windows-1250"),
        ("zh-TW", "陳美玲", "cp950"),
        ("ja-JP", "山田太郎", "cp932"),
    ],
)
def test_the_venues_locale_gives_the_code_page(api, locale, name, encoding):
    api.post("/venue/save", name="Harbour", accent="#101080", locale=locale)
    found = api.upload("/tools/read-players", f"Name\n{name}\n".encode(encoding)).json()
    assert (found["players"], found["encoding"]) == ([{"name": name, "card": None}], encoding)


def test_bytes_that_fit_neither_utf_8_nor_the_code_page_get_a_warning():
    data = "Name\nAda\nHélène\n".encode("mac-roman")
    assert read_players(data).warnings == [
        "Row 3: Some letters look garbled, here and perhaps in other rows. Try another encoding."
    ]
    assert read_players(data, options=Options(encoding="mac-roman")).players[1] == Player("Hélène")


def test_a_chosen_encoding_is_used_even_where_it_does_not_fit():
    found = read_players(LIST.encode("cp1252"), options=Options(encoding="utf-8"))
    assert (found.players[0].name, found.text_format.encoding) == ("In\ufffds Pe\ufffda", "utf-8")
    assert "garbled" in found.warnings[0]


@pytest.mark.parametrize(
    ("read", "text", "separator"),
    [
        (read_players, "Harbour Room, Friday, 8 pm\nName\tCard\nAda\t007", "tab"),
        (read_players, "Name;Chips\nMoss, Ada;41,500\nTan, Cy;8,000\nTotal: 49,500", "semicolon"),
        (read_players, "Name,Card,Notes\nAda,007,a;b;c;d\nBen,008,a;b;c;d", "comma"),
        (read_players, "Moss, Ada\t007\nTan, Cy\t008\nLee, Al", "tab"),
        (read_players, "Ada Moss\t007\nBen\nCy\nDi", "tab"),
        (read_players, "Ada Moss|007\nBen Okoro|008", "bar"),
        (read_players, "Moss, Ada\nTan, Cy", "none"),
        (read_players, "Name\nMoss,Ada\nTan,Cy", "none"),
        (lambda text: read_payouts(text, digits=2), "1 1200,50\n2 800,25", "none"),
        (read_structure, "Level 1: 500/1,000, 20 min\nLevel 2: 1,000/2,000, 20 min", "none"),
        (read_structure, "1,100,200,20\n2,200,400,20", "comma"),
        (lambda text: read_payouts(text, digits=2), "1st $1,200\n2nd $1,000", "none"),
        (lambda text: read_payouts(text, digits=2), "1,900\n2-3,300", "comma"),
    ],
)
def test_the_separator_is_found_and_named(read, text, separator):
    assert read(text).text_format.separator == separator


def test_a_chosen_separator_overrules_the_guess_and_the_files_own_word():
    assert read_payouts("1,900\n2,300", digits=0).prizes == [900, 300]
    assert read_payouts("1,900\n2,300", digits=0, options=Options(separator="none")).prizes == [1900, 2300]
    assert read_players(f"sep=,\n{LIST}", options=Options(separator="semicolon")).players[0].card == "007"


@pytest.mark.parametrize("kind", TABLES)
def test_each_route_names_what_it_used_and_takes_a_choice(api, kind):
    path = f"/tools/read-{kind}"
    text = TABLES[kind]
    clean = api.upload(path, text.encode())
    assert used(clean) == ("utf-8", "semicolon")

    unmarked = text.encode("utf-16le")
    refused = api.upload(path, unmarked)
    assert refusal(refused) == (422, "wrong_kind")
    assert refused.json()["encoding"] in ("utf-8", "windows-1252", "iso-8859-1")
    assert api.upload(path, unmarked, encoding="utf-16le").json() == clean.json() | {"encoding": "utf-16le"}
    assert used(api.upload(path, text.encode(), separator="bar")) == ("utf-8", "bar")


def test_a_refusal_names_the_guess_that_caused_it(api):
    sheet = b"100,200,200\n200,400,400\n"
    refused = api.upload("/tools/read-structure", sheet, minutes="20")
    assert (refusal(refused), used(refused)) == ((422, "columns_needed"), ("utf-8", "none"))
    levels = api.upload("/tools/read-structure", sheet, minutes="20", separator="comma").json()["levels"]
    assert [level["big_blind"] for level in levels] == [200, 400]


def test_a_workbook_has_neither_and_ignores_a_choice(api):
    found = api.upload("/tools/read-players", as_workbook([["Name"], ["Inés"]]), encoding="cp850", separator="bar")
    assert (found.json()["players"][0]["name"], used(found)) == ("Inés", (None, None))


@pytest.mark.parametrize("field", ["encoding", "separator"])
def test_an_unknown_choice_is_refused_with_the_known_ones(api, field):
    refused = api.upload("/tools/read-players", LIST.encode(), **{field: "punycode"})
    assert (refusal(refused), refused.json()["fields"]) == ((422, "malformed"), [field])
    assert "Choose one of" in refused.json()["detail"]


def test_every_tool_describes_its_reply(api):
    described = api.get("/openapi.json")
    replies = {
        path.rpartition("/")[2]: route["post"]["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]
        for path, route in described["paths"].items()
        if "/tools/" in path
    }
    assert len(replies) == 9
    for kind, text in TABLES.items():
        schema = described["components"]["schemas"][replies[f"read-{kind}"].rpartition("/")[2]]
        assert set(schema["required"]) == set(api.upload(f"/tools/read-{kind}", text.encode()).json())
