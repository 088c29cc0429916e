"""Rate limits: how much one user may ask for in a short time."""

import math

import discord
from cachetools import TTLCache
from discord.app_commands import Cooldown

from rules.messages import Message, _
from rules.refusal import Refusal
from rules.table import Actor

WINDOW = 10
REQUESTS_PER_CHANGE = 2
"""The limit on all requests, looks and refusals among them, is this many times that on changes."""
_TOO_MANY_CHANGES = _("That is more than {n} changes in {window} seconds. Nothing was changed: try again in {wait} s.")
TOO_MANY_REQUESTS = _(
    "That is more than {n} commands and presses in {window} seconds. Nothing was changed: try again in {wait} s."
)


class RateLimit:
    """Counts what each user does. A limit of 0 means none, and the schedule is never limited."""

    def __init__(self, limit: int, refusal: Message = _TOO_MANY_CHANGES) -> None:
        self._limit, self._refusal = limit, refusal
        self._recent: TTLCache[str, Cooldown] = TTLCache(math.inf, WINDOW, _seconds)

    def check(self, actor: Actor) -> None:
        """Refuse a user who has reached the limit."""
        if (recent := self._recent.get(actor.user)) and (wait := recent.get_retry_after(_seconds())):
            raise Refusal(_(self._refusal, n=self._limit, window=WINDOW, wait=math.ceil(wait)))

    def count(self, actor: Actor) -> None:
        """Count one more, or refuse it."""
        self.check(actor)
        if self._limit and actor.user:
            self._recent.setdefault(actor.user, Cooldown(self._limit, WINDOW)).update_rate_limit(_seconds())


def _seconds() -> float:
    return discord.utils.utcnow().timestamp()
