"""The endpoint's socket, with a table on the virtual clock behind it."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from firmware_app.floor import endpoint_socket
from firmware_app.floor.messages import START, Answer, Lost, line
from tests.floor.caller import FEED, linked


class Worker:
    """Like a thread, it does a job at once and hands the result back later."""

    def __init__(self):
        self.meanwhile = []

    def submit(self, job):
        asyncio.get_running_loop().call_soon(job())
        while self.meanwhile:
            self.meanwhile.pop()()


class Client:
    def __init__(self, reader, writer):
        self._reader, self.writer = reader, writer

    async def hear(self):
        text = await self._reader.readline()
        return json.loads(text)["is"] if text else "hung up"

    async def say(self, *messages):
        self.writer.write(b"".join(map(line, messages)))
        return await self.hear()


@asynccontextmanager
async def calling(path):
    client = Client(*await asyncio.open_unix_connection(path))
    try:
        yield client
    finally:
        client.writer.transport.abort()


@pytest.fixture
def at_the_endpoint(tmp_path_factory):
    path = tmp_path_factory.mktemp("run") / "floor.sock"

    async def serve(visit):
        with linked() as (table, link):
            worker = Worker()
            async with endpoint_socket.EndpointSocket(link.endpoint, worker).serving(path), calling(path) as client:
                assert (await client.hear(), path.stat().st_mode & 0o007) == ("greeting", 0)
                assert await client.say(Answer(0, {}, {}, None), START) == "batch"
                assert not table.view.floor_lost
                await visit(table, client, worker, path)
        assert not path.exists()

    return lambda visit: asyncio.run(serve(visit))


def test_a_change_gets_one_nudge_even_if_it_comes_while_a_batch_is_read(at_the_endpoint):
    async def visit(table, client, worker, path):
        table.do(f"{FEED}; {FEED}")
        assert await client.hear() == "nudge"
        worker.meanwhile.append(lambda: table.do(FEED))
        assert [await client.say(START), await client.hear()] == ["batch", "nudge"]
        assert [await client.say(START), await client.say(Lost(), START)] == ["batch", "batch"]
        assert table.view.floor_lost

    at_the_endpoint(visit)


def test_a_second_link_is_refused_and_the_first_goes_on(at_the_endpoint):
    async def visit(table, client, worker, path):
        async with calling(path) as second:
            assert [await second.hear(), await second.hear()] == ["refusal", "hung up"]
        assert await client.say(START) == "batch"

    at_the_endpoint(visit)


def test_a_link_that_gave_up_on_a_slow_batch_is_not_taken_for_a_second_link(at_the_endpoint):
    async def visit(table, client, worker, path):
        slow_job = asyncio.get_running_loop().create_future()
        worker.submit = slow_job.set_result
        client.writer.write(line(START))
        await slow_job
        client.writer.write_eof()
        async with calling(path) as again:
            assert await again.hear() == "hung up"
        del worker.submit
        worker.submit(slow_job.result())
        assert [await client.hear(), await client.hear()] == ["batch", "hung up"]
        async with calling(path) as again:
            assert await again.hear() == "greeting"

    at_the_endpoint(visit)


@pytest.mark.parametrize(
    "nonsense",
    [
        b"",
        b"\xff\n",
        b'{"is":"answer","serial":1,"levels":{"star":-1},"prices":{},"ticket":null}\n',
        b"[" * 5000 + b"\n",
    ],
    ids=["silence", "noise", "a negative meter", "nesting"],
)
def test_a_link_that_is_silent_or_talks_nonsense_is_dropped_and_another_may_come(
    at_the_endpoint, nonsense, monkeypatch
):
    async def visit(table, client, worker, path):
        with monkeypatch.context() as patched:
            if not nonsense:
                patched.setattr(endpoint_socket, "SILENCE_SECONDS", 0.01)
            client.writer.write(line(Answer(0, {}, {}, None)) + nonsense)
            assert await client.hear() == "hung up"
        assert table.view.floor_lost
        async with calling(path) as second:
            assert await second.hear() == "greeting"

    at_the_endpoint(visit)
