"""Putting Hometowns on the map, and a GM's edits to them."""

from rules.log import Changed, What
from rules.names import fold, named, named_in_full
from rules.refusal import require
from rules.table import Table
from rules.values import clean_name, clean_text
from rules.wastes.lengths import parse_length
from rules.wastes.state import MAX_HOMETOWNS, Hometown, HometownAdded, HometownRemoved, Traveller, move_hometown


def add_hometown(table: Table, name: str, about: str, distance: str) -> Hometown:
    """Put a new Hometown on the map."""
    require(len(table.all(Hometown)) < MAX_HOMETOWNS, f"A campaign holds {MAX_HOMETOWNS} Hometowns. Name one of those.")
    name, about = clean_name(name), clean_text(about, "The line about it")
    town = table.put(Hometown(id=table.new_id(), name=name, about=about, distance=parse_length(distance)))
    table.tell(HometownAdded(hometown=town.id, name=name, about=about, distance=town.distance))
    return town


def set_hometown(table: Table, name: str, distance: str, why: str = "") -> None:
    """Set a Hometown's distance as a GM, adding it if it is new. A name in quotes is never taken as a beginning."""
    table.require_gm()
    table.because(why)
    unquoted = clean_text(name).strip('"“”')
    find = named if unquoted == clean_text(name) else named_in_full
    if town := find(unquoted, table.all(Hometown)):
        move_hometown(table, town, parse_length(distance), "set")
    else:
        add_hometown(table, unquoted, "", distance)


def redescribe(table: Table, town: Hometown, name: str, about: str) -> Hometown:
    """Change what a Hometown is called and what is said of it."""
    name = clean_name(name)
    others = {fold(each.name) for each in table.all(Hometown) if each.id != town.id}
    require(fold(name) not in others, f"There is already a Hometown called {name}.")
    for what, old, new in ((What.HOMETOWN_NAME, town.name, name), (What.HOMETOWN_DESCRIPTION, town.about, about)):
        if old != new:
            table.tell(Changed(what=what, old=(old,), new=(new,)))
    return table.put(town.but(name=name, about=about))


def people_from(table: Table, town: Hometown) -> list[Traveller]:
    """Return the sheets of those who come from a Hometown."""
    return [sheet for sheet in table.all(Traveller) if sheet.hometown == town.id]


def remove_hometown(table: Table, town: Hometown) -> None:
    """Take a Hometown that nobody is from off the map."""
    require(not people_from(table, town), f"Someone is from {town.name}. Correct their Hometown first.")
    table.drop(town)
    table.tell(HometownRemoved(hometown=town.id, name=town.name))
