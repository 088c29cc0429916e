"""Putting places on the map, and editing them."""

from rules.boundaries import require_unpaused
from rules.campaign import Campaign
from rules.common.distances import DistanceKey, cause_of_edit
from rules.common.props import name_for_new, set_hidden
from rules.messages import _
from rules.names import all_named, as_written, known_or_new
from rules.props import in_play
from rules.questions import Answers, Blank, Edit, Question
from rules.refusal import Refusal
from rules.secrets import for_reader
from rules.table import Table
from rules.typed import clean_text
from rules.wastes.places import Place, PlaceAdded, PlaceDescribed, move_place
from rules.wastes.state import Hometown
from rules.wastes.travel import first_distance, read_distance, travel, usual_walk
from rules.words import MAX_NAME


def add_place(table: Table, name: str, distance: str | None, about: str, *, hidden: bool = False) -> int:
    """Add a place under a name that is free, and return its id."""
    (table.require_gm if hidden else table.require_narrator)()
    _refuse_a_hometown(table, name)
    line = table.stamp(clean_text(about, _("The line about it")))
    name = name_for_new(table, Place, name)
    far = first_distance(table, distance) if distance else usual_walk(table)
    place = Place(id=table.new_id(), name=name, about=line, distance=far, hidden=hidden, visited=not far.amount)
    if hidden:
        place.require_hideable()
    table.put(place)
    table.tell(PlaceAdded(prop=place.id, name=name, about=line, distance=far))
    return place.id


def _refuse_a_hometown(table: Table, name: str) -> None:
    if towns := all_named(name, table.all(Hometown)):
        raise Refusal(
            _("{name} is a Hometown: move it with /gm hometown, or give the place another name.", name=towns[0].name)
        )


def set_place(
    table: Table, name: str, distance: str | None = None, about: str | None = None, *, hidden: bool | None = None
) -> int:
    """Add a place, or change whatever is given of one that is there. Return its id."""
    (table.require_gm if hidden else table.require_narrator)()
    places = in_play(for_reader(table, table.actor.user), Place)
    if not all_named(name, places):
        _refuse_a_hometown(table, name)
    if (place := known_or_new(name, places, _("A new place"))) is None:
        return add_place(table, as_written(name), distance, about or "", hidden=bool(hidden))
    table.allow_while_paused()
    place, line = table.get(Place, place.id), table.stamp(clean_text(about or "", _("The line about it")))
    if about is not None and line != place.about:
        table.tell(PlaceDescribed(prop=place.id, old=place.about, new=line))
        place = table.put(place.but(about=line))
    far, walked = read_distance(table.language, distance, place.distance) if distance else (place.distance, False)
    if hidden is False and not far.amount:
        set_hidden(table, place.id, hidden=False)
        place = table.get(Place, place.id)
    if walked and not (place.hidden and far.amount):
        require_unpaused(table)
        travel(table, place, far)
    elif far != place.distance:
        move_place(table, place, far, cause_of_edit(table, DistanceKey(place.id)))
    set_hidden(table, place.id, hidden=hidden)
    return place.id


def new_place(view: Campaign, name: str = "", about: str = "", distance: int = 0) -> Edit:
    """Return the form that puts a place on the map."""

    def apply(table: Table, answers: Answers) -> int:
        return add_place(table, answers.text("name"), answers.text("distance"), answers.text("about"))

    parts = (
        Blank("name", _("Name"), most=MAX_NAME, value=str(name), public=True),
        Blank("about", _("About it, for the players to read"), required=False, value=str(about)),
        Blank(
            "distance",
            _("How far from the party"),
            value=view.language.say(usual_walk(view, distance)),
            hint=_("Or “here”"),
        ),
    )
    return Edit("place", Question(_("Add a place"), parts), apply)
