"""The lane of tablets, staff and big screens."""

from collections.abc import Mapping

from tournament import instants
from tournament.access.callers import by_session, still_admitted
from tournament.live.audience import Audience, Watcher
from tournament.live.feed import Feed, News, View
from tournament.live.giving_way import serving_a_tap
from tournament.live.lane import Followed, Lane
from tournament.operations import alerts
from tournament.views.screens.dressing import dressing

_BOARD = View("board")
_A_CROWD = 8  # sockets on one view
_LONGEST_REST = 0.4  # seconds between two broadcasts to crowds


class PlayLane(Lane):
    def __init__(self) -> None:
        super().__init__("play", threads=2)
        self._alerts: dict[str, int] = {}
        self._dressing = ""

    def _follow(self, tournament: int) -> Followed:
        return Followed(Feed(tournament))

    async def _look_around(self) -> None:
        self._alerts = await self._ask(alerts.current)
        watched = any(_BOARD in followed.audiences for followed in self._followed.values())
        self._dressing = (await self._ask(lambda: dressing(instants.now())))["mark"] if watched else ""
        await super()._look_around()
        await self._close_revoked_sockets()

    async def _close_revoked_sockets(self) -> None:
        known = [(watcher, watcher.caller) for watcher in self.watchers() if watcher.caller]
        sessions = {watcher.session for watcher, _caller in known if watcher.session}

        def look() -> tuple[Mapping[str, str], set[str]]:
            return still_admitted() if known else {}, {s for s in sessions if not by_session(s, "")}

        admitted, ended = await self._ask(look)
        for watcher, caller in known:
            if admitted.get(caller.key) != caller.role or watcher.session in ended:
                self.leave(watcher)
                await watcher.close(4401)

    async def _round(self, followed: Followed, *, thorough: bool, beat: bool) -> None:
        with serving_a_tap():
            await super()._round(followed, thorough=thorough, beat=beat)

    async def _tell(self, followed: Followed, news: News, joining: list[Watcher]) -> None:
        """Tells the tablets first, then the floor, and leaves the crowds for later."""
        followed.stamp.alerts = self._alerts
        followed.stamp.dressing = self._dressing if _BOARD in followed.audiences else ""
        due: dict[Audience, None] = {}
        updates = []
        for view, data in news.data.items():
            if data is None:
                continue
            audience = followed.audiences.setdefault(view, Audience(followed.stamp, for_staff=view.kind == "floor"))
            if view in news.updates:
                updates.append((audience, data, news.updates[view]))
            elif data != audience.data:
                audience.data = data
                due[audience] = None
        for audience in due:
            if len(audience.watchers) < _A_CROWD:
                await audience.bring_up_to_date()
        for audience, data, update in updates:
            await audience.update(data, update)
        for audience, watcher in await self._admit(followed, news, joining):
            await audience.serve(watcher)
        self._queue(audience for audience in due if len(audience.watchers) >= _A_CROWD)

    def _rest_after(self, seconds: float, sent: int) -> float:
        """Big screens get at most a third of the loop, however quickly the news comes."""
        return min(_LONGEST_REST, 2 * seconds)
