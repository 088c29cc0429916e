"""Choosing the layout for a scene, alone or as one of a run that must hold still."""

from collections.abc import Iterable, Iterator, Sequence

from bot.maps.layouts import centred, chart, haunted, hometowns, relationships
from bot.maps.names import Names
from bot.maps.scenes import ChartScene, HauntedScene, MapScene, RelationshipScene, Scene, WastesScene
from bot.maps.seating import Seating
from bot.maps.sheet import Sheet


def arrange(scene: Scene) -> Sheet:
    """Lay out one picture."""
    names = names_in([scene])
    return chart.lay_out(scene, names) if isinstance(scene, ChartScene) else next(arrange_run([scene], names))


def arrange_run(scenes: Sequence[MapScene], names: Names) -> Iterator[Sheet]:
    """Lay out the same map at several moments, with everyone in the same seat throughout."""
    seating = Seating.of(map(_seated, scenes))
    npcs = _leading_npcs(scenes)
    for scene in scenes:
        match scene:
            case WastesScene():
                yield hometowns.lay_out(scene, names, seating, steady=len(scenes) > 1)
            case HauntedScene():
                yield haunted.lay_out(scene, names, seating)
            case RelationshipScene(centre=None):
                yield relationships.lay_out(scene, names, seating, npcs)
            case RelationshipScene():
                yield centred.lay_out(scene, names, seating)


def names_in(scenes: Iterable[Scene]) -> Names:
    """Gather the names that a shortened name must not be mistaken for."""
    names: list[str] = []
    for scene in scenes:
        match scene:
            case WastesScene():
                names += (town.name for town in scene.hometowns)
            case RelationshipScene():
                names += (person.name for person in scene.people)
            case HauntedScene():
                names += (pc.name for pc in scene.pcs)
            case ChartScene():
                lines = [series for panel in scene.panels for series in panel.series]
                names += (name for series in lines for name in (series.name, series.other) if name)
    return Names(names)


def _seated(scene: MapScene) -> list[int]:
    match scene:
        case WastesScene():
            return hometowns.seated(scene)
        case HauntedScene():
            return haunted.seated(scene)
        case RelationshipScene():
            return relationships.seated(scene) if scene.centre is None else centred.seated(scene)


def _leading_npcs(scenes: Sequence[MapScene]) -> list[int]:
    """One cast for the whole run: those who matter most at its end, then those who were gone by then."""
    people = (person for scene in reversed(scenes) if isinstance(scene, RelationshipScene) for person in scene.people)
    return list(dict.fromkeys(person.id for person in people if person.npc))
