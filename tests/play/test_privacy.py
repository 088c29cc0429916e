import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import discord
import pytest

from bot.store.erasure import delete_campaign, finish_erasing, forget_user
from bot.store.vacuum import QUIET, vacuum_is_due
from rules.common.characters import set_status
from rules.common.npcs import Note, write_note
from rules.haunted.lists import TableList
from rules.haunted.sheet import HauntedSettings
from rules.people import Person
from rules.table import Actor
from rules.wastes.state import Hometown
from rules.wastes.travellers import set_home
from rules.words import Words
from tests.play.erasing import left_for_good, on_disk


async def forget(user):
    return await user.press(await user.do("forget-me"), "Forget me")


def damage(server, where):
    with closing(sqlite3.connect(server.path, isolation_level=None)) as db:
        db.execute(f"UPDATE records SET body = '{{' WHERE campaign = 1 AND {where}")


async def test_deleting_asks_first_and_then_leaves_nothing_in_the_files(wastes):
    await wastes.gm.do("gm note", text="Numbat")
    before = wastes.dump()
    question = await wastes.gm.do("campaign delete")
    assert question.private
    assert "Nothing was erased" in await wastes.gm.press(question, "Keep everything")
    assert wastes.dump() == before
    words = ["Numbat", "Dust", "Cinder", wastes.gm.id, wastes.ann.id]
    assert on_disk(wastes, *words) == words

    await wastes.gm.press(await wastes.gm.do("campaign delete"), "Delete for good")
    assert not on_disk(wastes, *words)
    assert "deleted the campaign Dust" in wastes.posts()[-1]
    await wastes.ann.refused(wastes.ann.press(wastes.posts()[0], "Join"), "no longer")
    assert "Dust" in await wastes.ann.do("campaign create", game="wastes", name="Dust")


async def test_only_a_gm_or_manage_server_deletes_and_that_is_checked_again_at_the_press(wastes):
    await wastes.ann.refused(wastes.ann.do("campaign delete"), "Only a GM")
    question = await wastes.gm.do("campaign delete")
    await wastes.gm.do("campaign gm hand-over", user=wastes.ann)
    await wastes.gm.refused(wastes.gm.press(question, "Delete for good"), "Only a GM")


async def test_a_manager_deletes_by_name_from_anywhere_and_the_table_is_told(wastes):
    office = wastes.guild.create_text_channel("office")
    admin = wastes.user("admin", manages_server=True, channel=office)
    await admin.press(await admin.do("campaign delete", name="dust"), "Delete for good")
    assert not wastes.rows("SELECT 1 FROM campaigns")
    for channel in (office, wastes.channel):
        assert f"<@{admin.id}> deleted the campaign Dust, with Manage Server" in wastes.posts(channel)[-1]


@pytest.mark.parametrize(("where", "manager"), [("kind = 'person'", False), ("1", True)])
async def test_a_damaged_campaign_can_be_deleted(wastes, where, manager):
    damage(wastes, where)
    await wastes.restart()
    user = wastes.user("admin", manages_server=True) if manager else wastes.gm
    await user.press(await user.do("campaign delete"), "Delete for good")
    assert not on_disk(wastes, "Cinder")


async def test_what_a_reader_keeps_in_the_files_goes_once_it_has_finished(wastes):
    with closing(sqlite3.connect(wastes.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM log").fetchall()
        assert "could not be cleared" in await forget(wastes.ann)
    await wastes.bot.cogs["Privacy"].do_chores(discord.utils.utcnow())
    assert not on_disk(wastes, wastes.ann.id)


async def test_a_deletion_says_so_if_a_reader_keeps_traces_in_the_files(wastes):
    with closing(sqlite3.connect(wastes.path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM log")
        reply = await wastes.gm.press(await wastes.gm.do("campaign delete"), "Delete for good")
    assert "could not be cleared" in reply


async def test_a_forgotten_player_is_in_none_of_the_files_and_the_others_play_on(wastes):
    dee, towns = wastes.user("dee"), wastes.stored().all(Hometown)
    form = {"Name": "Quokka", "Stronger stat": "Social", "Hometown": "Wombat", "About it": "Numbat"}
    await dee.fill(await dee.do("join"), form)
    wastes.load(6, 1)
    await dee.do("create-space", amount="16 ft", target="Dingo")
    await dee.do("create-space", amount="2 ft", target="Bilby")
    await wastes.gm.do("gm hometown", name="Wombat", distance="60 miles", why="A flood")
    pc, words = wastes.id_of("Quokka"), ["Quokka", "Wombat", "Numbat", "Dingo", "Bilby", dee.id]
    interactions = wastes.rows("SELECT seq FROM log WHERE user = ?", str(dee.id))
    question = await dee.do("forget-me")
    assert question.private
    assert on_disk(wastes, *words) == words

    assert "erased from 1 campaign" in await dee.press(question, "Forget me")
    assert not on_disk(wastes, *words)
    assert set(interactions) <= set(wastes.rows("SELECT seq FROM log WHERE interaction IS NULL AND user = ''"))
    assert wastes.stored().get(Person, pc) == Person(id=pc, name=Words(f"PC {pc}"), status="gone", has_rolled=True)
    assert wastes.stored().all(Hometown) == towns
    assert "A flood" in await wastes.ann.do("log")
    assert f"PC {pc} joins" in await wastes.ann.do("recap")
    await wastes.gm.refused(wastes.gm.do("gm undo"), "an erasure")
    wastes.load(3, 3)
    assert "Created: 16 ft" in await wastes.ann.do("create-space", amount="16 ft", target="the well")
    assert "holds anything of yours" in await forget(dee)


async def test_a_draft_is_forgotten_without_ending_anyones_undo(haunted):
    dee = haunted.user("dee")
    await dee.do("join", name="Quokka")
    assert on_disk(haunted, "Quokka")
    await forget(dee)
    assert not on_disk(haunted, "Quokka", dee.id)
    assert "Undone" in await haunted.gm.do("gm undo")


async def test_a_pc_who_was_passed_on_stays_in_play_under_a_number(haunted):
    await haunted.ann.do("join", name="Quokka", quick=True)
    await haunted.ann.do("satisfaction", why="Numbat")
    await haunted.ann.do("character pass", to=haunted.ben)
    pc = haunted.id_of("Quokka")
    await forget(haunted.ann)
    assert not on_disk(haunted, "Quokka", "Numbat", haunted.ann.id)
    kept = haunted.stored().get(Person, pc)
    assert (kept.name, kept.player, kept.status) == (f"PC {pc}", str(haunted.ben.id), "active")


async def test_a_sole_gm_is_forgotten_in_every_campaign_of_this_server_and_a_manager_takes_over(wastes):
    gm, elsewhere = wastes.gm, wastes.env.create_guild("Elsewhere")
    await gm.do("npc add", name="Quokka", hidden=True, about="Numbat")
    second = gm.at(wastes.guild.create_text_channel("second"))
    await second.do("campaign create", game="haunted", name="Wombat")
    await second.do("campaign archive")
    stranger = wastes.user("x", guild=elsewhere, channel=elsewhere.create_text_channel("far"))
    await stranger.do("campaign create", game="wastes", name="Far")
    await stranger.do("campaign gm add", user=wastes.user("y", guild=elsewhere))
    far = wastes.stored(3)

    assert "Campaign 1 and Campaign 2 with no GM" in await forget(gm)
    assert not on_disk(wastes, "Dust", "Wombat", "Quokka", "Numbat", gm.id)
    assert wastes.stored(2).cover.archived
    assert wastes.stored(3) == far
    admin = wastes.user("admin", manages_server=True)
    await admin.do("campaign take-over")
    assert "Dunes" in await admin.do("campaign rename", name="Dunes")


async def test_a_damaged_campaign_is_named_and_keeps_nobody_in_the_others(wastes, errors):
    await wastes.ann.at(wastes.guild.create_text_channel("b")).do("campaign create", game="wastes", name="Wombat")
    damage(wastes, "kind = 'hometown'")
    await wastes.restart()
    reply = await forget(wastes.ann)
    assert "Not erased from Dust" in reply
    assert not on_disk(wastes, "Wombat")
    assert "damaged" in errors.pop()


@pytest.mark.parametrize("how", ["forgotten", "deleted"])
async def test_no_page_that_sqlite_has_rearranged_keeps_a_stale_copy(server, how):
    gate, store, rng = server.bot.gate, server.bot.store, random.Random(0)
    await server.gm.do("campaign create", game="wastes", name="Wombat")
    await server.ann.at(server.guild.create_text_channel("b")).do("campaign create", game="wastes", name="Dust")
    theirs, other = await store.directory.in_server(server.guild.id)
    for nth in range(800):
        listing, user, word = rng.choice(((theirs, server.gm, "Wombat "), (other, server.ann, "Other ")))
        text = f"{nth} {word * rng.randint(1, 40)}"
        await gate.apply(listing, Actor(str(user.id)), lambda table, text=text: write_note(table, text))
    if how == "forgotten":
        await forget_user(store, theirs, str(server.gm.id), discord.utils.utcnow())
    else:
        await delete_campaign(store, theirs)
    assert await finish_erasing(store)
    assert await left_for_good(server, "Wombat", server.gm.id, "Other") == ["Other"]


async def test_whoever_erases_is_told_how_long_traces_can_stay(wastes):
    for user, command, button in (
        (wastes.ann, "forget-me", "Forget me"),
        (wastes.gm, "campaign delete", "Delete for good"),
    ):
        question = await user.do(command)
        assert "for up to two days" in question
        assert "within two days" in await user.press(question, button)


async def test_a_restart_loses_neither_the_checkpoint_nor_the_vacuum_that_is_owed(wastes):
    (listing,) = await wastes.bot.store.directory.in_server(wastes.guild.id)
    assert not await vacuum_is_due(wastes.bot.store.database, time.time() + QUIET)
    with closing(sqlite3.connect(wastes.path)) as other:  # The last connection to close would empty the log.
        other.execute("SELECT 1 FROM meta").fetchall()
        await forget_user(wastes.bot.store, listing, str(wastes.ben.id), discord.utils.utcnow())
        await wastes.restart()
        await wastes.bot.cogs["Privacy"].do_chores(discord.utils.utcnow())
        assert str(wastes.ben.id).encode() not in Path(f"{wastes.path}-wal").read_bytes()  # noqa: ASYNC240
    assert await vacuum_is_due(wastes.bot.store.database, time.time() + QUIET)


async def test_a_forgotten_gms_lists_and_usual_jump_give_way_to_the_games_own(haunted):
    await haunted.gm.do("campaign gm add", user=haunted.cat)
    await haunted.gm.do("campaign settings", setting="usual-jump", value="two weeks")
    await haunted.gm.do("campaign settings", setting="all-outlooks", value="on")
    await haunted.gm.fill(await haunted.gm.do("gm list", name="Seek Facts"), {"One item a line": "Aa?\nBb?\nCc?"})
    await haunted.cat.fill(await haunted.cat.do("gm list", name="Share Space"), {"One item a line": "Dd?"})
    await forget(haunted.gm)
    stored = haunted.stored()
    assert [each.items for each in stored.all(TableList)] == [("Dd?",)]
    assert stored.one(HauntedSettings) == HauntedSettings(all_outlooks=True)


async def test_typed_numbers_are_erased_and_the_bots_own_stay(wastes):
    await wastes.gm.do("campaign gm add", user=wastes.cat)
    await wastes.gm.do("npc add", name="1984")
    await wastes.gm.do("gm note", text="471")
    await wastes.gm.do("gm note", text="off")
    await wastes.gm.do("campaign settings", setting="ending-social", value="471")
    await wastes.gm.do("campaign settings", setting="typed-dice", value="off")
    await forget(wastes.gm)
    stored, log = wastes.stored(), await wastes.cat.do("log")
    assert [person.name[:3] for person in stored.all(Person) if person.npc] == ["NPC"]
    assert [note.text[:7] for note in stored.all(Note)] == ["(erased"] * 2
    assert "ending-social: 6 → 471" in log
    assert "typed-dice is now off" in log


async def test_a_pc_whose_hometown_was_erased_can_be_read_revived_and_given_another(wastes):
    dee = wastes.user("dee")
    await dee.fill(await dee.do("join"), {"Name": "Quokka", "Stronger stat": "Social", "Hometown": "Wombat"})
    pc, question = wastes.id_of("Quokka"), await dee.do("forget-me")
    assert "What stays" in question
    await dee.press(question, "Forget me")
    (listing,) = await wastes.bot.store.directory.in_server(wastes.guild.id)
    gate, gm, town = wastes.bot.gate, Actor(str(wastes.gm.id)), wastes.stored().all(Hometown)[0]
    await gate.apply(listing, gm, lambda table: set_status(table, pc, "active"))
    assert "From" not in await wastes.ann.do("sheet", who=f"PC {pc}")
    await gate.apply(listing, gm, lambda table: set_home(table, pc, town))
    assert f"From {town.name}" in await wastes.ann.do("sheet", who=f"PC {pc}")
