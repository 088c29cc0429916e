"""Whom the table is waiting for: `/pending`, and the reminder."""

from collections.abc import Iterator, Mapping, Sequence

from discord.utils import format_dt

from bot.cards.card import Button, Card, notice
from bot.cards.events import tell_entry
from bot.cards.games import game_card, presenter_of
from bot.cards.prompts import answer_mine, asked
from bot.cards.routes import place
from bot.cards.text import bold, fit, heading, mention, plain, small, who
from rules.campaign import Campaign
from rules.common.prompts import Prompt, card_of
from rules.common.reminders import awaited
from rules.common.rolls import OpenRoll
from rules.common.safety import Safety
from rules.log import Entry
from rules.settings import settings_of

Links = Mapping[int, str]
"""The address of each card that this channel may be sent to."""


def pending_card(view: Campaign, campaign_id: int, latest: Entry | None, links: Links | None = None) -> Card:
    """Draw who the table is waiting for, and the latest action, in case its own card was lost."""
    lines = ["⏸ **The game is paused.**"] if view.one(Safety).paused else []
    prompts: dict[str, list[Prompt]] = {}
    for item in awaited(view):
        if isinstance(item, Prompt):
            prompts.setdefault(asked(view, item), []).append(item)
        else:
            lines += [f"{who(view, item.pc)} has an open roll.", *map(small, _where_and_since([item], links or {}))]
    for name, theirs in prompts.items():
        lines.append(f"{bold(name)} has {len(theirs)} to answer. Next: {plain(theirs[0].question(view).title)}")
        lines += map(small, _where_and_since(theirs, links or {}))
    lines = lines or ["Nobody. Play on."]
    if latest:
        lines += [heading("Latest"), fit(list(tell_entry(view, latest, room=400)), 600)]
    here = place(campaign_id)
    buttons = [answer_mine(here)] if presenter_of(view).has_private_prompts or prompts else []
    if settings_of(view).nudge_after:
        buttons.append(Button("My reminders", here.to("reminders")))
    return game_card(view, "Waiting for", lines, [buttons])


def _where_and_since(items: Sequence[OpenRoll | Prompt], links: Links) -> Iterator[str]:
    """Yield a line for each card that these are on."""
    cards: dict[int, OpenRoll | Prompt] = {}
    for item in items:
        cards.setdefault(card_of(item), item)
    for card, oldest in cards.items():
        link = f"[Go to the card]({links[card]})" if card in links else ""
        since = f"Waiting since {format_dt(oldest.since, 'R')}" if oldest.since else ""
        if link or since:
            yield " · ".join(filter(None, (since, link)))


def reminder_card(
    view: Campaign, campaign_id: int, overdue: Mapping[str, Sequence[OpenRoll | Prompt]], links: Links
) -> Card:
    """Draw the one message that reminds these users. It quotes nobody, so it can go in any of the table's channels."""
    lines = []
    for user, items in overdue.items():
        rolls = [f"{who(view, each.pc)}’s open roll" for each in items if isinstance(each, OpenRoll)]
        answers = len(items) - len(rolls)
        what = rolls + [f"{answers} to answer"] * bool(answers)
        lines.append(f"{mention(user)} The table is waiting for you: {', and '.join(what)}.")
        lines += map(small, list(_where_and_since(items, links))[: 8 // len(overdue)])
    here = place(campaign_id)
    buttons = [answer_mine(here), Button("My reminders", here.to("reminders"))]
    return Card(lines=lines, rows=[buttons], pings=tuple(overdue))


def reminders_card(campaign_id: int, *, wanted: bool) -> Card:
    """Draw, in private, whether a user gets reminders, and the button that changes that."""
    route = place(campaign_id).to("remind-me", not wanted)
    if wanted:
        return notice("You are reminded, once, when this table has waited for you.", Button("Stop reminding me", route))
    return notice("You get no reminders in this campaign.", Button("Remind me again", route))
