"""The log's card."""

from collections.abc import Callable, Sequence

from bot.cards.events import by_whom, tell_entry
from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, paged
from bot.cards.kit.parts import Apart, Part, Small, Time, _, joined
from bot.cards.kit.routes import Route
from bot.cards.kit.text import who
from rules.campaign import Campaign
from rules.log import Entry
from rules.secrets import PlayersView

LOG_ENTRIES = 8
ADULTS_ONLY = "This is shown only in an age-restricted channel."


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
        lines += [_byline(view, entry), *(tell_entry(view, entry) if adult or not entry.adult else [ADULTS_ONLY])]
    buttons = []
    if before:
        buttons.append(Button("Newest", at(0, 0)))
    if len(entries) > len(shown):
        buttons.append(Button("Older", at(shown[-1].seq, 0)))
    card = game_card(view, "Log", lines or ["Nothing in the log matches."], [buttons], private=True)
    return paged(card, page, lambda to: at(before, to))


def _byline(view: Campaign, entry: Entry) -> Part:
    by = by_whom(view, entry)
    facts = [Time(entry.at, "f"), _("{gm} for {pc}", gm=by, pc=who(view, entry.acted_for)) if entry.acted_for else by]
    if not isinstance(view, PlayersView):  # For anyone else, the gaps would count what was done in secret.
        facts.insert(0, _("#{n}", n=str(entry.seq)))
    flags = {"undone": entry.undone, "in a private thread": entry.private, "secret": entry.secret}
    return Apart(Small(joined([*facts, *(flag for flag, holds in flags.items() if holds)], " · ")))
