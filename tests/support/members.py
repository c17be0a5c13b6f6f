"""Lists to import, as the Players page sends them."""

ROUTES = {"members": "/players", "exclusions": "/exclusions"}


def read(api, text, kind="members", **fields):
    response = api.upload(f"/tools/read-{kind}", text if isinstance(text, bytes) else text.encode(), **fields)
    assert response.status_code == 200, response.content
    return response.json()


def compared(api, text, kind="members", **fields):
    return api.post(f"{ROUTES[kind]}/compare", members=read(api, text, kind, **fields)["members"])["rows"]


def imported(api, text, kind="members", answers=None, **fields):
    """Takes the suggested answer to each doubt that `answers` has none for, by its index. Returns (added, changed)."""
    members = read(api, text, kind, **fields)["members"]
    sent = []
    for at, (member, row) in enumerate(zip(members, compared(api, text, kind, **fields), strict=True)):
        answer = (answers or {}).get(at, row.get("suggested"))
        card = None if answer == "new" and row["card_taken"] else member.get("card")
        if answer != "leave_out":
            sent.append(member | {"card": card} | ({"new": True} if answer == "new" else {"player": answer}))
    done = api.post(f"{ROUTES[kind]}/import", members=sent) if sent else {"added": 0, "changed": 0}
    return done["added"], done["changed"]


def found(api, typed):
    return [player["name"] for player in api.get(f"/players?q={typed}")["players"]]
