"""Sessions that start with one of the server's scheduled events."""

from datetime import UTC, datetime

import discord
import pytest

from tests.play.scheduling import FRIDAY, HOUR, MINUTE, WEEK, at, number, schedule, stamp

SCHEDULED, ACTIVE, COMPLETED, CANCELLED = 1, 2, 3, 4
NOW = datetime(2026, 1, 1, tzinfo=UTC)


class Event:
    def __init__(self, server, name="Game night", guild=None, **where):
        self.server, self.guild = server, guild or server.guild
        where = where or {"entity_type": 3, "location": "The table"}
        self.id = self.guild.create_scheduled_event(name, start_time=FRIDAY.isoformat(), **where).id

    async def becomes(self, status, start=None, *, heard=True):
        """Change the event. If the bot does not hear of it, it finds out on connecting again."""
        backend = self.server.env.backend
        changes = {"status": status} | ({"scheduled_start_time": start.isoformat()} if start else {})
        if heard:
            backend.edit_scheduled_event(self.guild.id, self.id, changes)
            await self.server.env.settle()
        else:
            for field, value in changes.items():
                setattr(backend.get_scheduled_event(self.guild.id, self.id), field, value)
            await self.server.restart()


@pytest.fixture
async def event(wastes):
    event = Event(wastes)
    await wastes.env.settle()
    await wastes.gm.do("session schedule", event="game night")
    return event


async def test_the_schedule_shows_the_event_and_follows_it_when_it_moves(wastes, event):
    shown = await wastes.gm.do("session schedule")
    assert "With the event Game night" in shown
    assert stamp(FRIDAY) in shown
    await event.becomes(SCHEDULED, FRIDAY + 24 * HOUR)
    await at(wastes, NOW)
    assert stamp(FRIDAY + 24 * HOUR) in await wastes.gm.do("session schedule")


async def test_only_events_that_the_gm_can_see_in_this_server_are_offered_or_taken(wastes, event):
    elsewhere = Event(wastes, "Theirs", wastes.env.create_guild("Elsewhere"))
    voice = wastes.guild.create_voice_channel("staff")
    staff = Event(wastes, "Staff", channel=voice)
    await wastes.env.settle()
    assert "Staff" in await wastes.gm.suggest("session schedule", "event")
    channel = wastes.bot.get_channel(voice.id)
    await channel.set_permissions(channel.guild.default_role, overwrite=discord.PermissionOverwrite(view_channel=False))
    await wastes.env.settle()
    assert await wastes.gm.suggest("session schedule", "event") == {"Game night": f"#{event.id}"}
    assert not await wastes.ann.suggest("session schedule", "event")
    for typed in (f"#{elsewhere.id}", str(elsewhere.id), "Theirs", f"#{staff.id}"):
        await wastes.gm.refused(wastes.gm.do("session schedule", event=typed), "no event called")


@pytest.mark.parametrize("listed", [NOW + HOUR, NOW - 5 * HOUR])
async def test_the_session_starts_as_the_event_does_however_early_or_late(wastes, event, listed):
    await event.becomes(ACTIVE, listed)
    assert "Session 1" in wastes.posts()[-1]


async def test_an_event_that_nobody_starts_starts_no_session(wastes, event):
    await at(wastes, FRIDAY + HOUR)
    assert number(wastes) == 0


async def test_another_event_starts_no_session(wastes, event):
    await Event(wastes, "Film night").becomes(ACTIVE)
    assert number(wastes) == 0


async def test_one_occurrence_starts_one_session_whatever_befalls_it(wastes, event):
    await event.becomes(ACTIVE, NOW)
    await wastes.gm.do("gm undo")
    await event.becomes(ACTIVE, NOW + 10 * MINUTE)
    await at(wastes, NOW + 10 * MINUTE)
    await event.becomes(SCHEDULED)
    await at(wastes, NOW + 11 * MINUTE)
    await event.becomes(ACTIVE)
    await wastes.restart()
    await at(wastes, NOW + HOUR)
    assert number(wastes) == 0


async def test_a_recurring_event_starts_a_session_each_time_under_one_id(wastes, event):
    await event.becomes(ACTIVE, NOW)
    await wastes.ann.do("roll physical", dice="3 3")
    await event.becomes(SCHEDULED, FRIDAY)
    await at(wastes, NOW + 4 * HOUR)
    assert schedule(wastes).due == FRIDAY
    wastes.env.backend.clock.advance((FRIDAY - NOW).total_seconds())
    await event.becomes(ACTIVE)
    assert number(wastes) == 2


@pytest.mark.parametrize(("late", "sessions", "said"), [(2 * HOUR, 1, "Session 1"), (3 * HOUR, 0, "was missed")])
async def test_an_event_that_began_while_offline_is_made_up_within_two_hours(wastes, event, late, sessions, said):
    await event.becomes(ACTIVE, NOW - late, heard=False)
    await at(wastes, NOW)
    assert number(wastes) == sessions
    assert sum(said in post for post in wastes.posts()) == 1


async def test_following_an_event_that_is_under_way_waits_for_its_next_time(wastes):
    await Event(wastes).becomes(ACTIVE, NOW)
    assert "when the event next begins" in await wastes.gm.do("session schedule", event="Game night")
    await at(wastes, NOW + MINUTE)
    assert number(wastes) == 0


async def test_a_skip_calls_off_that_occurrence(wastes, event):
    await wastes.gm.press(await wastes.gm.do("session schedule"), "Skip the next")
    await event.becomes(ACTIVE)
    assert number(wastes) == 0


async def test_a_skip_does_not_outlive_an_occurrence_that_nobody_started(wastes, event):
    await wastes.gm.press(await wastes.gm.do("session schedule"), "Skip the next")
    await event.becomes(ACTIVE, FRIDAY + WEEK)
    assert number(wastes) == 1


@pytest.mark.parametrize("fate", [COMPLETED, CANCELLED, "deleted"])
async def test_an_event_that_is_gone_pauses_the_schedule_and_says_so_once(wastes, event, fate):
    if fate == "deleted":
        wastes.env.backend.delete_scheduled_event(wastes.guild.id, event.id)
        await wastes.env.settle()
    else:
        await event.becomes(fate)
    await at(wastes, FRIDAY)
    await at(wastes, FRIDAY + HOUR)
    (told,) = [post for post in wastes.posts() if "The schedule is paused" in post]
    assert "Its event is over" in told
    assert told.buttons == ["Stop"]


async def test_an_event_missing_from_the_librarys_copy_is_asked_after_and_not_given_up(wastes, event):
    del wastes.bot.get_guild(wastes.guild.id)._scheduled_events[event.id]
    wastes.env.inject_error("GET", "/guilds/*/scheduled-events/*", status=503)
    before = len(wastes.env.http_requests)
    for moment in (FRIDAY - 10 * MINUTE, FRIDAY - 9 * MINUTE, FRIDAY - 8 * MINUTE):
        await at(wastes, moment)
    assert sum("scheduled-events" in request.path for request in wastes.env.http_requests[before:]) == 2
    await event.becomes(ACTIVE)
    await at(wastes, FRIDAY)
    assert number(wastes) == 1


async def test_an_event_deleted_during_an_outage_is_found_out_once_it_is_overdue(wastes, event):
    del wastes.env.backend.get_guild(wastes.guild.id).scheduled_events[event.id]
    await at(wastes, FRIDAY + HOUR)
    assert schedule(wastes).paused == "no event"
