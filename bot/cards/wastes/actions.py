"""The Wastes' buttons: for a PC, for a site, and for someone who is apart."""

from collections.abc import Sequence

from bot.cards.kit.card import Button, Style
from bot.cards.kit.forms import Controls
from bot.cards.kit.routes import Route, route_in
from rules.campaign import Campaign
from rules.log import Event
from rules.messages import _
from rules.wastes.places import Place, PlaceAdded, sites
from rules.wastes.state import HometownAdded, HometownMoved
from rules.wastes.stragglers import PushedApart, stragglers
from rules.wastes.travel import Travelled


def pc_actions(view: Campaign, here: Route, pc: int) -> Controls:
    """Return the ways for a PC to roll."""
    buttons = [
        Button(_("Push a thing"), here.to("push", pc, "physical"), Style.primary),
        Button(_("Push a person"), here.to("push", pc, "social"), Style.primary),
    ]
    line = _(
        "**Push a thing** makes physical space: a knife, a wall, a bandit. **Push a person** makes them care less."
    )
    return Controls([line], [], [*buttons, *subject_buttons(view, here, pc)])


def gm_actions(view: Campaign, here: Route) -> list[Button]:
    """Return what only this game's narrator does."""
    return [Button(_("Add a place"), here.to("new-place"))]


def subject_buttons(view: Campaign, here: Route, subject: int) -> list[Button]:
    """Return the ways to travel by a site, or to bring back someone who is apart."""
    if any(person.id == subject for person, _far in stragglers(view)):
        return [Button(_("Rejoin"), here.to("rejoin", subject))]
    site = next((each for each in sites(view) if each.id == subject), None)
    if site is None or (isinstance(site, Place) and site.hidden):
        return []
    here = route_in(here.campaign)
    if not site.distance.amount:
        return [Button(_("Leave"), here.to("walk", site.id, False), Style.primary)]
    return [
        Button(_("Go there"), here.to("walk", site.id, True), Style.primary),
        Button(_("Walk"), here.to("walk", site.id, False)),
    ]


def follow_ups(view: Campaign, here: Route, events: Sequence[Event]) -> list[Button]:
    """Return the buttons for whoever or wherever a card's events have moved."""
    match events:
        case [Travelled(hometown=site, place=0) | Travelled(place=site) | PlaceAdded(prop=site), *_]:
            return subject_buttons(view, here, site)
        case [HometownMoved(hometown=site) | HometownAdded(hometown=site), *_]:
            return subject_buttons(view, here, site)
    pushed = next((each.person for each in events if isinstance(each, PushedApart)), 0)
    return subject_buttons(view, here, pushed) if pushed else []
