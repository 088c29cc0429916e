"""simcord's channel page, made fit to play on: its clock runs, it keeps up with the bot, and it has no workbench.

simcord has no hooks for these, so this overrides private methods. That is why its version is pinned exactly.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from importlib.resources import files
from typing import Any

from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.demo.opening import SENT_AS_CHAT
from bot.demo.suggestions import Suggestions
from bot.demo.world import World

TICK = 1
"""Seconds between moves of the simulated clock."""

LONGEST_STRIDE = 60
"""Seconds that the clock may gain in one tick. After a laptop's sleep it catches up without holding up play."""

_ADDED_TO = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if ours := _ADDED_TO.get(request.path):
            response.text += files("bot.demo").joinpath(ours).read_text(encoding="utf-8")
        return response


class Page(Preview):
    """The page, open as the first player. Enter it to serve it."""

    def __init__(self, world: World, port: int) -> None:
        super().__init__(
            world,
            world.channel,
            (*world.players, world.gm),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self.world, self._server = world, _Server(self, port)
        self._offered: defaultdict[str, Suggestions] = defaultdict(Suggestions)
        self._turn = asyncio.Lock()  # simcord refuses a second thing at once, where a player would rather wait.
        # Cards rely on mentions and small print inside an embed, which simcord leaves as raw text.
        _FIELD_POLICIES["embed_description"] = _FIELD_POLICIES["message"]

    async def keep_time(self, until: asyncio.Event) -> None:
        """Move the simulated clock with the real one. Returns between actions, never in the middle of one."""
        began, began_at = time.time(), self.world.now()
        while not until.is_set():
            behind = began_at + timedelta(seconds=time.time() - began) - self.world.now()
            await self.pass_time(min(max(behind.total_seconds(), 0), LONGEST_STRIDE))
            with suppress(TimeoutError):
                await asyncio.wait_for(until.wait(), TICK)

    async def pass_time(self, seconds: float) -> None:
        """Let the bot do its chores, and show what they posted."""
        async with self._turn:
            requests = len(self.world.http_requests)
            await self.world.advance_time(seconds)
            # A refresh voids a press that is on its way, so there is none without a reason.
            if len(self.world.http_requests) > requests and self._active:
                await self.refresh()

    async def close(self) -> None:
        async with self._turn:  # Let the action in hand finish.
            pass
        await super().close()

    async def _action(self, context_id: str | None, body: Any) -> dict[str, Any]:
        async with self._turn:
            self._advance_presentation_time()
            tab = self._get_page(context_id).id
            if isinstance(body, dict) and isinstance(body.get("options"), dict):
                body = body | {"options": self._offered[tab].resolve(body["options"])}
            receipt = await super()._action(tab, body)
            if not receipt["rejected"]:
                await self._follow_up(tab, body, receipt)
            return receipt

    async def _follow_up(self, tab: str, action: Mapping[str, Any], receipt: dict[str, Any]) -> None:
        match action["kind"]:
            case "autocomplete_command":
                self._offered[tab].label(action["focused"], receipt["result"]["choices"])
            case "run_command" | "viewer":
                self._offered.pop(tab, None)
            case "send_message" if action["content"].startswith("/"):
                await self.world.announce(SENT_AS_CHAT)
                await self.refresh()
            case "click" | "select" | "modal_submit":  # simcord redraws other tabs only after a command.
                for other in [page for page in self._pages.values() if page.id != tab and page is not self._python]:
                    self._publish(other)
