"""An automatic start, from the bot's own process through Discord's gateway and REST API."""

import signal
from datetime import UTC, datetime

from tests.wire import Wire


def titles(wire, channel):
    return [embed.get("title") for message in wire.history(channel) for embed in message["embeds"]]


async def test_an_event_starts_one_session_in_a_thread_though_the_bot_is_killed_while_announcing_it():
    async with Wire("bot.cli:main", "run") as wire:
        gm, ann, ben = (wire.user(name) for name in ("gm", "ann", "ben"))
        await wire.slash(gm, "campaign create", {"game": "haunted", "name": "Night Bus"})
        for player in (ann, ben):
            await wire.slash(player, "join", {"quick": True})
        await wire.slash(ann, "roll smart", {"dice": "6 6"})
        thread, event = wire.thread("sessions"), wire.events.create("Game night", datetime.now(UTC), every_weeks=1)
        await wire.slash(gm, "session schedule", {"event": "Game night"}, thread)

        # The recap gets through, but the bot is told to wait and try again, so it never learns that.
        wire.fail("POST", f"/channels/{thread['id']}/messages", 429, retry_after=60, applied=True)
        wire.events.start(event)
        assert await wire.until(lambda: "Session 1: the recap" in titles(wire, thread), 20)
        await wire.stop(signal.SIGKILL)
        await wire.start()
        assert await wire.until(lambda: "Session 2" in titles(wire, thread), 20)

        assert titles(wire, thread) == ["Schedule", "Session 1: the recap", "Session 2"]
        assert sum(request.path == f"/channels/{thread['id']}/messages" for request in wire.requests) == 3
        card = wire.history(thread)[-1]
        assert card.pings == {ann["id"], ben["id"]}
        assert "Write a Distance" in str((await wire.click(ben, card, "Answer mine")).message["embeds"])
        assert not wire.violations
