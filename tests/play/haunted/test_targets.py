"""Whom a move is aimed at, and which prompt it answers."""

import pytest

from tests.play.haunted.playing import Facts, settled


@pytest.mark.parametrize("typed", ["my brother Theo", "Theo and Wen", "Theodore"])
async def test_words_that_hold_a_pcs_name_are_asked_about_before_the_dice(haunted, typed):
    asked = await haunted.ann.refused(haunted.ann.do("share-space", with_=typed), "Did you mean Theo?")
    haunted.load(6, 6)
    await haunted.ann.press(asked, next(each for each in asked.buttons if each.startswith("Theo")))
    assert Facts(haunted, "Mara").distance("Theo") == 0


@pytest.mark.parametrize("typed", ["the dog", "the gun", "Theo's dog", "Inessa"])
async def test_other_words_and_exact_names_are_not_asked_about(haunted, typed):
    for name in ("The Organ", "Inessa"):
        await haunted.gm.do("npc add", name=name)
    card = await haunted.ann.do("share-space", with_=typed, dice="4 4")
    assert not card.private
    assert typed in card


async def test_a_command_does_not_answer_a_prompt_that_a_later_move_has_overtaken(haunted):
    await haunted.ann.do("move", name="Violence")
    await settled(haunted.ann, "move", name="Touch Magic", say="the mirror", dice="6 6")
    card = await haunted.ann.do("move", name="Meet With Fear", dice="6 6")
    assert "Run away" not in card
    assert "What do you do?" in Facts(haunted, "Mara").prompts


async def test_answer_mine_opens_the_prompt_of_its_own_card(haunted):
    await haunted.gm.do("session start")
    await haunted.gm.do("session end")
    card = await haunted.gm.do("session start", jump="a year")
    assert "before session 2" in await haunted.ann.press(card, "Answer mine")
