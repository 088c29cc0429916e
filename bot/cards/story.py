"""The game card: one roll or action, drawn from its log entries and from whatever it still waits for.

It is a function of the state and the log alone, so any copy of it can be drawn again at any time.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import COLOURS, MAX_ROWS, Button, Card, Style, game_card, in_rows
from bot.cards.epilogue import epilogue_card
from bot.cards.haunted import roll as haunted
from bot.cards.maps import MapCard
from bot.cards.prompts import prompt_controls
from bot.cards.telling import tell_entry
from bot.cards.text import mention, name_of, plain, small, who
from bot.cards.wastes import roll as wastes
from bot.chat.routes import Route, place
from data import guide
from rules.campaign import Campaign
from rules.characters import Joined
from rules.epilogue import EndingCalled
from rules.haunted.moves import MoveMade
from rules.haunted.roll import MoveRoll
from rules.log import Entry, Event, Undone
from rules.people import Person
from rules.prompts import Prompt
from rules.rolls import NextRoll, OpenRoll, Settlement, open_roll_of
from rules.secrets import for_players, readable
from rules.sessions import SessionStarted
from rules.table import Outcome
from rules.wastes.roll import SpaceRoll

_SHOWN_BY_THE_HEAD: tuple[type[Event], ...] = (
    *wastes.SHOWN_BY_THE_ROLL,
    *haunted.SHOWN_BY_THE_ROLL,
    SessionStarted,
    Undone,
)


def story_card(view: Campaign, campaign_id: int, card_id: int, entries: Sequence[Entry]) -> Card:
    """Draw a card."""
    here, everything = place(campaign_id, card_id), readable(view, entries)
    entries = [entry for entry in everything if not entry.undone and not isinstance(entry.events[0], Undone)]
    if entries and isinstance(ending := entries[0].events[0], EndingCalled):
        epilogue = epilogue_card(view, here, ending)
        return replace(epilogue, lines=[*epilogue.lines, *_acting_for(view, entries)])
    if everything and isinstance(everything[0].events[0], EndingCalled):
        return MapCard(lines=["The ending was taken back."], colour=COLOURS[view.game.id], footer=view.cover.name)
    card, buttons = _head(view, here, entries)
    # A move with no dice heads its own card, but is a line on the card of the roll that led to it.
    told = [line for entry in entries for line in tell_entry(view, entry, _SHOWN_BY_THE_HEAD)]
    if entries and isinstance(entries[0].events[0], MoveMade):
        del told[0]
    # A settled Wastes roll runs straight on from what it created to what that changed.
    runs_on = not (card.lines and told) or (view.game.id == "wastes" and not view.find(OpenRoll, card_id))
    gap = [] if runs_on else [""]
    lines = [*card.lines, *gap, *told, *_acting_for(view, entries)]
    if entries and isinstance(entries[0].events[0], Joined):
        lines.append(small(guide(view.game.id).first_steps))
    prompts = [each for each in view.all(Prompt) if each.card == card_id and each.ready(view)]
    rows_used = len([row for row in card.rows if row])
    asking = prompt_controls(view, here, prompts, rows=MAX_ROWS - rows_used - 1)
    lines += asking.lines
    if not (lines or card.title):
        lines = ["This was taken back." if everything else "There is nothing here now."]
    return replace(card, lines=lines, rows=[*card.rows, *asking.rows, *in_rows([*asking.buttons, *buttons])])


def _head(view: Campaign, here: Route, entries: Sequence[Entry]) -> tuple[Card, list[Button]]:
    if roll := view.find(OpenRoll, here.card):
        return _roll_card(view, here, roll, is_open=True), []
    for entry in entries:
        for event in entry.events:
            if isinstance(event, Settlement):
                reopen = Button("Reopen", here.to("reopen", entry.seq))
                return _roll_card(view, here, event.roll, is_open=False), [reopen]
    match entries[0].events[0] if entries else None:
        case MoveMade(call=call):
            return haunted.move_card(view, call), []
        case SessionStarted(number=number):
            lines = ["The session has begun."] if len(entries[0].events) == 1 else []
            return game_card(view, f"Session {number}", lines), []
    rolled = any(isinstance(event, _SHOWN_BY_THE_HEAD) for entry in entries for event in entry.events)
    return game_card(view, "", ["This roll was cancelled."] if rolled else []), []


def _roll_card(view: Campaign, here: Route, roll: OpenRoll, *, is_open: bool) -> Card:
    if isinstance(roll, SpaceRoll):
        return wastes.roll_card(view, here, roll, is_open=is_open)
    assert isinstance(roll, MoveRoll)
    return haunted.roll_card(view, here, roll, is_open=is_open)


def _acting_for(view: Campaign, entries: Sequence[Entry]) -> list[str]:
    """Name whoever acted for a PC who is not theirs, so that it is done in plain view."""
    acts = dict.fromkeys((entry.user, entry.acted_for) for entry in entries if entry.acted_for)
    return [small(f"{mention(user)} acted for {who(view, pc)}.") for user, pc in acts]


def held_up_card(view: Campaign, campaign_id: int, next_roll: NextRoll) -> Card:
    """Draw, in private, the open roll that a new one is waiting behind."""
    roll, here = open_roll_of(view, next_roll.pc), place(campaign_id)
    assert roll is not None
    card = _roll_card(view, place(campaign_id, roll.id), roll, is_open=True)
    waiting = f"**{plain(name_of(view, roll.pc))} still has this roll open.** Your new one waits, unrolled.\n"
    onward = Button("Accept and roll", here.to("onward", roll.id, roll.step, next_roll.id), Style.success)
    return replace(card, lines=[waiting, *card.lines], rows=[[onward], *card.rows], private=True)


def undo_card(outcome: Outcome, undone: Entry) -> Card:
    """Draw what an undo reversed. It is private if any of that is, or has just become, a secret."""
    before, after = outcome.before, outcome.campaign
    people = [found for each in undone.people for state in (before, after) if (found := state.find(Person, each))]
    secret = undone.secret or any(person.hidden for person in people)
    view = before if secret else for_players(before)
    lines = [small("None of this stands any more:"), *tell_entry(view, undone)]
    lines += tell_entry(view, outcome.entries[-1], leaving_out=(Undone,))
    if after.find(OpenRoll, undone.card):
        lines.append(small("The roll is open, with the same dice."))
    return game_card(view, f"Undone: #{undone.seq}", lines, private=secret)
