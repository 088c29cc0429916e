"""Drawing without holding up the bot: in threads, a few at a time, and never the same picture twice."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache

from bot.language import current
from bot.maps.diagrams import Diagram, Timelapse
from bot.maps.rendering import PictureTooLarge, Rendering
from rules.common.pictures import NO_IMAGES

log = logging.getLogger(__name__)

AT_ONCE = 2
MOST_WAITING = 24
CACHED_BYTES = 24 * 2**20

Order = Diagram | Timelapse
_Job = tuple[Order, frozenset[str], str]
"""An order, the uploaded pictures that were at hand for it, and its language."""


def paint(order: Order, images: Mapping[str, bytes] = NO_IMAGES) -> Rendering:
    """Draw a picture. This blocks, and its first call loads Pillow."""
    from bot.maps.drawing import draw
    from bot.maps.timelapse import animate

    return animate(order.frames, order.max_bytes, images) if isinstance(order, Timelapse) else draw(order, images)


@dataclass
class RenderQueue:
    """A bounded queue of pictures to draw, with a cache of those drawn."""

    at_once: int = AT_ONCE
    most_waiting: int = MOST_WAITING
    cached_bytes: int = CACHED_BYTES

    def __post_init__(self) -> None:
        self._threads = ThreadPoolExecutor(self.at_once, "render")
        self._done: LRUCache[_Job, Rendering] = LRUCache(self.cached_bytes, lambda picture: len(picture.data))
        self._under_way: dict[tuple[asyncio.AbstractEventLoop, _Job], asyncio.Future[Rendering | None]] = {}

    async def picture(self, order: Order, images: Mapping[str, bytes] = NO_IMAGES) -> Rendering | None:
        """Return a picture, or None if it cannot be drawn or too many are waiting."""
        job = order, frozenset(images), current().code
        if picture := self._done.get(job):
            return picture
        loop = asyncio.get_running_loop()
        if (work := self._under_way.get((loop, job))) is None:
            if sum(its_loop is loop for its_loop, _ in self._under_way) >= self.at_once + self.most_waiting:
                log.warning("Too many pictures are waiting, so one was not drawn.")
                return None
            work = self._under_way[loop, job] = loop.run_in_executor(
                self._threads, copy_context().run, try_to_paint, order, images
            )
            work.add_done_callback(partial(self._keep, job))
        # Others may be waiting for the same picture, so one who gives up must not cancel it.
        return await asyncio.shield(work)

    async def pictures(
        self, orders: Sequence[Order], images: Mapping[str, bytes] = NO_IMAGES
    ) -> list[Rendering | None]:
        return await asyncio.gather(*(self.picture(order, images) for order in orders))

    def _keep(self, job: _Job, work: asyncio.Future[Rendering | None]) -> None:
        del self._under_way[work.get_loop(), job]
        if not work.cancelled() and (picture := work.result()) and len(picture.data) <= self.cached_bytes:
            self._done[job] = picture


def try_to_paint(order: Order, images: Mapping[str, bytes]) -> Rendering | None:
    """Draw a picture, or log why it could not be drawn."""
    try:
        return paint(order, images)
    except PictureTooLarge as error:
        log.warning("%s", error)
    except Exception:
        log.exception("A picture could not be drawn.")
    return None


queue = RenderQueue()
"""The process has one, since its limits are on the process's CPU and memory."""
