"""A thumb on a phone: double taps, taps made too soon, and what each leaves behind."""

import pytest

from rules.common.rolls import OpenRoll
from rules.haunted.sheet import Bonus, Sheet, Tie
from rules.people import living_pcs
from rules.wastes.roll import SpaceRoll
from tests.play.haunted.playing import Facts, correct, desk, form, make, settled, to_review
from tests.play.homebrew.brewing import add_effect, drafted
from tests.play.quiet.counting import TIE, answer_everything
from tests.simulated.server import Server


@pytest.fixture
async def guarded(tmp_path):
    async with Server(tmp_path / "bot.sqlite3", rate_limit=100) as server:
        yield await server.begin("wastes")


async def test_a_double_tap_pays_once_and_does_not_reopen(guarded):
    ann = guarded.ann
    card = await ann.do("roll physical", dice="6 1")
    await ann.press(card, "Pay: Saltwell")
    await ann.refused(ann.press(card, "Pay: Saltwell"), "double tap")
    assert len(guarded.stored().all(SpaceRoll)[0].payments) == 1
    await guarded.env.advance_time(2)
    await ann.press(card, "Accept")
    await ann.refused(ann.press(card, "Reopen"), "double tap")
    assert not guarded.stored().all(OpenRoll)
    await guarded.env.advance_time(2)
    await ann.press(card, "Reopen")
    assert "Opened again by" in card


async def test_one_persons_tap_does_not_hold_up_anothers(guarded):
    card = await guarded.ann.do("roll physical", dice="6 1")
    await guarded.ann.press(card, "Pay: Saltwell")
    await guarded.gm.press(card, "Accept")
    assert not guarded.stored().all(OpenRoll)


async def test_accepting_while_a_helper_is_asked_asks_first_and_a_late_help_uses_nothing_up(haunted):
    await correct(haunted, "Theo", "Add a bonus", {"For what?": "A hunch", "Kind": "Forward"})
    card = await haunted.ann.do("share-space", with_="Ines", dice="1 1")
    haunted.load(4, 3)
    await haunted.ben.press(card, "Help")
    assert ("Theo is being asked" in card, "Accept to make it so" in card) == (True, False)
    asked = await haunted.ann.refused(haunted.ann.press(card, "Accept"), "Accepting now throws it away")
    await haunted.ann.press(asked, "Accept without it")
    await haunted.ben.choose(card, "+1 Bonus")
    assert [each.text for each in Facts(haunted, "Theo").has(Bonus)] == ["A hunch"]


async def test_ties_make_a_ring_though_two_finish_before_the_third(server):
    await server.begin("haunted", players=0)
    review = await to_review(server.cat, "Cy")
    for player, name in ((server.ann, "Al"), (server.ben, "Bo")):
        await make(player, name)
    for player in (server.ann, server.ben):
        await answer_everything(player, "Words")
    await server.cat.press(review, "Finish")
    for player in (server.ben, server.cat):
        await answer_everything(player, "Words")
    al, bo, cy = map(server.id_of, ("Al", "Bo", "Cy"))
    assert {tie.id: tie.other for tie in server.stored().all(Tie)} == {al: bo, bo: cy, cy: al}


async def test_whom_a_tie_is_to_can_be_changed_until_the_first_roll(haunted):
    ann = haunted.ann
    await form(ann, await desk(ann, "Your tie to Theo"), "Your tie to Theo", TIE)
    await form(ann, await ann.do("sheet"), "Reword your tie", {"With whom?": "Ines"})
    assert "Mara’s tie to Ines: “Exes”" in await ann.do("sheet")
    await settled(ann, "roll smart", dice="6 6")
    assert "With whom?" not in (await ann.press(await ann.do("sheet"), "Reword your tie")).inputs


async def test_no_roll_keeps_the_results_until_saved_and_says_so(haunted):
    gm, card = haunted.gm, await drafted(haunted.gm)
    basics = "Name and roll"
    await form(gm, card, basics, {"What is rolled?": "No roll"})
    assert "saving drops its results for 7–9 and a miss" in card
    await form(gm, card, basics, {"What is rolled?": "+Smart"})
    assert all(words in card for words in ("They wake to find you there.", "You last until dawn."))


async def test_an_added_effect_shows_last_and_is_not_added_twice(haunted):
    card = await drafted(haunted.gm)
    await add_effect(haunted.gm, card, "On 10+", "Remove a Distance")
    assert card.text.splitlines()[-2].startswith("Added. On 10+:")
    await haunted.gm.refused(add_effect(haunted.gm, card, "On 10+", "Remove a Distance"), "has that effect already")


async def test_private_answers_leave_no_trail_of_messages(haunted):
    card = await desk(haunted.ann, "Write a Distance with Theo")
    reply = await form(haunted.ann, card, "Write my own", {"Or in your own words": "He never rang."})
    assert (reply.followups, card.text.splitlines()[0]) == ([], "Write a Distance with Ines")


async def test_ready_made_pcs_repeat_nothing_that_is_at_the_table(server):
    await server.begin("haunted", players=0)
    await make(server.ann, "Mara Voss", role="the Sceptic", specialty="Craft")
    for name in ("dee", "eve"):
        await server.user(name).do("join", quick=True)
    campaign = server.stored()
    pcs = living_pcs(campaign)
    builds = [campaign.get(Sheet, pc.id).build for pc in pcs]
    for parts in ({pc.name.split()[0] for pc in pcs}, {b.role for b in builds}, {b.specialty for b in builds}):
        assert len(parts) == 3


async def test_speaking_as_a_hidden_npc_is_refused_in_words_about_speech(haunted):
    await haunted.gm.do("npc add", name="Rook", hidden=True)
    await haunted.gm.refused(haunted.gm.do("say", text="Boo", as_="Rook"), "speech is public")
