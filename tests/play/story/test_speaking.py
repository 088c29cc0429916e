"""`/say`, `/scene` and Keep in the story."""

import pytest

from bot.maps.reading.journey import maps_by_session
from bot.maps.reading.wastes import WastesMaps
from bot.store.erasure import finish_erasing
from tests.play.erasing import on_disk
from tests.play.haunted.playing import every_page
from tests.play.story.telling import chat, exported, keep, recap, remove, whole_log
from tests.whole import snapshot


async def test_a_player_speaks_as_their_pc_and_a_gm_as_the_narrator_or_a_revealed_npc(haunted):
    await haunted.gm.do("npc add", name="Rosa")
    await haunted.gm.do("npc add", name="Zeb", hidden=True)
    spoken = [
        await haunted.ann.do("say", text="Is this seat taken?"),
        await haunted.gm.do("say", text="Last stop.", as_="Rosa"),
        await haunted.gm.do("say", text="The lights go out."),
    ]
    assert [(each.private, each.message.embeds[0].title) for each in spoken] == [
        (False, "Mara"),
        (False, "Rosa"),
        (False, None),
    ]
    await haunted.gm.refused(haunted.gm.do("say", text="Boo.", as_="Zeb"), "is hidden")
    await haunted.ann.refused(haunted.ann.do("say", text="Boo.", as_="Theo"), "Theo’s player")
    await haunted.ann.refused(haunted.ann.do("say", text="Boo.", as_="Rosa"), "NPC")
    assert list(await haunted.gm.suggest("say", "as")) == ["Rosa · NPC", "Mara", "Theo", "Ines"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("She *waits*.\r\n\r\n\r\nThen **runs**,\nfast.", "She *waits*.\n\nThen **runs**,\nfast."),
        ("_so_ ***very*** tired", "*so* ***very*** tired"),
        ("*one\ntwo*", "*one*\n*two*"),
        ("*un**believ**able*", "*un*\u200b***believ***\u200b*able*"),
        ("# Big\n-# small\n> quoted", "> # Big\n> -# small\n> ▎quoted"),
        ("[here](https://a.example)", "here (https\\://a.example)"),
        ("2 * 3, snake_case and *open", "2 \\* 3, snake\\_case and \\*open"),
        ("<@1234567> @everyone", "someone @\u200beveryone"),
    ],
)
async def test_a_passage_keeps_its_styles_and_pings_nobody(wastes, typed, shown):
    card = await wastes.ann.fill(await wastes.ann.do("say"), {"What you say or do": typed})
    assert (card.message.embeds[0].description, card.pings) == (shown, set())


async def test_the_longest_passage_can_be_read_whole_and_a_longer_one_is_refused(wastes):
    await wastes.ann.refused(wastes.ann.do("say", text="a" * 4001), "4,001 characters")
    assert "word " * 799 in await wastes.ann.do("say", text="word " * 800)
    card = await wastes.ann.do("say", text="[~] " * 1000)
    assert "".join(await every_page(wastes.ben, await wastes.ben.press(card, "Read it all"))).count("[~]") == 1000
    assert (await recap(wastes.ben)).count("[~]") == 1000


async def test_only_its_author_edits_a_passage_and_its_old_words_are_erased(wastes):
    card = await wastes.ann.do("say", text="Numbat, she said.")
    await wastes.ben.refused(wastes.ben.press(card, "Edit or remove"), "Only its author")
    assert list((await wastes.gm.press(card, "Edit or remove")).inputs) == ["Remove for good", "Why you remove it"]
    await wastes.restart()
    await wastes.ann.fill(await wastes.ann.press(card, "Edit or remove"), {"Your words": "Wombat, she said."})
    await finish_erasing(wastes.bot.store)
    assert ("Wombat" in card, "Wombat" in await recap(wastes.ben)) == (True, True)
    assert on_disk(wastes, "Numbat", "Wombat") == ["Wombat"]


@pytest.mark.parametrize("remover", ["ann", "gm"])
async def test_removing_a_passage_erases_it_even_while_paused(wastes, remover):
    card = await wastes.ann.do("say", text="Numbat, she said.")
    await wastes.ben.do("pause")
    editing = await wastes.ann.press(card, "Edit or remove")
    await wastes.ann.refused(wastes.ann.fill(editing, {"Your words": "Wombat"}), "paused")
    await remove(getattr(wastes, remover), card, "Numbat")
    await finish_erasing(wastes.bot.store)
    assert ("Numbat" in card, card.buttons, on_disk(wastes, "Numbat")) == (False, [], [])
    assert "Ash" not in (await recap(wastes.ben)).splitlines()


async def test_a_passage_and_a_scene_can_be_undone_and_the_passage_still_erased(wastes):
    await wastes.ann.do("scene", title="The well")
    card = await wastes.ann.do("say", text="Numbat")
    await wastes.ann.do("undo")
    await wastes.ann.do("undo")
    told = await recap(wastes.ben)
    assert ("Numbat" in card, "Numbat" in told, "The well" in told) == (False, False, False)
    await remove(wastes.ann, card, "Numbat")
    assert "Numbat" not in await whole_log(wastes.gm)


async def test_hiding_an_npc_hides_what_they_said(wastes):
    await wastes.gm.do("npc add", name="Rosa")
    await wastes.gm.do("say", text="Numbat", as_="Rosa")
    await wastes.gm.do("npc hide", who="Rosa")
    assert "Numbat" not in await recap(wastes.gm) + await whole_log(wastes.ann) + await exported(wastes.ann)
    assert "Numbat" in await whole_log(wastes.gm)


async def test_nobody_speaks_in_an_archived_campaign_and_no_stranger_opens_a_scene(wastes):
    stranger = wastes.user("onlooker")
    await stranger.refused(stranger.do("scene", title="Mine"), "players and GMs")
    message = await chat(wastes.ann, "Hello")
    await wastes.gm.do("campaign archive")
    for action in (wastes.ann.do("say", text="Hi"), wastes.ann.do("scene", title="Hi"), keep(wastes.ann, message)):
        await wastes.ann.refused(action, "archived")


async def test_whose_messages_can_be_kept(wastes):
    stranger = wastes.user("onlooker")
    anns, bens, theirs = [await chat(user, f"Words of {user.id}") for user in (wastes.ann, wastes.ben, stranger)]
    await wastes.ann.refused(keep(wastes.ann, bens), "your own messages")
    await wastes.gm.refused(keep(wastes.gm, theirs), "not at this table")
    await stranger.refused(keep(stranger, theirs), "players and GMs")
    await wastes.ann.refused(keep(wastes.ann, wastes.posts()[0].message), "my own cards")
    assert (await keep(wastes.gm, bens)).private
    await keep(wastes.ann, anns)
    assert f"Ash\n> Words of {wastes.ann.id}\n\nBram\n> Words of {wastes.ben.id}" in await recap(wastes.cat)


async def test_a_proxy_bots_post_is_kept_under_the_name_that_it_was_posted_as(wastes):
    proxy = wastes.guild.create_webhook(wastes.channel)
    for name in ("bram", "A voice"):
        await keep(wastes.ann, await proxy.send(f"I am {name}.", username=name))
    assert "Bram\n> I am bram.\n\nA voice\n> I am A voice." in await recap(wastes.ann)


async def test_keeping_twice_keeps_once_and_offers_to_update_or_remove(wastes):
    message = await chat(wastes.ann, "Numbat")
    await keep(wastes.ann, message)
    assert (await keep(wastes.gm, message)).buttons == ["Remove"]
    await wastes.ann.actor.edit(message, "Wombat")
    await wastes.ann.press(await keep(wastes.ann, message), "Update")
    told = await recap(wastes.ben)
    assert (told.count("Numbat"), told.count("Wombat")) == (0, 1)
    await wastes.gm.press(await keep(wastes.gm, message), "Remove")
    assert "Wombat" not in await recap(wastes.ben)
    assert "Kept" in await keep(wastes.ann, message)


async def test_a_message_is_kept_in_the_session_and_scene_in_which_it_was_written(wastes):
    await wastes.gm.do("session start")
    await wastes.gm.do("scene", title="The well")
    message = await chat(wastes.ann, "Numbat")
    await wastes.gm.do("scene", title="The road")
    await wastes.gm.do("session end")
    await wastes.gm.do("session start")
    await wastes.ben.do("say", text="Later")
    await keep(wastes.ann, message)
    assert "The well\nAsh\n> Numbat\n\nThe road" in await recap(wastes.ben, session=1)
    assert await recap(wastes.ben) == "Bram\n> Later"
    _, log = await snapshot(wastes.bot.store, await wastes.bot.store.directory.by_id(wastes.guild.id, 1))
    assert list(maps_by_session(WastesMaps(), WastesMaps().trail(wastes.stored(), log), 9)) == [1, 2]


async def test_the_menu_on_a_passages_own_card_leads_to_editing_it(wastes):
    card = await wastes.ann.do("say", text="Numbat")
    await wastes.restart()
    await remove(wastes.ann, await keep(wastes.ann, card.message), "Numbat")
    assert "Removed by Ash’s player" in card
