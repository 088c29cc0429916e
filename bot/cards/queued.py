"""What an action tells its actor, in private, of a roll that they have queued behind an open one."""

from bot.cards.action import held_up_card
from bot.cards.kit.card import Button, Card, Style, notice
from bot.cards.kit.routes import route_in
from rules.common.rolls import NextRoll, open_roll_of
from rules.messages import _
from rules.secrets import for_players
from rules.table import Actor, Outcome


def held_up_by(outcome: Outcome, campaign_id: int, actor: Actor, *, adjusting: bool) -> Card | None:
    """Draw a roll that the actor has just queued or, if they are `adjusting` the open one, are making room for."""
    for queued in outcome.campaign.all(NextRoll):
        if queued.user == actor.user and (roll := open_roll_of(outcome.campaign, queued.pc)):
            adjusted = adjusting and roll.address in outcome.changes
            if adjusted or queued.address in outcome.changes:
                return held_up_card(for_players(outcome.campaign, actor.channel), campaign_id, queued)
    return None


def freed_card(outcome: Outcome, campaign_id: int, actor: Actor) -> Card | None:
    """Draw the offer of a roll that the actor had queued behind one that they have just settled."""
    for queued in outcome.campaign.all(NextRoll):
        ahead = open_roll_of(outcome.before, queued.pc)
        settled = ahead and ahead.id < queued.id and not open_roll_of(outcome.campaign, queued.pc)
        if settled and queued.user == actor.user:
            roll = Button(_("Roll it"), route_in(campaign_id).to("onward", 0, 0, queued.id), Style.success)
            return notice(_("The roll that you asked for next still waits, unrolled."), roll)
    return None
