"""Why each distance changed, and so where it started. Whatever shows a start or a change takes it from here.

A distance's start is what it was before play first moved it. Setting up is never drift, whoever does it and however
late: a player's starting distance, a newcomer's Hometown, a GM's edit to a distance that play has not yet moved.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.maps.reading.subjects import Change, Figure, Subject, changes_in, subject_of
from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.npcs import NpcAdded
from rules.common.rolls import Settlement
from rules.common.sessions import TimeJumped
from rules.haunted.distances import CountChanged, DistanceStruck
from rules.haunted.moves import MoveMade
from rules.log import Entry
from rules.people import Person
from rules.secrets import knows_of, readable
from rules.wastes.places import PlaceAdded
from rules.wastes.state import HometownAdded


class Cause(Enum):
    """Why a distance changed."""

    SET_UP = auto()
    TIME_JUMP = auto()
    PLAY = auto()
    CORRECTION = auto()
    """A GM's edit to a distance that play or a time jump had already moved."""


class Caused(NamedTuple):
    """A change of distance, the entry that holds it, and its cause."""

    entry: Entry
    change: Change
    cause: Cause


def causes(view: Campaign, entries: Sequence[Entry], earlier: Sequence[Entry] = ()) -> list[Caused]:
    """Return the standing changes of distance that a view may see in some entries, oldest first, with their causes.

    `earlier` is the log before them, or its landmarks. It can be left out unless `needs_earlier` says otherwise.
    """
    shown = {entry.seq: entry for entry in readable(view, entries)}
    return [
        Caused(shown[entry.seq], change, cause)
        for (entry, change, cause), _ in _classify(view, [*earlier, *entries])
        if entry.seq in shown and knows_of(view, change)
    ]


def needs_earlier(view: Campaign, entries: Sequence[Entry]) -> bool:
    """Whether a change in some entries has a cause that only the log before them can tell."""
    return not all(sure for _, sure in _classify(view, entries))


def drift(changes: Sequence[Caused]) -> list[Caused]:
    """Return the changes that are not set-up, as they would have been had all the set-up come first.

    Only a second Distance can be taken after play has moved its count. It is added to the figures before it.
    """
    late: Counter[Subject] = Counter()
    found = []
    for entry, change, cause in reversed(changes):
        if isinstance(change, CountChanged):
            subject = subject_of(change)
            if cause is Cause.SET_UP:
                late[subject] += max(change.new - change.old, 0)
            elif more := late[subject]:
                change = change.model_copy(update={"old": change.old + more, "new": change.new + more})
        if cause is not Cause.SET_UP:
            found.append(Caused(entry, change, cause))
    return found[::-1]


def starts(changes: Sequence[Caused], drifted: Sequence[Caused]) -> dict[Subject, Figure]:
    """Return the start of each distance that a whole log's changes touch, given their `drift`."""
    set_up: dict[Subject, Figure] = {subject_of(e.change): e.change.new for e in changes if e.cause is Cause.SET_UP}
    return set_up | {subject_of(each.change): each.change.old for each in reversed(drifted)}


def _classify(view: Campaign, entries: Sequence[Entry]) -> Iterator[tuple[Caused, bool]]:
    classifier = Classifier(view)
    return (each for entry in entries if not entry.undone for each in classifier.read(entry))


class Classifier:
    """Finds the cause of every change, the secret ones included. Give it each standing entry, oldest first."""

    def __init__(self, view: Campaign) -> None:
        self._view = view
        self._moved: set[Subject] = set()
        self._arrived: set[int] = set()  # People, Hometowns and places, which share one range of ids.
        self._have_played: set[int] = set()

    def read(self, entry: Entry) -> list[tuple[Caused, bool]]:
        """Return each change with its cause, and whether the entries so far are enough to be sure of that."""
        for event in entry.events:
            if isinstance(event, Joined | NpcAdded):
                self._arrived |= event.people
            elif isinstance(event, HometownAdded):
                self._arrived.add(event.hometown)
            elif isinstance(event, PlaceAdded):
                self._arrived.add(event.prop)
            elif isinstance(event, Settlement | MoveMade):
                self._have_played.add(event.roll.pc if isinstance(event, Settlement) else event.call.pc)
        return [self._cause_of(entry, change) for change in changes_in(entry) if change.old != change.new]

    def _cause_of(self, entry: Entry, change: Change) -> tuple[Caused, bool]:
        subject, sure = subject_of(change), True
        said = change.cause or _unstored_cause(self._view, entry, change)
        if said == "chosen":
            said = "play" if subject.one in self._have_played else "set-up"
            sure = subject.one in self._have_played or subject.one in self._arrived
        if said in ("set", "edit"):
            cause = Cause.CORRECTION if subject in self._moved else Cause.SET_UP
            sure = subject in self._moved or not self._arrived.isdisjoint(subject)
        else:
            cause = {"set-up": Cause.SET_UP, "time jump": Cause.TIME_JUMP}.get(said, Cause.PLAY)
        if cause is not Cause.SET_UP:
            self._moved.add(subject)
        return Caused(entry, change, cause), sure


def _unstored_cause(view: Campaign, entry: Entry, change: Change) -> str:
    """Work out the cause of a count's change that release 1.0.0 logged. "chosen" is the answer to some prompt."""
    kinds = set(map(type, entry.events))
    if TimeJumped in kinds:
        return "time jump"
    if kinds - {CountChanged} == {StatusChanged} or Joined in kinds:
        return "set-up"
    if kinds - {CountChanged, DistanceStruck}:
        return "play"
    assert isinstance(change, CountChanged)
    holder = view.find(Person, change.holder)
    for_the_holder = entry.acted_for or entry.user not in view.cover.gms or (holder and holder.player == entry.user)
    return "chosen" if for_the_holder and change.new == change.old + 1 else "edit"
