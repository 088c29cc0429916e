import json
import re
import signal
from pathlib import Path

import pytest

from tests.process.hosted import LONG
from tests.wire.gateway import CLOSE_BEFORE_HELLO


@pytest.mark.parametrize("faults", [[503, CLOSE_BEFORE_HELLO], [CLOSE_BEFORE_HELLO]], ids=str)
async def test_a_gateway_that_turns_the_bot_away_is_tried_again_after_a_pause_each_time(idle, faults):
    wire = await idle.start()
    table = await wire.table()
    wire.gateway.faults += faults
    await wire.gateway.drop()
    await wire.eventually(lambda: wire.gateway.connected or wire.process.finished.done())
    assert not wire.process.finished.done(), wire.log[-5:]
    assert wire.applied(await table.roll())
    assert sum(bool(re.search(r"Attempting a reconnect .* in [\d.]+s", line)) for line in wire.log) == len(faults)


async def test_the_containers_command_waits_after_a_kill_but_not_after_the_host_restarts_it(idle):
    (command,) = re.findall(r"^CMD (.*)", (Path(__file__).parents[2] / "Dockerfile").read_text(), re.MULTILINE)
    idle.args = json.loads(command)
    wire = await idle.start()
    await wire.stop(signal.SIGKILL)
    asked = len(wire.requests)

    wire.process = await wire.spawn(*wire.args)
    await wire.logs("The last run failed, so this one waits")
    assert await wire.stop(signal.SIGTERM, LONG) == 0
    assert (len(wire.requests), wire.gateway.identifies) == (asked, 1)

    await wire.start()
    assert not any("waits" in line for line in wire.process.log)
