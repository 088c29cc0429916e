import signal

from tests.process.hosted import buttons, text, told
from tests.process.kills import play_through_kills


async def test_a_roll_opened_before_a_kill_is_finished_from_its_old_card(idle):
    wire = await idle.start()
    table = await wire.table()
    card = (await table.roll()).message
    paid = await wire.click(wire.ann, card, "Pay: Saltwell")
    assert await wire.stop(signal.SIGKILL) == -signal.SIGKILL

    await wire.start()
    wire.interactions.redeliver(paid)
    await wire.eventually(lambda: "changed before your press" in told(paid))
    await wire.click(wire.ann, card, "Accept")
    assert "Created: 22.4 ft" in text(card)
    assert buttons(card) == ["Answer", "Reopen"]
    assert (table.distance_to("Saltwell"), table.open_rolls()) == ("100 miles", [])


async def test_kills_at_random_moments_lose_nothing_and_apply_nothing_twice():
    audit = await play_through_kills(kills=3, seed=6)
    assert not audit.problems
    assert audit.counts["kills"] == 3
    assert audit.counts["seen"] >= 3
