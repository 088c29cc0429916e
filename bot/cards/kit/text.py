"""Names and figures as cards give them, and cutting text to fit."""

from collections.abc import Iterable
from datetime import UTC, datetime
from fractions import Fraction
from itertools import groupby

from bot.cards.kit.parts import Inline, Mention, bold
from bot.language import said
from rules.campaign import Campaign
from rules.messages import Wording, _
from rules.people import Person, pcs_of
from rules.prose import COVERED, Span, covered, read_line
from rules.words import Literally, is_markdown

UNNAMED = {"user": _("someone"), "role": _("a role"), "channel": _("another channel")}
STAND_IN = _("This list is a stand-in: ours, not the authors’.")


def name_of(view: Campaign, person: int) -> str:
    """Return someone's name."""
    found = view.find(Person, person)
    return found.name if found else said(_("someone"))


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
    return Mention("user", user) if user else _("nobody")


def player_name(view: Campaign, user: str) -> str:
    """Return what to call a user whom some prose mentions: the GM, or their PC. Otherwise nothing."""
    return said(_("the GM")) if user in view.cover.gms else "".join(pc.name for pc in pcs_of(view, user)[:1])


def marked_dice(shown: Inline, *, typed: bool) -> Inline:
    """Return dice, with a mark if a player typed them in."""
    return _("{dice} (typed dice)", dice=shown) if typed else shown


def capitalized(wording: Wording) -> str:
    """Return something as it would begin a sentence."""
    text = said(wording)
    return text[:1].upper() + text[1:]


def width(text: str) -> int:
    """Return the length of text in UTF-16 units, the stricter of the two ways that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(wording: Wording, most: int) -> str:
    """Return text for a label: within a limit, with an ellipsis if any was lost, and with no styles or spoilers."""
    text = said(wording)
    text = unstyled(read_line(text).spans) if is_markdown(text) else text if type(text) is Literally else covered(text)
    if width(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: (most - 1) * 2].decode("utf-16-le", "ignore").rstrip("\\ ") + "…"


def unstyled(spans: Iterable[Span]) -> str:
    """Return spans as bare text."""
    runs = groupby(spans, lambda span: "spoiler" in span.styles)
    return "".join(COVERED if hidden else "".join(map(spelled, run)) for hidden, run in runs)


def spelled(span: Span) -> str:
    """Return a span's text or, for a mention or a time, what stands for it outside Discord."""
    if span.kind == "time":
        return in_utc(datetime.fromtimestamp(int(span.text.partition(":")[0]), UTC))
    return said(UNNAMED.get(span.kind, span.text))


def in_utc(at: datetime) -> str:
    """Return a moment, for a reader whose own time zone is not known."""
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
