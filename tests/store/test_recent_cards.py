"""What is kept in memory of a card is always what the file holds."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.gate import Gate
from bot.store import Store
from bot.store.database import deadline
from data import games
from rules.campaign import Session
from rules.common.npcs import add_npc
from rules.common.undo import undo_latest
from rules.refusal import Refusal
from tests.random_play import GM, actor, founded, some_action


@pytest.fixture
async def store(tmp_path):
    async with Store.open(tmp_path / "bot.sqlite3", games()) as store:
        yield store


async def assert_cards_match_the_file(store, listing):
    history = store.history(listing)
    _, log = await store.snapshot(listing)
    for card in {entry.card for entry in log}:
        assert await history.of_card(card) == [entry for entry in log if entry.card == card]


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_through_play_and_undo(store, game):
    rng = Random(1)
    gate, listing = Gate(store, lambda: rng.randint(1, 6), 0), await store.create(1, 1, *founded(game))
    for nth in range(1, 121):
        with suppress(Refusal):
            await gate.apply(listing, *some_action(rng, await store.read(listing)), until=deadline() + 60)
        if nth % 10 == 0:
            with suppress(Refusal):
                await gate.take_back(listing, actor(GM), undo_latest, until=deadline() + 60)
            await assert_cards_match_the_file(store, listing)


@pytest.mark.parametrize("rewrite", ["amended", "renumbered"])
async def test_a_new_card_comes_from_memory_until_the_log_is_rewritten(store, rewrite):
    gate, listing = Gate(store, lambda: 1, 0), await store.create(1, 1, *founded("wastes"))
    (entry,) = (await gate.apply(listing, actor(GM), lambda table: add_npc(table, "Ada"))).outcome.entries
    assert (await store.history(listing).of_card(entry.card))[0] is entry
    rules = {
        "amended": lambda table: table.amend(replace(entry, why="Second thoughts")),
        "renumbered": lambda table: table.put(table.one(Session).but(number=7)),
    }
    await gate.apply(listing, actor(GM), rules[rewrite])
    assert await store.history(listing).of_card(entry.card) != [entry]
    await assert_cards_match_the_file(store, listing)
