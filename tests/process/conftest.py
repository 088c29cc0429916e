import pytest
import pytest_asyncio

from tests.process.hosted import Hosted


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running():
    async with Hosted() as wire:
        yield wire


@pytest.fixture
def wire(running):
    """One bot for the whole file, since a start is slow. A test that expects a violation takes it off the list."""
    lines = len(running.log)
    yield running
    left, running.violations[:] = list(running.violations), []
    unused, running.rest.faults[:] = list(running.rest.faults), []
    assert not left
    assert not unused, "a fault was set up, and never met"
    assert not [line for line in running.log[lines:] if "Something went wrong" in line or "exception" in line]


@pytest_asyncio.fixture(loop_scope="module")
async def table(wire):
    """A new Wastes campaign."""
    return await wire.table()


@pytest.fixture
async def idle():
    """A world whose bot has not been started."""
    wire = Hosted()
    yield wire
    await wire.close()
    assert not wire.violations
