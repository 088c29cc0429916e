"""After a restore, nothing from the time that it took back acts, and what is older still works."""

import os
import sqlite3
from contextlib import closing

import pytest

from rules.common.rolls import Settlement
from tests.process.hosted import buttons, text, told


async def restore(wire, backup):
    """Restore as on a new machine, where the old database is not."""
    await wire.stop()
    for each in wire.database.parent.glob(f"{wire.database.name}*"):
        each.unlink()
    assert (await wire.command("restore", backup))[0] == 0
    await wire.start()


async def turned_away(wire, message, press):
    before, shown = wire.dump(), message.snapshot()
    reply = await press
    assert "restored from a backup" in told(reply)
    assert not buttons(reply.message)
    assert (wire.dump(), message) == (before, shown)


async def test_a_lost_future_acts_on_nothing_however_often_the_backup_is_restored(idle):
    wire, backup = await idle.start(), idle.folder / "backup.sqlite3"
    table, other = await wire.table(), await wire.table()
    old, changed = (await table.roll()).message, (await other.roll()).message
    old_form = await other.do(wire.ben, "character edit")
    await wire.command("backup", backup)

    await wire.click(wire.ann, changed, "Pay: Saltwell")
    bens = {"amount": "9 ft", "target": "the wall", "dice": "6 1"}
    lost = (await table.do(wire.ben, "create-space", bens)).message
    lost_form = await table.do(wire.ben, "character edit")
    throwaway = await wire.table()
    delete = (await throwaway.do(wire.gm, "campaign delete")).message

    for _ in range(2):
        await restore(wire, backup)
        await throwaway.do(wire.gm, "campaign create", {"game": "wastes", "name": "Keeper"})
        same_ids = (await table.do(wire.ben, "create-space", bens)).message
        assert same_ids["components"] == lost["components"]
        await turned_away(wire, delete, wire.click(wire.gm, delete, "Delete for good"))
        await turned_away(wire, lost, wire.click(wire.ben, lost, "Accept"))
        await turned_away(wire, lost, wire.submit(lost_form, {"name": "Lost"}))
        lost = same_ids

    await wire.stop()
    await wire.start()
    await turned_away(wire, delete, wire.click(wire.gm, delete, "Delete for good"))
    await wire.click(wire.ann, old, "Accept")
    await wire.click(wire.ben, same_ids, "Accept")
    assert table.count(Settlement) == 2
    assert "Kept" in text((await wire.submit(old_form, {"name": "Kept"})).message)

    assert "100 miles" in text(changed)
    assert "Look again" in told(await wire.click(wire.ann, changed, "Accept"))
    assert other.count(Settlement) == 0
    await wire.click(wire.ann, changed, "Accept")
    assert (other.count(Settlement), other.distance_to("Saltwell")) == (1, "50 miles")


@pytest.mark.parametrize("copied", [False, True], ids=["as it was written", "copied since"])
async def test_a_backup_that_does_not_say_when_it_was_taken_is_dated_by_its_last_action(idle, copied):
    wire, backup = await idle.start(), idle.folder / "backup.sqlite3"
    table = await wire.table()
    old = (await table.roll()).message
    with closing(sqlite3.connect(wire.database)) as db, closing(sqlite3.connect(backup)) as copy:
        db.backup(copy)
    if copied:
        await wire.until(lambda: False, 3)
    lost = (await table.do(wire.ben, "create-space", {"amount": "9 ft", "target": "the wall", "dice": "6 1"})).message
    if copied:
        os.utime(backup)
    await restore(wire, backup)
    await turned_away(wire, lost, wire.click(wire.ben, lost, "Accept"))
    await wire.click(wire.ann, old, "Accept")
    assert table.count(Settlement) == 1


async def test_a_restore_erases_again_all_that_was_erased_since_its_backup(idle):
    wire, backup = await idle.start(), idle.folder / "backup.sqlite3"
    table, doomed = await wire.table(), await wire.table()
    await table.do(wire.ben, "say", {"text": "Numbat"})
    await table.do(wire.ann, "say", {"text": "Wombat"})
    regretted = (await table.do(wire.ann, "say", {"text": "Quokka"})).message
    await doomed.do(wire.ann, "say", {"text": "Bilby"})
    await wire.command("backup", backup)

    await wire.click(wire.ben, (await table.do(wire.ben, "forget-me")).message, "Forget me")
    await wire.submit(await wire.click(wire.ann, regretted, "Edit or remove"), {"Your words": "Dingo"})
    await wire.click(wire.gm, (await doomed.do(wire.gm, "campaign delete")).message, "Delete for good")
    await wire.stop()
    assert "now made again" in str(await wire.command("restore", backup))
    stored = str(wire.dump())
    words = ("Numbat", "Quokka", "Bilby", wire.ben["id"], "Wombat", "Dingo")
    assert [each for each in words if each in stored] == ["Wombat", "Dingo"]
