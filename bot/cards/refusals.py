"""A refusal's private message, with a button when there is an obvious way forward."""

from dataclasses import replace

from bot.cards.events import by_whom, tell_entry
from bot.cards.games import presenter_of
from bot.cards.kit.card import Button, Card, Style, in_rows, notice
from bot.cards.kit.parts import Apart, Heading, Part
from bot.cards.kit.routes import AGAIN, Route, route_in
from rules.boundaries import Paused
from rules.campaign import Campaign
from rules.common.characters import NoCharacter
from rules.common.npcs import StillHidden
from rules.common.props import PropStillHidden
from rules.common.rolls import HelpAwaited, StillOpen
from rules.common.sessions import StillRunning, WhichSession
from rules.common.undo import Blocked, Lasting
from rules.log import Entry
from rules.messages import Message, _
from rules.refusal import Ambiguous, Refusal
from rules.secrets import readable

MOST_READINGS = 20
"""With the other ways forward, they must fit in five rows."""


def refusal_card(refusal: Refusal, campaign: tuple[int, Campaign] | None, retry: Route | None, held: int = 0) -> Card:
    """Draw a refusal. `campaign` is its id and the reader's view; `retry` is the form that was refused, if any.

    `held` is the interaction that a reading's button does again.
    """
    here = route_in(campaign[0] if campaign else 0)
    readings = refusal.readings[:MOST_READINGS] if held and isinstance(refusal, Ambiguous) else ()
    buttons = [Button(each.label, here.to("reading", held, nth), Style.primary) for nth, each in enumerate(readings)]
    buttons += [Button(_("Try again"), retry.filling(AGAIN), Style.primary)] if retry else []
    buttons += (
        (_ways_forward(refusal, here) or presenter_of(campaign[1]).ways_forward(refusal, here)) if campaign else []
    )
    card = replace(notice(refusal.message), rows=in_rows(buttons))
    if campaign is None:
        return card
    view = campaign[1]
    match refusal:
        case Blocked():
            named = _action(view, refusal.later, _("The later action"))
            named += _action(view, refusal.wanted, _("What you were taking back")) if refusal.wanted else []
        case Lasting():
            named = [
                *_action(view, refusal.latest, _("The latest action")),
                *_action(view, refusal.earlier, _("Before it")),
            ]
        case _:
            named = []
    return replace(card, lines=[*card.lines, *named])


def _ways_forward(refusal: Refusal, here: Route) -> list[Button]:
    match refusal:
        case NoCharacter():
            return [Button(_("Join"), here.to("join"), Style.primary)]
        case Paused():
            return [Button(_("Resume"), here.to("resume"), Style.success)]
        case StillOpen():
            return [Button(_("Bring it back"), here.to("pending"), Style.primary)]
        case StillHidden():
            return [Button(_("Reveal {name}", name=refusal.npc.name), here.to("reveal", refusal.npc.id), Style.danger)]
        case PropStillHidden():
            return [
                Button(
                    _("Reveal {name}", name=refusal.prop.name),
                    here.to("prop-hidden", refusal.prop.id, False),
                    Style.danger,
                )
            ]
        case HelpAwaited(roll=roll):
            return [Button(_("Accept without it"), here.to("accept-anyway", roll.id, roll.step), Style.danger)]
        case Lasting():
            return [Button(_("Undo the one before"), here.to("undo", refusal.earlier.seq), Style.danger)]
        case StillRunning():
            route = here.to("start", refusal.number, 0, refusal.span)
            return [Button(_("Start session {n}", n=refusal.number + 1), route, Style.primary)]
        case WhichSession():
            return [Button(_("Session {n}", n=n), here.to("start", 0, n, refusal.span), Style.primary) for n in (1, 2)]
    return []


def _action(view: Campaign, entry: Entry, which: Message) -> list[Part]:
    if not (shown := readable(view, [entry])):
        return [Apart(_("**{which}** was something that a GM did.", which=which))]
    told = [_("A move that is shown only on its own card.")] if entry.adult else tell_entry(view, shown[0], room=400)
    return [Heading(_("{which}, by {who}:", which=which, who=by_whom(view, entry))), *told]
