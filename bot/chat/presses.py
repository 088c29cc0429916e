"""Routes every button, menu and form to the cog method for its verb. No view or modal is ever kept in memory."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from bot.cards.kit.routes import Route
from rules.messages import _
from rules.refusal import Refusal

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_UNKNOWN = _("I don’t know that button. /pending brings up the current cards.")


def pressed(verb: str) -> Callable[[H], H]:
    """Mark a cog method as a verb's handler. Its parameters after the interaction are the route's arguments."""

    def mark(handler: H) -> H:
        handler.verb = verb  # type: ignore[attr-defined]
        return handler

    return mark


_READERS: dict[type, Callable[[str], object]] = {int: int, str: str, bool: {"True": True, "False": False}.__getitem__}
"""How an argument of each type is read back from the text that `Route.to` made of it."""


class Presses:
    """Every verb's handler. A verb with two, or an argument that a route cannot carry, is an error at start-up."""

    def __init__(self, cogs: Iterable[object]) -> None:
        self.handlers: dict[str, tuple[Handler, list[type]]] = {}
        for cog in cogs:
            for name, function in inspect.getmembers(type(cog), inspect.isfunction):
                if verb := getattr(function, "verb", None):
                    self._add(verb, getattr(cog, name))

    def _add(self, verb: str, handler: Handler) -> None:
        types = [parameter.annotation for parameter in inspect.signature(handler).parameters.values()][1:]
        if verb in self.handlers:
            raise TypeError(f"The verb {verb!r} has two handlers.")
        if not _READERS.keys() >= set(types):
            raise TypeError(f"The arguments of {verb!r} can only be int, str or bool.")
        self.handlers[verb] = handler, types

    def bind(self, route: Route | None) -> tuple[Handler, list[object]]:
        """Return a route's handler and its arguments, or refuse a route that no release made."""
        if route is None or route.verb not in self.handlers:
            raise Refusal(_UNKNOWN)
        handler, types = self.handlers[route.verb]
        given = route.arguments.split(":", len(types) - 1) if types else []
        try:
            return handler, [_READERS[kind](value) for kind, value in zip(types, given, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(_UNKNOWN) from None
