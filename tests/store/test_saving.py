import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import pytest

from bot.store import Store
from bot.store.database import Busy, deadline
from bot.store.store import AlreadyApplied
from data import games
from rules.campaign import Campaign
from rules.common.admin import found
from rules.common.npcs import add_npc
from rules.people import living_npcs
from rules.table import Actor, play


def outcome_of(campaign, rule):
    return play(campaign, Actor("1"), rule, now=datetime(2026, 1, 1, tzinfo=UTC), die=lambda: 1)


@pytest.fixture
async def store(tmp_path):
    async with Store.open(tmp_path / "bot.sqlite3", games()) as store:
        yield store


async def campaigns(store, count):
    """The nth is in server n, is linked to channel n, and was founded by interaction n."""
    founded = outcome_of(Campaign.of(games()["wastes"]), partial(found, name="Dust"))
    return [await store.create(nth, nth, founded.campaign, founded.entries, nth) for nth in range(1, count + 1)]


async def add(store, listing, name, interaction=None, until=None):
    async with store.locked(listing, deadline() + 60):
        outcome = outcome_of(await store.load(listing), partial(add_npc, name=name))
        await store.commit(listing, outcome, until or deadline() + 60, interaction)
    return outcome


async def stored_npcs(store, listing):
    store.evict(listing)
    return [npc.name for npc in living_npcs(await store.read(listing))]


async def test_an_action_is_read_back_exactly_as_it_was_made(store):
    (listing,) = await campaigns(store, 1)
    outcome = await add(store, listing, '"Zoë" \\u0000 \'; 🎲 [1]', interaction=2**63 - 1)
    store.evict(listing)
    assert await store.read(listing) == outcome.campaign
    assert await store.history(listing).latest(1) == outcome.entries
    assert await store.history(listing).standing() == list(outcome.steps)


async def test_a_crowd_is_saved_whole_except_for_the_interaction_that_came_twice(store):
    repeating, *others = listings = await campaigns(store, 70)
    for listing in listings:
        await store.read(listing)
    adding = [add(store, each, f"Stranger {each.id}", 100 + each.id) for each in others]
    adding.insert(5, add(store, repeating, "Twice", interaction=1))
    results = await asyncio.gather(*adding, return_exceptions=True)
    assert [type(each) for each in results if isinstance(each, Exception)] == [AlreadyApplied]
    assert await stored_npcs(store, repeating) == []
    assert [await stored_npcs(store, each) for each in others] == [[f"Stranger {each.id}"] for each in others]


async def test_each_action_waits_for_a_locked_database_until_its_own_deadline(store):
    patient, hurried = await campaigns(store, 2)
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(add(store, patient, "Early"))
        with pytest.raises(Busy):
            await add(store, hurried, "Late", until=asyncio.get_running_loop().time() + 0.1)
        assert not waiting.done()
    await waiting
    assert (await stored_npcs(store, patient), await stored_npcs(store, hurried)) == (["Early"], [])


async def test_a_cancelled_action_keeps_its_campaign_locked_until_it_is_saved(store):
    (listing,) = await campaigns(store, 1)
    await store.read(listing)
    async with store.database.transaction():
        adding = asyncio.create_task(add(store, listing, "Stranger"))
        await asyncio.sleep(0)
        adding.cancel()
        reading = asyncio.create_task(stored_npcs(store, listing))
        await asyncio.sleep(0.05)
    assert await reading == ["Stranger"]
    assert adding.cancelled()


async def test_a_look_up_follows_a_channel_that_changes_hands(store):
    (listing,) = await campaigns(store, 1)
    assert await store.directory.linked_to(1, 9) is None
    await store.directory.link(listing.id, 9)
    assert await store.directory.linked_to(1, 9) == listing
    await store.directory.unlink(listing.id, 9)
    assert await store.directory.linked_to(1, 9) is None


async def test_copies_are_read_back_exactly_and_those_of_a_deleted_campaign_are_left_out(store):
    (listing,) = await campaigns(store, 1)
    rows = [[2**63 - 1, 2**63 - 2, 2**70, True, False], [1, 2, 3, False, True]]
    store.copies.put(listing.id, 3, rows)
    store.copies.put(listing.id + 1, 3, rows)
    await store.copies.flush()
    assert await store.copies.of(listing.id, 3) == rows
    assert await store.database.rows("SELECT campaign, card FROM copies") == [(listing.id, 3)]
