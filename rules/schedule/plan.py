"""When a campaign's sessions start by themselves, and what a GM can do about it."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import AwareDatetime

from rules.campaign import ARCHIVED, Campaign, Record
from rules.log import Event
from rules.messages import _
from rules.refusal import Refusal, Stale, require
from rules.schedule.recurrence import Weekly
from rules.table import Table
from rules.values import Id, Model
from rules.words import Text

SAME_SITTING = timedelta(hours=6)
"""Two starts this close together are meant for the same session."""

Pause = Literal["idle", "no channel", "no event"]


class Venue(Model):
    """The channel where starts are announced. A thread has a parent."""

    channel: int
    parent: int | None = None


class ServerEvent(Model):
    """One of the server's scheduled events, as last seen. A recurring one keeps its id, and moves its start on."""

    id: int
    name: Text
    start: AwareDatetime
    """When the series has this occurrence, which tells it from the others even if it has been moved."""
    active: bool = False
    moved_to: AwareDatetime | None = None
    cancelled: bool = False
    """This occurrence alone."""

    @property
    def begins(self) -> datetime:
        return self.moved_to or self.start


PostSort = Literal["recap", "start", "missed", "skipped", "paused"]


class Post(Model):
    """A message that the table is owed. `about` is the session of a recap, or the card of a start."""

    id: Id
    sort: PostSort
    about: Id = 0


class Schedule(Record):
    """A weekly time or a server's event. Undo leaves it alone, so a start that is taken back does not come again."""

    kind = "schedule"
    undoable = False
    portable = False
    venue: Venue
    weekly: Weekly | None = None
    event: ServerEvent | None = None
    due: AwareDatetime | None = None
    """The next occurrence. There is none while an event is under way, or its next is cancelled."""
    skipped: AwareDatetime | None = None
    """An occurrence that a GM has called off."""
    spent: AwareDatetime | None = None
    """The start of the event's last occurrence to be dealt with."""
    paused: Pause | None = None
    last_start: Id = 0
    """The log number of the last automatic start, unless a GM has said since then to go on."""
    owed: tuple[Post, ...] = ()

    def skips(self, occurrence: datetime | None) -> bool:
        return same_sitting(self.skipped, occurrence)


class ScheduleSet(Event):
    """Sessions were set to start at a weekly time, or with the server's event of this name."""

    weekly: Weekly | None = None
    event: Text = ""


class ScheduleChanged(Event):
    """The schedule was stopped, paused for some reason or resumed, or its next start was called off or on again."""

    change: Literal["stopped", "resumed", "skipped", "unskipped"] | Pause


def same_sitting(one: datetime | None, other: datetime | None) -> bool:
    """Whether both times are known, and close enough to mean the same session."""
    return one is not None and other is not None and abs(one - other) <= SAME_SITTING


def schedule_of(campaign: Campaign) -> Schedule:
    """Return the schedule, or refuse because there is none."""
    if (schedule := campaign.find(Schedule)) is None:
        raise Refusal(_("This campaign has no schedule. Set one with /session schedule."))
    return schedule


def set_schedule(table: Table, venue: Venue, plan: Weekly | ServerEvent) -> None:
    """Start sessions at a weekly time or with an event, from the next occurrence on."""
    _require_gm_in_play(table)
    old = table.find(Schedule)
    if isinstance(plan, Weekly):
        new = Schedule(venue=venue, weekly=plan, due=plan.next_after(table.now), skipped=old.skipped if old else None)
    elif plan.active:
        new = Schedule(venue=venue, event=plan, spent=plan.start)
    else:
        new = Schedule(venue=venue, event=plan, due=None if plan.cancelled else plan.begins)
    table.put(new.but(owed=tuple(post for post in old.owed if post.sort in ("recap", "start"))) if old else new)
    table.tell(ScheduleSet(weekly=new.weekly, event=new.event.name if new.event else ""))


def stop_schedule(table: Table) -> None:
    """Start no more sessions automatically."""
    table.require_gm()
    table.allow_while_paused()
    table.drop(schedule_of(table))
    table.tell(ScheduleChanged(change="stopped"))


def skip_next(table: Table, shown: int) -> None:
    """Call off the next start. `shown` is its Unix time as the GM saw it, so an old button skips no other."""
    _require_gm_in_play(table)
    schedule = schedule_of(table)
    if schedule.paused or schedule.due is None or int(schedule.due.timestamp()) != shown:
        raise Stale(_("That is no longer the next start. /session schedule shows what is."))
    require(not schedule.skips(schedule.due), _("The next start is already skipped."))
    table.put(schedule.but(skipped=schedule.due))
    table.tell(ScheduleChanged(change="skipped"))


def resume_schedule(table: Table, venue: Venue | None = None) -> None:
    """Go on after a pause, perhaps in another channel, or take back a skip."""
    _require_gm_in_play(table)
    schedule = schedule_of(table)
    require(schedule.paused != "no event", _("Its event is gone. Set a new schedule with /session schedule."))
    if schedule.paused:
        lift_pause(table, schedule.but(venue=venue or schedule.venue, last_start=0))
        return
    require(schedule.skips(schedule.due), _("The schedule is already running."))
    table.put(schedule.but(skipped=None))
    table.tell(ScheduleChanged(change="unskipped"))


def pause_schedule(table: Table, why: Pause) -> None:
    """Start nothing until a GM has seen to the cause."""
    table.allow_while_paused()
    table.put(schedule_of(table).but(paused=why))
    table.tell(ScheduleChanged(change=why))


def lift_pause(table: Table, schedule: Schedule) -> None:
    """Go on from now. What fell due during the pause is not made up."""
    due = schedule.weekly.next_after(table.now) if schedule.weekly else schedule.due
    owed = tuple(post for post in schedule.owed if post.sort != "paused")
    table.put(schedule.but(paused=None, due=due, owed=owed))
    table.tell(ScheduleChanged(change="resumed"))


def _require_gm_in_play(table: Table) -> None:
    table.require_gm()
    table.allow_while_paused()
    require(not table.cover.archived, ARCHIVED)
