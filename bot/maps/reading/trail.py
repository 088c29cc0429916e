"""The little that maps need of a whole log, gathered in one reading of it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from bot.maps.reading.causes import Cause, Caused, Classifier, drift
from bot.maps.reading.subjects import Change, Figure, Subject, subject_of
from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.npcs import NpcAdded, NpcHidden, NpcRevealed
from rules.common.props import PropHidden, PropRemoved, PropRevealed
from rules.common.rolls import Settlement
from rules.common.story import Kept
from rules.haunted.arrival import Built
from rules.haunted.holdings import WoundChanged
from rules.haunted.satisfaction import SatisfactionChanged
from rules.log import Entry
from rules.secrets import as_read, for_players, knows_of
from rules.wastes.places import PlaceAdded
from rules.wastes.state import HometownAdded, HometownRemoved, PairMoved

# Events are looked up by their class, since `isinstance` is slow on models and this asks it of every event.
_CAST_CHANGES = frozenset({Joined, StatusChanged, HometownAdded})
_MAPPED = _CAST_CHANGES | {NpcAdded, NpcRevealed, HometownRemoved, SatisfactionChanged, WoundChanged, PlaceAdded}
_REPLAYED = _MAPPED | {NpcHidden, Built, PropHidden, PropRevealed, PropRemoved}
_NO_TIME = datetime.fromtimestamp(0, UTC)


class Mark(NamedTuple):
    """A standing entry."""

    entry: Entry
    """Without its author, its time, or any event but those that are replayed."""
    shown: bool
    """Whether the players may read it."""
    kept: bool
    """Whether it keeps a message in the story."""
    mapped: bool
    """Whether the players see it change a map, other than by a change of distance."""
    changes_cast: bool
    rolls: int
    """How many the players have seen by its end."""


class Trail:
    """A log as the players may know it. Of a run of entries that change no map, only the last is marked."""

    def __init__(self, view: Campaign, log: Iterable[Entry]) -> None:
        self.view = for_players(view)
        self.marks: list[Mark] = []
        self.changes: list[Caused] = []
        """Those made in secret too, if the players now know what they are about."""
        self.involved: dict[int, int] = {}
        """The number of the last entry about each person."""
        self.paired: dict[Subject, Figure] = {}
        """What each pair was last set to, even if that was no change."""
        self.rolls = 0
        self._classifier, self._alike = Classifier(self.view), dict[Change, Change]()
        self._drifting = self._last_was_idle = False
        for entry in log:
            if not entry.undone:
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
        self.paired |= {subject_of(each): each.new for each in known if type(each) is PairMoved}
        seen = [type(each) for each in shown.events] if shown else []
        if shown:
            self.involved |= dict.fromkeys(shown.people, entry.seq)
            self.rolls += sum(issubclass(kind, Settlement) for kind in seen)
        cast = not _CAST_CHANGES.isdisjoint(map(type, whole.events))
        mark = Mark(entry, bool(shown), type(whole.events[0]) is Kept, not _MAPPED.isdisjoint(seen), cast, self.rolls)
        self._add(mark, idle=not (replayed or changes or cast))
        self._drifting |= bool(shown) and any(each.cause is not Cause.SET_UP for each in changes)

    def _add(self, mark: Mark, *, idle: bool) -> None:
        """Add a mark, in place of the last if that ended nothing: neither a session, nor the time before any drift."""
        if self._last_was_idle and (idle or self._drifting):
            last = self.marks[-1]
            if (last.entry.session, last.shown, last.kept) == (mark.entry.session, mark.shown, mark.kept):
                self.marks.pop()
        self.marks.append(mark)
        self._last_was_idle = idle

    def shown(self) -> list[Mark]:
        """Return the marks of the entries that the players may read."""
        return [mark for mark in self.marks if mark.shown]

    def shown_drift(self) -> list[Caused]:
        """Return the drift in those entries."""
        return drift([each for each in self.changes if not each.entry.secret])
