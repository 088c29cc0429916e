"""A GM's countdowns, in both games."""

import pytest

from rules.common.clocks import MAX_CLOCKS, Clock
from tests.simulated.walking import files_of


def clocks(server):
    return [(each.name, each.filled, each.segments) for each in server.stored().all(Clock) if not each.removed]


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_a_clock_is_ticked_on_its_card_and_says_when_it_is_full(server, game):
    await server.begin(game)
    gm = server.gm
    card = await gm.do("gm clock", name="The storm", filled=4)
    assert "▰▰▰▰▱▱ 4 of 6" in card
    assert not card.private
    await server.ann.refused(server.ann.press(card, "Tick"), "Only a GM")
    assert not (await gm.press(card, "Tick")).followups
    assert "▰▰▰▰▰▱ 4 → 5 of 6" in card
    assert "The storm: ▰▰▰▰▰▰ 6 of 6 · The clock is full." in (await gm.press(card, "Tick")).last
    assert "Tick" not in card.buttons
    await gm.do("gm board")
    assert "The storm: ▰▰▰▰▰▰ 6 of 6 · The clock is full." in server.posts()[-1]
    assert "The storm: ▰▰▰▰▰▰ 5 → 6 of 6 · The clock is full." in await server.ann.do("recap")
    await gm.press(card, "Tick back")
    assert clocks(server) == [("The storm", 5, 6)]
    await gm.do("gm undo")
    assert clocks(server) == [("The storm", 6, 6)]


async def test_a_card_that_is_out_of_date_ticks_nothing_and_catches_up(wastes):
    card = await wastes.gm.do("gm clock", name="Storm")
    await wastes.gm.do("gm clock", name="storm", filled=3)
    await wastes.gm.refused(wastes.gm.press(card, "Tick"), "out of date")
    assert "3 of 6" in card


async def test_a_public_card_never_shows_what_became_of_a_clock_since_hidden(wastes):
    card = await wastes.gm.do("gm clock", name="Storm", segments=1)
    assert (await wastes.gm.do("gm clock", name="Storm", hidden=True)).private
    posted = [seen.text for seen in wastes.posts()]
    ticked = await wastes.gm.press(card, "Tick")
    assert "The clock is full" in ticked
    assert [seen.text for seen in wastes.posts()] == posted
    assert "Storm" not in await wastes.gm.do("map")
    revealed = (await wastes.gm.press(ticked, "Reveal")).last
    assert not revealed.private
    log = await wastes.ann.do("log")
    assert "Storm: ▰ 1 of 1" in log
    assert "0 → 1" not in log


async def test_a_clock_can_be_renamed_and_removed(haunted):
    gm = haunted.gm
    await gm.do("gm clock", name="Dawn")
    card = await gm.do("gm clock", name="Rent")
    await gm.refused(gm.fill(await gm.press(card, "Rename"), {"Name": "dawn"}), "already a clock called")
    assert "Rent is now called Eviction" in await gm.fill(await gm.press(card, "Rename"), {"Name": "Eviction"})
    assert not (await gm.press(card, "Remove")).buttons
    assert clocks(haunted) == [("Dawn", 0, 6)]
    assert list(await gm.suggest("gm clock", "name")) == ["Dawn · 0 of 6"]


async def test_bad_figures_a_near_name_and_one_clock_too_many_change_nothing(wastes):
    gm = wastes.gm
    await gm.do("gm clock", name="The storm", filled=5)
    await gm.refused(gm.do("gm clock", name="The storm", segments=4), "has 5 segments filled")
    await gm.refused(gm.do("gm clock", name="The storm", filled=7), "from 0 to 6")
    await gm.refused(gm.do("gm clock", name="Thirst", segments=0), "from 1 to 24")
    await gm.refused(gm.do("gm clock", name="The strom", filled=1), "Did you mean The storm?")
    for nth in range(1, MAX_CLOCKS):
        await gm.do("gm clock", name=f'"Threat {nth}"')
    await gm.refused(gm.do("gm clock", name="Thirst"), "holds 24 clocks")


async def test_a_pause_holds_ticks_and_reveals_but_not_hiding(wastes):
    gm = wastes.gm
    card = await gm.do("gm clock", name="Storm")
    await wastes.ann.do("pause")
    await gm.refused(gm.press(card, "Tick"), "paused")
    await gm.refused(gm.press(await gm.press(card, "Hide"), "Reveal"), "paused")


async def test_a_forgotten_gms_words_leave_their_clocks_and_places(wastes):
    gm = wastes.gm
    await gm.do("campaign gm add", user=wastes.ben)
    card = await gm.do("gm clock", name="Quuxley")
    await gm.fill(await gm.press(card, "Rename"), {"Name": "Quuxley wakes"})
    await gm.do("gm place", name="Quuxley Tower", about="Quuxley built it")
    await gm.do("gm place", name="Quuxley Tower", about="Quuxley left it")
    await wastes.ben.do("gm place", name="Salt Well", about="Bitter")
    await gm.press(await gm.do("forget-me"), "Forget me")
    files = b"".join(files_of(wastes, await wastes.ben.do("campaign export")))
    assert b"Quuxley" not in files
    assert b"Bitter" in files
    assert len(clocks(wastes)) == 1


async def test_in_plain_text_a_clock_is_only_its_count(wastes):
    await wastes.gm.do("campaign settings", setting="plain-text", value="on")
    card = await wastes.gm.do("gm clock", name="Storm", filled=2)
    await wastes.gm.press(card, "Tick")
    assert "Storm\n2 becomes 3 of 6" in card
