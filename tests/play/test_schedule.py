"""`/session schedule` and its buttons."""

import discord
import pytest

from tests.play.scheduling import FRIDAY, HOUR, WEEK, at, number, on_fridays, schedule, stamp


async def test_with_no_schedule_the_command_says_how_to_set_one(wastes):
    shown = await wastes.gm.do("session schedule")
    assert "Sessions start only by hand" in shown
    assert shown.private
    assert not shown.buttons


async def test_setting_one_tells_the_table_and_the_log(wastes):
    told = await on_fridays(wastes.gm)
    assert not told.private
    assert "Fridays at 19:00, Europe/London" in told
    assert f"Next start: {stamp(FRIDAY)}" in told
    assert "The schedule is now: Fridays at 19:00, Europe/London" in await wastes.ann.do("log")

    shown = await wastes.gm.do("session schedule")
    assert shown.private
    assert stamp(FRIDAY) in shown
    assert shown.buttons == ["Skip the next", "Stop"]


async def test_a_new_time_replaces_the_old_and_keeps_the_zone(wastes):
    await on_fridays(wastes.gm, zone="Berlin")
    assert stamp(FRIDAY + 2 * HOUR) in await wastes.gm.do("session schedule", when="fri 22:00")
    await at(wastes, FRIDAY)
    assert number(wastes) == 0


async def test_a_fortnightly_schedule_leaves_out_every_other_week(wastes):
    assert "Every other Friday" in await on_fridays(wastes.gm, every="fortnight")
    numbers = []
    for week in range(4):
        await at(wastes, FRIDAY + week * WEEK)
        await wastes.ann.do("roll physical", dice="3 3")
        numbers.append(number(wastes))
    assert numbers == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("options", "shown", "later"),
    [
        ({"when": "Friday 8pm"}, "Every other Friday", 2 * WEEK + HOUR),
        ({"when": "Friday 8pm", "every": "fortnight"}, "Every other Friday", 2 * WEEK + HOUR),
        ({"when": "Friday 7pm", "zone": "Berlin"}, "Every other Friday", 2 * WEEK - HOUR),
        ({"when": "Thursday 7pm"}, "Every other Thursday", 2 * WEEK - 24 * HOUR),
        ({"when": "Friday 8pm", "every": "week"}, "Fridays", WEEK + HOUR),
        ({"every": "week"}, "Fridays", WEEK),
    ],
)
async def test_a_new_time_keeps_the_fortnight_and_its_weeks_unless_asked(wastes, options, shown, later):
    await on_fridays(wastes.gm, every="fortnight")
    wastes.env.backend.clock.advance(4 * 24 * HOUR.total_seconds())
    assert shown in await wastes.gm.do("session schedule", **options)
    assert schedule(wastes).due == FRIDAY + later


async def test_a_new_time_on_the_same_evening_keeps_a_skip(wastes):
    await wastes.gm.press(await on_fridays(wastes.gm), "Skip the next")
    await wastes.gm.do("session schedule", when="Friday 8pm")
    await at(wastes, FRIDAY + HOUR)
    assert number(wastes) == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"when": "Friday 7pm"}, "which time zone"),
        ({"zone": "London"}, "Say when"),
        ({"every": "fortnight"}, "Say when"),
        ({"when": "Friday at 7", "zone": "London"}, "morning or evening"),
        ({"when": "Friday 7pm", "zone": "Londn"}, "Did you mean Europe/London"),
        ({"when": "Friday 7pm", "event": "Game night"}, "either event or when"),
        ({"event": "Game night"}, "no event called"),
    ],
)
async def test_bad_options_are_refused_with_their_cause(wastes, options, cause):
    await wastes.gm.refused(wastes.gm.do("session schedule", **options), cause)


async def test_zones_are_suggested_to_a_gm_only(wastes):
    assert (await wastes.gm.suggest("session schedule", "zone", "new y"))["America/New York"] == "America/New_York"
    assert not await wastes.ann.suggest("session schedule", "zone", "new y")


async def test_nobody_but_its_gm_can_see_set_or_press(wastes):
    stranger = wastes.user("dan", channel=wastes.guild.create_text_channel("other"))
    await stranger.do("campaign create", game="wastes", name="Other")
    running, skipping = await on_fridays(wastes.gm), await on_fridays(wastes.gm)
    await wastes.gm.press(skipping, "Skip the next")
    for user in (wastes.ann, stranger.at(wastes.channel)):
        await user.refused(user.do("session schedule"), "Only a GM")
        await user.refused(on_fridays(user), "Only a GM")
        for card, label in ((running, "Skip the next"), (running, "Stop"), (skipping, "Don’t skip")):
            await user.refused(user.press(card, label), "Only a GM")


async def test_a_channel_where_the_bot_cannot_post_is_refused_when_saving(wastes):
    quiet = wastes.guild.create_text_channel(
        "quiet", overwrites={wastes.guild.me: discord.PermissionOverwrite(send_messages=False)}
    )
    gm = wastes.gm.at(quiet)
    await gm.refused(on_fridays(gm), "No campaign is linked to this channel")
    await gm.do("campaign link")
    await gm.refused(on_fridays(gm), "I need Send Messages")


async def test_an_archived_campaign_takes_no_schedule(wastes):
    await wastes.gm.do("campaign archive")
    await wastes.gm.refused(on_fridays(wastes.gm), "archived")


async def test_a_skip_calls_off_one_start_and_the_table_is_told(wastes):
    await on_fridays(wastes.gm)
    skipped = await wastes.gm.press(await wastes.gm.do("session schedule"), "Skip the next")
    assert f"Skipped: {stamp(FRIDAY)}" in skipped
    assert f"Next start: {stamp(FRIDAY + WEEK)}" in skipped
    assert "The next automatic start will be skipped." in wastes.posts()[-1]

    await at(wastes, FRIDAY)
    assert number(wastes) == 0
    await at(wastes, FRIDAY + WEEK)
    assert number(wastes) == 1


async def test_a_skip_can_be_taken_back(wastes):
    card = await on_fridays(wastes.gm)
    await wastes.gm.press(card, "Skip the next")
    await wastes.gm.press(card, "Don’t skip")
    await at(wastes, FRIDAY)
    assert number(wastes) == 1


async def test_last_weeks_skip_button_does_not_skip_this_week(wastes):
    card = await on_fridays(wastes.gm)
    await at(wastes, FRIDAY)
    await wastes.gm.refused(wastes.gm.press(card, "Skip the next"), "no longer the next start")


async def test_a_stopped_schedule_starts_nothing(wastes):
    card, copy = await on_fridays(wastes.gm), await wastes.gm.do("session schedule")
    assert "only by hand" in await wastes.gm.press(card, "Stop")
    await wastes.gm.refused(wastes.gm.press(copy, "Stop"), "no schedule")
    await at(wastes, FRIDAY)
    assert (number(wastes), schedule(wastes)) == (0, None)
