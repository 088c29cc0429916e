"""What a picture is of. Diagrams are frozen and hashable, and equal diagrams give equal pictures.

Everything in a diagram may be drawn, so leave secrets out of it. Ids decide where things stand, in rising order:
give newcomers higher ones.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Literal

from bot.maps.inks import Mood

Symbol = Literal["village", "ruin", "oasis"]


@dataclass(frozen=True, slots=True)
class Drawing:
    """An uploaded picture's id and size. Its bytes are handed to the painter."""

    image: str
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Hometown:
    """A Hometown or a place. `label` is its distance in its own unit, and `old_label` the same before it changed.

    `ending_label` is the ending's distance in this Hometown's unit, if the map gives it in another.
    """

    id: int
    name: str
    metres: Fraction
    label: str
    old_label: str | None = None
    ending_label: str | None = None
    drawing: Drawing | None = None
    symbol: Symbol = "village"

    def __post_init__(self) -> None:
        _require(self.metres > 0, "A Hometown's distance must be above 0.")


@dataclass(frozen=True, slots=True)
class HometownMap:
    """The party, its Hometowns, and the distance at which the game ends."""

    hometowns: tuple[Hometown, ...]
    ending_metres: Fraction
    ending_label: str
    places: tuple[Hometown, ...] = ()
    """What else is on the map. The ending does not wait for these."""

    def __post_init__(self) -> None:
        _require(self.ending_metres > 0, "The ending's distance must be above 0.")
        _require_distinct((site.id for site in self.sites), "Two Hometowns or places have the same id.")

    @property
    def sites(self) -> tuple[Hometown, ...]:
        return self.hometowns + self.places


@dataclass(frozen=True, slots=True)
class Person:
    """Someone in the Wastes. PCs and NPCs share one range of ids."""

    id: int
    name: str
    npc: bool = False
    portrait: str = ""
    """The id of an uploaded picture."""


@dataclass(frozen=True, slots=True)
class Pair:
    """The social distance between two people, by id, and what it was before it changed."""

    one: int
    other: int
    number: int
    old_number: int | None = None
    moved: bool = True
    """False for an NPC who still stands at the distance that they have with everyone."""

    def __post_init__(self) -> None:
        _require(min(self.number, self.old_number or 0) >= 0, "A social distance cannot be below 0.")


@dataclass(frozen=True, slots=True)
class RelationshipMap:
    """Who stands how far from whom. NPCs come in the order in which they matter; `centre` is a person's id."""

    people: tuple[Person, ...]
    pairs: tuple[Pair, ...]
    centre: int | None = None

    def __post_init__(self) -> None:
        ids = {person.id for person in self.people}
        _require(len(ids) == len(self.people), "Two people have the same id.")
        _require(self.centre is None or self.centre in ids, "The person to centre on is not in the diagram.")
        _require_between(((pair.one, pair.other) for pair in self.pairs), ids)
        _require_distinct((frozenset((pair.one, pair.other)) for pair in self.pairs), "A pair is given twice.")


@dataclass(frozen=True, slots=True)
class HauntedPC:
    """A PC in the Haunted Everyday, or an NPC who is close to one and holds no Distances."""

    id: int
    name: str
    satisfaction: int = 0
    wounds: int = 0
    away: bool = False
    portrait: str = ""
    npc: bool = False

    def __post_init__(self) -> None:
        _require(min(self.satisfaction, self.wounds) >= 0, "Satisfaction and wounds cannot be below 0.")


@dataclass(frozen=True, slots=True)
class Distance:
    """How many Distances one PC holds about another, by id, and how many before it changed."""

    holder: int
    about: int
    count: int
    old_count: int | None = None

    def __post_init__(self) -> None:
        _require(min(self.count, self.old_count or 0) >= 0, "A count of Distances cannot be below 0.")


@dataclass(frozen=True, slots=True)
class HauntedMap:
    """The PCs and the gaps between them. A direction between PCs that is not given counts as 0.

    With a `centre`, a PC's id, only that PC's pairs are drawn.
    """

    pcs: tuple[HauntedPC, ...]
    distances: tuple[Distance, ...]
    centre: int | None = None

    def __post_init__(self) -> None:
        directions = [(distance.holder, distance.about) for distance in self.distances]
        _require_distinct((pc.id for pc in self.pcs), "Two PCs have the same id.")
        _require(self.centre in (None, *(pc.id for pc in self.pcs)), "The PC to centre on is not in the diagram.")
        _require_between(directions, {pc.id for pc in self.pcs})
        _require_distinct(directions, "A direction is given twice.")

    def ways(self) -> dict[tuple[int, int], Distance]:
        """Return each direction that has a count, by its holder and whom it is about."""
        pcs = (pc.id for pc in self.pcs if not pc.npc)
        given = {(each.holder, each.about): each for each in self.distances}
        return {way: Distance(*way, 0) for way in permutations(pcs, 2)} | given


@dataclass(frozen=True, slots=True)
class Series:
    """One line of a chart: a value for each session, or None where there was none. A pair also names the `other`."""

    name: str
    values: tuple[Fraction | int | None, ...]
    other: str | None = None


@dataclass(frozen=True, slots=True)
class Panel:
    """Series on one scale, those that matter most first. All values are in one unit, which the title should name."""

    title: str
    scale: Literal["log", "linear"]
    series: tuple[Series, ...]
    ending: Fraction | int | None = None

    def __post_init__(self) -> None:
        values = [self.ending, *(value for series in self.series for value in series.values)]
        least = min((value for value in values if value is not None), default=1)
        _require(least >= 0, "A chart's values cannot be below 0.")
        _require(least > 0 or self.scale == "linear", "A log scale's values must be above 0.")


@dataclass(frozen=True, slots=True)
class Chart:
    """Distances over the sessions. Each series' first value belongs to `first_session`; session 0 is the start."""

    mood: Mood
    joiner: str
    """What stands between the two names of a pair."""
    panels: tuple[Panel, ...]
    first_session: int = 0

    def __post_init__(self) -> None:
        _require(1 <= len(self.panels) <= 2, "A chart has one or two panels.")


Map = HometownMap | RelationshipMap | HauntedMap
Diagram = Map | Chart


@dataclass(frozen=True, slots=True)
class Frame:
    """One moment of a time-lapse: a caption over its maps, which are stacked in order."""

    caption: str
    maps: tuple[Map, ...]

    def __post_init__(self) -> None:
        _require(1 <= len(self.maps) <= 2, "A frame has one or two maps.")


@dataclass(frozen=True, slots=True)
class Timelapse:
    """The frames of an animation, and the most that its file may weigh."""

    frames: tuple[Frame, ...]
    max_bytes: int


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _require_distinct(keys: Iterable[object], otherwise: str) -> None:
    listed = list(keys)
    _require(len(set(listed)) == len(listed), otherwise)


def _require_between(ends: Iterable[tuple[int, int]], ids: set[int]) -> None:
    joined = all(one != other and one in ids and other in ids for one, other in ends)
    _require(joined, "A distance must be between two different people in the diagram.")
