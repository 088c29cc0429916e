"""The records and events of both games, each under its stored name. Add to them, but never rename or remove one."""

from collections.abc import Mapping

from rules.boundaries import Safety
from rules.campaign import Counters, Cover, PrivateThread, Session
from rules.common import (
    admin,
    answers,
    characters,
    clocks,
    distances,
    epilogue,
    npcs,
    pictures,
    prompts,
    props,
    reminders,
    sessions,
    story,
)
from rules.log import Changed, Undone
from rules.people import Current, Person
from rules.schedule import plan
from rules.settings import SettingChanged
from rules.values import Model

COMMON_TYPES: Mapping[str, type[Model]] = {
    "Answered": story.Answered,
    "Archived": admin.Archived,
    "BonusAnswer": story.BonusAnswer,
    "Cancelled": prompts.Cancelled,
    "Changed": Changed,
    "Clock": clocks.Clock,
    "ClockSet": clocks.ClockSet,
    "ClockStarted": clocks.ClockStarted,
    "Counters": Counters,
    "Cover": Cover,
    "Current": Current,
    "Drift": distances.Drift,
    "Ending": sessions.Ending,
    "EndingCalled": epilogue.EndingCalled,
    "EndingTakenBack": epilogue.EndingTakenBack,
    "Founded": admin.Founded,
    "GmsChanged": admin.GmsChanged,
    "Joined": characters.Joined,
    "Kept": story.Kept,
    "LastLine": epilogue.LastLine,
    "LastLineWritten": epilogue.LastLineWritten,
    "Note": npcs.Note,
    "NoteChanged": npcs.NoteChanged,
    "NpcAdded": npcs.NpcAdded,
    "NpcHidden": npcs.NpcHidden,
    "NpcRevealed": npcs.NpcRevealed,
    "OpenQuestion": answers.OpenQuestion,
    "Passed": characters.Passed,
    "Person": Person,
    "Picture": pictures.Picture,
    "PictureChanged": pictures.PictureChanged,
    "PrivateThread": PrivateThread,
    "PropHidden": props.PropHidden,
    "PropRemoved": props.PropRemoved,
    "PropRenamed": props.PropRenamed,
    "PropRevealed": props.PropRevealed,
    "QuestionAsked": answers.QuestionAsked,
    "Reminders": reminders.Reminders,
    "Safety": Safety,
    "Said": story.Said,
    "SceneOpened": story.SceneOpened,
    "Schedule": plan.Schedule,
    "ScheduleChanged": plan.ScheduleChanged,
    "ScheduleSet": plan.ScheduleSet,
    "Session": Session,
    "SessionEnded": sessions.SessionEnded,
    "SessionRenumbered": sessions.SessionRenumbered,
    "SessionStarted": sessions.SessionStarted,
    "SettingChanged": SettingChanged,
    "StatusChanged": characters.StatusChanged,
    "Switched": characters.Switched,
    "TimeJumped": sessions.TimeJumped,
    "Undone": Undone,
    "WriteLastLine": epilogue.WriteLastLine,
}
