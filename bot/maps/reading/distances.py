"""The part of the log that the players' maps may use, and what the current session has changed."""

from collections.abc import Iterable, Sequence

from bot.maps.reading.causes import causes, drift
from bot.maps.reading.subjects import Figure, Subject, subject_of
from rules.campaign import Campaign
from rules.common.sessions import SessionStarted
from rules.log import Entry
from rules.secrets import for_players, readable


def standing(view: Campaign, entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries that the players may read and that have not been taken back."""
    return [entry for entry in readable(for_players(view), entries) if not entry.undone]


def at_session_start(view: Campaign, entries: Sequence[Entry], earlier: Sequence[Entry] = ()) -> dict[Subject, Figure]:
    """Return what each distance that has drifted in the latest session was after that session's time jump."""
    openings = (entry.seq for entry in standing(view, entries) if SessionStarted in map(type, entry.events))
    opening = max(openings, default=0)
    found: dict[Subject, Figure] = {}
    for entry, change, _ in drift(causes(for_players(view), entries, earlier)):
        if entry.seq > opening:
            found.setdefault(subject_of(change), change.old)
    return found
