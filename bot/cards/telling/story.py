"""Reads a session's log into its story: scenes, each a run of beats. Nothing is added that the log does not hold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.cards.events import tell_entries
from bot.cards.games import presenter_of
from bot.maps.reading.causes import Cause, Caused, causes, drift
from bot.maps.reading.subjects import Change, subject_of
from rules.campaign import Campaign
from rules.common.admin import Archived, Founded, GmsChanged
from rules.common.characters import Joined, Passed, Switched
from rules.common.epilogue import EndingCalled
from rules.common.npcs import NoteChanged, NpcHidden
from rules.common.pictures import PictureChanged
from rules.common.prompts import Cancelled
from rules.common.props import PropHidden, PropRenamed
from rules.common.rolls import Settlement
from rules.common.sessions import SessionEnded, SessionStarted, TimeJumped
from rules.common.story import Answered, Kept, Passage, SceneOpened, passage_in
from rules.log import Changed, Entry, Event, Undone
from rules.people import Person
from rules.secrets import readable
from rules.wastes.state import SymbolChosen

_BOOKKEEPING = (
    *(Founded, GmsChanged, Archived, Switched, Passed, NpcHidden, NoteChanged, Cancelled, Undone),
    *(SessionStarted, SessionEnded, TimeJumped, PropHidden, PropRenamed, PictureChanged, SymbolChosen),
)
_GATHERING = (Founded, Joined, SessionStarted, EndingCalled)
"""Their cards collect answers for a long time, each of which is a beat of its own."""


@dataclass(frozen=True, slots=True)
class Beat:
    """One thing that happened: a passage, or a move with all that came of it."""

    entries: Sequence[Entry]

    @property
    def at(self) -> tuple[datetime, int]:
        first = self.entries[0]
        return first.events[0].written_at if isinstance(first.events[0], Kept) else first.at, first.seq

    def lines(self, view: Campaign) -> list[str]:
        presenter = presenter_of(view)
        head = presenter.story_head(view, [event for entry in self.entries for event in entry.events])
        return [*head, *tell_entries(view, self.entries, presenter.not_in_the_story)]


@dataclass(slots=True)
class Scene:
    """What happened in one channel or thread under one title, or under none."""

    channel: str
    title: str = ""
    about: str = ""
    private: bool = False
    beats: list[Beat] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Chapter:
    """A session: its scenes in the order in which they began, and what became of the distances."""

    scenes: Sequence[Scene]
    jump: TimeJumped | None
    changes: Sequence[Caused]
    """Without the set-up."""
    corrections: Sequence[Entry]
    rolls: int


def chapter_of(
    view: Campaign,
    session: int,
    entries: Sequence[Entry],
    earlier: Sequence[Entry] = (),
    later: Sequence[Entry] = (),
    *,
    adult: bool = False,
) -> Chapter:
    """Read a session from the whole of each card that it has a part in. `earlier` is as `causes` takes it.

    `later` is the log after it, or enough of that to hold any late set-up, which counts from the start.
    A move belongs to the scene in which it was declared, wherever and whenever it was settled or answered. The adult
    move is left out unless `adult` is set, though its changes still count.
    """
    own = [entry for entry in entries if max(entry.session, 1) == session]
    caused = causes(view, [*own, *later], earlier)
    own_or_set_up = [each for each in caused if max(each.entry.session, 1) == session or each.cause is Cause.SET_UP]
    return chapter_from(view, session, entries, own_or_set_up, adult=adult)


def chapter_from(
    view: Campaign, session: int, entries: Sequence[Entry], caused: Sequence[Caused], *, adult: bool
) -> Chapter:
    """Read a session from the whole of its cards, given the causes of its own changes and of any later set-up."""
    cause_of = {(each.entry.seq, subject_of(each.change)): each.cause for each in caused}
    shown = [entry for entry in readable(view, entries) if not entry.undone and (adult or not entry.adult)]
    own = [event for entry in shown if max(entry.session, 1) == session for event in entry.events]
    jump = next((event for event in own if isinstance(event, TimeJumped)), None)

    def is_told(entry: Entry, event: Event) -> bool:
        if isinstance(event, Change):
            cause = cause_of.get((entry.seq, subject_of(event)), Cause.PLAY)
            return event.old != event.new and cause not in (Cause.SET_UP, Cause.TIME_JUMP)
        if isinstance(event, Passage):
            return isinstance(event, Answered) or passage_in(entry) is not None
        return not isinstance(event, _BOOKKEEPING) and not (isinstance(event, Changed) and not event.person)

    corrected = {each.entry.seq for each in caused if each.cause is Cause.CORRECTION}
    beats, corrections = [], []
    for group in _by_beat(shown):
        told = [replace(e, events=events) for e in group if (events := tuple(x for x in e.events if is_told(e, x)))]
        if told and max(group[0].session, 1) == session:
            if group[0].correction or group[0].seq in corrected or _was_a_correction(view, group):
                corrections += [replace(entry, correction=True) for entry in told]
            else:
                beats.append(Beat(told))
    return Chapter(_in_scenes(beats), jump, drift(caused), corrections, sum(isinstance(e, Settlement) for e in own))


def _by_beat(entries: Sequence[Entry]) -> list[list[Entry]]:
    cards: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        cards[entry.card].append(entry)
    beats = []
    for card in cards.values():
        beats += [[entry] for entry in card] if isinstance(card[0].events[0], _GATHERING) else [card]
    return beats


def _was_a_correction(view: Campaign, beat: Sequence[Entry]) -> bool:
    """Spot a correction that 1.0.0 logged unmarked: a GM changed a player's PC, and did not act for them."""
    entry = beat[0]
    if entry.channel or entry.acted_for or entry.user not in view.cover.gms or len(beat) > 1:
        return False
    people = [view.get(Person, each) for each in entry.people]
    about_others = people and all(not each.npc and each.player != entry.user for each in people)
    return bool(about_others) and not isinstance(entry.events[0], _GATHERING)


def _in_scenes(beats: Sequence[Beat]) -> list[Scene]:
    scenes: list[Scene] = []
    current: dict[str, Scene] = {}
    for beat in sorted(beats, key=lambda each: each.at):
        entry = beat.entries[0]
        if isinstance(opened := entry.events[0], SceneOpened):
            scenes.append(Scene(entry.channel, opened.title, opened.about, entry.private))
            current[entry.channel] = scenes[-1]
            continue
        # An erasure is made in no channel, and is told in the latest open scene.
        channel = entry.channel or next((each.channel for each in reversed(scenes) if not each.private), "")
        if channel not in current:
            scenes.append(Scene(channel, private=entry.private))
            current[channel] = scenes[-1]
        current[channel].beats.append(beat)
    return scenes


def is_played(view: Campaign, entry: Entry) -> bool:
    """Whether an entry shows that its session has been played. Answers and Distances left from the last do not."""
    spoken = isinstance(entry.events[0], Passage) and not isinstance(entry.events[0], Answered)
    return not entry.undone and (spoken or bool(presenter_of(view).story_head(view, entry.events)))
