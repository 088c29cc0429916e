"""A refusal's private message, with a button when there is an obvious way forward."""

from dataclasses import replace

from bot.cards.card import Button, Card, Style, notice
from bot.cards.telling import tell_entry
from bot.cards.text import mention
from bot.routes import Route, place
from rules.campaign import Campaign
from rules.characters import NoCharacter
from rules.npcs import StillHidden
from rules.refusal import Refusal
from rules.secrets import readable
from rules.sessions import StillRunning, WhichSession
from rules.undo import Blocked
from rules.wastes.aims import NobodyKnown


def refusal_card(refusal: Refusal, campaign: tuple[int, Campaign] | None, retry: Route | None) -> Card:
    """Draw a refusal. `campaign` is its id and the reader's view; `retry` is the form that was refused, if any."""
    buttons = [Button("Try again", retry, Style.primary)] if retry else []
    if campaign is None:
        return notice(str(refusal), *buttons)
    card = notice(str(refusal), *buttons, *_ways_forward(refusal, place(campaign[0])))
    if isinstance(refusal, Blocked):
        return replace(card, lines=[*card.lines, *_later_action(campaign[1], refusal)])
    return card


def _ways_forward(refusal: Refusal, here: Route) -> list[Button]:
    match refusal:
        case NoCharacter():
            return [Button("Join", here.to("join"), Style.primary)]
        case StillHidden():
            return [Button(f"Reveal {refusal.npc.name}", here.to("reveal", refusal.npc.id), Style.danger)]
        case NobodyKnown():
            dice = "".join(map(str, refusal.dice or ()))
            route = here.to("meet", refusal.pc, refusal.amount, refusal.other, dice, refusal.name)
            return [Button("Add as an NPC and roll", route, Style.primary)]
        case StillRunning():
            route = here.to("start", refusal.number, 0, refusal.span)
            return [Button(f"Start session {refusal.number + 1}", route, Style.primary)]
        case WhichSession():
            return [Button(f"Session {n}", here.to("start", 0, n, refusal.span), Style.primary) for n in (1, 2)]
    return []


def _later_action(view: Campaign, blocked: Blocked) -> list[str]:
    for entry in readable(view, [blocked.later]):
        return [
            f"**#{entry.seq}**, by {mention(entry.user) if entry.user else 'the schedule'}:",
            *tell_entry(view, entry),
        ]
    return ["It was something that a GM did."]
