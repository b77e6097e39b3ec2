import asyncio
import json
import re
import socket
import urllib.error
import urllib.request

import pytest

from firmware_app.board.feed import Feed
from tests.cli.test_real_time import read_until, started


def address_of(process):
    return re.search(r"http://\S+/", read_until(process, "http://"))[0]


def fetch(url, data=None, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, data, headers)) as answer:
            streaming = answer.headers["Content-Type"] == "text/event-stream"
            while streaming and not (line := answer.readline()).startswith(b"data: {"):
                pass
            return answer.status, (line[6:] if streaming else answer.read()).decode()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read().decode()


@pytest.mark.slow
def test_a_real_tables_board_only_reads_and_tells_whether_the_table_runs(tmp_path, state):
    table = tmp_path / "t.toml"
    table.write_text(f"game = 'baccarat'\nshoe = {{ driver = 'bee-tek', port = '{tmp_path / 'shoe'}' }}")
    with started("board", "--state", state, "--port", 0) as board:
        address = address_of(board)
        assert address.startswith("http://127.0.0.1:")
        assert (fetch(f"{address}healthz")[0], "croupier_up 0.0" in fetch(f"{address}metrics")[1]) == (503, True)
        with started("run", table, "--state", state):
            assert json.loads(fetch(f"{address}events")[1])["round"] == 1
            assert fetch(f"{address}healthz") == (200, "ok\n")
            assert [fetch(address + path)[0] for path in ("", "dealer", "sim", "sim/events")] == [200, 200, 404, 404]
            assert [fetch(address + path, b"step=next")[0] for path in ("", "sim/act")] == [405, 404]
        board.terminate()
        assert board.wait() == 0


@pytest.mark.slow
def test_the_table_feeds_the_words_beside_its_file_and_runs_without_those_that_are_lost(tmp_path, state):
    table = tmp_path / "t.toml"
    table.write_text(
        f"game = 'baccarat'\nshoe = {{ driver = 'bee-tek', port = '{tmp_path / 'shoe'}' }}\n"
        "board = { languages = ['vi.csv', 'lost.csv'] }"
    )
    (tmp_path / "vi.csv").write_text("key,words\nbets,Mời đặt cược", encoding="utf-8")
    with started("board", "--state", state, "--port", 0) as board, started("run", table, "--state", state) as daemon:
        assert "lost.csv: there is no such file" in read_until(daemon, "is ready")
        languages = json.loads(fetch(f"{address_of(board)}events")[1])["words"]["languages"]
    assert [words["bets"] for words in languages] == ["Mời đặt cược", "Place your bets"]


@pytest.mark.slow
def test_another_site_cannot_drive_the_demo():
    with started("demo") as demo:
        address = address_of(demo)
        token = json.loads(fetch(f"{address}sim/events")[1])["token"]
        act = f"{address}sim/act"
        assert fetch(act, b"take-over=yes")[0] == 403
        assert fetch(act, b"take-over=yes", **{"X-Token": token, "Host": "elsewhere.test"})[0] == 403
        assert fetch(f"{address}sim/events", Host="elsewhere.test")[0] == 403
        assert fetch(act, b"step=next", **{"X-Token": token}) == (400, "Take over from the simulated dealer first.")
        for step in (b"clock+back+5", b"disk-errors+1", b"power-cut-after+1+ms", b"power-back", b"noise+shoe+00"):
            assert "only for scripts" in fetch(act, b"step=" + step, **{"X-Token": token})[1]
        assert "not a card" in fetch(act, b"step=cards+ZZ", **{"X-Token": token})[1]
        demo.terminate()
        assert demo.wait() == 0


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_client_that_never_reads_costs_one_line_and_holds_nobody_up(tmp_path):
    async def story():
        feed, view = Feed(), {"round": 0, "padding": "x" * 400_000}
        async with feed.serving(tmp_path / "view.sock", lambda: view):
            with socket.socket(socket.AF_UNIX) as stuck:
                stuck.connect(str(tmp_path / "view.sock"))
                reader, writer = await asyncio.open_unix_connection(tmp_path / "view.sock", limit=1 << 20)
                for view["round"] in range(1, 11):
                    feed.changed()
                    while json.loads(await reader.readline())["round"] != view["round"]:
                        pass
                writer.close()
                return max(client.get_write_buffer_size() for client in feed.clients)

    assert 0 < asyncio.run(story()) < 401_000
