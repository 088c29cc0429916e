"""Putting Hometowns on the map, and a GM's edits to them."""

from rules.campaign import Campaign
from rules.common.distances import DistanceKey, cause_of_edit
from rules.common.pictures import act_for_subject, drop_picture
from rules.log import Changed, What
from rules.messages import _
from rules.names import all_named, as_written, known_or_new
from rules.people import Person
from rules.props import in_play
from rules.refusal import Refusal, require
from rules.secrets import for_reader
from rules.spelling import appearance
from rules.table import Table
from rules.typed import clean_name, clean_text
from rules.wastes.evening import coming_pace
from rules.wastes.places import Place
from rules.wastes.state import (
    MAX_HOMETOWNS,
    SYMBOLS,
    Hometown,
    HometownAdded,
    HometownRemoved,
    SymbolChosen,
    Traveller,
    move_hometown,
)
from rules.wastes.travel import first_distance, read_distance, travel
from rules.words import is_erased

NEW_HOMETOWN = _("A new Hometown")


def add_hometown(table: Table, name: str, about: str, distance: str | None = None) -> Hometown:
    """Put a new Hometown on the map, under a name that is free. With no distance, it takes the suggested one."""
    require(
        len(table.all(Hometown)) < MAX_HOMETOWNS,
        _("A campaign holds {most} Hometowns. Name one of those.", most=MAX_HOMETOWNS),
    )
    far = coming_pace(table.untracked).distance if distance is None else first_distance(table, distance)
    town = table.put(Hometown(id=table.new_id(), name=name, about=about, distance=far, suggested=distance is None))
    table.tell(HometownAdded(hometown=town.id, name=name, about=about, distance=town.distance))
    return town


def hometown_name(table: Table, typed: str, keeping: int = 0) -> str:
    """Return a name, stamped, that no other Hometown has."""
    name = clean_name(typed)
    others = {appearance(each.name) for each in table.all(Hometown) if each.id != keeping}
    require(appearance(name) not in others, _("There is already a Hometown called {name}.", name=name))
    return table.stamp(name, public=True)


def set_hometown(table: Table, name: str, distance: str, why: str = "") -> None:
    """Set a Hometown's distance as a GM, adding it if it is new. A name in quotes is never taken as a beginning."""
    table.require_narrator()
    table.because(why)
    if (places := all_named(name, in_play(for_reader(table, table.actor.user), Place))) and not all_named(
        name, table.all(Hometown)
    ):
        raise Refusal(
            _("{name} is a place: move it with /gm place, or give the Hometown another name.", name=places[0].name)
        )
    if town := known_or_new(name, table.all(Hometown), NEW_HOMETOWN, beginnings=True):
        far, walked = read_distance(table.language, distance, town.distance)
        if walked:
            travel(table, town, far)
        else:
            table.correcting()
            move_hometown(table, town, far, cause_of_edit(table, DistanceKey(town.id)))
    else:
        table.require_gm()
        add_hometown(table, hometown_name(table, as_written(name)), "", distance)


def redescribe(table: Table, town: Hometown, name: str, about: str) -> Hometown:
    """Change what a Hometown is called and what is said of it."""
    name = town.name if clean_name(name) == clean_text(town.name) else hometown_name(table, name, keeping=town.id)
    for what, old, new in ((What.HOMETOWN_NAME, town.name, name), (What.HOMETOWN_DESCRIPTION, town.about, about)):
        if old != new:
            table.tell(Changed(what=what, old=old, new=new))
    return table.put(town.but(name=name, about=about))


def choose_symbol(table: Table, hometown: int, symbol: str) -> None:
    """Say how the map draws a Hometown that has no picture."""
    act_for_subject(table, hometown)
    require(symbol in SYMBOLS, _("A Hometown is drawn as a village, a ruin or an oasis."))
    if (town := table.get(Hometown, hometown)).symbol != symbol:
        table.tell(SymbolChosen(hometown=hometown, symbol=table.put(town.but(symbol=symbol)).symbol))


def people_from(campaign: Campaign, town: Hometown) -> list[Traveller]:
    """Return the sheets of those who come from a Hometown."""
    return [sheet for sheet in campaign.all(Traveller) if sheet.hometown == town.id]


def remove_hometown(table: Table, town: Hometown) -> None:
    """Take a Hometown off the map, if nobody is from it but forgotten PCs."""
    for sheet in people_from(table, town):
        person = table.get(Person, sheet.id)
        forgotten = not (person.living or person.player)
        require(forgotten, _("Someone is from {name}. Correct their Hometown first.", name=town.name))
        table.put(sheet.but(hometown=0))
    drop_picture(table, town.id)
    table.drop(town)
    table.tell(HometownRemoved(hometown=town.id, name=town.name))


def clear_erased(table: Table) -> None:
    """Take each Hometown whose name was erased off the map, unless someone who has not been erased is from it."""
    for town in table.all(Hometown):
        people = (table.get(Person, sheet.id) for sheet in people_from(table, town))
        if is_erased(town.name) and not any(pc.living or pc.player for pc in people):
            remove_hometown(table, town)
        elif is_erased(town.about):
            table.put(town.but(about=""))
