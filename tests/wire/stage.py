"""The world, its server and the bot's process, put together."""

import asyncio
import os
import signal
import sys
import tempfile
from pathlib import Path

from aiohttp import web

from tests.wire.actions import InhabitedWorld
from tests.wire.launcher import HOST
from tests.wire.process import BotProcess
from tests.wire.rest import TOKEN, Fault, Rest
from tests.wire.world import APPLICATION_ID


class Wire(InhabitedWorld):
    """`target` is a console script, a "module:function", a module, or the path of a .py file.

    The bot runs in `cwd`, by default an empty temporary folder, so that it imports what `python` has installed.
    Its DATABASE_PATH is `database`, in that folder. A None in `env` unsets a variable. An action returns when the
    bot has left it alone for `quiet` seconds; benchmarks want 0. Set `wrapper` to a command that each launch goes
    through, such as one that drops a privilege.
    """

    def __init__(self, target, *args, env=None, cwd=None, python=None, quiet=0.05, application_id=APPLICATION_ID):
        super().__init__(application_id, quiet)
        self.target = str(Path(target).resolve() if str(target).endswith(".py") else target)
        self.args, self.env, self.python = args, dict(env or {}), str(python or sys.executable)
        self._temporary = None if cwd else tempfile.TemporaryDirectory(prefix="wire-")
        self.folder = Path(cwd or self._temporary.name).resolve()
        self.database = Path(self.env.get("DATABASE_PATH") or self.folder / "bot.sqlite3")
        self.rest = Rest(self)
        self.requests = self.rest.requests
        self.process = self.port = self._runner = None
        self._processes, self.wrapper = [], ()

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.close()
            raise

    async def __aexit__(self, *_):
        await self.close()

    @property
    def log(self):
        """Every line that any run of the bot has printed."""
        return [line for process in self._processes for line in process.log]

    async def start(self, seconds=30):
        """Launch or relaunch the bot, and wait until it is ready. Commands that it synced before are still there."""
        if self.process and not self.process.finished.done():
            raise RuntimeError("the bot is already running")
        process = self.process = await self.spawn(*self.args)
        process.finished.add_done_callback(self._went_down)
        await self.until(lambda: process.ready or process.finished.done(), seconds)
        if not process.ready:
            raise RuntimeError("\n".join(["the bot did not become ready:", *self.violations, *process.log[-30:]]))
        return self

    async def stop(self, sig=signal.SIGINT, seconds=10):
        """Signal the bot and return its exit code. The world stays as it is."""
        return await self.process.stop(sig, seconds)

    async def spawn(self, *args, env=None):
        """Launch the target beside the bot, behind the same guard, without waiting for it to connect."""
        await self._listen()
        inherited = {
            key: value
            for key, value in os.environ.items()
            if key != "PYTHONPATH" and not key.lower().endswith("_proxy")
        }
        # Whatever the developer's shell says, a test never gets their token or their data.
        ours = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": self.database, "XDG_DATA_HOME": self.folder}
        merged = inherited | ours | self.env | (env or {})
        variables = {key: str(value) for key, value in merged.items() if value is not None}
        python = [*self.wrapper, self.python]
        process = await BotProcess.launch(self, python, self.port, [self.target, *args], self.folder, variables)
        self._processes.append(process)
        return process

    async def close(self):
        for process in self._processes:
            await process.stop()
        if self._runner:
            await self._runner.cleanup()
        if self._temporary:
            self._temporary.cleanup()

    async def until(self, condition, seconds=5):
        """Wait for a condition, testing it whenever the bot makes a request, prints, connects or exits."""
        return await self.changes.until(condition, seconds)

    def fail(self, method, path, status, times=1, *, code=0, retry_after=0.1, applied=False):
        """Answer the next requests whose path matches the glob with an error. discord.py's real retries run.

        With `applied` the request takes effect first, as when only the answer is lost.
        """
        answer = {"code": code, "message": "fault", "retry_after": retry_after}
        self.rest.faults += [Fault(method, path, status, answer, applied, 0)] * times

    def delay(self, method, path, seconds, times=1):
        """Hold up the next requests whose path matches the glob, before they take effect."""
        self.rest.faults += [Fault(method, path, None, {}, False, seconds)] * times

    def hold(self, method, path):
        """Hold up the next request whose path matches the glob, until the event that this returns is set."""
        self.rest.faults.append(Fault(method, path, None, {}, False, 0, gate := asyncio.Event()))
        return gate

    def forget(self, keeping=0):
        """Drop all requests, and all but the latest replies and messages, to keep a long benchmark's memory flat."""
        self.requests.clear()
        for record in (self.interactions.replies, self.messages.by_id, self.messages.blobs):
            for key in list(record)[: -keeping or None]:
                del record[key]
        self.messages.expire_nonces()

    async def _listen(self):
        if self._runner:
            return
        app = web.Application(client_max_size=2**28)
        app.add_routes([web.get("/gateway", self.gateway.serve), web.route("*", "/{path:.*}", self.rest.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://{HOST}:{self.port}/gateway"
        self.messages.cdn = f"http://{HOST}:{self.port}/cdn"

    def _went_down(self, finished):
        self.gateway.end_session()
        if not finished.cancelled() and finished.result() == -signal.SIGKILL:
            self.interactions.abandon()
        self.changes.notify()
