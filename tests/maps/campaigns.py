"""Made-up campaigns at each stage of play, as diagrams."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

from bot.maps.arranging import arrange
from bot.maps.diagrams import (
    Chart,
    Diagram,
    Distance,
    Frame,
    HauntedMap,
    HauntedPC,
    Hometown,
    HometownMap,
    Pair,
    Panel,
    Person,
    RelationshipMap,
    Series,
)
from bot.maps.inks import PAPER

MILE = Fraction(1609344, 1000)
PCS = ["Mara", "Theo", "Juniper", "Old Sol", "Wren", "Ines", "Зоя", "ليلى", "נועה", "अर्जुन", "น้ำผึ้ง", "美咲 🌵"]
TOWNS = ["Saltwell", "Tin Roof", "Last Orchard", "Glass Flats", "Cinder Gate", "Νερό"]
NPCS = ["The Lawman", "Sister Ash", "Crow", "Dowser"]


def long_name(number: int) -> str:
    return f"{TOWNS[number % 5]} beyond the {number}th dry well of the long white road"[:48]


def miles(count: int) -> str:
    return (
        f"{count:,} miles"
        if count < 10**7
        else f"{count / 10 ** (len(str(count)) - 1):.1f} × 10^{len(str(count)) - 1} miles"
    )


def wastes(distances: Sequence[int], names: Sequence[str] = TOWNS, moved: Sequence[int] = ()) -> HometownMap:
    towns = tuple(
        Hometown(n, names[n], count * MILE, miles(count), miles(count // 2) if n in moved else None)
        for n, count in enumerate(distances)
    )
    return HometownMap(towns, 1000 * MILE, "1,000 miles")


def relationships(
    pcs: Sequence[str], npcs: Sequence[str], low: int, high: int, changes: int = 0, centre: int | None = None
) -> RelationshipMap:
    dice = Random(1)
    people = tuple(Person(n, name, npc=n >= len(pcs)) for n, name in enumerate([*pcs, *npcs]))
    ends = [(one, other) for one, other in combinations(range(len(people)), 2) if one < len(pcs)]
    numbers = [dice.randint(low, high) if other < len(pcs) else dice.randint(3, 10) for _, other in ends]
    changed = dice.sample(range(len(ends)), changes)
    pairs = tuple(
        Pair(*ends[n], number, max(number - 2, 1) if n in changed else None) for n, number in enumerate(numbers)
    )
    return RelationshipMap(people, pairs, centre)


def haunted(names: Sequence[str], low: int, high: int, changes: int = 0) -> HauntedMap:
    dice = Random(3)
    played = changes > 0
    pcs = tuple(
        HauntedPC(n, name, dice.randint(0, 3) * played, played * (n % 3 == 1), away=played and n == 3)
        for n, name in enumerate(names)
    )
    ends = list(permutations(range(len(names)), 2))
    changed = dice.sample(ends, changes)
    counts = {way: 0 if played and set(way) == {0, 1} else dice.randint(low, high) for way in ends}
    return HauntedMap(pcs, tuple(Distance(*way, n, n + 1 if way in changed else None) for way, n in counts.items()))


def history(
    rolls: int, pcs: Sequence[str] = PCS[:6], towns: Sequence[str] = TOWNS, npcs: Sequence[str] = NPCS
) -> list[Frame]:
    """A frame for each roll of a Wastes campaign in which every roll costs something."""
    dice = Random(2)
    distances = [dice.choice((30, 50, 80)) for _ in towns]
    start = relationships(pcs, npcs, 1, 3)
    pairs, frames = list(start.pairs), []
    for roll in range(rolls):
        if roll % 2:
            distances[dice.randrange(len(towns))] *= 2
        elif pairs:
            pair = pairs[n := dice.randrange(len(pairs))]
            pairs[n] = Pair(pair.one, pair.other, pair.number + dice.randint(1, 3))
        maps = wastes(distances, towns), RelationshipMap(start.people, tuple(pairs))
        frames.append(Frame(f"Session {roll // 8 + 1} · roll {roll + 1}", maps))
    return frames


def chart(frames: Sequence[Frame]) -> Chart:
    """The chart of a history, with each frame standing for a session."""
    land, social = zip(*(frame.maps for frame in frames), strict=True)
    people = social[0].people
    towns = tuple(
        Series(town.name, tuple(diagram.hometowns[n].metres / MILE for diagram in land))
        for n, town in enumerate(land[0].hometowns)
    )
    pairs = tuple(
        Series(people[pair.one].name, tuple(diagram.pairs[n].number for diagram in social), people[pair.other].name)
        for n, pair in enumerate(social[0].pairs)
        if not people[pair.other].npc
    )
    panels = Panel("Miles to each Hometown", "log", towns, 1000), Panel("Between the PCs", "linear", pairs, 6)
    return Chart(PAPER, "&", panels)


def at_the_limits() -> dict[str, Diagram]:
    """The most that each picture is asked to hold."""
    pcs, towns = [long_name(n) for n in range(12)], [long_name(n) for n in range(24)]
    npcs = [long_name(n) for n in range(12, 312)]
    return {
        "Wastes map": wastes([50 * 2 ** (200 if n == 5 else n % 9) for n in range(24)], towns, moved=(2, 5, 17)),
        "relationship map": relationships(pcs, npcs, 1, 12, changes=200),
        "centred map": relationships(pcs, npcs, 1, 12, changes=200, centre=0),
        "Haunted map": haunted(pcs, 0, 5, changes=8),
        "chart": chart(history(500, pcs, towns, [])[::10]),
    }


def written(diagram: Diagram) -> list[str]:
    """Every piece of text on a diagram's picture."""
    return [text.lettering.text for text in arrange(diagram).texts]
