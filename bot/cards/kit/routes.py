"""What a button, a menu or a form carries in its id, so that it works after any restart.

The id is `verb:campaign:card:fill:arguments`. Buttons already posted depend on this, and on every verb's arguments.
"""

from dataclasses import dataclass

AGAIN = "!"
"""The fill of a button that opens a refused form again, holding what was written in it."""
PANEL = 10**17
"""In place of a card's id, marks the controls of `/help`, which stays whatever they lead to."""


@dataclass(frozen=True, slots=True)
class Route:
    """Where a press leads."""

    verb: str
    campaign: int
    card: int = 0
    """The game card that the control sits on, to be drawn again after the press."""
    fill: str = ""
    """An answer that the press itself gives: `key` for a menu's picks, `key=value` for a button, `=` for none.

    In a form's id it is the interaction that opened the form.
    """
    arguments: str = ""
    """Parted by colons. Only the last may be free text."""

    def to(self, verb: str, *arguments: object) -> "Route":
        """Return a route to another verb, from the same card."""
        return Route(verb, self.campaign, self.card, "", ":".join(map(str, arguments)))

    def filling(self, fill: str) -> "Route":
        return Route(self.verb, self.campaign, self.card, fill, self.arguments)

    def __str__(self) -> str:
        return f"{self.verb}:{self.campaign}:{self.card}:{self.fill}:{self.arguments}"

    @classmethod
    def parse(cls, custom_id: str) -> "Route | None":
        match custom_id.split(":", 4):
            case [verb, campaign, card, fill, arguments] if _is_id(campaign) and _is_id(card):
                return cls(verb, int(campaign), int(card), fill, arguments)
        return None


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) <= 18


def route_in(campaign: int, card: int = 0) -> Route:
    """Return the starting point for the routes on a message."""
    return Route("", campaign, card)
