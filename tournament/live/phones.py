"""The lane of players' phones. A player's own news goes out at once, and the rest at a pace that suits the crowd."""

import asyncio
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import orjson

from tournament.live.audience import AsgiEvent, Audience, Watcher
from tournament.live.feed import News, View
from tournament.live.giving_way import GivingWay
from tournament.live.lane import Followed, Lane
from tournament.live.messages import serialised
from tournament.live.shared import SharedReads, shared_reads
from tournament.views.event.directory import Directory, PublicEntryView
from tournament.views.event.phone import phones_view

OF_PHONES = ("phone", "entry", "player")  # the kinds of view
_MESSAGES_A_SECOND = 5000  # in broadcasts, which bounds what phones take of the processor and the network
_LONGEST_REST = 3.0  # seconds, so that every phone still hears something in five
_BETWEEN_LOOKS = 0.05  # seconds at the least

_Fields = Mapping[str, object]


class PhoneFeed:
    """Builds the phones' news of one tournament, from its shared reads."""

    def __init__(self, tournament: int) -> None:
        self._id = tournament
        self.family = {tournament}
        self._reads: SharedReads | None = None
        self.forget()

    def forget(self) -> None:
        self._shown: dict[View, PublicEntryView | None] = {}
        self._seen: object = None

    def advance(self, watched: Collection[View], new: Collection[View], *, thorough: bool) -> News:
        self._reads = self._reads or shared_reads(self._id)
        return self._reads.answer(lambda reads: self._news(reads, watched, new))

    def _news(self, reads: SharedReads, watched: Collection[View], new: Collection[View]) -> News:
        reader = reads.reader
        self.family = set(reads.family)
        news = News(reader.tournament.epoch, reader.tournament.version)
        mark = reads.field_mark, reader.tournament.takes_entries(reader.now)
        news.for_all_phones = reads.keep("phones", mark, lambda: phones_view(reader))
        directory = reads.directory
        due = new if self._seen == (directory, directory.revision) else [*watched, *new]
        giving_way = GivingWay()
        changed = {}
        for view in due:
            giving_way.pause_the_thread()
            entry = self._entry(directory, view)
            if view in new or view not in self._shown or self._shown[view] is not entry:
                changed[view] = entry
                news.data[view] = serialised(entry) if entry or view.kind == "phone" else None
        # Only now, since a question that needs a query may be cut short and asked again.
        self._seen = directory, directory.revision
        self._shown |= changed
        if len(self._shown) > 2 * (len(watched) + len(new)):
            self._shown = {view: self._shown[view] for view in (*watched, *new) if view in self._shown}
        return news

    def _entry(self, directory: Directory, view: View) -> PublicEntryView | None:
        return directory.entry(self._id, view.number) if view.kind == "entry" else directory.player(view.number)


class _Common:
    """The fields that all of a tournament's phones share, and what has changed since earlier ones."""

    def __init__(self) -> None:
        self.fields: _Fields = {}
        self._updates: dict[int, tuple[_Fields, bytes]] = {}  # by id, so each holds on to its earlier fields

    def become(self, fields: _Fields) -> bool:
        if fields is self.fields or fields == self.fields:
            return False
        self.fields = fields
        self._updates = {}
        return True

    def changed_since(self, earlier: _Fields) -> dict[str, object]:
        return {name: value for name, value in self.fields.items() if name not in earlier or earlier[name] != value}

    def update_since(self, earlier: _Fields) -> bytes:
        if id(earlier) not in self._updates:
            self._updates[id(earlier)] = earlier, serialised(self.changed_since(earlier))
        return self._updates[id(earlier)][1]


@dataclass(eq=False, slots=True, kw_only=True)
class _Phones(Audience):
    """The phones that follow one entry, or none. `data` is that entry."""

    common: _Common

    def _news_for(self, watcher: Watcher) -> AsgiEvent | None:
        had_fields, watcher.has_fields = watcher.has_fields, self.common.fields
        had_player, watcher.has = watcher.has, self.data
        if had_fields is None or had_player is not self.data:
            data = self.common.changed_since(had_fields or {}) | {"player": orjson.Fragment(self.data)}
            return self.stamp.on("update" if had_fields else "snapshot", serialised(data))
        if had_fields is not self.common.fields:
            return self.stamp.on("update", self.common.update_since(had_fields))
        return None


@dataclass
class _FollowedByPhones(Followed):
    common: _Common = field(default_factory=_Common)


class PhoneLane(Lane):
    def __init__(self) -> None:
        super().__init__("phones", threads=1)

    def _follow(self, tournament: int) -> Followed:
        return _FollowedByPhones(PhoneFeed(tournament))

    async def _round(self, followed: Followed, *, thorough: bool, beat: bool) -> None:
        """A round begins between taps, and a tournament's rounds take at most a third of the time."""
        await GivingWay().pause()
        began = time.monotonic()
        await super()._round(followed, thorough=thorough, beat=beat)
        await asyncio.sleep(min(max(_BETWEEN_LOOKS, 2 * (time.monotonic() - began)), 0.5))

    async def _tell(self, followed: Followed, news: News, joining: list[Watcher]) -> None:
        assert isinstance(followed, _FollowedByPhones)
        if news.for_all_phones and followed.common.become(news.for_all_phones):
            self._queue(followed.audiences.values())
        due = []
        for view, data in news.data.items():
            if data is None:
                continue
            if view not in followed.audiences:
                stamp, common = followed.stamp, followed.common
                followed.audiences[view] = _Phones(stamp, common=common) if view.kind == "phone" else Audience(stamp)
            if data != (audience := followed.audiences[view]).data:
                audience.data = data
                due.append(audience)
        giving_way = GivingWay(patience=0.5)
        for audience, watcher in await self._admit(followed, news, joining):
            await giving_way.pause()
            await audience.serve(watcher)
        for audience in due:
            await audience.bring_up_to_date(giving_way)

    def _rest_after(self, seconds: float, sent: int) -> float:
        return min(_LONGEST_REST, sent / _MESSAGES_A_SECOND) - seconds
