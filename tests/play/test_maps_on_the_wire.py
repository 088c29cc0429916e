"""Maps from the bot's own process, where Discord withholds a permission or caps its edits."""

import signal
import sqlite3
from contextlib import closing

from tests.wire import Wire


def text(message):
    return message["embeds"][0]["description"]


async def begin(wire):
    gm, ann = wire.user("gm"), wire.user("ann")
    await wire.slash(gm, "campaign create", {"game": "wastes", "name": "Dust"})
    await wire.slash(ann, "join", {"quick": True})
    return gm, ann


async def test_without_attach_files_only_the_board_arrives_as_text():
    async with Wire("bot.cli:main", "run") as wire:
        gm, ann = await begin(wire)
        wire.deny(wire.general, "attach_files")
        maps = [(await wire.slash(ann, "map", options)).message for options in ({}, {"view": "timelapse"})]
        await wire.slash(gm, "gm board")
        board = wire.history(viewer=ann)[-1]
        assert all(each.files for each in maps)
        assert "50 miles" in text(board)
        assert "Attach Files" in text(board)

        await wire.click(gm, (await wire.slash(gm, "gm ending")).message, "End it anyway")
        assert await wire.until(lambda: any("ends here" in str(each["embeds"]) for each in wire.history()))
        assert next(each for each in wire.history() if "ends here" in str(each["embeds"])).files

        wire.deny(wire.general, "send_messages")
        assert "I need Send Messages" in (await wire.slash(gm, "gm board")).message["content"]
        assert not wire.violations


async def restart_as_if_much_later(wire):
    await wire.stop(signal.SIGKILL)
    with closing(sqlite3.connect(wire.database)) as db, db:
        db.execute("UPDATE boards SET not_before = '2000-01-01'")
    await wire.start()


async def test_a_board_whose_edits_are_capped_waits_and_then_catches_up():
    async with Wire("bot.cli:main", "run") as wire:
        gm, ann = await begin(wire)
        await wire.slash(gm, "gm board")
        board = wire.history(viewer=ann)[-1]
        await wire.slash(gm, "gm hometown", {"name": "Saltwell", "distance": "70 miles"})

        wire.fail("PATCH", f"/channels/*/messages/{board['id']}", 429, code=30046, retry_after=3000)
        await restart_as_if_much_later(wire)
        assert await wire.until(lambda: any("Could not edit the board" in line for line in wire.log), 30)
        assert "70 miles" not in text(board)
        assert "70 miles" in text((await wire.slash(ann, "map")).message)

        await restart_as_if_much_later(wire)
        assert await wire.until(lambda: "70 miles" in text(board), 20)
        assert list(board.files) == ["hometowns.png", "relationships.png"]
        assert not wire.violations


async def test_a_board_wakes_an_archived_thread_with_only_what_the_bot_may_post_there():
    async with Wire("bot.cli:main", "run") as wire:
        gm, ann = await begin(wire)
        thread = wire.thread("maps")
        wire.deny(wire.general, "attach_files")
        await wire.slash(gm, "gm board", None, thread)
        await wire.slash(gm, "gm hometown", {"name": "Saltwell", "distance": "70 miles"})
        wire.edit_thread(thread, archived=True)
        await restart_as_if_much_later(wire)
        assert await wire.until(lambda: "70 miles" in str(wire.history(thread, ann)), 20)
        assert (thread["thread_metadata"]["archived"], wire.violations) == (False, [])
