"""A time of day as people type it, alone or as the start of a range."""

import re
from typing import NamedTuple

from rules.messages import Message, _
from rules.refusal import Refusal, require

DAY = 24 * 60
EXAMPLES = _("such as Friday 7pm or Friday 19:30")
OFFSET_OR_END = _("That could be an offset or an end time. Type an offset like UTC-5, or leave out the end.")

_LONGEST_RANGE = 12 * 60
_USUAL_RANGE = 8 * 60
_HALVES = {"am": "am", "a": "am", "pm": "pm", "p": "pm"} | {
    word + plural: half
    for word, half in {"morning": "am", "afternoon": "pm", "evening": "pm", "night": "night"}.items()
    for plural in ("", "s")
}
_HOURS = "one two three four five six seven eight nine ten eleven twelve"
_SPOKEN = {word: str(hour) for hour, word in enumerate(_HOURS.split(), 1)} | {"fifteen": "15", "thirty": "30"}
_SPOKEN |= {"noon": "12 pm", "midday": "12 pm", "midnight": "24:00"}
_SHIFTS = {"half past": 30, "half": 30, "quarter past": 15, "quarter to": -15, None: 0}
_UNTIL = {"to", "til", "till", "until", "thru", "through", *"-‐–—−~〜→"}
_CLOCK = re.compile(
    r"(?:(?P<shift>half past|half|quarter past|quarter to) )?"
    r"(?P<hour>[0-9]{1,2})(?:(?P<gap>[:. ]| h )?(?P<minute>[0-9]{2})(?:(?<! \d\d):00)?)?(?: h| hrs)?"
)
_TWO_TIMES = re.compile(
    r"(?P<start>\D*\d[\d:.]*(?: h \d\d)?(?: (?!to\b)\w+)*?) (?P<mark>to|[-,])(?: [-,])* (?P<end>.*\d.*)"
)

WORDS = {*_HALVES, *_SPOKEN, *_UNTIL, "half", "past", "quarter", "h", "hrs"}
"""Every word that can be part of a time."""


class Times(NamedTuple):
    """What a time may mean, in minutes from the start of the day, and what to ask if that is more than one thing."""

    minutes: list[int]
    question: Message = _("When is the start?")


def read_time(text: str) -> Times:
    """Read lower-case text that holds a time or a range and nothing else."""
    said = _tidied(text)
    if not re.search(r"\d", said):
        raise Refusal(_("That has no time of day. Add one, {examples}.", examples=EXAMPLES))
    if re.search(r"\d.*/.*\d", text):
        raise Refusal(_("That looks like a date. Type only a day and a starting time, {examples}.", examples=EXAMPLES))
    # 19:00+02:00, "7pm -8" and 19:00-05:00
    require(not re.search(r"\d.*(\+ ?\d|[^ ] [-−]\d[\d:]*$|\d[-−]0[4-9]:?00$)", text), OFFSET_OR_END)
    two = _TWO_TIMES.fullmatch(said)
    # After a bare number, a comma may only lead to its minutes: "Friday 15, 7pm" holds a date.
    is_range = two and (two["mark"] != "," or not re.search(r"(?<![\d:.])(?<!h )\d\d?$", two["start"]))
    times = _range(two["start"], two["mark"], two["end"]) if two and is_range else _one(said)
    first = times.minutes[0]
    # The calendar counts "Friday night at 1" and "Friday 24:00" as Saturday, but whoever typed them may not.
    if first >= DAY or (first < 5 * 60 and re.search(r"\bnight", said)):
        return Times([first % DAY + DAY, first % DAY], _("Around midnight, that could be either of two days."))
    return times


def _tidied(text: str) -> str:
    """Return digits, words and marks with one space between them. A mark is "to", a dash or, for any other, a comma."""
    text = re.sub(r"\ba (?=quarter)|\b(12(:00)?|twelve) ?(?=noon|midday|midnight)", "", text)
    text = re.sub(r"(?<=[a-z])-(?=thirty|fifteen|past)|(?<=quarter)-|(?<=past)-|(?<=-to)-", " ", text)
    text = re.sub(r"(?<=\d)h (\d\d)(?![\d:.]| ?[hap])", r" \1h", text)  # "19h 22" is as unclear as "19 22".
    text = re.sub(r"(?<=\d)h (?=\d)", "h, ", text)
    tokens = re.findall(r"\d+(?:[:.]\d+)*|[^\W\d_]+|\S", re.sub(r"(?<=\d) ?: ?(?=\d\d\b|\d\d[ap])", ":", text))
    marks = {token: "to" if token.isalpha() else "-" for token in _UNTIL}
    said = " ".join(marks.get(token) or _SPOKEN.get(token, token if token[0].isalnum() else ",") for token in tokens)
    # Two whole times with nothing between them: "7pm 10pm", "19:00 22:00", "19h 22h".
    return re.sub(r"(\d [ap]m?|[:.]\d\d|\d{4}|\d h(?= \d+ h)) (?=\d)", r"\1 , ", said)


def _one(said: str) -> Times:
    words = [word for word in said.split() if word not in ("-", ",")]
    halves = {_HALVES[word] for word in words if word in _HALVES}
    clock = _CLOCK.fullmatch(" ".join(word for word in words if word not in _HALVES))
    if not clock or (clock["shift"] and clock["minute"]) or re.search(r"\d (?:[a-z]{2,}|[ap]) .*\d", " ".join(words)):
        raise Refusal(_("I cannot read that time. Type only a day and a starting time, {examples}.", examples=EXAMPLES))
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    morning, evening = "am" in halves, bool(halves - {"am"})
    if "night" in halves and (hour < 5 or hour == 12):
        morning, evening = True, False
    if hour > 24 or minute > 59 or (morning and (evening or hour > 12)) or (evening and hour == 0):
        raise Refusal(_("There is no such time of day. Type one {examples}.", examples=EXAMPLES))
    is_24_hour = clock["hour"].startswith("0") or "h" in words or "hrs" in words
    if halves and hour <= 12:
        hours = [hour % 12 + 12 * evening]
    elif 0 < hour < (12 if clock["minute"] else 13) and not is_24_hour:
        hours = [hour % 12 + 12, hour % 12]
    else:
        hours = [hour]
    minutes = [each * 60 + minute + _SHIFTS[clock["shift"]] for each in hours]
    if minutes[0] < 0:
        raise Refusal(_("That falls on the day before. Name that day, and type the time like 23:45."))
    if clock["gap"] == " " and hour < minute <= (12 if hour <= 12 and halves else 24) and clock["minute"][0] != "0":
        on_the_hour = [each * 60 for each in hours]
        return Times(on_the_hour + minutes, _("The second number could be the minutes or the end. When is the start?"))
    return Times(minutes, _("That could be morning or evening. Add am or pm."))


def _range(start: str, mark: str, end: str) -> Times:
    """Return the start, once the end has been checked against it. The end may say which half of the day is meant."""
    starts, ends = _one(start), _one(end).minutes
    bare = re.fullmatch(r"\D*(\d\d?)", start)
    lengths = {each: min((until - each - 1) % DAY + 1 for until in ends) for each in starts.minutes}
    usual = [each for each, length in lengths.items() if length <= _USUAL_RANGE]
    if mark == "to" and bare and int(bare[1]) in (5, 10, 20) and not re.search(r"\d\d\d|[:.]", end):
        before = [until - int(bare[1]) for until in ends]
        return Times(
            before + (usual or starts.minutes),
            _("That could be a range, or some minutes before the hour. When is the start?"),
        )
    is_date = bare and int(bare[1]) > 12 and re.search(r"[:.]|\b[ap]m?\b", end)  # Friday 15 - 7pm
    if is_date or min(lengths.values()) > _LONGEST_RANGE:
        raise Refusal(
            _(
                "That looks like a date, or too long a range. Type a day and a starting time, {examples}.",
                examples=EXAMPLES,
            )
        )
    return starts._replace(minutes=usual or starts.minutes)
