"""Making a character, and arriving at the table."""

import pytest

from data import games
from rules.haunted.children import Child
from rules.haunted.sheet import Tie
from rules.people import Person, living_pcs
from tests.play.haunted.playing import COMPANION, SET_UPS, Facts, desk, form, make, pick, to_review

BOOK = games()["haunted"].rulebook
TIE = {"What are they to you?": "Cousins", "A person, place or thing you share": "A boat"}


@pytest.fixture
async def empty(server):
    return await server.begin("haunted", players=0)


async def test_the_join_button_leads_through_a_private_wizard_to_a_pc(server):
    ann, welcome = server.ann, await server.gm.do("campaign create", game="haunted", name="Night Bus")
    card = await form(ann, welcome, "Join", {"Name": "Vi"})
    for label in ("Weird", "True", "Smart", "Guarded", "the Seeker", "Imbue"):
        assert card.private
        card = await pick(ann, card, label)
    looks = await ann.press(card, "Choose your looks")
    assert sum(len(menu["options"]) for menu in looks.inputs.values()) == 33
    card = await ann.fill(looks, {"Eyes, self and dress": ["Sad Eyes", "Muted"], "Body, voice and hands": ["Wiry"]})
    assert (len(server.posts()), server.stored().all(Person)) == (1, [])
    await ann.press(card, "Finish")
    sheet = Facts(server, "Vi").sheet
    assert [sheet.build.score(stat) for stat in ("weird", "true", "smart", "steady")] == [2, 1, 0, -1]
    assert (sheet.build.outlook, sheet.build.role, sheet.build.specialty) == ("guarded", "seeker", "imbue")
    assert (sheet.build.looks, sheet.satisfaction) == (("sad-eyes", "muted", "wiry-hands"), 0)
    assert "Vi joins" in server.posts()[-1]


async def test_a_draft_is_resumed_after_a_restart_from_its_card_or_from_join(empty):
    card = await empty.ann.press(await empty.ann.do("join", name="Vi"), "Smart")
    await empty.restart()
    await empty.ann.press(card, "True")
    resumed = await empty.ann.do("join")
    assert ("Which stat is 0?" in resumed, resumed.buttons[:2]) == (True, ["Steady", "Weird"])
    await empty.ann.press(resumed, "Weird")
    await empty.ann.refused(empty.ann.press(card, "Steady"), "moved on")


async def test_back_asks_the_step_before_again(empty):
    card = await empty.ann.press(await empty.ann.do("join", name="Vi"), "Smart")
    assert "Smart" not in card.buttons
    card = await empty.ann.press(await empty.ann.press(card, "Back"), "Weird")
    assert card.buttons[:3] == ["Smart", "Steady", "True"]


async def test_a_change_from_the_review_asks_only_what_it_must_and_comes_back(empty):
    ann = empty.ann
    card = await ann.choose(await ann.choose(await to_review(ann, "Vi"), "Specialty"), "Animal companion")
    assert "Step 7 of 8" in card
    card = await form(ann, card, "Set up: Animal companion", COMPANION)
    card = await form(ann, await ann.choose(card, "Name"), "Name your character", {"Name": "Viola"})
    await ann.press(card, "Finish")
    assert Facts(empty, "Viola").sheet.build.details["skills"] == ("Hunt", "Guard")


@pytest.mark.parametrize("specialty", [each.name for each in BOOK.specialties.values()])
async def test_every_specialty_is_set_up_and_shown_on_the_sheet(empty, specialty):
    await make(empty.ann, "Vi", specialty=specialty)
    sheet = await empty.ann.do("sheet")
    assert f"Specialty: {specialty}" in sheet
    for given in SET_UPS[specialty].values():
        assert all(word in sheet for word in ([given] if isinstance(given, str) else given))


async def test_a_refused_set_up_keeps_what_was_written(empty):
    card = await empty.ann.do("join", name="Vi")
    for label in ("Smart", "Steady", "True", "Wishful", "the Guide", "Special place"):
        card = await pick(empty.ann, card, label)
    too_few = form(empty.ann, card, "Write my own", {"Or in your own words": "A dry pool"})
    again = await empty.ann.press(await empty.ann.refused(too_few, "takes 3"), "Try again")
    assert again.inputs["Or in your own words"]["value"] == "A dry pool"


@pytest.mark.parametrize(("role", "specialty"), [("the Sceptic", "Special place"), ("the Seeker", "Special knowledge")])
async def test_a_role_that_undercuts_a_specialty_is_warned_of_and_allowed(empty, role, specialty):
    review = await to_review(empty.ann, "Vi", role, specialty)
    assert f"⚠ {specialty} builds on" in review
    await empty.ann.press(review, "Finish")
    assert len(living_pcs(empty.stored())) == 1


@pytest.mark.parametrize("choice", [{"role": "the Innocent"}, {"looks": ["Boy"]}, {"looks": ["Girl"]}])
async def test_the_wizard_warns_of_a_childs_mark_and_only_finishing_sets_it(empty, choice):
    review = await to_review(empty.ann, "Pip", **choice)
    assert ("as a child, for good" in review, empty.stored().all(Child)) == (True, [])
    await empty.ann.press(review, "Finish")
    assert empty.stored().find(Child, empty.id_of("Pip"))


async def test_the_warning_comes_before_the_choice_and_a_choice_taken_back_leaves_no_mark(empty):
    ann = empty.ann
    card = await ann.choose(await to_review(ann, "Vi", "the Innocent", looks=["Girl"]), "Role")
    assert "as a child, for good" in card
    card = await ann.choose(await ann.press(card, "the Guide"), "Looks")
    assert "Boy or Girl marks" in card
    await ann.press(await ann.press(card, "None"), "Finish")
    assert (len(living_pcs(empty.stored())), empty.stored().all(Child)) == (1, [])


async def test_a_name_taken_meanwhile_is_refused_and_the_draft_kept(empty):
    review = await to_review(empty.ann, "Vi")
    await empty.ben.do("join", name="vi", quick=True)
    await empty.ann.refused(empty.ann.press(review, "Finish"), "already someone called")
    await empty.ann.press(await empty.ann.do("join", name="Viola"), "Finish")
    assert Facts(empty, "Viola").sheet.build.role == "guide"


async def test_discard_asks_first_and_only_a_yes_loses_the_draft(empty):
    review, before = await to_review(empty.ann, "Vi"), empty.dump()
    question = await empty.ann.press(review, "Discard")
    assert "Discard Vi, and every choice so far?" in question
    review = await empty.ann.press(question, "Keep going")
    assert empty.dump() == before
    await empty.ann.press(await empty.ann.press(review, "Discard"), "Discard for good")
    assert list((await empty.ann.do("join")).inputs) == ["Name"]


async def test_cancelling_an_edit_asks_only_if_something_was_changed(empty):
    await empty.ann.do("join", name="Vi", quick=True)
    assert "Discarded" in await empty.ann.press(await empty.ann.do("character edit"), "Cancel")
    step = await pick(empty.ann, await empty.ann.do("character edit"), "Name")
    review = await form(empty.ann, step, "Name your character", {"Name": "Viola"})
    assert "Discard your changes to Vi?" in await empty.ann.press(review, "Cancel")


async def test_a_reopened_set_up_holds_the_players_own_words(empty):
    card = await empty.ann.do("join", name="Vi")
    for label in ("Smart", "Steady", "True", "Wishful", "the Guide", "Special place"):
        card = await pick(empty.ann, card, label)
    own = "A dry pool\nHumming\nAlways dusk"
    card = await form(empty.ann, card, "Write my own", {"Or in your own words": own})
    again = await empty.ann.press(await empty.ann.press(card, "Back"), "Write my own")
    assert again.inputs["Or in your own words"]["value"] == own


async def test_twelve_ready_made_pcs_are_legal_adults_and_a_thirteenth_is_refused(empty):
    for _ in range(12):
        await empty.ann.do("join", quick=True)
    assert (len(living_pcs(empty.stored())), empty.stored().all(Child)) == (12, [])
    await empty.ben.refused(empty.ben.do("join", name="Vi"), "12 living PCs")


async def test_anything_can_be_edited_until_the_first_roll_and_only_name_and_looks_after(haunted):
    ann = haunted.ann
    review = await ann.press(await ann.choose(await ann.do("character edit"), "Role"), "the Seeker")
    assert Facts(haunted, "Mara").sheet.build.role == "guide"
    await ann.press(review, "Finish")
    assert Facts(haunted, "Mara").sheet.build.role == "seeker"
    await ann.do("roll smart", dice="6 6")
    review = await ann.do("character edit")
    assert review.options == ["Name", "Looks"]
    await ann.press(await ann.press(await ann.choose(review, "Looks"), "None"), "Finish")
    assert Facts(haunted, "Mara").sheet.build.looks == ()


async def test_an_edit_left_open_cannot_outlast_the_first_roll(haunted):
    ann, ben = haunted.ann, haunted.ben
    review = await ann.press(await ann.choose(await ann.do("character edit"), "Role"), "the Seeker")
    midway = await ben.choose(await ben.do("character edit"), "Specialty")
    await ann.do("roll smart", dice="1 1")
    await ben.do("move", name="Help", dice="1 1")
    await ann.refused(ann.press(review, "Finish"), "has rolled")
    await ben.refused(ben.choose(midway, "Vehicle"), "has rolled")


async def test_an_edit_left_open_cannot_change_a_pc_who_has_gone(haunted):
    ann = haunted.ann
    review = await ann.press(await ann.choose(await ann.do("character edit"), "Role"), "the Seeker")
    await ann.press(await ann.do("character retire"), "Retire Mara")
    await ann.refused(ann.press(review, "Finish"), "is gone")


async def test_prompts_that_need_another_pc_wait_until_there_is_one(empty):
    await empty.ann.do("join", quick=True)
    assert not [each for each in (await empty.ann.do("sheet")).buttons if each.startswith("Write and answer")]
    await empty.ben.do("join", quick=True)
    assert "Write and answer (3)" in (await empty.ann.do("sheet")).buttons


async def test_a_late_joiner_and_each_pc_gain_one_with_each_other_and_then_a_second_is_chosen(haunted):
    dee = haunted.user("dee")
    joined = await make(dee, "Vi")
    assert "Write a Distance with Mara" in joined
    assert haunted.posts()[-1].pings == {haunted.ann.id, haunted.ben.id, haunted.cat.id}
    await dee.press(await desk(dee, "Take a second Distance"), "Theo")
    others = ("Mara", "Theo", "Ines")
    assert [Facts(haunted, "Vi").distance(other) for other in others] == [1, 2, 1]
    assert [Facts(haunted, other).distance("Vi") for other in others] == [1, 1, 1]


async def test_the_pc_on_the_left_is_the_next_to_have_joined_in_a_ring(haunted):
    ties = [Facts(haunted, name).prompts for name in ("Mara", "Theo", "Ines")]
    assert [next(each for each in prompts if "tie" in each) for prompts in ties] == [
        "Your tie to Theo",
        "Your tie to Ines",
        "Your tie to Mara",
    ]


async def test_a_tie_is_fixed_once_answered(haunted):
    await form(haunted.cat, await desk(haunted.cat, "Your tie to Mara"), "Your tie to Mara", TIE)
    await haunted.user("dee").do("join", name="Vi", quick=True)
    assert haunted.stored().get(Tie, haunted.id_of("Ines")).other == haunted.id_of("Mara")
    assert "Ines’s tie to Mara: “Cousins”. They share “A boat”." in await haunted.ann.do("sheet")


async def test_a_tie_written_for_one_pc_is_not_filed_under_a_newcomer(haunted):
    opened = await haunted.cat.press(await desk(haunted.cat, "Your tie to Mara"), "Your tie to Mara")
    await haunted.user("dee").do("join", name="Vi", quick=True)
    await haunted.cat.refused(haunted.cat.fill(opened, TIE), "your tie is now to Vi")
    assert "Your tie to Vi" in Facts(haunted, "Ines").prompts
