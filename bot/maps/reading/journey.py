"""The campaign so far: the frames of its time-lapse, and its chart. This reads the whole log, so use a thread."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from bot.maps import Chart, Frame, Map, Timelapse
from bot.maps.reading.causes import causes, drift
from bot.maps.reading.distances import standing
from bot.maps.reading.lines import Lines
from bot.maps.reading.reader import MapReader, leading_npcs
from bot.maps.reading.replay import MAPPED, replay
from bot.maps.reading.subjects import Figure, Figures, Subject, subject_of
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.epilogue import Shift
from rules.common.rolls import Settlement
from rules.common.story import Kept
from rules.log import Entry
from rules.secrets import for_players
from rules.wastes.lengths import Length
from rules.wastes.state import Hometown, HometownAdded

MOMENTS = 18
"""How many frames lie between the first and the last."""
CHARTED_SESSIONS = 400
_CAST_CHANGES = frozenset({Joined, StatusChanged, HometownAdded})


@dataclass(frozen=True, slots=True)
class Journey:
    """How the party's distances came to be what they are."""

    frames: tuple[Frame, ...]
    chart: Chart
    shifts: tuple[Shift, ...]
    rolls: int
    sessions: int

    def reels(self, max_bytes: int) -> list[Timelapse]:
        """Return an animation for each map, within one size for all. Stacked in one, they are too tall for a phone."""
        count = len(self.frames[-1].maps)
        return [
            Timelapse(tuple(Frame(frame.caption, (frame.maps[nth],)) for frame in self.frames), max_bytes // count)
            for nth in range(count)
        ]


def journey_of(reader: MapReader, view: Campaign, entries: Sequence[Entry], last_caption: str = "Now") -> Journey:
    """Read a whole log, as the players may know it."""
    view = for_players(view)
    public = standing(view, entries)
    cast = leading_npcs(view, public)[:MOST_NPCS]
    drifted = {each.entry.seq for each in drift(causes(view, entries))}
    opening = min(drifted, default=0)
    set_up = max((entry.seq for entry in public if entry.seq < opening), default=0)
    captions, rolls = _captions(public, drifted)
    ending_at, session_of = _session_ends(public), _rising_sessions(entries)
    comings_and_goings = {entry.seq for entry in entries if not _CAST_CHANGES.isdisjoint(map(type, entry.events))}

    frames: list[Frame] = []
    earlier: Figures = {}
    lines = Lines()
    moment = Campaign.of(view.game)
    for entry, moment in replay(view, entries):
        if entry.seq in comings_and_goings or entry.seq in ending_at:
            lines.note(session_of[entry.seq], reader.figures(moment))
        if entry.seq == set_up:
            earlier = reader.figures(moment)
            frames.append(Frame("The start", reader.maps(moment, cast, {})))
        elif entry.seq in captions:
            frames.append(Frame(captions[entry.seq], reader.maps(moment, cast, {**lines.starts, **earlier})))
            earlier = reader.figures(moment)
    frames.append(Frame(last_caption, reader.maps(moment, cast, {})))

    sessions = max(session_of.values(), default=1)
    now = reader.figures(view)
    lines.note(sessions, now)
    ends = {each: reader.figure(view, each) for each in lines.starts if _is_on_record(view, each)}
    ends = now | ends  # Those still in play come first.
    shifts = tuple(shift(subject, lines.starts[subject], end) for subject, end in ends.items())
    moved_first = dict(sorted(ends.items(), key=lambda each: -_moved(lines.starts[each[0]], each[1])))
    first = max(sessions - CHARTED_SESSIONS, 0)
    chart = reader.chart(view, lines.histories(moved_first, range(first, sessions + 1)), first)
    return Journey(tuple(frames), chart, shifts, rolls, sessions)


def maps_by_session(reader: MapReader, view: Campaign, entries: Sequence[Entry]) -> dict[int, tuple[Map, ...]]:
    """Return the players' maps as each session of a whole log left them, marked with what that session changed."""
    public = standing(view, entries)
    cast = leading_npcs(view, public)[:MOST_NPCS]
    ending_at, session_of = _session_ends(public), _rising_sessions(public)
    before: dict[int, dict[Subject, Figure]] = {session: {} for session in ending_at.values()}
    for entry, change, _ in drift(causes(for_players(view), entries)):
        before[session_of[entry.seq]].setdefault(subject_of(change), change.old)
    return {
        session: reader.maps(moment, cast, before[session])
        for entry, moment in replay(view, entries)
        if (session := ending_at.get(entry.seq))
    }


def _is_on_record(view: Campaign, subject: Subject) -> bool:
    return not subject.hometown or view.find(Hometown, subject.hometown) is not None


def _rising_sessions(entries: Sequence[Entry]) -> dict[int, int]:
    """Return each entry's session. Where a GM has lowered the session number, earlier entries take the lower one."""
    backwards = [entry for entry in reversed(entries) if not entry.undone]
    # A kept message is filed under the session in which it was written, and so says nothing of the entries round it.
    latest = max((entry.session for entry in backwards), default=1)
    sessions = accumulate((max(latest if isinstance(e.events[0], Kept) else e.session, 1) for e in backwards), min)
    return {entry.seq: session for entry, session in zip(backwards, sessions, strict=True)}


def _session_ends(entries: Sequence[Entry]) -> dict[int, int]:
    """Return each session's number, under the log number of its last entry."""
    last = {session: seq for seq, session in sorted(_rising_sessions(entries).items())}
    return {seq: session for session, seq in last.items()}


def shift(subject: Subject, old: Figure, new: Figure) -> Shift:
    """Return a distance's two values, as they are shown."""
    was, became = (f"{figure:,}" if isinstance(figure, int) else str(figure) for figure in (old, new))
    return Shift(hometown=subject.hometown, one=subject.one, other=subject.other, old=was, new=became)


def _moved(old: Figure, new: Figure) -> Fraction | int:
    if isinstance(old, Length) and isinstance(new, Length):
        return new.metres / old.metres if old.amount else 0
    return abs(new - old) if isinstance(old, int) and isinstance(new, int) else 0


def _captions(entries: Sequence[Entry], drifted: Collection[int]) -> tuple[dict[int, str], int]:
    """Choose evenly among the entries that changed a map. Return a caption for each, and the number of rolls."""
    changes, rolls = list[tuple[int, str]](), 0
    for entry in entries:
        rolls += sum(isinstance(event, Settlement) for event in entry.events)
        if entry.seq in drifted or (changes and any(isinstance(event, MAPPED) for event in entry.events)):
            session = f"Session {max(entry.session, 1)}"
            changes.append((entry.seq, f"{session} · roll {rolls:,}" if rolls else session))
    if len(changes) > MOMENTS:
        changes = [changes[(step + 1) * len(changes) // MOMENTS - 1] for step in range(MOMENTS)]
    return dict(changes), rolls
