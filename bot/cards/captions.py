"""What goes with a picture: its file name, its alt text, and the notes that explain it."""

from collections.abc import Iterator, Sequence

from discord.utils import as_chunks

from bot.cards.card import Attachment
from bot.cards.text import counted, cut, plain, small
from bot.maps import Chart, Diagram, HauntedMap, HometownMap, Picture, RelationshipMap, Timelapse

MAX_ALT = 1024


def attachment(shown: Diagram | Timelapse, picture: Picture) -> Attachment:
    """Return a picture as a file, with alt text."""
    name, alt = _described(shown)
    return Attachment(f"{name}.{picture.extension}", picture.data, cut(alt, MAX_ALT))


def _described(shown: Diagram | Timelapse) -> tuple[str, str]:
    match shown:
        case HometownMap():
            towns = "; ".join(f"{town.name}, {town.label}" for town in shown.hometowns) or "none yet"
            ring = f"a ring at the ending, {shown.ending_label}"
            return "hometowns", f"A map with the party in the middle and {ring}. Hometowns: {towns}."
        case RelationshipMap():
            names = {person.id: person.name for person in shown.people}
            pairs = "; ".join(f"{names[pair.one]} and {names[pair.other]}, {pair.number:,}" for pair in shown.pairs)
            return "relationships", f"A map of social distances: {pairs or 'none yet'}."
        case HauntedMap():
            names = {pc.id: pc.name for pc in shown.pcs}
            ways = "; ".join(f"{names[way.holder]} with {names[way.about]}, {way.count:,}" for way in shown.distances)
            return "distances", f"A map of the Distances that each PC holds: {ways or 'none yet'}."
        case Chart():
            panels = " and ".join(f"“{panel.title}”" for panel in shown.panels)
            return "chart", f"A line chart of {panels}, session by session."
        case Timelapse():
            span = f"from “{shown.frames[0].caption}” to “{shown.frames[-1].caption}”"
            name, ends = _described(shown.frames[-1].maps[0])
            return f"timelapse-{name}", f"An animation, {span}. It ends on this. {ends}"


def notes_on(title: str, picture: Picture) -> Iterator[str]:
    """Yield what a picture's markers stand for, and what it had no room for."""
    markers = [f"{plain(marker)} is {plain(name)}" for marker, name in picture.markers]
    for some in as_chunks(markers, 6):
        yield small(f"In {title}: {' · '.join(some)}")
    if picture.left_out:
        names = [*picture.left_out.hometowns, *picture.left_out.people]
        which = f" ({_first_few(names)})" if names else ""
        yield small(f"No room in {title} for {picture.left_out.summary}{which}.")


def _first_few(names: Sequence[str]) -> str:
    shown = [plain(name) for name in names[:4]]
    if others := names[4:]:
        shown.append(counted(len(others), "other"))
    return ", ".join(shown)
