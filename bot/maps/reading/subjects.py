"""Every distance of either game under one kind of key, so that two moments can be compared."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.haunted.distances import CountChanged
from rules.lengths.length import Length
from rules.log import Entry
from rules.wastes.places import PlaceMoved
from rules.wastes.state import HometownMoved, PairMoved

Figure = Length | int
Change = HometownMoved | PlaceMoved | PairMoved | CountChanged


class Subject(NamedTuple):
    """What a distance is of: a Hometown or a place, or two people. In the Haunted Everyday, `one` holds it."""

    hometown: int
    one: int = 0
    other: int = 0


Figures = Mapping[Subject, Figure]


def of_hometown(hometown: int) -> Subject:
    """Return the subject of a Hometown's or a place's distance."""
    return Subject(hometown)


def of_pair(one: int, other: int) -> Subject:
    """Return the subject of a social distance, which is the same both ways."""
    return Subject(0, min(one, other), max(one, other))


def subject_of(change: Change) -> Subject:
    """Return what an event moved."""
    if isinstance(change, HometownMoved):
        return of_hometown(change.hometown)
    if isinstance(change, PlaceMoved):
        return of_hometown(change.prop)
    return (
        of_pair(change.first, change.second)
        if isinstance(change, PairMoved)
        else Subject(0, change.holder, change.about)
    )


def changes_in(entry: Entry) -> Iterator[Change]:
    """Yield an entry's changes of distance."""
    return (event for event in entry.events if isinstance(event, Change))
