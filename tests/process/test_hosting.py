import asyncio
import os
import re
import signal
import sqlite3
from contextlib import closing

from bot.hosting.health import problem
from bot.store.backups import dailies
from tests.process.hosted import LONG, THREE_OVER, text, told
from tests.wire.rest import TOKEN


async def health_becomes(wire, *, well, within=LONG):
    async with asyncio.timeout(LONG):
        while bool(problem(wire.database, within)) == well:  # noqa: ASYNC110 - a file's age sends no event.
            await asyncio.sleep(0.05)


async def test_a_backup_taken_in_play_is_restored_and_played_on_from_the_old_card(idle):
    wire = await idle.start()
    table, busy = await wire.table(), await wire.table()
    card = (await table.roll()).message
    drawn, copy = card.snapshot(), wire.folder / "copy.sqlite3"
    backing_up = asyncio.create_task(wire.command("backup", copy))
    while not backing_up.done():
        await wire.click(wire.ann, (await busy.roll()).message, "Accept")
    assert backing_up.result() == (0, [f"Copied {wire.database} to {copy}."])

    await wire.click(wire.ann, card, "Pay: Saltwell")
    await wire.click(wire.ann, card, "Accept")
    code, lines = await wire.command("restore", copy)
    assert (code, lines) == (
        1,
        [f"Another Space Between is using {wire.database}. Stop it, or set another DATABASE_PATH."],
    )

    await wire.stop(signal.SIGKILL)  # It leaves a write-ahead log, which must not be replayed over the backup.
    assert (await wire.command("restore", copy))[0] == 0
    await wire.start()
    assert (table.distance_to("Saltwell"), len(table.open_rolls())) == ("50 miles", 1)
    await wire.click(wire.ann, drawn, "Accept")
    assert "Created: 25.6 ft" in text(card)

    code, lines = await wire.command("check")
    assert code == 0
    assert "ok      Campaigns that load, with their logs: 2 of 2." in lines
    assert f"ok      The latest daily backup is {dailies(wire.database)[-1]}." in lines
    assert sum(bool(re.match(r"(ok|note) +Maps ", line)) for line in lines) == 3


async def test_the_health_check_fails_while_the_bot_is_frozen_cut_off_or_stopped(idle):
    wire = await idle.start()
    await health_becomes(wire, well=True)
    assert await wire.command("health", "--within", LONG) == (0, ["The bot is connected and answering."])

    os.kill(wire.process.pid, signal.SIGSTOP)
    try:
        await health_becomes(wire, well=False, within=2.5)
        code, lines = await wire.command("health", "--within", 2.5)
    finally:
        os.kill(wire.process.pid, signal.SIGCONT)
    assert code == 1
    assert "no sign of life" in lines[0]

    wire.gateway.welcoming.clear()
    await wire.gateway.drop()
    await wire.logs("Not serving: Discord is not connected")
    assert "has lost Discord" in problem(wire.database)
    wire.gateway.welcoming.set()
    await health_becomes(wire, well=True)

    await wire.stop(signal.SIGTERM)
    assert problem(wire.database)


async def test_the_log_holds_no_token_no_users_id_and_no_players_text(idle):
    wire = await idle.start()
    table = await wire.table()
    for method, path in (("POST", "/interactions/*"), ("POST", "/channels/*"), ("PATCH", "/webhooks/*")):
        wire.fail(method, path, 429, retry_after=0.01)
    await table.do(wire.ann, "safety line", {"topic": "Zanzibar"})
    await table.do(wire.ann, "pause", expired=True)
    await wire.eventually(lambda: "has paused the game" in text(table.posts()[-1]))
    await table.do(wire.ann, "safety resume")
    await table.do(wire.ann, "create-space", THREE_OVER | {"amount": "Zanzibar"})
    with closing(sqlite3.connect(wire.database)) as db:
        db.execute("CREATE TRIGGER bug BEFORE INSERT ON log BEGIN SELECT raise(ABORT, 'about Zanzibar'); END")
    reference = told(await table.do(wire.gm, "npc add", {"name": "Zanzibar"})).split()[-1]
    await wire.stop(signal.SIGTERM)

    log = "\n".join(line for line in wire.log if not line.startswith("Invite"))
    assert f"Something went wrong (reference {reference})" in log
    assert "IntegrityError (sqlite_errorname SQLITE_CONSTRAINT_TRIGGER)" in log
    assert "rate limited" in log
    private = [TOKEN, "Zanzibar", "pause", *wire.users, *wire.interactions.replies]
    assert not [each for each in private if each in log]
