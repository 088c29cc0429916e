"""The little that maps need of a whole log, gathered in one reading of it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple, get_args

from bot.maps.reading.causes import Cause, Caused, Classifier, drift
from bot.maps.reading.subjects import Change, Figure, Subject, subject_of
from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.npcs import NpcAdded, NpcHidden, NpcRevealed
from rules.common.props import PropHidden, PropRemoved, PropRevealed
from rules.common.sessions import SessionStarted
from rules.haunted.arrival import Built
from rules.haunted.moves import MoveMade
from rules.haunted.roll import MoveSettled
from rules.haunted.satisfaction import SatisfactionChanged
from rules.haunted.sheet_events import WoundChanged
from rules.log import Entry
from rules.secrets import as_read, for_players, knows_of
from rules.wastes.places import PlaceAdded
from rules.wastes.roll import SpaceSettled
from rules.wastes.state import HometownAdded, HometownRemoved, PairMoved

_CAST_CHANGES = frozenset({Joined, StatusChanged, HometownAdded})
_MAPPED = _CAST_CHANGES | {NpcAdded, NpcRevealed, HometownRemoved, SatisfactionChanged, WoundChanged, PlaceAdded}
_REPLAYED = _MAPPED | {NpcHidden, Built, PropHidden, PropRevealed, PropRemoved}
_SETTLEMENTS = frozenset({SpaceSettled, MoveSettled})
ON_THE_TRAIL = _REPLAYED | _SETTLEMENTS | {*get_args(Change), MoveMade, SessionStarted}
"""An entry with none of these events, such as speech or a roll that is still open, is passed over."""
_NO_TIME = datetime.fromtimestamp(0, UTC)


class Moment(NamedTuple):
    """A standing entry."""

    entry: Entry
    """Without its author, its time, or any event but those that are replayed."""
    shown: bool
    """Whether the players may read it."""
    mapped: bool
    """Whether the players see it change a map, other than by a change of distance."""
    changes_cast: bool
    rolls: int
    """How many the players have seen by its end."""


class Trail:
    """A log as the players may know it. Of a run of entries that change no map, only the last is marked."""

    def __init__(self, view: Campaign, log: Iterable[Entry]) -> None:
        self.view = for_players(view)
        self.marks: list[Moment] = []
        self.changes: list[Caused] = []
        """Those made in secret too, if the players now know what they are about."""
        self.involved: dict[int, int] = {}
        """The number of the last entry that brought in or moved each person."""
        self.paired: dict[Subject, Figure] = {}
        """What each pair was last set to, even if that was no change."""
        self.rolls = 0
        self._classifier, self._alike = Classifier(self.view), dict[Change, Change]()
        self._drifting = self._last_was_idle = False
        for entry in log:
            if not entry.undone and not ON_THE_TRAIL.isdisjoint(map(type, entry.events)):
                self._read(entry)

    def _read(self, whole: Entry) -> None:
        shown = as_read(self.view, whole)
        known = whole.events if shown is whole else [each for each in whole.events if knows_of(self.view, each)]
        replayed = tuple(each for each in known if type(each) in _REPLAYED)
        entry = Entry(whole.seq, _NO_TIME, "", whole.session, 0, replayed, secret=whole.secret)
        changes = [
            Caused(entry, self._alike.setdefault(change, change), cause)
            for (_, change, cause), _ in self._classifier.read(whole)
            if shown is whole or knows_of(self.view, change)
        ]
        self.changes += changes
        self.paired.update((subject_of(each), each.new) for each in known if type(each) is PairMoved)
        mapped = False
        for event in shown.events if shown else ():
            mapped |= type(event) in _MAPPED
            if type(event) in _SETTLEMENTS:
                self.rolls += 1
            else:
                self.involved.update(dict.fromkeys(event.people, entry.seq))
        cast = not _CAST_CHANGES.isdisjoint(map(type, whole.events))
        self._add(Moment(entry, bool(shown), mapped, cast, self.rolls), idle=not (replayed or changes or cast))
        self._drifting = self._drifting or (bool(shown) and any(each.cause is not Cause.SET_UP for each in changes))

    def _add(self, mark: Moment, *, idle: bool) -> None:
        """Add a mark, in place of the last if that ended nothing: neither a session, nor the time before any drift."""
        if self._last_was_idle and (idle or self._drifting):
            last = self.marks[-1]
            if (last.entry.session, last.shown) == (mark.entry.session, mark.shown):
                self.marks.pop()
        self.marks.append(mark)
        self._last_was_idle = idle

    def shown(self) -> list[Moment]:
        """Return the marks of the entries that the players may read."""
        return [mark for mark in self.marks if mark.shown]

    def shown_drift(self) -> list[Caused]:
        """Return the drift in those entries."""
        return drift([each for each in self.changes if not each.entry.secret])
