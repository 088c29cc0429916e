"""Undo and the recap read a little of the log, and learn what all of it would tell them."""

from functools import partial

import pytest

from bot.store import Store, history
from bot.store.database import deadline
from data import games
from rules.common.npcs import add_npc
from rules.table import Actor, play
from tests.maps.test_starts import played
from tests.random_play import GM, NOW, founded


@pytest.fixture
async def store(tmp_path):
    async with Store.open(tmp_path / "bot.sqlite3", games()) as store:
        yield store


async def stored(store, campaign, log):
    return store.history(await store.create(1, 1, campaign, log))


async def test_the_parts_of_a_session_hold_each_card_whole_and_once(store, monkeypatch):
    monkeypatch.setattr(history, "CARDS_IN_A_PART", 7)
    campaign, log, *_ = played("haunted", 1)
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
    assert await past.standing() == steps[3:]
    assert await past.standing(user="77") == steps[1:]
    assert await past.standing(seq=steps[2].entry.seq) == steps[2:]
    assert await past.standing(user="78") == await past.standing(seq=1) == []
