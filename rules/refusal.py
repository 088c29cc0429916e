"""How the rules say no."""


class Refusal(Exception):
    """Something cannot be done. The message is plain text, worded for a player: what was wrong, and what to do."""


class Stale(Refusal):
    """The card that was pressed shows something that has since moved on."""


def require(condition: object, otherwise: str) -> None:
    """Refuse unless the condition holds."""
    if not condition:
        raise Refusal(otherwise)
