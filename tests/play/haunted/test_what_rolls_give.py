"""A helper's own bonuses, the Seeker's +1, works, marks, and when a roll stays open.

Theo is the Sceptic, whose +1 is the only bonus at the start. Ines is the Seeker. Every Distance is 1.
"""

import pytest

from rules.haunted.sheet import Bonus
from tests.play.haunted.playing import Facts, correct, desk, form, make, settled

ASKS = "Does a bonus fit your Help?"


def helps(player, dice):
    return player.do("move", name="Help", target="Mara", dice=dice)


def bonus(server, who, text, kind):
    return correct(server, who, "Add a bonus", {"For what?": text, "Kind": kind})


async def test_a_helpers_own_bonus_turns_their_six_into_a_hit(haunted):
    await haunted.cat.do("character away")
    card = await haunted.ann.do("roll smart", dice="1 1")
    await helps(haunted.ben, "4 3")
    assert Facts(haunted, "Mara").roll.band == "miss"
    await haunted.restart()
    await haunted.ann.refused(haunted.ann.press(card, "+1 the Sceptic"), "Theo’s player or a GM")
    await haunted.ben.press(card, "+1 the Sceptic")
    assert "−1 Distance, +1 the Sceptic = 7" in card
    assert ("2 · Weak hit, raised from a miss" in card, "makes a move" in card, Facts(haunted, "Mara").roll) == (
        True,
        False,
        None,
    )


async def test_a_helper_whose_bonus_does_not_fit_misses_and_the_roll_settles(haunted):
    await haunted.cat.do("character away")
    card = await haunted.ann.do("roll smart", dice="1 1")
    await helps(haunted.ben, "4 3")
    await haunted.ben.press(card, "No bonus fits")
    assert ("the GM makes a move on Theo" in card, "→" in card, Facts(haunted, "Mara").roll) == (True, False, None)


async def test_a_help_of_nine_raises_the_roll_at_once_and_its_bonus_then_removes_a_distance(haunted):
    card = await haunted.ann.do("roll smart", dice="1 1")
    await helps(haunted.ben, "5 5")
    assert ("2 · Weak hit, raised from a miss" in card, Facts(haunted, "Mara").roll) == (True, None)
    assert Facts(haunted, "Theo").distance("Mara") == 1
    await haunted.ben.press(card, "+1 the Sceptic")
    assert ("That makes Mara’s roll a weak hit." in card, Facts(haunted, "Theo").distance("Mara")) == (True, 0)


@pytest.mark.parametrize("dice", ["3 3", "4 4", "5 4", "6 5"])
async def test_a_help_that_no_bonus_could_change_asks_nothing(haunted, dice):
    await haunted.ann.do("roll smart", dice="1 1")
    await helps(haunted.ben, dice)
    assert ASKS not in Facts(haunted, "Theo").prompts


async def test_a_helper_claims_several_bonuses_but_no_work_and_uses_up_the_forward_one(haunted):
    await bonus(haunted, "Theo", "A hunch", "Forward")
    await bonus(haunted, "Theo", "A clock", "A work: Smart")
    card = await haunted.ann.do("roll smart", dice="1 1")
    await helps(haunted.ben, "3 3")
    assert "+1 Work" not in str(card.controls)
    await haunted.ben.refused(haunted.ben.choose(card, "+1 Bonus", "No bonus fits"), "not both")
    await haunted.ben.choose(card, "+1 the Sceptic", "+1 Bonus")
    assert "2 · Weak hit, raised from a miss" in card
    assert [each.text for each in Facts(haunted, "Theo").has(Bonus)] == ["A clock"]


async def test_a_bonus_claimed_after_the_roll_was_accepted_does_not_raise_it(haunted):
    card = await haunted.ann.do("share-space", with_="Ines", dice="1 1")
    await helps(haunted.ben, "4 3")
    await haunted.ann.press(await haunted.ann.press(card, "Accept"), "Accept without it")
    await haunted.ben.press(card, "+1 the Sceptic")
    assert ("too late to raise the roll" in card, Facts(haunted, "Mara").distance("Ines")) == (True, 1)


@pytest.mark.parametrize("again", [{}, {"suffer": True}, {"say": "I lay my hand on it"}])
async def test_a_seeker_who_types_real_dice_keeps_the_plus_one_and_suffers_once(haunted, again):
    cat = haunted.cat
    suffer = await cat.do("move", name="Touch Magic", say="I reach out", suffer=True, dice="3 3")
    await cat.refused(cat.do("move", name="Touch Magic", dice="4 3", **again), "until the Suffer is over")
    await cat.press(suffer, "Accept")
    await cat.refused(cat.do("move", name="Touch Magic", dice="4 3", **again), "until the Suffer is over")
    await form(cat, suffer, "Name your wound", {"Which move takes −1?": "Dream", "Why?": "No sleep"})
    card = await cat.do("move", name="Touch Magic", dice="4 3", **again)
    assert all(words in card for words in ("Ines · Touch Magic", "+1 Suffered for it", "10 · Strong hit"))
    assert again.get("say", "I reach out") in card
    assert not [title for title in Facts(haunted, "Ines").prompts if title.startswith("Go on with")]


async def test_the_seekers_plus_one_stays_with_the_target_that_it_was_paid_for(haunted):
    await haunted.cat.do("move", name="Manipulate", target="Theo", suffer=True, dice="6 6")
    assert "Suffered for it" not in await haunted.cat.do("move", name="Manipulate", target="Mara", dice="6 6")
    assert "Suffered for it" in await haunted.cat.do("move", name="Manipulate", target="Theo", dice="6 6")


@pytest.mark.parametrize(("dice", "stays_open"), [("1 2", False), ("2 2", True), ("3 3", False), ("4 3", True)])
async def test_a_roll_stays_open_only_for_a_bonus_that_could_change_its_band(haunted, dice, stays_open):
    for player in (haunted.ann, haunted.cat):
        await player.do("character away")
    assert ("Accept" in (await haunted.ben.do("roll smart", dice=dice)).buttons) == stays_open


async def test_a_work_that_is_given_away_is_the_other_pcs_to_claim(haunted):
    ann, ben = haunted.ann, haunted.ben
    craft = await settled(ben, "move", name="Craft", say="A music box", dice="6 6")
    await form(ben, craft, "Describe your work", {"Which stat does it help?": "Smart"})
    before = await ben.do("roll smart", dice="2 2")
    await form(ben, await ben.do("sheet"), "Give a work", {"Work": "A music box", "To whom?": "Mara"})
    assert "Theo gives Mara a work" in await ann.do("log")
    assert Facts(haunted, "Theo").has(Bonus) == []
    await ben.refused(ben.press(before, "+1 Work"), "given away")
    card = await ann.do("roll smart", dice="3 3")
    await ann.press(card, "+1 Work")
    assert "7 · Weak hit" in card


async def test_marks_show_on_the_rolls_made_with_them_and_beside_a_helper(haunted):
    await haunted.ann.press(await haunted.ann.do("move", name="Collapse"), "Broken")
    await correct(haunted, "Mara", "Add a mark", {"New value": "Incapacitated"})
    assert "Mara is Broken and Incapacitated." in await haunted.ann.do("roll smart", dice="6 6")
    card = await haunted.ben.do("roll smart", dice="1 1")
    assert ("Mara (Broken and Incapacitated) can Help" in card, "Theo is" in card) == (True, False)


@pytest.mark.parametrize(("other", "warned"), [("Rosa", True), ("the postman", True), ("Theo", False)])
async def test_an_open_roll_says_that_sharing_space_with_an_npc_removes_nothing(haunted, other, warned):
    await haunted.gm.do("npc add", name="Rosa")
    card = await haunted.ann.do("share-space", with_=other, dice="1 1")
    assert ("Help" in card.buttons, "no result here removes one" in card) == (True, warned)


async def test_special_knowledge_has_a_button_for_its_question_beside_other_prompts(haunted):
    ann = haunted.ann
    await make(ann, "Vi", specialty="Special knowledge")
    card = await settled(ann, "move", name="Seek Facts", dice="3 3")
    assert {"Ask your own", "Not my field"} <= set(card.buttons)
    assert "Ask your own" in (await desk(ann, "One more question?")).buttons
    await form(ann, card, "Ask your own", {"Ask your own": "Who drew it?"})
    assert [each.text for each in Facts(haunted, "Vi").has(Bonus)] == ["Who drew it?"]
