"""Reaching the ending, calling it, and the epilogue."""

from itertools import combinations

from bot.jobs import render_queue
from rules.common.epilogue import LastLine
from rules.common.prompts import waiting
from rules.common.sessions import Ending
from tests.play.mapping import REELS, files, image, orders, pay_for, shown

__all__ = ["orders"]


async def drift_to_the_brink(wastes):
    """Leave Saltwell one doubling short of the ending, and all else there."""
    for name, far in (("Saltwell", "500 miles"), ("Tin Chapel", "1,000 miles"), ("Last Orchard", "2,000 km")):
        await wastes.gm.do("gm hometown", name=name, distance=far)
    for one, other in combinations(("Ash", "Bram", "Cinder"), 2):
        await wastes.gm.do("gm distance", who=one, with_=other, value=6)


def epilogue(server):
    return next(post for post in server.posts() if post.text.startswith("Epilogue"))


async def end_early(wastes):
    await wastes.gm.press(await wastes.gm.do("gm ending"), "End it anyway")
    return epilogue(wastes)


async def write(user, card, name, line):
    return await user.fill(await user.press(card, f"{name}’s last line"), {"Last line": line})


async def test_the_bot_says_once_that_the_ending_has_been_reached(wastes):
    await drift_to_the_brink(wastes)
    assert not any("This is the ending" in post for post in wastes.posts())
    assert "This is the ending" in await pay_for(wastes.ann, "Saltwell")
    await pay_for(wastes.ann, "Saltwell")
    await wastes.gm.do("gm hometown", name="Saltwell", distance="1 mile")
    await wastes.restart()
    await wastes.gm.do("gm hometown", name="Saltwell", distance="5,000 miles")

    assert sum("This is the ending" in post for post in wastes.posts()) == 1
    assert "The ending has been reached" in await wastes.ann.do("map")


async def test_the_epilogue_shows_the_journey_the_costliest_roll_and_the_time_lapse(wastes):
    await wastes.ann.do("character distance", with_="Bram", value=3)
    await pay_for(wastes.ben, "Tin Chapel", "Tin Chapel", "Saltwell")
    await pay_for(wastes.ann, "Bram", stat="social")
    await drift_to_the_brink(wastes)
    await pay_for(wastes.ann, "Saltwell")
    card = await wastes.gm.do("gm ending")

    assert not card.private
    for fact in ("after 3 rolls", "Saltwell: 50 miles → 1,000 miles", "Ash and Bram: 3 → 6", "Ash and Cinder: 2 → 6"):
        assert fact in card
    assert "Bram, Physical space, in session 1: 🎲 6 − 1 = +5, and 3 points paid." in card
    assert "- Tin Chapel: 50 miles → 200 miles\n- Saltwell: 50 miles → 100 miles" in card
    assert shown(card) == REELS
    assert (await image(card, REELS[0])).n_frames > 2
    assert card.last.pings == {wastes.ann.id, wastes.ben.id, wastes.cat.id}
    await wastes.ann.refused(wastes.ann.do("roll physical"), "has ended")
    await wastes.gm.refused(wastes.gm.do("gm ending"), "already been called")


async def test_an_ending_not_yet_reached_is_asked_about_first(wastes):
    question = await wastes.gm.refused(wastes.gm.do("gm ending"), "has not been reached: 0 of 3 Hometowns")
    await wastes.gm.press(question, "End it anyway")
    assert wastes.stored().one(Ending).called
    assert "Nobody ever paid" in epilogue(wastes)


async def test_the_ending_is_for_a_gm_and_waits_for_open_rolls_and_an_unarchived_campaign(wastes):
    await wastes.ann.refused(wastes.ann.do("gm ending"), "Only a GM")
    roll = await wastes.ann.do("roll physical", dice="6 1")
    await wastes.gm.refused(wastes.gm.do("gm ending"), "Ash has an open roll")
    await wastes.ann.press(roll, "Accept")
    await wastes.gm.do("campaign archive")
    await wastes.gm.refused(wastes.gm.do("gm ending"), "archived")


async def test_last_lines_appear_on_the_epilogue_which_keeps_its_picture_through_a_restart(wastes):
    card = await end_early(wastes)
    await wastes.ben.refused(wastes.ben.press(card, "Ash’s last line"), "Ash’s player")
    await write(wastes.ann, card, "Ash", "I keep *walking*.")
    await wastes.restart()
    await write(wastes.ben, epilogue(wastes), "Bram", "The well was dry.")

    card = epilogue(wastes)
    assert "Ash: “I keep *walking*.”\nBram: “The well was dry.”\nStill to write: Cinder." in card
    assert "Saltwell: still 50 miles" in card
    assert card.buttons == ["Cinder’s last line", "Closing words", "The book"]
    assert shown(card) == list(files(card)) == REELS


async def test_a_last_line_written_through_pending_reaches_the_epilogue(wastes):
    card = await end_early(wastes)
    desk = await wastes.cat.press(await wastes.cat.do("pending"), "Answer mine")
    await wastes.cat.fill(await wastes.cat.press(desk, "Write a last line"), {"Last line": "Dust."})
    assert "Cinder: “Dust.”" in card
    assert shown(card) == REELS


async def test_an_ending_can_be_taken_back_and_called_again(wastes):
    card = await end_early(wastes)
    await wastes.gm.do("gm undo")
    assert "taken back" in card
    assert (files(card), card.buttons) == ({}, [])
    await pay_for(wastes.ann, "Saltwell")
    assert "Saltwell: 50 miles → 100 miles" in await end_early(wastes)


async def test_the_epilogue_arrives_when_drawing_fails(wastes, orders, monkeypatch, errors):
    monkeypatch.setattr(render_queue, "paint", lambda *_: 1 / 0)
    card = await end_early(wastes)
    await write(wastes.ann, card, "Ash", "Gone.")
    assert "Ash: “Gone.”" in card
    assert not shown(card)
    errors.clear()


async def test_a_haunted_campaign_closes_with_the_same_card(haunted):
    await haunted.ann.do("satisfaction")
    await haunted.ben.press(await haunted.ben.do("roll smart", dice="1 1"), "Accept")
    await haunted.ann.do("roll steady", dice="3 3")
    await haunted.ann.do("move", name="Rely on Yourself", target="Theo, Ines")
    for roll in (await haunted.ann.do("pending")).followups:
        await haunted.ann.press(roll, "Accept")
    card = await haunted.gm.do("gm ending")

    assert "Mara with Theo: 1 → 2\nMara with Ines: 1 → 2\nTheo with Mara: still 1" in card
    assert "costliest" not in card
    assert shown(card) == ["timelapse-distances.gif"]
    assert card.buttons == ["Mara’s last line", "Theo’s last line", "Ines’s last line", "Closing words", "The book"]


async def test_a_crowded_epilogue_fits_one_message_and_can_be_read_whole(server):
    await server.begin("haunted", players=0)
    names = [f"{n:02} {'*' * 45}" for n in range(12)]
    for name in names:
        await server.ann.do("join", quick=True, name=name)
    card = await server.gm.do("gm ending")
    for name in names:
        await write(server.ann, card, name, f"{name[:2]}{'_' * 298}")

    assert all(f"{name}: “{name[:2]}_" in card for name in names)
    assert "see /log" not in card
    page = await server.ben.press(card, "Read it all")
    text = page.text
    while "Next" in page.buttons:
        await server.ben.press(page, "Next")
        text += page.text
    assert page.private
    assert (text.count("still 1"), text.count("_" * 298)) == (132, 12)


async def test_after_the_ending_only_last_lines_are_asked_for(haunted):
    ann, card = haunted.ann, await haunted.ann.do("move", name="Violence")
    await haunted.gm.do("gm ending")
    await ann.refused(ann.press(card, "Fight back"), "take that back with /gm correct")
    await ann.refused(ann.do("satisfaction"), "has ended")
    assert "Mara has 1 to answer.\nWrite a last line" in await ann.do("pending")


async def test_a_correction_takes_back_an_ending_that_undo_cannot_reach(haunted):
    await haunted.ann.do("move", name="Violence")
    await write(haunted.ann, await haunted.gm.do("gm ending"), "Mara", "The end.")
    await haunted.cat.press(await haunted.cat.do("forget-me"), "Forget me")
    await haunted.gm.refused(haunted.gm.do("gm undo"), "nothing more to undo")
    await haunted.gm.refused(haunted.gm.do("session start"), "/gm correct")
    await haunted.gm.fill(await haunted.gm.do("gm correct", what="Take back the ending"), {})

    stored = haunted.stored()
    titles = {prompt.question(stored).title for prompt in waiting(stored)}
    assert ("What do you do?" in titles, "Write a last line" in titles, stored.all(LastLine)) == (True, False, [])
    assert "Session 1" in await haunted.gm.do("session start")
