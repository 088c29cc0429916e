"""What a session's start or end leaves hanging: rolls that are still open, and bonuses that may have gone stale."""

from collections import Counter

from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, Menu, Style, notice
from bot.cards.kit.forms import Controls
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import counted, name_of, plain, small, who
from rules.campaign import Campaign, Session
from rules.common.rolls import OpenRoll
from rules.haunted.stale_bonuses import clearable_by, left_over
from rules.names import either
from rules.questions import MAX_OPTIONS, Option


def carried_over(view: Campaign) -> list[OpenRoll]:
    """Return the open rolls from before this session or, once it has ended, all of them."""
    session = view.one(Session)
    return [roll for roll in view.all(OpenRoll) if roll.id < session.card or not session.running]


def loose_ends(view: Campaign, campaign_id: int, *, ending: bool = False) -> Controls:
    """Return the lines and the button for the start of the running session or, if `ending`, for its end."""
    made, session = Controls(), view.one(Session)
    if session.running == ending:
        return made
    if rolls := carried_over(view):
        whose = either([f"{who(view, roll.pc)}’s" for roll in rolls], "and")
        made.lines.append(f"\nRolls still open: {whose}. `/pending` links to each.")
        if view.game.jumps_in_time and ending:
            made.lines.append(small("The next time jump will make Help harder."))
        elif view.game.jumps_in_time and session.number > 1:
            made.lines.append(small("The time jump has made Help harder."))
    if (ending or session.number > 1) and (held := Counter(bonus.pc for bonus in left_over(view))):
        holders = ", ".join(f"{who(view, pc)} ({count})" for pc, count in held.items())
        made.lines.append(f"\nBonuses that may have gone stale: {holders}.")
        made.buttons.append(Button("Clear old bonuses", route_in(campaign_id).to("stale")))
    return made


def loose_ends_card(view: Campaign, campaign_id: int) -> Card | None:
    """Draw what the session that has just ended leaves, if it leaves anything."""
    left = loose_ends(view, campaign_id, ending=True)
    return game_card(view, "As the session ends", left.lines, [left.buttons]) if left.lines else None


def stale_bonuses_card(view: Campaign, campaign_id: int, user: str) -> Card:
    """Draw, in private, the left-over bonuses that a user can clear."""
    if not (bonuses := clearable_by(view, user)):
        return notice("You have no bonuses left over.")
    here, shown = route_in(campaign_id), bonuses[:MAX_OPTIONS]
    options = [Option(str(each.id), each.text, f"{name_of(view, each.pc)} · {each.source}") for each in shown]
    menu = Menu("Clear some", here.to("clear", 0).filling("bonuses"), options, 1, len(options))
    everything = Button(f"Clear all {len(bonuses)}", here.to("clear", bonuses[-1].id), Style.danger)
    lines = [f"{who(view, each.pc)}: {plain(each.text)}" for each in shown]
    if more := len(bonuses) - len(shown):
        lines.append(small(f"And {counted(more, 'newer one')}."))
    return game_card(view, "Which no longer apply?", lines, [menu, [everything]], private=True)
