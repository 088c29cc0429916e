"""Events in words. Cards, the log, recaps and pings all use these same lines."""

from collections.abc import Iterator, Sequence

from bot.cards.changes import changed
from bot.cards.clocks import tell_of_prop
from bot.cards.games import presenter_of
from bot.cards.kit.prose import quoted_prose
from bot.cards.kit.text import bold, plain, quoted, seat_of, small, who, width
from rules.campaign import Campaign
from rules.common.admin import Archived, Founded, GmsChanged
from rules.common.answers import OpenQuestion, QuestionAsked
from rules.common.characters import Joined, Passed, StatusChanged, Switched
from rules.common.epilogue import EndingCalled, LastLineWritten
from rules.common.npcs import NoteChanged, NpcAdded, NpcHidden, NpcRevealed
from rules.common.pictures import PictureChanged, subject_of
from rules.common.prompts import Cancelled
from rules.common.sessions import SessionEnded, SessionStarted, TimeJumped
from rules.common.story import Answered, Kept, Passage, SceneOpened, passage_in
from rules.log import Changed, Entry, Event, Undone, What
from rules.people import pcs_of
from rules.secrets import PlayersView

LABELS: dict[str, str] = {
    What.NAME: "name",
    What.DESCRIPTION: "description",
    What.PRONOUNS: "pronouns",
    What.LAST_LINE: "last line",
    What.SESSION_NUMBER: "session number",
    What.CAMPAIGN_NAME: "campaign name",
    What.ENDING: "ending",
    What.SCHEDULE: "schedule",
    What.NEXT_START: "next automatic start",
    What.HOMETOWN: "Hometown",
    What.HOMETOWN_NAME: "Hometown name",
    What.HOMETOWN_DESCRIPTION: "Hometown description",
    What.STRONGER_STAT: "stronger stat",
    What.STATS: "stats",
    What.OUTLOOK: "Outlook",
    What.ROLE: "Role",
    What.SPECIALTY: "Specialty",
    What.SPECIALTY_DETAILS: "Specialty details",
    What.LOOKS: "looks",
    What.NEXT_SPECIALTY: "next Specialty",
    What.NEXT_ROLE: "next Role",
    What.DEEP_WORK: "Deep Work",
}
_STATUS_CHANGES = {"active": "{} is back.", "away": "{} goes away.", "gone": "{} leaves the story."}
_CANCELLED = {
    "their open roll": "{}’s open roll is cancelled.",
    "catching up": "{} leaves those Distances unwritten, for now.",
    "a prompt": "Something that {} had to answer is cancelled.",
    "a move that was waiting": "A move that {} had waiting is cancelled.",
    "an unfinished move, since a child can never be part of it": (
        "{}’s move is cancelled: a child can never be part of it."
    ),
    "an unfinished move, since it is off in this campaign": "{}’s move is cancelled: it is off in this campaign.",
    "an unfinished move, since a PC in it has a new player": "{}’s move is cancelled: a PC in it has a new player.",
}
"""By the keys that `Cancelled` stores."""
_PICTURE_CHANGES = {
    "set": "There is a new picture of {}.",
    "described": "The picture of {} has a new description.",
    "removed": "The picture of {} was removed.",
}


def tell(view: Campaign, event: Event) -> str:
    """Return what happened, as Markdown."""
    match event:
        case Changed():
            return changed(view, event, LABELS.get(event.what, event.what))  # A setting goes by its typed name.
        case Undone():
            return "Took back an earlier action." if isinstance(view, PlayersView) else f"Took back #{event.seq}."
        case Founded():
            return f"{bold(event.name)} began."
        case GmsChanged(by_manager=True):
            return f"{_new_gm(view, event.added)} took over as a GM, with Manage Server."
        case GmsChanged():
            added = f"{_new_gm(view, event.added)} is now a GM." if event.added else ""
            return f"{added} {'A GM has stepped down.' if event.removed or not added else ''}".strip()
        case Archived(archived=True):
            return "The campaign is archived: it can be read, not played."
        case Archived():
            return "The campaign is back."
        case Joined():
            return f"{bold(event.name)} joins."
        case Switched():
            return f"{who(view, event.pc)} is now their player’s current PC."
        case Passed():
            return f"{who(view, event.pc)} has a new player."
        case StatusChanged(died=True):
            return f"{who(view, event.person)} has died."
        case StatusChanged():
            return _STATUS_CHANGES[event.new].format(who(view, event.person))
        case NpcAdded():
            return f"An NPC, {bold(event.name)}, enters the story."
        case NpcHidden():
            return f"{who(view, event.npc)} is now hidden from the players."
        case NpcRevealed():
            pronouns = f" ({plain(event.pronouns)})" if event.pronouns else ""
            about = f"\n*{plain(event.about)}*" if event.about else ""
            return f"{who(view, event.npc)}{pronouns} comes into view.{about}"
        case NoteChanged():
            about = f" on {who(view, event.about)}" if event.about else ""
            if event.new:
                return f"GM’s note{about}: {quoted(event.new)}"
            return f"Dropped a note{about}: {quoted(event.old)}"
        case PictureChanged():
            subject = subject_of(view, event.subject)
            return _PICTURE_CHANGES[event.change].format(bold(subject.name) if subject else "somewhere off the map")
        case Cancelled():
            return _CANCELLED.get(event.what, "Something that {} had not finished is cancelled.").format(
                who(view, event.pc)
            )
        case SessionStarted(automatic=True):
            return f"Session {event.number} began, on schedule."
        case SessionStarted():
            return f"Session {event.number} began."
        case SessionEnded():
            return f"Session {event.number} ended."
        case TimeJumped():
            return f"{time_passes(event)} Every Distance grows."
        case SceneOpened():
            return f"A new scene: {bold(event.title)}" + (f"\n*{plain(event.about)}*" if event.about else "")
        case QuestionAsked():
            return _question(view, event.prompt)
        case Passage():
            return speaker_of(view, event)
        case EndingCalled():
            return "The GM called the ending."
        case LastLineWritten():
            return f"{who(view, event.pc)}: {quoted(event.line)}"
    return tell_of_prop(view, event) or presenter_of(view).tell(view, event)


def time_passes(jump: TimeJumped) -> str:
    """Return how much time passed, as a sentence with one full stop."""
    span = jump.span.rstrip(".。,; ")
    stop = "" if span.endswith(("!", "?", "…")) else "."
    return f"Time passes: {bold(span)}{stop}" if span else "Time passes."


def _new_gm(view: Campaign, user: str) -> str:
    return f"{bold(theirs[0].name)}’s player" if (theirs := pcs_of(view, user)) else "Someone new"


def _question(view: Campaign, question: OpenQuestion) -> str:
    """Return a question. The cue for a move on a miss has no line, since the roll says so."""
    if not question.text:
        return ""
    whom = who(view, question.of or question.about) if question.of or question.about else "the GM"
    asking = "is asked" if question.of == question.pc else f"asks {whom}"
    return f"{who(view, question.pc)} {asking}: *{quoted(question.text)}*"


def speaker_of(view: Campaign, passage: Passage) -> str:
    """Return who a passage is spoken by, in bold."""
    if passage.speaker:
        return who(view, passage.speaker)
    if isinstance(passage, Kept) and passage.posted_as:
        return bold(passage.posted_as)
    return "**The GM**" if isinstance(passage, Answered) else "**The narrator**"


def by_whom(view: Campaign, entry: Entry) -> str:
    """Return who made a log entry."""
    first = entry.events[0]
    scheduled = isinstance(first, SessionStarted) and first.automatic
    if scheduled or (not entry.user and isinstance(first, Changed) and first.what == What.SCHEDULE):
        return "the schedule"
    return seat_of(view, entry.user)


def tell_entry(
    view: Campaign, entry: Entry, leaving_out: tuple[type[Event], ...] = (), *, room: int | None = None
) -> Iterator[str]:
    """Yield one entry's lines. With `room`, a passage is cut to that length."""
    return tell_entries(view, [entry], leaving_out, room=room)


def tell_entries(
    view: Campaign, entries: Sequence[Entry], leaving_out: tuple[type[Event], ...] = (), *, room: int | None = None
) -> Iterator[str]:
    """Yield each entry's events and then its reason, with each answer under its question."""
    presenter = presenter_of(view)
    asked = {event.prompt.id for entry in entries for event in entry.events if isinstance(event, QuestionAsked)}
    answers = {
        e.question: entry for entry in entries if isinstance(e := entry.events[0], Answered) and e.question in asked
    }
    for entry in (entry for entry in entries if entry not in answers.values()):
        events, summary = presenter.condense(view, entry.events)
        for event in (event for event in events if not isinstance(event, leaving_out)):
            line = (entry.correction and presenter.tell_as_corrected(view, event)) or tell(view, event)
            if isinstance(event, Passage):
                yield from _under(line, entry, room)
            elif isinstance(event, QuestionAsked) and (answer := answers.get(event.prompt.id)):
                yield from _under(line or "**The GM’s move**", answer, room)
            elif line:
                yield line
        yield from summary
        if entry.why:
            yield f"*{quoted(entry.why)}*"


def _under(heading: str, entry: Entry, room: int | None) -> list[str]:
    """Return a passage under its heading, which no page break then parts from it."""
    if passage := passage_in(entry):
        first, *rest = quoted_prose(passage.text, room)
        return [f"{heading}\n{first}", *rest] if width(heading) < 250 else [heading, first, *rest]
    aloud = isinstance(event := entry.events[0], Answered) and not (event.text or event.removed)
    return [heading, small("Said aloud." if aloud else "Removed.")]
