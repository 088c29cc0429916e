"""The live board."""

import pytest

from bot.jobs import render_queue
from tests.play.mapping import after, files, orders, shown

__all__ = ["orders"]


async def put_up(server, gm=None):
    gm = gm or server.gm
    reply = await gm.do("gm board")
    assert reply.private
    return server.posts(gm.channel)[-1]


async def move(server, miles, gm=None):
    await (gm or server.gm).do("gm hometown", name="Saltwell", distance=f"{miles} miles")


def boards(server, channel=None):
    return [post for post in server.posts(channel) if "Live board" in post]


async def test_a_board_follows_play_but_is_edited_at_most_once_a_minute(wastes):
    board = await put_up(wastes)
    assert shown(board) == ["hometowns.png", "relationships.png"]
    await move(wastes, 70)
    await after(wastes, seconds=55)
    assert "70 miles" not in board
    await after(wastes, seconds=65)
    assert "Saltwell: 70 miles" in board
    assert "Saltwell, 70 miles" in files(board)["hometowns.png"].description

    await move(wastes, 80)
    await wastes.restart()
    await after(wastes, seconds=120)
    assert "80 miles" not in boards(wastes)[0]
    await after(wastes, seconds=140)
    assert "80 miles" in boards(wastes)[0]


async def test_only_a_gm_posts_or_stops_a_board(wastes):
    await wastes.ann.refused(wastes.ann.do("gm board"), "Only a GM")
    await wastes.gm.refused(wastes.gm.do("gm board", stop=True), "has no board")
    await put_up(wastes)
    await wastes.ann.refused(wastes.ann.do("gm board", stop=True), "Only a GM")
    assert "The board is down" in await wastes.gm.do("gm board", stop=True)
    assert (boards(wastes), wastes.rows("SELECT * FROM boards")) == ([], [])


async def test_posting_again_moves_the_board(wastes):
    await put_up(wastes)
    wall = wastes.guild.create_text_channel("wall")
    board = await put_up(wastes, wastes.gm.at(wall))
    await move(wastes, 70)
    await after(wastes, minutes=2)
    assert "70 miles" in board
    assert boards(wastes) == []


async def test_a_deleted_board_is_forgotten_and_not_posted_again(wastes):
    board = await put_up(wastes)
    await wastes.bot.get_partial_messageable(wastes.channel.id).get_partial_message(board.message.id).delete()
    await move(wastes, 70)
    await after(wastes, minutes=2)
    assert (boards(wastes), wastes.rows("SELECT * FROM boards")) == ([], [])


@pytest.mark.parametrize(("status", "code", "minutes"), [(403, 50001, 30), (400, 30046, 5)])
async def test_a_board_that_cannot_be_edited_rests_and_stops_no_other(wastes, status, code, minutes):
    other = wastes.ben.at(wastes.guild.create_text_channel("other"))
    await other.do("campaign create", game="wastes", name="Salt")
    barred, free = await put_up(wastes), await put_up(wastes, other)
    await move(wastes, 70)
    await move(wastes, 90, other)
    wastes.env.inject_error("PATCH", f"/channels/{wastes.channel.id}/messages/*", status=status, code=code)

    await after(wastes, minutes=2)
    assert "90 miles" in free
    await after(wastes, minutes=1 + minutes)
    assert "70 miles" not in barred
    await after(wastes, minutes=3 + minutes)
    assert "70 miles" in barred


async def test_an_archived_campaigns_board_rests_until_it_is_back(wastes):
    board = await put_up(wastes)
    await move(wastes, 70)
    await wastes.gm.do("campaign archive")
    await after(wastes, minutes=2)
    assert "70 miles" not in board
    await wastes.gm.refused(wastes.gm.do("gm board"), "archived")
    await wastes.gm.do("campaign unarchive")
    await after(wastes, minutes=3)
    assert "70 miles" in board


async def test_a_secret_does_not_so_much_as_edit_the_board(wastes):
    board = await put_up(wastes)
    await wastes.gm.do("npc add", name="Warden", hidden=True)
    await after(wastes, minutes=2)
    assert not wastes.env.backend.get_message(wastes.channel.id, board.message.id).edited_timestamp


async def test_hiding_an_npc_takes_them_off_the_board_even_if_drawing_fails(wastes, orders, monkeypatch, errors):
    await wastes.gm.do("npc add", name="Tinker")
    board = await put_up(wastes)
    assert "Tinker" in board
    await wastes.gm.do("npc hide", who="Tinker")
    with monkeypatch.context() as patch:
        patch.setattr(render_queue, "paint", lambda *_: 1 / 0)
        await after(wastes, minutes=2)
    errors.clear()
    assert "Tinker" not in board
    assert "relationships.png" not in files(board)

    await after(wastes, minutes=8)
    assert "Tinker" not in files(board)["relationships.png"].description


async def forget(user):
    await user.press(await user.do("forget-me"), "Forget me")


async def test_the_board_forgets_a_player_who_asks(wastes):
    await wastes.ann.do("join", quick=True, name="Quillon")
    board = await put_up(wastes)
    assert "Quillon" in board
    await forget(wastes.ann)
    await after(wastes, minutes=2)
    assert "Quillon" not in board


@pytest.mark.parametrize("archived", [False, True])
async def test_the_board_forgets_the_words_of_a_player_who_had_already_left(wastes, archived):
    dan = wastes.user("dan")
    await wastes.gm.do("campaign gm add", user=dan)
    await dan.do("gm hometown", name="Quillon", distance="9 miles")
    await wastes.gm.do("campaign gm remove", user=dan)
    board = await put_up(wastes)
    assert "Quillon" in board
    if archived:
        await wastes.gm.do("campaign archive")
    await forget(dan)
    await after(wastes, minutes=2)
    assert "Quillon" not in board
