"""Every distance of either game under one kind of key, so that two moments can be compared."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.campaign import Campaign
from rules.common.characters import Joined
from rules.common.sessions import SessionStarted
from rules.haunted.distances import CountChanged
from rules.log import Entry
from rules.secrets import for_players, readable
from rules.wastes.lengths import Length
from rules.wastes.state import HometownMoved, PairMoved

Figure = Length | int
Change = HometownMoved | PairMoved | CountChanged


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


def subject_of(change: Change) -> Subject:
    """Return what an event moved."""
    if isinstance(change, HometownMoved):
        return of_hometown(change.hometown)
    return (
        of_pair(change.first, change.second)
        if isinstance(change, PairMoved)
        else Subject(0, change.holder, change.about)
    )


def changes_in(entry: Entry) -> Iterator[Change]:
    """Yield an entry's changes of distance."""
    return (event for event in entry.events if isinstance(event, Change))


def before(entries: Iterable[Entry]) -> dict[Subject, Figure]:
    """Return what each distance that these entries moved was before them. A newcomer's first ones are not a change."""
    found: dict[Subject, Figure] = {}
    for entry in entries:
        if not any(isinstance(event, Joined) for event in entry.events):
            for change in changes_in(entry):
                found.setdefault(subject_of(change), change.old)
    return found


def standing(view: Campaign, entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries that the players may read and that have not been taken back."""
    return [entry for entry in readable(for_players(view), entries) if not entry.undone]


def at_session_start(view: Campaign, entries: Sequence[Entry]) -> dict[Subject, Figure]:
    """Return what the latest session's changes started from. Its time jump came before it."""
    entries = standing(view, entries)
    starts = [nth for nth, entry in enumerate(entries) if any(type(each) is SessionStarted for each in entry.events)]
    return before(entries[starts[-1] + 1 if starts else 0 :])
