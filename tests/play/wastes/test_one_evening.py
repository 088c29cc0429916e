"""An ending that a table can reach in one evening, and how far off it is said to be."""

from statistics import median

import pytest

from benchmarks.ending import UPSETS, rolls_to_the_ending, set_up
from bot.maps.reading.replay import replay
from bot.maps.reading.wastes import WastesMaps
from rules.people import living_pcs
from rules.settings import change_setting
from rules.table import play
from rules.wastes.ending import progress
from rules.wastes.state import Hometown, WastesSettings, pc_pairs, social_distance
from rules.wastes.travellers import set_starting_distance
from tests.random_play import GM, NOW, actor, founded


def figures(server):
    """Return the Hometowns' distances, the pairs' distances, and the ending's social distance."""
    campaign = server.stored()
    towns = [str(town.distance) for town in campaign.all(Hometown)]
    return towns, {distance for *_, distance in pc_pairs(campaign)}, campaign.one(WastesSettings).ending_social


async def one_evening(server, *players):
    first = await server.gm.do("campaign create", game="wastes", name="Dust")
    await server.gm.press(first, "One evening")
    for player in players:
        await player.do("join", quick=True)
    return first


@pytest.mark.parametrize("pcs", range(2, 7))
def test_one_evening_takes_20_to_30_rolls_and_the_map_foretells_it(pcs):
    start = set_up(pcs, one_evening=True)
    rolls = median(rolls_to_the_ending(start, seed) for seed in range(60))
    assert 20 <= rolls <= 30
    assert progress(start).rolls_left == pytest.approx(rolls, rel=0.25)


@pytest.mark.parametrize(("pcs", "far", "late", "after"), UPSETS.values())
def test_one_evening_stays_one_evening_whoever_joins_and_whatever_they_type(pcs, far, late, after):
    start = set_up(pcs, one_evening=True, far=far)
    assert 20 <= median(rolls_to_the_ending(start, seed, late, after) for seed in range(60)) <= 32


async def test_the_fit_follows_the_table(server):
    first = await one_evening(server, server.ann, server.ben)
    assert "- One evening:" in first
    assert figures(server) == (["62.5 miles"] * 2, {1}, 10)
    assert "One evening for 3 PCs" in await server.cat.do("join", quick=True)
    assert figures(server) == (["250 miles"] * 3, {3}, 6)
    assert "→" not in await server.ann.do("map")
    await server.ann.do("roll physical", dice="1 1")
    await server.user("dee").do("join", quick=True)
    assert figures(server) == (["250 miles"] * 4, {4}, 6)


async def test_what_people_chose_is_left_as_it_is(server):
    await one_evening(server)
    await server.gm.do("campaign settings", setting="ending-social", value="8")
    for player, name, far in ((server.ann, "Ash", "50 miles"), (server.ben, "Bram", "")):
        answers = {"Name": name, "Stronger stat": "Social", "Hometown": name * 2, "How far": far}
        await player.fill(await player.do("join"), answers)
    await server.ann.do("character distance", with_="Bram", value=2)
    await server.cat.do("join", quick=True)
    assert figures(server) == (["50 miles", "250 miles", "250 miles"], {2, 3}, 8)


async def test_it_can_be_chosen_after_the_pcs_have_joined_and_taken_back(wastes):
    first, before = wastes.posts()[0], figures(wastes)
    assert "50 miles → 250 miles" in (await wastes.gm.press(first, "One evening")).last
    assert figures(wastes) == (["250 miles"] * 3, {3}, 6)
    await wastes.gm.do("gm undo")
    assert figures(wastes) == before
    await wastes.gm.press(first, "One evening")
    await wastes.gm.press(first, "Full length")
    assert figures(wastes) == before


async def test_the_map_counts_the_payments_left(wastes):
    assert "27 payments left (15 physical, 12 social): about 42 rolls" in await wastes.ann.do("map")
    for town, far in zip(wastes.stored().all(Hometown), ("500 miles", "499 miles", "2000 km"), strict=True):
        await wastes.gm.do("gm hometown", name=town.name, distance=far)
    await wastes.gm.do("gm distance", who="Ash", with_="Bram", value=9)
    assert "11 payments left (3 physical, 8 social)" in await wastes.ann.do("map")


async def test_the_other_game_is_not_asked_how_long(haunted):
    assert "One evening" not in haunted.posts()[0].buttons


async def test_set_up_names_the_evenings_own_starting_distance(server):
    await one_evening(server, server.ann, server.ben, server.cat)
    shown = "\n".join(seen.text for seen in server.posts())
    assert "3 apart, unless either picks otherwise" in shown
    assert "2 apart" not in shown


def test_a_pair_that_picked_the_usual_start_keeps_it_in_the_time_lapse():
    campaign, log = founded("wastes")
    ash, bram, cinder = (pc.id for pc in living_pcs(campaign))
    for rule in (lambda t: set_starting_distance(t, ash, bram, 2), lambda t: change_setting(t, "one-evening", "on")):
        outcome = play(campaign, actor(GM), rule, now=NOW, die=None)
        campaign, log = outcome.campaign, log + outcome.entries
    *_, (_, replayed) = replay(WastesMaps(), WastesMaps().trail(campaign, log))
    assert [social_distance(replayed, ash, other) for other in (bram, cinder)] == [2, 3]
