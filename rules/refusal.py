"""How the rules say no."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.messages import Message, Run, Wording


class Refusal(Exception):
    """Something cannot be done. The message is worded for a player: what was wrong, and what to do."""

    def __init__(self, message: Message | Run) -> None:
        super().__init__(message)
        self.message = message


class Stale(Refusal):
    """The card that was pressed shows something that has since moved on."""


class Reading(NamedTuple):
    """One thing that some typed text may mean: what to call it, and text that means only that."""

    label: Wording
    text: str


class Ambiguous(Refusal):
    """Typed text can be read in more than one way. The same action with a reading's text in its place goes through."""

    def __init__(self, message: Message | Run, typed: str, readings: Iterable[Reading]) -> None:
        super().__init__(message)
        self.typed, self.readings = typed, tuple(readings)
        """The whole of the option or the blank, exactly as it was given, and its readings with the likeliest first."""


def require(condition: object, otherwise: Message | Run) -> None:
    """Refuse unless the condition holds."""
    if not condition:
        raise Refusal(otherwise)
