"""A time that comes round every week or fortnight, by the clocks of one place."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, model_validator

from rules.schedule.weektimes import WEEKDAYS, read_week_time
from rules.schedule.zones import find_zone, matching_zones, zone_names
from rules.values import Model

__all__ = ["Weekly", "matching_zones", "parse_weekly"]


class Weekly(Model):
    """A weekday (Monday is 0) and a local time. A fortnightly one has an `anchor`: any date on which it falls."""

    weekday: Annotated[int, Field(ge=0, le=6)]
    hour: Annotated[int, Field(ge=0, le=23)]
    minute: Annotated[int, Field(ge=0, le=59)] = 0
    zone: str
    every: Literal[1, 2] = 1
    anchor: date | None = None

    @model_validator(mode="after")
    def _can_occur(self) -> Self:
        if self.zone not in zone_names():
            raise ValueError("the zone must be an IANA name, such as Europe/London")
        if (self.anchor is None) != (self.every == 1):
            raise ValueError("a fortnightly time needs an anchor, and a weekly one has none")
        if self.anchor and self.anchor.weekday() != self.weekday:
            raise ValueError("the anchor must fall on the weekday")
        return self

    def next_after(self, moment: datetime) -> datetime:
        """Return the first occurrence strictly after an aware moment, in UTC.

        A local time that the clocks skip happens as much later as they jump; one that they repeat happens the
        first time. Either way a period has exactly one occurrence.
        """
        return self._on(self._day_after(moment))

    def _day_after(self, moment: datetime) -> date:
        if moment.utcoffset() is None:
            raise ValueError("the moment needs a time zone")
        period = 7 * self.every
        # Start early: an occurrence's local date is not its date in UTC, and a jump can delay it past midnight.
        day = moment.astimezone(UTC).date() - timedelta(days=2)
        ahead = (self.anchor - day).days if self.anchor else self.weekday - day.weekday()
        day += timedelta(days=ahead % period)
        while self._on(day) <= moment:
            day += timedelta(days=period)
        return day

    def _on(self, day: date) -> datetime:
        return datetime.combine(day, time(self.hour, self.minute), ZoneInfo(self.zone)).astimezone(UTC)

    def __str__(self) -> str:
        days = f"{WEEKDAYS[self.weekday]}s" if self.every == 1 else f"Every other {WEEKDAYS[self.weekday]}"
        return f"{days} at {self.hour:02}:{self.minute:02}, {self.zone}"


def parse_weekly(when: str, zone: str, *, fortnightly: bool, now: datetime) -> Weekly:
    """Read a typed day, time and zone. A fortnight, asked for here or in the words, starts with the next such day."""
    typed = read_week_time(when)
    weekly = Weekly(weekday=typed.weekday, hour=typed.hour, minute=typed.minute, zone=find_zone(zone))
    return weekly.but(every=2, anchor=weekly._day_after(now)) if fortnightly or typed.fortnightly else weekly
