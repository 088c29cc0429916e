"""The roll and its two steps. Mara has Steady +2, True +1, Smart 0 and Weird −1, and no +1 to claim."""

import re
from itertools import product

import icepool
import pytest

from tests.play.haunted.playing import Facts, correct, house_rule, settled


@pytest.mark.parametrize(("stat", "score"), [("steady", 2), ("true", 1), ("smart", 0), ("weird", -1)])
async def test_all_36_rolls_at_each_stat(server, stat, score):
    await server.begin("haunted", players=1)
    for dice in product(range(1, 7), repeat=2):
        server.load(*dice)
        card, total = await server.ann.do(f"roll {stat}"), sum(dice) + score
        band = "Miss" if total <= 6 else "Weak hit" if total <= 9 else "Strong hit"
        assert f"🎲 {dice[0]} + {dice[1]}\n" in card
        assert re.search(r"^(\d+) · (.*)$", card.text, re.MULTILINE).groups() == (str(total), band)
        assert ("The GM makes a move" in card) == (total <= 6)
        assert card.buttons == ["Answer", "Said aloud", "Spark"] * (total <= 6) + ["Reopen"]


async def test_odds_agree_with_icepool(haunted):
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=4)
    for _ in range(2):
        await correct(haunted, "Mara", "Add a wound", {"Which move takes −1?": "Seek Facts", "Why?": "Tired"})
    odds = await haunted.ann.do("odds")
    modifiers = {"Steady": 2, "True": 1, "Smart": 0, "Weird": -1, "Seek Facts": -2, "Helping Theo": -4}
    for label, modifier in modifiers.items():
        roll = 2 @ icepool.d6 + modifier
        counts = roll.quantity(">=", 10), roll.quantity(">=", 7) - roll.quantity(">=", 10), roll.quantity("<=", 6)
        line = re.search(rf"^{label}.*\n(.*)$", odds.text, re.MULTILINE)[1]
        assert re.findall(r"(\d+) \((\d+)%\)", line) == [(str(n), str(round(n * 100 / 36))) for n in counts]


async def test_a_modifier_is_added_and_named(haunted):
    card = await haunted.ann.do("roll smart", modifier=-2, dice="4 4")
    assert "−2 Modifier" in card
    assert "6 · Miss" in card
    await haunted.ben.refused(haunted.ben.do("roll smart", modifier=11), "from −10 to +10")


async def test_a_strong_hit_settles_at_once_whatever_is_unclaimed(haunted):
    assert (await haunted.ben.do("roll smart", dice="4 4")).buttons == ["Reopen"]
    assert Facts(haunted, "Theo").roll is None


async def test_only_its_owner_or_a_gm_settles_a_roll_and_it_applies_once(haunted):
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=3)
    card = await haunted.ann.do("share-space", with_="Theo", dice="3 3")
    copy = (await haunted.ann.do("pending")).last
    await haunted.restart(killed=True)
    await haunted.ben.refused(haunted.ben.press(card, "Accept"), "Mara’s player or a GM")
    await haunted.gm.press(card, "Accept")
    assert "acted for Mara" in card
    await haunted.ann.refused(haunted.ann.press(copy, "Accept"), "no longer open")
    assert Facts(haunted, "Mara").distance("Theo") == 2


async def test_a_consequence_applies_to_the_values_as_they_stand_when_it_settles(haunted):
    card = await haunted.ann.do("share-space", with_="Theo", dice="3 3")
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=5)
    await haunted.ann.press(card, "Accept")
    assert "Mara’s Distance with Theo: 5 → 4" in card


async def test_a_second_roll_waits_behind_the_first_and_needs_no_retyping(haunted):
    await haunted.ann.do("share-space", with_="Theo", dice="3 3")
    held_up = await haunted.ann.do("move", name="Speak Truth", target="Ines", say="Stay")
    assert (held_up.private, haunted.rolled) == (True, 0)
    haunted.load(3, 4)
    await haunted.ann.press(held_up, "Accept and roll")
    mara = Facts(haunted, "Mara")
    assert (mara.distance("Theo"), mara.roll.call.say, mara.roll.total) == (0, "Stay", 8)


async def test_nobody_waits_on_another_players_open_roll(haunted):
    await haunted.ann.do("roll smart", dice="3 3")
    assert "12 · Strong hit" in await haunted.ben.do("roll smart", dice="5 5")


async def test_reopening_takes_back_the_consequences_and_keeps_the_dice(haunted):
    card = await settled(haunted.ann, "share-space", with_="Theo", dice="3 3")
    await haunted.ann.press(card, "Reopen")
    mara = Facts(haunted, "Mara")
    assert (mara.distance("Theo"), mara.roll.dice) == (1, (3, 3))


async def test_an_open_roll_must_be_settled_before_going_away_and_the_away_cannot_roll(haunted):
    ann = haunted.ann
    card = await ann.do("roll smart", dice="3 3")
    await ann.refused(ann.do("character away"), "open roll")
    await ann.refused(ann.do("character retire"), "open roll")
    await ann.press(card, "Accept")
    prompts = Facts(haunted, "Mara").prompts
    await ann.do("character away")
    await ann.refused(ann.do("roll smart"), "is away")
    await ann.refused(ann.do("move", name="Violence"), "is away")
    assert Facts(haunted, "Mara").prompts == prompts


async def test_npcs_never_roll_and_nobody_rolls_against_a_hidden_one(haunted):
    gm = haunted.gm
    await gm.do("npc add", name="Rosa", hidden=True)
    await gm.refused(gm.do("roll smart", as_="Rosa"), "NPCs never roll")
    refusal = await gm.refused(gm.do("move", name="Manipulate", target="Rosa", as_="Mara"), "hidden")
    assert refusal.buttons == ["Reveal Rosa"]
    await haunted.ann.do("move", name="Manipulate", target="Rosa", dice="3 3")
    call = Facts(haunted, "Mara").roll.call
    assert (call.target, call.target_text) == (0, "Rosa")


async def test_a_slip_in_a_pcs_name_does_not_pass_for_a_stranger(haunted):
    await haunted.ann.refused(haunted.ann.do("share-space", with_="Teo"), "Did you mean Theo")
    assert "Teo" in await haunted.ann.do("share-space", with_='"Teo"', dice="6 6")
    assert Facts(haunted, "Mara").distance("Theo") == 1


@pytest.mark.parametrize("move", ["Manipulate", "Speak Truth"])
async def test_a_pc_who_is_worked_on_is_told_and_answers_for_themselves(haunted, move):
    before = Facts(haunted, "Theo").prompts
    card = await haunted.ann.do("move", name=move, target="Theo", dice="6 6")
    assert (card.pings, "Theo’s player decides" in card) == ({haunted.ben.id}, True)
    assert Facts(haunted, "Theo").prompts == before


async def test_typed_dice_are_marked_and_can_be_turned_off(haunted):
    assert "(typed dice)" in await haunted.ben.do("roll smart", dice="1,2")
    await house_rule(haunted, "typed-dice", "off")
    ann = haunted.ann
    await ann.refused(ann.do("roll smart", dice="6 6"), "Typed dice are off")
    await ann.refused(ann.do("share-space", with_="Theo", dice="6 6"), "Typed dice are off")
    await ann.refused(ann.do("move", name="Help", dice="6 6"), "Typed dice are off")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "Fireball"}, "no move called"),
        ({"name": "S"}, "could be"),
        ({"name": "Share Space"}, "Say who with target"),
        ({"name": "Share Space", "target": "Mara"}, "other than yourself"),
        ({"name": "Share Space", "target": "Theo", "say": "x" * 301}, "Shorten it to 300"),
        ({"name": "Suffer", "dice": "7 1"}, "two faces of a d6"),
        ({"name": "Violence", "dice": "1 1"}, "has no roll"),
        ({"name": "Deep Work"}, "needs say"),
        ({"name": "Craft"}, "does not have Craft"),
        ({"name": "Touch Magic", "suffer": True}, "another Role"),
        ({"name": "Help"}, "Nobody else has an open roll"),
        ({"name": "Rely on Yourself"}, "you have none"),
    ],
)
async def test_a_move_that_cannot_be_made_names_the_cause(haunted, options, cause):
    await haunted.ann.refused(haunted.ann.do("move", **options), cause)
