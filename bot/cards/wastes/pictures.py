"""Hometowns' drawings: offering to add one, and showing those that a roll paid."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.kit.card import Button, Card, picture_of
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Small, bold, italic, labelled
from bot.cards.kit.routes import Route
from rules.campaign import Campaign
from rules.common.pictures import Picture
from rules.log import Event
from rules.messages import _
from rules.people import Person
from rules.wastes.state import SYMBOLS, Hometown, HometownMoved, Traveller

_MOST_DRAWINGS = 3


def picture_offers(view: Campaign, here: Route, person: Person) -> list[Button]:
    """Return the button that leads to the drawing of someone's Hometown."""
    if not ((sheet := view.find(Traveller, person.id)) and (town := sheet.hometown)):
        return []
    return [
        Button(_("Hometown drawing") if view.find(Picture, town) else _("Draw the Hometown"), here.to("picture", town))
    ]


def picture_controls(view: Campaign, here: Route, subject: int, *, missing: bool) -> Controls:
    """Return what is said of a Hometown and, while it has no drawing, the symbols that the map can use."""
    town = view.find(Hometown, subject)
    made = Controls([italic(town.about)] if town and town.about else [])
    if town and missing:
        made.lines.append(_("Draw it on an index card, take a photo, and press **Upload**. The card goes on the map."))
        made.lines.append(_("Until then, the map draws it as {symbol}.", symbol=SYMBOLS[town.symbol]))
        labels = {"village": _("Village"), "ruin": _("Ruin"), "oasis": _("Oasis")}
        made.buttons += [Button(label, here.to("symbol", subject, symbol)) for symbol, label in labels.items()]
    return made


def illustrated(view: Campaign, card: Card, events: Sequence[Event]) -> Card:
    """Return a roll's card with the Hometowns that it paid."""
    paid = dict.fromkeys(each.hometown for each in events if isinstance(each, HometownMoved) and each.is_price)
    towns = [town for each in paid if (town := view.find(Hometown, each))][:_MOST_DRAWINGS]
    lines = [Small(labelled(bold(town.name), town.about)) for town in towns if town.about]
    drawings = [each for town in towns for each in picture_of(view, town.id)]
    return replace(card, lines=[*card.lines, *lines], uploads=drawings)
