"""Modifiers that remember, the sheet's buttons, and what Roles and Specialties add."""

import pytest

from rules.haunted.sheet import Bonus, DeepWork, Imbued, Wound
from tests.play.haunted.playing import COMPANION, Facts, correct, form, make, settled


def give(server, text, kind):
    return correct(server, "Mara", "Add a bonus", {"For what?": text, "Kind": kind})


async def on_sheet(player, button, answers):
    return await form(player, await player.do("sheet"), button, answers)


async def test_forward_is_used_up_only_when_used_while_ongoing_stays(haunted):
    ann = haunted.ann
    await ann.choose(await ann.do("move", name="Meet With Fear", dice="6 6"), "What does this place")
    await ann.choose(await settled(ann, "move", name="Seek Facts", dice="4 4"), "What will happen")
    await settled(ann, "roll smart", dice="1 1")
    assert len(Facts(haunted, "Mara").has(Bonus)) == 2
    card = await ann.do("roll smart", dice="3 2")
    for label in card.buttons[2:]:
        await ann.press(card, label)
    await ann.press(card, "Accept")
    assert all(each in card for each in ("+1 Answered (forward): What does", "+1 Answered: What will", "7 · Weak hit"))
    assert [each.forward for each in Facts(haunted, "Mara").has(Bonus)] == [False]


@pytest.mark.parametrize(
    ("role", "specialty", "source", "hint"),
    [
        ("the Innocent", "Imbue", "the Innocent", "small"),
        ("the Sceptic", "Imbue", "the Sceptic", "magic"),
        ("the Guide", "Animal companion", "Animal companion", "watchful, eerie, hunt, guard"),
        ("the Guide", "Vehicle", "Vehicle", "fast, huge"),
    ],
)
async def test_a_gifts_plus_one_is_a_toggle_named_on_the_card(haunted, role, specialty, source, hint):
    await make(haunted.ann, "Vi", role, specialty)
    card = await haunted.ann.do("roll true", dice="3 3")
    assert ("6 · Miss" in card, hint in card) == (True, True)
    await haunted.ben.refused(haunted.ben.press(card, f"+1 {source}"), "player or a GM")
    await haunted.ann.press(card, f"+1 {source}")
    assert (f"\n+1 {source}:" in card, "7 · Weak hit" in card) == (True, True)
    await haunted.ann.press(card, f"Drop +1 {source}")
    assert "6 · Miss" in card


@pytest.mark.parametrize(
    ("role", "move"), [("the Sceptic", "Deep Work"), ("the Guide", "Dream"), ("the Seeker", "Seek Facts")]
)
async def test_a_lost_move_is_refused_but_seek_facts_questions_stay_reachable(haunted, role, move):
    ann = haunted.ann
    await make(ann, "Vi", role)
    await ann.refused(ann.do("move", name=move, say="Peace"), f"loses {move}")
    assert not await ann.suggest("move", "name", move)
    assert "What does this place want?" in (await ann.do("move", name="Touch Magic", dice="6 6")).options


async def test_wounds_stack_apply_by_themselves_and_are_cleared_with_a_reason(haunted):
    for move, why in (("Suffer", "Raw"), ("Suffer", "Rawer"), ("Help", "Proud")):
        await correct(haunted, "Mara", "Add a wound", {"Which move takes −1?": move, "Why?": why})
    assert "−1 Wound: Raw\n−1 Wound: Rawer\n\n11 · " in await haunted.ann.do("move", name="Suffer", dice="6 6")
    assert "Wound" not in await haunted.ann.do("move", name="Manipulate", target="Theo", dice="6 6")
    assert "Mara can Help at −2" in await haunted.ben.do("roll smart", dice="1 1")
    await haunted.ann.refused(
        on_sheet(haunted.ann, "Clear a wound", {"Wound": "−1 Help", "Why is it over?": " "}), "empty"
    )
    await on_sheet(haunted.ann, "Clear a wound", {"Wound": "−1 Help", "Why is it over?": "Asked"})
    assert [each.why for each in Facts(haunted, "Mara").has(Wound)] == ["Raw", "Rawer"]


async def test_a_mark_stays_until_cleared(haunted):
    await correct(haunted, "Mara", "Add a mark", {"New value": "Broken"})
    assert "Broken" in await haunted.ben.do("sheet", who="Mara")
    assert (await haunted.ben.do("sheet", who="Mara")).buttons == []
    await on_sheet(haunted.ann, "Clear a mark", {"Mark": "Broken", "Why is it over?": "Slept"})
    assert Facts(haunted, "Mara").sheet.marks == ()


async def test_guidance_from_the_sheet_is_the_other_pcs_to_claim(haunted):
    await on_sheet(haunted.ann, "Give Guidance", {"To whom?": "Ines", "Your guidance": "Go home"})
    card = await haunted.cat.do("roll steady", dice="5 4")
    await haunted.cat.press(card, "+1 Guidance")
    assert "+1 Guidance: Go home\n\n10 · Strong hit" in card


async def test_a_work_helps_only_its_stat(haunted):
    await give(haunted, "A quilt", "A work: True")
    assert "+1 Work" not in (await settled(haunted.ann, "roll smart", dice="1 1")).text
    assert "+1 Work" in (await haunted.ann.do("roll true", dice="1 1")).buttons


async def test_any_of_more_bonuses_than_a_menu_holds_can_be_claimed_and_dismissed(haunted):
    for nth in range(27):
        await give(haunted, f"Luck {nth:02}", "Ongoing")
    assert len((await haunted.ann.do("roll smart", dice="1 1")).options) == 27
    await on_sheet(haunted.ann, "Dismiss a bonus", {"Bonuses, part 1": ["Luck 00"], "Bonuses, part 2": ["Luck 26"]})
    assert [each.text[5:] for each in Facts(haunted, "Mara").has(Bonus)] == [f"{n:02}" for n in range(1, 26)]


async def test_deep_work_is_set_by_the_gm_and_kept_until_ticked_off(haunted):
    ann = haunted.ann
    await make(ann, "Vi", specialty="Special place")
    card = await ann.do("move", name="Deep Work", say="To sleep")
    assert (card.pings, "always counts as charged" in card) == ({haunted.gm.id}, True)
    await ann.refused(ann.choose(card, "It will take"), "Only a GM")
    await haunted.gm.refused(
        form(haunted.gm, card, "Write my own", {"Or in your own words": "a\nb\nc\nd\ne"}), "1 to 4"
    )
    await form(haunted.gm, card, "Write my own", {"Or in your own words": "Salt\nRain"})
    assert "☐ Salt\n☑ Rain" in await on_sheet(ann, "Tick a condition", {"Condition": "Rain"})
    await on_sheet(ann, "Tick a condition", {"Condition": "Salt"})
    assert Facts(haunted, "Vi").has(DeepWork) == []


async def test_an_imbued_object_is_rolled_for_once(haunted):
    ann = haunted.ann
    await make(ann, "Vi", specialty="Imbue")
    await form(
        ann,
        await ann.do("move", name="Imbue", target="Key", say="Opens"),
        "Describe the object",
        {"How it works": "Worn"},
    )
    haunted.load(6, 6)
    await on_sheet(ann, "Use an Imbued Object", {"Object": "Key"})
    assert [each.result for each in Facts(haunted, "Vi").has(Imbued)] == ["strong"]
    await ann.refused(ann.do("move", name="Use an Imbued Object", target="Key"), "no untested object")


async def test_special_knowledge_asks_one_more_question_of_the_players_own(haunted):
    await make(haunted.ann, "Vi", specialty="Special knowledge")
    card = await settled(haunted.ann, "move", name="Seek Facts", dice="3 3")
    await haunted.ann.choose(card, "What does this place")
    assert "Not my field" in card.buttons
    await form(haunted.ann, card, "Ask your own", {"Ask your own": "Who drew it?"})
    assert [each.text for each in Facts(haunted, "Vi").has(Bonus)][1:] == ["Who drew it?"]


async def test_changing_to_a_specialty_waits_for_its_set_up(haunted):
    ann = haunted.ann
    await make(ann, "Vi", specialty="Change yourself")
    card = await ann.do("move", name="Change Yourself", dice="6 6")
    await ann.choose(card, "Specialty")
    await ann.choose(card, "Animal companion")
    assert Facts(haunted, "Vi").sheet.build.specialty == "change"
    await form(ann, card, "Set up: Animal companion", COMPANION)
    await ann.refused(ann.do("move", name="Change Yourself"), "does not have")


async def test_a_gm_who_sets_a_deep_works_conditions_acts_for_nobody(server):
    await server.begin("haunted", players=0)
    await make(server.ann, "Zed")
    card = await server.ann.do("move", name="Deep Work", say="To hear the house")
    condition = card.options[0]
    await server.gm.choose(card, condition)
    assert condition in card
    assert "acted for" not in card
