"""What Discord's own apps do with forms, menus, replies and pictures."""

import pytest

from rules.common.rolls import Settlement
from tests.process.hosted import buttons, text, told
from tests.wire.limits import walk

pytestmark = pytest.mark.asyncio(loop_scope="module")


def menu_of(message):
    return next(item for item in walk(message["components"]) if item["type"] == 3)


async def test_a_form_opened_again_on_a_phone_does_not_bring_back_an_old_name(wire, table):
    await wire.submit(await table.do(wire.ann, "character edit"), {"name": "Old"})
    await wire.submit(await table.do(wire.gm, "character edit", {"as": "Old"}), {"name": "Renamed"})
    await wire.submit(await table.do(wire.ann, "character edit"), {})
    assert "Renamed" in text((await table.do(wire.ann, "sheet")).message)


async def test_a_form_without_the_id_of_its_opening_is_refused(wire, table):
    opened = await table.do(wire.ann, "character edit")
    opened.modal["custom_id"] = f"edit:{table.id}:0::{opened.modal['custom_id'].rpartition(':')[2]}"
    before, reply = wire.dump(), await wire.submit(opened, {"name": "Ember"})
    assert told(reply) == "That form is out of date, so it did nothing. Open it again."
    assert (wire.dump(), buttons(reply.message)) == (before, [])


async def test_a_public_card_never_hangs_from_a_deleted_message(wire, table):
    await table.roll()
    held = (await table.do(wire.ann, "create-space", {"amount": "7 paces", "target": "the gate"})).message
    assert "7 paces" in text((await wire.click(wire.ann, held, "Accept and roll")).followups[0])
    assert not wire.messages.orphans()
    assert (text(held), held["components"]) == ("The table has been told.", [])


async def test_a_pick_can_be_made_again_after_its_form_is_cancelled(wire, table):
    card = (await table.do(wire.gm, "gm correct", {"who": "Ash"})).message
    menu = menu_of(card)
    for _ in range(2):
        assert (await wire.select(wire.gm, card, menu["custom_id"], [menu["options"][0]["value"]])).modal
        await wire.eventually(lambda: not card.picked)


async def test_a_pick_can_be_made_again_after_it_is_refused(wire, table):
    card = (await table.do(wire.gm, "gm correct", {"who": "Ash"})).message
    menu, shown = menu_of(card), text(card)
    await wire.click(wire.gm, (await table.do(wire.gm, "campaign delete")).message, "Delete for good")
    for _ in range(2):
        reply = await wire.select(wire.gm, card, menu["custom_id"], [menu["options"][0]["value"]])
        await wire.eventually(lambda reply=reply: "no longer in this server" in told(reply))
    assert (text(card), menu_of(card)) == (shown, menu)


async def test_each_picture_in_an_embed_has_its_own_alt_text(wire, table):
    shown = (await table.do(wire.ann, "map")).message
    assert shown.alt_texts == [each["description"] for each in shown.uploads]
    assert "Saltwell" in shown.alt_texts[0]


async def test_a_reply_embeds_where_the_bot_itself_may_not(wire, table):
    wire.deny(table.channel, "embed_links", "attach_files")
    card = (await table.roll()).message
    await wire.click(wire.ann, card, "Accept")
    assert card["embeds"]
    assert table.count(Settlement) == 1


@pytest.mark.parametrize("restricted", [True, False])
async def test_age_restriction_is_read_from_the_interaction_and_not_the_gateway(wire, restricted):
    table = await wire.table("haunted")
    table.channel["nsfw"] = restricted
    wire.tell(table.guild, "CHANNEL_UPDATE", table.channel | {"nsfw": not restricted})
    reply = await table.do(wire.gm, "campaign settings", {"setting": "weird-sex", "value": "on"})
    assert ("age-restricted" in told(reply)) != restricted


@pytest.mark.parametrize(("code", "cause"), [(200000, "AutoMod"), (240000, "a link"), (50035, "code 50035")])
async def test_a_rejected_answer_is_put_down_to_its_real_cause(wire, table, code, cause):
    wire.fail("POST", "/interactions/*/callback", 400, code=code)
    said = told(await table.roll())
    assert cause in said
    assert ("AutoMod" in said) == (code == 200000)


async def test_a_reading_is_rolled_once_however_fast_it_is_pressed_twice(wire):
    table = await wire.table("haunted")
    question = (await table.do(wire.ann, "share-space", {"with": "Theo", "dice": "12"})).message
    presses = [await wire.click(wire.ann, question, "6 + 6 = 12", wait=False) for _ in range(2)]
    first, second = [await wire.answered(each) for each in presses]
    assert (wire.applied(first), wire.applied(second)) == (True, False)
    await wire.eventually(lambda: not question["components"])
    assert text(question) == "You chose: 6 + 6 = 12"
    assert not wire.messages.orphans()
