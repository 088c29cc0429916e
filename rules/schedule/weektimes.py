"""A day of the week and a time of day, perhaps with a zone and how often, as people type them."""

import re
import unicodedata
from datetime import UTC, datetime
from typing import NamedTuple

from rules.language import ENGLISH, Language
from rules.messages import Wording, _, joined, sentences
from rules.refusal import Ambiguous, Reading, Refusal, require
from rules.schedule import times_of_day
from rules.schedule.times_of_day import DAY, EXAMPLES, read_time
from rules.schedule.zones import zones_called
from rules.typed import clean_text

WEEKDAYS = (_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday"), _("Friday"), _("Saturday"), _("Sunday"))

EACH_WEEK = (_("Mondays"), _("Tuesdays"), _("Wednesdays"), _("Thursdays"), _("Fridays"), _("Saturdays"), _("Sundays"))
EVERY_OTHER = (
    _("Every other Monday"),
    _("Every other Tuesday"),
    _("Every other Wednesday"),
    _("Every other Thursday"),
    _("Every other Friday"),
    _("Every other Saturday"),
    _("Every other Sunday"),
)
_DAYS = {
    spelling: number
    for number, day in enumerate(map(str, WEEKDAYS))
    for spelling in (f"{day.lower()}s", *(day.lower()[:end] for end in range(2, len(day) + 1)))
} | {"weds": 2}
_FILLER = {"at", "on", "every", "each", "in", "the", "from", "this", "next", "oclock", "sharp", "starting", "starts"}
_BIWEEKLY = re.compile(r"\bbi[- ]?weekly\b")
_FORTNIGHT = re.compile(
    r"\b(every (other|second)( week)?|every (2|two) weeks|(once a )?fortnight(ly)?|alternat(e|ing)( weeks)?)\b"
)
_WEEK = re.compile(r"\b((every|each|once a|once per) week|weekly)\b")
_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_WORD = re.compile(r"[^\W\d_]+")
_OFFSET = re.compile(r" ?[+−–-] ?\d+(?:[:.]\d+)?(?![\d:.]*\s*[ap]m?\b)(?: all year)?")


class WeekTime(NamedTuple):
    """What was typed. Monday is 0, and `fortnightly` is for words such as "every other"."""

    weekday: int
    hour: int
    minute: int
    fortnightly: bool
    weekly: bool = False
    """Whether the words ask for every week."""
    zone: str = ""
    """The words that name a zone."""
    moment: datetime | None = None
    """A pasted timestamp. The day and time above are then in UTC."""

    @property
    def label(self) -> Wording:
        days = EVERY_OTHER if self.fortnightly else EACH_WEEK if self.weekly else WEEKDAYS
        time = f"{self.hour:02}:{self.minute:02}"
        return joined([days[self.weekday], _("{time} am", time=time) if 0 < self.hour < 12 else time])

    def __str__(self) -> str:
        """Return text that reads as exactly this."""
        often = "Every other " if self.fortnightly else "Weekly on " if self.weekly else ""
        time = f"{WEEKDAYS[self.weekday]} {self.hour:02}:{self.minute:02}{' am' if 0 < self.hour < 12 else ''}"
        return f"{often}{f'<t:{self.moment.timestamp():.0f}>' if self.moment else time} {self.zone}".strip()


def read_week_time(typed: str, *, fortnightly: bool = False, language: Language = ENGLISH) -> WeekTime:
    """Read one weekday and one time, in either order, and ask about any that could mean two things.

    `fortnightly` says that a fortnight was asked for apart from these words.
    """
    text = unicodedata.normalize("NFKC", clean_text(typed, _("The day and time"), most=100)).casefold()
    text = language.in_english(text, "when")
    text = re.sub(r"(?<![a-z])([ap])\. ?m\b", r"\1m", re.sub("['’`]", "", text))
    text, biweekly = _BIWEEKLY.subn(" ", text)
    text, fortnights = _FORTNIGHT.subn(" ", text)
    text, weeks = _WEEK.subn(" ", text)
    require(
        not (weeks and (fortnights or fortnightly)), _("That says both every week and every fortnight. Say only one.")
    )
    stamps = {int(stamp) for stamp in _TIMESTAMP.findall(text)}
    text, zone = _without_zone(_TIMESTAMP.sub(" ", text))
    if re.search(r"\d(st|nd|rd|th)\b|\d,? +(at +(?!night)\w|from +\d)", text):
        raise Refusal(
            _("That looks like a date. Type only a day of the week and a time, {examples}.", examples=EXAMPLES)
        )
    days = {_DAYS[word] for word in _WORD.findall(text) if word in _DAYS}
    if not stamps and len(days) != 1:
        problem = _("That names more than one day.") if days else _("That has no day of the week.")
        raise Refusal(sentences(problem, _("Type one day and a time, {examples}.", examples=EXAMPLES)))
    if zone and not zones_called(zone):
        raise Refusal(
            _(
                "I cannot read “{zone}” as a time or a time zone. Type a day and a starting time, {examples}.",
                zone=zone,
                examples=EXAMPLES,
            )
        )
    text = _WORD.sub(lambda word: " " if word[0] in _FILLER or word[0] in _DAYS else word[0], text)

    if stamps:
        require(
            len(stamps) == 1 and not days and not re.search(r"\w", text), _("Paste one timestamp, with no other time.")
        )
        moment = datetime.fromtimestamp(stamps.pop(), UTC)
        times, question = times_of_day.Times([moment.weekday() * DAY + moment.hour * 60 + moment.minute])
    else:
        minutes, question = read_time(" ".join(text.split()))
        moment, times = None, [(min(days) * DAY + each) % (7 * DAY) for each in minutes]
    readings = [
        WeekTime(time // DAY, time % DAY // 60, time % 60, bool(fortnights), bool(weeks), zone, moment)
        for time in dict.fromkeys(times)
    ]
    if biweekly and not (fortnights or fortnightly):
        question = _(
            "“Biweekly” can mean every two weeks or twice a week, and a schedule has one day. Which will it be?"
        )
        readings = [each._replace(fortnightly=two, weekly=not two) for two in (True, False) for each in readings]
    if len(readings) > 1:
        labels = (each.label for each in readings)
        raise Ambiguous(question, typed, map(Reading, labels, map(str, readings)))
    return readings[0]


def _without_zone(text: str) -> tuple[str, str]:
    """Take out the stretch from the first word that is no part of a day or a time to the last, with any offset."""
    known = {*_DAYS, *_FILLER, *times_of_day.WORDS}
    others = [word for word in _WORD.finditer(text) if word[0] not in known]
    if not others:
        return text, ""
    start, end = others[0].start(), others[-1].end()
    if offset := _OFFSET.match(text, end):
        require(not re.match(" [−–-] ", offset[0]), times_of_day.OFFSET_OR_END)
        end = offset.end()
    return f"{text[:start]} {text[end:]}", text[start:end]
