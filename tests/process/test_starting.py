import os
import re
import shutil
import signal
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.store import Database
from bot.store.migrate import migrate, scripts
from tests.wire.rest import TOKEN
from tests.wire.world import APPLICATION_ID


async def refusal(wire, **env):
    """Run the bot, which must fail with no traceback, and return the one line that is not from its log."""
    code, lines = await wire.command("run", **env)
    (line,) = (line for line in lines if not re.match(r"\d{4}-.* (INFO|WARNING) ", line))
    assert code == 1
    return line


def syncs(wire):
    return sum(request.method == "PUT" and request.status == 200 for request in wire.requests)


async def test_a_first_start_prints_the_invite_asks_for_no_privileged_intent_and_syncs_only_what_changed(idle):
    wire = await idle.start()
    (invite,) = (line for line in wire.log if line.startswith("Invite"))
    assert f"client_id={APPLICATION_ID}&scope=bot+applications.commands&permissions=274877959168" in invite
    intents = discord.Intents._from_value(wire.gateway.intents)
    assert {name for name, wanted in intents if wanted} == {"guilds", "guild_scheduled_events"}
    assert wire.database.stat().st_mode & 0o077 == 0

    await wire.stop()
    await wire.start()
    assert syncs(wire) == 1

    await wire.stop()
    async with Database.open(wire.database) as database:
        await database.remember("commands", "those of an earlier release")
    wire.fail("PUT", "/applications/*", 429)
    wire.fail("GET", "/users/@me", 502)
    await wire.start()
    assert syncs(wire) == 2

    await wire.stop()
    wire.commands[None].pop()
    await wire.start()
    assert syncs(wire) == 3


async def test_a_missing_token_is_named_and_no_database_is_made(idle):
    assert (await refusal(idle, DISCORD_TOKEN=None)).startswith("DISCORD_TOKEN is not set. Copy the token")
    assert not idle.database.exists()


async def test_a_refused_token_is_named_and_not_shown(idle):
    assert (await refusal(idle, DISCORD_TOKEN="some.other.token")).startswith("Discord refused DISCORD_TOKEN.")
    assert "some.other.token" not in "".join(idle.log)


async def test_a_token_that_is_reset_while_the_bot_runs_ends_it_with_the_same_line(idle):
    wire = await idle.start()
    await wire.gateway.drop(resumable=False, code=4004)
    assert await wire.process.exit_code(60) == 1
    assert wire.log[-1].startswith("Discord refused DISCORD_TOKEN.")
    assert not any(" ERROR " in line or TOKEN in line for line in wire.log), "\n".join(wire.log)


async def test_an_outage_at_the_start_is_named(idle):
    idle.fail("PUT", "/applications/*", 503)
    assert (await refusal(idle)).startswith("Cannot reach Discord (HTTP 503")


async def test_another_applications_database_is_refused(idle):
    async with Database.open(idle.database) as database:
        await database.belong_to(42)
    before = idle.dump()
    assert "belongs to Discord application 42" in await refusal(idle)
    assert (idle.dump(), syncs(idle)) == (before, 0)


def newer(path):
    migrate(path, [*scripts(), "CREATE TABLE later (x)"])


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def no_database(path):
    path.write_text("Dear diary, " * 100)


@pytest.mark.parametrize(
    ("make", "cause"), [(newer, "a newer Space Between"), (foreign, "another program"), (no_database, "not a database")]
)
async def test_a_file_that_is_not_for_this_release_is_refused_untouched(idle, make, cause):
    make(idle.database)
    before = idle.database.read_bytes()
    assert cause in await refusal(idle)
    assert idle.database.read_bytes() == before


async def test_a_read_only_database_is_refused_untouched(idle):
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("needs setpriv, since root can write to anything. On Debian: apt install util-linux")
        idle.wrapper = "setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"
    migrate(idle.database, scripts())
    idle.database.chmod(0o444)
    before = idle.database.read_bytes()
    assert (await refusal(idle)).startswith(f"{idle.database} is read-only.")
    assert idle.database.read_bytes() == before


async def test_a_second_process_is_refused_and_the_first_plays_on(idle):
    wire = await idle.start()
    assert (await refusal(wire)).startswith(f"Another Space Between is using {wire.database}.")
    assert wire.gateway.identifies == 1
    table = await wire.table()
    assert wire.applied(await table.roll())
    assert await wire.stop(signal.SIGTERM) == 0


async def test_the_start_names_the_database_that_it_opened_and_the_names_that_it_ignored(idle):
    (idle.folder / ".env").write_text("DB_PATH=a.db\n")
    idle.env["DATABASE_PATH"] = None
    default = idle.folder / "spacebetween" / "spacebetween.sqlite3"
    wire = await idle.start()
    await wire.logs("Ignored in .env: DB_PATH.")
    await wire.logs(f"Made a new database: {default}")
    await wire.stop()
    await wire.start()
    await wire.logs(f"Opened the database: {default}")
    _, lines = await wire.command("check")
    assert any(line.startswith("note    Ignored in .env: DB_PATH.") for line in lines)
