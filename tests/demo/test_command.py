import asyncio
import signal
import socket
import sys

import pytest

from bot.demo import demo
from bot.demo.saves import saved_game
from bot.demo.stage import staged
from bot.settings import BadSettings
from tests.demo.process import asked, fetched, refusal, running


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path


async def refused(game="wastes", port=0, fresh=False, language=None):
    with pytest.raises(BadSettings) as caught:
        await demo(game, port=port, browser=False, fresh=fresh, language=language)
    return str(caught.value)


def save(content):
    with saved_game("wastes", fresh=False) as path:
        path.write_bytes(content)
    return path


async def test_the_demo_survives_a_kill_stops_on_either_signal_and_leaves_the_real_database_alone(home):
    real = {"DATABASE_PATH": str(home / "real.sqlite3")}
    with socket.create_server(("127.0.0.1", 0)) as taken:  # The last run's port, which is now in use.
        save(b"").with_suffix(".url").write_text(f"http://127.0.0.1:{taken.getsockname()[1]}/")
        async with running(home, env=real, stop=signal.SIGKILL) as url:
            await asked(url, "do", kind="send", text="Said before the kill")
    async with running(home, env=real, stop=signal.SIGINT) as again:
        assert "Said before the kill" in await fetched(again)
    async with running(home, "--fresh", env=real, stop=signal.SIGTERM) as fresh:
        assert "You were born among ruins" in await fetched(fresh)
        assert "Said before the kill" not in await fetched(fresh)
    assert url == again == fresh
    assert [path.name for path in home.rglob("*.sqlite3")] == ["wastes.sqlite3"]


async def test_the_browser_is_sent_to_the_chosen_port(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (home / "browser.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    opener, opened = {"BROWSER": f"{sys.executable} browser.py %s"}, home / "opened"
    async with running(home, "--game=haunted", f"--port={port}", browser=True, env=opener) as url:
        for _ in range(600):
            if opened.exists() and opened.read_text():
                break
            await asyncio.sleep(0.1)
        assert url == f"http://127.0.0.1:{port}/"
        assert "Night Bus" in await fetched(opened.read_text())


async def test_a_port_in_use_gets_one_line_and_fresh_throws_nothing_away(home):
    path = save(b"a saved game")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot use port {port} (Address already in use)" in await refusal(home, "--fresh", f"--port={port}")
    assert path.read_bytes() == b"a saved game"


@pytest.mark.parametrize("port", [-1, 65536])
async def test_an_impossible_port_is_refused(port):
    assert "--port must be from 1 to 65535" in await refused(port=port)


async def test_an_unknown_language_is_refused_and_fresh_throws_nothing_away():
    path = save(b"a saved game")
    assert "There is no language “Klingon”" in await refused(fresh=True, language="Klingon")
    assert path.read_bytes() == b"a saved game"


async def test_fresh_cannot_empty_a_demo_that_is_running():
    path = save(b"a saved game")
    with saved_game("wastes", fresh=False):
        assert "already running" in await refused(fresh=True)
    assert path.read_bytes() == b"a saved game"


def test_fresh_leaves_the_other_game_alone():
    path = save(b"a saved game")
    with saved_game("haunted", fresh=True):
        assert path.read_bytes() == b"a saved game"


async def test_a_damaged_save_is_kept_until_fresh_replaces_it():
    path = save(b"not a database" * 100)
    assert "Add --fresh" in await refused()
    assert path.read_bytes() == b"not a database" * 100
    with saved_game("wastes", fresh=True):
        async with staged("wastes", path) as (_, url):
            assert "You were born among ruins" in await fetched(url)


async def test_a_damaged_history_is_kept_and_gets_the_same_advice():
    history = save(b"").with_name("wastes.sqlite3.channels")
    history.write_bytes(b"not a database" * 100)
    assert "Add --fresh" in await refused()
    assert history.read_bytes() == b"not a database" * 100


async def test_a_data_folder_that_cannot_be_made_is_named(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "file"))
    assert f"Cannot save the demo in {home / 'file'}" in await refused()
