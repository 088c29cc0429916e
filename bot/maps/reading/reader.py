"""What each game supplies so that its campaigns can be read into diagrams."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.maps import Chart, Map, Series
from bot.maps.reading.subjects import Figure, Subject
from rules.campaign import Campaign, Record
from rules.common.pictures import Picture
from rules.log import Entry
from rules.people import Person, living_npcs, living_pcs
from rules.secrets import for_players, readable
from rules.wastes.state import social_distance

Earlier = Mapping[Subject, Figure]
"""What some of the distances were before they changed."""

Histories = Mapping[Subject, Sequence[Figure | None]]
"""Each distance at the end of each session, those that moved most first. None is where it did not exist."""


class MapReader(ABC):
    """Reads one game's campaigns into diagrams."""

    views: ClassVar[Mapping[str, type[Map]]]
    """Each of the game's maps, under its name in `/map`."""
    shows_npcs: ClassVar[bool]

    @abstractmethod
    def figures(self, view: Campaign) -> dict[Subject, Figure]:
        """Return the party's distances as they stand."""

    @abstractmethod
    def figure(self, view: Campaign, subject: Subject) -> Figure:
        """Return one distance as it stands, or as it stood when one of its PCs left."""

    @abstractmethod
    def pair_record(self, subject: Subject, figure: int) -> Record:
        """Return a record that puts two people at a distance, with no more in it than maps read."""

    @abstractmethod
    def maps(self, view: Campaign, npcs: Sequence[int], earlier: Earlier, centre: int = 0) -> tuple[Map, ...]:
        """Return the maps as the players know them or, given someone to centre on, the one map that has people."""

    @abstractmethod
    def chart(self, view: Campaign, histories: Histories, first_session: int) -> Chart:
        """Return the chart of the distances over the sessions."""


def leading_npcs(view: Campaign, entries: Sequence[Entry]) -> list[int]:
    """Return the NPCs in the order in which they matter: the most recently involved, and then the nearest."""
    view = for_players(view)
    standing = (entry for entry in readable(view, entries) if not entry.undone)
    return ranked_npcs(view, {each: entry.seq for entry in standing for each in entry.people})


def ranked_npcs(view: Campaign, involved: Mapping[int, int]) -> list[int]:
    """Return them in that order, given the players' view and the number of the last entry about each."""
    pcs = living_pcs(view)

    def rank(npc: int) -> tuple[int, int]:
        if npc in involved:
            return -involved[npc], 0
        return 0, min((social_distance(view, npc, pc.id) for pc in pcs), default=0)

    return sorted((npc.id for npc in living_npcs(view)), key=rank)


def portrait_of(view: Campaign, person: int) -> str:
    """Return the id of someone's portrait, if they have one."""
    return picture.image.id if (picture := view.find(Picture, person)) else ""


def old_number(earlier: Earlier, subject: Subject, now: int) -> int | None:
    """Return what a count was before it changed, if it did."""
    old = earlier.get(subject)
    return old if isinstance(old, int) and old != now else None


def pair_series(view: Campaign, histories: Histories) -> tuple[Series, ...]:
    """Return a chart's line for each distance between two people."""
    return tuple(
        Series(
            view.get(Person, subject.one).name,
            tuple(each if isinstance(each, int) else None for each in figures),
            view.get(Person, subject.other).name,
        )
        for subject, figures in histories.items()
        if not subject.hometown
    )
