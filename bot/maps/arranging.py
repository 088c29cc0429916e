"""Choosing the layout for a diagram, alone or as one of a run that must hold still."""

from collections.abc import Iterable, Iterator, Sequence

from bot.maps.diagrams import Chart, Diagram, HauntedMap, HometownMap, Map, RelationshipMap
from bot.maps.layouts import centred, chart, haunted, hometowns, relationships
from bot.maps.names import Names
from bot.maps.seating import Seating
from bot.maps.sheet import Sheet


def arrange(diagram: Diagram) -> Sheet:
    """Lay out one picture."""
    names = names_in([diagram])
    return chart.lay_out(diagram, names) if isinstance(diagram, Chart) else next(arrange_run([diagram], names))


def arrange_run(diagrams: Sequence[Map], names: Names) -> Iterator[Sheet]:
    """Lay out the same map at several moments, with everyone in the same seat throughout."""
    seating = Seating.of(map(_seated, diagrams))
    npcs = _leading_npcs(diagrams)
    for diagram in diagrams:
        match diagram:
            case HometownMap():
                yield hometowns.lay_out(diagram, names, seating, steady=len(diagrams) > 1)
            case HauntedMap():
                yield haunted.lay_out(diagram, names, seating)
            case RelationshipMap(centre=None):
                yield relationships.lay_out(diagram, names, seating, npcs)
            case RelationshipMap():
                yield centred.lay_out(diagram, names, seating)


def names_in(diagrams: Iterable[Diagram]) -> Names:
    """Gather the names that a shortened name must not be mistaken for."""
    names: list[str] = []
    for diagram in diagrams:
        match diagram:
            case HometownMap():
                names += (town.name for town in diagram.hometowns)
            case RelationshipMap():
                names += (person.name for person in diagram.people)
            case HauntedMap():
                names += (pc.name for pc in diagram.pcs)
            case Chart():
                lines = [series for panel in diagram.panels for series in panel.series]
                names += (name for series in lines for name in (series.name, series.other) if name)
    return Names(names)


def _seated(diagram: Map) -> list[int]:
    match diagram:
        case HometownMap():
            return hometowns.seated(diagram)
        case HauntedMap():
            return haunted.seated(diagram)
        case RelationshipMap():
            return relationships.seated(diagram) if diagram.centre is None else centred.seated(diagram)


def _leading_npcs(diagrams: Sequence[Map]) -> list[int]:
    """One cast for the whole run: those who matter most at its end, then those who were gone by then."""
    people = (
        person for diagram in reversed(diagrams) if isinstance(diagram, RelationshipMap) for person in diagram.people
    )
    return list(dict.fromkeys(person.id for person in people if person.npc))
