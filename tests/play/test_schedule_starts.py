"""Sessions that start at a weekly time."""

import asyncio
import re
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import discord
import pytest

from rules.haunted.distances import gap_between
from tests.play.scheduling import FRIDAY, HOUR, MINUTE, WEEK, at, number, on_fridays, ready_for_a_jump, schedule


@pytest.fixture
async def weekly(haunted):
    await on_fridays((await ready_for_a_jump(haunted)).gm)
    return haunted


def jumps(server, campaign=1):
    pair = server.id_of("Mara", campaign), server.id_of("Theo", campaign)
    return gap_between(server.stored(campaign), *pair).count - 1


def announcements(server, channel=None):
    return [post for post in server.posts(channel) if re.search(r"^Session \d+$", post.text, re.MULTILINE)]


async def another_campaign(server, name="Other"):
    gm = server.gm.at(server.guild.create_text_channel(name.lower()))
    await gm.do("campaign create", game="wastes", name=name)
    await on_fridays(gm)
    return gm


async def test_a_start_recaps_jumps_and_asks_each_player(weekly):
    await at(weekly, FRIDAY - MINUTE)
    assert number(weekly) == 1

    await at(weekly, FRIDAY)
    recap, card = weekly.posts()[-2:]
    assert "Session 1: the recap" in recap
    assert "1 roll." in recap
    assert "Session 2" in card
    assert "Time passes: three weeks" in card
    assert card.pings == {weekly.ann.id, weekly.ben.id, weekly.cat.id}
    assert jumps(weekly) == 1
    assert "Write a Distance" in await weekly.ben.press(card, "Answer mine")


async def test_with_no_usual_span_one_is_drawn(weekly):
    await weekly.gm.do("campaign settings", setting="usual-jump", value="none")
    weekly.load(6, 3)
    await at(weekly, FRIDAY)
    assert "Time passes: months" in weekly.posts()[-1]


async def test_the_first_session_has_no_recap_and_no_jump(haunted):
    await on_fridays(haunted.gm)
    before = len(haunted.posts())
    await at(haunted, FRIDAY)
    assert (number(haunted), jumps(haunted), len(haunted.posts())) == (1, 0, before + 1)


async def test_early_play_counts_as_session_one(wastes):
    await wastes.ann.do("roll physical", dice="3 3")
    await on_fridays(wastes.gm)
    await at(wastes, FRIDAY)
    assert number(wastes) == 2
    assert "Session 1: the recap" in wastes.posts()[-2]


async def test_rounds_that_overlap_or_follow_a_restart_start_one_session(weekly):
    chores = weekly.bot.get_cog("SessionCommands").do_chores
    await asyncio.gather(chores(FRIDAY), chores(FRIDAY), chores(FRIDAY + MINUTE))
    await weekly.restart()
    await at(weekly, FRIDAY + 2 * MINUTE)
    assert (number(weekly), jumps(weekly), len(announcements(weekly))) == (2, 1, 2)


async def test_an_undone_start_does_not_come_again_but_next_weeks_does(weekly):
    await at(weekly, FRIDAY)
    await weekly.gm.do("gm undo")
    await at(weekly, FRIDAY + MINUTE)
    assert (number(weekly), jumps(weekly)) == (1, 0)
    await at(weekly, FRIDAY + WEEK)
    assert (number(weekly), jumps(weekly)) == (2, 1)


@pytest.mark.parametrize(("hour", "expected"), [(3, 1), (7, 2)])
async def test_a_start_by_hand_in_the_hours_before_stands_in_for_it(wastes, hour, expected):
    await wastes.gm.do("session schedule", when=f"Thursday {hour}am", zone="UTC")
    await wastes.gm.do("session start")
    await at(wastes, datetime(2026, 1, 1, hour, tzinfo=UTC))
    assert number(wastes) == expected


async def test_a_gm_who_confirms_just_after_it_starts_no_second_session(weekly):
    asked = await weekly.gm.do("session start")
    await at(weekly, FRIDAY)
    await weekly.gm.refused(weekly.gm.press(asked, "Start session 2"), "has started since then")
    assert jumps(weekly) == 1


async def test_a_start_is_made_up_two_hours_late_however_many_were_missed(weekly):
    await at(weekly, FRIDAY + 5 * WEEK + 2 * HOUR)
    await at(weekly, FRIDAY + 5 * WEEK + 2 * HOUR)
    assert (number(weekly), jumps(weekly)) == (2, 1)


async def test_any_later_it_is_reported_once_as_missed(weekly):
    for late in (2 * HOUR + MINUTE, 3 * HOUR):
        await at(weekly, FRIDAY + late)
    assert number(weekly) == 1
    assert sum("A start was missed" in post for post in weekly.posts()) == 1
    assert schedule(weekly).due == FRIDAY + WEEK


async def test_it_pauses_and_says_so_once_when_nobody_has_played(weekly):
    await at(weekly, FRIDAY)
    await weekly.gm.do("session end")
    await weekly.gm.do("npc add", name="The Driver")
    for week in (1, 2, 3):
        await at(weekly, FRIDAY + week * WEEK)
    (told,) = [post for post in weekly.posts() if "The schedule is paused" in post]
    assert "Nobody has played" in told
    assert "Nobody has played" in await weekly.gm.do("session schedule")
    assert jumps(weekly) == 1

    await weekly.ann.refused(weekly.ann.press(told, "Resume"), "Only a GM")
    await weekly.gm.press(told, "Resume")
    await at(weekly, FRIDAY + 4 * WEEK)
    assert jumps(weekly) == 2


async def test_play_is_found_behind_a_long_run_of_the_gms_preparation(weekly):
    await at(weekly, FRIDAY)
    await weekly.ann.do("satisfaction")
    for nth in range(21):
        await weekly.gm.do("gm note", text=f"Note {nth}")
    await at(weekly, FRIDAY + WEEK)
    assert jumps(weekly) == 2


async def test_play_that_was_undone_does_not_count(weekly):
    await at(weekly, FRIDAY)
    await weekly.ann.do("satisfaction")
    await weekly.ann.do("undo")
    await at(weekly, FRIDAY + WEEK)
    assert schedule(weekly).paused == "idle"


async def test_a_start_by_hand_wakes_a_schedule_that_paused_for_lack_of_play(weekly):
    await at(weekly, FRIDAY)
    await at(weekly, FRIDAY + WEEK)
    await weekly.gm.do("session end")
    started = await weekly.gm.do("session start")
    assert "Session 3" in started
    assert "The schedule is running again." in started
    assert schedule(weekly).paused is None


@pytest.mark.parametrize(
    ("stop", "go", "shown", "notices"),
    [("pause", "safety resume", "the game is paused", 2), ("campaign archive", "campaign unarchive", "is archived", 0)],
)
async def test_starts_are_skipped_while_on_hold_and_a_paused_table_is_told(weekly, stop, go, shown, notices):
    await weekly.gm.do(stop)
    assert shown in await weekly.gm.do("session schedule")
    before = len(weekly.posts())
    for week in (0, 1):
        await at(weekly, FRIDAY + week * WEEK)
        await at(weekly, FRIDAY + week * WEEK + MINUTE)
    assert ["A start was skipped" in post for post in weekly.posts()[before:]] == [True] * notices

    await weekly.gm.do(go)
    await at(weekly, FRIDAY + WEEK + MINUTE)
    assert jumps(weekly) == 0
    await at(weekly, FRIDAY + 2 * WEEK)
    assert jumps(weekly) == 1


async def test_nothing_starts_in_a_server_that_the_bot_has_left(weekly):
    weekly.env.backend.remove_guild(weekly.guild.id)
    await weekly.env.settle()
    await at(weekly, FRIDAY)
    assert number(weekly) == 1


async def test_an_announcement_that_was_lost_is_posted_later_once(weekly):
    weekly.env.inject_error("POST", "/channels/*/messages", status=503)
    before = len(weekly.posts())
    await at(weekly, FRIDAY)
    assert (number(weekly), len(weekly.posts())) == (2, before)

    await weekly.restart()
    await at(weekly, FRIDAY + 5 * HOUR)
    await at(weekly, FRIDAY + 6 * HOUR)
    recap, card = weekly.posts()[before:]
    assert "Session 1: the recap" in recap
    assert weekly.ann.id in card.pings


async def test_a_start_undone_before_it_was_announced_is_never_announced(weekly):
    weekly.env.inject_error("POST", "/channels/*/messages", status=503)
    await at(weekly, FRIDAY)
    await weekly.gm.do("gm undo")
    before = len(weekly.posts())
    await at(weekly, FRIDAY + MINUTE)
    assert (len(weekly.posts()), schedule(weekly).owed) == (before, ())


async def test_a_channel_that_refuses_the_post_is_tried_once_and_stops_no_other(weekly):
    other, path = await another_campaign(weekly), f"/channels/{weekly.channel.id}/messages"
    weekly.env.inject_error("POST", path, status=403, code=50013, times=None)
    for moment in (FRIDAY, FRIDAY + MINUTE, FRIDAY + WEEK):
        await at(weekly, moment)
    assert sum(request.path == path for request in weekly.env.http_requests) == 1
    assert len(announcements(weekly, other.channel)) == 1
    assert "no longer post" in await weekly.gm.do("session schedule")


@pytest.mark.parametrize("loss", ["deleted", "forbidden", "unlinked"])
async def test_a_lost_channel_pauses_the_schedule_until_it_is_resumed_in_another(weekly, loss):
    other = await another_campaign(weekly)
    if loss == "unlinked":
        await weekly.gm.do("campaign unlink")
    elif loss == "deleted":
        weekly.env.backend.delete_channel(weekly.channel.id)
    else:
        channel = weekly.bot.get_channel(weekly.channel.id)
        await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(send_messages=False))
    await weekly.env.settle()
    await at(weekly, FRIDAY)
    assert (jumps(weekly), len(announcements(weekly, other.channel))) == (0, 1)

    gm = weekly.gm.at(weekly.guild.create_text_channel("new"))
    await gm.do("campaign link", name="Night Bus")
    await gm.press(await gm.do("session schedule"), "Resume")
    await at(weekly, FRIDAY + WEEK)
    assert (jumps(weekly), len(announcements(weekly, gm.channel))) == (1, 1)


@pytest.mark.parametrize("body", ["{", '{"type":"Schedule","owed":[1]}'])
async def test_a_damaged_schedule_stops_no_other(weekly, body):
    await another_campaign(weekly)
    with closing(sqlite3.connect(weekly.path)) as db, db:
        db.execute("UPDATE records SET body = ? WHERE campaign = 1 AND kind = 'schedule'", (body,))
    await at(weekly, FRIDAY)
    assert number(weekly, 2) == 1


def sundays_of_2026(winter, summer, summer_from, summer_until):
    """Each Sunday's start in UTC, given as its offset from that day's midnight, without asking any zone database."""
    days = (date(2026, 1, 4) + week * WEEK for week in range(52))
    return [
        datetime(*day.timetuple()[:3], tzinfo=UTC) + (summer if summer_from <= day < summer_until else winter)
        for day in days
    ]


async def test_a_year_in_two_zones_has_one_start_a_week_through_restarts_and_clock_changes(server):
    """London's 01:30 is skipped in March and comes twice in October. New York changes its clocks on other days."""
    expected = {
        1: sundays_of_2026(90 * MINUTE, 30 * MINUTE, date(2026, 4, 5), date(2026, 11, 1)),
        2: sundays_of_2026(24 * HOUR, 23 * HOUR, date(2026, 3, 8), date(2026, 11, 1)),
    }
    await server.begin("haunted", players=2)
    await server.gm.do("campaign settings", setting="usual-jump", value="a week")
    await server.gm.do("session schedule", when="Sunday 1:30am", zone="London")
    west = await another_campaign(server)
    await west.do("session schedule", when="Sunday 7pm", zone="New York")
    await west.do("join", quick=True)

    for week in range(52):
        for campaign in (1, 2):
            for nth, late in enumerate((-timedelta(seconds=1), timedelta(), HOUR)):
                if week % 6 == 0 and nth == week // 6 % 3 and campaign == 1:
                    await server.restart()
                await at(server, expected[campaign][week] + late)
        await server.ann.do("satisfaction")
        await west.do("roll physical", dice="3 3")

    for campaign, moments in expected.items():
        starts = server.rows("SELECT at FROM log WHERE campaign = ? AND events LIKE '%SessionStarted%'", campaign)
        assert [datetime.fromisoformat(moment) for (moment,) in starts] == moments
    assert jumps(server) == 51
    assert len(announcements(server)) == len(announcements(server, west.channel)) == 52
