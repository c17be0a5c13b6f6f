"""Bringing a club's years of saves over, during play."""

from tournament.bench.bystander import Dealer
from tournament.bench.client import Failed, Http, watching
from tournament.bench.measures import Event, timed
from tournament.bench.rows import Progress, Row, Size, at_most
from tournament.bench.stage import Stage
from tournament.bench.written_saves import club_night

_MOST = 200


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    count = min(_MOST, size.entries // 50)  # all of them from 10,000 entries
    progress(f"Previewing and importing {count} saves")
    saves = [club_night(number) for number in range(count)]
    more = [club_night(count + number) for number in range(count // 10 + 1)]
    http = Http(stage.ports, stage.token)
    previewing = await timed(_previewing(http, saves))
    importing = await timed(_importing(http, saves))
    figures = f"{previewing:.1f} s + {importing:.1f} s, {sum(map(len, saves)) // count // 1000} KB each"
    rows = [at_most(f"Previewing and importing {count} saves", previewing + importing, 60, "s", figures)]
    event = await Event.running(http, 9)
    async with watching(http, [event.socket("tables/1")]) as (tablet,):
        dealer = Dealer(event, tablet, afterwards=0)
        await dealer.through(f"previewing {len(more)} more saves", _previewing(http, more))
        await dealer.through("importing those", _importing(http, more))
    for job in dealer.jobs:
        taps = f"{job.taps} taps in {job.took * 1000:,.0f} ms"
        rows.append(at_most(f"Longest tap: {job.name}", job.longest_tap * 1000, 500, "ms", taps))
    return rows


async def _previewing(http: Http, saves: list[bytes]) -> None:
    """Sends one at a time, as the page does."""
    for save in saves:
        await http.upload("/tools/read-tdt", save)


async def _importing(http: Http, saves: list[bytes]) -> None:
    for save in saves:
        if (await http.upload("/saves/import", save))["outcome"] != "new":
            raise Failed("a save was not imported.")
