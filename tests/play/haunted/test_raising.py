"""Help, Satisfaction and relying on yourself."""

import pytest

from rules.haunted.sheet import Bonus
from tests.play.haunted.playing import Facts, correct, form, house_rule, write


def helps(player, dice, **options):
    return player.do("move", name="Help", dice=dice, **options)


async def test_help_turns_a_miss_into_a_weak_hit_whose_effects_apply_once(haunted):
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=3)
    card = await haunted.ann.do("share-space", with_="Theo", dice="1 1")
    copy = (await haunted.ann.do("pending")).last
    await haunted.restart(killed=True)
    haunted.load(4, 4)
    await haunted.cat.press(card, "Help")
    assert ("4 · Weak hit, raised from a miss" in card, "The GM makes a move" in card) == (True, False)
    await haunted.ben.refused(haunted.ben.press(copy, "Help"), "no longer open")
    mara = Facts(haunted, "Mara")
    assert (mara.distance("Theo"), mara.roll) == (2, None)
    assert not [title for title in mara.prompts if title.startswith("Ask")]


async def test_a_helped_weak_hit_has_the_strong_hits_effects_only(haunted):
    card = await haunted.ann.do("move", name="Seek Facts", dice="4 3")
    await helps(haunted.ben, "4 4")
    assert "7 · Strong hit, raised from a weak hit" in card
    assert [title for title in Facts(haunted, "Mara").prompts if title.startswith("Ask")] == ["Ask the GM 3 questions"]


async def test_help_takes_away_the_helpers_own_distance_and_not_the_rollers(haunted):
    await haunted.gm.do("gm distance", who="Theo", with_="Mara", value=3)
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=0)
    card = await haunted.ann.do("roll smart", dice="1 1")
    assert "Theo can Help at −3: 17%" in card
    await helps(haunted.ben, "5 4")
    assert "5 + 4 (typed dice), −3 Distance = 6" in card


async def test_each_helper_tries_once_and_the_roll_settles_when_nobody_is_left(haunted):
    card = await haunted.ann.do("roll smart", dice="1 1")
    await haunted.ann.refused(haunted.ann.press(card, "Help"), "Nobody helps their own roll")
    await haunted.gm.refused(haunted.gm.press(card, "Help"), "Helping takes a PC")
    await helps(haunted.ben, "1 1")
    assert (Facts(haunted, "Mara").roll.band, "the GM makes a move on Theo" in card) == ("miss", True)
    await haunted.ben.refused(haunted.ben.press(card, "Help"), "already tried")
    await helps(haunted.gm, "1 1", as_="Ines")
    assert (Facts(haunted, "Mara").roll, "2 · Miss" in card) == (None, True)


async def test_a_roll_rises_only_once(haunted):
    await haunted.ben.do("satisfaction")
    card = await haunted.ben.do("roll smart", dice="2 2")
    await helps(haunted.ann, "4 4")
    assert card.buttons == ["Accept", "+1 the Sceptic"]
    await haunted.cat.refused(helps(haunted.cat, "6 6"), "rises only once")
    await haunted.ben.refused(haunted.ben.do("move", name="Rely on Yourself", target="nobody"), "rises only once")


async def test_help_raises_the_band_that_the_total_gives_even_after_a_later_bonus(haunted):
    card = await haunted.ben.do("roll smart", dice="2 2")
    await helps(haunted.ann, "4 4")
    await haunted.ben.press(card, "+1 the Sceptic")
    assert "7 · Strong hit, raised from a weak hit" in card


async def test_nobody_helps_a_strong_hit_even_reopened(haunted):
    card = await haunted.ann.do("roll smart", dice="5 5")
    await haunted.ann.press(card, "Reopen")
    await haunted.ben.refused(helps(haunted.ben, "6 6"), "already a strong hit")


async def test_a_help_is_no_open_roll_so_it_needs_no_waiting_and_cannot_be_helped(haunted):
    await haunted.ann.do("roll smart", dice="1 1")
    await haunted.ben.do("roll weird", dice="1 2")
    await haunted.cat.refused(helps(haunted.cat, "1 1"), "Say whose roll")
    await helps(haunted.cat, "1 1", target="Mara")
    await haunted.ann.refused(helps(haunted.ann, "6 6", target="Ines"), "no open roll")
    await helps(haunted.ben, "4 4", target="Mara")
    assert (Facts(haunted, "Mara").roll, Facts(haunted, "Theo").roll.dice) == (None, (1, 2))


async def test_helping_an_npc_takes_no_dice(haunted):
    await haunted.gm.do("npc add", name="Rosa")
    await haunted.ann.refused(haunted.ann.do("move", name="Help", target="Rosa"), "needs no dice")


async def test_the_away_cannot_help_and_keep_no_roll_open(haunted):
    await haunted.ben.do("character away")
    card = await haunted.ann.do("roll smart", dice="1 1")
    await haunted.ben.refused(haunted.ben.press(card, "Help"), "is away")
    await helps(haunted.cat, "1 1")
    assert Facts(haunted, "Mara").roll is None


async def test_at_a_big_table_helpers_with_the_same_odds_share_a_line_best_first(haunted):
    for name in ("Vi", "Oz"):
        await haunted.user(name).do("join", name=name, quick=True)
    await haunted.gm.do("gm distance", who="Oz", with_="Mara", value=0)
    card = await haunted.ann.do("roll smart", dice="1 1")
    assert "Oz can Help at 0: 58% to raise it\n- Theo, Ines, Vi can Help at −1: 42%" in card


@pytest.mark.parametrize(("start", "gained", "removed"), [(1, "1 → 2", "2 → 1"), (0, "0 → 1", "1 → 0")])
async def test_satisfaction_on_share_space_gains_with_the_partner_before_it_removes(haunted, start, gained, removed):
    if not start:
        await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=0)
    await haunted.ann.do("satisfaction")
    card = await haunted.ann.do("share-space", with_="Theo", dice="1 1")
    await form(haunted.ann, card, "Rely on yourself", {"Who is nearby?": ["Theo"]})
    assert card.text.index(f"with Theo: {gained}") < card.text.index(f"with Theo: {removed}")
    mara = Facts(haunted, "Mara")
    assert (mara.distance("Theo"), mara.distance("Ines"), mara.sheet.satisfaction, mara.roll) == (start, 1, 0, None)


async def test_relying_on_yourself_can_trade_a_written_distance_for_a_new_one(haunted):
    await write(haunted.ann, "Theo", "He never rang.")
    await haunted.ann.do("satisfaction")
    card = await haunted.ann.do("share-space", with_="Theo", dice="1 1")
    await haunted.ann.do("move", name="Rely on Yourself", target="Theo")
    await haunted.ann.choose(card, "He never rang.")
    assert Facts(haunted, "Mara").sentences("Theo") == [""]


async def test_relying_on_yourself_with_nobody_nearby_costs_only_satisfaction(haunted):
    ann = haunted.ann
    await ann.do("satisfaction")
    card = await ann.do("roll smart", dice="1 1")
    await haunted.ben.refused(haunted.ben.press(card, "Rely on yourself"), "Mara’s player or a GM")
    await haunted.gm.do("npc add", name="Rosa")
    await ann.refused(ann.do("move", name="Rely on Yourself"), "Say who is nearby")
    await ann.refused(ann.do("move", name="Rely on Yourself", target="Theo, Rosa"), "leave out Rosa")
    await form(ann, card, "Rely on yourself")
    mara = Facts(haunted, "Mara")
    assert (mara.sheet.satisfaction, mara.distance("Theo"), mara.distance("Ines")) == (0, 1, 1)
    assert "2 · Weak hit, raised from a miss" in card


async def test_a_lone_pc_with_satisfaction_keeps_a_roll_open_and_is_asked_nothing(server):
    await server.begin("haunted", players=1)
    await server.ann.do("satisfaction")
    card = await server.ann.do("roll smart", dice="4 4")
    await server.ann.press(card, "Rely on yourself")
    assert "8 · Strong hit, raised from a weak hit" in card


async def test_there_is_no_relying_on_yourself_without_satisfaction(haunted):
    card = await haunted.ann.do("roll smart", dice="1 1")
    assert "Rely on yourself" not in card.buttons
    await haunted.ann.refused(haunted.ann.do("move", name="Rely on Yourself", target="nobody"), "no Satisfaction")


async def test_satisfaction_is_claimed_in_public_one_at_a_time_without_cap(haunted):
    await correct(haunted, "Mara", "Satisfaction", {"New value": "999"})
    card = await haunted.ann.do("satisfaction", why="Bit my tongue")
    assert not card.private
    assert all(words in card for words in ("999 → 1,000", "you hold back", "Bit my tongue"))
    await haunted.ben.refused(haunted.ben.do("satisfaction", as_="Mara"), "Mara’s player or a GM")


async def test_all_outlooks_gives_everyone_all_four(haunted):
    outlooks = ("Wishful", "Reticent", "Guarded", "Savouring")
    sheet = await haunted.ann.do("sheet")
    assert [each for each in outlooks if each in sheet] == ["Reticent"]
    await house_rule(haunted, "all-outlooks")
    sheet = await haunted.ann.do("sheet")
    assert all(each in sheet for each in outlooks)
    assert "you hold back" not in await haunted.ann.do("satisfaction")


@pytest.mark.parametrize("bonuses", [1, 4, 6])
async def test_a_roll_that_stays_open_after_relying_on_yourself_still_fits_one_card(haunted, bonuses):
    await haunted.user("dee").do("join", name="Vi", quick=True)
    for nth in range(bonuses):
        await correct(haunted, "Mara", "Add a bonus", {"For what?": f"Luck {nth}", "Kind": "Ongoing"})
    await haunted.ann.do("satisfaction")
    card = await haunted.ann.do("roll smart", dice="3 3")
    await form(haunted.ann, card, "Rely on yourself", {"Who is nearby?": ["Theo", "Ines", "Vi"]})
    assert "Accept" in card.buttons
    assert "with Vi: 1 → 2" in card
    assert len(Facts(haunted, "Mara").has(Bonus)) == bonuses
