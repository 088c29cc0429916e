"""The chart's lines."""

from collections.abc import Iterator

from bot.maps.reading.reader import Histories
from bot.maps.reading.subjects import Figure, Figures, Subject


class Lines:
    """Each distance's start and its figure session by session, gathered while the log is replayed."""

    def __init__(self) -> None:
        self.starts: dict[Subject, Figure] = {}
        self._first: dict[Subject, int] = {}
        self._last: dict[Subject, int] = {}
        self._present: Figures = {}
        self._by_session: dict[int, Figures] = {}

    def note(self, session: int, figures: Figures) -> None:
        """Note the distances in play, as someone comes or goes or as a session ends."""
        for subject in (*self._present, *figures):
            self._last[subject] = session
        for subject, figure in figures.items():
            self.starts.setdefault(subject, figure)
            self._first.setdefault(subject, session)
        self._present = self._by_session[session] = figures

    def histories(self, ends: Figures, sessions: range) -> Histories:
        """Return a line for each distance: from its start, just before its first session, to its end."""
        return {subject: list(self._line(subject, end, sessions)) for subject, end in ends.items()}

    def _line(self, subject: Subject, end: Figure, sessions: range) -> Iterator[Figure | None]:
        noted = max((session for session in self._by_session if session <= sessions.start), default=0)
        for session in sessions:
            noted = session if session in self._by_session else noted
            if session == self._last[subject]:
                yield end
            elif session == self._first[subject] - 1:
                yield self.starts[subject]
            else:
                yield self._by_session.get(noted, {}).get(subject)
