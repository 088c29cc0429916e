"""What erasing a user needs to know of the Wastes: where a Hometown's words are copied, and what becomes of it."""

import re
from collections.abc import Container

from rules.common.texts import Path
from rules.log import Changed, What
from rules.origins import Origin
from rules.people import Person
from rules.table import Table
from rules.wastes.aims import End
from rules.wastes.hometowns import people_from, remove_hometown
from rules.wastes.places import Place, PlaceAdded, PlaceDescribed
from rules.wastes.state import Hometown, HometownAdded, HometownMoved, HometownRemoved

# A change to a Hometown is logged without its id, so these places are for all Hometowns at once.
_NAMES, _FORMER_NAMES = "Hometown names", "every name that a Hometown has had"
_LINES, _EDITED_LINES = "Hometown lines", "edited Hometown lines"
_PLACEHOLDER = re.compile(r"Hometown \d+( \(\d+\))?|\(erased \d+\)")


def text_origin(path: Path, field: str, own_words: Container[str]) -> Origin | None:
    """Say where a text about a Hometown or a place came from."""
    if isinstance(end := path[-1], End) and end.hometown:
        return Origin("copy", (_NAMES, _FORMER_NAMES))
    match path[0], field:
        case (PlaceAdded(prop=place) | Place(id=place), "about") | (PlaceDescribed(prop=place), _):
            return Origin("old" if field == "old" else "new", ((What.DESCRIPTION, place),))
        case (HometownAdded(hometown=town, name=name) | Hometown(id=town, name=name), "name"):
            return Origin("new", (_NAMES, _FORMER_NAMES), label="" if name in own_words else f"Hometown {town}")
        case HometownAdded(hometown=town), "about":
            return Origin("new", ((_LINES, town), _LINES))
        case Hometown(id=town), "about":
            return Origin("copy", ((_LINES, town), _EDITED_LINES))
        case (HometownMoved() | Changed(what=What.HOMETOWN), _):
            return Origin("copy", (_NAMES,))
        case (HometownRemoved(), _) | (Changed(what=What.HOMETOWN_NAME), "old"):
            return Origin("old", (_NAMES,))
        case Changed(what=What.HOMETOWN_NAME), "new":
            return Origin("new", (_NAMES, _FORMER_NAMES))
        case Changed(what=What.HOMETOWN_DESCRIPTION), _:
            return Origin("old" if field == "old" else "new", (_LINES, _EDITED_LINES))
    return None


def clear_hometowns(table: Table, erased: Container[str]) -> None:
    """Take each Hometown whose name was erased off the map, unless someone who has not been erased is from it."""
    for town in table.all(Hometown):
        sheets = people_from(table, town)
        shared = any(pc.living or pc.player for pc in (table.get(Person, sheet.id) for sheet in sheets))
        if _PLACEHOLDER.fullmatch(town.name) and (sheets or town.name in erased) and not shared:
            for sheet in sheets:
                table.put(sheet.but(hometown=0))
            remove_hometown(table, town)
        elif town.about in erased:
            table.put(town.but(about=""))
