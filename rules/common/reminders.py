"""Whom the table is waiting for, and reminding them once."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from rules.campaign import Campaign, Record, Unfinished
from rules.common.automatic_starts import hold_on
from rules.common.prompts import Prompt, waiting
from rules.common.rolls import OpenRoll
from rules.people import Person
from rules.settings import settings_of
from rules.table import Table
from rules.values import Id, UserId


class Reminders(Record):
    """The rolls and prompts that have had their reminder, and the users who want none."""

    kind = "reminders"
    undoable = False
    secret = True

    sent: tuple[Id, ...] = ()
    muted: tuple[UserId, ...] = ()


def awaited(campaign: Campaign) -> list[OpenRoll | Prompt]:
    """Return the open rolls, and the prompts that someone is waited for.

    An adult move's prompts are left out: a request that vanished from a list would give a private no away.
    """
    prompts = (each for each in waiting(campaign) if not each.adult and each.awaited_from(campaign))
    return [*campaign.all(OpenRoll), *prompts]


def overdue(campaign: Campaign, now: datetime) -> dict[str, list[OpenRoll | Prompt]]:
    """Return each user who is due a reminder, with all that they have not yet been reminded of."""
    days, reminders = settings_of(campaign).nudge_after, campaign.one(Reminders)
    if not days or hold_on(campaign):
        return {}
    theirs: dict[str, list[OpenRoll | Prompt]] = {}
    for item in (each for each in awaited(campaign) if each.id not in reminders.sent):
        users = item.awaited_from(campaign) if isinstance(item, Prompt) else (campaign.get(Person, item.pc).player,)
        for user in sorted(set(users) - {"", *reminders.muted}):
            theirs.setdefault(user, []).append(item)
    latest = now - timedelta(days=days)
    return {user: items for user, items in theirs.items() if any((e.since or latest) <= latest for e in items)}


def mark_reminded(table: Table, items: Iterable[Unfinished]) -> None:
    """Note that these have had their reminder, and forget those that are finished."""
    reminders, unfinished = table.one(Reminders), {each.id for each in (*table.all(OpenRoll), *table.all(Prompt))}
    table.put(reminders.but(sent=tuple(sorted(unfinished & {*reminders.sent, *(each.id for each in items)}))))


def set_reminders(table: Table, *, wanted: bool) -> None:
    """Turn the actor's own reminders on or off."""
    table.require_member()
    reminders = table.one(Reminders)
    others = tuple(user for user in reminders.muted if user != table.actor.user)
    table.put(reminders.but(muted=others if wanted else (*others, table.actor.user)))
