import asyncio
import signal
import socket
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
import pytest_asyncio

from tests.wire import Wire, interactions

BASELINE = Path(__file__).parents[2] / "benchmarks" / "baseline.py"
PROBE = Path(__file__).with_name("probe_bot.py")

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def probe():
    async with Wire(PROBE, quiet=0) as wire:
        yield wire


@pytest.fixture
def wire(probe):
    """The one running probe. A test that expects a violation takes it off the list."""
    yield probe
    left, probe.violations[:] = list(probe.violations), []
    assert not left


async def said(wire, *command, **how):
    return (await wire.slash(wire.owner, *command, **how)).message["content"]


async def test_the_baseline_commits_each_roll_through_faults_and_a_kill():
    async with Wire(BASELINE, quiet=0) as wire:
        wire.fail("POST", "/interactions/*", 429, retry_after=0.01)
        first = await wire.slash(wire.owner, "roll")
        assert [request.status for request in wire.requests[-2:]] == [429, 200]
        assert "1d6" in first.message["embeds"][0]["description"]

        wire.fail("POST", "/interactions/*", 429, retry_after=60)
        unseen = await wire.slash(wire.owner, "roll", wait=False)
        assert await wire.until(lambda: not wire.rest.faults and wire.requests[-1].status == 429)
        assert await wire.stop(signal.SIGKILL) == -signal.SIGKILL
        assert (await wire.answered(unseen)).lost
        with pytest.raises(ValueError, match="offline"):
            await wire.slash(wire.owner, "roll")

        await wire.start()
        await wire.slash(wire.owner, "roll")
        assert await wire.stop() == 0
        with closing(sqlite3.connect(wire.database)) as database:
            assert database.execute("SELECT count(*) FROM rolls").fetchone() == (3,)
            assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert not wire.violations


async def test_a_wrong_token_is_refused():
    with pytest.raises(RuntimeError, match="LoginFailure"):
        async with Wire(BASELINE, env={"DISCORD_TOKEN": "wrong"}):
            pass


async def test_the_bot_can_reach_no_other_port(wire):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        await wire.slash(wire.owner, "dial", {"port": listener.getsockname()[1]})
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert await wire.until(lambda: wire.violations)
    assert "blocked socket.connect" in wire.violations.pop()


async def test_silence_and_broken_limits_are_violations(wire, monkeypatch):
    ignored = await wire.slash(wire.owner, "ignore", wait=False)
    await wire.slash(wire.owner, "say", {"text": "x" * 2001}, wait=False)
    await wire.autocomplete(wire.owner, "say", "text", "x" * 26, wait=False)
    assert await wire.until(lambda: len(wire.violations) == 2)
    monkeypatch.setattr(interactions, "DEADLINE", 0.01)
    await wire.answered(ignored)
    for cause in ("content has length 2001", "choices has length 26", "/ignore: not acknowledged"):
        wire.violations.remove(next(violation for violation in wire.violations if cause in violation))


async def test_a_private_answer_to_a_form_is_seen_by_its_user_alone(wire):
    channel, other = wire.channel("forms"), wire.user("other")
    shown = await wire.slash(wire.owner, "form", channel=channel)
    with pytest.raises(ValueError, match="length"):
        await wire.submit(shown, {"Name": "Too long"})
    await wire.submit(shown, {"Name": "Mara"})
    assert [message["content"] for message in wire.history(channel, wire.owner)] == ["Mara"]
    assert wire.history(channel, other) == []


async def test_a_file_goes_up_and_comes_back_after_a_deferral(wire):
    message = (await wire.slash(wire.owner, "echo", {"file": ("a.json", b"{}")})).message
    assert (message.files, message["attachments"][0]["description"]) == ({"a.json": b"{}"}, "The same file")


async def test_an_answer_pings_users_but_not_everyone_by_default(wire):
    reply = await wire.slash(wire.owner, "say", {"text": f"@everyone <@{wire.owner['id']}>"})
    assert reply.message.pings == {wire.owner["id"]}


async def test_an_old_copy_of_a_message_presses_its_old_button(wire):
    card = (await wire.slash(wire.owner, "count")).message
    old = card.snapshot()
    await wire.click(wire.owner, card, "More")
    await wire.click(wire.owner, card, "More")
    assert card["content"] == "2"
    await asyncio.gather(*(wire.click(wire.owner, old, "More") for _ in range(20)))
    assert card["content"] == "1"


async def test_a_card_deleted_after_the_press_cannot_be_updated(wire):
    card = (await wire.slash(wire.owner, "count")).message
    await wire.click(wire.owner, card, "More", wait=False)
    wire.delete_message(card)
    assert await wire.until(lambda: wire.requests[-1].code == 10008)


async def test_an_expired_token_serves_nothing(wire):
    reply = await wire.slash(wire.owner, "say", {"text": "Late"}, expired=True)
    assert (reply.message, wire.requests[-1].code) == (None, 10062)
    reply = await wire.slash(wire.owner, "echo", {"file": ("a.txt", b"a")}, wait=False)
    await wire.until(lambda: reply.callback)
    reply.expired = True
    assert await wire.until(lambda: wire.requests[-1].code == 50027)


async def test_an_interaction_delivered_twice_is_answered_once(wire):
    wire.interactions.redeliver(await wire.slash(wire.owner, "say", {"text": "Once"}))
    assert await wire.until(lambda: wire.requests[-1].code == 40060)


@pytest.mark.parametrize(
    ("denied", "answer"),
    [
        ("view_channel", "403 50001"),
        *((name, "403 50013") for name in ("send_messages", "embed_links", "attach_files")),
    ],
)
async def test_a_post_needs_each_permission(wire, denied, answer):
    channel = wire.channel("strict")
    wire.deny(channel, denied)
    assert await said(wire, "post", {"where": channel["id"]}) == answer
    wire.deny(channel)
    assert await said(wire, "post", {"where": channel["id"]}) == wire.history(channel)[0]["id"]


async def test_a_deleted_channel_takes_its_threads_with_it(wire):
    channel = wire.channel("doomed")
    thread = wire.thread("aside", channel)
    wire.delete_channel(channel)
    assert await said(wire, "post", {"where": thread["id"]}) == "404 10003"


async def test_a_nonce_makes_a_repeated_post_harmless_for_a_while(wire):
    channel = wire.channel("once")
    post = {"where": channel["id"], "nonce": "session-2"}
    wire.fail("POST", "/channels/*/messages", 503, applied=True)
    assert await said(wire, "post", post) == "503 0"
    assert [await said(wire, "post", post)] == [message["id"] for message in wire.history(channel)]
    wire.messages.expire_nonces()
    await said(wire, "post", post)
    assert len(wire.history(channel)) == 2


async def test_the_bot_sees_each_servers_own_age_limits_permissions_and_events(wire):
    guild = wire.guild("Elsewhere")
    channel = wire.channel("late", guild=guild, nsfw=True)
    wire.deny(channel, "embed_links")
    wire.events.create("Game night", datetime(2030, 1, 4, tzinfo=UTC), guild=guild)
    assert await said(wire, "look", channel=wire.thread("aside", channel)) == "(True, False, False, ['Game night'])"
    assert await said(wire, "look") == "(False, True, True, [])"


async def test_a_recurring_event_keeps_its_id(wire):
    event = wire.events.create("Weekly", datetime(2030, 1, 4, tzinfo=UTC), every_weeks=1)
    for change, heard in [(wire.events.start, "active 2030-01-04"), (wire.events.end, "scheduled 2030-01-11")]:
        change(event)
        assert await wire.until(lambda heard=heard: f"heard {event['id']} {heard}" in wire.log)
    wire.events.delete(event)


async def test_an_outage_is_told_apart_from_a_removal(wire):
    guild = wire.guild("Fickle")
    for change in (wire.begin_outage, wire.end_outage, wire.remove_bot):
        change(guild)
    assert await said(wire, "post", {"where": guild.general["id"]}) == "403 50001"
    wire.invite_bot(guild)

    def heard():
        return [line.split()[1] for line in wire.log if line.endswith("Fickle")]

    await wire.until(lambda: len(heard()) == 5)
    assert heard() == ["join", "unavailable", "available", "remove", "join"]


async def test_a_dropped_gateway_resumes_with_what_was_missed_or_starts_again(wire):
    identifies = wire.gateway.identifies
    dropping = asyncio.create_task(wire.gateway.drop())
    await asyncio.sleep(0)
    assert not wire.gateway.connected
    assert await said(wire, "say", {"text": "Missed"}) == "Missed"
    await dropping
    assert (wire.gateway.resumes, wire.gateway.identifies) == (1, identifies)

    await wire.gateway.drop(resumable=False)
    assert await wire.until(lambda: wire.gateway.connected)
    assert await said(wire, "say", {"text": "Back"}) == "Back"
    assert wire.gateway.identifies == identifies + 1


async def test_a_restart_needs_no_new_sync(wire):
    await wire.stop()
    await wire.start()
    assert await said(wire, "say", {"text": "Still here"}) == "Still here"
    assert [request.method for request in wire.requests].count("PUT") == 1
