"""Choosing the layout for a diagram, alone or as a frame of a time-lapse."""

from collections.abc import Iterable, Sequence

from bot.maps.canvas import Canvas
from bot.maps.diagrams import Chart, Diagram, HauntedMap, HometownMap, Map, RelationshipMap
from bot.maps.layouts import centred, chart, haunted, hometowns, mileage, relationships, tenement
from bot.maps.names import Names
from bot.maps.seating import MOST_NPCS, Seating


def arrange(diagram: Diagram) -> Canvas:
    """Lay out one picture."""
    names = names_in([diagram])
    return chart.lay_out(diagram, names) if isinstance(diagram, Chart) else arrange_run([diagram], names)[0]


def arrange_run(diagrams: Sequence[Map], names: Names) -> list[Canvas]:
    """Lay out the same map at several moments, in one form and with everyone in the same seat throughout.

    People are joined by lines if those can be followed at every moment. Otherwise they are set out in a grid.
    """
    seating = Seating.of(map(_seated, diagrams))
    if lands := [diagram for diagram in diagrams if isinstance(diagram, HometownMap)]:
        return hometowns.lay_out(lands, names, seating)
    npcs = _leading_npcs(diagrams)[:MOST_NPCS]

    def with_lines(diagram: Map) -> Canvas | None:
        match diagram:
            case HauntedMap():
                return haunted.lay_out(diagram, names, seating)
            case RelationshipMap(centre=None):
                return relationships.lay_out(diagram, names, seating, npcs)
            case _:
                assert isinstance(diagram, RelationshipMap)
                return centred.lay_out(diagram, names, seating)

    def as_a_grid(diagram: Map) -> Canvas:
        if isinstance(diagram, HauntedMap):
            return tenement.lay_out(diagram, names, seating)
        assert isinstance(diagram, RelationshipMap)
        return mileage.lay_out(diagram, names, seating, npcs)

    canvases = []
    for diagram in diagrams:
        if (canvas := with_lines(diagram)) is None:
            return list(map(as_a_grid, diagrams))
        canvases.append(canvas)
    return canvases


def names_in(diagrams: Iterable[Diagram]) -> Names:
    """Gather the names that a shortened name must not be mistaken for."""
    names: list[str] = []
    for diagram in diagrams:
        match diagram:
            case HometownMap():
                names += (site.name for site in diagram.sites)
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
    maps = (diagram for diagram in reversed(diagrams) if isinstance(diagram, RelationshipMap))
    return list(dict.fromkeys(npc for diagram in maps for npc in relationships.drifted_npcs(diagram)))
