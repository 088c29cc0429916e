"""One run of the bot's process."""

import asyncio
import contextlib
import signal

from tests.wire import launcher


class BotProcess:
    def __init__(self, process, world):
        self.pid, self.log, self.ready = process.pid, [], False
        self._process, self._world = process, world
        self.finished = asyncio.create_task(self._follow())  # its result is the exit code

    @classmethod
    async def launch(cls, world, python, port, argv, folder, env):
        # -P keeps the launcher's own folder off the bot's import path.
        process = await asyncio.create_subprocess_exec(
            *(*python, "-uP", launcher.__file__, str(port), *argv),
            cwd=folder,
            env=env,
            limit=2**24,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        return cls(process, world)

    async def exit_code(self, seconds=30):
        """Wait for the process to end by itself. Return None if it has not."""
        await asyncio.wait([self.finished], timeout=seconds)
        return self.finished.result() if self.finished.done() else None

    async def stop(self, sig=signal.SIGINT, seconds=10):
        """Signal the process, kill it if it outlasts the wait, and return its exit code."""
        for attempt in (sig, signal.SIGKILL):
            if self._process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    self._process.send_signal(attempt)
            if (code := await self.exit_code(seconds)) is not None:
                return code
        raise RuntimeError(f"process {self.pid} was killed, but its output is still open")

    async def _follow(self):
        async for raw in self._process.stdout:
            line = raw.decode(errors="replace").rstrip()
            if line == launcher.READY:
                self.ready = True
            elif line.startswith(launcher.BLOCKED):
                self._world.violations.append(line)
            elif line:
                self.log.append(line)
            self._world.changes.notify()
        return await self._process.wait()
