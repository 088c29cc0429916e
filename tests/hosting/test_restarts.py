import time

import pytest

from bot.hosting.restarts import RECOVERED, back_off, count_start, forget, seconds_to_wait
from bot.store import Unusable


@pytest.fixture
def database(tmp_path):
    return tmp_path / "bot.sqlite3"


def fail(database, later=0):
    """Start a run that fails at once, and return how long the next must wait."""
    count_start(database, time.time() + later)
    return seconds_to_wait(database, started(database))


def started(database):
    return database.with_name("bot.sqlite3.starts").stat().st_mtime


def test_the_wait_grows_from_90_seconds_to_15_minutes_and_ends_with_a_clean_stop(database):
    assert seconds_to_wait(database, time.time()) == 0
    assert [fail(database) for _ in range(7)] == pytest.approx([90, 180, 360, 720, 900, 900, 900], abs=0.01)
    forget(database)
    assert seconds_to_wait(database, time.time()) == 0


@pytest.mark.parametrize(("later", "wait"), [(30, 60), (91, 0), (-86400, 90)])
def test_the_time_since_the_last_start_counts_towards_the_wait(database, later, wait):
    fail(database)
    assert seconds_to_wait(database, started(database) + later) == pytest.approx(wait, abs=0.01)


def test_a_long_run_clears_the_failures_before_it(database):
    fail(database)
    fail(database)
    assert fail(database, later=RECOVERED + 1) == pytest.approx(90, abs=0.01)


async def test_a_start_that_cannot_be_counted_is_refused(tmp_path):
    with pytest.raises(Unusable, match=r"bot\.sqlite3\.starts"):
        await back_off(tmp_path / "gone" / "bot.sqlite3")
