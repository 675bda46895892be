import asyncio

from channels.layers import get_channel_layer

from gameplay import live


class Source:
    def __init__(self):
        self.head, self.reads = 0, 0

    async def read(self, after):
        self.reads += 1
        return live.Frame(self.head, f"{after}-{self.head}")

    async def advance(self, feed):
        self.head += 1
        await get_channel_layer().group_send(live.GROUP, {"type": "nudge", "topic": "t"})
        return await asyncio.wait_for(feed.after(self.head - 1, 0), 2)


def test_many_sockets_share_one_subscription_and_one_read_of_each_event():
    async def scenario():
        await get_channel_layer().flush()
        source = Source()

        async def socket():
            async with live.hub().follow("t", source.read, live.Frame(0, "")) as feed:
                return await feed.after(0, 0)

        async with live.hub().follow("t", source.read, live.Frame(0, "")) as feed:
            sockets = asyncio.gather(*(socket() for _ in range(100)))
            await asyncio.sleep(0.01)
            source.reads = 0
            frame = await source.advance(feed)
            assert all(received is frame for received in await sockets)
        assert (source.reads, len(get_channel_layer().groups[live.GROUP]), live.hub().feeds) == (1, 1, {})

    asyncio.run(scenario())


def test_a_stalled_socket_holds_up_nobody_and_catches_up_in_one_frame():
    async def scenario():
        source = Source()
        async with live.hub().follow("t", source.read, live.Frame(0, "")) as feed:
            frames = [(await source.advance(feed)).text for _ in range(100)]
            assert frames == [f"{n}-{n + 1}" for n in range(100)]
            assert ((await feed.after(0, 0)).text, len(feed.recent)) == ("0-100", live.RECENT_FRAMES)

    asyncio.run(scenario())


def test_a_lost_nudge_only_delays(monkeypatch):
    monkeypatch.setattr(live, "LOOK_ANYWAY_SECONDS", 0.01)

    async def scenario():
        source = Source()
        async with live.hub().follow("t", source.read, live.Frame(0, "")) as feed:
            await asyncio.sleep(0.05)
            source.head = 3
            assert (await asyncio.wait_for(feed.after(0, 0), 2)).text == "0-3"

    asyncio.run(scenario())
