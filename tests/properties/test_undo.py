from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.common.invariants import check
from rules.common.rolls import OpenRoll
from rules.common.undo import undo_latest, undo_own
from rules.log import Undone
from rules.refusal import Refusal
from rules.table import play
from tests.random_play import GM, NOW, PLAYERS, actor, founded, some_action

both_games = pytest.mark.parametrize("game", ["wastes", "haunted"])
seeds = st.randoms(use_true_random=True)


def undoable(campaign):
    """Leave out card steps, and the requests of an adult move, which a no or a child's mark ends for good."""
    kept = (each for each in campaign if each.undoable and not getattr(each, "adult", False))
    return {each.address: each.but(step=0) if isinstance(each, OpenRoll) else each for each in kept}


class Evening:
    def __init__(self, game, rng):
        self.rng, self.campaign, self.standing, self.changed_by = rng, founded(game)[0], [], {}

    def do(self, who, rule):
        outcome = play(self.campaign, who, rule, now=NOW, die=lambda: self.rng.randint(1, 6))
        before, after = undoable(self.campaign), undoable(outcome.campaign)
        self.campaign = outcome.campaign
        undone = {event.seq for entry in outcome.entries for event in entry.events if isinstance(event, Undone)}
        self.standing = [
            step for step in (*self.standing, *outcome.steps) if step.reversal and step.entry.seq not in undone
        ]
        changed = {address for address in before.keys() | after.keys() if before.get(address) != after.get(address)}
        if outcome.entries and not undone:
            self.changed_by[outcome.entries[0].seq] = (who.user, changed, len(outcome.entries))
        return undone, changed

    def play_on(self, actions):
        for _ in range(actions):
            with suppress(Refusal):
                self.do(*some_action(self.rng, self.campaign))


@both_games
@settings(max_examples=60)
@given(seeds, st.integers(0, 60), st.integers(1, 60))
def test_undoing_a_run_of_actions_gives_back_exactly_the_earlier_state(game, rng, before, run):
    evening = Evening(game, rng)
    evening.play_on(before)
    earlier, kept = undoable(evening.campaign), len(evening.standing)
    evening.play_on(run)
    while len(evening.standing) > kept:
        evening.do(actor(GM), lambda table: undo_latest(table, evening.standing))
    assert undoable(evening.campaign) == earlier


@both_games
@settings(max_examples=60)
@given(seeds)
def test_an_undo_never_erases_someone_elses_later_change(game, rng):
    evening = Evening(game, rng)
    for _ in range(25):
        evening.play_on(rng.randint(1, 4))
        user = rng.choice((GM, *PLAYERS))
        try:
            (seq,), reversed_now = evening.do(actor(user), lambda table: undo_own(table, evening.standing))
        except Refusal:
            continue
        check(evening.campaign)
        standing = {step.entry.seq for step in evening.standing}
        for later, (by, changed, entries) in evening.changed_by.items():
            if later > seq and by != user and standing.issuperset(range(later, later + entries)):
                assert not changed & reversed_now
