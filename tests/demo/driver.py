"""Play on the demo's page in Chromium, by tapping and typing as a person would.

    async with staged("wastes", path, die=loaded(5, 2)) as page, browsing(page.url) as tab:
        await tab.do("create-space", amount="16 ft", target="the bandit")
        await tab.press("Pay: Bram")
        await tab.screenshot("roll.png")

`browsing` takes the URL of any demo, in this process or another.
"""

import asyncio
import re
import shutil
from collections.abc import Callable
from contextlib import asynccontextmanager

from playwright.async_api import Locator, async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = (390, 844), (1100, 800)

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
_IDLE = "s.ready && s.awaitingRevision === null && !s.pendingQuery"
_SUGGESTING = 'p => p.autocomplete.state === "loading" && p.autocomplete.option === p.draft?.focusedOption'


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
            page = await browser.new_page(viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale)
            tab = Tab(page)
            await page.goto(url)
            await tab.idle()
            yield tab
        finally:
            await browser.close()


class Tab:
    """One browser tab. `page` is Playwright's, for whatever is not here."""

    def __init__(self, page):
        self.page, self.script_errors = page, []
        self.messages, self.form = page.locator(".channel-message"), page.locator(".modal-dialog")
        self.trouble = page.locator("#action-status.trouble")
        page.on("pageerror", self.script_errors.append)

    async def idle(self):
        await self._until(_IDLE)

    async def _until(self, condition):
        # Playwright's own wait_for_function needs eval, which the page's content policy forbids.
        async with asyncio.timeout(60):
            while not await self.page.evaluate(f"() => {{ const s = window.simcordPreview; return s && {condition} }}"):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    @asynccontextmanager
    async def _sending(self, kind):
        await self.idle()
        async with self.page.expect_response(lambda r: f'"kind":"{kind}"' in (r.request.post_data or "")) as answer:
            yield
        receipt = await (await answer.value).json()
        assert receipt["settlement"] == "settled", receipt
        await self.idle()

    async def play_as(self, name):
        async with self._sending("viewer"):
            await self.page.get_by_label("Playing as").select_option(label=name)

    async def say(self, text):
        await self.page.locator("#channel-composer-input").fill(text)
        async with self._sending("send_message"):
            await self.page.locator("#send-message").click()

    async def start(self, command):
        """Pick a command from the list, without sending it."""
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.locator(".command-entry strong").get_by_text(f"/{command}", exact=True).click()

    async def suggestion(self, label):
        """Take what the focused option offers under this label."""
        await self.page.locator(".command-suggestion", has_text=label).first.click()

    async def _suggested(self):
        """Wait out the suggestions for what was typed. Their arrival closes a list, and swallows a Send."""
        await self._until(f"{_IDLE} && !({_SUGGESTING})(s.commandPicker)")

    async def send(self):
        await self._suggested()
        async with self._sending("run_command"):
            await self.page.locator("#send-message").click()

    async def do(self, command: str, /, **options: object) -> None:
        """Run a slash command. Write `as_` and `with_` for the options that are Python keywords."""
        await self.start(command)
        for name, value in ((name.rstrip("_"), value) for name, value in options.items()):
            box = self.page.locator(f'.command-option-input[data-option="{name}"]')
            if not await box.count():
                await self._suggested()
                await self.page.locator(".command-ghost").click()
                await self.page.locator(".command-suggestion-label").get_by_text(name, exact=True).click()
            await box.fill(str(value))
        await self.send()

    def card(self, text: str = "") -> Locator:
        """Return the newest message that has this text."""
        return self.messages.filter(has_text=text).last

    async def press(self, label):
        """Press the newest button whose label begins so."""
        async with self._sending("click"):
            await self.messages.locator(".component-button", has_text=_beginning(label)).last.click()

    async def choose(self, *labels, menu=""):
        """Pick from the newest menu that shows the text `menu`."""
        async with self._sending("select"):
            await self._pick(self.messages.locator(".select-trigger", has_text=menu).last, labels)

    async def fill(self, answers=()):
        """Fill in the open form by its labels, and submit it. A list picks several options."""
        for label, answer in dict(answers).items():
            field = self.form.locator(".modal-field", has_text=_beginning(label)).first
            labels = [answer] if isinstance(answer, str) else answer
            if await field.locator(".modal-input").count():
                await field.locator(".modal-input").fill(answer)
            elif await field.locator(".select-trigger").count():
                await self._pick(field.locator(".select-trigger"), labels)
            else:
                for each in labels:
                    await field.locator(".modal-choice", has_text=_beginning(each)).first.click()
        async with self._sending("modal_submit"):
            await self.form.get_by_role("button", name="Submit").click()

    async def _pick(self, trigger, labels):
        await self.idle()  # Until a redraw has put the focus back, a menu that opens is closed again.
        await trigger.click()
        for label in labels:
            await self.idle()
            await self.page.locator(".select-option:visible", has_text=_beginning(label)).first.click()
        if await (apply := self.page.locator(".select-apply:visible")).count():
            await apply.click()

    async def screenshot(self, path):
        await self.page.screenshot(path=path)


def _beginning(label):
    return re.compile(rf"^\s*{re.escape(label)}")
