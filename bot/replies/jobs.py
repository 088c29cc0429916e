"""Slow work as its user sees it: a place in the queue, then progress, and word if a restart cuts it off."""

import asyncio
import errno
import logging
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, cast

import aiohttp
import discord

from bot.cards.kit.card import notice
from bot.chat.interactions import Interaction, actor_of, server_of
from bot.chat.sending import attempt, redraw, think
from bot.gate.job_queue import JobQueue
from bot.gate.rate_limit import RateLimit
from bot.language import said
from bot.replies.heap import give_memory_back
from rules.messages import Message, _, joined
from rules.refusal import Refusal

log = logging.getLogger(__name__)

PROGRESS_EVERY, LONGEST_DOWNLOAD = 3.0, 60
"""Seconds."""

Fetch = Callable[[discord.Attachment, IO[bytes]], Awaitable[None]]

_WORKING = "⏳"
_ORIGINAL = cast("int", "@original")
"""Discord takes this in place of the id of an interaction's first answer."""
_CUT_OFF = _("The bot was stopped in the middle of this. Check whether it took effect, and if not, ask again.")
_DISK_FULL = _("The bot cannot do that, because its disk is full. Nothing was changed. Tell its host.")


@dataclass(slots=True)
class Job:
    """Slow work that has a place in the queue. One with several steps sets `doing` at each, for its message."""

    queue: JobQueue
    guild: int
    doing: Message
    waiting: bool = False

    @asynccontextmanager
    async def turn(self, *, short: bool) -> AsyncIterator[None]:
        """Wait for a turn to work. Nothing inside may wait for Discord."""
        self.waiting = True
        async with self.queue.turn(self.guild, short=short):
            self.waiting = False
            yield

    def line(self, seconds: float = 0) -> str:
        doing = _("{doing}: waiting behind other work" if self.waiting else "{doing}…", doing=self.doing)
        return said(joined([_WORKING, doing, f"({seconds:.0f} s)" if seconds else ""]))


class Jobs:
    """Takes interactions through the queue.

    The tokens of those not yet answered are kept in a file beside the database: so they outlive a kill, need no
    transaction, and are in no backup.
    """

    def __init__(self, client: discord.Client, rate_limit: RateLimit, database: Path, fetch: Fetch) -> None:
        self._client, self._rate_limit, self.queue = client, rate_limit, JobQueue()
        self._file, self._fetch = Path(f"{database.resolve()}.jobs"), fetch
        self._unanswered: set[str] = set()
        self._cut_off: set[str] = set()
        with suppress(OSError, ValueError):
            self._cut_off.update(self._file.read_text(encoding="ascii").split())

    def scratch(self) -> IO[bytes]:
        """Open a temporary file beside the database. The system's folder may be in memory, or not be encrypted."""
        return tempfile.TemporaryFile(dir=self._file.parent)

    @asynccontextmanager
    async def downloaded(self, attachment: discord.Attachment) -> AsyncIterator[IO[bytes]]:
        """Yield a file that a user attached, on disk. Ask for it before a turn."""
        with self.scratch() as file:
            try:
                async with asyncio.timeout(LONGEST_DOWNLOAD):
                    await self._fetch(attachment, file)
            except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
                raise Refusal(
                    _("Discord did not hand over {filename}. Attach it again.", filename=attachment.filename)
                ) from None
            file.seek(0)
            yield file

    @asynccontextmanager
    async def begin(
        self, interaction: Interaction, doing: Message, *, private: bool = True, in_place: bool = False
    ) -> AsyncIterator[Job]:
        """Take a place in the queue, and show its progress. Make quick checks before this, and answer after it.

        Progress takes the place of "thinking" or, with `in_place`, of the message that was pressed.
        """
        job = Job(self.queue, server_of(interaction), doing)
        with self.queue.place(job.guild, interaction.user.id):
            self._rate_limit.count(actor_of(interaction))
            self._keep_until_answered(interaction.token)  # First, since a kill may come just as Discord answers.
            await (redraw(interaction, notice(job.line())) if in_place else think(interaction, private=private))
            try:
                async with _showing(interaction, job):
                    yield job
            except Exception as error:
                if in_place:  # The reason comes in a message of its own.
                    await redraw(interaction, notice(_("That was not finished.")))
                if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                    raise Refusal(_DISK_FULL) from None
                raise

    async def report_cut_off(self) -> None:
        """Tell whoever is still waiting on a job that a stop or a kill has ended."""
        tokens = set(self._cut_off)
        await asyncio.gather(*(attempt(self._report(each), "say that a job was cut off") for each in tokens))
        self._cut_off -= tokens
        self._save()

    async def _report(self, token: str) -> None:
        answers = discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
        message = await answers.fetch_message(_ORIGINAL)
        if message.flags.loading or message.content.startswith(_WORKING):  # The answer may have just got through.
            await answers.edit_message(_ORIGINAL, content=said(_CUT_OFF))

    def _keep_until_answered(self, token: str) -> None:
        def ended(handler: asyncio.Task[object]) -> None:
            self._unanswered.discard(token)
            if handler.cancelled():
                self._cut_off.add(token)
            self._save()
            give_memory_back()

        if handler := asyncio.current_task():
            handler.add_done_callback(ended)
            self._unanswered.add(token)
            self._save()

    def _save(self) -> None:
        try:
            if tokens := self._unanswered | self._cut_off:
                self._file.touch(mode=0o600)
                self._file.write_text("\n".join(tokens), encoding="ascii")
            else:
                self._file.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Could not write %s: %s.", self._file, error.strerror)


@asynccontextmanager
async def _showing(interaction: Interaction, job: Job) -> AsyncIterator[None]:
    """Show progress every few seconds. An edit that has been sent is waited for, or it could cover the answer."""
    sending = asyncio.Lock()

    async def show() -> None:
        for nth in count(1):
            await asyncio.sleep(PROGRESS_EVERY)
            async with sending:
                line = job.line(nth * PROGRESS_EVERY)
                if not await attempt(interaction.edit_original_response(content=line), "show progress"):
                    return

    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        try:
            await sending.acquire()
        finally:
            showing.cancel()
