"""A roll that waits behind an open one is never lost."""

import pytest


async def queue_one(wastes):
    card = await wastes.ann.do("create-space", amount="16 ft", target="the door", dice="6 1")
    return card, await wastes.ann.do("create-space", amount="7 paces", target="the gate")


@pytest.mark.parametrize("pressed", [0, 1], ids=["on the public card", "on the private one"])
async def test_after_a_plain_accept_the_queued_roll_is_offered(wastes, pressed):
    offer = (await wastes.ann.press((await queue_one(wastes))[pressed], "Accept")).last
    assert (offer.private, offer.buttons, wastes.rolled) == (True, ["Roll it"], 0)
    wastes.load(3, 3)
    assert "Created: 7 paces" in await wastes.ann.press(offer, "Roll it")
    assert offer.buttons == []


async def test_when_a_gm_accepts_the_queued_roll_keeps_its_button(wastes):
    card, held = await queue_one(wastes)
    assert not any("Roll it" in each.buttons for each in (await wastes.gm.press(card, "Accept")).all)
    wastes.load(3, 3)
    assert "Created: 7 paces" in await wastes.ann.press(held, "Accept and roll")


async def test_a_queued_roll_that_was_passed_over_is_not_offered_again(wastes):
    card, _ = await queue_one(wastes)
    await wastes.ann.press(card, "Accept")
    later = await wastes.ann.do("create-space", amount="9 ft", target="the wall", dice="6 1")
    assert not (await wastes.ann.press(later, "Accept")).followups
