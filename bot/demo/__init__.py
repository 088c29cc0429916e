"""`spacebetween demo`: the real bot, on a file of its own, behind a chat page on 127.0.0.1.

Only this package uses simcord, and only once the demo has been asked for.
"""

import asyncio
import importlib.util
import os
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from bot.demo.saves import saved_game
from bot.settings import BadSettings
from bot.store import Unusable

__all__ = ["demo"]


async def demo(game: str, *, port: int, browser: bool, fresh: bool, language: str | None = None) -> None:
    """Serve a game until SIGTERM or Ctrl-C. All that can be checked is checked before `fresh` throws anything away."""
    if not importlib.util.find_spec("simcord"):
        raise BadSettings(
            'The demo needs the "demo" extra. In a checkout, run: python start.py demo (or: pip install ".[demo]").'
        )
    from bot.demo.languages import language_named
    from bot.demo.stage import staged

    code = "" if language is None else language_named(language)
    _require_free(port)
    stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(each, stop.set)
    with saved_game(game, fresh=fresh) as path:
        try:
            async with staged(game, path, port=port or _last_port(path), language=code) as (running, url):
                path.with_suffix(".url").write_text(url, encoding="utf-8")
                print(f"Play at {url}\nEvery move is saved in {path}\nCtrl-C stops the demo.", flush=True)
                if browser:  # Some browsers do not return until they are closed.
                    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
                await running.keep_time(until=stop)
        except Unusable:
            # The store's own advice is about DATABASE_PATH, which the demo does not read.
            raise BadSettings(f"The saved demo {path} cannot be used. Add --fresh to start again.") from None


def _last_port(path: Path) -> int:
    """Return the port of this game's last run, where a tab may be waiting, or 0 if that cannot be had."""
    with suppress(OSError, ValueError, BadSettings):
        port = urlsplit(path.with_suffix(".url").read_text(encoding="utf-8")).port or 0
        _require_free(port)
        return port
    return 0


def _require_free(port: int) -> None:
    if not 0 <= port <= 65535:
        raise BadSettings("--port must be from 1 to 65535. Leave it out to take any free one.")
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise BadSettings(f"Cannot use port {port} ({why}). Choose another --port, or leave it out.") from None
