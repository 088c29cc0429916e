from itertools import permutations

import pytest

from rules.campaign import Session
from rules.haunted.distances import gap_between

NAMES = ("Mara", "Theo", "Ines")


@pytest.fixture(params=["wastes", "haunted"])
async def table(request, server):
    return await server.begin(request.param)


def session(server):
    found = server.stored().one(Session)
    return found.number, found.running


def counts(server, names=NAMES):
    campaign, ids = server.stored(), [server.id_of(name) for name in names]
    return [gap_between(campaign, *pair).count for pair in permutations(ids, 2)]


async def roll(server):
    await server.ann.do("roll physical" if server.stored().game.id == "wastes" else "roll smart", dice="6 6")


async def second_session(server, **options):
    await server.gm.do("session start")
    await server.gm.do("session end")
    return await server.gm.do("session start", **options)


async def test_a_session_starts_in_public_and_ends_with_its_recap(table):
    started = await table.gm.do("session start")
    assert "Session 1" in started
    assert not started.private
    assert session(table) == (1, True)

    await roll(table)
    recap = await table.gm.do("session end")
    assert "Session 1: the recap" in recap
    assert "1 roll." in recap
    assert not recap.private
    assert session(table) == (1, False)


async def test_only_a_running_session_can_end(table):
    await table.gm.refused(table.gm.do("session end"), "No session is running")


async def test_a_player_can_neither_start_nor_end_one(table):
    await table.ann.refused(table.ann.do("session start"), "Only a GM")
    await table.gm.do("session start")
    await table.ann.refused(table.ann.do("session end"), "Only a GM")


async def test_starting_while_one_runs_asks_first(table):
    await table.gm.do("session start")
    asked = await table.gm.refused(table.gm.do("session start"), "Session 1 is still running")
    await table.gm.press(asked, "Start session 2")
    assert session(table) == (2, True)
    assert "Session 2" in table.posts()[-1]


async def test_two_confirmations_start_one_session(table):
    await table.gm.do("session start")
    first, second = await table.gm.do("session start"), await table.gm.do("session start")
    await table.gm.press(first, "Start session 2")
    await table.gm.refused(table.gm.press(second, "Start session 2"), "Session 2 has started since then")
    assert session(table) == (2, True)


async def test_a_confirmation_is_refused_to_someone_who_has_stopped_being_a_gm(table):
    await table.gm.do("session start")
    asked = await table.gm.do("session start")
    await table.gm.do("campaign gm hand-over", user=table.ann)
    await table.gm.refused(table.gm.press(asked, "Start session 2"), "Only a GM")


@pytest.mark.parametrize("number", [1, 2])
async def test_after_early_play_the_gm_says_which_session_this_is(table, number):
    await roll(table)
    asked = await table.gm.refused(table.gm.do("session start"), "You have played already")
    again = await table.gm.do("session start")
    await table.gm.press(asked, f"Session {number}")
    await table.gm.refused(table.gm.press(again, "Session 2"), "has started since then")
    assert session(table) == (number, True)
    if table.stored().game.jumps_in_time:
        assert counts(table) == [number] * 6


async def test_no_session_starts_while_the_game_is_paused(table):
    await table.ann.do("pause")
    await table.gm.refused(table.gm.do("session start"), "paused")


async def test_the_wastes_have_no_time_jump(wastes):
    await wastes.gm.refused(wastes.gm.do("session start", jump="three weeks"), "has no time jump")
    started = await second_session(wastes)
    assert "Time passes" not in started
    assert not started.pings


async def test_the_first_session_has_no_jump(haunted):
    assert "Time passes" not in await haunted.gm.do("session start")
    assert counts(haunted) == [1] * 6


async def test_a_later_start_jumps_once_and_asks_every_player(haunted):
    started = await second_session(haunted, jump="three weeks")
    assert "Time passes: three weeks" in started
    assert counts(haunted) == [2] * 6
    assert started.pings == {haunted.ann.id, haunted.ben.id, haunted.cat.id}
    assert "Answer mine" in started.buttons


async def test_the_span_typed_survives_the_question(haunted):
    await haunted.gm.do("session start")
    await haunted.gm.press(await haunted.gm.do("session start", jump="1:30, *give* or take"), "Start session 2")
    assert "Time passes: 1:30, *give* or take" in haunted.posts()[-1]
    assert counts(haunted) == [2] * 6


async def test_the_jump_takes_in_away_pcs_and_leaves_out_gone_ones(haunted):
    await haunted.ben.do("character away")
    asked = await haunted.cat.do("character retire")
    await haunted.cat.press(asked, asked.buttons[0])
    with_ines = counts(haunted, ("Mara", "Ines")) + counts(haunted, ("Theo", "Ines"))
    started = await second_session(haunted)
    assert counts(haunted, ("Mara", "Theo")) == [2, 2]
    assert counts(haunted, ("Mara", "Ines")) + counts(haunted, ("Theo", "Ines")) == with_ines
    assert started.pings == {haunted.ann.id}


async def test_undoing_a_start_takes_back_its_jump(haunted):
    await second_session(haunted)
    await haunted.gm.do("gm undo")
    assert session(haunted) == (1, False)
    assert counts(haunted) == [1] * 6


async def test_a_jump_typed_for_the_first_session_is_refused(haunted):
    await haunted.gm.refused(haunted.gm.do("session start", jump="a week"), "The first session has no jump")


@pytest.mark.parametrize("number", [1, 2])
async def test_the_question_of_which_session_says_what_becomes_of_a_jump(haunted, number):
    await roll(haunted)
    asked = await haunted.gm.refused(haunted.gm.do("session start", jump="a week"), "choosing it leaves yours out")
    await haunted.gm.press(asked, f"Session {number}")
    assert session(haunted) == (number, True)
    assert ("Time passes: a week" in haunted.posts()[-1]) == (number == 2)
