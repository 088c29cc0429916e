"""The cards that look back: who is being waited for, and the log."""

from collections import Counter
from collections.abc import Callable, Sequence

from discord.utils import format_dt

from bot.cards.card import Button, Card, paged
from bot.cards.events import by_whom, tell_entry
from bot.cards.games import game_card, presenter_of
from bot.cards.prompts import answer_mine, asked
from bot.cards.routes import Route, place
from bot.cards.text import bold, fit, heading, plain, small, who
from rules.campaign import Campaign
from rules.common.prompts import waiting
from rules.common.rolls import OpenRoll
from rules.common.safety import Safety
from rules.log import Entry
from rules.secrets import PlayersView

LOG_ENTRIES = 8
ADULTS_ONLY = "This is shown only in an age-restricted channel."


def pending_card(view: Campaign, campaign_id: int, latest: Entry | None) -> Card:
    """Draw who the table is waiting for, and the latest action, in case its own card was lost."""
    # An adult move's prompts are never listed: a request that vanished from here would give a private no away.
    prompts, lines = [prompt for prompt in waiting(view) if not prompt.adult], []
    if view.one(Safety).paused:
        lines.append("⏸ **The game is paused.**")
    lines += [f"{who(view, roll.pc)} has an open roll." for roll in view.all(OpenRoll)]
    for name, count in Counter(asked(view, prompt) for prompt in prompts).items():
        first = next(prompt for prompt in prompts if asked(view, prompt) == name)
        lines.append(f"{bold(name)} has {count} to answer. Next: {plain(first.question(view).title)}")
    lines = lines or ["Nobody. Play on."]
    if latest:
        lines += [heading("Latest"), fit(list(tell_entry(view, latest, room=400)), 600)]
    buttons = [answer_mine(place(campaign_id))] if presenter_of(view).has_private_prompts or prompts else []
    return game_card(view, "Waiting for", lines, [buttons])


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


def _byline(view: Campaign, entry: Entry) -> str:
    by = by_whom(view, entry)
    if entry.acted_for:
        by += f" for {who(view, entry.acted_for)}"
    facts = [format_dt(entry.at, "f"), by]
    if not isinstance(view, PlayersView):  # For anyone else, the gaps would count what was done in secret.
        facts.insert(0, f"#{entry.seq}")
    if entry.undone:
        facts.append("undone")
    if entry.private:
        facts.append("in a private thread")
    if entry.secret:
        facts.append("secret")
    return "\n" + small(" · ".join(facts))
