import subprocess
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Ambiguous, Refusal
from rules.schedule.zone_index import clock_rule, zone_names
from rules.schedule.zones import find_zone, matching_zones, zone_label


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/LONDON", "Europe/London"),
        (" new york ", "America/New_York"),
        ("America/New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("St. John’s", "America/St_Johns"),
        ("istanbul", "Europe/Istanbul"),
        ("India", "Asia/Kolkata"),
        ("EST", "America/New_York"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("utc", "UTC"),
        ("etc/gmt-2", "Etc/GMT-2"),
        ("Paris, France", "Europe/Paris"),
        ("paris france", "Europe/Paris"),
        ("CET/CEST", "Europe/Berlin"),
        ("British Summer Time", "Europe/London"),
        ("Central European Summer Time", "Europe/Berlin"),
        ("Eastern Time (US & Canada)", "America/New_York"),
        ("(GMT-08:00) Pacific Time (US & Canada)", "America/Los_Angeles"),
        ("Central Time", "America/Chicago"),
        ("MT", "America/Denver"),
        ("CST (China)", "Asia/Shanghai"),
        ("AKST", "America/Anchorage"),
        ("KST", "Asia/Seoul"),
        ("HST", "Pacific/Honolulu"),
        ("South Korea", "Asia/Seoul"),
        ("Holland", "Europe/Amsterdam"),
        ("the Netherlands", "Europe/Amsterdam"),
        ("Germany", "Europe/Berlin"),
        ("Türkiye", "Europe/Istanbul"),
        ("Trinidad and Tobago", "America/Port_of_Spain"),
    ],
)
def test_a_zone_is_found_by_name_city_country_or_abbreviation(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("Lundon", "Did you mean Europe/London"),
        ("IST", "Asia/Kolkata, Europe/Dublin or"),
        ("United States", "several time zones"),
        ("GMT+15", "do not know"),
        ("UTC+5:30", "such as Asia/Kolkata"),
        ("Paris, Texas", "do not know"),
        ("London, Canada", "Europe/London, America/Toronto or"),
        ("(GMT+9) London", "Did you mean"),
        ("AEST", "Australia/Sydney or Australia/Brisbane"),
        ("east", "America/New_York or America/Sao_Paulo"),
        ("", "large city"),
        ("../../zones", "do not know"),
    ],
)
def test_an_unclear_zone_is_refused_with_a_way_forward(typed, fix):
    with pytest.raises(Refusal, match=fix):
        find_zone(typed)


def test_suggestions_put_the_likeliest_zone_first():
    assert {"America/New_York", "Europe/London", "UTC"} <= set(matching_zones(""))
    assert matching_zones("lon")[0] == "Europe/London"
    assert matching_zones("los an")[0] == "America/Los_Angeles"
    assert len(matching_zones("a")) == 25


def test_every_zone_that_is_suggested_means_itself_when_picked():
    offered = {zone for name in zone_names() for zone in matching_zones(name)[:1]}
    assert len(offered) > 500
    assert [zone for zone in offered if find_zone(zone) != zone] == []


@pytest.mark.parametrize("form", ["GMT{:+}", "utc {:+}", "UTC{:+03}:00", "{:+03}00", "(UTC{:+})"])
def test_an_offset_keeps_its_sign_whether_typed_picked_or_sent_back_as_its_label(form):
    for hours in range(-12, 15):
        [offered] = matching_zones(form.format(hours))
        assert datetime(2026, 7, 1, tzinfo=ZoneInfo(offered)).utcoffset() == timedelta(hours=hours)
        assert find_zone(form.format(hours)) == find_zone(str(zone_label(offered))) == offered


def test_an_offset_half_typed_is_offered_no_zone_of_the_opposite_sign():
    assert not [zone for typed in ("gm", "GMT", "GMT+", "GMT-") for zone in matching_zones(typed) if "Etc" in zone]


@pytest.mark.parametrize("typed", ["Portland", "Texas", "Ohio", "Bavaria", "Narnia", "South Dakota"])
def test_an_unknown_place_gets_no_wild_suggestion(typed):
    assert matching_zones(typed) == []


def test_every_place_that_iana_names_keeps_its_own_clock():
    assert [z for z in zone_names() if "/" in z and clock_rule(find_zone(z)) != clock_rule(z)] == []


def test_each_reading_of_an_unclear_zone_means_only_itself():
    with pytest.raises(Ambiguous) as asked:
        find_zone(" CST")
    assert asked.value.typed == " CST"
    meant = [find_zone(reading.text) for reading in asked.value.readings]
    assert meant == ["America/Chicago", "America/Mexico_City", "Asia/Shanghai"]


def test_babel_is_not_loaded_until_a_zone_is_typed():
    code = "import sys, bot.client; sys.exit('babel' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


@settings(deadline=None)
@given(st.text())
def test_any_text_is_a_zone_or_a_refusal(typed):
    offered = matching_zones(typed)
    assert len(offered) <= 25
    assert set(offered) <= zone_names()
    with suppress(Refusal):
        assert find_zone(typed) == offered[0]
