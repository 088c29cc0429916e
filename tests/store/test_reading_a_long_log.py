"""Undo, the maps and the recap read a little of the log, and learn what all of it would tell them."""

from dataclasses import replace
from functools import partial

import pytest

from bot.store import Store, history
from bot.store.database import deadline
from data import games
from docs import campaigns
from rules.common.distances import at_session_start
from rules.common.npcs import add_npc
from rules.haunted.distances import CountChanged
from rules.table import Actor, play
from tests.maps.test_starts import played
from tests.random_play import GM, NOW, founded


@pytest.fixture
async def store(tmp_path):
    async with Store.open(tmp_path / "bot.sqlite3", games()) as store:
        yield store


async def stored(store, campaign, log):
    return store.history(await store.create(1, 1, campaign, log))


def without_causes(log):
    def as_released(event):
        return event.but(cause=None) if isinstance(event, CountChanged) else event

    return [replace(entry, channel="", events=tuple(map(as_released, entry.events))) for entry in log]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("game", "logged"), [("wastes", list), ("haunted", list), ("haunted", without_causes)])
async def test_the_landmarks_tell_what_the_whole_log_does(store, game, logged, seed):
    campaign, log, _ = played(game, seed)
    log = [replace(entry, undone=entry.seq % 11 == 0, secret=entry.seq % 13 == 0) for entry in logged(log)]
    for server, end in enumerate(range(len(log), 20, -25), 1):
        past = store.history(await store.create(server, server, campaign, log[:end]))
        session = await past.landmarks(since=await past.latest_start())
        earlier = await earlier_entries(past, campaign, session)
        assert at_session_start(campaign, session, earlier) == at_session_start(campaign, log[:end])
        latest, before = log[end - 20 : end], log[: end - 20]
        known = await earlier_entries(past, campaign, latest)
        assert causes(campaign, latest, known) == causes(campaign, latest, before)


async def test_there_are_no_more_landmarks_than_ways_for_a_distance_to_move(store):
    sitting = campaigns.wastes([("Ash", "Saltwell", "50 miles"), ("Bram", "Old Pump", "9 miles")], 150, a_session=150)
    past = await stored(store, sitting.campaign, sitting.log)
    landmarks = await past.landmarks()
    assert len(landmarks) < 12 < 150 < len(sitting.log)
    assert at_session_start(sitting.campaign, landmarks) == at_session_start(sitting.campaign, sitting.log) != {}


async def test_the_parts_of_a_session_hold_each_card_whole_and_once(store, monkeypatch):
    monkeypatch.setattr(history, "CARDS_IN_A_PART", 7)
    campaign, log, _ = played("haunted", 1)
    past = await stored(store, campaign, log)
    parts = [await past.story_of(1)]
    while parts[-1][1]:
        parts.append(await past.story_of(1, len(parts)))
    cards = list(dict.fromkeys(entry.card for entry in log if entry.session <= 1))
    assert len(parts) > 1
    assert [entries for entries, _ in parts] == [
        [entry for entry in log if entry.card in cards[start : start + 7]] for start in range(0, len(cards), 7)
    ]


async def test_an_undo_reads_its_own_action_and_those_after_it(store):
    campaign, log = founded("wastes")
    campaign = type(campaign).of(campaign.game, *campaign, campaign.cover.but(gms=(GM, "77")))
    listing, steps = await store.create(1, 1, campaign, log), []
    for user, name in (("77", "Ada"), ("77", "Benno"), (GM, "Cora"), (GM, "Darius")):
        outcome = play(await store.read(listing), Actor(user), partial(add_npc, name=name), now=NOW, die=lambda: 1)
        await store.commit(listing, outcome, deadline() + 60)
        steps += outcome.steps
    past = store.history(listing)
    assert await past.standing_from() == steps[3:]
    assert await past.standing_from(user="77") == steps[1:]
    assert await past.standing_from(seq=steps[2].entry.seq) == steps[2:]
    assert await past.standing_from(user="78") == await past.standing_from(seq=1) == []
