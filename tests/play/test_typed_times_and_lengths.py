"""Times, zones and lengths as people type them, from the command to what is stored."""

from datetime import timedelta

import pytest

from rules.wastes.state import Hometown
from tests.play.scheduling import FRIDAY, HOUR, on_fridays, schedule, stamp


@pytest.mark.parametrize(("typed", "label", "late"), [("GMT+2", "UTC+2 all year", -2), ("GMT-5", "UTC-5 all year", 5)])
async def test_the_pickers_offer_for_an_offset_keeps_its_sign(wastes, typed, label, late):
    offered = await wastes.gm.suggest("session schedule", "zone", typed)
    assert list(offered) == [label]
    told = await on_fridays(wastes.gm, zone=offered[label])
    assert f"Fridays at 19:00, {label}" in told
    assert stamp(FRIDAY + late * HOUR) in told


async def test_a_range_starts_at_its_start(wastes):
    for when in ("Friday 7pm ~ 10pm", "Friday 7pm, 11pm", "Friday 19〜22", "every week on Friday at 7pm"):
        assert stamp(FRIDAY) in await on_fridays(wastes.gm, when=when)


@pytest.mark.parametrize(("when", "late"), [("Friday 7pm EST", 5), ("<t:1799434800:F>", 0)])
async def test_a_time_that_holds_its_zone_needs_no_other(wastes, when, late):
    assert stamp(FRIDAY + late * HOUR) in await wastes.gm.do("session schedule", when=when)


async def test_a_zone_goes_by_its_everyday_names(wastes):
    for typed, zone in {
        "Paris, France": "Europe/Paris",
        "CET/CEST": "Europe/Berlin",
        "British Summer Time": "Europe/London",
        "Eastern Time (US & Canada)": "America/New_York",
        "AKST": "America/Anchorage",
        "South Korea": "Asia/Seoul",
        "Holland": "Europe/Amsterdam",
    }.items():
        assert list((await wastes.gm.suggest("session schedule", "zone", typed)).values()) == [zone]
        await on_fridays(wastes.gm, zone=typed)
        assert schedule(wastes).weekly.zone == zone


async def test_biweekly_and_then_an_unclear_zone_are_each_settled_with_a_button(wastes):
    gm = wastes.gm
    often = await gm.refused(gm.do("session schedule", when="biweekly on Friday 7pm MST"), "twice a week")
    assert often.buttons == ["Every other Friday 19:00", "Fridays 19:00"]
    where = await gm.refused(gm.press(often, "Every other Friday 19:00"), "several time zones")
    await gm.press(where, "America/Phoenix")
    assert schedule(wastes).weekly.next_after(FRIDAY + 7 * HOUR) == FRIDAY + timedelta(days=14, hours=7)


async def test_a_slip_in_the_zone_option_is_settled_with_a_button(wastes):
    asked = await wastes.gm.refused(on_fridays(wastes.gm, zone="Lundon"), "Did you mean")
    assert stamp(FRIDAY) in await wastes.gm.press(asked, "Europe/London")


@pytest.mark.parametrize(
    ("typed", "length"),
    [("50 miles to the north", "50 miles"), ("16 feet of space", "16 ft"), ("30 ft (9 m)", "30 ft")],
)
async def test_a_length_is_read_in_a_roll_and_for_a_hometown(wastes, typed, length):
    assert length in await wastes.ann.do("create-space", amount=typed, target="the well", dice="3 3")
    await wastes.gm.do("gm hometown", name="Far Well", distance=typed)
    assert [str(town.distance) for town in wastes.stored().all(Hometown) if town.name == "Far Well"] == [length]


async def test_two_lengths_that_disagree_are_asked_about_before_any_dice(wastes):
    ann = wastes.ann
    asked = await ann.refused(ann.do("create-space", amount="30 ft (90 m)", target="the well"), "more than one length")
    assert asked.buttons == ["30 ft", "90 m"]
    wastes.load(3, 3)
    assert "90 m" in await ann.press(asked, "90 m")
