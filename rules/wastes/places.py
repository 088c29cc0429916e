"""Places: ruins, oases and whatever else is on the map and is nobody's Hometown."""

from typing import cast

from rules.campaign import Campaign
from rules.common.distances import Cause, DistanceChanged, DistanceKey, tell_change
from rules.common.props import PropAdded, PropEvent
from rules.lengths.length import Length
from rules.messages import Wording, _
from rules.props import Prop, PropWording, in_play
from rules.refusal import require
from rules.table import Table
from rules.wastes.state import Hometown, Site, move_hometown
from rules.words import Text

MAX_PLACES = 24


class Place(Prop, Site):
    """A site that can be hidden. It pays for no roll, and the ending does not wait for it."""

    wording = PropWording(
        _("A campaign holds {most} places. Remove one first."),
        _("There is already a place called {name}."),
        _("Rename the place"),
        _("A place. Its buttons are a GM’s."),
        _("A hidden place: only GMs know of it."),
    )
    most = MAX_PLACES
    visited: bool = False

    def require_hideable(self) -> None:
        require(self.distance.amount, _("The party is at {name}, so it cannot be hidden from them.", name=self.name))

    @property
    def hint(self) -> Wording:
        return _("hidden place, {distance}" if self.hidden else "place, {distance}", distance=self.distance)


class PlaceAdded(PropAdded):
    """A place was put on the map."""

    about: Text = ""
    distance: Length


class PlaceDescribed(PropEvent):
    """The line about a place changed."""

    old: Text
    new: Text


class PlaceMoved(PropEvent, DistanceChanged):
    """A place's distance changed."""

    old: Length
    new: Length

    @property
    def key(self) -> DistanceKey:
        return DistanceKey(self.prop)


def sites(campaign: Campaign) -> list[Site]:
    """Return all that is on the map: the Hometowns, then the places."""
    return [*campaign.all(Hometown), *in_play(campaign, Place)]


def move_place(table: Table, place: Place, to: Length, cause: Cause) -> None:
    """Put a place at a new distance."""
    table.put(place.but(distance=to, visited=place.visited or not to.amount))
    tell_change(table, PlaceMoved(prop=place.id, old=place.distance, new=to, cause=cause))


def move_site(table: Table, site: Site, to: Length, cause: Cause) -> None:
    """Put a Hometown or a place at a new distance."""
    if isinstance(site, Place):
        move_place(table, site, to, cause)
    else:
        move_hometown(table, cast("Hometown", site), to, cause)
