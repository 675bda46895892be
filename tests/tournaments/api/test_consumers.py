"""A socket leaves nothing running behind it, however it ends."""

import asyncio
from contextlib import suppress

import pytest

from tournaments.api.consumers import FeedConsumer


class QuietConsumer(FeedConsumer):
    disconnected = False

    async def connect(self):
        self.streaming = asyncio.create_task(asyncio.Event().wait())

    async def disconnect(self, code):
        self.disconnected = True
        await super().disconnect(code)


@pytest.mark.parametrize(("failure", "disconnected"), [(None, True), (OSError, True), (ValueError, False)])
def test_the_stream_ends_with_its_socket_although_a_pong_fails(db, failure, disconnected):
    async def send(message):
        if failure:
            raise failure

    async def visit():
        consumer, messages = QuietConsumer(), asyncio.Queue()
        for kind in ("connect", "receive", "disconnect"):
            messages.put_nowait({"type": f"websocket.{kind}", "text": "ping", "code": 1006})
        with suppress(ValueError):
            await consumer({"type": "websocket"}, messages.get, send)
        await asyncio.sleep(0)
        return consumer.streaming.cancelled(), consumer.disconnected

    assert asyncio.run(visit()) == (True, disconnected)
