"""A whole game from `/help`."""

import pytest

from rules.common.epilogue import LastLine
from tests.play.haunted.playing import form
from tests.simulated.walking import files_of


async def roll(server, player, panel, game):
    """Roll in three taps: the button, a pick or a few words, and Submit."""
    server.load(4, 4)
    if game == "wastes":
        reply = await form(player, panel, "Push a person", {"Whom do you push away?": "Rook"})
    else:
        reply = await form(player, panel, "Share Space", {"With whom?": "Rook"})
    card = reply.last
    if "Accept" in card.buttons:
        await player.press(card, "Accept")
    return card


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_a_gm_and_two_players_reach_the_book_with_no_command_but_help(server, game):
    gm, players = server.gm, (server.ann, server.ben)
    first = await gm.do("campaign create", game=game, name="Dust")
    for player in players:
        await player.press(first, "Ready-made PC")
    desk = await gm.do("help")
    await gm.press(desk, "Start a session")
    await form(gm, desk, "New scene", {"Title": "The Well"})
    await form(gm, desk, "Add an NPC", {"Name": "Rook"})
    await form(gm, desk, "Narrate", {"What you say or do": "Go away.", "As": "Rook", "Hand the turn to": "Everyone"})
    await form(gm, await gm.press(desk, "Spark"), "Use it")
    for player in players:
        panel = await player.do("help")
        assert not {"Spark", "Narrate", "Call the ending"} & set(panel.buttons)
        assert ("Push a thing" in panel.buttons, "Make a move" in panel.buttons) == (
            game == "wastes",
            game == "haunted",
        )
        await form(player, panel, "Speak", {"What you say or do": "No."})
        assert "Rook" in await roll(server, player, panel, game)
        server.load(6, 6)
        if game == "wastes":
            await form(player, panel, "Push a thing", {"What do you push away?": "the knife"})
        else:
            await form(player, panel, "Make a move", {"Move": "Seek Facts"})
            await form(player, panel, "Satisfaction")
        for label in ("Sheet", "Map", "Rules", "Previously"):
            assert (await player.press(panel, label)).private
        assert "Rook" in (await player.choose(panel, "Rook")).last
        assert "Speak" in panel.buttons
    assert "The Well" in await gm.press(desk, "End the session")
    asked = await gm.press(desk, "Call the ending")
    await gm.press(asked, asked.buttons[-1])
    for player in players:
        mine = await player.press(await player.do("help"), "Answer mine")
        await form(player, mine, "Write a last line", {"Last line": "And home."})
    assert len(server.stored().all(LastLine)) == 2
    (book,) = files_of(server, await server.ann.press(await server.ann.do("help"), "The book"))
    assert all(words in book.decode() for words in ("The Well", "Go away.", "And home."))


async def test_a_sheet_has_its_characters_actions(wastes):
    wastes.load(2, 2)
    sheet = await wastes.gm.do("sheet", who="Bram")
    card = (await form(wastes.gm, sheet, "Push a thing", {"What do you push away?": "a wall"})).last
    assert "Bram · Physical space" in card
    assert not (await wastes.ann.do("sheet", who="Bram")).buttons


async def test_the_pcs_can_be_looked_up_however_many_places_come_after_them(wastes):
    for nth in range(24):
        await wastes.gm.do("gm place", name=f'"Ruin {nth}"')
    assert (await wastes.gm.do("help")).options[:4] == ["Cinder", "Bram", "Ash", "Ruin 23"]


async def test_a_pause_and_an_open_roll_each_refuse_with_a_way_on(wastes):
    await wastes.ann.do("roll physical", dice="6 1")
    held_up = await wastes.gm.refused(wastes.gm.do("gm ending"), "Ash has an open roll")
    assert "Ash" in await wastes.gm.press(held_up, "Bring it back")
    await wastes.cat.do("pause")
    await wastes.ben.press(await wastes.ben.refused(wastes.ben.do("say", text="Well?"), "paused"), "Resume")
    assert ("The game goes on" in wastes.posts()[-1], str(wastes.ben.id) in repr(wastes.posts()[-1])) == (True, False)
    assert not (await wastes.ben.do("say", text="Well?")).private


async def test_with_no_gm_an_onlooker_is_told_how_to_narrate(wastes):
    await wastes.gm.do("campaign settings", setting="no-gm", value="on")
    dee = wastes.user("dee")
    await dee.refused(dee.do("spark"), "Use /join first")
