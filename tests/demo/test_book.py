from playwright.async_api import async_playwright

from bot.examples import example
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from rules.secrets import for_players
from tests.demo.driver import CHROMIUM, DESKTOP, SMALL_PHONE
from tests.optional import needs_chromium

pytestmark = needs_chromium

SMALLEST = """elements => Math.min(...elements
    .filter(each => [...each.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""


async def test_the_books_small_print_can_be_read_on_a_phone_and_its_cast_is_not_cramped_on_a_desktop():
    sitting = example("wastes", ended=True)
    book = next(html_volumes(Book(for_players(sitting.campaign), sitting.log), sitting.pictures))
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        page = await browser.new_page(viewport={"width": SMALL_PHONE[0], "height": SMALL_PHONE[1]}, offline=True)
        await page.set_content(book.decode())
        assert 14 <= await page.locator(":is(aside, .figures, .columns) *").evaluate_all(SMALLEST) < 18
        assert 12 <= await page.locator("body *").evaluate_all(SMALLEST) < 18

        await page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
        assert min([(await each.bounding_box())["width"] for each in await page.locator(".profile > div").all()]) > 200
