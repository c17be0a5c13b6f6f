import asyncio

from tournament.live.audience import Audience, Stamp, Watcher
from tournament.live.feed import View
from tournament.live.giving_way import GivingWay


def test_a_broadcast_gives_way_and_skips_to_the_latest_data():
    sent = []

    async def send(message):
        sent.append(message["text"])

    class NewsComes(GivingWay):
        async def pause(self):
            if len(sent) == 25:
                audience.data = b'"newer"'

    audience = Audience(Stamp(), {Watcher(1, View("board"), send) for _socket in range(80)}, b'"older"')
    asyncio.run(audience.bring_up_to_date(NewsComes()))
    assert ["newer" in text for text in sent] == [False] * 25 + [True] * 55
    assert asyncio.run(audience.bring_up_to_date()) == 25


def test_a_fault_in_sending_is_logged_once_and_closes_the_socket_but_a_closed_socket_is_no_fault(caplog):
    class Unforeseen(Exception):
        pass

    closed = []

    def failing_with(error):
        async def send(message):
            if message["type"] == "websocket.send":
                raise error
            closed.append(message["code"])

        return Watcher(1, View("board"), send)

    watchers = {failing_with(error) for error in (Unforeseen, Unforeseen, ConnectionResetError)}
    asyncio.run(Audience(Stamp(), watchers, b"{}").bring_up_to_date())
    assert all(watcher.gone for watcher in watchers)
    assert closed == [1011, 1011]
    assert [record.exc_info[0] for record in caplog.records] == [Unforeseen]
