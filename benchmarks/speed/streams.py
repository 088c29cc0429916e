"""The work that goes through a whole log or a whole export, under a memory cap, while another table keeps rolling."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import psutil  # type: ignore[import-untyped]

from benchmarks.speed import playing
from benchmarks.speed.campaigns import played
from benchmarks.speed.neighbours import MOST_MIB, beside
from benchmarks.speed.playing import Table, expect
from benchmarks.speed.report import Row
from benchmarks.speed.stocking import stocking
from bot.exports.document import export_pieces, write_export
from bot.exports.packing import MIB, pack
from bot.store.logs import Connection, StoredLog
from rules.campaign import Campaign, Counters

CAP_MIB, IMPORTED_MIB, TIMELAPSE_SECONDS = 512, 199, 4
LONG, LONGEST = 100_000, 250_000
_PATIENCE = 900
"""Seconds for a job, which is as long as Discord lets it answer."""
_STRANGER = "920000000000000000"


async def capped(bot: Any) -> None:
    """Start the bot, and have the system refuse it memory past the cap. Only Linux can."""
    bot.interactions.leeway = _PATIENCE
    await bot.start()
    if sys.platform == "linux":
        psutil.Process(bot.process.pid).rlimit(psutil.RLIMIT_DATA, (CAP_MIB * MIB,) * 2)
    await playing.backed_up(bot)


async def done(asking: Awaitable[Any], proof: str) -> Any:
    """Wait for a job's answer, which must hold some words, and return it."""
    reply = await asking

    def answer() -> Any:
        return next((each for each in (reply.message, *reply.followups) if proof in str(each)), None)

    expect(await reply.changes.until(answer, playing.PATIENCE), reply)
    return answer()


def zipped(pieces: Iterable[bytes]) -> tuple[bytes, int]:
    """Return a zip of a file, and the file's size."""
    pack(content := BytesIO(), "long.json", pieces, 0)
    return content.getvalue(), ZipFile(content).infolist()[0].file_size


def _export(database: Path, campaign_id: int) -> tuple[bytes, int]:
    """Return a zip of as much of a stocked campaign's log as comes to the size wanted."""
    sitting = played("wastes", 30, 10, 20)
    campaign = Campaign.of(sitting.campaign.game, *sitting.campaign, Counters(id=10**7, seq=10**7, stamp=10**7))
    with closing(Connection.to_read(database)) as db:
        log = StoredLog.of(db, campaign.game, campaign_id)
        each = (len(write_export(campaign, log[-5000:])) - len(write_export(campaign, []))) / 5000
        pieces = export_pieces(campaign, log[: int(IMPORTED_MIB * MIB / each)], {})
        return zipped(map(str.encode, pieces))


async def imports() -> AsyncIterator[Row]:
    """Import small zips that unpack to nearly the limit."""
    async with playing.bot() as bot:
        neighbour, table = Table(bot, "wastes"), Table(bot, "wastes")
        source = bot.database.with_name("source.sqlite3")
        with stocking(source) as stock:
            sitting = played("wastes", 30, 10, 20)
            stock.lengthen(long := stock.add(sitting, 1, 1), sitting, 2 * LONGEST)
        with stocking(bot.database) as stock:
            stock.add(sitting, *neighbour.place)
        objects = zipped([b'{"a":[', *[b'{"b":"cdefghijk"},' * 10**5] * 55, b"{}]}"])
        files = (("JSON that is no export", objects, "not a Space"), ("an export", _export(source, long), "Long Dry"))
        await capped(bot)
        for what, (content, size), proof in files:
            asking = table.ask(table.gm, "campaign import", {"file": ("long.zip", content)})
            watched = await beside(neighbour, done(asking, proof))
            yield watched.row(f"Importing a {len(content) / MIB:.1f} MiB zip of {size / MIB:.0f} MiB of {what}")
        playing.audit(neighbour)


async def press(table: Table, user: Any, command: str, label: str) -> Any:
    """Run a command, and press a button on its answer."""
    return await table.wire.click(user, (await table.ask(user, command)).message, label)


async def exports() -> AsyncIterator[Row]:
    """Take a long campaign through its time-lapse, its ending, its book and its export."""
    async with playing.bot() as bot:
        neighbour, table = Table(bot, "wastes"), Table(bot, "wastes")
        with stocking(bot.database) as stock:
            stock.add(sitting := played("wastes", 30, 10, 20), *neighbour.place)
            stock.lengthen(stock.add(sitting, *table.place), sitting, LONG)
        await capped(bot)
        watched = await beside(neighbour, done(table.ask(table.gm, "map", {"view": "timelapse"}), ".gif"))
        yield watched.row(f"{LONG:,} entries: the time-lapse")
        in_time = watched.seconds <= TIMELAPSE_SECONDS
        yield Row("Time to finish it", f"{watched.seconds:.1f} s", "", "", f"≤ {TIMELAPSE_SECONDS} s", in_time)
        ending = done(press(table, table.gm, "gm ending", "End it anyway"), "The book")
        yield (watched := await beside(neighbour, ending)).row(f"{LONG:,} entries: the ending")
        book = done(bot.click(table.gm, watched.result, "The book"), "its book")
        yield (await beside(neighbour, book)).row(f"{LONG:,} entries: the book")
        export = done(table.ask(table.gm, "campaign export"), "log and all")
        yield (await beside(neighbour, export)).row(f"{LONG:,} entries: `/campaign export`")
        playing.audit(neighbour)


async def forgetting() -> AsyncIterator[Row]:
    """Check a database with a very long log in it, and erase a stranger and then a player from that."""
    async with playing.bot() as bot:
        neighbour, table = Table(bot, "wastes"), Table(bot, "wastes")
        with stocking(bot.database) as stock:
            stock.add(sitting := played("wastes", 30, 10, 20), *neighbour.place)
            stock.lengthen(stock.add(sitting, *table.place), sitting, LONGEST)
        yield await _check(bot.database)
        await capped(bot)
        for what, user, proof in (
            ("with nothing to erase", table.member(_STRANGER), "holds anything of yours"),
            ("for a player", table.players[0], "erased from 1 campaign"),
        ):
            watched = await beside(neighbour, done(press(table, user, "forget-me", "Forget me"), proof))
            yield watched.row(f"{LONGEST:,} entries: `/forget-me`, {what}")
        playing.audit(neighbour)


async def _check(database: Path) -> Row:
    command, peak = Path(sys.executable).with_name("spacebetween"), 0.0
    env = os.environ | {"DATABASE_PATH": str(database), "DISCORD_TOKEN": "unused"}
    checking = await asyncio.create_subprocess_exec(command, "check", env=env, stdout=asyncio.subprocess.PIPE)
    while checking.returncode is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, psutil.Process(checking.pid).memory_info().rss / MIB)
        await asyncio.sleep(0.02)
    report, _ = await checking.communicate()
    expect(b"with their logs: 2 of 2" in report, report)
    measure = f"{LONGEST:,} entries: `spacebetween check`"
    return Row(measure, f"{peak:.0f} MiB", "", "", f"≤ {MOST_MIB} MiB", peak <= MOST_MIB)
