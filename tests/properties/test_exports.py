from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.exports import adopt, write_export
from data import games
from rules.campaign import Campaign, Counters
from rules.people import Person
from rules.refusal import Refusal
from rules.secrets import for_players, readable
from rules.table import play
from tests.depth import DEPTH
from tests.random_play import GM, NOW, actor, founded, some_action
from tests.sketches import jpegs
from tests.whole import read_export

both_games = pytest.mark.parametrize("game", ["wastes", "haunted"])
evenings = given(st.randoms(use_true_random=True), st.integers(0, 150))


def played(game, rng, actions):
    campaign, entries = founded(game)
    for _ in range(actions):
        with suppress(Refusal):
            outcome = play(campaign, *some_action(rng, campaign), now=NOW, die=lambda: rng.randint(1, 6))
            campaign, entries = outcome.campaign, entries + outcome.entries
    return campaign, entries


def imported(content):
    return adopt(*read_export(content, games()), actor(GM), now=NOW, name=None)


def without_counters(campaign):
    """The import is itself logged, which takes a log number and a card."""
    return Campaign.of(campaign.game, *(each for each in campaign if each.portable and type(each) is not Counters))


@both_games
@settings(max_examples=10 * DEPTH)
@evenings
def test_export_then_import_gives_an_equal_campaign(game, rng, actions):
    campaign, entries = played(game, rng, actions)
    restored, log = imported(write_export(campaign, entries, jpegs()))
    assert without_counters(restored) == without_counters(campaign)
    assert list(log[: len(entries)]) == entries


@both_games
@settings(max_examples=10 * DEPTH)
@evenings
def test_a_players_export_imports_too_without_what_was_hidden(game, rng, actions):
    campaign, entries = played(game, rng, actions)
    view = for_players(campaign)
    restored, _ = imported(write_export(view, readable(view, entries), jpegs()))
    assert restored.all(Person) == view.all(Person)
    assert [each.name for each in restored.all(Person)] == [
        each.name for each in campaign.all(Person) if not each.hidden
    ]
