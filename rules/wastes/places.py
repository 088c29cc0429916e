"""Places: ruins, oases and whatever else is on the map and is nobody's Hometown."""

from rules.campaign import Campaign
from rules.common.distances import Cause, DistanceChanged, DistanceKey, cause_of_edit, tell_change
from rules.common.props import PropAdded, PropEvent, name_for_new, set_hidden
from rules.lengths.length import Length
from rules.names import all_named, as_written, known_or_new
from rules.props import Prop, in_play
from rules.questions import Answers, Blank, Edit, Question
from rules.refusal import Refusal
from rules.secrets import for_reader
from rules.table import Table
from rules.typed import clean_text
from rules.wastes.state import Hometown, Site
from rules.wastes.travel import distance_from
from rules.words import MAX_NAME, Text

MAX_PLACES = 24
USUAL_DISTANCE = "10 miles"


class Place(Prop, Site):
    """A site that can be hidden. It pays for no roll, and the ending does not wait for it."""

    noun = "place"
    most = MAX_PLACES

    @property
    def hint(self) -> str:
        return f"{'hidden ' if self.hidden else ''}place, {self.distance}"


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


def set_place(
    table: Table, name: str, distance: str | None = None, about: str | None = None, *, hidden: bool | None = None
) -> int:
    """Add a place, or change whatever is given of one that is there. Return its id."""
    (table.require_gm if hidden else table.require_narrator)()
    places, line = (
        in_play(for_reader(table, table.actor.user), Place),
        table.stamp(clean_text(about or "", "The line about it")),
    )
    if (towns := all_named(name, table.all(Hometown))) and not all_named(name, places):
        raise Refusal(f"{towns[0].name} is a Hometown: move it with /gm hometown, or give the place another name.")
    if (place := known_or_new(name, places, "a new place")) is None:
        name, far = name_for_new(table, Place, as_written(name)), distance_from(distance or USUAL_DISTANCE, None)
        place = table.put(Place(id=table.new_id(), name=name, about=line, distance=far, hidden=bool(hidden)))
        table.tell(PlaceAdded(prop=place.id, name=name, about=line, distance=far))
        return place.id
    table.allow_while_paused()
    place = table.get(Place, place.id)
    if about is not None and line != place.about:
        table.tell(PlaceDescribed(prop=place.id, old=place.about, new=line))
        place = table.put(place.but(about=line))
    if distance is not None and (far := distance_from(distance, place.distance)) != place.distance:
        move_place(table, place, far, cause_of_edit(table, DistanceKey(place.id)))
    set_hidden(table, place.id, hidden=hidden)
    return place.id


def new_place(name: str = "", about: str = "", distance: str = USUAL_DISTANCE) -> Edit:
    """Return the form that puts a place on the map."""

    def apply(table: Table, answers: Answers) -> int:
        return set_place(table, f'"{answers.text("name")}"', answers.text("distance"), answers.text("about"))

    parts = (
        Blank("name", "Name", most=MAX_NAME, value=str(name), public=True),
        Blank("about", "About it, for the players to read", required=False, value=str(about)),
        Blank("distance", "How far from the party", value=distance),
    )
    return Edit("place", Question("Add a place", parts), apply)


def move_place(table: Table, place: Place, to: Length, cause: Cause) -> None:
    """Put a place at a new distance."""
    table.put(place.but(distance=to))
    tell_change(table, PlaceMoved(prop=place.id, old=place.distance, new=to, cause=cause))
