"""What each game supplies so that its campaigns can be read into diagrams."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from bot.maps.diagrams import Chart, Map, Series
from bot.maps.reading.past import Past
from bot.past.trail import Trail
from rules.campaign import Campaign, Record
from rules.common.distances import DistanceKey, Figure, at_session_start, start_of
from rules.common.epilogue import CostlyRoll, Shift, shift
from rules.common.pictures import Picture, subject_of
from rules.common.rolls import OpenRoll
from rules.log import Entry, Event
from rules.people import Person, living_npcs
from rules.secrets import for_players, readable

Figures = Mapping[DistanceKey, Figure]

Histories = Mapping[DistanceKey, Sequence[Figure | None]]
"""Each distance at the end of each session, those that moved most first. None is where it did not exist."""


class MapReader(ABC):
    """Reads one game's campaigns into diagrams."""

    views: ClassVar[Mapping[str, type[Map]]]
    """Each of the game's maps, under its name in `/map`."""
    shows_npcs: ClassVar[bool]
    replayed: ClassVar[tuple[type[Event], ...]]
    """The game's events that change a map, other than by a change of distance."""
    arrivals: ClassVar[tuple[type[Event], ...]] = ()
    """Those of them that bring a new distance into play."""

    @abstractmethod
    def figures(self, view: Campaign) -> dict[DistanceKey, Figure]:
        """Return the party's distances as they stand."""

    @abstractmethod
    def figure(self, view: Campaign, key: DistanceKey) -> Figure:
        """Return one distance as it stands, or as it stood when one of its PCs left."""

    @abstractmethod
    def move(self, past: Past, key: DistanceKey, figure: Figure) -> None:
        """Put something at a distance, with no more in its record than maps read."""

    @abstractmethod
    def replay(self, past: Past, event: Event, *, secret: bool) -> None:
        """Apply one of the events that change a map, if it is the game's own."""

    def besides(self, view: Campaign) -> dict[DistanceKey, Figure]:
        """Return the other distances that a list of starts and ends has, as they stand."""
        return {}

    def constants(self, today: Campaign) -> list[Record]:
        """Return the game's records that past maps take as they are today."""
        return []

    def summary(self, roll: OpenRoll) -> CostlyRoll | None:
        """Sum a roll up, if it is one that could be the costliest."""
        return None

    def nearness(self, view: Campaign, npc: int) -> int:
        """Return how far an NPC is from the nearest PC."""
        return 0

    def trail(self, view: Campaign, log: Iterable[Entry]) -> Trail:
        return Trail(view, log, self.replayed)

    @abstractmethod
    def maps(self, view: Campaign, npcs: Sequence[int], earlier: Figures, centre: int = 0) -> tuple[Map, ...]:
        """Return the maps as the players know them or, given someone to centre on, the one map that has people."""

    @abstractmethod
    def chart(self, view: Campaign, histories: Histories, first_session: int) -> Chart:
        """Return the chart of the distances over the sessions."""


def leading_npcs(reader: MapReader, view: Campaign, entries: Sequence[Entry]) -> list[int]:
    """Return the NPCs in the order in which they matter: the most recently involved, and then the nearest."""
    view = for_players(view)
    standing = (entry for entry in readable(view, entries) if not entry.undone)
    moved = {person: 0 for key in at_session_start(view) for person in key}
    return ranked_npcs(reader, view, moved | {each: entry.seq for entry in standing for each in entry.people})


def shifts_in(reader: MapReader, view: Campaign, keys: Iterable[DistanceKey]) -> tuple[Shift, ...]:
    """Return the start and the end of the party's distances, of any of `keys` that are on record, and of the rest."""
    besides = reader.besides(view)
    on_record = (key for key in keys if key not in besides and all(subject_of(view, end) for end in key if end))
    ends = reader.figures(view) | {key: reader.figure(view, key) for key in on_record} | besides
    return tuple(shift(key, start_of(view, key, end), end) for key, end in ends.items())


def ranked_npcs(reader: MapReader, view: Campaign, involved: Mapping[int, int]) -> list[int]:
    """Return them in that order, given the players' view and the number of the last entry about each."""

    def rank(npc: int) -> tuple[int, int]:
        return (-involved[npc], 0) if npc in involved else (1, reader.nearness(view, npc))

    return sorted((npc.id for npc in living_npcs(view)), key=rank)


def portrait_of(view: Campaign, person: int) -> str:
    """Return the id of someone's portrait, if they have one."""
    return picture.image.id if (picture := view.find(Picture, person)) else ""


def old_number(earlier: Figures, key: DistanceKey, now: int) -> int | None:
    """Return what a count was before it changed, if it did."""
    old = earlier.get(key)
    return old if isinstance(old, int) and old != now else None


def pair_series(view: Campaign, histories: Histories) -> tuple[Series, ...]:
    """Return a chart's line for each distance between two people."""
    return tuple(
        Series(
            view.get(Person, key.one).name,
            tuple(each if isinstance(each, int) else None for each in figures),
            view.get(Person, key.other).name,
        )
        for key, figures in histories.items()
        if not key.site
    )
