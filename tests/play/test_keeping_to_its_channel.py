"""What belongs in one channel stays there, and what the whole table must hear reaches it."""

import discord

from tests.play.haunted.playing import correct, form
from tests.play.story.telling import whole_log


async def agreed(server, monkeypatch):
    """Agree to an adult move in an age-restricted channel, which simcord itself does not have."""
    night = server.guild.create_text_channel("night")
    monkeypatch.setattr(discord.TextChannel, "is_nsfw", lambda channel: channel.id == night.id)
    gm, ann, ben = (user.at(night) for user in (server.gm, server.ann, server.ben))
    await gm.do("campaign settings", setting="weird-sex", value="on")
    await ben.press(await ann.do("move", name="Weird Sex", target="Theo"), "Yes")
    return gm, ann


async def after_dark(server, monkeypatch):
    """Settle a missed adult move."""
    gm, ann = await agreed(server, monkeypatch)
    card = await ann.do("move", name="Weird Sex", target="Theo", dice="1 1")
    await ann.press(card, "Accept")
    return gm, ann, card


async def test_an_adult_move_is_not_shown_or_undone_in_an_ordinary_channel(haunted, monkeypatch):
    _, ann, _ = await after_dark(haunted, monkeypatch)
    assert "Weird Sex" not in await haunted.ann.do("pending")
    await haunted.ann.refused(haunted.ann.do("undo"), "age-restricted")
    await haunted.gm.refused(haunted.gm.do("gm undo"), "age-restricted")
    assert "Weird Sex" in await ann.do("pending")
    assert "Weird Sex" in await ann.do("undo")


async def test_undoing_an_ordinary_answer_does_not_bring_its_adult_card_to_an_ordinary_channel(haunted, monkeypatch):
    _, ann = await agreed(haunted, monkeypatch)
    await ann.do("satisfaction")
    await correct(haunted, "Mara", "Add a bonus", {"For what?": "Courage", "Kind": "Ongoing"})  # Keeps the roll open.
    card = await ann.do("move", name="Weird Sex", target="Theo", dice="4 3")
    await form(ann, card, "Rely on yourself", {"Who is nearby?": "Ines"})
    await form(ann, card, "Write my own", {"Or in your own words": "Quokka"})
    assert "Quokka" in card
    assert "Accept" in card.buttons

    assert "Quokka" in await haunted.ann.do("undo")
    assert "Quokka" not in card
    assert not [post for post in haunted.posts() if "Weird Sex" in post]


async def test_a_change_to_the_adult_moves_list_is_told_only_in_an_age_restricted_channel(haunted, monkeypatch):
    gm, ann = await agreed(haunted, monkeypatch)
    pasting = await gm.do("gm list", name="The morning after")
    await gm.fill(pasting, {"One item a line": "a\nb\nc\nd"})
    await gm.do("gm list", name="The morning after", restore=True)
    assert (await whole_log(ann)).count("The morning after") == 2
    assert "The morning after" not in await whole_log(haunted.ann) + str(await haunted.ann.do("pending"))


async def test_reopening_does_not_cancel_a_roll_whose_move_has_been_turned_off(haunted, monkeypatch):
    gm, ann, card = await after_dark(haunted, monkeypatch)
    await gm.do("campaign settings", setting="weird-sex", value="off")
    await ann.refused(ann.press(card, "Reopen"), "cannot be open again")


async def test_undo_does_not_turn_the_adult_move_back_on_from_an_ordinary_channel(haunted, monkeypatch):
    await after_dark(haunted, monkeypatch)
    await haunted.gm.do("campaign settings", setting="weird-sex", value="off")
    await haunted.gm.refused(haunted.gm.do("gm undo"), "age-restricted")


async def thread_of(server, kind):
    await server.bot.get_channel(server.channel.id).create_thread(name="aside", type=kind)
    await server.env.settle()
    return server.channel.threads[0]


async def test_a_pause_from_a_thread_reaches_the_thread_and_the_table(haunted):
    thread = await thread_of(haunted, discord.ChannelType.public_thread)
    await haunted.ann.at(thread).do("pause")
    assert all("paused the game" in haunted.posts(where)[-1] for where in (thread, haunted.channel))


async def test_a_pause_that_could_not_be_posted_is_posted_when_asked_again(haunted):
    haunted.env.inject_error("POST", f"/channels/{haunted.channel.id}/messages", status=403, code=50013)
    assert "has not been told" in await haunted.ann.do("pause")
    await haunted.ann.do("pause")
    assert "already paused" in await haunted.ben.do("pause")
    assert sum("paused the game" in seen for seen in haunted.posts()) == 1


async def test_an_outsider_cannot_export_a_campaign_from_another_channel(wastes):
    lobby = wastes.guild.create_text_channel("lobby")
    outsider = wastes.user("dee", channel=lobby)
    await outsider.refused(outsider.do("campaign export", name="Dust"), "Only its players and GMs")
    assert (await wastes.ann.at(lobby).do("campaign export", name="Dust")).message.attachments


async def test_when_discord_rejects_a_card_the_user_is_told_that_the_change_was_saved(haunted):
    haunted.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000)
    answer = await haunted.ann.do("satisfaction", why="A word that AutoMod dislikes")
    assert answer.private
    assert "Any change was saved" in answer
    assert "Satisfaction: 1" in await haunted.ann.do("sheet")
