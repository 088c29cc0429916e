"""Take the README's pictures of roll cards, by playing the demo with fixed dice: `python -m docs.screenshots`.

Needs the environment that `python start.py test` sets up, and Chromium on PATH.
"""

import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.demo.stage import staged
from tests.demo.driver import CHROMIUM, Tab, browsing, loaded

IMAGES = Path(__file__).parent / "images"
WINDOW = (500, 1000)


async def _wastes(tab: Tab) -> None:
    await tab.send("/create-space amount:16 ft target:the bandit")


async def _haunted(tab: Tab) -> None:
    await tab.send("/share-space with:Theo how:Washing up together, at three in the morning")


async def _shoot(game: str, play: Callable[[Tab], Awaitable[None]], *dice: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with (
            staged(game, Path(folder, "demo.sqlite3"), die=loaded(*dice)) as (_, url),
            browsing(url, WINDOW, scale=2) as tab,
        ):
            await play(tab)
            card = tab.card()
            await card.get_by_role("button", name="Accept").wait_for()
            await tab.page.mouse.move(0, 0)
            await card.locator(".heading time").evaluate("time => time.remove()")  # It would differ at every run.
            await card.screenshot(path=IMAGES / f"{game}-roll.png")


async def main() -> None:
    """Save both pictures."""
    await _shoot("wastes", _wastes, 6, 2)
    await _shoot("haunted", _haunted, 4, 3)


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("Install Chromium, so that `chromium` is on PATH.")
    asyncio.run(main())
