"""Keep in the story, with messages as people and proxy bots really post them."""

import discord
import pytest

from tests.play.erasing import in_tables
from tests.play.story.telling import chat, exported, keep, recap, thread


@pytest.mark.parametrize("name", ["Mara (she/her)", "Mara | Lantern System", "Mara 🌙", "[☾] Mara", "mara - she/they"])
async def test_a_proxy_bots_tags_are_no_part_of_the_name(haunted, name):
    await keep(haunted.ann, await haunted.guild.create_webhook(haunted.channel).send("Numbat", username=name))
    assert "\nMara\n> Numbat" in await recap(haunted.ben)


async def test_a_name_that_is_only_like_a_characters_is_asked_about(haunted):
    post = await haunted.guild.create_webhook(haunted.channel).send("Numbat", username="Dr Mara Quinn")
    question = await keep(haunted.ann, post)
    assert question.buttons == ["Mara"]
    assert "Dr Mara Quinn\n> Numbat" in await recap(haunted.ben)
    await haunted.ann.press(question, "Mara")
    assert "\nMara\n> Numbat" in await recap(haunted.ben)
    assert not in_tables(haunted, "Quinn")


async def test_a_mention_is_told_as_a_pc_and_no_discord_name_is_stored(haunted):
    player = haunted.user("Quokka")
    await player.do("join", quick=True, name="Wen")
    await keep(haunted.ann, await chat(haunted.ann, f"Over to <@{player.id}>, says <@{haunted.gm.id}>."))
    assert "Over to Wen, says the GM." in await recap(haunted.ben)
    assert "Over to Wen, says the GM." in await exported(haunted.ben)
    assert not in_tables(haunted, "Quokka")


async def test_channels_and_roles_are_named_but_not_a_private_thread(wastes):
    well, aside = await thread(wastes, "the-well"), await thread(wastes, "aside", private=True)
    role = wastes.guild.create_role("Players")
    await wastes.bot.get_channel(well.id).edit(archived=True)
    await wastes.env.settle()
    assert not wastes.bot.get_channel(well.id)
    text = f"See <#{well.id}>, <@&{role.id}>, not <#{aside.id}>"
    assert "See #the-well, @Players, not <#" in await wastes.ann.do("say", text=text)
    await keep(wastes.ann, await chat(wastes.ann, text))
    assert (await recap(wastes.ben)).count("See #the-well, @Players, not <#") == 2


async def test_words_with_a_picture_are_kept_and_it_says_that_the_picture_is_not(wastes):
    message = await wastes.ann.actor.send(wastes.channel, "Numbat", attachments=[("a.png", b"x")])
    assert "not its pictures" in await keep(wastes.ann, message)
    assert "Numbat" in await recap(wastes.ann)
    alone = await wastes.ann.actor.send(wastes.channel, "", attachments=[("a.png", b"x")])
    await wastes.ann.refused(keep(wastes.ann, alone), "a picture or a file, but no words")


async def test_a_spoiler_is_covered_on_cards_in_pings_and_in_titles(haunted):
    haunted.load(3, 3)
    card = await haunted.ann.do("move", name="Manipulate", target="Theo", say="To *leave* ||Numbat||")
    await haunted.ann.press(card, "Accept")
    await haunted.ann.do("scene", title="The ||Numbat||")
    shown = "\n".join(seen.markdown + repr(seen.buttons) for seen in haunted.posts())
    assert shown.count("To *leave* ||Numbat||") == 2
    assert "Numbat" not in shown.replace("||Numbat||", "")


def with_parts(monkeypatch, message, **parts):
    """Give a message the parts that simcord cannot post."""
    real = discord.Message.__init__

    def build(self, *, data, **others):
        real(self, data=data | parts if int(data["id"]) == message.id else data, **others)

    monkeypatch.setattr(discord.Message, "__init__", build)


FORWARD = {"type": 0, "content": "A stranger’s", "embeds": [], "attachments": [], "timestamp": "2026-01-01T00:00:00Z"}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (
            {
                "message_snapshots": [{"message": FORWARD | {"edited_timestamp": None}}],
                "message_reference": {"type": 1, "channel_id": "1", "message_id": "2"},
            },
            "does not say who wrote it",
        ),
        ({"sticker_items": [{"id": "1", "name": "Wave", "format_type": 1}]}, "a sticker"),
    ],
)
async def test_a_message_with_no_words_of_its_own_is_refused_with_the_true_cause(wastes, monkeypatch, parts, cause):
    with_parts(monkeypatch, message := await chat(wastes.ann, "x"), content="", **parts)
    await wastes.ann.refused(keep(wastes.ann, message), cause)


async def test_a_proxy_bots_post_made_of_components_is_kept(wastes, monkeypatch):
    post = await wastes.guild.create_webhook(wastes.channel).send("x", username="Ash")
    inside = [{"type": 10, "content": "Numbat"}, {"type": 14}, {"type": 10, "content": "*Quokka*"}]
    with_parts(monkeypatch, post, content="", components=[{"type": 17, "components": inside}])
    await keep(wastes.ann, post)
    assert "Ash\n> Numbat\n> \u200b\n> *Quokka*" in await recap(wastes.ben)
