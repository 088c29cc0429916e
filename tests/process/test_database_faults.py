import asyncio
import resource
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.process.hosted import text, told

pytestmark = pytest.mark.asyncio(loop_scope="module")


def meddle(wire, sql, *values):
    with closing(sqlite3.connect(wire.database, isolation_level=None)) as db:
        db.execute(sql, values)


async def test_while_another_program_holds_the_lock_changes_are_refused_and_reading_goes_on(wire, table):
    card = (await table.roll()).message
    before = wire.dump()
    with closing(sqlite3.connect(wire.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        *refused, looked, _ = await asyncio.gather(
            wire.click(wire.ann, card, "Accept"),
            table.do(wire.gm, "npc add", {"name": "Wren"}),
            table.do(wire.gm, "npc add", {"name": "Moth"}),
            table.do(wire.ann, "sheet"),
            asyncio.sleep(5),
        )
    assert all("Nothing was changed: try again" in told(reply) for reply in refused)
    assert "Ash" in text(looked.message)
    assert wire.dump() == before
    await wire.click(wire.ann, card, "Accept")
    assert "Created: 25.6 ft" in text(card)
    assert not table.open_rolls()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
@pytest.mark.parametrize("room", [None, 5000], ids=["takes no write at all", "fills up in mid-commit"])
async def test_a_disk_that_fails_is_named_loses_nothing_and_needs_no_restart(wire, table, room):
    card = (await table.roll()).message
    await wire.click(wire.ann, card, "Pay: Saltwell")
    await wire.logs("Backed up")
    before, pid = wire.dump(), wire.process.pid
    meddle(wire, "PRAGMA wal_checkpoint(TRUNCATE)")
    assert not Path(f"{wire.database}-wal").stat().st_size  # noqa: ASYNC240
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (room or 0, usual[1]))
    try:
        refused = await wire.click(wire.ann, card, "Accept")
        looked = await table.do(wire.ann, "sheet")
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    assert "its disk is failing or full. Nothing was changed" in told(refused)
    assert "Ash" in text(looked.message)
    assert wire.dump() == before
    await wire.logs("The bot cannot save: its disk is failing or full")

    await wire.click(wire.ann, card, "Accept")
    assert table.distance_to("Saltwell") == "100 miles"
    assert wire.rows("PRAGMA integrity_check") == [("ok",)]


async def test_a_change_whose_card_cannot_be_read_back_is_not_called_unchanged(wire, table):
    card = (await table.roll()).message
    meddle(wire, "UPDATE log SET events = '[' WHERE campaign = ?", table.id)
    assert "That was saved" in told(await wire.click(wire.ann, card, "Accept"))
    assert not table.open_rolls()
    meddle(wire, "UPDATE log SET events = '[]' WHERE events = '['")


async def test_one_damaged_campaign_says_so_and_harms_no_other(wire, table):
    other = await wire.table()
    card = (await table.roll()).message
    await wire.stop(signal.SIGTERM)
    meddle(wire, "UPDATE records SET body = substr(body, 1, 30) WHERE campaign = ? AND kind = 'hometown'", table.id)
    await wire.start()
    before = wire.dump()
    for action in (wire.click(wire.ann, card, "Accept"), table.do(wire.ann, "sheet")):
        assert "saved data is damaged. Nothing was changed" in told(await action)
    assert wire.dump() == before
    await wire.logs(f"Campaign {table.id} is damaged")

    await wire.click(wire.ann, card := (await other.roll()).message, "Accept")
    assert "Created: 25.6 ft" in text(card)
    code, lines = await wire.command("check")
    problems = [line for line in lines if line.startswith("PROBLEM")]
    assert (code, len(problems)) == (1, 1)
    assert f"Campaign {table.id}, in server {table.guild.id}, is damaged" in problems[0]
