"""What the log and the cards show of secrets that they never state, and that everyone can read who is who."""

import json
import re

import discord
import pytest

from tests.play.haunted.playing import house_rule, settled
from tests.play.story.telling import exported, recap, whole_log
from tests.simulated.walking import commands, files_of, needed


async def test_nothing_that_a_player_sees_counts_the_gms_secret_actions(wastes):
    await wastes.ann.do("roll physical", dice="3 3")
    for nth in range(40):
        await wastes.gm.do("gm note", text=f"Secret {nth}")
    assert "Latest\nAsh settled" in await wastes.ann.do("pending")
    await wastes.ben.do("character away")
    assert not re.search(r"#\d", (await wastes.ben.do("undo")).text + await whole_log(wastes.ann))
    assert "#47" in await wastes.gm.do("log")
    file = json.loads(next(files_of(wastes, await wastes.ann.do("campaign export"))))
    assert [entry["seq"] for entry in file["log"]] == list(range(1, 9))
    assert file["log"][-1]["events"] == [{"type": "Undone", "seq": 7}]


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_no_embed_names_a_user_by_a_mention(server, game):
    await server.begin(game)
    await server.gm.do("campaign gm add", user=server.user("dee"))
    await server.gm.do("character pass", to=server.ann, as_="Cinder" if game == "wastes" else "Ines")
    await server.gm.do("character away", as_="Bram" if game == "wastes" else "Theo")
    server.load(*[6] * 99)
    seen = [await server.ann.do(name, **needed(command, server, "2")) for name, command in commands(server).items()]
    embeds = [
        embed for each in (*server.posts(), *(one for r in seen for one in r.all)) for embed in each.message.embeds
    ]
    assert len(embeds) > 20
    assert not [embed.description for embed in embeds if "<@" in str(embed.to_dict())]
    log = await whole_log(server.gm)
    assert ("<@" in log, "· a GM for " in log, "’s player" in log) == (False, True, True)


@pytest.fixture
async def night(haunted, monkeypatch):
    """An age-restricted channel of the campaign, where Mara has asked Theo."""
    night = haunted.guild.create_text_channel("night")
    monkeypatch.setattr(discord.TextChannel, "is_nsfw", lambda channel: channel.id == night.id)
    await haunted.gm.at(night).do("campaign link")
    await haunted.gm.at(night).do("campaign settings", setting="weird-sex", value="on")
    await haunted.ann.at(night).do("move", name="Weird Sex", target="Theo")
    return night


async def test_to_everyone_else_a_no_is_a_request_that_still_waits_until_both_lapse(haunted, night):
    request = haunted.posts(night)[-1]
    ann, ben, cat, gm = (user.at(night) for user in (haunted.ann, haunted.ben, haunted.cat, haunted.gm))

    async def seen_by_others():
        seen = [await exported(ann), await exported(gm), await whole_log(gm), repr(await gm.do("sheet", who="Theo"))]
        seen += [
            repr(await gm.do("gm correct", who="Mara")),
            repr(await ann.do("move", name="Weird Sex", target="Theo")),
        ]
        for user in (ann, cat, gm):
            seen += [
                repr(await user.press(request, "Yes")),
                (await user.do("pending")).text,
                repr(await user.do("help")),
            ]
        return [*seen, repr(request)]

    before, own = await seen_by_others(), (await ben.do("help")).text
    assert (await ben.press(request, "No")).private
    assert await seen_by_others() == before
    assert (await ben.do("help")).text != own
    await gm.do("session start")
    await gm.do("session end")
    await gm.do("session start")
    assert request.buttons == []


async def test_an_ordinary_channel_is_never_told_of_the_adult_move(haunted, night):
    ann, request = haunted.ann.at(night), haunted.posts(night)[-1]
    await house_rule(haunted, "by-post")
    await haunted.ben.at(night).press(request, "Yes")
    card = await settled(ann, "move", name="Weird Sex", target="Theo", dice="1 1")
    assert "Answer" not in card.buttons
    assert "Weird Sex" in await whole_log(ann)
    assert "Weird Sex" in await recap(ann)
    for user in (haunted.ann, haunted.gm):
        chronicle = list(files_of(haunted, await user.do("campaign export")))[1].decode()
        told = await whole_log(user) + await recap(user) + (await user.do("pending")).text + chronicle
        assert "sex" not in re.sub(r"base64,[\w+/=]*", "", told).lower()
