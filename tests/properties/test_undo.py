from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.common.invariants import check
from rules.common.undo import undo_entry, undo_latest, undo_own
from rules.people import Person
from rules.refusal import Refusal
from tests.depth import DEPTH
from tests.properties.evening import Evening, changed_by, undoable, undone_by
from tests.random_play import GM, PLAYERS, actor

both_games = pytest.mark.parametrize("game", ["wastes", "haunted"])
seeds = st.randoms(use_true_random=True)


@both_games
@settings(max_examples=14 * DEPTH)
@given(seeds, st.integers(0, 60), st.integers(1, 60))
def test_undoing_a_run_of_actions_gives_back_exactly_the_earlier_state(game, rng, before, run):
    evening = Evening(game, rng)
    evening.play_on(before)
    earlier, kept = undoable(evening.campaign), len(evening.reversible())
    evening.play_on(run)
    while len(evening.reversible()) > kept:
        evening.do(actor(GM), lambda table: undo_latest(table, evening.reversible()))
    assert undoable(evening.campaign) == earlier


@both_games
@settings(max_examples=14 * DEPTH)
@given(seeds)
def test_an_undo_never_erases_someone_elses_later_change(game, rng):
    evening = Evening(game, rng)
    for _ in range(25):
        evening.play_on(rng.randint(1, 4))
        user = rng.choice((GM, *PLAYERS))
        try:
            undo = evening.do(actor(user), lambda table: undo_own(table, evening.reversible()))
        except Refusal:
            continue
        check(evening.campaign)
        (seq,), standing = undone_by(undo), {step.entry.seq for step in evening.reversible()}
        for later in (each for each in evening.outcomes if each.entries):
            if all(each.seq > seq and each.user != user and each.seq in standing for each in later.entries):
                assert not changed_by(later) & changed_by(undo)


@both_games
@settings(max_examples=14 * DEPTH)
@given(seeds)
def test_after_any_undo_everyone_named_by_a_standing_entry_exists(game, rng):
    evening = Evening(game, rng)
    for _ in range(40):
        evening.play_on(rng.randint(1, 4))
        with suppress(Refusal):
            seq = rng.choice([0, *(step.entry.seq for step in evening.reversible()[-8:])])
            evening.do(actor(GM), lambda table, seq=seq: undo_entry(table, evening.standing, seq))
        named = {person for entry in evening.log if not (entry.undone or entry.is_undo) for person in entry.people}
        assert named <= {person.id for person in evening.campaign.all(Person)}
