"""The campaign so far: the frames of its time-lapse, and its chart. This reads the whole log, so use a thread."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil

from bot.maps import Chart, Frame, Map, Timelapse
from bot.maps.reading.lines import Lines
from bot.maps.reading.reader import MapReader, ranked_npcs
from bot.maps.reading.replay import replay
from bot.maps.reading.subjects import Figure, Figures, Subject, subject_of
from bot.maps.reading.trail import Moment, Trail
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.common.epilogue import Shift
from rules.lengths.length import Length
from rules.log import Entry
from rules.wastes.state import Hometown

MOMENTS = 18
"""How many frames lie between the first and the last."""
CHARTED_SESSIONS = 400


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


def journey_of(reader: MapReader, view: Campaign, entries: Iterable[Entry], last_caption: str = "Now") -> Journey:
    """Read a whole log, as the players may know it."""
    return journey_along(reader, Trail(view, entries), last_caption)


def journey_along(reader: MapReader, trail: Trail, last_caption: str = "Now") -> Journey:
    """Return the journey of a log that has been read."""
    view, public = trail.view, trail.shown()
    cast = ranked_npcs(view, trail.involved)[:MOST_NPCS]
    drifted = {each.entry.seq for each in trail.shown_drift()}
    opening = min(drifted, default=0)
    set_up = max((mark.entry.seq for mark in public if mark.entry.seq < opening), default=0)
    captions = _captions(public, drifted)
    ending_at, session_of = _session_ends(public), _rising_sessions(trail.marks)

    sessions = max(session_of.values(), default=1)
    first = max(sessions - CHARTED_SESSIONS, 0)
    charted = {min(ending_at, default=0), *sorted(ending_at)[-CHARTED_SESSIONS - 2 :]}
    charted.update(mark.entry.seq for mark in trail.marks if mark.changes_cast)

    frames: list[Frame] = []
    earlier: Figures = {}
    lines = Lines()
    moment = Campaign.of(view.game)
    for mark, moment in replay(reader, trail, {*charted, set_up, *captions}):
        entry = mark.entry
        if entry.seq in charted:
            lines.note(session_of[entry.seq], reader.figures(moment))
        if entry.seq == set_up:
            earlier = reader.figures(moment)
            frames.append(Frame("The start", reader.maps(moment, cast, {})))
        elif entry.seq in captions:
            frames.append(Frame(captions[entry.seq], reader.maps(moment, cast, {**lines.starts, **earlier})))
            earlier = reader.figures(moment)
    frames.append(Frame(last_caption, reader.maps(moment, cast, {})))

    now = reader.figures(view)
    lines.note(sessions, now)
    ends = {each: reader.figure(view, each) for each in lines.starts if _is_on_record(view, each)}
    ends = now | ends  # Those still in play come first.
    shifts = tuple(shift(subject, lines.starts[subject], end) for subject, end in ends.items())
    moved_first = dict(sorted(ends.items(), key=lambda each: -_moved(lines.starts[each[0]], each[1])))
    chart = reader.chart(view, lines.histories(moved_first, range(first, sessions + 1)), first)
    return Journey(tuple(frames), chart, shifts, trail.rolls, sessions)


def maps_by_session(reader: MapReader, trail: Trail, most: int) -> dict[int, tuple[Map, ...]]:
    """Return the players' maps as each session left them, marked with what that session changed.

    If there are more sessions than `most`, those mapped are spread evenly, back from the last.
    """
    public, cast = trail.shown(), ranked_npcs(trail.view, trail.involved)[:MOST_NPCS]
    ending_at, session_of = _session_ends(public), _rising_sessions(public)
    chosen = sorted(ending_at.values())[:: -ceil(len(ending_at) / most) or 1]
    before: dict[int, dict[Subject, Figure]] = {session: {} for session in chosen}
    for entry, change, _ in trail.shown_drift():
        before.get(session_of[entry.seq], {}).setdefault(subject_of(change), change.old)
    return {
        session: reader.maps(moment, cast, before[session])
        for mark, moment in replay(reader, trail, ending_at)
        if (session := ending_at.get(mark.entry.seq, 0)) in before
    }


def _is_on_record(view: Campaign, subject: Subject) -> bool:
    return not subject.hometown or view.find(Hometown, subject.hometown) is not None


def _rising_sessions(marks: Sequence[Moment]) -> dict[int, int]:
    """Return each entry's session. Where a GM has lowered the session number, earlier entries take the lower one."""
    sessions = accumulate((max(mark.entry.session, 1) for mark in reversed(marks)), min)
    return {mark.entry.seq: session for mark, session in zip(reversed(marks), sessions, strict=True)}


def _session_ends(marks: Sequence[Moment]) -> dict[int, int]:
    """Return each session's number, under the log number of its last entry."""
    last = {session: seq for seq, session in reversed(_rising_sessions(marks).items())}
    return {seq: session for session, seq in last.items()}


def shift(subject: Subject, old: Figure, new: Figure) -> Shift:
    """Return a distance's two values, as they are shown."""
    was, became = (f"{figure:,}" if isinstance(figure, int) else str(figure) for figure in (old, new))
    return Shift(hometown=subject.hometown, one=subject.one, other=subject.other, old=was, new=became)


def _moved(old: Figure, new: Figure) -> Fraction | int:
    if isinstance(old, Length) and isinstance(new, Length):
        return new.metres / old.metres if old.amount else 0
    return abs(new - old) if isinstance(old, int) and isinstance(new, int) else 0


def _captions(marks: Sequence[Moment], drifted: Collection[int]) -> dict[int, str]:
    """Choose evenly among the entries that changed a map, and return a caption for each."""
    changes: list[Moment] = []
    for mark in marks:
        if mark.entry.seq in drifted or (changes and mark.mapped):
            changes.append(mark)
    if len(changes) > MOMENTS:
        changes = [changes[(step + 1) * len(changes) // MOMENTS - 1] for step in range(MOMENTS)]
    return {mark.entry.seq: _caption(mark) for mark in changes}


def _caption(mark: Moment) -> str:
    session = f"Session {max(mark.entry.session, 1)}"
    return f"{session} · roll {mark.rolls:,}" if mark.rolls else session
