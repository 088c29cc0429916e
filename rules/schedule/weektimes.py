"""A day of the week and a time of day, as people type them."""

import re
import unicodedata
from typing import NamedTuple

from rules.refusal import Refusal
from rules.values import clean_text

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_EXAMPLES = "such as Friday 7pm or Friday 19:30"
_DAYS = {
    spelling: number
    for number, day in enumerate(WEEKDAYS)
    for spelling in (f"{day.lower()}s", *(day.lower()[:end] for end in range(2, len(day) + 1)))
} | {"weds": 2}
_FILLER = {"at", "on", "every", "each", "in", "the", "from", "this", "next", "weekly", "oclock", "sharp"}
_FORTNIGHT = re.compile(r"\b(every (other|second)( week)?|every (2|two) weeks|fortnight(ly)?|alternate)\b")
_HALVES = {"am": "am", "a": "am", "pm": "pm", "p": "pm"} | {
    word + plural: half
    for word, half in {"morning": "am", "afternoon": "pm", "evening": "pm", "night": "night"}.items()
    for plural in ("", "s")
}
_HOURS = "one two three four five six seven eight nine ten eleven twelve"
_SPOKEN = {word: str(hour) for hour, word in enumerate(_HOURS.split(), 1)} | {"fifteen": "15", "thirty": "30"}
_SPOKEN |= {"noon": "12 pm", "midday": "12 pm"}
_SHIFTS = {"half past": 30, "half": 30, "quarter past": 15, "quarter to": -15, None: 0}
_CLOCK = re.compile(
    r"(?:(?P<shift>half past|half|quarter past|quarter to) )?"
    r"(?P<hour>[0-9]{1,2})(?:(?:[:. ]| h )?(?P<minute>[0-9]{2})(?::00)?)?(?: h| hrs)?"
)


class WeekTime(NamedTuple):
    """What was typed. Monday is 0, and `fortnightly` is for words such as "every other"."""

    weekday: int
    hour: int
    minute: int
    fortnightly: bool


def read_week_time(typed: str) -> WeekTime:
    """Read one weekday and one time, in either order, refusing any that could mean two moments."""
    text = unicodedata.normalize("NFKC", clean_text(typed, "The day and time", most=100)).casefold()
    text = re.sub(r"(?<![a-z])([ap])\. ?m\b", r"\1m", re.sub("['’]", "", text))
    text, fortnights = _FORTNIGHT.subn(" ", re.sub(r"\ba (?=quarter)|\b12(:00)? ?(?=noon|midday)", "", text))
    text = re.sub(r"[a-z]+", lambda word: f" {_SPOKEN.get(word[0], word[0])} ", text)
    if re.search(r"\d\s*([ap]m?\s*)?[-+–—/]\s*\d", text):  # "7-10pm" must not pass as ten past seven
        raise Refusal(f"That looks like a range or a date. Type only a day and a starting time, {_EXAMPLES}.")
    words = [word for word in re.findall(r"\d+(?:[:.]\d+)*|[^\W\d_]+", text) if word not in _FILLER]
    days = {_DAYS[word] for word in words if word in _DAYS}
    if len(days) != 1:
        problem = "names more than one day" if days else "has no day of the week"
        raise Refusal(f"That {problem}. Type one day and a time, {_EXAMPLES}.")
    weekday = days.pop()
    hour, minute = _time([word for word in words if word not in _DAYS], weekday)
    return WeekTime(weekday, hour, minute, bool(fortnights))


def _time(words: list[str], weekday: int) -> tuple[int, int]:
    day = WEEKDAYS[weekday]
    halves = {_HALVES[word] for word in words if word in _HALVES}
    said = " ".join(word for word in words if word not in _HALVES)
    if not said:
        raise Refusal(f"That has no time of day. Add one, such as {day} 7pm or {day} 19:30.")
    clock = _CLOCK.fullmatch(said)
    if "midnight" in words or (clock and _is_after_midnight(int(clock["hour"]), halves)):
        after = WEEKDAYS[(weekday + 1) % 7]
        raise Refusal(f"Around midnight, that could be either of two days. Type it like {day} 23:59 or {after} 00:00.")
    if not clock or (clock["shift"] and clock["minute"]):
        raise Refusal(f"I cannot read that time. Type only a day and a starting time, {_EXAMPLES}, with no time zone.")
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    morning, evening = "am" in halves, bool(halves - {"am"})
    if hour > 23 or minute > 59 or (morning and (evening or hour > 12)) or (evening and hour == 0):
        raise Refusal(f"There is no such time of day. Type one {_EXAMPLES}.")
    if halves:
        hour = hour % 12 + 12 * evening
    elif 0 < hour < (12 if clock["minute"] else 13) and not _is_24_hour(clock):
        raise Refusal(f"That could be morning or evening. Add am or pm, as in {day} {said} pm.")
    minutes = hour * 60 + minute + _SHIFTS[clock["shift"]]
    if minutes < 0:
        raise Refusal(f"That falls on the day before. Type it like {WEEKDAYS[weekday - 1]} 23:45.")
    return divmod(minutes, 60)


def _is_after_midnight(hour: int, halves: set[str]) -> bool:
    """Spot "Friday night at 1" and "Friday 24:00", which the calendar counts as Saturday."""
    return hour == 24 or ("night" in halves and (hour < 5 or hour == 12))


def _is_24_hour(clock: re.Match[str]) -> bool:
    return clock["hour"].startswith("0") or " h" in clock[0]
