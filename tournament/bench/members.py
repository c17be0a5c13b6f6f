"""A large player file: importing it during play, and searching it."""

import asyncio
import csv
import io
import json
import random
from collections.abc import Iterator
from itertools import product
from statistics import median

from tournament.bench.bystander import Dealer
from tournament.bench.client import Failed, Http, Json, watching
from tournament.bench.measures import Event, timed
from tournament.bench.rows import Progress, Row, Size, at_most, ratio
from tournament.bench.stage import Stage

_MOST = 100_000
_FEW = 100
_BATCH = 500  # as the page sends them
_SYLLABLES = [one + other for one, other in product("bcdfghjklmnprstvwz", ("a", "e", "i", "o", "u", "ar", "en", "il"))]
_HEADINGS = ["First name", "Last name", "Card", "Country", "Birth date", "Email", "Phone", "Address"]


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    most = min(
        _MOST, max(4 * _FEW, size.entries**2 // 1000)
    )  # all of them from 10,000 entries, and few for a quick run
    progress(f"Importing and searching {most:,} members")
    http = Http(stage.ports, stage.token)
    people = list(_people(most))
    listed = _as_csv(people)
    event = await Event.running(http, 9)
    few = await http.upload("/tools/read-members", _as_csv(people[: _FEW - 9]))
    await _in_batches(http, "/players/import", few["members"])
    searches = _searches(people[: size.samples(40)])
    among_few = await _searching(http, searches)
    async with watching(http, [event.socket("tables/1")]) as (tablet,):
        dealer = Dealer(event, tablet, afterwards=0)
        read = await dealer.through(f"reading {most:,} members", http.upload_raw("/tools/read-members", listed))
        members = json.loads(read)["members"]
        await dealer.through("comparing them with the file", _in_batches(http, "/players/compare", members))
        done = await dealer.through("importing them", _in_batches(http, "/players/import", members))
        if sum(batch["added"] + batch["unchanged"] for batch in done) != most:
            raise Failed("not every member was imported.")
        await dealer.through("the first search after that", http.get("/players?q=a"))
        among_many = await _searching(http, searches)
        await dealer.through("finding likely duplicates", http.get("/players/duplicates"))
        await dealer.through("downloading the members as CSV", http.raw("GET", "/api/v1/members.csv"))
    rows = [
        ratio(f"Searching for {what}: {most:,} on file / {_FEW}", among_many[what], among_few[what], 2)
        for what in searches
    ]
    for job in dealer.jobs:
        figures = f"{job.taps} taps in {job.took * 1000:,.0f} ms"
        rows.append(at_most(f"Longest tap: {job.name}", job.longest_tap * 1000, 500, "ms", figures))
    return rows


async def _in_batches(http: Http, path: str, members: list[Json]) -> list[Json]:
    return [await http.post(path, members=members[at : at + _BATCH]) for at in range(0, len(members), _BATCH)]


def _searches(people: list[list[str]]) -> dict[str, list[str]]:
    return {
        "a whole name": [f"{first}+{last}" for first, last, *_rest in people],
        "three letters": [last[1:4] for _first, last, *_rest in people],
        "a card": [person[2] for person in people],
        "a name that nobody has": [f"{last}x" for _first, last, *_rest in people],
    }


async def _searching(http: Http, searches: dict[str, list[str]]) -> dict[str, float]:
    """Returns the median time of each kind of search. Each server has been asked once before."""
    await asyncio.gather(*(http.get("/players?q=a") for _port in http.ports))
    return {
        what: median([await timed(http.raw("GET", f"/api/v1/players?q={typed}")) for typed in queries])
        for what, queries in searches.items()
    }


def _people(count: int) -> Iterator[list[str]]:
    chance = random.Random(0)
    firsts = ["".join(chance.choices(_SYLLABLES, k=2)).title() for _each in range(1000)]
    lasts = ["".join(chance.choices(_SYLLABLES, k=3)).title() for _each in range(20_000)]
    for n in range(count):
        first, last = chance.choice(firsts), chance.choice(lasts)
        born = f"{chance.randint(1940, 2000)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        contacts = [
            f"{first}.{last}{n}@example.com".lower(),
            f"+1 555 {n:07}",
            f"{n % 900 + 1} {last} Road, Springfield",
        ]
        yield [first, last, str(5_000_000 + n * 37), "US", born, *contacts]


def _as_csv(people: list[list[str]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([_HEADINGS, *people])
    return out.getvalue().encode()
