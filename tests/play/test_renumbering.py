"""Correcting the session number takes that session's play along."""

import re

import pytest

from tests.exports.campaigns import write_chronicle
from tests.play.scheduling import number
from tests.whole import snapshot


async def session_with(server, npc):
    if number(server):
        await server.gm.do("session end")
    await server.gm.do("session start")
    await server.gm.do("npc add", name=npc)


async def correct_to(server, value):
    form = await server.gm.choose(await server.gm.do("gm correct"), "Session number")
    return await server.gm.fill(form, {"New value": str(value)})


async def filed(server):
    """Return each session's NPCs, having checked that `/recap`, `/log` and the chronicle agree."""
    (listing,) = await server.bot.store.directory.in_server(server.guild.id)
    story = write_chronicle(*await snapshot(server.bot.store, listing)).partition("## The story so far")[0]
    parts = re.split(r"^## Session (\d+)$", story, flags=re.M)
    chapters, found = dict(zip(map(int, parts[1::2]), parts[2::2], strict=True)), {}
    assert max(chapters) <= max(number(server), 1)
    for session in range(1, max(number(server), 1) + 1):
        sources = [await server.ann.do(command, session=session) for command in ("recap", "log")]
        names = {
            tuple(npc for npc in ("Rook", "Wren", "Moth", "Lark") if npc in source)
            for source in (*sources, chapters.get(session, ""))
        }
        (found[session],) = names
    return {session: npcs for session, npcs in found.items() if npcs}


@pytest.fixture
async def two_sessions(server):
    await server.begin("wastes", players=1)
    await session_with(server, "Rook")
    await session_with(server, "Wren")
    return server


async def test_a_lower_number_leaves_nothing_behind_for_the_next_session(two_sessions):
    await correct_to(two_sessions, 1)
    await session_with(two_sessions, "Moth")
    assert await filed(two_sessions) == {1: ("Rook", "Wren"), 2: ("Moth",)}


async def test_a_higher_number_keeps_the_session_in_one_piece(two_sessions):
    await correct_to(two_sessions, 4)
    await two_sessions.gm.do("npc add", name="Moth")
    await session_with(two_sessions, "Lark")
    assert await filed(two_sessions) == {1: ("Rook",), 4: ("Wren", "Moth"), 5: ("Lark",)}


@pytest.mark.parametrize("value", [1, 4])
async def test_undo_files_it_as_it_was(two_sessions, value):
    await correct_to(two_sessions, value)
    await two_sessions.gm.do("gm undo")
    assert await filed(two_sessions) == {1: ("Rook",), 2: ("Wren",)}


@pytest.mark.parametrize("started", [False, True])
async def test_play_before_the_first_start_goes_along_with_session_one(server, started):
    await server.begin("wastes", players=1)
    await server.gm.do("npc add", name="Rook")
    if started:
        await server.gm.do("session start")
    await correct_to(server, 3)
    assert await filed(server) == {3: ("Rook",)}
    await server.gm.do("gm undo")
    assert await filed(server) == {1: ("Rook",)}


async def test_what_outlasts_an_undone_start_goes_back_to_the_session_before(two_sessions):
    await two_sessions.gm.do("session end")
    await two_sessions.gm.do("session start")
    await two_sessions.gm.do("campaign rename", name="Lark")
    asked = await two_sessions.gm.do("gm undo")
    await two_sessions.gm.press(asked, asked.last.buttons[0])
    assert two_sessions.rows("SELECT DISTINCT session FROM log WHERE events LIKE '%Lark%'") == [(2,)]


async def test_a_number_below_the_session_before_is_refused(two_sessions):
    await session_with(two_sessions, "Moth")
    await two_sessions.gm.refused(correct_to(two_sessions, 1), "before this one is session 2")
