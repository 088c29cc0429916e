"""Reads a session's log into its story: scenes, each a run of beats. Nothing is added that the log does not hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.cards.events import recalled, tell_entries
from bot.cards.games import presenter_of
from bot.cards.kit.parts import Part
from rules.campaign import Campaign
from rules.common.admin import Archived, Founded, GmsChanged
from rules.common.answers import QuestionAsked
from rules.common.characters import Joined, Passed, StatusChanged, Switched
from rules.common.distances import DistanceChanged, changes_in
from rules.common.epilogue import ClosingWritten, EndingCalled, EndingTakenBack
from rules.common.npcs import NoteChanged, NpcAdded, NpcHidden
from rules.common.oracle import OracleAnswered
from rules.common.own_sparks import SparksChanged
from rules.common.pictures import PictureChanged
from rules.common.prompts import Cancelled
from rules.common.props import PropHidden, PropRenamed
from rules.common.revising import WordsRemoved
from rules.common.rolls import Settlement
from rules.common.sessions import SessionEnded, SessionRenumbered, SessionStarted, TimeJumped
from rules.common.story import Answered, Kept, Passage, SceneOpened
from rules.common.turns import TurnPassed
from rules.log import Changed, Entry, Event, Mend, Undone, What
from rules.people import Person
from rules.schedule.plan import ScheduleChanged, ScheduleSet
from rules.secrets import readable
from rules.settings import SettingChanged

_BOOKKEEPING = (
    *(Founded, GmsChanged, Archived, Switched, Passed, NpcHidden, NoteChanged, Cancelled, Undone),
    *(SessionStarted, SessionEnded, TimeJumped, PropHidden, PropRenamed, PictureChanged),
    *(OracleAnswered, TurnPassed, SparksChanged, ClosingWritten),
    *(WordsRemoved, SettingChanged, SessionRenumbered, EndingTakenBack, ScheduleSet, ScheduleChanged),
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

    def lines(self, view: Campaign, room: int | None = None) -> list[Part]:
        presenter = presenter_of(view)
        head = presenter.story_head(view, [event for entry in self.entries for event in entry.events])
        return [*head, *tell_entries(view, self.entries, presenter.not_in_the_story, room=room)]


@dataclass(slots=True)
class Scene:
    """What happened in one channel or thread under one title, or under none."""

    nth: int
    channel: str
    title: str = ""
    about: Sequence[Part] = ()
    private: bool = False
    arrivals: bool = False
    """Whether it holds only those who joined, and how they were set up."""
    beats: list[Beat] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Chapter:
    """A session: its scenes in the order in which they began, and what became of the distances."""

    scenes: Sequence[Scene]
    jump: TimeJumped | None
    changes: Sequence[DistanceChanged]
    """Without the set-up."""
    corrections: Sequence[Entry]
    rolls: int


def chapter_of(view: Campaign, session: int, entries: Sequence[Entry], *, adult: bool = False) -> Chapter:
    """Read a session from the whole of each card that it has a part in.

    A move belongs to the scene in which it was declared, wherever and whenever it was settled or answered. The adult
    move is left out unless `adult` is set, though its changes still count.
    """
    standing = [entry for entry in readable(view, entries) if not entry.undone]
    own = [entry for entry in standing if max(entry.session, 1) == session]
    events = [event for entry in own if adult or not entry.adult for event in entry.events]
    beats, corrections = [], []
    last = {(e.person, e.what): e for e in events if isinstance(e, Changed) and e.set_up}
    for group in _by_beat([entry for entry in standing if adult or not entry.adult]):
        told = [
            replace(each, events=kept)
            for each in _without_idle_questions(group)
            if (kept := tuple(_as_told(view, each.events, last)))
        ]
        if told and max(group[0].session, 1) == session:
            if group[0].correction or any(change.cause == "correction" for change in changes_in(group[0])):
                corrections += [replace(entry, correction=True) for entry in told]
            else:
                beats.append(Beat(told))
    jump = next((event for event in events if isinstance(event, TimeJumped)), None)
    changes = [change for entry in own for change in changes_in(entry) if change.is_drift]
    return Chapter(_in_scenes(view, beats), jump, changes, corrections, sum(isinstance(e, Settlement) for e in events))


def _as_told(view: Campaign, events: Sequence[Event], last: Mapping[tuple[int, What], Changed]) -> Iterator[Event]:
    """Yield the events that the story tells, with set-up as it ended. `last` has each text's last mending."""
    for event in filter(_is_told, events):
        if isinstance(event, Joined | NpcAdded):
            yield event.but(name=view.get(Person, *event.people).name)
        elif isinstance(event, Changed) and event.set_up:
            if event.new and event.what != What.NAME and last.get((event.person, event.what)) is event:
                yield event.but(old="")
        elif not (isinstance(event, Mend) and event.set_up) and (
            told := presenter_of(view).as_set_up_ended(view, event)
        ):
            yield told


def _without_idle_questions(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Yield a beat's entries without any question that waited for nobody, and that nobody answered."""
    answered = {first.question for entry in entries if isinstance(first := entry.events[0], Answered) and first.text}
    for entry in entries:
        asked = (each for each in entry.events if isinstance(each, QuestionAsked))
        idle = [each for each in asked if each.prompt.optional and each.prompt.id not in answered]
        yield replace(entry, events=tuple(each for each in entry.events if each not in idle)) if idle else entry


def _is_told(event: Event) -> bool:
    if isinstance(event, DistanceChanged):
        return event.is_drift and event.cause != "time-jump"
    if isinstance(event, Passage):
        return isinstance(event, Answered) or bool(event.text)
    return not isinstance(event, _BOOKKEEPING) and not (isinstance(event, Changed) and not event.person)


def _by_beat(entries: Sequence[Entry]) -> list[list[Entry]]:
    cards: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        cards[entry.card].append(entry)
    beats = []
    for card in cards.values():
        beats += [[entry] for entry in card] if isinstance(card[0].events[0], _GATHERING) else [card]
    return beats


def _in_scenes(view: Campaign, beats: Sequence[Beat]) -> list[Scene]:
    scenes: list[Scene] = []
    current: dict[str, Scene] = {}
    latest: dict[int, Scene] = {}
    for beat in sorted(beats, key=lambda each: each.at):
        entry = beat.entries[0]
        if isinstance(opened := entry.events[0], SceneOpened):
            about = [*filter(None, [opened.about]), *recalled(view, opened.recalls)]
            scenes.append(Scene(len(scenes), entry.channel, opened.title, about, entry.private))
            current[entry.channel] = scenes[-1]
            continue
        # An erasure is made in no channel, and is told in the latest open scene.
        channel = entry.channel or next((each.channel for each in reversed(scenes) if not each.private), "")
        first = entry.events[0]
        in_play = isinstance(first, StatusChanged) or any(is_played(view, each) for each in beat.entries)
        if channel not in current or (current[channel].arrivals and in_play):
            scenes.append(Scene(len(scenes), channel, private=entry.private))
            current[channel] = scenes[-1]
        scene = current[channel]
        if isinstance(first, StatusChanged):  # Nobody leaves before the scenes that they have played.
            scene = max(scene, latest.get(first.person, scene), key=lambda each: each.nth)
        if isinstance(first, Joined) and not (scene.title or any(each.lines(view) for each in scene.beats)):
            scene.arrivals = True
        scene.beats.append(beat)
        for person in entry.people:
            latest[person] = max(scene, latest.get(person, scene), key=lambda each: each.nth)
    return scenes


def is_played(view: Campaign, entry: Entry) -> bool:
    """Whether an entry shows that its session has been played. Answers and Distances left from the last do not."""
    spoken = isinstance(entry.events[0], Passage) and not isinstance(entry.events[0], Answered)
    return not entry.undone and (spoken or bool(presenter_of(view).story_head(view, entry.events)))
