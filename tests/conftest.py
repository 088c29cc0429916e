import gc
import logging
import os
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, settings

from tests.simulated import Server
from tests.simulated.prepared import begun

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each process that a test starts would compile the bot again.

settings.register_profile(
    "ours", deadline=None, suppress_health_check=[HealthCheck.too_slow], derandomize="CI" in os.environ
)
settings.load_profile("ours")


def pytest_xdist_auto_num_workers():
    """Many tests wait for another process, so more workers than cores are quicker."""
    return (os.cpu_count() or 1) + 2


def pytest_collection_finish():
    """Keep the garbage collector from going through all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def errors():
    """What was logged at ERROR. Any left here fails the test, so one that expects an error clears it."""
    handler, found = logging.Handler(logging.ERROR), []
    handler.emit = lambda record: found.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield found
    logging.getLogger().removeHandler(handler)
    assert not found, "\n".join(found)


@pytest.fixture
async def server(tmp_path, errors, monkeypatch):
    """An empty server."""
    monkeypatch.setattr("bot.replies.heap.gc", Mock())  # After each job, it would go through all of pytest's heap.
    async with Server(tmp_path / "bot.sqlite3") as server:
        yield server


@pytest.fixture
async def wastes(server):
    """Ann, Ben and Cat play Ash (Physical 2), Bram (Social 2) and Cinder (Physical 2), each 50 miles from home."""
    return await begun(server, "wastes")


@pytest.fixture
async def haunted(server):
    """Ann, Ben and Cat play Mara, Theo and Ines, who each hold one unwritten Distance with the others."""
    return await begun(server, "haunted")
