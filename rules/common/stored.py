"""The records and events of both games, each under its stored name. Add to them, but never rename or remove one."""

from collections.abc import Mapping

from rules.campaign import Counters, Cover, Session
from rules.common import admin, characters, epilogue, npcs, prompts, safety, sessions
from rules.log import Changed, Undone
from rules.people import Current, Person
from rules.schedule import plan
from rules.values import Model

COMMON_TYPES: Mapping[str, type[Model]] = {
    "Archived": admin.Archived,
    "Cancelled": prompts.Cancelled,
    "Changed": Changed,
    "Counters": Counters,
    "Cover": Cover,
    "Current": Current,
    "Ending": sessions.Ending,
    "EndingCalled": epilogue.EndingCalled,
    "Founded": admin.Founded,
    "GmsChanged": admin.GmsChanged,
    "Joined": characters.Joined,
    "LastLine": epilogue.LastLine,
    "LastLineWritten": epilogue.LastLineWritten,
    "Note": npcs.Note,
    "NoteChanged": npcs.NoteChanged,
    "NpcAdded": npcs.NpcAdded,
    "NpcHidden": npcs.NpcHidden,
    "NpcRevealed": npcs.NpcRevealed,
    "Passed": characters.Passed,
    "Person": Person,
    "Safety": safety.Safety,
    "Schedule": plan.Schedule,
    "Session": Session,
    "SessionEnded": sessions.SessionEnded,
    "SessionStarted": sessions.SessionStarted,
    "StatusChanged": characters.StatusChanged,
    "Switched": characters.Switched,
    "TimeJumped": sessions.TimeJumped,
    "Undone": Undone,
    "WriteLastLine": epilogue.WriteLastLine,
}
