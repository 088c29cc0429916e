"""Which occurrence of a recurring event the schedule follows, when some have been moved or cancelled."""

import pytest

from bot.jobs.server_events import current_occurrence
from tests.play.scheduling import FRIDAY, HOUR, WEEK
from tests.wire.world import World

DAY = 24 * HOUR
SUNDAY = FRIDAY + 2 * DAY


@pytest.fixture
def events():
    return World().events


@pytest.fixture
def event(events):
    return events.create("Game night", FRIDAY, every_weeks=1)


def test_a_change_to_a_later_date_leaves_the_next_alone(events, event):
    events.change_occurrence(event, FRIDAY + WEEK, cancelled=True)
    events.change_occurrence(event, FRIDAY + 2 * WEEK, moved_to=SUNDAY + 2 * WEEK)
    seen = current_occurrence(event, FRIDAY - DAY)
    assert (seen.begins, seen.cancelled) == (FRIDAY, False)


def test_a_later_date_that_is_moved_ahead_of_the_next_comes_first(events, event):
    events.change_occurrence(event, FRIDAY + WEEK, moved_to=FRIDAY - DAY)
    assert current_occurrence(event, FRIDAY - 2 * DAY).begins == FRIDAY - DAY


def test_a_postponed_date_stays_itself_after_the_series_has_gone_on(events, event):
    events.change_occurrence(event, FRIDAY, moved_to=SUNDAY)
    events.end(event)
    assert current_occurrence(event, FRIDAY + DAY).begins == SUNDAY
    events.start(event)
    assert {current_occurrence(event, SUNDAY + late).start for late in (-HOUR, HOUR, DAY)} == {FRIDAY}
    assert current_occurrence(event, FRIDAY + WEEK).start == FRIDAY + WEEK
