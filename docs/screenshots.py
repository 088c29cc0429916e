"""Take the README's pictures of play, from the demo with fixed dice: `python -m docs.screenshots`.

Needs the environment that `python start.py test` sets up, and Chromium on PATH.
"""

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.demo.stage import staged
from tests.demo.driver import CHROMIUM, Tab, browsing, loaded

IMAGES = Path(__file__).parent / "images"
NARROW, WIDE = (500, 1000), (1160, 760)


@asynccontextmanager
async def _playing(game: str, size: tuple[int, int], scale: float, *dice: int) -> AsyncIterator[Tab]:
    with tempfile.TemporaryDirectory() as folder:
        async with (
            staged(game, Path(folder, "demo.sqlite3"), die=loaded(*dice)) as (_, url),
            browsing(url, size, scale) as tab,
        ):
            yield tab


async def _tidy(tab: Tab) -> None:
    await tab.button("Accept").wait_for()
    await tab.page.mouse.move(0, 0)
    # The times would differ at every run, and a ping's stripe would bleed into the next card's picture.
    await tab.page.locator(".heading time").evaluate_all("times => times.forEach(time => time.remove())")
    await tab.page.locator(".pinged").evaluate_all("cards => cards.forEach(card => card.classList.remove('pinged'))")


async def _first_roll() -> None:
    """Save the whole page, a minute in: an opening, a roll that answers it, and the map."""
    async with _playing("wastes", WIDE, 1.5, 6, 2) as tab:
        dealt = set()
        while (title := await tab.card().get_by_role("heading").inner_text()) != "The Narrows":
            assert title not in dealt, "The opening that this picture shows is no longer dealt."
            dealt.add(title)
            await tab.press("Another")
        await tab.press("Use it")
        await tab.press("Submit")
        await tab.send("/create-space amount:16 ft target:the canyon wall")
        await _tidy(tab)
        await tab.page.locator("#maps img").first.wait_for()
        await tab.page.screenshot(path=IMAGES / "first-roll.png")


async def _roll_card(game: str, command: str, *dice: int) -> None:
    """Save an open roll at a table of two."""
    async with _playing(game, NARROW, 2, *dice) as tab:
        await tab.play_as("Player 2")
        await tab.send("/join quick:True")
        await tab.play_as("Player 1")
        await tab.send(command)
        await _tidy(tab)
        await tab.card().screenshot(path=IMAGES / f"{game}-roll.png")


async def main() -> None:
    """Save all the pictures."""
    await _first_roll()
    await _roll_card("haunted", "/share-space with:Theo how:Washing up together, at three in the morning", 4, 3)


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("Install Chromium, so that `chromium` is on PATH.")
    asyncio.run(main())
