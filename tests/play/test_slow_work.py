"""Slow work takes turns in one queue, and every request counts toward a rate limit."""

import asyncio
from contextlib import ExitStack
from dataclasses import replace

import pytest

from bot.gate import Seat
from bot.gate.job_queue import MOST_IN_A_SERVER, MOST_JOBS, JobQueue
from bot.replies.jobs import Job
from rules.refusal import Refusal
from rules.table import SCHEDULER
from tests.simulated import Server


async def test_jobs_run_one_at_a_time_and_a_server_with_many_does_not_keep_the_others_waiting():
    queue, seen = JobQueue(), []

    async def job(guild, name):
        async with queue.turn(guild):
            seen.append(name)
            await asyncio.sleep(0)
            seen.append(name)

    await asyncio.gather(job(1, "a"), job(1, "b"), job(1, "c"), job(2, "x"), job(2, "y"), job(3, "z"))
    assert "".join(seen) == "aaxxzzbbyycc"


async def test_a_short_job_passes_a_long_one_even_in_its_own_server_but_not_another_short_one(monkeypatch):
    monkeypatch.setattr("bot.gate.job_queue.LONGEST_WAIT", 0.01)
    queue = JobQueue()
    async with queue.turn(1), queue.turn(1, short=True):
        with pytest.raises(Refusal):
            await queue.turn(2, short=True).__aenter__()


def test_a_user_a_server_and_the_queue_each_have_a_limit_and_a_job_that_ends_frees_its_place():
    queue = JobQueue()
    with ExitStack() as held:
        for user in range(MOST_JOBS):
            held.enter_context(queue.place(user // MOST_IN_A_SERVER, user))
        for guild, user, cause in ((99, 0, "Your last request"), (0, 99, "This server"), (99, 99, "too much")):
            with pytest.raises(Refusal, match=cause), queue.place(guild, user):
                pass
    with queue.place(0, 0):
        pass


async def test_a_job_that_waits_too_long_is_refused_and_holds_up_nothing(monkeypatch):
    monkeypatch.setattr("bot.gate.job_queue.LONGEST_WAIT", 0.01)
    queue = JobQueue()
    async with queue.turn(1):
        with pytest.raises(Refusal, match="Nothing was changed"):
            async with queue.turn(2):
                pass
    async with queue.turn(2):
        pass


async def test_a_server_that_asks_for_many_recaps_does_not_keep_another_waiting(wastes, monkeypatch):
    store, drawn = wastes.bot.store, []
    listing = await store.directory.by_id(wastes.guild.id, 1)
    campaign = await store.read(listing)

    async def recap(history, seat, session, page):
        await asyncio.sleep(0)
        drawn.append(seat.listing.guild)

    monkeypatch.setattr("bot.cogs.history.recap", recap)
    seats = (Seat(replace(listing, guild=guild), campaign, SCHEDULER) for guild in (1, 1, 1, 2))
    await asyncio.gather(*(wastes.bot.get_cog("HistoryCommands")._recap(seat, 1) for seat in seats))
    assert drawn == [1, 2, 1, 1]


async def confirmed(user, command, label):
    return await user.press(await user.do(command), label)


async def ended(user):
    return await confirmed(user, "gm ending", "End it anyway")


SLOW = {
    "export": lambda gm: gm.do("campaign export"),
    "time-lapse": lambda gm: gm.do("map", view="timelapse"),
    "ending": ended,
    "deletion": lambda gm: confirmed(gm, "campaign delete", "Delete for good"),
    "forgetting": lambda gm: confirmed(gm, "forget-me", "Forget me"),
}


@pytest.mark.parametrize("ask", SLOW.values(), ids=SLOW)
async def test_a_user_with_a_job_in_any_server_is_refused_another_but_can_play(wastes, ask):
    with wastes.bot.services.jobs.queue.place(1, wastes.gm.id):
        await wastes.gm.refused(ask(wastes.gm), "still under way")
        assert "Wren" in await wastes.gm.do("npc add", name="Wren")
    assert "still under way" not in await ask(wastes.gm)


@pytest.mark.parametrize("ask", SLOW.values(), ids=SLOW)
async def test_work_on_a_small_campaign_does_not_wait_for_a_long_job(wastes, ask, monkeypatch):
    monkeypatch.setattr("bot.gate.job_queue.LONGEST_WAIT", 0.01)
    async with wastes.bot.services.jobs.queue.turn(1):
        assert "too much slow work" not in (await ask(wastes.gm)).last


async def test_looks_and_refusals_count_toward_a_limit_that_never_stops_a_pause(tmp_path):
    async with Server(tmp_path / "bot.sqlite3", rate_limit=3) as server:
        await server.begin("wastes")
        await server.env.advance_time(11)
        for _ in range(3):
            assert "Ash" in await server.ann.do("sheet")
            await server.ann.refused(server.ann.do("gm undo"), "GM")
        await server.ann.refused(server.ann.do("sheet"), "6 commands and presses in 10 seconds")
        await server.ann.refused(server.ann.press(server.posts()[0], "Join"), "6 commands and presses")
        assert "Bram" in await server.ben.do("sheet")
        assert "is paused" in await server.ann.do("pause")
        await server.env.advance_time(11)
        assert "Ash" in await server.ann.do("sheet")


async def test_a_form_that_the_limit_turns_away_is_kept(tmp_path):
    async with Server(tmp_path / "bot.sqlite3", rate_limit=3) as server:
        await server.begin("wastes")
        dee = server.user("dee")
        form = await dee.do("join")
        for _ in range(5):
            await dee.do("campaign info")
        answers = {"Name": "Quokka", "Stronger stat": "Social", "Hometown": "Wombat"}
        refusal = await dee.refused(dee.fill(form, answers), "6 commands and presses")
        await server.env.advance_time(11)
        again = await dee.press(refusal, refusal.controls[0]["label"])
        assert "Quokka" in await dee.fill(again)


async def test_a_download_that_takes_too_long_is_given_up(wastes, monkeypatch):
    monkeypatch.setattr("bot.replies.jobs.LONGEST_DOWNLOAD", 0)
    monkeypatch.setattr("discord.Attachment.read", lambda _: asyncio.Event().wait())
    await wastes.ann.refused(wastes.ann.do("picture", of="Ash", image=("a.png", b"a")), "did not hand over a.png")


async def test_a_job_says_that_it_waits_until_its_turn_comes():
    job = Job(JobQueue(), 2, "Exporting")
    async with job.queue.turn(1):
        entering = asyncio.create_task((turn := job.turn(short=False)).__aenter__())
        await asyncio.sleep(0)
        assert job.line() == "⏳ Exporting: waiting behind other work"
    await entering
    assert job.line(3) == "⏳ Exporting… (3 s)"
    await turn.__aexit__(None, None, None)
