"""The `plain-text` setting. The whole games are those of the usual tests, with every message looked over."""

import re

import pytest

from bot.cards.kit.card import Card
from tests.play.haunted.playing import desk, form, make, write
from tests.simulated.walking import commands

SIGNS = re.compile("→|~~|†|☑|☐")


@pytest.fixture
def sent(monkeypatch):
    """Every message and edit that goes to Discord, in private too."""
    messages, as_message = [], Card.as_message

    def noting(card, may=None):
        messages.append(as_message(card, may))
        return messages[-1]

    monkeypatch.setattr(Card, "as_message", noting)
    return messages


async def switch(server, value="on"):
    return await server.gm.do("campaign settings", setting="plain-text", value=value)


async def found(server, game, sent):
    await server.gm.do("campaign create", game=game, name="Dust")
    assert any("embeds" in each for each in sent)
    sent.clear()
    await switch(server)


async def finish_and_check(server, sent):
    await server.gm.do("say", text="Night falls.")
    for name in ("help", "rules", "sheet", "distance", "log", "recap", "pending", "map", "campaign list", "gm guide"):
        assert name in commands(server)
        await (server.gm if name.startswith("gm") else server.ann).do(name)
    await server.gm.do("session end")
    asked = await server.gm.do("gm ending")
    await server.gm.press(asked, asked.buttons[0])
    await server.gm.do("campaign export")
    assert len(sent) > 25
    assert [each for each in sent if each.get("embeds") or SIGNS.search(each["content"])] == []
    assert not any(each.message.embeds for each in server.posts()[1:])


async def test_the_wastes_can_be_played_whole(server, sent):
    gm, ann, ben = server.gm, server.ann, server.ben
    await found(server, "wastes", sent)
    await ann.fill(await ann.do("join", name="Ash"), {"Stronger stat": "Physical", "Hometown": "Saltwell"})
    await ben.do("join", quick=True)
    await gm.do("session start")
    await gm.do("gm board")
    card = await ann.do("create-space", amount="10 feet", target="a knife", dice="6 1")
    await ann.press(card, "Pay: Saltwell")
    await ann.press(card, "Accept")
    assert "Saltwell: 50 miles becomes 100 miles" in card
    await ann.do("undo")
    await ann.press(card, "Accept")
    await finish_and_check(server, sent)


async def test_the_haunted_everyday_can_be_played_whole(server, sent):
    gm, ann, ben = server.gm, server.ann, server.ben
    await found(server, "haunted", sent)
    await make(ann, "Vi")
    await ben.do("join", name="Oz", quick=True)
    await ann.press(await desk(ann, "Take a second Distance"), "Oz")
    tie = {"What are they to you?": "Exes", "A person, place or thing you share": "A dog"}
    await form(ann, await desk(ann, "Your tie to Oz"), "Your tie to Oz", tie)
    await write(ann, "Oz", "He kept the key.")
    await write(ann, "Oz", "He never calls.")
    await gm.do("session start")
    server.load(2, 3, 4, 4)
    card = await ann.do("share-space", with_="Oz", how="Drying dishes")
    await ben.press(card, "Help")
    await ann.press(card, "He kept the key.")
    assert "Weak hit, raised from a miss" in card
    assert "strikes out: “He kept the key.”" in card
    await gm.do("session end")
    await server.restart()
    await gm.do("session start", jump="three weeks")
    await finish_and_check(server, sent)


async def test_a_long_passage_can_be_read_whole_after_a_restart(wastes):
    await switch(wastes)
    words = [f"w{nth:03}" for nth in range(800)]
    card = await wastes.ann.fill(await wastes.ann.do("say"), {"What you say or do": " ".join(words)})
    assert len(card.all) == 1
    await wastes.restart()
    page = await wastes.ben.press(card, "Whole card")
    read = page.text
    while "Next" in page.buttons:
        await wastes.ben.press(page, "Next")
        read += page.text
    assert page.private
    assert re.findall(r"w\d{3}", read) == words


async def test_a_card_is_an_embed_again_once_the_setting_is_off(wastes):
    await switch(wastes)
    card = await wastes.ann.do("create-space", amount="10 feet", target="a knife", dice="6 1")
    await switch(wastes, "off")
    await wastes.ann.press(card, "Accept")
    assert (len(card.message.embeds), card.message.content or "") == (1, "")


async def test_a_settled_result_is_a_new_message(wastes):
    await switch(wastes)
    card = await wastes.ann.do("create-space", amount="10 feet", target="a knife", dice="6 1")
    await wastes.ann.press(card, "Accept")
    assert ["Created: 16 ft" in each for each in wastes.posts()[-2:]] == [True, True]
