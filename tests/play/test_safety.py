"""The pause, lines and veils: open to anyone at the table, and anonymous."""

import logging

import pytest

from rules.boundaries import Safety
from tests.play.haunted.wired import WiredTable
from tests.play.story.telling import thread
from tests.wire import Wire


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_nothing_stored_logged_or_posted_names_who_asked(server, game, caplog):
    await server.begin(game)
    caplog.set_level(logging.INFO)
    before = server.dump()
    for command, topic in [("pause", ""), ("safety resume", ""), ("safety veil", "Moths"), ("safety line", "Moths")]:
        posts = len(server.posts())
        reply = await server.ben.do(command, **({"topic": topic} if topic else {}))
        assert all(each.private for each in reply.all)
        (post,) = server.posts()[posts:]
        assert (topic in post, str(server.ben.id) in post.markdown) == (True, False)
    (new,) = set(server.dump()) - set(before)
    assert ("Moths" in new, str(server.ben.id) in new + caplog.text) == (True, False)
    assert [each.sort for each in server.stored().one(Safety).boundaries] == ["line"]


async def test_a_pause_refuses_play_keeps_the_dice_and_outlasts_a_restart(haunted):
    ann, ben = haunted.ann, haunted.ben
    roll, prompt = await ann.do("roll smart", dice="1 2"), await ben.do("move", name="Violence")
    await haunted.user("onlooker").do("pause")
    paused = haunted.posts()[-1]
    await haunted.restart()
    await ben.refused(ben.do("roll smart"), "paused")
    await ben.refused(ben.press(roll, "Help"), "paused")
    await ann.refused(ann.press(roll, "Accept"), "paused")
    await ben.refused(ben.press(prompt, "Fight back"), "paused")
    await ann.refused(ann.do("pause"), "is paused")
    await haunted.cat.press(paused, "Resume")
    await ann.press(roll, "Accept")
    assert "3 · Miss\n" in roll


async def test_a_pause_from_another_channel_is_posted_at_the_table(haunted):
    aside = haunted.guild.create_text_channel("aside")
    await haunted.ann.at(aside).do("pause")
    assert ("paused the game" in haunted.posts()[-1], haunted.posts(aside)) == (True, [])


async def test_a_line_is_not_softened_to_a_veil_and_only_the_table_removes_it(haunted):
    ann, stranger = haunted.ann, haunted.user("onlooker")
    await ann.do("safety line", topic="Moths")
    await ann.refused(ann.do("safety veil", topic="moths"), "already a line")
    assert "Moths" in await haunted.ben.do("safety list")
    await stranger.refused(stranger.do("safety remove", topic="Moths"), "players and GMs")
    await haunted.ben.do("safety remove", topic="Moths")
    assert haunted.stored().one(Safety).boundaries == ()


async def test_the_post_is_no_reply_and_a_pause_holds_where_posting_is_forbidden():
    async with Wire("spacebetween", "run", env={"RATE_LIMIT": 0}) as wire:
        table = await WiredTable(wire).begin()
        await table.ann.do("safety line", topic="Moths")
        await wire.until(lambda: "Moths" in table.posts()[-1])
        assert table.ann.user["id"] not in str(table.posts()[-1].message)
        wire.deny(table.channel, "send_messages")
        answer = await table.ann.do("pause")
        assert await wire.until(lambda: "has not been told" in answer)
        assert (answer.private, table.stored().one(Safety).paused) == (True, True)
        assert not [line for line in wire.log if table.ann.user["id"] in line or answer.reply.payload["id"] in line]


async def test_a_pause_and_its_end_are_announced_in_every_thread_with_a_live_scene(wastes):
    old, well, aside, unused = [await thread(wastes, name, private=name == "b") for name in "xabc"]
    await wastes.gm.do("session start")
    await wastes.ann.at(old).do("say", text="Once")
    await wastes.gm.do("session end")
    await wastes.gm.do("session start")
    await wastes.ann.at(well).do("scene", title="The well")
    await wastes.ben.at(aside).do("say", text="Psst")
    await wastes.cat.do("pause")
    await wastes.cat.do("safety resume")
    for where, count in ((wastes.channel, 2), (well, 2), (aside, 2), (old, 0), (unused, 0)):
        assert sum("paused the game" in each or "game goes on" in each for each in wastes.posts(where)) == count
