import asyncio

from tournament.live.audience import Audience, Stamp, Watcher
from tournament.live.feed import View


def test_a_broadcast_gives_way_every_25_sockets_and_skips_to_the_latest_data():
    sent, pauses = [], []

    async def send(message):
        sent.append(message["text"])

    async def give_way():
        pauses.append(len(sent))
        audience.data = '"newer"'

    audience = Audience(Stamp(), {Watcher(1, View("board"), send) for _socket in range(80)}, '"older"')
    asyncio.run(audience.bring_up_to_date(give_way))
    assert pauses == [25, 50, 75]
    assert ["newer" in text for text in sent] == [False] * 25 + [True] * 55
