import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from bot.demo import transcript
from bot.demo.stage import staged
from tests.demo.driver import loaded
from tests.demo.playing import every_view, press, save_as_released, send
from tests.demo.process import asked, fetched
from tests.simulated import Reply


async def test_a_demo_saved_by_the_first_release_opens_with_its_roll_and_its_board(path):
    save_as_released(path)
    async with staged("wastes", path, die=loaded()) as (game, url):
        assert "Live board" in await fetched(url)
        assert "**The Salt Road** is as you left it" in await fetched(url)
        card, (ash, bram, _) = game.world.table.history()[-1], game.world.players
        assert "That is for Ash’s player" in Reply(await bram.click(card, label="Accept")).text
        assert "19.2 ft" in Reply(await ash.click(card, label="Accept"))


async def test_every_seat_sees_after_two_restarts_just_what_it_saw_before(path):
    async with staged("wastes", path) as (game, url):
        await send(url, "/map")
        await send(url, "/help")
        await asked(url, "do", kind="send", text="Notes", files=[{"name": "my notes.txt", "content": "aGk="}])
        thread = await asked(url, "do", kind="thread", name="Aside", private=True)
        await send(url, "/say Between us", **thread)
        before = await every_view(game, url)
    for _ in range(2):
        async with staged("wastes", path) as (game, url):
            await asked(url, "do", kind="visit")
            assert await every_view(game, url) == before


async def test_a_private_card_from_before_a_restart_still_works(path):
    async with staged("wastes", path) as (_, url):
        question = await send(url, "/create-space amount:1 target:Stranger dice:3 3")
        assert question["private"]
    async with staged("wastes", path) as (_, url):
        await press(url, question, "Add as an NPC and roll")
        assert "between **Ash** and **Stranger**" in await fetched(url)


async def test_a_pick_that_opens_a_form_clears_its_menu_with_no_complaint(path, caplog):
    async with staged("wastes", path) as (_, url):
        opening = (await asked(url, "view"))["messages"][-1]
    async with staged("wastes", path) as (_, url):
        menu = opening["components"][-1]["components"][0]["custom_id"]
        answer = await asked(url, "do", kind="press", message=opening["id"], control=menu, values=["answer"])
        assert answer["form"]["title"] == "Yes or no?"
        assert (await asked(url, "view"))["messages"][-1] == opening
    assert "Could not" not in caplog.text


async def test_a_card_from_before_a_restart_goes_on_following_the_game(path):
    async with staged("wastes", path) as (_, url):
        roll = await send(url, "/create-space amount:16 ft target:the bandit dice:5 2")
    async with staged("wastes", path) as (game, url):
        await send(url, "/gm hometown name:Saltwell distance:77 miles", seat=str(game.world.gm.id))
        (card,) = (each for each in (await asked(url, "view"))["messages"] if each["id"] == roll["id"])
        assert "77 miles → 154 miles" in card["embeds"][0]["description"]


async def test_a_message_kept_in_the_story_is_known_again_after_a_restart(path):
    async with staged("wastes", path) as (_, url):
        keep = {"kind": "menu", "command": "Keep in the story", "message": (await send(url, "The well is dry."))["id"]}
        await asked(url, "do", **keep)
    async with staged("wastes", path) as (_, url):
        assert "in the story already" not in await fetched(url)
        await asked(url, "do", **keep)
        assert "in the story already" in await fetched(url)


async def test_only_the_newest_messages_and_their_files_outlast_a_restart(path, monkeypatch):
    monkeypatch.setattr(transcript, "KEPT", 2)
    async with staged("wastes", path) as (_, url):
        for name, content in (("one", "MQ=="), ("two", "Mg=="), ("three", "Mw==")):
            await asked(url, "do", kind="send", text=name, files=[{"name": name, "content": content}])
    async with staged("wastes", path) as (_, url):
        assert [each["content"] for each in (await asked(url, "view"))["messages"]] == ["two", "three"]
    with closing(sqlite3.connect(f"{path}.channels")) as db:
        assert sorted(db.execute("SELECT content FROM files")) == [(b"2",), (b"3",)]


async def test_the_same_moves_count_again_at_every_start(path):
    for expected in (1, 2, 3):
        async with staged("haunted", path) as (_, url):
            assert f"{expected - 1} → {expected}" in str(await send(url, "/satisfaction"))


async def test_the_ids_that_saved_games_hold_never_change(path):
    async with staged("wastes", path) as (game, _):
        world = game.world
        held = [world.guild, world.table, world.gm, *world.players, *world.examples.values()]
        ids = [game.bot.application_id, *(each.id for each in held)]
    assert [each - 1456074443980800000 for each in ids] == [0, 2, 5, 6, 7, 8, 9, 10, 11]


async def test_an_unlinked_channel_stays_empty_for_a_campaign_of_ones_own(path):
    async with staged("wastes", path) as (game, url):
        await send(url, "/campaign unlink", seat=str(game.world.gm.id))
    async with staged("wastes", path) as (game, _):
        made = await game.world.players[2].slash(game.world.table, "campaign create", game="haunted", name="Mine")
        assert "Join" in Reply(made).buttons


async def test_a_live_board_goes_on_following_the_game(path):
    async with staged("wastes", path) as (game, url):
        await send(url, "/gm board", seat=str(game.world.gm.id))
    async with staged("wastes", path) as (game, url):
        await send(url, "/gm hometown name:Saltwell distance:77 miles", seat=str(game.world.gm.id))
        await game.pass_time(timedelta(minutes=2))
        (board,) = (each for each in (await asked(url, "view"))["messages"] if "· Live board" in str(each))
        assert "77 miles" in board["embeds"][0]["description"]


async def test_the_clock_is_the_present_and_runs(path, monkeypatch):
    monkeypatch.setattr("bot.demo.game.TICK", 0.01)
    before = datetime.now(UTC) - timedelta(seconds=1)
    async with staged("wastes", path) as (game, _):
        began, stop = game.world.env.now(), asyncio.Event()
        asyncio.get_running_loop().call_later(0.1, stop.set)
        await game.keep_time(until=stop)
        assert before < began < game.world.env.now() <= datetime.now(UTC) + timedelta(milliseconds=1)
