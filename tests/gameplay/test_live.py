import asyncio
from itertools import count

import pytest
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


@pytest.mark.parametrize("topic", ["t", live.detailed("t")])
def test_many_sockets_share_one_subscription_and_one_read_of_each_event(topic):
    async def scenario():
        await get_channel_layer().flush()
        source = Source()

        async def socket():
            async with live.hub().follow(topic, source.read, live.Frame(0, "")) as feed:
                return await feed.after(0, 0)

        async with live.hub().follow(topic, source.read, live.Frame(0, "")) as feed:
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


def test_sockets_that_connect_at_once_share_a_read_but_never_one_that_has_begun():
    async def scenario():
        reads, begun, done = count(1), asyncio.Event(), asyncio.Event()

        async def read(after):
            frame = live.Frame(next(reads), "")
            begun.set()
            await done.wait()
            return frame

        shared = live.hub().shared("t", read)
        early = asyncio.gather(*(shared(0) for _ in range(50)))
        await begun.wait()
        late = asyncio.gather(*(shared(0) for _ in range(50)))
        await asyncio.sleep(0)
        done.set()
        assert [frame.position for frame in await early + await late] == [1] * 50 + [2] * 50

    asyncio.run(scenario())


def test_a_feed_sends_for_sockets_that_keep_up_and_sets_down_the_stalled_the_broken_and_the_unchecked():
    async def scenario():
        head, unblocked, got = live.Frame(0, ""), asyncio.Event(), asyncio.Queue()

        async def read(after):
            return head

        async def stalled(text):
            await unblocked.wait()

        async def broken(text):
            raise OSError

        async with live.hub().follow("t", read, head) as feed, asyncio.timeout(30):
            slow, gone, quick = (
                asyncio.gather(*(feed.carry(send, 0, 0) for _ in range(10))) for send in (stalled, broken, got.put)
            )
            await asyncio.sleep(0)
            for position in (1, 2):
                head = live.Frame(position, f"frame {position}")
                feed.nudged.set()
                assert [await got.get() for _ in range(10)] == [head.text] * 10
            head = live.Frame(3, "private", guard=1)
            feed.nudged.set()
            assert (await quick, await gone, got.empty()) == ([2] * 10, [0] * 10, True)
            unblocked.set()
            assert await slow == [1] * 10

    asyncio.run(scenario())


def test_a_paced_feed_holds_routine_changes_back_and_lets_an_urgent_one_through(monkeypatch):
    monkeypatch.setattr(live, "HEAD_START", 0)
    state = {"head": 1, "must_show": 0}

    async def read(after):
        return live.Frame(state["head"], "frame", lag=3600, must_show=state["must_show"])

    async def change(**now):
        state.update(now)
        await get_channel_layer().group_send(live.GROUP, {"type": "nudge", "topic": "t"})
        await asyncio.sleep(0.05)

    async def scenario():
        await get_channel_layer().flush()
        async with live.hub().follow(live.paced("t"), read, live.Frame(0, "")) as feed, asyncio.timeout(3):
            await change(head=1, must_show=1)
            await feed.after(0, 0)
            await change(head=2)
            assert feed.head == 1
            await change(head=3, must_show=3)
            assert (await feed.after(1, 0)).position == 3

    asyncio.run(scenario())
