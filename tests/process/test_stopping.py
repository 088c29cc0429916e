import asyncio
import signal

from tests.process.hosted import LONG, text, told


async def test_sigterm_finishes_the_answer_in_flight_turns_new_ones_away_and_exits_0(idle):
    wire = await idle.start()
    table = await wire.table()
    gate = wire.hold("POST", "/channels/*/messages")
    in_flight = await table.do(wire.ann, "pause", wait=False)
    await wire.eventually(lambda: not wire.rest.faults)
    before = wire.dump()

    stopping = asyncio.create_task(wire.stop(signal.SIGTERM, LONG))
    await wire.logs("Stopping")
    late = await table.do(wire.gm, "npc add", {"name": "Wren"})
    gate.set()
    assert await stopping == 0
    assert "The bot is restarting. Nothing was changed" in told(late)
    assert "The game is paused" in told(in_flight)
    assert "has paused the game" in text(table.posts()[-1])
    assert wire.dump() == before


async def test_sigterm_does_not_wait_for_ever_on_discord_and_keeps_the_roll(idle):
    wire = await idle.start()
    table = await wire.table()
    wire.fail("POST", "/interactions/*", 429, retry_after=10 * LONG)
    await table.roll(wait=False)
    await wire.eventually(lambda: not wire.rest.faults)
    assert await wire.stop(signal.SIGTERM, LONG) == 0
    assert len(table.open_rolls()) == 1
    assert not [line for line in wire.log if " ERROR " in line]
