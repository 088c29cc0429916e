"""Parts a beat of the story into its words, which are the text of a page, and its figures, which go in the margin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from bot.cards.events import speaker_of, tell, tell_entry
from bot.cards.games import presenter_of
from bot.cards.kit.text import who
from bot.cards.telling.story import Beat
from bot.maps.reading.subjects import Change
from rules.campaign import Campaign
from rules.common.answers import QuestionAsked
from rules.common.clocks import ClockSet, ClockStarted
from rules.common.epilogue import EndingCalled, LastLineWritten
from rules.common.npcs import NpcAdded
from rules.common.rolls import Settlement
from rules.common.story import Answered, Kept, Passage, passage_in
from rules.dice import Faces
from rules.haunted.satisfaction import SatisfactionChanged
from rules.log import Changed, Entry, Event
from rules.wastes.ending import EndingReached

_FIGURES: tuple[type[Event], ...] = (*get_args(Change), SatisfactionChanged, ClockSet)
_TOLD_ELSEWHERE: tuple[type[Event], ...] = (ClockStarted, EndingCalled, EndingReached, LastLineWritten)


@dataclass(frozen=True, slots=True)
class Speech:
    """A passage. With no speaker, it is narration."""

    person: int
    speaker: str
    prose: str
    """As it was typed, and not escaped."""


@dataclass(frozen=True, slots=True)
class Told:
    """A beat, as a page sets it."""

    person: int
    """Who rolled, if anyone did."""
    actor: str
    dice: Faces | None
    deed: Sequence[str]
    """What they did, in their own words."""
    margin: Sequence[str]
    text: Sequence[Speech | str]
    secret: bool


def told(view: Campaign, beat: Beat) -> Told | None:
    """Return a beat in its parts, or None if it has nothing to tell."""
    events = [event for entry in beat.entries for event in entry.events]
    head = presenter_of(view).story_head(view, events)
    roll = next((event.roll for event in events if isinstance(event, Settlement)), None)
    # A head quotes a player's own words in italics. The page sets them under their name, and needs no quotation marks.
    deed = [f"*{line[2:-2]}*" for line in head if line.startswith("*“")]
    margin = [line for line in head if not line.startswith("*“")]
    figures = [
        line
        for entry in beat.entries
        if (changes := tuple(event for event in entry.events if isinstance(event, _FIGURES)))
        for line in tell_entry(view, replace(entry, events=changes, why=""))
    ]
    text = list(_text(view, beat.entries))
    if not (head or figures or text):
        return None
    person, actor, dice = (roll.pc, who(view, roll.pc), roll.dice) if roll else (0, "", None)
    return Told(person, actor, dice, deed, [*margin, *figures], text, beat.entries[0].secret)


def _text(view: Campaign, entries: Sequence[Entry]) -> Iterator[Speech | str]:
    """Yield all but the roll and its figures, with each answer under its question."""
    left_out: tuple[type[Event], ...] = (
        *presenter_of(view).not_in_the_story,
        *_FIGURES,
        *_TOLD_ELSEWHERE,
        QuestionAsked,
    )
    asked = {event.prompt.id for entry in entries for event in entry.events if isinstance(event, QuestionAsked)}
    answers = {e.question: entry for entry in entries if isinstance(e := entry.events[0], Answered)}
    for entry in entries:
        first = entry.events[0]
        if not isinstance(first, Passage):
            entering = [event.npc for event in entry.events if isinstance(event, NpcAdded)]
            yield from (f"Enter {who(view, npc)}." for npc in entering)
            # The cast has a newcomer's description.
            yield from tell_entry(view, entry, (*left_out, NpcAdded, Changed) if entering else left_out)
        elif not (isinstance(first, Answered) and first.question in asked):
            yield from _speech(view, entry)
        for question in (event for event in entry.events if isinstance(event, QuestionAsked)):
            yield from filter(None, [tell(view, question)])
            if answer := answers.get(question.prompt.id):
                yield from _speech(view, answer)


def _speech(view: Campaign, entry: Entry) -> Iterator[Speech]:
    if passage := passage_in(entry):
        # The GM answers for whichever NPC was asked.
        person = passage.speaker or (passage.about if isinstance(passage, Answered) else 0)
        proxied = isinstance(passage, Kept) and passage.posted_as
        speaker = who(view, person) if person else speaker_of(view, passage) if proxied else ""
        yield Speech(person, speaker, passage.text)
