"""The campaign so far: the frames of its time-lapse, and its chart. This reads the whole log, so use a thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.maps import Chart, Frame, Timelapse
from bot.maps.reading.beginnings import changes_in_play, starts
from bot.maps.reading.distances import Figure, Subject, standing
from bot.maps.reading.reader import Histories, MapReader, leading_npcs
from bot.maps.reading.replay import MAPPED, replay
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.common.epilogue import Shift
from rules.common.rolls import Settlement
from rules.log import Entry
from rules.secrets import for_players
from rules.wastes.lengths import Length

MOMENTS = 18
"""How many frames lie between the first and the last."""
CHARTED_SESSIONS = 400

Figures = Mapping[Subject, Figure]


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
    opening = next((entry.seq for entry, _ in changes_in_play(view, public)), None)
    set_up = max((entry.seq for entry in public if opening and entry.seq < opening), default=0)
    captions, rolls = _captions(public, opening)
    session_ends = {max(entry.session, 1): entry.seq for entry in public}
    ending_at = {seq: session for session, seq in session_ends.items()}

    frames: list[Frame] = []
    earlier: Figures = {}
    by_session: dict[int, Figures] = {}
    moment = Campaign.of(view.game)
    for entry, moment in replay(view, entries):
        if entry.seq in ending_at:
            by_session[ending_at[entry.seq]] = reader.figures(moment)
        if entry.seq == set_up:
            earlier = by_session[0] = reader.figures(moment)
            frames.append(Frame("The start", reader.maps(moment, cast, {})))
        elif entry.seq in captions:
            frames.append(Frame(captions[entry.seq], reader.maps(moment, cast, earlier)))
            earlier = reader.figures(moment)
    frames.append(Frame(last_caption, reader.maps(moment, cast, {})))

    now, began = reader.figures(view), starts(view, public)
    sessions = max(public[-1].session, 1) if public else 1
    by_session.setdefault(0, now)
    moved_first = sorted(now, key=lambda subject: -_moved(began.get(subject, now[subject]), now[subject]))
    shifts = tuple(shift(subject, began.get(subject, now[subject]), now[subject]) for subject in now)
    chart = reader.chart(view, *_histories(moved_first, by_session, sessions))
    return Journey(tuple(frames), chart, shifts, rolls, sessions)


def shift(subject: Subject, old: Figure, new: Figure) -> Shift:
    """Return a distance's two values, as they are shown."""
    was, became = (f"{figure:,}" if isinstance(figure, int) else str(figure) for figure in (old, new))
    return Shift(hometown=subject.hometown, one=subject.one, other=subject.other, old=was, new=became)


def _moved(old: Figure, new: Figure) -> Fraction | int:
    if isinstance(old, Length) and isinstance(new, Length):
        return new.metres / old.metres if old.amount else 0
    return abs(new - old) if isinstance(old, int) and isinstance(new, int) else 0


def _captions(entries: Sequence[Entry], opening: int | None) -> tuple[dict[int, str], int]:
    """Choose evenly among the entries that changed a map. Return a caption for each, and the number of rolls."""
    changes, rolls = [], 0
    for entry in entries:
        rolls += sum(isinstance(event, Settlement) for event in entry.events)
        if opening and entry.seq >= opening and any(isinstance(event, MAPPED) for event in entry.events):
            session = f"Session {max(entry.session, 1)}"
            changes.append((entry.seq, f"{session} · roll {rolls:,}" if rolls else session))
    if len(changes) > MOMENTS:
        changes = [changes[(step + 1) * len(changes) // MOMENTS - 1] for step in range(MOMENTS)]
    return dict(changes), rolls


def _histories(subjects: Sequence[Subject], by_session: Mapping[int, Figures], latest: int) -> tuple[Histories, int]:
    """Return each distance session by session, and the first of those sessions."""
    first = max(latest - CHARTED_SESSIONS, 0)
    columns = [by_session[max(session for session in by_session if session <= first)]]
    for session in range(first + 1, latest + 1):
        columns.append(by_session.get(session, columns[-1]))

    return {subject: [column.get(subject) for column in columns] for subject in subjects}, first
