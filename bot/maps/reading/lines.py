"""The chart's lines."""

from collections.abc import Iterator

from bot.maps.reading.reader import Figures, Histories
from rules.common.distances import DistanceKey, Figure


class Lines:
    """Each distance's start and its figure session by session, gathered while the log is replayed."""

    def __init__(self) -> None:
        self.starts: dict[DistanceKey, Figure] = {}
        self._first: dict[DistanceKey, int] = {}
        self._last: dict[DistanceKey, int] = {}
        self._present: Figures = {}
        self._by_session: dict[int, Figures] = {}

    def note(self, session: int, figures: Figures) -> None:
        """Note the distances in play, as someone comes or goes or as a session ends."""
        for key in (*self._present, *figures):
            self._last[key] = session
        for key, figure in figures.items():
            self.starts.setdefault(key, figure)
            self._first.setdefault(key, session)
        self._present = self._by_session[session] = figures

    def histories(self, ends: Figures, sessions: range) -> Histories:
        """Return a line for each distance: from its start, just before its first session, to its end."""
        return {key: list(self._line(key, end, sessions)) for key, end in ends.items()}

    def _line(self, key: DistanceKey, end: Figure, sessions: range) -> Iterator[Figure | None]:
        noted = max((session for session in self._by_session if session <= sessions.start), default=0)
        for session in sessions:
            noted = session if session in self._by_session else noted
            if session == self._last[key]:
                yield end
            elif session == self._first[key] - 1:
                yield self.starts[key]
            else:
                yield self._by_session.get(noted, {}).get(key)
