"""What happens when a scheduled time comes. Each rule moves the schedule on with whatever else it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from rules.boundaries import Safety
from rules.campaign import Campaign, Counters, Session
from rules.common.sessions import Ending, SessionStarted, start_session
from rules.log import Entry
from rules.people import Person
from rules.schedule.plan import (
    SAME_SITTING,
    Post,
    PostSort,
    Schedule,
    ServerEvent,
    pause_schedule,
    same_sitting,
    schedule_of,
)
from rules.table import Table

MAKE_UP_WITHIN = timedelta(hours=2)

Hold = Literal["archived", "ended", "paused"]


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What a start depends on that the campaign's records do not hold."""

    since_last_start: Sequence[Entry] = ()
    """The log from the last automatic start on. It may stop short once it holds some play."""
    can_post: bool = True


def hold_on(campaign: Campaign) -> Hold | None:
    """Return why this campaign's starts are passed over for now, if they are."""
    if campaign.cover.archived:
        return "archived"
    return "ended" if campaign.one(Ending).called else "paused" if campaign.one(Safety).paused else None


def is_play(campaign: Campaign, entry: Entry) -> bool:
    """Whether an entry shows that the table is alive: it is about a PC, and is not a time jump or a GM's secret."""
    if entry.undone or entry.secret or any(isinstance(event, SessionStarted) for event in entry.events):
        return False
    return any((person := campaign.find(Person, each)) and not person.npc for each in entry.people)


def keep_time(table: Table, circumstances: Circumstances) -> None:
    """Deal with a weekly time, if it has come. Of all that have gone by, only one can be recent enough to start."""
    schedule = table.find(Schedule)
    if not schedule or schedule.paused or not schedule.weekly or not schedule.due or schedule.due > table.now:
        return
    occurrence = schedule.due
    while (following := schedule.weekly.next_after(occurrence)) <= table.now:
        occurrence = following
    table.put(schedule.but(due=following))
    if not schedule.skips(occurrence):
        _occur(table, occurrence, circumstances)


def has_news(schedule: Schedule, seen: ServerEvent | None) -> bool:
    """Whether `follow_event` has anything to do."""
    return schedule.event is not None and not schedule.paused and seen != schedule.event


def follow_event(
    table: Table, event_id: int, seen: ServerEvent | None, began: datetime | None, circumstances: Circumstances
) -> None:
    """Catch up with the event as it is now, or as gone. `began` is when it became active, if the bot saw that.

    Its listed start tells one occurrence from the next, but not when it began: someone may start it early or late.
    """
    schedule = table.find(Schedule)
    if not (schedule and schedule.event and schedule.event.id == event_id and has_news(schedule, seen)):
        return
    if seen is None:
        pause_schedule(table, "no event")
        if not hold_on(table):
            _add_to_outbox(table, "paused")
    elif not seen.active:
        over = seen.cancelled or same_sitting(schedule.spent, seen.start)
        table.put(schedule.but(event=seen, due=None if over else seen.begins))
    else:
        table.put(schedule.but(event=seen, due=None, spent=seen.start))
        # An event that is still listed on a cancelled date, but begins on another, has gone on to a later occurrence.
        called_off = same_sitting(seen.begins, began or table.now) if seen.cancelled else schedule.skips(seen.begins)
        if not same_sitting(schedule.spent, seen.start) and not called_off:
            _occur(table, began or min(seen.begins, table.now), circumstances)


def _occur(table: Table, at: datetime, circumstances: Circumstances) -> None:
    started, hold = table.one(Session).started_at, hold_on(table)
    if hold in ("archived", "ended") or (started and started >= at - SAME_SITTING):
        return
    if not circumstances.can_post:
        pause_schedule(table, "no channel")
    elif _is_idle(table, circumstances.since_last_start):
        pause_schedule(table, "idle")
        _add_to_outbox(table, "paused")
    elif hold:
        _add_to_outbox(table, "skipped")
    elif table.now - at > MAKE_UP_WITHIN:
        _add_to_outbox(table, "missed")
    else:
        _start(table)


def _is_idle(table: Table, entries: Sequence[Entry]) -> bool:
    last_start = schedule_of(table).last_start
    stands = any(entry.seq == last_start and not entry.undone for entry in entries)
    return stands and not any(entry.seq > last_start and is_play(table.untracked, entry) for entry in entries)


def _start(table: Table) -> None:
    start_session(table)
    table.end_entry()
    # Whatever is still owed is about an earlier session, and would only confuse now.
    table.put(schedule_of(table).but(last_start=table.one(Counters).seq, owed=()))
    if previous := table.one(Session).number - 1:
        _add_to_outbox(table, "recap", previous)
    _add_to_outbox(table, "start", table.card)


def _add_to_outbox(table: Table, sort: PostSort, about: int = 0) -> None:
    schedule = schedule_of(table)
    others = (post for post in schedule.owed if post.sort != sort)
    table.put(schedule.but(owed=(*others, Post(id=table.new_id(), sort=sort, about=about))))


def remove_from_outbox(table: Table, post: Post) -> None:
    """Remove a message from the outbox."""
    if schedule := table.find(Schedule):
        table.put(schedule.but(owed=tuple(each for each in schedule.owed if each != post)))


def lose_channel(table: Table, channel: int) -> None:
    """Give up on a channel that takes no posts, unless the schedule has moved to another meanwhile."""
    if (schedule := table.find(Schedule)) and schedule.venue.channel == channel:
        table.put(schedule.but(owed=()))
        if not schedule.paused:
            pause_schedule(table, "no channel")
