"""A time that comes round every week or fortnight, by the clocks of one place."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, model_validator

from rules.language import ENGLISH, Language
from rules.messages import Message, _
from rules.refusal import Ambiguous, Reading, require
from rules.schedule.weektimes import EACH_WEEK, EVERY_OTHER, WeekTime, read_week_time
from rules.schedule.zone_index import clock_rule, zone_names
from rules.schedule.zones import find_zone, zone_label, zones_called
from rules.values import Model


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

    @property
    def message(self) -> Message:
        """It in words."""
        days = (EACH_WEEK if self.every == 1 else EVERY_OTHER)[self.weekday]
        return _(
            "{days} at {time}, {zone}", days=days, time=f"{self.hour:02}:{self.minute:02}", zone=zone_label(self.zone)
        )

    def __str__(self) -> str:
        return str(self.message)


def parse_weekly(
    when: str,
    zone: str,
    *,
    fortnightly: bool | None,
    now: datetime,
    usual: Weekly | None = None,
    language: Language = ENGLISH,
) -> Weekly:
    """Read a typed day and time, with a zone in either text. What is left unsaid is taken from the `usual` schedule.

    A fortnight keeps to a pasted timestamp's date, or else to the usual one's weeks, or starts with the next such day.
    """
    typed = read_week_time(when, fortnightly=bool(fortnightly), language=language)
    zone = _zone_meant(when, typed, zone, language) or (usual.zone if usual else "UTC" if typed.moment else "")
    require(zone, _("Say which time zone that is in, with the zone option: a large city, such as London."))
    if typed.moment:
        local = typed.moment.astimezone(ZoneInfo(zone))
        weekly, anchor = Weekly(weekday=local.weekday(), hour=local.hour, minute=local.minute, zone=zone), local.date()
    else:
        weekly = Weekly(weekday=typed.weekday, hour=typed.hour, minute=typed.minute, zone=zone)
        anchor = weekly._day_after(now)
        if usual and usual.anchor:  # The nearest such day, at most three away.
            anchor = usual.anchor + timedelta(days=(weekly.weekday - usual.weekday + 3) % 7 - 3)
    if fortnightly is None and not typed.weekly:
        fortnightly = usual is not None and usual.every == 2
    return weekly.but(every=2, anchor=anchor) if fortnightly or typed.fortnightly else weekly


def _zone_meant(when: str, typed: WeekTime, option: str, language: Language) -> str:
    """Return the zone that the option or the words name, if either does. If both do, they must keep the same time."""
    if option.strip():
        zone = find_zone(option, language)
        agree = not typed.zone or clock_rule(zone) in map(clock_rule, zones_called(typed.zone))
        require(
            agree,
            _(
                "That names two time zones, “{zone}” and {other}. Give only one.",
                zone=typed.zone,
                other=zone_label(zone),
            ),
        )
        return zone
    try:
        return find_zone(typed.zone, language) if typed.zone else ""
    except Ambiguous as unclear:
        readings = [Reading(label, str(typed._replace(zone=zone))) for label, zone in unclear.readings]
        raise Ambiguous(unclear.message, when, readings) from None
