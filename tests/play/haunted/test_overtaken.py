"""What was begun, typed or undone after the table has moved on."""

import pytest

from rules.common.invariants import check
from rules.haunted.distances import Gap
from rules.haunted.sheet import Tie
from rules.refusal import Refusal
from tests.play.haunted.playing import COMPANION, Facts, correct, desk, form, make, pick, settled

TIE = {"What are they to you?": "Siblings", "A person, place or thing you share": "A key"}


async def retire(player, name):
    await player.press(await player.do("character retire"), f"Retire {name}")


async def test_a_retirement_cannot_be_undone_past_an_arrival(haunted):
    await retire(haunted.ann, "Mara")
    await haunted.user("dan").do("join", quick=True, name="Dan")
    await haunted.ann.refused(haunted.ann.do("undo"), "A later action")


async def test_a_retirement_cannot_be_undone_past_a_time_jump(haunted):
    await haunted.gm.do("session start")
    await retire(haunted.ann, "Mara")
    await haunted.gm.press(await haunted.gm.do("session start"), "Start session 2")
    await haunted.ann.refused(haunted.ann.do("undo"), "A later action")


async def test_a_death_cannot_be_undone_past_a_time_jump(haunted):
    await haunted.gm.do("session start")
    card = await haunted.ann.do("move", name="Collapse")
    await haunted.ann.press(card, "Killed")
    await haunted.ann.press(card, "Yes, killed")
    await haunted.gm.press(await haunted.gm.do("session start"), "Start session 2")
    await haunted.ann.refused(haunted.ann.do("undo"), "A later action")


async def test_every_pair_of_living_pcs_must_have_a_gap(haunted):
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=0)
    campaign = haunted.stored()
    check(campaign)
    with pytest.raises(Refusal, match="no record of the Distances"):
        check(campaign.of(campaign.game, *(each for each in campaign if not isinstance(each, Gap) or each.count)))


async def test_a_gone_pc_is_not_taken_for_a_stranger_or_for_someone_with_a_longer_name(haunted):
    ann, picked = haunted.ann, f"#{haunted.id_of('Theo')}"
    await retire(haunted.ben, "Theo")
    await haunted.ben.do("join", quick=True, name="Theodora")
    for typed in ("theo", picked):
        await ann.refused(ann.do("share-space", with_=typed, dice="6 6"), "Theo is gone")
    await ann.refused(ann.do("move", name="Help", target="Theo"), "Theo is gone")
    await haunted.ben.do("join", quick=True, name="Theo")
    await ann.do("share-space", with_="Theo", dice="6 6")
    assert Facts(haunted, "Mara").distance("Theo") == 0


async def test_an_edit_begun_before_a_correction_changes_only_what_the_player_changed(server):
    await server.begin("haunted", players=0)
    await make(server.ann, "Zed", looks=["Man", "Muted"])
    review = await server.ann.do("character edit")
    await correct(server, "Zed", "Role", {"Role": "the Seeker"})
    await correct(server, "Zed", "Looks", {"Eyes, self and dress": ["Man", "Muted", "Sad Eyes"]})
    await correct(server, "Zed", "Name", {"New value": "Zedek"})
    review = await pick(server.ann, await server.ann.choose(review, "Outlook"), "Guarded")
    looks = await server.ann.choose(review, "Looks")
    review = await form(server.ann, looks, "Choose your looks", {"Eyes, self and dress": ["Man", "Covered"]})
    await server.ann.press(review, "Finish")
    zed = Facts(server, "Zedek")
    assert (zed.person.name, zed.sheet.build.role, zed.sheet.build.outlook) == ("Zedek", "seeker", "guarded")
    assert set(zed.sheet.build.looks) == {"man", "covered", "sad-eyes"}


async def test_an_edit_of_a_specialty_that_the_pc_no_longer_has_is_refused(server):
    await server.begin("haunted", players=0)
    await make(server.ann, "Zed", specialty="Animal companion")
    card = await server.ann.choose(await server.ann.do("character edit"), "Specialty details")
    review = await form(server.ann, card, card.buttons[0], COMPANION | {"Its name": "Crumb"})
    await correct(server, "Zed", "Specialty", {"Specialty": "Imbue"})
    await server.ann.refused(server.ann.press(review, "Finish"), "The Specialty has changed since")


async def test_a_tie_written_before_someone_joined_says_so_and_keeps_its_words(server):
    await server.begin("haunted", players=2)
    card = await desk(server.ben, "Your tie to Mara")
    opened = await server.ben.press(card, card.buttons[0])
    await server.cat.do("join", quick=True, name="Ines")
    refusal = await server.ben.refused(server.ben.fill(opened, TIE), "your tie is now to Ines")
    await form(server.ben, refusal, "Try again", {"With whom?": "Ines"})
    tie = server.stored().get(Tie, server.id_of("Theo"))
    assert (tie.other, tie.relationship, tie.shared) == (server.id_of("Ines"), "Siblings", "A key")


@pytest.mark.parametrize("say", ["the mirror", "", "The mirror, slowly"])
async def test_the_move_that_was_suffered_for_keeps_its_words_unless_new_ones_are_typed(server, say):
    await server.begin("haunted", players=0)
    await make(server.ann, "Zed", role="the Seeker")
    await settled(server.ann, "move", name="Touch Magic", say="the mirror", suffer=True, dice="6 6")
    card = await server.ann.do("move", name="Touch Magic", dice="1 1", **({"say": say} if say else {}))
    assert (say or "the mirror") in card
    assert "Suffered for it" in card
    assert "Go on with Touch Magic, at +1" not in Facts(server, "Zed").prompts


@pytest.mark.parametrize("held_up", [False, True])
async def test_a_command_that_answers_a_chain_tells_the_table(haunted, held_up):
    if held_up:
        await haunted.ann.do("roll smart", dice="1 1")
    await haunted.ann.do("move", name="Violence")
    card = await haunted.ann.do("move", name="Meet With Fear", dice="6 6")
    if held_up:
        await haunted.ann.press(card, "Accept and roll")
    assert "Mara chooses:" in haunted.posts()[-1]
    assert "Run away" in haunted.posts()[-1]
    assert "What do you do?" not in Facts(haunted, "Mara").prompts
