"""The public pages of leagues, on the server and in the static site."""

from io import BytesIO
from zipfile import ZipFile

from bs4 import BeautifulSoup

from tests.support.leagues import entered, league, night
from tests.support.people import record
from tournament.views.leagues import pages


def names(response):
    assert response.status_code == 200
    return [name.text for name in BeautifulSoup(response.content, "html.parser").select(".ranks bdi")]


def test_a_room_with_no_public_league_shows_no_sign_of_one(api, client):
    event = night(api, "Ana", "Ben")
    spring = league(api, event, public=False)
    assert b"/t/leagues" not in client.get("/t/results").content
    assert api.get(f"/public/tournaments/{event.id}/leagues") == {"leagues": []}
    for part in ("", "/screen", "/standings.csv", f"/players/{record(event, 'Ana')}"):
        assert client.get(f"/t/leagues/{spring}{part}").status_code == 404
    api.post("/leagues/save", league=spring, public=True)
    assert b"/t/leagues" in client.get("/t/results").content


def test_the_standings_are_paged_and_searched(api, client, monkeypatch):
    monkeypatch.setattr(pages, "_A_PAGE", 2)
    spring = league(api, night(api, "Ana", "Ben", "Zoë"), entered(api, "Di", "Ana"))
    path = f"/t/leagues/{spring}"
    assert names(client.get(path)) == ["Ana", "Ben", "Zoë", "Di", "Ana", "Ben"]  # as it stands tonight, and then so far
    assert names(client.get(path, {"page": 2})) == ["Zoë"]
    assert names(client.get(path, {"q": "ZOE"})) == ["Zoë", "Zoë"]
    assert client.get(path, {"page": 3}).status_code == 404


def test_no_page_or_file_names_an_anonymous_player_or_gives_a_reason(api, client):
    event = night(api, "Ana", "Quentin")
    spring, ana, hidden = league(api, event), record(event, "Ana"), record(event, "Quentin")
    api.post("/players/save", player=hidden, name="Quentin", anonymous=True)
    api.post("/leagues/adjust", league=spring, player=ana, points=1, reason="Secretive")
    site = ZipFile(BytesIO(b"".join(api.request("GET", "/site.zip").streaming_content)))
    files = {name: site.read(name) for name in site.namelist() if name.startswith("league")}
    assert set(files) == {"leagues.html", f"league-{spring}.html", f"league-{spring}-player-{ana}.html"}
    live = [client.get(f"/t/leagues/{spring}{part}").content for part in ("", "/standings.csv", f"/players/{ana}")]
    assert all(b"Ana" in page for page in live)
    assert not [page for page in (*files.values(), *live) if b"Quentin" in page or b"Secretive" in page]
    assert client.get(f"/t/leagues/{spring}/players/{hidden}").status_code == 404
