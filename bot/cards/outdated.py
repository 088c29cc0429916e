"""Which cards an action may have changed the look of."""

from rules.common.prompts import Prompt
from rules.common.rolls import OpenRoll
from rules.table import Outcome


def outdated_cards(outcome: Outcome) -> set[int]:
    """Return the cards that may look different now. Any open roll may: its prices and odds follow the state."""
    states = outcome.before, outcome.campaign
    prompts = (key for kind, key in outcome.changes if kind == Prompt.kind)
    return {
        *(entry.card for entry in outcome.entries if not entry.secret),
        *(entry.card for entry in outcome.amended),
        *(roll.id for state in states for roll in state.all(OpenRoll)),
        *(prompt.card for key in prompts for state in states if (prompt := state.find(Prompt, *key))),
    }
