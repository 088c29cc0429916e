"""Routes every button, menu and form to the cog method for its verb. No view or modal is ever kept in memory."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from bot.chat.interactions import Interaction, is_form, route_of
from rules.refusal import Refusal

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_UNKNOWN = "I don’t know that button. /pending brings up the current cards."


def pressed(verb: str) -> Callable[[H], H]:
    """Mark a cog method as a verb's handler. Its parameters after the interaction, `int` or `str`, are the route's."""

    def mark(handler: H) -> H:
        handler.verb = verb  # type: ignore[attr-defined]
        return handler

    return mark


class Presses:
    """Every verb's handler."""

    def __init__(self, cogs: Iterable[object]) -> None:
        self.handlers: dict[str, tuple[Handler, list[Any]]] = {}
        for cog in cogs:
            for name, function in vars(type(cog)).items():
                if verb := getattr(function, "verb", None):
                    parameters = list(inspect.signature(function).parameters.values())[2:]
                    self.handlers[verb] = getattr(cog, name), [parameter.annotation for parameter in parameters]

    async def dispatch(self, interaction: Interaction) -> None:
        route = route_of(interaction)
        if route is None or route.verb not in self.handlers:
            raise Refusal(_UNKNOWN)
        handler, types = self.handlers[route.verb]
        given = route.arguments.split(":", len(types) - 1) if types else []
        try:
            arguments = [kind(value) for kind, value in zip(types, given, strict=True)]
        except ValueError:
            raise Refusal(_UNKNOWN) from None
        if is_form(interaction):
            interaction.client.refused_forms.pop((interaction.user.id, str(route)), None)
        await handler(interaction, *arguments)
