from dataclasses import replace
from random import Random

import pytest

from bot.cards.games import presenter_of
from bot.examples import example
from bot.maps.reading.journey import journey_of
from bot.maps.reading.reader import leading_npcs
from bot.maps.reading.replay import replay
from bot.maps.reading.wastes import WastesMaps
from bot.past.costs import costliest_roll
from bot.past.trail import trail_events
from bot.store import Store
from data import games
from docs import campaigns, pictures
from rules.people import living_npcs
from rules.refusal import Refusal
from rules.secrets import for_players
from rules.table import play
from rules.wastes.roll import SpaceSettled
from tests.random_play import NOW, founded, some_action


def maps(campaign, npcs):
    diagrams = presenter_of(campaign).reader.maps(campaign, npcs, {})
    return [replace(diagrams[0], ending_metres=1, ending_label=""), diagrams[1]] if len(diagrams) == 2 else diagrams


@pytest.mark.parametrize("game", ["wastes", "haunted"])
@pytest.mark.parametrize("seed", range(4))
def test_the_log_alone_gives_the_maps_that_the_players_see(game, seed):
    rng, (campaign, log) = Random(seed), founded(game)
    reader = presenter_of(campaign).reader
    for step in range(300):
        try:
            outcome = play(campaign, *some_action(rng, campaign), now=NOW, die=lambda: rng.randint(1, 6))
        except Refusal:
            continue
        campaign, log = outcome.campaign, log + outcome.entries
        if step % 10 == 0:
            npcs = [npc.id for npc in living_npcs(for_players(campaign))][::-1]
            *_, (_, replayed) = replay(reader, reader.trail(campaign, log))
            assert maps(replayed, npcs) == maps(campaign, npcs)


def test_npcs_who_have_not_been_involved_lately_matter_by_how_near_they_are():
    sitting = campaigns.wastes(pictures.TRAVELLERS, 0, npcs=[("Far", 9), ("Near", 2), ("Latest", 10)])
    far, near, latest = (npc.id for npc in living_npcs(sitting.campaign))
    assert leading_npcs(WastesMaps(), sitting.campaign, sitting.log[-1:]) == [latest, near, far]


def test_the_chart_has_each_distance_as_each_session_left_it_in_the_endings_unit():
    party = [("Ash", "Saltwell", "1,760 yards"), ("Bram", "Tin Chapel", "50 miles")]
    ends = [campaigns.wastes(party, rolls, a_session=10) for rolls in (0, 10, 20, 30)]
    towns, pairs = journey_of(presenter_of(ends[-1].campaign).reader, ends[-1].campaign, ends[-1].log).chart.panels
    diagrams = [presenter_of(each.campaign).reader.maps(each.campaign, [], {}) for each in ends]

    saltwell = next(series for series in towns.series if series.name == "Saltwell")
    assert saltwell.values == tuple(each[0].hometowns[0].metres * 1000 / 1_609_344 for each in diagrams)
    assert saltwell.values[0] == 1 < saltwell.values[-1]
    assert pairs.series[0].values == tuple(each[1].pairs[0].number for each in diagrams)


def test_a_long_campaign_has_twenty_frames_from_its_start_to_now():
    sitting = campaigns.wastes(pictures.TRAVELLERS, 120)
    journey = journey_of(presenter_of(sitting.campaign).reader, sitting.campaign, sitting.log)
    assert (len(journey.frames), journey.rolls, journey.sessions) == (20, 120, 12)
    assert [town.label for town in journey.frames[0].maps[0].hometowns] == ["50 miles", "30 miles", "120 km"]
    assert journey.frames[-1].maps == presenter_of(sitting.campaign).reader.maps(sitting.campaign, [], {})


def test_a_roll_that_was_taken_back_is_not_the_costliest():
    sitting = campaigns.wastes(pictures.TRAVELLERS, 40)
    paid = {e.seq: len(v.roll.payments) for e in sitting.log for v in e.events if isinstance(v, SpaceSettled)}
    most = max(paid.values())
    assert costliest_roll(sitting.campaign, sitting.log, WastesMaps().summary).cost == most
    log = [replace(entry, undone=paid.get(entry.seq) == most) for entry in sitting.log]
    assert costliest_roll(sitting.campaign, log, WastesMaps().summary).cost == max(set(paid.values()) - {most})


def test_the_readmes_pictures_can_be_drawn(tmp_path):
    pictures.main(tmp_path)
    assert {each.name for each in tmp_path.iterdir()} == {"wastes-map.png", "relationships.png", "haunted-map.png"}


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_the_entries_that_the_store_picks_out_give_the_same_journey_as_the_whole_log(game, tmp_path):
    sitting = example(game)
    sitting.narrate('"type":"PairMoved"')
    reader, picked = presenter_of(sitting.campaign).reader, []
    async with Store.open(tmp_path / "db", games()) as store:
        listing = await store.create(1, 1, sitting.campaign, sitting.log)
        async with store.reading(listing) as (campaign, log):
            picked += log.holding(trail_events(reader.replayed))
    assert 0 < len(picked) < len(sitting.log)
    assert journey_of(reader, campaign, picked) == journey_of(reader, campaign, sitting.log)


def test_a_chart_of_only_the_latest_sessions_is_the_end_of_the_whole_chart(monkeypatch):
    sitting = campaigns.wastes(pictures.TRAVELLERS, 120)
    read = presenter_of(sitting.campaign).reader, sitting.campaign, sitting.log
    whole = journey_of(*read)
    monkeypatch.setattr("bot.maps.reading.journey.CHARTED_SESSIONS", 3)
    short = journey_of(*read)
    assert (short.shifts, short.frames) == (whole.shifts, whole.frames)
    for few, many in zip(short.chart.panels, whole.chart.panels, strict=True):
        assert [line.values for line in few.series] == [line.values[-4:] for line in many.series]
