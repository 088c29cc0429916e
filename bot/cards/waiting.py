"""Whom the table is waiting for: `/pending`, and the reminder."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.cards.events import tell_entry
from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Button, Card, notice
from bot.cards.kit.paging import fitted
from bot.cards.kit.parts import Heading, Link, Part, Small, Time
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import mention, who
from bot.cards.prompts import answer_mine, asked
from rules.boundaries import Safety
from rules.campaign import Campaign
from rules.common.prompts import Prompt, card_of
from rules.common.reminders import awaited
from rules.common.rolls import OpenRoll
from rules.common.turns import Turn
from rules.log import Entry
from rules.messages import Wording, _, joined, listed
from rules.settings import settings_of
from rules.words import WITHHELD

Awaited = TypeVar("Awaited", bound=OpenRoll | Prompt)
Links = Mapping[int, str]
"""The address of each card that this channel may be sent to."""


def pending_card(view: Campaign, campaign_id: int, latest: Entry | None, links: Links | None = None) -> Card:
    """Draw who the table is waiting for, and the latest action, in case its own card was lost."""
    lines: list[Part] = [_("⏸ **The game is paused.**")] if view.one(Safety).paused else []
    prompts: dict[Wording, list[Prompt]] = {}
    for item in awaited(view):
        if isinstance(item, Prompt):
            prompts.setdefault(asked(view, item), []).append(item)
        else:
            lines += [_("{pc} has an open roll.", pc=who(view, item.pc)), *_where_and_since(item, links or {})]
    for name, theirs in prompts.items():
        turn = all(isinstance(each, Turn) for each in theirs)
        lines.append(_("**{who}** has the turn." if turn else "**{who}** has {n} to answer.", who=name, n=len(theirs)))
        for each in _first_on_each_card(theirs):
            title = each.question(view).title
            lines += _where_and_since(each, links or {}, "" if title == WITHHELD or turn else title)
    lines = lines or [_("Nobody. Play on.")]
    if latest:
        lines += [Heading(_("Latest")), *fitted(list(tell_entry(view, latest, room=400)), 600)]
    here = route_in(campaign_id)
    buttons = [answer_mine(here)] if presenter_of(view).has_private_prompts or prompts else []
    if settings_of(view).nudge_after:
        buttons.append(Button(_("My reminders"), here.to("reminders")))
    return game_card(view, _("Waiting for"), lines, [buttons])


def _first_on_each_card(items: Sequence[Awaited]) -> list[Awaited]:
    cards: dict[int, Awaited] = {}
    for item in items:
        cards.setdefault(card_of(item), item)
    return list(cards.values())


def _where_and_since(item: OpenRoll | Prompt, links: Links, title: Wording = "") -> list[Part]:
    """Return a line of small print, if anything is known."""
    link = links.get(card_of(item))
    where = Link(_("Go to the card"), link) if link else _("In a private thread") if item.thread else ""
    since = _("Waiting since {when}", when=Time(item.since, "R")) if item.since else ""
    line = joined([title, since, where], " · ")
    return [Small(line)] if line else []


def reminder_card(
    view: Campaign, campaign_id: int, overdue: Mapping[str, Sequence[OpenRoll | Prompt]], links: Links
) -> Card:
    """Draw the one message that reminds these users. It quotes nobody, so it can go in any of the table's channels."""
    lines: list[Part] = []
    for user, items in overdue.items():
        rolls = [_("{pc}’s open roll", pc=who(view, each.pc)) for each in items if isinstance(each, OpenRoll)]
        turns = sum(isinstance(each, Turn) for each in items)
        answers = len(items) - len(rolls) - turns
        what = rolls + [_("your turn")] * bool(turns) + [_("{n} to answer", n=answers)] * bool(answers)
        lines.append(_("{user} The table is waiting for you: {what}.", user=mention(user), what=listed(what)))
        for each in _first_on_each_card(items)[: 8 // len(overdue)]:
            lines += _where_and_since(each, links)
    here = route_in(campaign_id)
    buttons = [answer_mine(here), Button(_("My reminders"), here.to("reminders"))]
    return Card(lines=lines, rows=[buttons], pings=tuple(overdue), addressed=True)


def reminders_card(campaign_id: int, *, wanted: bool) -> Card:
    """Draw, in private, whether a user gets reminders, and the button that changes that."""
    route = route_in(campaign_id).to("remind-me", not wanted)
    if wanted:
        return notice(
            _("You are reminded, once, when this table has waited for you."), Button(_("Stop reminding me"), route)
        )
    return notice(_("You get no reminders in this campaign."), Button(_("Remind me again"), route))
