"""Places where the bot can answer but cannot post, and starts that must not go unannounced."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from rules.boundaries import Safety
from rules.campaign import Session
from rules.schedule.plan import Schedule
from tests.process.hosted import LONG, Table, text, told
from tests.process.test_database_faults import meddle

pytestmark = pytest.mark.asyncio(loop_scope="module")

FRIDAYS = {"when": "Friday 7pm", "zone": "London"}
DAY = timedelta(days=1)


def new_table(wire, **how):
    guild = wire.guild("Tabletop", **how)
    for user in (wire.gm, wire.ann, wire.ben):
        wire.join(user, guild)
    return Table(wire, guild)


def out_of_reach(wire, cause):
    """Return a table with no campaign yet, in a place where the bot cannot post, and what mends that."""
    table = new_table(wire, commands_only=cause == "commands only")
    if cause == "commands only":
        return table, lambda: wire.invite_bot(table.guild)
    if cause == "hidden":
        wire.deny(table.channel, "view_channel")
        return table, lambda: wire.deny(table.channel)
    table.channel = wire.private_thread("ours", table.channel)
    if cause == "removed":
        wire.mention_bot(table.channel)
        wire.remove_bot_from_thread(table.channel)
    return table, lambda: wire.mention_bot(table.channel)


async def says(wire, reply, words):
    await wire.eventually(lambda: told(reply))
    assert words in told(reply)


def stamp(moment):
    return f"<t:{int(moment.timestamp())}:F>"


ADVICE = {
    "commands only": "scope=bot+applications.commands",
    "hidden": "I need View Channel",
    "private": "@mention me",
    "removed": "@mention me",
}


@pytest.mark.parametrize("cause", ADVICE)
async def test_whoever_sets_up_out_of_reach_is_told_how_to_mend_it_and_that_mends_it(wire, cause):
    table, mend = out_of_reach(wire, cause)
    await says(wire, await table.do(wire.gm, "campaign create", {"game": "wastes", "name": "Dust"}), ADVICE[cause])
    await table.do(wire.gm, "campaign unlink")
    await says(wire, await table.do(wire.gm, "campaign link"), ADVICE[cause])
    for options in (FRIDAYS, {"event": "Game night"}):
        await says(wire, await table.do(wire.gm, "session schedule", options), ADVICE[cause])
    assert not table.stored().find(Schedule)

    mend()
    await table.do(wire.gm, "campaign unlink")
    assert not told(await table.do(wire.gm, "campaign link"))
    assert "Fridays at 19:00" in text((await table.do(wire.gm, "session schedule", FRIDAYS)).message)
    await table.do(wire.ann, "pause")
    assert "Someone has paused" in text(table.posts()[-1])


@pytest.mark.parametrize("cause", ADVICE)
async def test_a_pause_that_cannot_be_posted_holds_and_can_be_told_in_person(wire, cause):
    table, _ = out_of_reach(wire, cause)
    await table.do(wire.gm, "campaign create", {"game": "wastes", "name": "Dust"})
    paused = await table.do(wire.ann, "pause")
    await says(wire, paused, ADVICE[cause])
    assert table.stored().one(Safety).paused
    assert "paused" not in text(table.posts()[-1])

    await wire.click(wire.ann, paused.message, "Tell them, showing my name")
    assert "Someone has paused" in text(table.posts()[-1])
    await wire.click(wire.gm, table.posts()[-1], "Resume")
    await says(wire, await wire.click(wire.ann, paused.message, "Tell them, showing my name"), "no longer paused")


@pytest.mark.parametrize("cause", ADVICE)
async def test_play_out_of_reach_is_shown_in_answers_with_no_forbidden_request(wire, cause):
    table, _ = out_of_reach(wire, cause)
    before = len(wire.requests)
    await table.do(wire.gm, "campaign create", {"game": "haunted", "name": "Night Bus"})
    for player in (wire.ann, wire.ben):
        await table.do(player, "join", {"quick": True})
    await table.do(wire.gm, "session start")
    await table.do(wire.gm, "session end")
    started = await table.do(wire.gm, "session start", {"jump": "a week"})
    desk = await wire.click(wire.ann, started.message, "Answer mine")
    for _ in range(10):
        if "Write a Distance" not in text(desk.message):
            await wire.click(wire.ann, desk.message, "Later")
    form = await wire.click(wire.ann, desk.message, "Write my own")
    await wire.submit(form, {"Or in your own words": "You stopped calling"})
    await wire.eventually(lambda: any("You stopped calling" in text(post) for post in table.posts()))
    assert not [request for request in wire.requests[before:] if request.status == 403]


@pytest.mark.asyncio(loop_scope="function")
async def test_only_a_server_that_removed_the_app_loses_its_campaigns(idle):
    wire = await idle.start()
    playing, resting, gone = (new_table(wire, commands_only=True) for _ in range(3))
    for table in (playing, resting, gone):
        await table.do(wire.gm, "campaign create", {"game": "wastes", "name": "Dust"})
    wire.remove_bot(gone.guild)
    await wire.stop()
    long_ago = (datetime.now(UTC) - 31 * DAY).isoformat()
    meddle(wire, "REPLACE INTO departures SELECT guild, ? FROM campaigns", long_ago)
    await wire.start()
    await playing.do(wire.ann, "join", {"quick": True})
    await wire.logs("Deleted 1 campaigns")
    kept = wire.rows("SELECT guild FROM campaigns WHERE guild > 0 ORDER BY id")
    assert kept == [(int(playing.guild.id),), (int(resting.guild.id),)]


async def test_whoever_pauses_from_a_private_thread_learns_where_the_table_was_told(wire, table):
    paused = await wire.slash(wire.ann, "pause", None, wire.private_thread("aside", table.channel))
    await says(wire, paused, f"The notice is in <#{table.channel['id']}>")
    assert "Someone has paused" in text(table.posts()[-1])


async def following_an_event(wire, table, start, channel=None, **exception):
    event = wire.events.create("Game night", start, every_weeks=1, guild=table.guild)
    if exception:
        wire.events.change_occurrence(event, start, **exception)
    shown = await wire.slash(wire.gm, "session schedule", {"event": "Game night"}, channel or table.channel)
    return event, shown.message


def this_minute():
    return datetime.now(UTC).replace(second=0, microsecond=0)


async def begins(wire, table, event):
    """Start an event, and wait until the schedule has dealt with that."""
    wire.events.start(event)
    async with asyncio.timeout(LONG):
        while not (schedule := table.stored().get(Schedule)).event.active or schedule.owed:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return schedule


@pytest.mark.parametrize("fate", ["deleted", "hidden", "locked", "locked and archived", "archived"])
async def test_a_thread_that_takes_no_post_pauses_the_schedule_before_any_jump(wire, fate):
    table = await wire.table("haunted")
    await table.do(wire.ann, "roll smart", {"dice": "6 6"})
    thread, distances = wire.thread("sessions", table.channel), table.maras()[1]
    event, _ = await following_an_event(wire, table, this_minute(), thread)
    if fate == "deleted":
        wire.delete_channel(thread)
    elif fate == "hidden":
        wire.deny(table.channel, "view_channel")
    else:
        wire.edit_thread(thread, locked="locked" in fate, archived="archived" in fate)
    schedule = await begins(wire, table, event)
    expected = (None, distances + 1) if fate == "archived" else ("no channel", distances)
    assert (schedule.paused, table.maras()[1]) == expected


async def test_a_moved_occurrence_is_shown_and_started_at_its_new_time(wire, table):
    now = this_minute()
    event, card = await following_an_event(wire, table, now - 2 * DAY, moved_to=now)
    assert f"Next start: {stamp(now)}" in text(card)
    await begins(wire, table, event)
    assert table.stored().one(Session).number == 1


async def test_a_skip_calls_off_a_moved_occurrence(wire, table):
    event, card = await following_an_event(wire, table, this_minute() + 2 * DAY, moved_to=this_minute())
    await wire.click(wire.gm, card, "Skip the next")
    await begins(wire, table, event)
    assert table.stored().one(Session).number == 0


async def test_an_occurrence_that_is_cancelled_later_starts_no_session_and_the_schedule_goes_on(wire, table):
    event, _ = await following_an_event(wire, table, start := this_minute())
    wire.events.change_occurrence(event, start, cancelled=True)
    schedule = await begins(wire, table, event)
    assert (table.stored().one(Session).number, schedule.paused) == (0, None)


async def test_a_cancelled_occurrence_is_shown_as_that_and_a_later_one_still_starts(wire, table):
    event, card = await following_an_event(wire, table, start := this_minute() - 7 * DAY, cancelled=True)
    assert f"Cancelled: {stamp(start)}" in text(card)
    await begins(wire, table, event)
    assert table.stored().one(Session).number == 1
