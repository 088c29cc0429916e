"""Names and figures as cards give them, and cutting text to fit."""

from fractions import Fraction

from bot.cards.kit.parts import Inline, Mention, _, bold
from rules.campaign import Campaign
from rules.people import Person

STAND_IN = "This list is a stand-in: ours, not the authors’."


def name_of(view: Campaign, person: int) -> str:
    """Return someone's name."""
    found = view.find(Person, person)
    return found.name if found else "someone"


def signed(number: int) -> str:
    """Return +2, 0 or −1."""
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction) -> str:
    """Return a chance as a whole percentage."""
    return f"{round(chance * 100)}%"


def who(view: Campaign, person: int) -> Inline:
    """Return someone's name, in bold."""
    return bold(name_of(view, person))


def mention(user: str) -> Inline:
    """Return a user's mention, for a plain message."""
    return Mention("user", user) if user else "nobody"


def marked_dice(shown: Inline, *, typed: bool) -> Inline:
    """Return dice, with a mark if a player typed them in."""
    return _("{dice} (typed dice)", dice=shown) if typed else shown


def width(text: str) -> int:
    """Return the length of text in UTF-16 units, the stricter of the two ways that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, most: int) -> str:
    """Return text within a limit, with an ellipsis if any was lost."""
    if width(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: (most - 1) * 2].decode("utf-16-le", "ignore").rstrip("\\ ") + "…"
