"""The action card: one roll or action, drawn from its log entries and from whatever it still waits for.

It is a function of the state and the log alone, so any copy of it can be drawn again at any time.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.epilogue import epilogue_card
from bot.cards.events import by_whom, is_edited, tell_entries, tell_entry
from bot.cards.games import game_card, presenter_of
from bot.cards.gathering import gathering_controls
from bot.cards.kit.card import MAX_ROWS, Button, Card, Style, in_rows
from bot.cards.kit.parts import Part, Small
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import name_of, who
from bot.cards.passages import room_for_answers, story_buttons, story_card
from bot.cards.pictures import join_offers, with_pictures
from bot.cards.prompts import prompt_controls
from bot.cards.sheets import npc_buttons
from rules.campaign import Campaign
from rules.common.admin import Founded
from rules.common.answers import OpenQuestion
from rules.common.characters import Joined
from rules.common.epilogue import EndingCalled
from rules.common.npcs import NpcAdded
from rules.common.prompts import SET_UP_CARD, Prompt
from rules.common.rolls import NextRoll, OpenRoll, Settlement, open_roll_of
from rules.common.sessions import Ending, SessionStarted
from rules.log import Entry, Event, Undone
from rules.messages import _, joined
from rules.props import names_hidden
from rules.secrets import for_players, readable
from rules.table import Actor, Outcome


def action_card(view: Campaign, campaign_id: int, card_id: int, entries: Sequence[Entry]) -> Card:
    """Draw a card."""
    return replace(_drawn(view, campaign_id, card_id, entries), in_full=route_in(campaign_id).to("whole", card_id, 0))


def _drawn(view: Campaign, campaign_id: int, card_id: int, entries: Sequence[Entry]) -> Card:
    here, everything = route_in(campaign_id, card_id), readable(view, entries)
    entries = [entry for entry in everything if not entry.undone and not entry.is_undo]
    if entries and isinstance(ending := entries[0].events[0], EndingCalled):
        epilogue = epilogue_card(view, here, ending)
        return replace(epilogue, lines=[*epilogue.lines, *_acting_for(view, entries)])
    if everything and isinstance(everything[0].events[0], EndingCalled):
        return game_card(view, "", [_("The ending was taken back.")])
    if entries and (spoken := story_card(view, entries[0])):
        notes = [_("written by the GM")] * bool(entries[0].acted_for) + [_("edited")] * is_edited(entries[0])
        spoken = replace(spoken, lines=[*spoken.lines, *tell_entries(view, entries[1:])] or [_("This was removed.")])
        footer = joined([spoken.footer, *notes], " · ")
        return with_pictures(
            view, replace(spoken, footer=footer, rows=[story_buttons(view, here, everything)]), entries
        )
    card, buttons = _head(view, here, entries)
    buttons = [*story_buttons(view, here, everything), *buttons, *join_offers(view, here, entries)]
    if entries and not view.one(Ending).called:
        buttons += presenter_of(view).follow_ups(view, here, [event for entry in entries for event in entry.events])
    if entries and isinstance(added := entries[0].events[0], NpcAdded) and not view.find(OpenRoll, card_id):
        buttons += npc_buttons(view, here, added.npc)
    # A move with no dice heads its own card, but is a line on the card of the roll that led to it.
    told = list(tell_entries(view, entries, _shown_by_the_head(view), room=room_for_answers(entries)))
    if entries and presenter_of(view).card_headed_by(view, entries[0].events[0]):
        del told[0]
    apart = card.lines and told and (presenter_of(view).gap_after_a_roll or view.find(OpenRoll, card_id))
    gap = [""] if apart else []
    lines = [*card.lines, *gap, *told, *_acting_for(view, entries)]
    if view.find(OpenRoll, card_id) and everything[-1:] and everything[-1].is_undo:
        lines.append(Small(_("Opened again by {who}, with the same dice.", who=by_whom(view, everything[-1]))))
    if entries and isinstance(entries[0].events[0], Joined):
        lines.append(Small(_("`/help` has a button for all that you can do.")))
    on_this_card = view.all(Prompt, lambda each: each.card == card_id)
    prompts = [each for each in on_this_card if not isinstance(each, OpenQuestion) and each.ready(view)]
    rows_used = len([row for row in card.rows if row])
    asking = prompt_controls(view, here, prompts, rows=MAX_ROWS - rows_used - 1 - (len(buttons) > 2))
    gathering = gathering_controls(view, here, entries, lines)
    lines += [*asking.lines, *gathering.lines]
    buttons += gathering.buttons
    if not lines and card_id == SET_UP_CARD:
        lines = [_("Nothing is left to set up.")]
    elif not (lines or card.title):
        lines = [_("This was taken back.") if everything else _("There is nothing here now.")]
    rows = [row for row in (*card.rows, *asking.rows, *in_rows([*asking.buttons, *buttons])) if row]
    return with_pictures(view, replace(card, lines=lines, rows=rows[:MAX_ROWS]), entries)


def _head(view: Campaign, here: Route, entries: Sequence[Entry]) -> tuple[Card, list[Button]]:
    if roll := view.find(OpenRoll, here.card):
        return presenter_of(view).roll_card(view, here, roll, is_open=True), []
    for entry in entries:
        for event in entry.events:
            if isinstance(event, Settlement):
                reopen = Button(_("Reopen"), here.to("reopen", entry.seq))
                return presenter_of(view).roll_card(view, here, event.roll, is_open=False), [reopen]
    if entries and (card := presenter_of(view).card_headed_by(view, entries[0].events[0])):
        return card, []
    if entries and isinstance(started := entries[0].events[0], SessionStarted):
        lines = (
            [_("The session has begun. **Spark** deals an idea to open with.")] if len(entries[0].events) == 1 else []
        )
        return game_card(view, _("Session {n}", n=started.number), lines), []
    if here.card == SET_UP_CARD:
        return game_card(view, _("Setting up"), []), []
    rolled = any(isinstance(event, _shown_by_the_head(view)) for entry in entries for event in entry.events)
    return game_card(view, "", [_("This roll was cancelled.")] if rolled else []), []


def _shown_by_the_head(view: Campaign) -> tuple[type[Event], ...]:
    return *presenter_of(view).shown_by_the_roll, Founded, SessionStarted, Undone


def _acting_for(view: Campaign, entries: Sequence[Entry]) -> list[Part]:
    """Say so if a GM acted for a PC who is not theirs, so that it is done in plain view."""
    sentence = _("The GM acted for {pc}.") if len(view.cover.gms) == 1 else _("A GM acted for {pc}.")
    return [Small(_(sentence, pc=who(view, pc))) for pc in dict.fromkeys(each.acted_for for each in entries) if pc]


def held_up_card(view: Campaign, campaign_id: int, next_roll: NextRoll) -> Card:
    """Draw, in private, the open roll that a new one is waiting behind."""
    roll, here = open_roll_of(view, next_roll.pc), route_in(campaign_id)
    assert roll is not None
    card = presenter_of(view).roll_card(view, route_in(campaign_id, roll.id), roll, is_open=True)
    waiting = _("**{pc} still has this roll open.** Your new one waits, unrolled.", pc=name_of(view, roll.pc))
    onward = Button(_("Accept and roll"), here.to("onward", roll.id, roll.step, next_roll.id), Style.success)
    return replace(card, lines=[waiting, "", *card.lines], rows=[[onward], *card.rows], private=True)


def undo_card(outcome: Outcome, undone: Entry, actor: Actor) -> Card:
    """Draw what an undo reversed. It is private if any of that is, or has just become, a secret."""
    before, after = outcome.before, outcome.campaign
    secret = undone.secret or any(names_hidden(state, each) for each in undone.events for state in (before, after))
    view = before if secret else for_players(before, actor.channel)
    shown = readable(view, [undone]) if actor.age_restricted or not undone.adult else []
    told = [line for entry in shown for line in tell_entry(view, entry, room=400)]
    lines = [Small(_("None of this stands any more:")), *(told or [_("Something that is not shown in this channel.")])]
    lines += tell_entry(view, outcome.entries[-1], leaving_out=(Undone,))
    if after.find(OpenRoll, undone.card):
        lines.append(Small(_("The roll is open, with the same dice.")))
    return game_card(view, _("Undone"), lines, private=secret)
