"""Where the public pages link to, on the server and in the static site. People keep these, so none may change."""

from tournament.queries.schedule import Occurrence


class Live:
    is_live = True
    frame = "base.html"
    schedule = "/t/schedule"
    feed = "/api/v1/public/schedule.ics"
    logo = "/t/logo.png"
    leagues = "/t/leagues"

    def archive(self, page: int = 1) -> str:
        return "/t/results" + _page("?page=%d", page)

    def details(self, one: Occurrence) -> str:
        return f"/t/{one.event.pk}/details" if one.event.pk else f"/t/weekly/{one.schedule}/{one.day}"

    def results(self, one: Occurrence, page: int = 1) -> str:
        return f"/t/{one.event.pk}/results" + _page("?page=%d", page)

    def league(self, league: int, page: int = 1) -> str:
        return f"/t/leagues/{league}" + _page("?page=%d", page)

    def league_player(self, league: int, player: int) -> str:
        return f"/t/leagues/{league}/players/{player}"


class Files(Live):
    """An event has one file for life: its details, and then its results."""

    is_live = False
    frame = "public/file.html"
    schedule = "index.html"
    feed = "schedule.ics"
    logo = "logo.png"
    leagues = "leagues.html"

    def archive(self, page: int = 1) -> str:
        return f"results{_page('-%d', page)}.html"

    def details(self, one: Occurrence) -> str:
        return self.results(one)

    def results(self, one: Occurrence, page: int = 1) -> str:
        name = f"weekly-{one.schedule}-{one.day}" if one.schedule else f"event-{one.event.pk}"
        return f"{name}{_page('-page-%d', page)}.html"

    def league(self, league: int, page: int = 1) -> str:
        return f"league-{league}{_page('-page-%d', page)}.html"

    def league_player(self, league: int, player: int) -> str:
        return f"league-{league}-player-{player}.html"


def _page(pattern: str, page: int) -> str:
    return pattern % page if page > 1 else ""
