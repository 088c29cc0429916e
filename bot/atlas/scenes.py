"""A campaign at one moment, as the scenes of its maps."""

from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

from bot import maps
from bot.atlas.figures import Figure, Subject, of_hometown, of_pair
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.haunted.distances import gap_between
from rules.haunted.sheet import Sheet, Wound, held
from rules.log import Entry
from rules.people import Person, living_npcs, living_pcs
from rules.secrets import for_players, readable
from rules.wastes.state import Hometown, Pair, WastesSettings, social_distance

Earlier = Mapping[Subject, Figure]
"""What some of the distances were before they changed."""


def leading_npcs(view: Campaign, entries: Sequence[Entry]) -> list[int]:
    """Return the NPCs in the order in which they matter: the most recently involved, and then the nearest."""
    view = for_players(view)
    involved = {each: entry.seq for entry in readable(view, entries) if not entry.undone for each in entry.people}
    pcs = living_pcs(view)

    def rank(npc: int) -> tuple[int, int]:
        if npc in involved:
            return -involved[npc], 0
        return 0, min((social_distance(view, npc, pc.id) for pc in pcs), default=0)

    return sorted((npc.id for npc in living_npcs(view)), key=rank)


def scenes_of(view: Campaign, npcs: Sequence[int], earlier: Earlier, centre: int = 0) -> tuple[maps.MapScene, ...]:
    """Return the game's maps as the players know them or, given someone to centre on, the one map that has people."""
    view = for_players(view)
    if view.game.id == "haunted":
        return (_haunted(view, earlier, centre),)
    between = _relationships(view, npcs, earlier, centre)
    return (between,) if centre else (_hometowns(view, earlier), between)


def _hometowns(view: Campaign, earlier: Earlier) -> maps.WastesScene:
    towns, ending = [], view.one(WastesSettings).ending_distance
    for town in view.all(Hometown):
        label, old = str(town.distance), str(earlier.get(of_hometown(town.id), town.distance))
        towns.append(maps.Hometown(town.id, town.name, town.distance.metres, label, None if old == label else old))
    return maps.WastesScene(tuple(towns), ending.metres, str(ending))


def _old_number(earlier: Earlier, subject: Subject, now: int) -> int | None:
    old = earlier.get(subject)
    return old if isinstance(old, int) and old != now else None


def _relationships(view: Campaign, order: Sequence[int], earlier: Earlier, centre: int) -> maps.RelationshipScene:
    pcs, npcs = living_pcs(view), [npc for each in order if (npc := view.find(Person, each)) and npc.living]
    if centre:
        ends = [(centre, each.id) for each in (*pcs, *npcs) if each.id != centre]
    else:
        cast = [npc.id for npc in npcs[:MOST_NPCS]]
        ends = [(one.id, other.id) for one, other in combinations(pcs, 2)]
        ends += [(npc, pc.id) for npc in cast for pc in pcs]
        ends += [pair for pair in combinations(sorted(cast), 2) if view.find(Pair, *pair)]
    numbers = ((pair, social_distance(view, *pair)) for pair in ends)
    return maps.RelationshipScene(
        tuple(maps.Person(each.id, each.name, each.npc) for each in (*pcs, *npcs)),
        tuple(maps.Pair(*pair, now, _old_number(earlier, of_pair(*pair), now)) for pair, now in numbers),
        centre or None,
    )


def _haunted(view: Campaign, earlier: Earlier, centre: int) -> maps.HauntedScene:
    pcs = tuple(
        maps.HauntedPC(
            pc.id,
            pc.name,
            sheet.satisfaction if (sheet := view.find(Sheet, pc.id)) else 0,
            len(held(view, Wound, pc.id)),
            pc.status == "away",
        )
        for pc in living_pcs(view)
    )
    ways = [way for way in permutations((pc.id for pc in pcs), 2) if not centre or centre in way]
    counts = ((way, gap_between(view, *way).count) for way in ways)
    distances = tuple(maps.Distance(*way, now, _old_number(earlier, Subject(0, *way), now)) for way, now in counts)
    return maps.HauntedScene(pcs, distances, centre or None)
