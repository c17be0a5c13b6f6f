"""Leagues, and nights that are played for them."""


def entered(api, *names, name="League night", **options):
    """Returns a started event. A name is the same person in every one."""
    event = api.create(name, **options)
    event.do("entries", players=[{"name": one, "card": one} for one in names])
    event.do("start")
    return event


def night(api, *finishers, **options):
    """Plays an event to its end. The winner comes first."""
    event = entered(api, *finishers, **options)
    for entry in reversed(event.ids(*finishers[1:])):
        event.do("bust", players=[{"entry": entry}])
    return event


def league(api, *events, **rules):
    rules = {"name": "Spring league"} | ({} if {"preset", "table"} & set(rules) else {"formula": "n - r + 1"}) | rules
    return api.post("/leagues/save", tournaments=[event.id for event in events], **rules)["league"]


def standings(api, league, *fields):
    rows = api.get(f"/public/leagues/{league}")["standings"]
    return [tuple(row[field] for field in fields or ("rank", "name", "points")) for row in rows]


def points(api, league):
    return dict(standings(api, league, "name", "points"))
