"""The campaign so far: the frames of its time-lapse, and its chart. This reads the whole log, so use a thread."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil

from bot.language import said
from bot.maps.diagrams import Chart, Frame, Map, Timelapse
from bot.maps.reading.lines import Lines
from bot.maps.reading.reader import Figures, MapReader, ranked_npcs, shifts_in
from bot.maps.reading.replay import replay
from bot.maps.seating import MOST_NPCS
from bot.past.trail import Moment, Trail
from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.distances import DistanceKey, Figure
from rules.common.epilogue import Shift
from rules.common.npcs import MadeClose
from rules.common.pictures import subject_of
from rules.lengths.length import Length
from rules.log import Entry, Event
from rules.messages import Message, _

MOMENTS = 18
"""How many frames lie between the first and the last."""
CHARTED_SESSIONS = 400

_NOW = _("Now")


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


def journey_of(reader: MapReader, view: Campaign, entries: Iterable[Entry], last_caption: Message = _NOW) -> Journey:
    """Read a whole log, as the players may know it."""
    return journey_along(reader, reader.trail(view, entries), last_caption)


def journey_along(reader: MapReader, trail: Trail, last_caption: Message = _NOW) -> Journey:
    """Return the journey of a log that has been read."""
    view, public = trail.view, trail.shown()
    cast = ranked_npcs(reader, view, trail.involved)[:MOST_NPCS]
    drifted = {each.seq for each in trail.shown_drift()}
    opening = min(drifted, default=0)
    set_up = max((moment.seq for moment in public if moment.seq < opening), default=0)
    captions = _captions(public, drifted)
    ending_at, session_of = _session_ends(public), _rising_sessions(trail.moments)

    sessions = max(session_of.values(), default=1)
    first = max(sessions - CHARTED_SESSIONS, 0)
    arrivals: tuple[type[Event], ...] = (Joined, StatusChanged, MadeClose, *reader.arrivals)
    charted = {min(ending_at, default=0), *sorted(ending_at)[-CHARTED_SESSIONS - 2 :]}
    charted.update(
        moment.seq for moment in trail.moments if any(isinstance(event, arrivals) for event in moment.events)
    )

    frames: list[Frame] = []
    earlier: Figures = {}
    lines = Lines()
    then = Campaign.of(view.game)
    for moment, then in replay(reader, trail, {*charted, set_up, *captions}):
        if moment.seq in charted:
            lines.note(session_of[moment.seq], reader.figures(then))
        if moment.seq == set_up:
            earlier = reader.figures(then)
            frames.append(Frame(said(_("The start")), reader.maps(then, cast, {})))
        elif moment.seq in captions:
            frames.append(Frame(captions[moment.seq], reader.maps(then, cast, {**lines.starts, **earlier})))
            earlier = reader.figures(then)
    frames.append(Frame(said(last_caption), reader.maps(then, cast, {})))

    now = reader.figures(view)
    lines.note(sessions, now)
    ends = {each: reader.figure(view, each) for each in lines.starts if _is_on_record(view, each)}
    ends = now | ends  # Those still in play come first.
    shifts = shifts_in(reader, view, ends)
    moved_first = dict(sorted(ends.items(), key=lambda each: -_moved(lines.starts[each[0]], each[1])))
    chart = reader.chart(view, lines.histories(moved_first, range(first, sessions + 1)), first)
    return Journey(tuple(frames), chart, shifts, trail.rolls, sessions)


def maps_by_session(reader: MapReader, trail: Trail, most: int) -> dict[int, tuple[Map, ...]]:
    """Return the players' maps as each session left them, marked with what that session changed.

    If there are more sessions than `most`, those mapped are spread evenly, back from the last.
    """
    public, cast = trail.shown(), ranked_npcs(reader, trail.view, trail.involved)[:MOST_NPCS]
    ending_at, session_of = _session_ends(public), _rising_sessions(public)
    chosen = sorted(ending_at.values())[:: -ceil(len(ending_at) / most) or 1]
    before: dict[int, dict[DistanceKey, Figure]] = {session: {} for session in chosen}
    for change in trail.shown_drift():
        before.get(session_of[change.seq], {}).setdefault(change.key, change.old)
    return {
        session: reader.maps(then, cast, before[session])
        for moment, then in replay(reader, trail, ending_at)
        if (session := ending_at.get(moment.seq, 0)) in before
    }


def _is_on_record(view: Campaign, key: DistanceKey) -> bool:
    return not key.site or subject_of(view, key.site) is not None


def _rising_sessions(moments: Sequence[Moment]) -> dict[int, int]:
    """Return each entry's session. Where a GM has lowered the session number, earlier entries take the lower one."""
    sessions = accumulate((max(moment.session, 1) for moment in reversed(moments)), min)
    return {moment.seq: session for moment, session in zip(reversed(moments), sessions, strict=True)}


def _session_ends(moments: Sequence[Moment]) -> dict[int, int]:
    """Return each session's number, under the log number of its last entry."""
    last = {session: seq for seq, session in reversed(_rising_sessions(moments).items())}
    return {seq: session for session, seq in last.items()}


def _moved(old: Figure, new: Figure) -> Fraction | int:
    if isinstance(old, Length) and isinstance(new, Length):
        return new.metres / old.metres if old.amount else 0
    return abs(new - old) if isinstance(old, int) and isinstance(new, int) else 0


def _captions(moments: Sequence[Moment], drifted: Collection[int]) -> dict[int, str]:
    """Choose evenly among the entries that changed a map, and return a caption for each."""
    changes: list[Moment] = []
    for moment in moments:
        if moment.seq in drifted or (moment.events and (changes or moment.rolls)):
            changes.append(moment)
    if len(changes) > MOMENTS:
        changes = [changes[(step + 1) * len(changes) // MOMENTS - 1] for step in range(MOMENTS)]
    return {moment.seq: _caption(moment) for moment in changes}


def _caption(moment: Moment) -> str:
    caption = _("Session {n} · roll {roll}") if moment.rolls else _("Session {n}")
    return said(_(caption, n=max(moment.session, 1), roll=moment.rolls))
