"""Every distance of either game under one kind of key, so that two moments can be compared."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from rules.campaign import Campaign
from rules.characters import Joined
from rules.haunted.distances import CountChanged, gap_between
from rules.log import Entry
from rules.people import living_pcs
from rules.secrets import for_players, readable
from rules.sessions import SessionStarted
from rules.wastes.lengths import Length
from rules.wastes.state import Hometown, HometownMoved, PairMoved, pc_pairs

Figure = Length | int
Move = HometownMoved | PairMoved | CountChanged


class Subject(NamedTuple):
    """What a distance is of: a Hometown, or two people. In the Haunted Everyday, `one` is who holds it."""

    hometown: int
    one: int = 0
    other: int = 0


def of_hometown(hometown: int) -> Subject:
    """Return the subject of a Hometown's distance."""
    return Subject(hometown)


def of_pair(one: int, other: int) -> Subject:
    """Return the subject of a social distance, which is the same both ways."""
    return Subject(0, min(one, other), max(one, other))


def subject_of(move: Move) -> Subject:
    """Return what an event moved."""
    if isinstance(move, HometownMoved):
        return of_hometown(move.hometown)
    return of_pair(move.first, move.second) if isinstance(move, PairMoved) else Subject(0, move.holder, move.about)


def moves_in(entry: Entry) -> Iterator[Move]:
    """Yield an entry's changes of distance."""
    return (event for event in entry.events if isinstance(event, Move))


def figures_of(view: Campaign) -> dict[Subject, Figure]:
    """Return the party's distances: to its Hometowns, and among its living PCs."""
    if view.game.id == "haunted":
        ways = permutations((pc.id for pc in living_pcs(view)), 2)
        return {Subject(0, *way): gap_between(view, *way).count for way in ways}
    towns: dict[Subject, Figure] = {of_hometown(town.id): town.distance for town in view.all(Hometown)}
    return towns | {of_pair(one.id, other.id): distance for one, other, distance in pc_pairs(view)}


def before(entries: Iterable[Entry]) -> dict[Subject, Figure]:
    """Return what each distance that these entries moved was before them. A newcomer's first ones did not move."""
    found: dict[Subject, Figure] = {}
    for entry in entries:
        if not any(isinstance(event, Joined) for event in entry.events):
            for move in moves_in(entry):
                found.setdefault(subject_of(move), move.old)
    return found


def standing(view: Campaign, entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries that the players may read and that have not been taken back."""
    return [entry for entry in readable(for_players(view), entries) if not entry.undone]


def at_session_start(view: Campaign, entries: Sequence[Entry]) -> dict[Subject, Figure]:
    """Return what the latest session's changes started from. Its time jump came before it."""
    entries = standing(view, entries)
    starts = [nth for nth, entry in enumerate(entries) if any(type(each) is SessionStarted for each in entry.events)]
    return before(entries[starts[-1] + 1 if starts else 0 :])
