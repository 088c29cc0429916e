"""The two processes, and tables that play at them and check every answer."""

import sqlite3
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

import psutil  # type: ignore[import-untyped]

from benchmarks.speed.campaigns import GM, PCS, PLAYERS, ROLLS, SENTENCE, a_roll
from bot.store.files import to_read

# The tests carry no annotations, so they are kept out of the type checker's sight.
_wire, _limits = import_module("tests.wire"), import_module("tests.wire.limits")

PATIENCE = 120
"""Seconds. A late answer is a figure to report, so the stand-in waits for it."""
IN_FLIGHT = 2000
"""How many of the latest answers the stand-in keeps, since a follow-up or an edit may still be on its way."""
_HARMLESS = ("voice", "Can't keep up")
"""A loopback can answer a heartbeat before discord.py notes sending it, which it then reports as a whole beat late."""
_LEFT_ALONE = ("Spark", "Reopen", "Edit or remove", "Answer", "Said aloud")
"""Buttons that the player who rolled is not waited for to press."""


class WrongAnswer(Exception):
    """The bot did not do what was being timed, so no figure would mean anything."""


def expect(condition: object, what: object) -> None:
    """Stop the benchmark unless something holds."""
    if not condition:
        raise WrongAnswer(what)


def bot() -> AbstractAsyncContextManager[Any]:
    """Return a stage for the installed bot. The same seven users sit at every table, so the rate limit is off."""
    env = {"RATE_LIMIT": 0, "PYTHONDONTWRITEBYTECODE": None}  # An installed bot does not compile itself at each start.
    return _unstarted(_wire.Wire("spacebetween", "run", env=env, quiet=0))


def baseline() -> AbstractAsyncContextManager[Any]:
    """Return a stage for the baseline."""
    return _unstarted(_wire.Wire(Path(__file__).parents[1] / "baseline.py", quiet=0))


@asynccontextmanager
async def _unstarted(wire: Any) -> AsyncIterator[Any]:
    wire.interactions.leeway = PATIENCE
    try:
        yield wire
    finally:
        await wire.close()


async def backed_up(wire: Any) -> None:
    """Wait for the backup that the bot makes once it is ready."""
    expect(await wire.until(lambda: any("Backed up" in line for line in wire.log), PATIENCE), wire.log)


def resident_mib(wire: Any) -> float:
    """Return the resident memory of a process and its children."""
    process = psutil.Process(wire.process.pid)
    resident = process.memory_info().rss
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if child.cmdline() != process.cmdline():  # Until it has started, its memory is its parent's.
                resident += child.memory_info().rss
    return float(resident / 2**20)


def cpu_seconds(wire: Any) -> float:
    """Return the CPU time that a process has used, in all its threads."""
    return float(sum(psutil.Process(wire.process.pid).cpu_times()[:2]))


class Table:
    """A server with a GM and six players. With no game, it rolls at the baseline."""

    def __init__(self, wire: Any, game: str = "", npcs: int = 30) -> None:
        self.wire, self.game, self.npcs, self.guild = wire, game, npcs, wire.guild("Tabletop")
        self.gm, *self.players = map(self.member, (GM, *PLAYERS))
        self.place = int(self.guild.id), int(self.guild.general["id"])
        self.rolls: Counter[str] = Counter()
        self.waits: list[float] = []
        """Milliseconds to the first answer, for every change made."""
        self.changes: list[int] = []
        self._chance = Random(len(wire.guilds))

    def member(self, user: str) -> Any:
        """Bring a user into the server."""
        return self.wire.join({"id": user, "username": user, "discriminator": "0", "avatar": None}, self.guild)

    async def ask(self, user: Any, command: str, options: Any = None) -> Any:
        return await self.wire.slash(user, command, options, self.guild.general)

    async def turn(self) -> float:
        """Roll, accept, and answer whatever the card asks. Return the milliseconds that the roll took."""
        roll = await self.roll()
        await self.finish(roll)
        return float(roll.ms)

    async def roll(self) -> Any:
        """Have the next player roll."""
        nth = self.rolls.total() % len(PCS)
        player, typed = self.players[nth], self.game and a_roll(self.game, self.npcs, nth, self._chance)
        roll = self._changed(await self.ask(player, ROLLS.get(self.game, "roll"), typed))
        card = roll.message
        expect(card["embeds"][0]["title"].replace("\\", "").startswith(PCS[nth] if self.game else "Roll"), card)
        self.rolls["open" if _is_open(card) else "settled"] += 1
        return roll

    async def finish(self, roll: Any) -> None:
        """Accept a roll, and answer whatever its card asks."""
        player, card = roll.user, roll.message
        if _is_open(card):
            self._changed(await self.wire.click(player, card, "Accept"))
        while asking := [each for each in _controls(card) if each.get("label") not in _LEFT_ALONE]:
            self._changed(await self._answer(player, card, asking[0]))

    async def _answer(self, player: Any, card: Any, control: Any) -> Any:
        picked = [control["options"][0]["value"]] if "options" in control else None
        reply = await self.wire.select(player, card, control["custom_id"], picked)
        if not reply.modal:
            return reply
        parts = [row["component"] for row in reply.modal["components"] if "component" in row]
        form = {each["custom_id"]: [each["options"][0]["value"]] if "options" in each else SENTENCE for each in parts}
        return await self.wire.submit(reply, form)

    def _changed(self, reply: Any) -> Any:
        """Count a change. A refusal or a held-up roll is private, and so stops the benchmark."""
        expect(reply.message and not reply.message.viewer and reply.message["embeds"], reply)
        self.waits.append(reply.ms)
        self.changes.append(int(reply.payload["id"]))
        return reply


def _controls(card: Any) -> list[Any]:
    return [each for each in _limits.walk(card["components"]) if "custom_id" in each]


def _is_open(card: Any) -> bool:
    return any(each.get("label") == "Accept" for each in _controls(card))


def audit(*tables: Table) -> None:
    """Check that the file holds every change that these tables of one process saw, and that nothing went wrong."""
    wire, seen = tables[0].wire, [change for table in tables for change in table.changes]
    sql = f"SELECT 1 FROM {'log' if tables[0].game else 'rolls'} WHERE interaction = ?"
    with closing(sqlite3.connect(to_read(wire.database), uri=True)) as db:
        missing = sum(not db.execute(sql, (change,)).fetchone() for change in seen)
    expect(seen and not missing, f"{missing} of {len(seen)} answered changes are not in the database")
    troubles = [*wire.violations, *(line for line in wire.log if "ERROR" in line or "WARNING" in line)]
    expect(not [line for line in troubles if not any(each in line for each in _HARMLESS)], troubles)
