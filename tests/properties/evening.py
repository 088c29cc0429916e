"""An evening of random play that keeps what undo needs."""

from contextlib import suppress
from dataclasses import replace

from rules.common.rolls import OpenRoll
from rules.log import Undone
from rules.refusal import Refusal
from rules.table import play
from tests.random_play import NOW, founded, some_action


def undoable(campaign):
    """Leave out card steps, and the requests of an adult move, which a no or a child's mark ends for good."""
    kept = (each for each in campaign if each.undoable and not getattr(each, "adult", False))
    return {each.address: each.but(step=0) if isinstance(each, OpenRoll) else each for each in kept}


def undone_by(outcome):
    return {event.seq for entry in outcome.entries for event in entry.events if isinstance(event, Undone)}


def changed_by(outcome):
    before, after = undoable(outcome.before), undoable(outcome.campaign)
    return {address for address in before.keys() | after.keys() if before.get(address) != after.get(address)}


class Evening:
    def __init__(self, game, rng):
        self.rng, (self.campaign, self.log), self.standing, self.outcomes = rng, founded(game), [], []

    def do(self, who, rule):
        outcome = play(self.campaign, who, rule, now=NOW, die=lambda: self.rng.randint(1, 6))
        undone, self.campaign = undone_by(outcome), outcome.campaign
        self.standing = [step for step in (*self.standing, *outcome.steps) if step.entry.seq not in undone]
        self.log = [replace(each, undone=True) if each.seq in undone else each for each in self.log] + outcome.entries
        self.outcomes.append(outcome)
        return outcome

    def play_on(self, actions):
        for _ in range(actions):
            with suppress(Refusal):
                self.do(*some_action(self.rng, self.campaign))

    def reversible(self):
        return [step for step in self.standing if step.reversal]
