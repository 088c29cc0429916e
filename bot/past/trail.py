"""The little that maps need of a whole log, gathered in one reading of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.distances import DistanceChanged, DistanceKey, Figure
from rules.common.npcs import MadeClose, NpcAdded, NpcHidden, NpcRevealed
from rules.common.props import PropAdded, PropHidden, PropRemoved, PropRevealed
from rules.common.rolls import Settlement
from rules.common.sessions import SessionStarted
from rules.log import Entry, Event
from rules.secrets import for_players, knows_of

_REPLAYED = (
    Joined,
    StatusChanged,
    MadeClose,
    NpcAdded,
    NpcHidden,
    NpcRevealed,
    PropAdded,
    PropHidden,
    PropRevealed,
    PropRemoved,
)


class Moment(NamedTuple):
    """A standing entry."""

    seq: int
    session: int
    events: tuple[Event, ...]
    """Those that change a map, other than by a change of distance."""
    secret: bool
    rolls: int
    """How many the players have seen by its end."""


class Drifted(NamedTuple):
    """A change of distance that is not set-up."""

    seq: int
    key: DistanceKey
    old: Figure
    new: Figure
    secret: bool


def trail_events(own: tuple[type[Event], ...]) -> tuple[type[Event], ...]:
    """Return the events that a trail reads, given a game's own. Any other, such as speech, need not be decoded."""
    return *_REPLAYED, *own, DistanceChanged, Settlement, SessionStarted


class Trail:
    """A log as the players may know it. Of a run of entries that change no map, only the last is a moment."""

    def __init__(self, view: Campaign, log: Iterable[Entry], own: tuple[type[Event], ...]) -> None:
        """`own` are the game's events that change its maps."""
        self.view = for_players(view)
        self.moments: list[Moment] = []
        self.drift: list[Drifted] = []
        """Made in secret too, if the players now know what it is about."""
        self.starts: dict[DistanceKey, Figure] = {}
        """Of each distance that was ever set or moved."""
        self.involved: dict[int, int] = {}
        """The number of the last entry that brought in or moved each person."""
        self.rolls = 0
        self._replayed: tuple[type[Event], ...] = (*_REPLAYED, *own)
        wanted = trail_events(own)
        self._moved: set[DistanceKey] = set()
        self._drifting = self._last_was_idle = False
        for entry in log:
            events = [each for each in entry.events if isinstance(each, wanted)]
            if not entry.undone and (known := [each for each in events if knows_of(self.view, each)]):
                self._read(entry, known)

    def _read(self, entry: Entry, events: Sequence[Event]) -> None:
        shown, drift = not entry.secret, len(self.drift)
        for event in events:
            if isinstance(event, Settlement):
                self.rolls += shown
                continue
            if shown:
                self.involved.update(dict.fromkeys(event.people, entry.seq))
            if isinstance(event, DistanceChanged):
                self._note(entry, event)
        replayed, drifted = tuple(each for each in events if isinstance(each, self._replayed)), len(self.drift) > drift
        self._add(Moment(entry.seq, entry.session, replayed, entry.secret, self.rolls), idle=not (replayed or drifted))
        self._drifting |= shown and drifted

    def _note(self, entry: Entry, change: DistanceChanged) -> None:
        key = change.key
        if key not in self._moved:
            self.starts[key] = change.old if change.is_drift else change.new
        if change.is_drift:
            self._moved.add(key)
            self.drift.append(Drifted(entry.seq, key, change.old, change.new, entry.secret))

    def _add(self, moment: Moment, *, idle: bool) -> None:
        """Add a moment, in place of the last if that ended neither a session nor the time before any drift."""
        if self._last_was_idle and (idle or self._drifting):
            last = self.moments[-1]
            if (last.session, last.secret) == (moment.session, moment.secret):
                self.moments.pop()
        self.moments.append(moment)
        self._last_was_idle = idle

    def shown(self) -> list[Moment]:
        """Return the moments that the players may read."""
        return [each for each in self.moments if not each.secret]

    def shown_drift(self) -> list[Drifted]:
        """Return the drift in those."""
        return [each for each in self.drift if not each.secret]
