"""Parts a beat of the story into its words, which are the text of a page, and its figures, which go in the margin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.cards.events import is_edited, recalled, speaker_of, tell, tell_entry
from bot.cards.games import presenter_of
from bot.cards.kit.parts import Deed, Inline, Part
from bot.cards.kit.text import who
from bot.cards.telling.story import Beat
from rules.campaign import Campaign
from rules.common.answers import QuestionAsked
from rules.common.clocks import ClockSet, ClockStarted
from rules.common.distances import DistanceChanged
from rules.common.epilogue import EndingCalled, LastLineWritten
from rules.common.npcs import NpcAdded
from rules.common.rolls import Settlement
from rules.common.story import Answered, Kept, Passage, passage_in
from rules.dice import Faces
from rules.log import Changed, Entry, Event
from rules.messages import _

_TOLD_ELSEWHERE: tuple[type[Event], ...] = (ClockStarted, EndingCalled, LastLineWritten)


@dataclass(frozen=True, slots=True)
class Speech:
    """A passage. With no speaker, it is narration."""

    person: int
    speaker: Inline
    prose: str
    edited: bool


@dataclass(frozen=True, slots=True)
class Told:
    """A beat, as a page sets it."""

    person: int
    """Who rolled, if anyone did."""
    actor: Inline
    dice: Faces | None
    deed: Sequence[str]
    """What they did, in their own words."""
    margin: Sequence[Part]
    text: Sequence[Speech | Part]
    secret: bool


def told(view: Campaign, beat: Beat) -> Told | None:
    """Return a beat in its parts, or None if it has nothing to tell."""
    events = [event for entry in beat.entries for event in entry.events]
    head = presenter_of(view).story_head(view, events)
    roll = next((event.roll for event in events if isinstance(event, Settlement)), None)
    deed = [each.words for each in head if isinstance(each, Deed)]
    margin, in_the_margin = [each for each in head if not isinstance(each, Deed)], _figures(view)
    figures = [
        line
        for entry in beat.entries
        if (changes := tuple(event for event in entry.events if isinstance(event, in_the_margin)))
        for line in tell_entry(view, replace(entry, events=changes, why=""))
    ]
    text = list(_text(view, beat.entries))
    if not (head or figures or text):
        return None
    person, actor, dice = (roll.pc, who(view, roll.pc), roll.dice) if roll else (0, "", None)
    return Told(person, actor, dice, deed, [*margin, *figures], text, beat.entries[0].secret)


def _figures(view: Campaign) -> tuple[type[Event], ...]:
    return DistanceChanged, ClockSet, *presenter_of(view).in_the_margin


def _text(view: Campaign, entries: Sequence[Entry]) -> Iterator[Speech | Part]:
    """Yield all but the roll and its figures, with each answer under its question."""
    left_out: tuple[type[Event], ...] = (
        *presenter_of(view).not_in_the_story,
        *presenter_of(view).not_in_the_book,
        *_figures(view),
        *_TOLD_ELSEWHERE,
        QuestionAsked,
    )
    asked = {event.prompt.id for entry in entries for event in entry.events if isinstance(event, QuestionAsked)}
    answers = {e.question: entry for entry in entries if isinstance(e := entry.events[0], Answered)}
    for entry in entries:
        first = entry.events[0]
        if not isinstance(first, Passage):
            entering = [event.npc for event in entry.events if isinstance(event, NpcAdded)]
            yield from (_("Enter {npc}.", npc=who(view, npc)) for npc in entering)
            # The cast has a newcomer's description.
            yield from tell_entry(view, entry, (*left_out, NpcAdded, Changed) if entering else left_out)
        elif not (isinstance(first, Answered) and first.question in asked):
            yield from _speech(view, entry)
        for question in (event for event in entry.events if isinstance(event, QuestionAsked)):
            yield from filter(None, [tell(view, question)])
            if answer := answers.get(question.prompt.id):
                yield from _speech(view, answer)


def _speech(view: Campaign, entry: Entry) -> Iterator[Speech | Part]:
    if passage := passage_in(entry):
        # The GM answers for whichever NPC was asked.
        person = passage.speaker or (passage.about if isinstance(passage, Answered) else 0)
        proxied = isinstance(passage, Kept) and passage.posted_as
        speaker = who(view, person) if person else speaker_of(view, passage) if proxied else ""
        yield Speech(person, speaker, passage.text, is_edited(entry))
        yield from recalled(view, passage.recalls)
