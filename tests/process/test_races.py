import asyncio

import pytest

from rules.boundaries import Safety
from rules.campaign import Session
from rules.common.rolls import Settlement
from rules.common.sessions import SessionStarted, TimeJumped
from rules.haunted.open_rolls import Helped, HelpRolled, Relied
from tests.process.hosted import A_MISS, buttons, text, told

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def one_of(wire, actions):
    """Send actions all at once, and return the one that took effect. Each of the others must be told why not."""
    replies = await asyncio.gather(*actions)
    (winner,) = (reply for reply in replies if wire.applied(reply))
    await wire.eventually(lambda: all(told(reply) for reply in replies if reply is not winner))
    return winner


def fifty_presses(wire, user, card, label):
    drawn = card.snapshot()
    return [wire.click(user, drawn, label) for _ in range(50)]


async def test_fifty_presses_of_pay_pay_once_and_fifty_of_accept_settle_once(wire, table):
    card = (await table.roll()).message
    await one_of(wire, fifty_presses(wire, wire.ann, card, "Pay: Saltwell"))
    assert [len(roll.payments) for roll in table.open_rolls()] == [1]
    await wire.eventually(lambda: "Paid 1, toward 0: +3 → +2" in text(card))

    await one_of(wire, fifty_presses(wire, wire.ann, card, "Accept"))
    assert (table.distance_to("Saltwell"), table.count(Settlement)) == ("100 miles", 1)
    await wire.eventually(lambda: buttons(card) == ["Answer", "Reopen"])
    assert "50 miles → 100 miles" in text(card)


async def test_fifty_presses_of_help_roll_one_pair_of_dice(wire):
    table = await wire.table("haunted")
    card = (await table.do(wire.ann, "roll steady", A_MISS)).message
    await one_of(wire, fifty_presses(wire, wire.ben, card, "Help"))
    assert table.count(Helped) + table.count(HelpRolled) == 1  # It waits if a bonus could change its band.
    await wire.eventually(lambda: "Help" not in buttons(card))


async def test_fifty_tries_at_relying_on_yourself_spend_one_satisfaction(wire):
    table = await wire.table("haunted")
    for _ in range(2):
        await table.do(wire.ann, "satisfaction")
    card = (await table.do(wire.ann, "roll steady", A_MISS)).message
    forms = await asyncio.gather(*fifty_presses(wire, wire.ann, card, "Rely on yourself"))
    await one_of(wire, [wire.submit(form, {}) for form in forms])
    assert (table.count(Relied), table.maras()) == (1, (1, 1))
    await wire.eventually(lambda: "Satisfaction: 2 → 1" in text(card))


async def test_two_gms_starting_a_session_at_once_start_one_and_jump_once(wire):
    table = await wire.table("haunted")
    gms = wire.gm, wire.ben
    await table.do(wire.gm, "campaign gm add", {"user": wire.ben})
    await one_of(wire, [table.do(gm, "session start") for gm in gms])
    assert table.stored().one(Session).number == 1

    asked = [await table.do(gm, "session start", {"jump": "a week"}) for gm in gms]
    await one_of(wire, [wire.click(reply.user, reply.message, "Start session 2") for reply in asked])
    assert (table.stored().one(Session).number, table.count(SessionStarted), table.count(TimeJumped)) == (2, 2, 1)
    await wire.eventually(lambda: sum("a week" in text(post) for post in table.posts()) == 1)


async def test_an_interaction_delivered_twice_applies_once_and_is_answered_with_its_card(wire):
    table = await wire.table("haunted")
    wire.fail("POST", "/interactions/*", 429, retry_after=0.2)
    reply = await table.do(wire.ann, "satisfaction", wait=False)
    wire.interactions.redeliver(reply)
    await wire.answered(reply)
    assert "Satisfaction: 0 → 1" in text(reply.message)
    assert (table.maras()[0], told(reply)) == (1, "")


async def test_a_pause_delivered_again_does_not_stop_a_game_that_has_gone_on(wire, table):
    paused = await table.do(wire.ann, "pause")
    await table.do(wire.ann, "safety resume")
    wire.interactions.redeliver(paused)
    assert wire.applied(await table.roll())
    assert not table.stored().one(Safety).paused


async def test_a_slow_edit_that_lands_on_top_of_a_newer_one_is_put_right(wire, table):
    card = (await table.roll()).message
    before = card.snapshot()
    gate = wire.hold("POST", "/interactions/*")
    slow = await wire.click(wire.ann, before, "Pay: Saltwell", wait=False)
    await wire.eventually(lambda: not wire.rest.faults)
    await wire.click(wire.ann, before, "Accept")  # Stale, so it redraws the card.
    await wire.click(wire.ann, card, "Accept")
    assert buttons(card) == ["Answer", "Reopen"]
    gate.set()
    await wire.answered(slow)
    await wire.eventually(lambda: buttons(card) == ["Answer", "Reopen"])
    assert "Created: 22.4 ft" in text(card)


async def test_a_card_that_was_outdated_on_its_way_is_put_right(wire, table):
    gate = wire.hold("POST", "/interactions/*")
    slow = await table.roll(wait=False)
    await wire.eventually(lambda: not wire.rest.faults)
    await table.do(wire.gm, "gm hometown", {"name": "Saltwell", "distance": "7 miles"})
    gate.set()
    await wire.answered(slow)
    await wire.eventually(lambda: "7 miles → 14 miles" in text(slow.message))
