"""What the demo's page says, in English, of something that never reaches the bot."""


class Mistake(Exception):
    """Discord itself would not have let the visitor do that."""


def expect(condition: object, otherwise: str) -> None:
    """Raise a `Mistake` unless something holds."""
    if not condition:
        raise Mistake(otherwise)
