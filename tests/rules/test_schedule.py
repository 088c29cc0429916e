from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data import games
from rules.campaign import Campaign, Session
from rules.common.admin import found
from rules.common.automatic_starts import Circumstances, follow_event, keep_time, lose_channel, remove_from_outbox
from rules.common.sessions import Ending, start_session
from rules.game import dump
from rules.refusal import Refusal
from rules.schedule.plan import Schedule, ServerEvent, Venue, resume_schedule, set_schedule, skip_next, stop_schedule
from rules.schedule.recurrence import Weekly
from rules.table import SCHEDULER, Actor, play
from rules.words import Words

GM, PLAYER = Actor("1"), Actor("2")
FRIDAY = datetime(2026, 1, 2, 19, tzinfo=UTC)
BEFORE, HOUR, WEEK = FRIDAY - timedelta(days=1), timedelta(hours=1), timedelta(weeks=1)
FRIDAYS, HERE = Weekly(weekday=4, hour=19, zone="UTC"), Venue(channel=7)

tick = partial(keep_time, circumstances=Circumstances())


def after(campaign, rule, now=BEFORE, actor=SCHEDULER):
    return play(campaign, actor, rule, now=now, die=lambda: 1).campaign


def scheduled(plan=FRIDAYS):
    campaign = after(Campaign.of(games()["wastes"]), lambda table: found(table, "Dust"), actor=GM)
    return after(campaign, lambda table: set_schedule(table, HERE, plan), actor=GM)


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(-200, 200)), max_size=25))
def test_whenever_the_rounds_fall_each_friday_met_within_two_hours_starts_one_session(rounds):
    campaign = scheduled()
    for week, minutes in sorted(rounds):
        campaign = after(campaign, tick, FRIDAY + week * WEEK + timedelta(minutes=minutes))
    assert campaign.one(Session).number == len({week for week, minutes in rounds if 0 <= minutes <= 120})


def test_a_clock_that_is_set_back_starts_nothing_twice():
    campaign = scheduled()
    for now in (FRIDAY + WEEK, FRIDAY, FRIDAY + WEEK):
        campaign = after(campaign, tick, now)
    assert campaign.one(Session).number == 1


def test_a_campaign_that_has_ended_lets_its_starts_go_by():
    campaign = after(after(scheduled(), lambda table: table.put(Ending(called=True))), tick, FRIDAY)
    assert campaign.one(Session).number == 0
    assert (campaign.get(Schedule).due, campaign.get(Schedule).owed) == (FRIDAY + WEEK, ())


def test_a_start_by_hand_while_the_bot_was_late_is_not_reported_as_missed():
    campaign = after(after(scheduled(), start_session, FRIDAY + 3 * HOUR, GM), tick, FRIDAY + 3 * HOUR)
    assert (campaign.one(Session).number, campaign.get(Schedule).owed) == (1, ())


@pytest.mark.parametrize(("later", "warned"), [(HOUR, True), (24 * HOUR, False)])
def test_a_gm_who_starts_just_after_the_schedule_is_told_that_it_did(later, warned):
    with pytest.raises(Refusal, match="Session 1 is still running") as refusal:
        after(after(scheduled(), tick, FRIDAY), start_session, FRIDAY + later, GM)
    assert ("only just started it" in str(refusal.value)) == warned


def test_a_skip_that_passed_while_offline_does_not_take_a_later_week():
    campaign = after(scheduled(), lambda table: skip_next(table, int(FRIDAY.timestamp())), actor=GM)
    assert after(campaign, tick, FRIDAY + WEEK).one(Session).number == 1


def test_changing_the_time_just_after_a_start_neither_repeats_it_nor_loses_its_announcement():
    started = after(scheduled(), tick, FRIDAY)
    moved = after(started, lambda table: set_schedule(table, HERE, FRIDAYS.but(hour=20)), FRIDAY, GM)
    campaign = after(moved, tick, FRIDAY + HOUR)
    assert campaign.one(Session).number == 1
    assert campaign.get(Schedule).owed == started.get(Schedule).owed != ()


def test_news_of_an_event_or_a_channel_that_the_schedule_has_left_changes_nothing():
    campaign = scheduled(ServerEvent(id=5, name=Words("Game night"), start=FRIDAY))
    assert after(campaign, lambda table: follow_event(table, 4, None, None, Circumstances())) == campaign
    assert after(campaign, lambda table: lose_channel(table, 8)) == campaign


def test_only_the_post_that_was_sent_is_crossed_off():
    campaign = after(after(scheduled(), tick, FRIDAY), tick, FRIDAY + WEEK)
    recap, start = campaign.get(Schedule).owed
    assert after(campaign, partial(remove_from_outbox, post=recap)).get(Schedule).owed == (start,)


@pytest.mark.parametrize(
    "rule",
    [partial(set_schedule, venue=HERE, plan=FRIDAYS), partial(skip_next, shown=0), resume_schedule, stop_schedule],
)
def test_only_a_gm_changes_the_schedule(rule):
    with pytest.raises(Refusal, match="Only a GM"):
        after(scheduled(), rule, actor=PLAYER)


def test_a_schedule_is_read_back_as_it_was_written():
    campaign = after(scheduled(), tick, FRIDAY)
    assert campaign.game.load(Schedule, dump(campaign.get(Schedule))) == campaign.get(Schedule)
