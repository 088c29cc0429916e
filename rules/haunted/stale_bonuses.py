"""Bonuses left over from an earlier session. Only their owner knows whether they still apply."""

from collections.abc import Collection

from rules.campaign import Campaign, Session
from rules.haunted.roll import BonusEnded
from rules.haunted.sheet import Bonus
from rules.messages import _
from rules.people import Person
from rules.refusal import Stale, require
from rules.table import Table


def left_over(campaign: Campaign) -> list[Bonus]:
    """Return the bonuses from before this session or, once it has ended, all of them. A crafted work lasts."""
    session = campaign.one(Session)
    old = (each for each in campaign.all(Bonus) if each.id < session.card or not session.running)
    return [each for each in old if not each.stat and campaign.get(Person, each.pc).status == "active"]


def clearable_by(campaign: Campaign, user: str) -> list[Bonus]:
    """Return a user's own left-over bonuses or, for a GM, everyone's."""
    return [each for each in left_over(campaign) if user in (campaign.get(Person, each.pc).player, *campaign.cover.gms)]


def clear_bonuses(table: Table, ids: Collection[int]) -> None:
    """Dismiss some left-over bonuses. During a session that goes on the card of its start."""
    require(ids, _("No bonus was picked."))
    if not set(ids) <= {each.id for each in clearable_by(table.untracked, table.actor.user)}:
        raise Stale(_("Those bonuses have changed since. Press Clear old bonuses again."))
    if (session := table.one(Session)).running and not table.is_private:
        table.on_card(session.card)
    for bonus in (table.get(Bonus, each) for each in sorted(ids)):
        table.act_for(bonus.pc)
        table.drop(bonus)
        table.tell(BonusEnded(bonus=bonus))
