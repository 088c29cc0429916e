"""What a session's start or end leaves hanging: rolls that are still open, and bonuses that may have gone stale."""

from dataclasses import replace

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Card
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Apart, Part, Small
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import who
from rules.campaign import Campaign, Session
from rules.common.rolls import OpenRoll
from rules.messages import _, listed


def carried_over(view: Campaign) -> list[OpenRoll]:
    """Return the open rolls from before this session or, once it has ended, all of them."""
    session = view.one(Session)
    return [roll for roll in view.all(OpenRoll) if roll.id < session.card or not session.running]


def loose_ends(view: Campaign, campaign_id: int, *, ending: bool = False) -> Controls:
    """Return the lines and the button for the start of the running session or, if `ending`, for its end."""
    session, lines = view.one(Session), list[Part]()
    if session.running == ending:
        return Controls()
    if rolls := carried_over(view):
        whose = listed([_("{pc}’s", pc=who(view, roll.pc)) for roll in rolls])
        lines.append(Apart(_("Rolls still open: {whose}. `/pending` links to each.", whose=whose)))
        if view.game.jumps_in_time and ending:
            lines.append(Small(_("The next time jump will make Help harder.")))
        elif view.game.jumps_in_time and session.number > 1:
            lines.append(Small(_("The time jump has made Help harder.")))
    own = presenter_of(view).left_over(view, route_in(campaign_id)) if not ending and session.number > 1 else Controls()
    return replace(own, lines=[*lines, *own.lines])


def loose_ends_card(view: Campaign, campaign_id: int) -> Card | None:
    """Draw what the session that has just ended leaves, if it leaves anything."""
    left = loose_ends(view, campaign_id, ending=True)
    return game_card(view, _("As the session ends"), left.lines, [left.buttons]) if left.lines else None
