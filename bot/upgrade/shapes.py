"""Old records and events as today's JSON: ids and values in place of English. The names here are those of 1.1.0."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from rules.lengths.units import UNITS
from rules.log import Entry, What
from rules.schedule.weektimes import WEEKDAYS
from rules.words import ANONYMOUS, MAX_PROSE, WITHHELD

Json = dict[str, Any]

_NAMED = {
    "outlooks": {name: name.lower() for name in ("Wishful", "Reticent", "Guarded", "Savouring")},
    "roles": {f"the {name}": name.lower() for name in ("Sceptic", "Guide", "Seeker", "Innocent")},
    "specialties": {
        "Animal companion": "companion",
        "Special knowledge": "knowledge",
        "Craft": "craft",
        "Examine things": "examine",
        "Vehicle": "vehicle",
        "Special place": "place",
        "Change yourself": "change",
        "Imbue": "imbue",
        "Shape words": "words",
    },
}
_STATS = ("smart", "steady", "true", "weird", "physical", "social")
_SECTIONS = {"Outlook": "outlooks", "Role": "roles", "Specialty": "specialties"}
_SOURCES = {"Bonus": "gm", "Suffered for it": "suffered"}
_CAUSES = {"created": "play", "paid": "price", "time jump": "time-jump", "set": "correction", "edit": "correction"}
"""What was set is taken for a correction here. `Upgrade` finds which of those were set-up."""
_CANCELLED = {
    "their open roll": "roll",
    "a prompt": "prompt",
    "catching up": "catching-up",
    "a move that was waiting": "waiting-move",
    "an unfinished move, since a child can never be part of it": "child",
    "an unfinished move, since it is off in this campaign": "move-off",
    "an unfinished move, since a PC in it has a new player": "new-player",
}
_SCHEDULE = {
    "running": "resumed",
    "paused, since nobody played": "idle",
    "paused, since its channel is out of reach": "no channel",
    "paused, since its event is gone": "no event",
}
_WEEKLY = re.compile(r"(Every other )?(\w+day)s? at (\d\d):(\d\d), (?:UTC([+-]\d+) all year|(\S+))")
_FIGURE = re.compile(r"([\d,.]+)(?: (million|billion|trillion)| × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]{1,5}))?(?: (.+))?")
_DISPLAY_NAME = re.compile(r"(?<![\w/<])@([^\W\d](?:[\w.-]*\w)?)")
_POWERS = {"million": "6", "billion": "9", "trillion": "12"}
_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def names_the_adult_move(events: object) -> bool:
    """Whether an entry is about that move, its list or its setting. Version 1 did not mark their cards."""
    return '": "weird-sex"' in json.dumps(events)  # Users' own quotes are escaped.


class Reshaper:
    """Reshapes one campaign. Whatever it does not recognise is left for validation to refuse."""

    def __init__(self, records: Iterable[Any]) -> None:
        self._named = {section: dict(names) for section, names in _NAMED.items()}
        self._gms: list[str] = []
        self._players: dict[int, str] = {}
        self._not_users = {"everyone", "here", "deleted-user", "deleted-role"}
        homebrew = []
        for record in records:
            match record:
                case {"type": "Cover", "gms": list(gms)}:
                    self._gms = gms
                case {"type": "Person", "id": int(person), "player": str(player), "name": str(name)}:
                    self._players[person] = player
                    self._not_users.update(name.casefold().split())
                case {"type": "Homebrew", "entry": {"section": str(), "name": str(), "id": str()} as entry}:
                    homebrew.append(entry)
        for entry in sorted(homebrew, key=lambda each: bool(each.get("child"))):  # Of two namesakes, a child's counts.
            self._named.get(entry["section"], {})[entry["name"]] = entry["id"]

    def record(self, record: Any) -> Any:
        match record := _nested(record):
            case {"type": "Hometown"}:
                return _without(record, "moved")
            case {"type": "Picture", "description": str(text), "described_by": by} if text:
                return _without(record, "described_by") | {"description": {"text": text, "by": by}}
            case {"type": "Picture"}:
                return _without(record, "described_by")
        return record

    def events(self, events: Sequence[Any], entry: Entry) -> list[Any]:
        """Return an entry's events."""
        reshaped = [self._event(_nested(event), entry.at) for event in events]
        kinds = {str(event.get("type")) for event in reshaped if isinstance(event, dict)}
        for event in reshaped:
            match event:
                case {"type": "CountChanged", "holder": int(holder)} if not event.get("cause"):
                    theirs = (
                        bool(entry.acted_for) or entry.user not in self._gms or self._players.get(holder) == entry.user
                    )
                    event["cause"] = _cause_of_count(event, kinds, for_the_holder=theirs)
        return reshaped

    def _event(self, event: Any, at: datetime) -> Any:
        match event:
            case {"type": "Changed", "what": str(what)}:
                old, new = (list(event.get(side, ())) for side in ("old", "new"))
                return self._of_a_build(event.get("person", 0), what, old, new) or _changed(event, old, new, at)
            case {"type": "Cancelled", "what": str(what)}:
                return event | {"what": _CANCELLED.get(what, "prompt")}
            case {"type": "Kept", "author": author, "text": text}:
                return _without(event, "author") | (
                    {"text": {"text": self._unnamed(text), "by": author}} if text else {}
                )
            case {"type": "EndingCalled", "costliest": {"title": str(title)} as roll}:
                stat = {"Physical space": "physical", "Social space": "social"}.get(title)  # Only those have a price.
                return event | {"costliest": stat and _without(roll, "title", "version") | {"stat": stat}}
        return event

    def _unnamed(self, text: str) -> str:
        """A kept message had display names in place of its mentions. Nothing says where one with spaces ends."""
        cleared = _DISPLAY_NAME.sub(
            lambda found: found[0] if found[1].casefold() in self._not_users else "@someone", text
        )
        return cleared if len(cleared) <= MAX_PROSE else _DISPLAY_NAME.sub("@", text)

    def _of_a_build(self, pc: int, what: str, old: list[str], new: list[str]) -> Json | None:
        section = _SECTIONS.get(what.removeprefix("next "), "")

        def part(names: list[str]) -> Json:
            if section:
                return {what.lower(): self._named[section].get("".join(names), "")}
            if what == "Specialty details":
                return {"details": {"": names}}
            if what == "stats":
                return {"stats": [stat for name in names if (stat := name.split()[0].lower()) in _STATS]}
            return {"looks": [_slug(name) for name in names if name != WITHHELD]}

        if what.startswith("next ") and section:
            entry = self._named[section].get("".join(new or old))
            awaited = {"type": "RebuildAwaited", "pc": pc, "section": section, "entry": entry, "dropped": not new}
            return awaited if entry else {"type": "Rebuilt", "pc": pc, "old": {}, "new": {}}
        if section or what in ("Specialty details", "stats", "looks"):
            return {"type": "Rebuilt", "pc": pc, "old": part(old), "new": part(new)}
        return None


def _changed(event: Json, olds: list[str], news: list[str], at: datetime) -> Json:
    old, new = "".join(olds), "".join(news)
    match what := event["what"]:
        case "ending":
            return {"type": "EndingTakenBack"}
        case "session number":
            return {"type": "SessionRenumbered", "old": old * old.isdecimal() or 0, "new": new * new.isdecimal() or 0}
        case "stronger stat":
            return {
                "type": "StatChosen",
                "pc": event.get("person"),
                "stronger": "social" if new == "Social" else "physical",
            }
        case "next automatic start":
            return {"type": "ScheduleChanged", "change": "skipped" if new == "skipped" else "unskipped"}
        case "schedule" if not new or new in _SCHEDULE:
            return {"type": "ScheduleChanged", "change": _SCHEDULE.get(new, "stopped")}
        case "schedule":
            return {"type": "ScheduleSet"} | _plan(new, at)
        case _ if _slug(what) in list(What):
            return event | {"what": _slug(what), "old": old, "new": new}
    return {
        "type": "SettingChanged",
        "field": what.replace("-", "_"),
        "old": _value(what, old),
        "new": _value(what, new),
    }


def _plan(shown: str, at: datetime) -> Json:
    if not (found := _WEEKLY.fullmatch(shown)):
        return {"event": {"text": shown.removeprefix("With the event "), "by": ANONYMOUS}}
    weekday, zone = [*map(str, WEEKDAYS)].index(found[2]), found[6] or f"Etc/GMT{-int(found[5]):+}"
    first = at.date() + timedelta(days=(weekday - at.weekday()) % 7)
    fortnight = {"every": 2, "anchor": first.isoformat()} if found[1] else {}
    return {"weekly": {"weekday": weekday, "hour": int(found[3]), "minute": int(found[4]), "zone": zone, **fortnight}}


def _value(setting: str, shown: str) -> object:
    if setting == "usual-jump":
        return shown
    if setting == "nudge-after":
        return int(days) if (days := shown.partition(" ")[0]).isdecimal() else 0
    return shown == "on" if shown in ("on", "off") else _figure(shown)


def _figure(shown: str) -> object:
    """Read back a count or a length as it was shown, which is all that was stored of it."""
    if not (found := _FIGURE.fullmatch(shown)):
        return shown
    power = _POWERS.get(found[2]) or (found[3] or "0").translate(_DIGITS)
    amount = Fraction(Decimal(f"{found[1].replace(',', '')}e{power}"))
    if not found[4]:
        return int(amount)
    unit = next((key for key, each in UNITS.items() if found[4] in (each.one, each.many)), found[4])
    return {"amount": amount, "unit": unit}


def _cause_of_count(event: Json, kinds: set[str], *, for_the_holder: bool) -> str:
    """Release 1.0.0 stored none. An answer to a prompt is taken for set-up here, unless `Upgrade` finds otherwise."""
    others = kinds - {"CountChanged"}
    if "TimeJumped" in others:
        return "time-jump"
    if others == {"StatusChanged"} or "Joined" in others:
        return "set-up"
    if others - {"DistanceStruck"}:
        return "play"
    return "set-up" if for_the_holder and event["new"] == event["old"] + 1 else "correction"


def _nested(data: Any) -> Any:
    """Reshape the values that can be found at any depth, each known by its fields."""
    if isinstance(data, list):
        return [_nested(each) for each in data]
    if not isinstance(data, dict):
        return data
    data = {key: value if key == "details" else _nested(value) for key, value in data.items()}
    match data:
        case {"id": str(offer), "source": source} if not offer.isdecimal():
            return data | {"source": "gift", "name": source}
        case {"source": str(source)}:
            return data | {"source": "answer" if source == WITHHELD else _SOURCES.get(source, source.lower())}
        case {"looks": list(looks), "role": _}:
            return data | {"looks": [_slug(each) for each in looks]}
        case {"cause": str(cause)}:
            return data | {"cause": _CAUSES.get(cause, cause)}
        case {"hometown": site, "one": _, "old": str(old), "new": str(new)}:
            return _without(data, "hometown") | {"site": site, "old": _figure(old), "new": _figure(new)}
    return data


def _slug(name: str) -> str:
    return name.lower().replace(" ", "-")


def _without(data: Json, *keys: str) -> Json:
    return {each: value for each, value in data.items() if each not in keys}
