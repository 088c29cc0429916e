"""The commands that the page keeps one tap away."""

from bot.demo.commands import escaped
from rules.campaign import Campaign
from rules.common.sessions import Ending
from rules.messages import Message, _
from rules.people import Person, companions, pcs_of

_HELP = {_("What next?"): "/help"}
_BOOK = {_("Book"): "/campaign export"}
_LOOKING_BACK = {_("Recap"): "/recap", _("Time-lapse"): "/map view:timelapse"} | _BOOK


def shortcuts(campaign: Campaign | None, seat: str, *, example: bool) -> dict[Message, str]:
    """Return a seat's commands, by label."""
    if campaign is None:
        return _HELP
    if campaign.one(Ending).called or campaign.cover.archived:
        return _BOOK | _LOOKING_BACK | _HELP
    if pcs := pcs_of(campaign, seat):
        play = {_("Make a roll"): _a_roll(campaign, pcs[0])}
    else:
        play = {_("Spark"): "/spark"} if seat in campaign.cover.gms else {_("Join"): "/join"}
    return _LOOKING_BACK | play | _HELP if example else play | _HELP | {_("Map"): "/map"} | _BOOK


def _a_roll(campaign: Campaign, pc: Person) -> str:
    if campaign.game.id == "wastes":
        return f"/create-space amount:16 ft target:{campaign.language.say(_('the danger'))}"
    friends = companions(campaign, pc.id)
    return f"/share-space with:{escaped(friends[0].name)}" if friends else "/roll steady"
