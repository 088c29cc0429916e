"""Time zones, found by their IANA name, a city, a country or an everyday abbreviation."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from rules.refusal import Refusal

MAX_MATCHES = 25
_MAX_TYPED = 64

# Offered before anything is typed, and ranked first afterwards. Beside each is what else people call it.
# A name given to two zones is asked about. IANA's own EST, MST and GMT are shadowed on purpose: they never change
# their clocks, which is seldom what someone who types them means.
_COMMON = {
    "America/New_York": "et, est, edt, eastern, nyc, boston, philadelphia, washington dc, atlanta, miami",
    "America/Chicago": "ct, cst, cdt, central, dallas, houston, austin, minneapolis",
    "America/Denver": "mt, mst, mdt, mountain, salt lake city",
    "America/Los_Angeles": "pt, pst, pdt, pacific, la, san francisco, san diego, seattle, las vegas",
    "Europe/London": "gmt, bst, uk, united kingdom, britain, england, scotland, wales, edinburgh, manchester",
    "Europe/Berlin": "cet, cest, central european, germany, munich, hamburg",
    "Europe/Paris": "",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Dublin": "ist",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "America/Toronto": "ottawa, montreal",
    "America/Phoenix": "mst, arizona",
    "America/Mexico_City": "",
    "America/Sao_Paulo": "brt, rio de janeiro, brasilia",
    "Africa/Johannesburg": "sast, cape town",
    "Asia/Kolkata": "ist, delhi, new delhi, mumbai, bengaluru, bangalore",
    "Asia/Singapore": "sgt",
    "Asia/Shanghai": "cst, china, beijing",
    "Asia/Tokyo": "jst, osaka",
    "Australia/Perth": "awst",
    "Australia/Brisbane": "aest",
    "Australia/Sydney": "aest, aedt, canberra",
    "Pacific/Auckland": "nzst, nzdt, new zealand, wellington",
    "UTC": "utc",
}


@cache
def zone_names() -> frozenset[str]:
    """Return every zone's IANA name. The list is the tzdata package's, so it does not depend on the host."""
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}


def find_zone(typed: str) -> str:
    """Return the IANA name of the one zone that was meant, or refuse with the nearest."""
    key = _folded(typed)
    found = _index().get(key, [])
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"That could be several time zones, such as {' or '.join(found[:5])}. Pick one.")
    if re.fullmatch(r"(utc|gmt)? ?[+-]? ?[\d ]+", key):
        raise Refusal("An offset does not follow daylight saving. Type a city in your time zone, such as Berlin.")
    near = matching_zones(typed)[:3] if key else []
    fix = f"Did you mean {' or '.join(near)}?" if near else "Type a large city in it, such as London or New York."
    raise Refusal(f"I do not know that time zone. {fix}")


def matching_zones(typed: str) -> list[str]:
    """Return the zones to offer for what has been typed so far, likeliest first."""
    key, index = _folded(typed), _index()
    if not key:
        return list(_COMMON)[:MAX_MATCHES]
    names = sorted(
        (name for name in index if key in name),
        key=lambda name: (name != key, f" {key}" not in f" {name}", index[name][0] not in _COMMON, name),
    )
    names = names or get_close_matches(key, index, n=5, cutoff=0.75)
    return list(dict.fromkeys(zone for name in names for zone in index[name]))[:MAX_MATCHES]


def _folded(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.strip()[:_MAX_TYPED]).casefold().replace("−", "-")
    text = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Cf") and c not in ".'’")
    # A sign before a digit stays: Etc/GMT+2 and Etc/GMT-2 are four hours apart.
    text = " ".join(re.findall(r"[+-]\d+|[^\W_]+", text))
    return re.sub(r"( standard| daylight)? time( ?zone)?$", "", text)


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _index() -> dict[str, list[str]]:
    """Map each folded name to the zones it may mean. Each later kind of name replaces the earlier ones."""
    countries = {row[0]: row[1] for row in _table("iso3166.tab")}
    current = {row[2]: countries[row[0]] for row in _table("zone.tab")}
    places = sorted(zone for zone in zone_names() if "/" in zone and not zone.startswith("Etc/"))
    kinds = (
        [(zone.rpartition("/")[2], zone) for zone in places],
        [(zone, zone) for zone in zone_names()],
        [(country, zone) for zone, country in current.items()],
        [(zone.rpartition("/")[2], zone) for zone in current],
        [(name, zone) for zone, names in _COMMON.items() for name in names.split(", ") if name],
    )
    index: dict[str, list[str]] = {}
    for kind in kinds:
        layer: dict[str, list[str]] = {}
        for name, zone in sorted(kind, key=lambda pair: (pair[1] not in _COMMON, pair[1])):
            layer.setdefault(_folded(name), []).append(zone)
        index |= layer
    return index
