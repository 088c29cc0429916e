import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bot.jobs import render_queue
from bot.jobs.render_queue import RenderQueue
from bot.maps.rendering import LeftOut, Rendering


@pytest.fixture
def easel(monkeypatch):
    """Stands in for drawing, which then lasts until `finish` is set."""

    def paint(order, images):
        paint.begun.append((order, threading.current_thread()))
        paint.finish.wait(30)
        return Rendering(b"x" * 100, "png", (), LeftOut())

    paint.begun, paint.finish = [], threading.Event()
    monkeypatch.setattr(render_queue, "paint", paint)
    yield paint
    paint.finish.set()


async def test_a_few_are_drawn_at_once_off_the_event_loop_a_few_wait_and_the_rest_are_turned_away(easel):
    ours = RenderQueue(at_once=2, most_waiting=3)
    accepted = [asyncio.create_task(ours.picture(order)) for order in range(5)]
    for _ in range(3000):
        await asyncio.sleep(0.01)
        if len(easel.begun) == 2:
            break
    assert await ours.picture("one too many") is None
    assert len(easel.begun) == 2

    easel.finish.set()
    assert all(await asyncio.gather(*accepted))
    threads = {thread for _, thread in easel.begun}
    assert len(threads) == 2
    assert threading.current_thread() not in threads


async def test_identical_orders_are_drawn_once_even_if_the_first_to_ask_gives_up(easel):
    ours = RenderQueue()
    first, *others = (asyncio.create_task(ours.picture("map")) for _ in range(40))
    await asyncio.sleep(0)
    first.cancel()
    easel.finish.set()
    assert all(await asyncio.gather(*others))
    assert len(easel.begun) == 1


async def test_the_cache_drops_the_oldest_pictures_to_stay_within_its_bytes(easel):
    easel.finish.set()
    ours = RenderQueue(cached_bytes=250)
    for order in "abcbca":
        await ours.picture(order)
    assert [order for order, _ in easel.begun] == list("abca")


def test_the_bot_loads_without_pillow():
    check = "import sys, bot.client; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2], check=False).returncode == 0
