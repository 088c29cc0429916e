"""The book in Chromium, opened as a file with the network off."""

from functools import partial

import pytest
from playwright.async_api import async_playwright

from bot.examples import example
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from rules.common.admin import rename_campaign
from rules.common.npcs import add_npc
from rules.people import living_pcs
from rules.secrets import for_players
from tests.demo.driver import CHROMIUM, DESKTOP, PHONE
from tests.exports.campaigns import GAMES
from tests.optional import needs_chromium

pytestmark = needs_chromium

MARKUP = '<script>document.title = "ran"</script><img src="missing.png"> ![a](missing.png)'
UNBROKEN = "W" * 40


@pytest.mark.parametrize("game", GAMES)
async def test_the_book_asks_for_nothing_runs_nothing_and_fits_a_phone(game, tmp_path):
    sitting = example(game)
    sitting.do(sitting.gm, partial(rename_campaign, name=UNBROKEN))
    sitting.do(sitting.gm, partial(add_npc, name=UNBROKEN, about=MARKUP))
    sitting.scene(UNBROKEN * 2, MARKUP)
    sitting.say(UNBROKEN, f"{MARKUP}\n\n{UNBROKEN * 10}")
    sitting.end({living_pcs(sitting.campaign)[0].name: UNBROKEN * 3})
    path = tmp_path / "book.html"
    path.write_bytes(next(html_volumes(Book(for_players(sitting.campaign), sitting.log), sitting.pictures)))

    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        # The file's own policy would hide a request that it stopped, so it is set aside.
        page = await browser.new_page(offline=True, bypass_csp=True)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        await page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        await page.goto(path.as_uri())

        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        assert await page.evaluate("[document.scripts.length, document.title]") == [0, UNBROKEN]
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE[0] == 390
        assert await page.locator(".speech p", has_text="<script>").inner_text() == MARKUP
        assert await page.evaluate("document.images.length > 8 && [...document.images].every(i => i.naturalWidth)")
        assert await page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")

        await page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
        roll, text = [await page.locator(each).first.bounding_box() for each in ("aside", ".narration")]
        assert roll["x"] > text["x"] + text["width"]


async def test_a_spoiler_is_shown_on_a_tap_with_no_script():
    sitting = example("wastes")
    sitting.narrate("She opens it. ||The lodger is her father.||")
    book = next(html_volumes(Book(for_players(sitting.campaign), sitting.log), sitting.pictures)).decode()
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        page = await browser.new_page(offline=True, java_script_enabled=False)
        await page.set_content(book)
        assert not await page.get_by_text("The lodger").is_visible()
        await page.locator(".spoiler").click()
        assert await page.get_by_text("The lodger").is_visible()
