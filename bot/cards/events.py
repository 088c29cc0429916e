"""Events in words. Cards, the log, recaps and pings all use these same lines."""

from collections.abc import Iterable, Iterator

from bot.cards.games import presenter_of
from bot.cards.text import bold, mention, plain, quoted, who
from rules.campaign import Campaign
from rules.common.admin import Archived, Founded, GmsChanged
from rules.common.characters import Joined, Passed, StatusChanged, Switched
from rules.common.epilogue import EndingCalled, LastLineWritten
from rules.common.npcs import NoteChanged, NpcAdded, NpcHidden, NpcRevealed
from rules.common.prompts import Cancelled
from rules.common.sessions import SessionEnded, SessionStarted, TimeJumped
from rules.log import Changed, Entry, Event, Undone, What

LABELS: dict[str, str] = {
    What.NAME: "name",
    What.DESCRIPTION: "description",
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


def tell(view: Campaign, event: Event) -> str:
    """Return what happened, as Markdown."""
    match event:
        case Changed():
            label = LABELS.get(event.what, event.what)  # A setting is shown under the name that users type.
            whose = f"{who(view, event.person)}’s {label}" if event.person else bold(label)
            return f"{whose}: {_parts(event.old)} → {_parts(event.new)}"
        case Undone():
            return f"Took back #{event.seq}."
        case Founded():
            return f"{bold(event.name)} began."
        case GmsChanged(by_manager=True):
            return f"{mention(event.added)} took over as a GM, with Manage Server."
        case GmsChanged():
            added = f"{mention(event.added)} is now a GM." if event.added else ""
            removed = f"{mention(event.removed)} is no longer a GM." if event.removed else ""
            return f"{added} {removed}".strip() or "The GMs changed."
        case Archived(archived=True):
            return "The campaign is archived: it can be read, not played."
        case Archived():
            return "The campaign is back."
        case Joined():
            return f"{bold(event.name)} joins."
        case Switched():
            return f"{who(view, event.pc)} is now their player’s current PC."
        case Passed():
            return f"{who(view, event.pc)}’s player: {mention(event.old)} → {mention(event.new)}"
        case StatusChanged():
            return f"{who(view, event.person)}: {event.old} → {event.new}"
        case NpcAdded():
            return f"{bold(event.name)} enters, an NPC."
        case NpcHidden():
            return f"{who(view, event.npc)} is now hidden from the players."
        case NpcRevealed():
            return f"{who(view, event.npc)} comes into view."
        case NoteChanged():
            about = f" on {who(view, event.about)}" if event.about else ""
            if event.new:
                return f"GM’s note{about}: {quoted(event.new)}"
            return f"Dropped a note{about}: {quoted(event.old)}"
        case Cancelled():
            return f"Cancelled for {who(view, event.pc)}: {plain(event.what)}."
        case SessionStarted(automatic=True):
            return f"Session {event.number} began, on schedule."
        case SessionStarted():
            return f"Session {event.number} began."
        case SessionEnded():
            return f"Session {event.number} ended."
        case TimeJumped():
            return f"{time_passes(event)} Every Distance grows."
        case EndingCalled():
            return "The GM called the ending."
        case LastLineWritten():
            return f"{who(view, event.pc)}: {quoted(event.line)}"
    return presenter_of(view).tell(view, event)


def time_passes(jump: TimeJumped) -> str:
    """Return how much time passed, as a sentence with one full stop."""
    span = jump.span.rstrip(".。,; ")
    stop = "" if span.endswith(("!", "?", "…")) else "."
    return f"Time passes: {bold(span)}{stop}" if span else "Time passes."


def _parts(parts: Iterable[str]) -> str:
    return ", ".join(plain(part) for part in parts if part) or "none"


def tell_entry(view: Campaign, entry: Entry, leaving_out: tuple[type[Event], ...] = ()) -> Iterator[str]:
    """Yield an entry's events, and then its reason."""
    events, summary = presenter_of(view).condense(view, entry.events)
    yield from (tell(view, event) for event in events if not isinstance(event, leaving_out))
    yield from summary
    if entry.why:
        yield f"*{quoted(entry.why)}*"
