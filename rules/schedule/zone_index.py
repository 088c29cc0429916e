"""What people call each time zone, gathered from the tzdata and Babel packages on first use."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

# Offered in this order, and preferred where zones share a name. Beside each is only what neither package settles:
# nicknames, cities that no zone is named after, and countries where nearly everyone is in one zone. A name given to
# two zones is asked about.
COMMON = {
    "America/New_York": "nyc, boston, philadelphia, washington dc, atlanta, miami, east coast, east",
    "America/Chicago": "dallas, houston, austin, minneapolis",
    "America/Denver": "salt lake city",
    "America/Los_Angeles": "la, san francisco, san diego, seattle, las vegas, west coast, west",
    "Europe/London": "uk, britain, england, scotland, wales, edinburgh, manchester, gmt, greenwich mean",
    "Europe/Berlin": "central european, munich, hamburg",
    "Europe/Paris": "",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Amsterdam": "holland",
    "Europe/Athens": "",
    "Europe/Moscow": "",
    "America/Toronto": "ottawa",
    "America/Phoenix": "",
    "America/Mexico_City": "",
    "America/Sao_Paulo": "brt, rio de janeiro, east",
    "Africa/Johannesburg": "cape town",
    "UTC": "coordinated universal",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bengaluru, bangalore",
    "Europe/Dublin": "",
    "Asia/Singapore": "sgt",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "osaka",
    "Australia/Perth": "",
    "Australia/Sydney": "",
    "Australia/Brisbane": "",
    "Pacific/Auckland": "new zealand, wellington",
    "Asia/Jerusalem": "",
    "Asia/Seoul": "",
    "Europe/Lisbon": "west",
    "Pacific/Honolulu": "",
}
_MAX_TYPED = 100

Names = Iterable[tuple[str, str]]
"""Pairs of a name and a zone that it may mean."""


@cache
def zone_names() -> frozenset[str]:
    """Return every zone's IANA name. The list is the tzdata package's, so it does not depend on the host."""
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}


@cache
def clock_rule(zone: str) -> str:
    """Return a zone's abbreviations, offset and daylight saving dates: the last line of its file (RFC 8536)."""
    return files("tzdata").joinpath("zoneinfo", zone).read_bytes().split(b"\n")[-2].decode()


def folded(text: str) -> str:
    """Return a name as the index keeps it."""
    text = unicodedata.normalize("NFKD", text.strip()[:_MAX_TYPED]).casefold().replace("−", "-")
    text = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Cf") and c not in ".'’")
    # A sign before a digit stays: Etc/GMT+2 and Etc/GMT-2 are four hours apart.
    text = " ".join(word for word in re.findall(r"[+-]\d+|[^\W_]+", text) if word != "and")
    return re.sub(r"^the |( standard| daylight( savings?)?| summer)? time( ?zone)?$", "", text)


@cache
def index() -> dict[str, list[str]]:
    """Map each folded name to the zones it may mean, best known first. A later kind of name replaces an earlier one."""
    from babel import Locale  # Late, so that start-up does not pay for it.
    from babel.core import get_global

    english, current = Locale("en"), {row[2]: row[0] for row in _table("zone.tab")}
    countries = [*_table("iso3166.tab"), *english.territories.items(), ("US", "US"), ("US", "USA")]
    windows = get_global("windows_zone_mapping")
    # Windows and zone1970.tab each pick one chief city for a region.
    by_fame = [*COMMON, *windows.values(), *(row[2] for row in _table("zone1970.tab")), *sorted(zone_names())]
    rank = {zone: at for at, zone in enumerate(dict.fromkeys(by_fame))}
    places = [zone for zone in zone_names() if "/" in zone and not zone.startswith("Etc/")]

    def grouped(names: Names, *, prefer_common: bool = False) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, zone in sorted((pair for pair in names if pair[1] in zone_names()), key=lambda pair: rank[pair[1]]):
            zones = found.setdefault(folded(name), [])
            outranked = prefer_common and zones and zones[0] in COMMON and zone not in COMMON
            if not outranked and clock_rule(zone) not in map(clock_rule, zones):
                zones.append(zone)
        return found

    return (
        grouped((zone.rpartition("/")[2], zone) for zone in places)
        | grouped([*_long_names(current), *windows.items()], prefer_common=True)
        | grouped((english.time_zones.get(zone, {}).get("city", zone), zone) for zone in current)
        | grouped((zone, zone) for zone in zone_names())
        # IANA's own EST and MST are shadowed on purpose: they never change their clocks, which is seldom meant.
        | grouped(_abbreviations(current), prefer_common=True)
        | grouped((name, zone) for code, name in countries for zone in current if current[zone] == code)
        | grouped((zone.rpartition("/")[2], zone) for zone in current)
        | grouped((name, zone) for zone, names in COMMON.items() for name in names.split(", ") if name)
    )


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _abbreviations(zones: Iterable[str]) -> Names:
    return [(name, zone) for zone in zones for name in re.findall("[A-Za-z]{3,}", clock_rule(zone))]


def _long_names(zones: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield names that zones share, such as Central Time, each for the zone that Windows gives it to if it does."""
    from babel import Locale
    from babel.core import get_global

    shared, windows = Locale("en").meta_zones, get_global("windows_zone_mapping")
    groups = get_global("meta_zones")
    for zone in zones:
        styles = shared.get(groups.get(zone), {})
        names = [name for style in styles.values() for name in style.values()]
        theirs = [windows[name] for name in names if name in windows]
        chief = next((each for each in theirs if groups.get(each) == groups[zone]), zone)
        yield from ((name, chief) for name in names)
