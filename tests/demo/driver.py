"""Play on the demo's page in Chromium, by tapping and typing as a person would.

    async with staged("wastes", path, die=loaded(5, 2)) as (_, url), browsing(url) as tab:
        await tab.send("/create-space amount:16 ft target:the bandit")
        await tab.press("Pay: Saltwell")
        await tab.page.screenshot(path="roll.png")

`browsing` takes the URL of any demo, in this process or another.
"""

import re
import shutil
from collections.abc import Callable
from contextlib import asynccontextmanager

from playwright.async_api import Locator, async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, SMALL_PHONE, DESKTOP = (390, 844), (375, 553), (1280, 800)

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]

expect.set_options(timeout=30_000)


def loaded(*faces: int) -> Callable[[], int]:
    """Return a die that shows these faces in turn."""
    return iter(faces).__next__


@asynccontextmanager
async def browsing(url, size=PHONE, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*_OFFLINE, "--disable-gpu", "--no-first-run"]
        )
        try:
            context = await browser.new_context(
                viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale
            )
            tab = Tab(await context.new_page())
            await tab.page.goto(url)
            await tab.card().wait_for()
            yield tab
            assert not tab.script_errors
        finally:
            await browser.close()


class Tab:
    """One browser tab. `page` is Playwright's, for whatever is not here."""

    def __init__(self, page):
        self.page, self.script_errors = page, []
        self.messages, self.form = page.locator(".message"), page.locator("dialog.form")
        self.line, self.problem, self.seat = page.locator("#line"), page.locator("#problem"), page.locator("#seat")
        self.scroller = page.locator("#scroller")
        page.on("pageerror", lambda error: self.script_errors.append(error))

    @asynccontextmanager
    async def acting(self):
        """Wait for what is done inside to be answered and drawn."""
        async with self.page.expect_response("**/api/do"):
            yield
        await expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")

    async def play_as(self, name: str) -> None:
        value = await self.seat.locator("option", has_text=name).get_attribute("value")
        async with self.page.expect_response("**/api/view"):
            await self.seat.select_option(value)

    async def send(self, text: str) -> None:
        """Paste a command or a chat message, and press Send."""
        await self.line.fill(text)
        async with self.acting():
            await self.page.get_by_role("button", name="Send", exact=True).click()

    def suggestion(self, label):
        return self.page.locator("#suggestions:not([inert]) b", has_text=_beginning(label)).first

    def card(self, text: str = "") -> Locator:
        """Return the newest message that has this text."""
        return self.messages.filter(has_text=text).last

    def button(self, label: str) -> Locator:
        """Return the last button on the page whose label begins so."""
        return self.page.get_by_role("button", name=_beginning(label)).last

    async def press(self, label: str) -> None:
        async with self.acting():
            await self.button(label).click()

    async def choose(self, label, *, menu):
        """Pick from the newest menu that shows the text `menu`."""
        found = self.page.locator(".menu", has_text=menu).last
        await found.locator("summary").click()
        async with self.acting():
            await found.get_by_role("button", name=_beginning(label)).first.click()

    async def fill(self, answers):
        """Fill in the open form by its labels."""
        for label, answer in answers.items():
            field = self.form.locator(".field", has_text=_beginning(label)).first
            if await field.locator(".choices").count():
                await field.get_by_label(_beginning(answer)).first.check()
            else:
                await field.locator("input, textarea").fill(answer)


def _beginning(label):
    return re.compile(rf"^\s*{re.escape(label)}")
