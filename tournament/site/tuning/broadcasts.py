"""Frames a broadcast once and writes it straight to each socket. Daphne frames and queues it anew for every one.

This also drops a screen that has stopped reading, for which Twisted would buffer without end.
"""

import logging
from typing import Any

from daphne.server import Server
from websockets.frames import Frame, Opcode

from tournament.site.tuning.encryption import beneath

_log = logging.getLogger(__name__)
_MOST_UNSENT = 4 * 2**20


class WritesDirectly(Server):  # type: ignore[misc]
    _framed: tuple[object, bytes] = None, b""  # the last message, and its frame
    _writes_directly = True

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        is_news = message["type"] == "websocket.send" and "text" in message
        if is_news and protocol.state in (protocol.STATE_CLOSING, protocol.STATE_CLOSED):
            raise ConnectionResetError  # Daphne would raise an error of Autobahn's, which looks like a fault
        if is_news and self._writes_directly and protocol.state == protocol.STATE_OPEN:
            try:
                self._write_directly(protocol.transport, message)
                return
            except (AttributeError, TypeError):
                self._writes_directly = False
                _log.exception(
                    "This release of Twisted is not one that Deadbutton knows. Screens are still updated, but more "
                    "slowly, and one that does not read is not dropped. Install the versions in requirements.txt."
                )
        await super().handle_reply(protocol, message)

    def _write_directly(self, transport: Any, message: dict[str, Any]) -> None:
        if self._framed[0] is not message:
            self._framed = message, Frame(Opcode.TEXT, message["text"].encode()).serialize(mask=False)
        frame = self._framed[1]
        connection = beneath(transport)
        waiting = _unsent(connection)
        if waiting > _MOST_UNSENT:
            transport.abortConnection()
        elif waiting or connection is not transport or not transport.connected:
            transport.write(frame)  # behind what is waiting, or through TLS
        elif isinstance(sent := transport.writeSomeData(frame), int):  # otherwise it has closed
            transport.write(frame[sent:])


def _unsent(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
