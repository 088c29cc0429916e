import pytest

from rules.boundaries import Safety
from rules.common.rolls import Settlement
from tests.process.hosted import THREE_OVER, buttons, text, told
from tests.wire.permissions import BITS

pytestmark = pytest.mark.asyncio(loop_scope="module")

ANSWER, FOLLOW_UP, POST, EDIT = "/interactions/*", "/webhooks/*", "/channels/*/messages", "/channels/*/messages/*"

passing = pytest.mark.parametrize("status", [429, 502])


def cards(table):
    return [post for post in table.posts() if "Physical space" in text(post)]


async def move_saltwell(wire, table):
    """Change a price on the open roll, so that its card has to be edited."""
    return await table.do(wire.gm, "gm hometown", {"name": "Saltwell", "distance": "7 miles"})


@passing
async def test_an_answer_and_a_redraw_are_tried_again(wire, table, status):
    wire.fail("POST", ANSWER, status)
    card = (await table.roll()).message
    wire.fail("POST", ANSWER, status)
    await wire.click(wire.ann, card, "Accept")
    assert cards(table) == [card]
    assert "Created: 25.6 ft" in text(card)
    assert table.count(Settlement) == 1


@passing
async def test_a_form_and_suggestions_are_tried_again(wire, table, status):
    wire.fail("POST", ANSWER, status, 2)
    form = await table.do(wire.gm, "join", wait=False)
    offered = await wire.autocomplete(wire.ann, "create-space", "target", "Salt", channel=table.channel)
    assert (await wire.answered(form)).modal
    assert "Saltwell" in offered.choices[0]["name"]


@passing
async def test_a_follow_up_and_an_edit_are_tried_again(wire, table, status):
    await table.roll()
    wire.fail("POST", FOLLOW_UP, status)
    pending = await table.do(wire.ann, "pending")
    await wire.eventually(lambda: pending.followups)
    wire.fail("PATCH", EDIT, status)
    await move_saltwell(wire, table)
    await wire.eventually(lambda: all("7 miles → 14 miles" in text(card) for card in cards(table)))
    assert len(cards(table)) == 2


@passing
async def test_a_post_and_the_end_of_a_wait_are_tried_again(wire, table, status):
    wire.fail("POST", POST, status, applied=status >= 500)
    wire.fail("PATCH", FOLLOW_UP, status)
    assert "Nobody is told that it was you" in told(await table.do(wire.ann, "pause"))
    assert sum("has paused the game" in text(post) for post in table.posts()) == 1
    assert table.stored().one(Safety).paused


async def test_an_answer_that_arrived_but_was_reported_lost_is_not_sent_twice_and_the_rest_follows(wire, table):
    wire.fail("POST", ANSWER, 502, applied=True)
    await table.roll()
    await wire.eventually(lambda: wire.requests[-1].method == "GET")
    wire.fail("POST", ANSWER, 502, applied=True)
    pending = await table.do(wire.ann, "pending")
    await wire.eventually(lambda: pending.followups)
    await move_saltwell(wire, table)
    await wire.eventually(lambda: all("7 miles → 14 miles" in text(card) for card in cards(table)))
    assert (len(cards(table)), len(table.open_rolls())) == (2, 1)


async def test_a_roll_that_discord_will_not_take_at_all_is_saved_and_pending_brings_it_back(wire, table):
    wire.fail("POST", ANSWER, 429, 5, retry_after=0.01)
    wire.fail("POST", POST, 429, 5, retry_after=0.01)
    await table.roll(wait=False)
    await wire.logs("Could not post an answer: HTTP 429")
    assert (cards(table), len(table.open_rolls())) == ([], 1)
    pending = await table.do(wire.ann, "pending")
    await wire.eventually(lambda: pending.followups)
    await wire.click(wire.ann, pending.followups[0], "Accept")
    assert table.count(Settlement) == 1


async def test_with_an_expired_token_a_card_is_posted_and_a_press_still_shows(wire, table):
    await table.roll(expired=True)
    await wire.eventually(lambda: cards(table))
    await wire.click(wire.ann, cards(table)[0], "Accept", expired=True)
    await wire.eventually(lambda: [buttons(card) for card in cards(table)] == [["Answer", "Reopen"]] * 2)
    assert table.count(Settlement) == 1


async def test_with_an_expired_token_a_refusal_stays_private_and_a_pause_still_reaches_the_table(wire, table):
    posted = len(table.posts())
    await table.do(wire.ann, "create-space", THREE_OVER | {"amount": "5 kg"}, expired=True)
    await table.do(wire.ann, "pause", expired=True)
    await wire.eventually(lambda: len(table.posts()) > posted)
    assert ["has paused the game" in text(post) for post in table.posts()[posted:]] == [True]
    assert table.stored().one(Safety).paused


async def test_a_press_made_while_the_gateway_is_down_is_answered_when_it_resumes(wire, table):
    card, resumes = (await table.roll()).message, wire.gateway.resumes
    await wire.gateway.drop()
    await wire.click(wire.ann, card, "Accept")
    assert wire.gateway.resumes == resumes + 1
    assert "Created: 25.6 ft" in text(card)
    assert table.count(Settlement) == 1


async def test_play_goes_on_from_the_same_card_after_a_session_that_cannot_be_resumed(wire, table):
    card = (await table.roll()).message
    await wire.gateway.drop(resumable=False)
    await wire.eventually(lambda: wire.gateway.session)
    await wire.click(wire.ann, card, "Accept")
    assert "Created: 25.6 ft" in text(card)
    assert table.count(Settlement) == 1


async def test_a_deleted_card_comes_back_with_the_same_dice(wire, table):
    wire.delete_message((await table.roll()).message)
    await move_saltwell(wire, table)
    await wire.logs("Could not refresh an earlier card: HTTP 404, code 10008")
    pending = await table.do(wire.ann, "pending")
    await wire.eventually(lambda: pending.followups)
    assert "Big 6 − little 1" in text(pending.followups[0])
    await wire.click(wire.ann, pending.followups[0], "Accept")
    assert table.count(Settlement) == 1


async def test_a_card_deleted_under_a_press_is_posted_again_with_the_result(wire, table):
    card = (await table.roll()).message
    pressed = await wire.click(wire.ann, card, "Accept", wait=False)
    wire.delete_message(card)
    await wire.answered(pressed)
    assert ["Created: 25.6 ft" in text(each) for each in cards(table)] == [True]
    assert table.count(Settlement) == 1


async def test_a_roll_outlives_its_channel(wire, table):
    await table.roll()
    wire.delete_channel(table.channel)
    table.channel = wire.channel("elsewhere", guild=table.guild)
    pending = await table.do(wire.ann, "pending")
    await wire.eventually(lambda: pending.followups)
    await wire.click(wire.ann, pending.followups[0], "Accept")
    assert "Created: 25.6 ft" in text(pending.followups[0])
    await wire.logs("Could not refresh an earlier card: HTTP 404, code 10003")
    assert table.count(Settlement) == 1


@pytest.mark.parametrize("missing", [name for name in BITS if name != "use_application_commands"])
async def test_a_roll_is_played_through_without_any_one_permission(wire, table, missing):
    wire.deny(table.channel, missing)
    if missing == "send_messages_in_threads":
        table.channel = wire.thread("aside", table.channel)
    card = (await table.roll()).message
    assert card["embeds"]
    await move_saltwell(wire, table)
    await wire.click(wire.ann, card, "Pay: Saltwell")
    await wire.click(wire.ann, card, "Accept")
    assert "7 miles → 14 miles" in text(card)
    assert table.distance_to("Saltwell") == "14 miles"

    cannot_post = missing in ("view_channel", "send_messages", "send_messages_in_threads")
    assert ("the table has not been told" in told(await table.do(wire.ann, "pause"))) == cannot_post
    assert any("has paused the game" in text(post) for post in table.posts()) != cannot_post


async def test_a_map_has_its_pictures_even_where_files_are_denied(wire, table):
    wire.deny(table.channel, "attach_files")
    shown = (await table.do(wire.ann, "map")).message
    assert "Saltwell" in text(shown)
    assert shown.files


async def test_a_card_that_has_to_be_posted_does_without_embeds_where_they_are_denied(wire, table):
    wire.deny(table.channel, "embed_links")
    await table.roll(expired=True)
    await wire.eventually(lambda: cards(table))
    assert "Accept" in buttons(cards(table)[0])


async def test_words_that_are_edited_away_leave_their_card_in_an_archived_thread(wire, table):
    thread = wire.thread("the well", table.channel)
    card = (await wire.slash(wire.ann, "say", {"text": "Numbat, she said."}, thread)).message
    wire.edit_thread(thread, archived=True)
    found = await table.do(wire.ann, "find", {"text": "numbat"})
    await wire.submit(await wire.click(wire.ann, found.message, "Edit or remove"), {"Your words": "Wombat."})
    await wire.eventually(lambda: "Wombat" in str(card["embeds"]) and "Numbat" not in str(card["embeds"]))


async def test_in_a_locked_thread_the_card_goes_with_its_words(wire, table):
    thread = wire.thread("the well", table.channel)
    await wire.slash(wire.ann, "say", {"text": "Numbat, she said."}, thread)
    wire.edit_thread(thread, archived=True, locked=True)
    found = await table.do(wire.ann, "find", {"text": "numbat"})
    assert "Numbat" in str(wire.history(thread, wire.ann))
    await wire.submit(await wire.click(wire.ann, found.message, "Edit or remove"), {"Your words": "Wombat."})
    await wire.eventually(lambda: "Numbat" not in str(wire.history(thread, wire.ann)))
