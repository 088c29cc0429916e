"""What was erased from the game is in neither the page nor any saved file."""

import base64
import hashlib

import pytest

from bot.demo import game as running
from bot.demo.stage import staged
from tests.demo.playing import every_view, messages, press, save_as_released, send
from tests.demo.process import asked, fetched


def files_holding(path, words):
    return [each.name for each in path.parent.rglob("*") if each.is_file() and words.encode() in each.read_bytes()]


async def forget(url, **place):
    assert await press(url, await send(url, "/forget-me", **place), "Forget me", **place) == {}


async def test_a_forgotten_player_leaves_no_word_and_the_others_play_on(path):
    async with staged("wastes", path) as (game, url):
        theirs, gm = {"seat": str(game.world.players[1].id)}, {"seat": str(game.world.gm.id)}
        await send(url, "/join name:Zanzibar quick:True", **theirs)
        await send(url, "/say Zanzibar was here", **theirs)
        notes = {"name": "notes.txt", "content": base64.b64encode(b"Zanzibar's notes").decode()}
        await asked(url, "do", kind="send", text="Zanzibar chats", files=[notes], **theirs)
        await asked(url, "do", kind="thread", name="Zanzibar's thread", **theirs)
        await asked(url, "do", kind="thread", name="Ash's thread")
        await send(url, "Ash chats")
        await send(url, "/say Ash was here")
        roll = await send(url, "/create-space amount:16 ft target:the bandit dice:5 2")
        for quoting in ("/gm board", "/recap", "/find was here", "/campaign export"):
            await send(url, quoting, **gm)
    async with staged("wastes", path) as (game, url):
        drawn = {file["digest"] for each in await messages(url, **gm) for file in each["files"]}
        assert hashlib.sha256(b"Zanzibar's notes").hexdigest() in drawn
        assert files_holding(path, "Zanzibar")

        await forget(url, **theirs)

        assert "You have been erased" in str((await messages(url, **theirs))[-1])
        assert "Zanzibar" not in str(await every_view(game, url))
        assert not files_holding(path, "Zanzibar")
        assert not any(map(game.transcript.file, drawn))
        left = str(await asked(url, "view"))
        for others in ("Content note", "Ash's thread", "Ash chats", "Ash was here", "Live board"):
            assert others in left
        await press(url, roll, "Accept")
        assert "Created" in await fetched(url)


async def test_an_erasure_that_is_cut_off_is_finished_at_the_next_start(path, monkeypatch):
    async def cut_off(*_):
        """As if the process died once the bot had erased."""

    async with staged("haunted", path) as (_, url):
        await send(url, "/say Zanzibar was here")
        monkeypatch.setattr(running, "finish_erasure", cut_off)
        await forget(url)
        assert "Zanzibar" in await fetched(url)
    async with staged("haunted", path) as (_, url):
        assert "Zanzibar" not in await fetched(url)
        assert not files_holding(path, "Zanzibar")


@pytest.mark.parametrize("erasing", ["/forget-me", "/campaign delete"])
async def test_an_upgraded_demo_keeps_no_copy_and_its_visitor_can_go_on(path, erasing):
    save_as_released(path)
    async with staged("wastes", path) as (game, url):
        gm = {"seat": str(game.world.gm.id)}
        assert len(files_holding(path, "The Salt Road")) > 2

        question = await send(url, erasing, **gm)
        await press(url, question, "Forget me" if erasing == "/forget-me" else "Delete for good", **gm)

        if erasing == "/forget-me":
            assert not files_holding(path, "The Salt Road")
            assert "took over" in str(await send(url, "/campaign take-over"))
        else:
            assert not files_holding(path, "the bandit")
            assert "deleted the campaign" in await fetched(url)
    async with staged("wastes", path) as (_, url):
        assert ("It might begin like this" in await fetched(url)) == (erasing == "/campaign delete")


async def test_a_press_from_a_stale_tab_erases_nothing(path):
    async with staged("wastes", path) as (_, url):
        await send(url, "Mine to keep")
        question = await send(url, "/forget-me")
        await press(url, question, "Keep everything")
        assert await press(url, question, "Forget me") != {}
        await send(url, "/help")
        assert "Mine to keep" in await fetched(url)


async def test_only_a_private_message_can_be_dismissed_and_its_files_go_with_it(path):
    async with staged("wastes", path) as (game, url):
        before, export = await messages(url), await send(url, "/campaign export")
        assert "Only a private message" in await asked(url, "do", kind="dismiss", message=before[-1]["id"])
        await asked(url, "do", kind="dismiss", message=export["id"])
        assert await messages(url) == before
        assert [game.transcript.file(each["digest"]) for each in export["files"][:2]] == [None, None]
