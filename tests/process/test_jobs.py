"""Slow work shows its progress, and a stop or a kill leaves nobody waiting for it."""

import re
import signal

import pytest

from tests.process.hosted import LONG, text
from tests.sketches import portrait, saved

FACE = saved(portrait(0), "PNG")


async def exporting(wire, table):
    """Its files are on their way to Discord, behind "thinking"."""
    wire.hold("PATCH", "/webhooks/*")
    return await table.do(wire.gm, "campaign export", wait=False)


async def deleting(wire, table):
    """Its progress has replaced the question."""
    question = await table.do(wire.gm, "campaign delete")
    wire.hold("POST", "/webhooks/*")
    return await wire.click(wire.gm, question.message, "Delete for good", wait=False)


@pytest.mark.parametrize(("job", "sig"), [(exporting, "SIGTERM"), (exporting, "SIGKILL"), (deleting, "SIGKILL")])
async def test_a_job_that_is_cut_off_says_so_at_the_stop_or_else_at_the_next_start(idle, job, sig):
    wire = await idle.start()
    table = await wire.table()
    finished = await table.do(wire.ann, "campaign export")
    reply = await job(wire, table)
    await wire.eventually(lambda: not wire.rest.faults)
    tokens = wire.database.with_name(f"{wire.database.name}.jobs")
    assert tokens.read_text().split() == [reply.payload["token"]]

    await wire.stop(signal.Signals[sig], LONG)
    if not reply.message["content"].startswith("The bot was stopped"):  # A stop has under a second to say it.
        tokens.write_text(f"{tokens.read_text()}\n{finished.payload['token']}")  # As if killed just as it answered.
        await wire.start()
    assert "stopped in the middle of this" in text(reply.message)
    assert "stopped" not in text(finished.message)
    assert not tokens.exists()


async def test_a_job_that_is_killed_before_it_is_acknowledged_is_looked_for_once_and_forgotten(idle):
    wire = await idle.start()
    table = await wire.table()
    wire.fail("POST", "/interactions/*", 429, retry_after=60)
    reply = await table.do(wire.gm, "campaign export", wait=False)
    await wire.eventually(lambda: not wire.rest.faults)
    await wire.stop(signal.SIGKILL, LONG)
    await wire.start()
    tokens = wire.database.with_name(f"{wire.database.name}.jobs")
    await wire.eventually(lambda: not tokens.exists())
    assert (reply.callback, reply.uses, wire.violations) == (None, 1, [])


async def test_a_stalled_download_shows_progress_and_holds_up_no_other_job(idle):
    wire = await idle.start()
    first, second, upload = await wire.table(), await wire.table(), {"of": "Ash", "image": ("a.png", FACE)}
    gate = wire.hold("GET", "/cdn/*")
    stalled = await first.do(wire.ann, "picture", upload, wait=False)
    await wire.eventually(lambda: not wire.rest.faults)
    await second.do(wire.gm, "picture", upload)
    await wire.eventually(lambda: second.posts()[-1].files)
    await wire.eventually(lambda: re.fullmatch(r"⏳ Taking the picture in… \(\d+ s\)", text(stalled.message)))

    gate.set()
    await wire.eventually(lambda: first.posts()[-1].files)
    assert "⏳" not in text(stalled.message)
    assert not [each for each in wire.folder.iterdir() if each.name.startswith("tmp")]
