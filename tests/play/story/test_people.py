"""Pronouns and descriptions, introducing an NPC, and writing and rewording Distances and ties."""

import pytest

from bot.store.erasure import finish_erasing
from rules.common.corrections import make_edit, set_distance
from rules.common.prompts import answer, waiting
from rules.haunted.declaring import declare_move
from rules.haunted.distances import WriteDistance, gap_between
from rules.haunted.satisfaction import claim_satisfaction
from rules.haunted.sheet import Tie
from rules.settings import change_setting
from tests.exports.test_whose_text import ANN, BEN, Playing
from tests.play.erasing import on_disk
from tests.play.haunted.playing import Facts, correct, desk, form, settled, write
from tests.play.story.telling import exported, recap, thread, whole_log
from tests.random_play import GM

GAMES = ["wastes", "haunted"]
LINE = "Pronouns and description"
MARKER = "Quuxley"
TIE = "What are they to you?", "A person, place or thing you share"


async def on_sheet(user, button, answers):
    return await form(user, await user.do("sheet"), button, answers)


async def tie(user, *words):
    card = await desk(user, "Your tie to")
    await form(user, card, card.buttons[0], dict(zip(TIE, words, strict=True)))


@pytest.mark.parametrize(("game", "name"), [("wastes", "Ash"), ("haunted", "Mara")])
async def test_a_player_gives_their_pc_pronouns_and_a_description(server, game, name):
    await server.begin(game)
    ann, ben = server.ann, server.ben
    await on_sheet(ann, LINE, {"Pronouns": "she/*her*", "Description": "Keeps bees."})
    sheet = await ben.do("sheet", who=name)
    assert ("PC · she/*her*" in sheet, "Keeps bees." in sheet, LINE in sheet.buttons) == (True, True, False)
    await ann.refused(on_sheet(ann, LINE, {}), "says already")
    await on_sheet(ann, LINE, {"Pronouns": ""})
    sheet = await ann.do("sheet")
    assert ("she/" in sheet, "Keeps bees." in sheet) == (False, True)
    await ann.do("undo")
    assert "she/*her*" in await ann.do("sheet")


@pytest.mark.parametrize("game", GAMES)
async def test_a_reveal_introduces_the_npc_as_they_are_then(server, game):
    await server.begin(game)
    gm = server.gm
    await gm.do("npc add", name="Zeb", hidden=True, about=f"{MARKER} did it")
    await correct(server, "Zeb", "Pronouns", {"New value": MARKER})
    await correct(server, "Zeb", "Pronouns", {"New value": "he/him"})
    await gm.do("npc edit", who="Zeb", about="Sells matches.")
    introduction = "Zeb (he/him) comes into view.\nSells matches."
    assert introduction in (await gm.do("npc reveal", who="Zeb")).text.replace("*", "")
    await gm.do("npc edit", who="Zeb", about="Long dead.")
    story = await recap(server.ann)
    assert introduction in story.replace("*", "")
    assert MARKER not in story + await whole_log(server.ann) + await exported(server.ann) + str(server.posts())


async def test_a_player_rewords_a_distance_and_a_tie(haunted):
    ann = haunted.ann
    assert not [label for label in (await ann.do("sheet")).buttons if label.startswith("Reword")]
    await write(ann, "Theo", "He never rang.")
    await write(ann, "Ines", "She left early.")
    await tie(ann, "Cousins", "A roof")
    await on_sheet(ann, "Reword a Distance", {"Distance": "She left early.", "Its new words": "She left at dawn."})
    await on_sheet(ann, "Reword your tie", {TIE[1]: "A cellar"})
    mara = Facts(haunted, "Mara")
    assert (mara.sentences("Theo"), mara.sentences("Ines")) == (["He never rang."], ["She left at dawn."])
    reworded = mara.campaign.get(Tie, mara.id)
    assert (reworded.other, reworded.relationship, reworded.shared) == (haunted.id_of("Theo"), "Cousins", "A cellar")


async def test_writing_a_distance_says_why_it_was_gained_and_shows_those_held(haunted):
    ann, gm = haunted.ann, haunted.gm

    async def asks(why, sentence):
        card = await desk(ann, "Write a Distance with Theo")
        assert why in card
        assert all(f"- {held}" in card for held in Facts(haunted, "Mara").sentences("Theo") if held)
        await form(ann, card, "Write my own", {"Or in your own words": sentence})

    await asks("You start with it.", "He never rang.")
    for command in ("session start", "session end", "session start"):
        await gm.do(command)
    await asks("the time that passed before session 2. You already hold:", "He moved away.")
    await ann.press(await settled(ann, "move", name="Meet With Fear", dice="3 3"), "Theo")
    await asks("It came from Meet With Fear in session 2.", "I shut the door.")
    await ann.do("satisfaction")
    await form(ann, await ann.do("roll smart", dice="1 1"), "Rely on yourself", {"Who is nearby?": ["Theo"]})
    await asks("It came from Rely on Yourself in session 2.", "I did it alone.")
    await gm.do("gm distance", who="Mara", with_="Theo", value=5)
    await asks("The GM added it in session 2.", "Who knows?")


async def test_a_repeat_is_marked_on_the_list_and_noticed_when_typed(haunted):
    ann = haunted.ann
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=3)
    card = await desk(ann, "Write a Distance with Theo")
    first = card.options[0]
    await ann.choose(card, first)
    options = (await desk(ann, "Write a Distance with Theo")).options
    assert [each for each in options if "Held already" in each] == [f"(Held already) {first}"]
    await write(ann, "Theo", "Something else.")
    await write(ann, "Ines", "Something else.")
    assert "repeating one already held" not in await whole_log(ann)
    await write(ann, "Theo", first.upper().rstrip("."))
    assert (await whole_log(ann)).count("repeating one already held") == 1
    assert len(Facts(haunted, "Mara").gap("Theo").written) == 3


async def test_why_a_distance_was_gained_carries_no_words_out_of_a_private_thread(haunted):
    aside = haunted.ann.at(await thread(haunted, "aside", private=True))
    await write(haunted.ann, "Theo", "He never rang.")
    await aside.press(await settled(aside, "move", name="Meet With Fear", say=MARKER, dice="3 3"), "Theo")
    card = await desk(haunted.ann, "Write a Distance with Theo")
    assert "It came from Meet With Fear." in card
    assert MARKER not in repr(card) + await exported(haunted.cat)


def test_why_a_distance_was_gained_does_not_name_the_move_for_adults():
    game = Playing("haunted")
    game.do(GM, change_setting, "weird-sex", "on")
    game.do(ANN, claim_satisfaction, game.ann)
    game.do(ANN, declare_move, game.ann, "Weird Sex", "Theo")
    game.do(BEN, answer, waiting(game.campaign)[-1].id, {"go": ["yes"]})
    game.do(ANN, answer, waiting(game.campaign)[-1].id, {"go": ["roll"]})
    game.do(ANN, declare_move, game.ann, "Rely on Yourself", "Ines")
    assert str(game.campaign.all(WriteDistance)[-1].question(game.campaign).text) == "It came from Rely on Yourself."


def test_a_distance_past_the_first_menu_can_be_reworded():
    game = Playing("haunted")
    game.do(GM, set_distance, game.ann, game.ben, 30)
    for nth, each in enumerate(gap_between(game.campaign, game.ann, game.ben).distances):
        game.do(ANN, answer, each.id, {"sentence+own": [f"Number {nth}"]})
    filled = {"it2": [f"{game.ben}-{each.id}"], "sentence": ["The last"]}
    game.do(ANN, lambda table: make_edit(table, game.ann, "reword-distance", filled, as_gm=False))
    sentences = [each.sentence for each in gap_between(game.campaign, game.ann, game.ben).distances]
    assert sentences[-2:] == ["Number 28", "The last"]


@pytest.mark.parametrize("game", GAMES)
async def test_forgetting_erases_pronouns_descriptions_rewordings_and_introductions(server, game):
    await server.begin(game)
    ann, gm = server.ann, server.gm
    for nth in (1, 2):
        await on_sheet(ann, LINE, {"Pronouns": f"{MARKER} {nth}", "Description": f"{MARKER} is {nth}"})
    await on_sheet(server.ben, LINE, {"Pronouns": "xe/xem"})
    await gm.do("npc add", name="Zeb", hidden=True, about=f"{MARKER} sells matches")
    await correct(server, "Zeb", "Pronouns", {"New value": f"{MARKER} he"})
    await gm.do("npc reveal", who="Zeb")
    if game == "haunted":
        await write(ann, "Theo", "He never rang.")
        await tie(ann, "Cousins", "A roof")
        await on_sheet(ann, "Reword a Distance", {"Distance": "He never rang.", "Its new words": f"{MARKER} rang"})
        await on_sheet(ann, "Reword your tie", dict.fromkeys(TIE, f"{MARKER} tie"))
    assert on_disk(server, MARKER)
    for user in (ann, gm):
        await user.press(await user.do("forget-me"), "Forget me")
    await finish_erasing(server.bot.store)
    assert not on_disk(server, MARKER)
    assert "xe/xem" in await server.ben.do("sheet")
