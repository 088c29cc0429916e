"""Satisfaction: gained by living up to an Outlook, and spent to rely on yourself."""

from rules.campaign import Campaign
from rules.common.sessions import require_in_play
from rules.haunted.rulebook import Outlook
from rules.haunted.sheet import HauntedSettings, Sheet, rulebook_of
from rules.log import Event
from rules.messages import _
from rules.people import STANDINGS
from rules.refusal import require
from rules.table import Table
from rules.values import Id, PersonId


class SatisfactionChanged(Event):
    """A PC's Satisfaction went up or down."""

    is_news = True
    pc: PersonId
    old: Id
    new: Id


class OutlookLived(Event):
    """A player claimed Satisfaction. It names no Outlook when the PC has all four."""

    pc: PersonId
    outlook: str = ""


def outlooks_of(campaign: Campaign, pc: int) -> list[Outlook]:
    """Return the ways in which a PC gains Satisfaction."""
    own, everything = campaign.get(Sheet, pc).build.outlook, campaign.one(HauntedSettings).all_outlooks
    rulebook = rulebook_of(campaign)
    return [
        each
        for each in rulebook.outlooks.values()
        if each.id == own or (everything and each.id not in rulebook.retired)
    ]


def change_satisfaction(table: Table, pc: int, to: int) -> None:
    """Set a PC's Satisfaction."""
    sheet = table.get(Sheet, pc)
    table.put(sheet.but(satisfaction=to))
    table.tell(SatisfactionChanged(pc=pc, old=sheet.satisfaction, new=to))


def claim_satisfaction(table: Table, pc: int, why: str = "") -> None:
    """Gain one Satisfaction, on the player's word."""
    person, outlooks = table.act_for(pc), outlooks_of(table, pc)
    require_in_play(table)
    require(person.status == "active", _("{name} is {status}.", name=person.name, status=STANDINGS[person.status]))
    table.because(why)
    table.tell(OutlookLived(pc=pc, outlook=outlooks[0].id if len(outlooks) == 1 else ""))
    change_satisfaction(table, pc, table.get(Sheet, pc).satisfaction + 1)
