"""The campaign so far: the frames of its time-lapse, and its chart. This reads the whole log, so use a thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.atlas.beginnings import moves_in_play, starts
from bot.atlas.figures import Figure, Subject, figures_of, standing
from bot.atlas.replay import MAPPED, replay
from bot.atlas.scenes import leading_npcs, scenes_of
from bot.maps import ChartScene, Frame, Panel, Series, Timelapse
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.epilogue import Shift
from rules.log import Entry
from rules.people import Person
from rules.rolls import Settlement
from rules.secrets import for_players
from rules.wastes.lengths import Length
from rules.wastes.state import Hometown, WastesSettings
from rules.wastes.units import UNITS

MOMENTS = 18
"""How many frames lie between the first and the last."""
CHARTED_SESSIONS = 400

Figures = Mapping[Subject, Figure]


@dataclass(frozen=True, slots=True)
class Journey:
    """How the party's distances came to be what they are."""

    frames: tuple[Frame, ...]
    chart: ChartScene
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


def journey_of(view: Campaign, entries: Sequence[Entry], last_caption: str = "Now") -> Journey:
    """Read a whole log, as the players may know it."""
    view = for_players(view)
    public = standing(view, entries)
    cast = leading_npcs(view, public)[:MOST_NPCS]
    opening = next((entry.seq for entry, _ in moves_in_play(view, public)), None)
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
            by_session[ending_at[entry.seq]] = figures_of(moment)
        if entry.seq == set_up:
            earlier = by_session[0] = figures_of(moment)
            frames.append(Frame("The start", scenes_of(moment, cast, {})))
        elif entry.seq in captions:
            frames.append(Frame(captions[entry.seq], scenes_of(moment, cast, earlier)))
            earlier = figures_of(moment)
    frames.append(Frame(last_caption, scenes_of(moment, cast, {})))

    now, began = figures_of(view), starts(view, public)
    sessions = max(public[-1].session, 1) if public else 1
    by_session.setdefault(0, now)
    moved_first = sorted(now, key=lambda subject: -_moved(began.get(subject, now[subject]), now[subject]))
    shifts = tuple(shift(subject, began.get(subject, now[subject]), now[subject]) for subject in now)
    return Journey(tuple(frames), _chart(view, moved_first, by_session, sessions), shifts, rolls, sessions)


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


def _chart(view: Campaign, subjects: Sequence[Subject], by_session: Mapping[int, Figures], latest: int) -> ChartScene:
    first = max(latest - CHARTED_SESSIONS, 0)
    columns = [by_session[max(session for session in by_session if session <= first)]]
    for session in range(first + 1, latest + 1):
        columns.append(by_session.get(session, columns[-1]))

    def series(subject: Subject, metres_a_unit: Fraction = Fraction(1)) -> Series:
        figures = (column.get(subject) for column in columns)
        values = tuple(each if isinstance(each, int | None) else each.metres / metres_a_unit for each in figures)
        if subject.hometown:
            return Series(view.get(Hometown, subject.hometown).name, values)
        return Series(view.get(Person, subject.one).name, values, view.get(Person, subject.other).name)

    pairs = tuple(series(subject) for subject in subjects if not subject.hometown)
    if view.game.id == "haunted":
        return ChartScene("haunted", (Panel("Distances held", "linear", pairs),), first)
    settings = view.one(WastesSettings)
    ending = settings.ending_distance
    unit = UNITS[ending.unit]
    towns = tuple(series(subject, Fraction(unit.metres)) for subject in subjects if subject.hometown)
    panels = (
        Panel(f"Hometowns, in {unit.many}", "log", towns, ending.amount),
        Panel("Between the PCs", "linear", pairs, settings.ending_social),
    )
    return ChartScene("wastes", panels if pairs else panels[:1], first)
