"""Which cards an action may have changed the look of."""

from collections.abc import Iterator

from bot.cards.games import presenter_of
from bot.cards.loose_ends import loose_ends
from rules.campaign import Session
from rules.common.characters import Joined, StatusChanged
from rules.common.pictures import Picture
from rules.common.prompts import SET_UP_CARD, Prompt, is_setting_up
from rules.common.rolls import OpenRoll
from rules.common.sessions import Ending
from rules.people import Closeness, lone_pc
from rules.table import Outcome


def outdated_cards(outcome: Outcome) -> set[int]:
    """Return the cards that may look different now. Any open roll may: its prices and odds follow the state."""
    states = outcome.before, outcome.campaign
    prompts = (key for kind, key in outcome.changes if kind == Prompt.kind)
    pictures = (key for kind, key in outcome.changes if kind == Picture.kind)
    return {
        *(picture.card for key in pictures for state in states if (picture := state.find(Picture, *key))),
        *(entry.card for entry in outcome.entries if not entry.secret),
        *(entry.card for entry in outcome.amended),
        *(roll.id for state in states for roll in state.all(OpenRoll)),
        *(prompt.card for key in prompts for state in states if (prompt := state.find(Prompt, *key))),
        *_gathering(outcome),
        outcome.campaign.one(Ending).card,
    } - {0}


def _gathering(outcome: Outcome) -> Iterator[int]:
    """Yield the cards that list who has yet to answer, or what the last session left, if that has changed."""
    before, after, gathered = outcome.before, outcome.campaign, presenter_of(outcome.campaign).gathers
    kinds, events = {kind for kind, _ in outcome.changes}, [e for entry in outcome.entries for e in entry.events]
    keys = (key for kind, key in outcome.changes if kind == gathered.kind)
    came_or_went = any(isinstance(event, Joined | StatusChanged) for event in events)
    if (came_or_went or Closeness.kind in kinds) and bool(lone_pc(before)) != bool(lone_pc(after)):
        yield after.one(Session).card
    listed = came_or_went or any(not (before.find(gathered, *key) and after.find(gathered, *key)) for key in keys)
    if listed or (is_setting_up(after) and outcome.entries):
        yield SET_UP_CARD
    if came_or_went:
        yield from (prompt.card for prompt in after.all(Prompt) if prompt.gathered)
    if (listed or kinds & {Session.kind, OpenRoll.kind}) and loose_ends(before, 0).lines != loose_ends(after, 0).lines:
        yield from (state.one(Session).card for state in (before, after))
