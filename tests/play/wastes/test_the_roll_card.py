import pytest

from rules.common.rolls import OpenRoll
from rules.wastes.state import Hometown, social_distance


def miles(server):
    return [town.distance.amount for town in server.stored().all(Hometown)]


def apart(server, one, other):
    return social_distance(server.stored(), server.id_of(one), server.id_of(other))


async def test_a_roll_with_nothing_to_decide_is_one_command_and_one_message(wastes):
    before = len(wastes.posts())
    card = await wastes.ann.do("create-space", amount="5'6\"", target="a knife", dice="4 2")
    assert "Created: 5.5 ft" in card
    assert "typed dice" in card
    assert card.buttons == ["Reopen"]
    assert len(wastes.posts()) == before + 1


async def test_reopening_a_roll_that_settled_itself_lets_the_roller_use_less_stat(wastes):
    card = await wastes.ann.do("create-space", amount="10 ft", target="a knife", dice="4 2")
    await wastes.ann.press(card, "Reopen")
    await wastes.ann.press(card, "Use less stat")
    await wastes.ann.press(card, "Accept")
    assert "Big 4 − little 2" in card
    assert "Created: 12 ft" in card


async def test_start_over_clears_the_costs_and_keeps_the_dice(wastes):
    card = await wastes.ann.do("create-space", amount="10 ft", target="a knife", dice="6 1")
    await wastes.ann.press(card, "Pay: Saltwell")
    await wastes.ann.press(card, "Start over")
    await wastes.ann.press(card, "Accept")
    assert "Created: 16 ft" in card
    assert miles(wastes) == [50, 50, 50]


async def test_a_roll_with_no_amount_changes_no_target_but_its_price_is_real(wastes):
    card = await wastes.ann.do("roll social", target="Bram", dice="6 1")
    assert "4 more than was meant" in card
    await wastes.ann.press(card, "Pay: Cinder")
    await wastes.ann.press(card, "Accept")
    assert (apart(wastes, "Ash", "Bram"), apart(wastes, "Ash", "Cinder")) == (2, 3)
    assert "60% of what was meant" in await wastes.ann.do("roll physical", dice="1 5")


async def test_many_hometowns_are_paid_from_a_menu_with_previews(wastes):
    for nth in range(21):
        await wastes.gm.do("gm hometown", name=f"Ruin {nth}", distance="3 leagues")
    await wastes.gm.refused(wastes.gm.do("gm hometown", name="One more", distance="1 mile"), "24 Hometowns")
    card = await wastes.ann.do("create-space", amount="10 ft", target="a knife", dice="6 1")
    assert card.controls[0]["options"][-1]["description"] == "3 leagues → 6 leagues"
    await wastes.ann.choose(card, "Pay: Ruin 20")
    await wastes.ann.press(card, "Accept")
    assert miles(wastes)[-1] == 6


async def test_a_price_falls_on_the_distance_as_it_stands_at_accept(wastes):
    first = await wastes.ann.do("create-space", amount="10 ft", target="a knife", dice="6 1")
    second = await wastes.ben.do("create-space", amount="10 ft", target="a wall", dice="6 1")
    await wastes.ann.press(first, "Pay: Saltwell")
    await wastes.ben.press(second, "Pay: Saltwell")
    await wastes.ben.press(second, "Accept")
    assert "Saltwell: 100 miles → 200 miles (the price)" in first
    await wastes.ann.press(first, "Accept")
    assert miles(wastes)[0] == 200


async def test_a_point_paid_by_a_pc_who_has_left_is_dropped_and_the_card_shown_again(wastes):
    card = await wastes.ann.do("create-space", amount="2", target="Cinder", dice="6 1")
    await wastes.ann.press(card, "Pay: Bram")
    await wastes.ben.do("character away")
    await wastes.ann.press(card, "Accept")
    assert "was dropped" in card
    assert "Pay: Bram" not in card.buttons
    assert (apart(wastes, "Ash", "Bram"), apart(wastes, "Ash", "Cinder")) == (2, 2)
    await wastes.ann.press(card, "Accept")
    assert apart(wastes, "Ash", "Cinder") == 8


async def test_a_second_roll_waits_behind_accept_and_roll_even_across_a_restart(wastes):
    await wastes.ann.do("create-space", amount="2", target="Bram", dice="6 1")
    held = await wastes.ann.do("create-space", amount="7 paces", target="a dog")
    assert held.private
    assert wastes.rolled == 0
    await wastes.restart()
    wastes.load(3, 3)
    assert "Created: 7 paces" in await wastes.ann.press(held, "Accept and roll")
    assert apart(wastes, "Ash", "Bram") == 8


async def test_a_press_on_an_outdated_copy_changes_nothing_and_redraws_it(wastes):
    card = await wastes.ann.do("create-space", amount="2", target="Bram", dice="6 1")
    await wastes.restart(killed=True)
    copy = (await wastes.ann.do("pending")).last
    await wastes.ann.press(copy, "Accept")
    await wastes.ann.refused(wastes.ann.press(card, "Accept"), "no longer open")
    assert card.buttons == ["Answer", "Reopen"]
    assert apart(wastes, "Ash", "Bram") == 8


async def test_only_the_roller_or_a_gm_decides_and_the_gm_does_so_in_plain_view(wastes):
    card = await wastes.ann.do("create-space", amount="2", target="Bram", dice="6 1")
    for label in card.buttons:
        await wastes.ben.refused(wastes.ben.press(card, label), "Ash’s player or a GM")
    await wastes.gm.press(card, "Accept")
    assert "The GM acted for Ash" in card
    await wastes.ben.refused(wastes.ben.press(card, "Reopen"), "Ash’s player or a GM")
    await wastes.ann.press(card, "Reopen")
    assert len(wastes.stored().all(OpenRoll)) == 1


async def test_a_stranger_can_be_added_and_rolled_against_in_one_tap(wastes):
    offer = await wastes.ann.refused(wastes.ann.do("create-space", amount="3", target="Dr: No", dice="1 1"), "3 ft")
    assert "Ash and Dr: No: 6 → 9" in await wastes.ann.press(offer, "Add as an NPC and roll")
    assert apart(wastes, "Bram", "Dr: No") == 6


async def test_an_npc_starts_the_same_from_every_pc_and_6_from_other_npcs(wastes):
    await wastes.gm.do("npc add", name="Rook", distance=3)
    await wastes.gm.do("npc add", name="Vane", distance=9)
    await wastes.ann.do("create-space", amount="1", target="Rook", dice="1 1")
    await wastes.ann.do("create-space", amount="2", target="Rook", other="Vane", dice="1 1")
    await wastes.gm.do("join", quick=True, name="Late")
    assert [apart(wastes, name, "Rook") for name in ("Ash", "Bram", "Late", "Vane")] == [4, 3, 3, 8]


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("create-space", {"amount": "5 kg", "target": "a wall"}, "not a unit of length"),
        ("create-space", {"amount": "1.000 m", "target": "a wall"}, "two ways"),
        ("create-space", {"amount": "0", "target": "Bram"}, "from 1 to 100"),
        ("create-space", {"amount": "101", "target": "Bram"}, "from 1 to 100"),
        ("create-space", {"amount": "2.5", "target": "Bram"}, "whole number"),
        ("create-space", {"amount": "2e30 m", "target": "a wall"}, "too large"),
        ("create-space", {"amount": "2", "target": "Ash"}, "two different people"),
        ("create-space", {"amount": "2", "target": "saltwell"}, "is a Hometown"),
        ("create-space", {"amount": "2", "target": "Brm"}, "Did you mean Bram?"),
        ("create-space", {"amount": "2 ft", "target": "x" * 301}, "Shorten it to 300"),
        ("create-space", {"amount": "2 ft", "target": "a wall", "dice": "7 1"}, "two faces of a d6"),
        ("create-space", {"amount": "2 ft", "target": "a wall", "as": "Bram"}, "Bram’s player or a GM"),
        ("roll physical", {"amount": "3"}, "needs a unit"),
        ("roll social", {"amount": "3 ft", "target": "Bram"}, "is a physical amount"),
        ("roll social", {"amount": "3"}, "Say who"),
        ("roll smart", {}, "Use /create-space"),
        ("share-space", {"with": "Bram"}, "the other game"),
    ],
)
async def test_bad_input_names_its_cause_in_private_and_rolls_no_dice(wastes, command, options, cause):
    await wastes.ann.refused(wastes.ann.do(command, **options), cause)


async def test_typed_dice_can_be_turned_off(wastes):
    await wastes.gm.do("campaign settings", setting="typed-dice", value="off")
    await wastes.ann.refused(wastes.ann.do("roll physical", dice="6 3"), "Typed dice are off")


async def test_the_odds_are_those_of_the_pcs_own_stats(wastes):
    physical, social = (await wastes.ann.do("odds")).text.split("Social 1")
    assert "0: 24 in 36" in physical
    assert "0: 16 in 36" in social


async def test_paying_on_the_held_up_card_keeps_the_roll_that_waits_behind_it(wastes):
    card = await wastes.ann.do("roll physical", dice="6 1")
    held = await wastes.ann.do("create-space", amount="7 paces", target="a dog", dice="3 3")
    held = (await wastes.ann.press(held, "Pay: Saltwell")).last
    assert "Paid 1" in card
    assert "Created: 7 paces" in (await wastes.ann.press(held, "Accept and roll")).last
    assert miles(wastes)[0] == 100


async def test_adding_an_npc_while_a_roll_is_open_holds_the_new_roll_up(wastes):
    await wastes.ann.do("roll physical", dice="6 1")
    offer = await wastes.ann.do("create-space", amount="2", target="Lawman", dice="1 1")
    held = await wastes.ann.press(offer, "Add as an NPC and roll")
    await wastes.ann.press(held, "Accept and roll")
    assert apart(wastes, "Ash", "Lawman") == 8


async def test_a_ping_for_one_roll_does_not_ride_on_the_card_of_the_next(wastes):
    await wastes.ann.do("create-space", amount="2", target="Bram", dice="6 1")
    held = await wastes.ann.do("create-space", amount="7 paces", target="a dog", dice="3 3")
    new_card, ping = (await wastes.ann.press(held, "Accept and roll")).all
    assert (new_card.pings, ping.pings) == (set(), {wastes.ben.id})
    assert "Ash and Bram: 2 → 8" in ping


async def test_a_roll_whose_target_has_left_creates_nothing_but_its_price_is_real(wastes):
    card = await wastes.ann.do("create-space", amount="3", target="Bram", dice="6 1")
    await wastes.ann.press(card, "Pay: Cinder")
    await wastes.ben.press(await wastes.ben.do("character retire"), "Retire Bram")
    assert "Ash and Bram: 2 →" not in card
    await wastes.ann.press(card, "Accept")
    assert "social space" not in card
    assert (apart(wastes, "Ash", "Bram"), apart(wastes, "Ash", "Cinder")) == (2, 3)
    await wastes.ann.refused(wastes.ann.do("create-space", amount="3", target="Bram"), "Bram is gone")
