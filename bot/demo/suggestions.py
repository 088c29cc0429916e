"""Showing a picked suggestion by its label, as Discord does. simcord would show its value, such as `#5`."""

from collections import Counter
from collections.abc import Mapping
from typing import Any


class Suggestions:
    """What one tab has been offered for the command that it is writing."""

    def __init__(self) -> None:
        self._values: dict[tuple[str, str], str] = {}

    def label(self, option: str, choices: list[dict[str, Any]]) -> None:
        """Make each choice's value its label, and remember what that stands for."""
        uses = Counter(choice["name"] for choice in choices)
        for choice in choices:
            if isinstance(choice["value"], str) and uses[choice["name"]] == 1:
                self._values[option, choice["name"]] = choice["value"]
                choice["value"] = choice["name"]

    def resolve(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return a command's options with the values that the bot offered in place of their labels."""
        return {
            name: self._values.get((name, given), given) if isinstance(given, str) else given
            for name, given in options.items()
        }
