"""A server's scheduled events."""

from datetime import datetime, timedelta

from tests.wire.gateway import SCHEDULED_EVENTS
from tests.wire.stamps import snowflake

SCHEDULED, ACTIVE, COMPLETED, CANCELLED = 1, 2, 3, 4
_EPOCH = 1_420_070_400_000


def _times(start):
    return {"scheduled_start_time": start.isoformat(), "scheduled_end_time": (start + timedelta(hours=3)).isoformat()}


class ScheduledEvents:
    """Nothing here happens by the clock: the test starts and ends each event."""

    def __init__(self, world):
        self._world = world

    def create(self, name, start, *, every_weeks=None, guild=None):
        guild = guild or self._world.home
        rule = {"start": start.isoformat(), "frequency": 2, "interval": every_weeks, "by_weekday": [start.weekday()]}
        event = _times(start) | {
            "id": snowflake(),
            "guild_id": guild.id,
            "name": name,
            "status": SCHEDULED,
            "privacy_level": 2,
            "entity_type": 3,
            "entity_metadata": {"location": "The table"},
            "recurrence_rule": rule if every_weeks else None,
            "guild_scheduled_event_exceptions": [],
        }
        guild.events[event["id"]] = event
        self._announce("CREATE", event)
        return event

    def update(self, event, **fields):
        event.update(fields)
        if event["status"] in (COMPLETED, CANCELLED):
            self._world.guild_of(event).events.pop(event["id"], None)
        self._announce("UPDATE", event)

    def start(self, event):
        self.update(event, status=ACTIVE)

    def end(self, event):
        """Complete an event. A recurring one keeps its id, and goes back to scheduled for its next date."""
        if rule := event["recurrence_rule"]:
            start = datetime.fromisoformat(event["scheduled_start_time"]) + timedelta(weeks=rule["interval"])
            self.update(event, status=SCHEDULED, **_times(start))
        else:
            self.update(event, status=COMPLETED)

    def change_occurrence(self, event, usual, *, moved_to=None, cancelled=False):
        """Move or cancel one date of a recurring event. The event's own start stays as it was."""
        exception = (_times(moved_to) if moved_to else dict.fromkeys(_times(usual))) | {
            "event_id": event["id"],
            "event_exception_id": str((round(usual.timestamp() * 1000) - _EPOCH) << 22),
            "is_canceled": cancelled,
        }
        event["guild_scheduled_event_exceptions"].append(exception)
        guild = self._world.guild_of(event)
        self._world.tell(guild, "GUILD_SCHEDULED_EVENT_EXCEPTION_CREATE", exception, SCHEDULED_EVENTS)

    def cancel(self, event):
        self.update(event, status=CANCELLED)

    def delete(self, event):
        self._world.guild_of(event).events.pop(event["id"], None)
        self._announce("DELETE", event)

    def _announce(self, change, event):
        self._world.tell(self._world.guild_of(event), f"GUILD_SCHEDULED_EVENT_{change}", event, SCHEDULED_EVENTS)
