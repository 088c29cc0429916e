"""The log's card."""

from collections.abc import Callable, Sequence

from bot.cards.events import byline, tell_entry
from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, paged
from bot.cards.kit.parts import Apart, Small
from bot.cards.kit.routes import Route
from rules.campaign import Campaign
from rules.log import Entry
from rules.messages import _, joined

LOG_ENTRIES = 8
ADULTS_ONLY = _("This is shown only in an age-restricted channel.")


def log_card(
    view: Campaign,
    entries: Sequence[Entry],
    at: Callable[[int, int], Route],
    before: int,
    page: int,
    *,
    adult: bool = False,
) -> Card:
    """Draw the newest of these entries in private. `at` is the route to a page of the entries before a log number."""
    shown, lines = entries[:LOG_ENTRIES], []
    for entry in shown:
        lines += [
            Apart(Small(joined(byline(view, entry), " · "))),
            *(tell_entry(view, entry) if adult or not entry.adult else [ADULTS_ONLY]),
        ]
    buttons = []
    if before:
        buttons.append(Button(_("Newest"), at(0, 0)))
    if len(entries) > len(shown):
        buttons.append(Button(_("Older"), at(shown[-1].seq, 0)))
    card = game_card(view, _("Log"), lines or [_("Nothing in the log matches.")], [buttons], private=True)
    return paged(card, page, lambda to: at(before, to))
