"""Time zones, found by their IANA name, a city, a country, an everyday name or an offset."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from rules.language import ENGLISH, Language
from rules.messages import Wording, _, either
from rules.refusal import Ambiguous, Reading, Refusal
from rules.schedule.zone_index import COMMON, clock_rule, folded, index, zone_names

MAX_MATCHES = 25
_MAX_READINGS = 5
_MAX_TYPED = 100
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?(00|30|45))?(?: all year)?")
_FIXED = re.compile(r"Etc/GMT([+-][1-9]\d?)")
# Any winter and summer that only today's rules reach.
_SEASONS = [datetime(2100, month, 1, tzinfo=UTC) for month in (1, 7)]


def zone_label(zone: str) -> Wording:
    """Return how to show a zone. IANA signs its fixed ones backwards: Etc/GMT-2 is two hours ahead."""
    fixed = _FIXED.fullmatch(zone)
    return _("UTC{offset} all year", offset=f"{-int(fixed[1]):+}") if fixed else zone


def find_zone(typed: str, language: Language = ENGLISH) -> str:
    """Return the IANA name of the one zone that was meant, or ask which."""
    found = zones_called(typed)
    if len(found) == 1:
        return found[0]
    near = found[:_MAX_READINGS] or (matching_zones(typed, language)[:3] if folded(typed) else [])
    if not near:
        raise Refusal(_("I do not know that time zone. Type a large city in it, such as London or New York."))
    names = either([zone_label(each) for each in near])
    problem = (
        _("That could be several time zones, such as {names}. Pick one.", names=names)
        if found
        else _("I do not know that time zone. Did you mean {names}?", names=names)
    )
    raise Ambiguous(problem, typed, [Reading(zone_label(zone), zone) for zone in near])


def zones_called(typed: str) -> list[str]:
    """Return the zones that the whole text names. Several names, as in "Paris, France", must agree."""
    if len(typed.strip()) > _MAX_TYPED:
        return []
    if found := _named(typed):
        return found
    words = folded(typed).split()
    in_two = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    for parts in (_parts(typed), *in_two):
        offsets = {offset for part in parts if (offset := _offset(part)) is not None}
        named = [_any_named(part) for part in parts if _offset(part) is None]
        if named and all(named):
            agreed = set.intersection(*({clock_rule(zone) for zone in zones} for zones in named))
            if found := [zone for zone in named[0] if clock_rule(zone) in agreed and offsets <= _offsets(zone)]:
                return found
    return []


def matching_zones(typed: str, language: Language = ENGLISH) -> list[str]:
    """Return the zones to offer for what has been typed so far, likeliest first."""
    if not (key := folded(typed)):
        return list(COMMON)[:MAX_MATCHES]
    found = zones_called(typed)
    if _offset(typed) is not None or (found and typed.casefold().endswith(" time")):  # Nothing more is to come.
        return found[:MAX_MATCHES]
    known = index()
    # Unless IANA's own name is being typed, "GMT+" must not lead to Etc/GMT+2, which is behind.
    names = [name for name in known if f" {key}" in f" {name}" and (key[:3] == "etc" or name[:3] != "etc")]
    names.sort(key=lambda name: (known[name][0] not in COMMON, name))
    found = found + [zone for name in names for zone in known[name]]
    # A language's own names are only offered: its "Granada" is Grenada.
    places = language.places.items()
    found += [zone for name, english in places if folded(name).startswith(key) for zone in zones_called(english)]
    return list(dict.fromkeys(found or _near(typed)))[:MAX_MATCHES]


def _near(typed: str) -> list[str]:
    """Return the zones of any part that is known, or else of a name that is only a slip away."""
    parts = [zone for part in _parts(typed[:_MAX_TYPED]) for zone in _any_named(part)]
    key = folded(typed)
    alike = [name for name in index() if abs(len(name) - len(key)) <= 1 and not re.search(r"\d", name)]
    return parts or [zone for name in get_close_matches(key, alike, cutoff=0.8) for zone in index()[name]]


def _parts(typed: str) -> list[str]:
    return [part for part in re.split(r"[,;/|()\[\]]| - ", unicodedata.normalize("NFKC", typed)) if folded(part)]


def _any_named(part: str) -> list[str]:
    """Read a name, or a list such as "US & Canada"."""
    listed = [_named(name) for name in re.split(r"(?i)&|\band\b", part)]
    return _named(part) or ([zone for zones in listed for zone in zones] if all(listed) else [])


def _named(typed: str) -> list[str]:
    if (offset := _offset(typed)) is None:
        return index().get(folded(typed), [])
    hours, minutes = divmod(offset, timedelta(hours=1))
    if minutes:  # IANA has fixed zones for whole hours only.
        places = dict.fromkeys([*COMMON, *sorted(zone_names())])
        alike = {clock_rule(zone): zone for zone in reversed(places) if "/" in zone and offset in _offsets(zone)}
        return [zone for zone in places if zone in alike.values()]
    return [zone for zone in [f"Etc/GMT{-hours:+}" if hours else "UTC"] if zone in zone_names()]


def _offset(typed: str) -> timedelta | None:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", " ".join(typed.split())).casefold())
    if not (offset := _OFFSET.fullmatch(text.strip("()[]. "))):
        return None
    return int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))


def _offsets(zone: str) -> set[timedelta | None]:
    return {moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in _SEASONS}
