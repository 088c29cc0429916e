"""Commands and forms whose text was ambiguous, held until their user presses the reading that they meant."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, cast

from cachetools import TTLCache

from bot.cards.kit.card import notice
from bot.chat.interactions import CHANNEL, Interaction
from bot.chat.memory import Memory
from bot.chat.sending import attempt
from rules.messages import _
from rules.refusal import Ambiguous, Reading, Refusal
from rules.typed import clean_text

HELD_FOR = 14 * 60
"""Seconds. The question can be edited only for the fifteen minutes that its interaction lasts."""

_GONE = _("That question has been answered, or is too old. If nothing came of it, type the command again.")


@dataclass(slots=True)
class Held:
    """An interaction that was refused as ambiguous."""

    interaction: Interaction
    box: int
    """Which of its options or blanks holds the ambiguous text."""
    readings: tuple[Reading, ...]
    question: int | None = None
    """The message that asks."""

    def repeat_as(self, press: Interaction, nth: int) -> None:
        """Turn a press into the held command or form, with a reading in place of the ambiguous text."""
        data: Any = deepcopy(self.interaction.data)
        list(boxes_in(data))[self.box]["value"] = self.readings[nth].text
        data[CHANNEL] = cast("Any", press.data)[CHANNEL]  # It may have lost its age restriction meanwhile.
        press.type, press.data, press.message = self.interaction.type, data, None

    async def close(self, nth: int) -> None:
        """Replace the question and its buttons with the answer."""
        if self.question:
            edit = notice(_("You chose: {label}", label=self.readings[nth].label)).as_edit()
            await attempt(self.interaction.followup.edit_message(self.question, **edit), "close a question")


class Readings:
    """What is held, in memory only, by user and interaction."""

    def __init__(self, memory: Memory) -> None:
        self._held: TTLCache[tuple[int, int], Held] = memory.cache(1000, HELD_FOR)

    def hold(self, interaction: Interaction, refusal: Ambiguous) -> Held | None:
        """Hold an interaction, unless there is no telling which of its texts the refusal is about."""
        texts = [box["value"] for box in boxes_in(interaction.data)]
        # Two options may read the same. A rule that passes its option on untouched passes the very same object.
        found = [nth for nth, text in enumerate(texts) if text is refusal.typed]
        found = found or [nth for nth, text in enumerate(texts) if _tidy(text) == _tidy(refusal.typed)]
        if len(found) != 1 or not refusal.readings:
            return None
        held = self._held[interaction.user.id, interaction.id] = Held(interaction, found[0], refusal.readings)
        return held

    def take(self, user: int, interaction: int) -> Held:
        """Return what was held, once only."""
        if (held := self._held.pop((user, interaction), None)) is None:
            raise Refusal(_GONE)
        return held


def boxes_in(node: Any) -> Iterator[dict[str, Any]]:
    """Yield the options of a command, or the blanks of a form, that hold text."""
    if isinstance(node.get("value"), str):
        yield node
    for child in filter(None, (*node.get("options", ()), *node.get("components", ()), node.get("component"))):
        yield from boxes_in(child)


def _tidy(text: str) -> str:
    """A form's answers reach the rules already cleaned."""
    return clean_text(text, most=sys.maxsize)
