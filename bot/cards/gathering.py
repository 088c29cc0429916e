"""What is particular to the cards that fill in with many people's answers: set-up, a join and a session's start."""

from collections.abc import Sequence

from bot.cards.games import presenter_of
from bot.cards.kit.card import Button
from bot.cards.kit.forms import Controls
from bot.cards.kit.paging import length
from bot.cards.kit.parts import Part
from bot.cards.kit.routes import Route, route_in
from bot.cards.loose_ends import loose_ends
from bot.cards.prompts import answer_mine
from bot.cards.sparks import someone_close, spark_button
from rules.campaign import Campaign, Session
from rules.common.admin import Founded
from rules.common.characters import Joined
from rules.common.prompts import SET_UP_CARD, is_setting_up, waiting
from rules.common.sessions import SessionStarted
from rules.log import Entry
from rules.messages import _
from rules.people import living_pcs
from rules.settings import settings_of
from rules.table import Outcome

_ROOM = 3400


def opens_set_up(outcome: Outcome) -> bool:
    """Whether an action is a join, in public and before play, that leaves a table with things to agree on."""
    joined = any(isinstance(entry.events[0], Joined) and not entry.private for entry in outcome.entries)
    return joined and is_setting_up(outcome.campaign) and len(living_pcs(outcome.campaign)) > 1


def gathering_controls(view: Campaign, here: Route, entries: Sequence[Entry], lines: Sequence[Part]) -> Controls:
    """Return what such a card adds under its `lines`, and nothing for any other."""
    first, made = entries[0].events[0] if entries else None, Controls()
    if not isinstance(first, Founded | Joined | SessionStarted) and here.card != SET_UP_CARD:
        return made
    if isinstance(first, SessionStarted):
        if view.one(Session).card == here.card:
            made, lonely = loose_ends(view, here.campaign), someone_close(view, here)
            made = Controls([*made.lines, *lonely.lines], [], [*made.buttons, spark_button(here), *lonely.buttons])
    elif isinstance(first, Joined) and presenter_of(view).has_private_prompts:
        asks_here = any(each.card == here.card for each in waiting(view))
        made.buttons += [] if asks_here else [answer_mine(route_in(here.campaign))]
    else:
        made = presenter_of(view).to_agree_on(view, here)
    if length(lines) > _ROOM and not settings_of(view).plain_text:
        made.buttons.append(Button(_("Whole card"), here.to("whole", here.card, 0)))
    return made
