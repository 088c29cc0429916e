import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.simulated import Server

settings.register_profile(
    "ours", deadline=None, suppress_health_check=[HealthCheck.too_slow], derandomize="CI" in os.environ
)
settings.load_profile("ours")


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
async def server(tmp_path, errors):
    """An empty server."""
    async with Server(tmp_path / "bot.sqlite3") as server:
        yield server


@pytest.fixture
async def wastes(server):
    """Ann, Ben and Cat play Ash (Physical 2), Bram (Social 2) and Cinder (Physical 2), each 50 miles from home."""
    return await server.begin("wastes")


@pytest.fixture
async def haunted(server):
    """Ann, Ben and Cat play Mara, Theo and Ines, who each hold one unwritten Distance with the others."""
    return await server.begin("haunted")
