"""Chains go link by link: Touch Magic, Meet With Fear, Suffer, Collapse; Violence; and Suffering for +1."""

import pytest

from rules.common.prompts import Prompt
from rules.haunted.sheet import Wound
from tests.play.haunted.playing import Facts, desk, form, settled

WOUND = {"Which move takes −1?": "Touch Magic", "Why?": "Burnt fingers"}


async def link(server, player, card, button, *dice):
    """Roll a chain's next link, which is open to Help, and accept it."""
    server.load(*dice)
    following = (await player.press(card, button)).last
    assert "Help" in following.buttons
    await player.press(following, "Accept")
    return following


async def test_the_whole_chain_goes_link_by_link_and_rolls_for_nobody_unasked(haunted):
    ann = haunted.ann
    magic = await settled(ann, "move", name="Touch Magic", dice="4 4")
    assert haunted.rolled == 0
    await haunted.ben.refused(haunted.ben.press(magic, "Suffer"), "Mara’s player or a GM")
    fear = await link(haunted, ann, magic, "Meet With Fear", 3, 3)
    assert magic.buttons == ["Answer", "Said aloud", "Reopen"]
    await ann.press(fear, "Nobody is here")
    suffer = await link(haunted, ann, fear, "Suffer", 1, 1)
    assert "The GM makes a move" not in suffer
    await ann.press(suffer, "Collapse")
    await ann.press(suffer, "Incapacitated")
    mara = Facts(haunted, "Mara")
    assert (mara.sheet.marks, mara.distance("Theo"), haunted.rolled) == (("incapacitated",), 1, 4)


async def test_help_saves_a_suffer_from_collapse_a_day_and_a_restart_later(haunted):
    card = await haunted.ann.do("move", name="Suffer", dice="1 1")
    await haunted.bot.stop_chores()
    await haunted.env.advance_time(24 * 60 * 60)
    await haunted.restart()
    haunted.load(4, 4)
    await haunted.ben.press(card, "Help")
    assert "Collapse" not in card
    await form(haunted.ann, card, "Name your wound", WOUND)
    mara = Facts(haunted, "Mara")
    assert ([each.move for each in mara.has(Wound)], mara.sheet.marks) == (["touch-magic"], ())
    assert "It overwhelms you" not in mara.prompts


async def test_a_chained_move_takes_typed_dice_through_move(haunted):
    magic = await settled(haunted.ann, "move", name="Touch Magic", dice="4 4")
    assert "13 · Strong hit" in await haunted.ann.do("move", name="Suffer", dice="6 6")
    assert magic.buttons == ["Answer", "Said aloud", "Reopen"]
    assert "It is too much" not in Facts(haunted, "Mara").prompts


async def test_a_link_held_up_by_another_open_roll_is_not_lost(haunted):
    violence = await haunted.ann.do("move", name="Violence")
    await haunted.ann.do("roll smart", dice="1 1")
    held_up = await haunted.ann.press(violence, "Curl up")
    assert "What do you do?" in Facts(haunted, "Mara").prompts
    haunted.load(3, 3)
    await haunted.ann.press(held_up, "Accept and roll")
    mara = Facts(haunted, "Mara")
    assert (mara.roll.call.move, "What do you do?" in mara.prompts) == ("suffer", False)


@pytest.mark.parametrize(("way", "move"), [("Curl up", "Suffer"), ("Run away", "Meet With Fear")])
async def test_violence_leads_to_a_roll_of_its_own(haunted, way, move):
    card = await haunted.ann.do("move", name="Violence")
    assert f"Mara · {move}" in await link(haunted, haunted.ann, card, way, 1, 1)


@pytest.mark.parametrize("players", [1, 2])
async def test_fighting_back_asks_nothing_when_there_is_no_choice_of_pc(server, players):
    await server.begin("haunted", players)
    await server.ann.press(await server.ann.do("move", name="Violence"), "Fight back")
    mara = Facts(server, "Mara")
    assert "Gain a Distance" not in mara.prompts
    assert mara.prompts.count("Write a Distance with Theo") == 2 * (players - 1)


async def test_meeting_fear_never_assumes_that_the_only_other_pc_is_in_the_scene(server):
    await server.begin("haunted", players=2)
    card = await settled(server.ann, "move", name="Meet With Fear", dice="3 3")
    assert (card.buttons[:2], Facts(server, "Mara").distance("Theo")) == (["Theo", "Nobody is here"], 1)


async def test_a_lone_pc_who_meets_fear_goes_on_to_suffer(server):
    await server.begin("haunted", players=1)
    assert "Suffer" in (await server.ann.do("move", name="Meet With Fear", dice="3 3")).buttons


async def test_killed_needs_a_confirmation_and_can_be_thought_better_of(haunted):
    card = await haunted.ann.do("move", name="Collapse")
    await haunted.ann.press(card, "Killed")
    assert Facts(haunted, "Mara").person.status == "active"
    await haunted.ann.press(card, "Choose again")
    await haunted.ann.press(card, "Broken")
    assert Facts(haunted, "Mara").sheet.marks == ("broken",)


async def test_death_cancels_the_open_roll_and_every_prompt_and_the_dead_take_no_part(haunted):
    ann, ben = haunted.ann, haunted.ben
    roll = await ann.do("roll smart", dice="1 1")
    card = await ann.do("move", name="Collapse")
    await ann.press(card, "Killed")
    await ann.press(card, "Yes, killed")
    mara = Facts(haunted, "Mara")
    assert (mara.person.status, mara.roll, roll.buttons) == ("gone", None, [])
    assert not [each for each in mara.campaign.all(Prompt) if mara.id in each.people]
    await ann.refused(ann.do("roll smart"), "no PC")
    assert "Mara" not in await ben.do("roll weird", dice="1 1")
    assert "Mara" not in await ben.do("sheet")
    assert "dead" in await ben.do("sheet", who="Mara")


async def test_sharing_space_with_someone_who_dies_first_removes_nothing(haunted):
    card = await haunted.ben.do("share-space", with_="Mara", dice="3 3")
    collapse = await haunted.ann.do("move", name="Collapse")
    await haunted.ann.press(collapse, "Killed")
    await haunted.ann.press(collapse, "Yes, killed")
    await haunted.ben.press(card, "Accept")
    assert Facts(haunted, "Theo").distance("Mara") == 1


async def test_the_seeker_suffers_first_and_then_rolls_at_plus_one_with_the_new_wound(haunted):
    cat = haunted.cat
    suffer = await settled(cat, "move", name="Touch Magic", suffer=True, dice="3 3")
    assert "Ines · Suffer" in suffer
    assert "Roll Touch Magic" not in suffer.buttons
    await form(cat, suffer, "Name your wound", WOUND)
    card = await link(haunted, cat, suffer, "Roll Touch Magic", 3, 3)
    assert all(words in card for words in ("+2 Weird", "+1 Suffered for it", "−1 Wound: Burnt fingers", "8 · Weak"))


async def test_the_seekers_move_waits_until_a_collapse_is_over_and_is_paid_for_once(haunted):
    cat = haunted.cat
    card = await settled(cat, "roll weird", suffer=True, dice="1 1")
    for button in ("Collapse", "Broken"):
        assert "Roll Weird" not in card.buttons
        await cat.press(card, button)
    assert "Suffered for it" in await cat.do("roll weird", dice="6 6")
    assert "Suffered for it" not in await cat.do("roll weird", dice="6 6")


async def test_the_seeker_may_let_a_waiting_move_go(haunted):
    await haunted.cat.do("move", name="Touch Magic", suffer=True, dice="6 6")
    await haunted.cat.press(await desk(haunted.cat, "Go on with Touch Magic"), "Let it go")
    assert "Suffered for it" not in await haunted.cat.do("move", name="Touch Magic", dice="6 6")


@pytest.mark.parametrize("move", ["Suffer", "Violence", "Collapse"])
async def test_the_seeker_never_suffers_for_a_suffer_or_a_move_without_dice(haunted, move):
    await haunted.cat.refused(haunted.cat.do("move", name=move, suffer=True), "never for a Suffer")
