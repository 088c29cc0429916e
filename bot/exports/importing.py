"""Making a campaign that was read from a file into one that can be played here."""

from collections.abc import Callable, Sequence
from datetime import datetime

from bot.exports.trials import try_out, trying
from rules.campaign import Campaign, Cover
from rules.common.admin import GmsChanged, rename_campaign
from rules.common.invariants import check, check_with_log
from rules.log import Entry
from rules.messages import _
from rules.refusal import require
from rules.table import Actor, Table, play_aside
from rules.typed import clean_name


def adopt(
    campaign: Campaign, log: Sequence[Entry], importer: Actor, *, now: datetime, name: str | None = None
) -> tuple[Campaign, list[Entry]]:
    """Return the campaign with the importer as its only GM, and its log with that added. Refuse one that is unsound."""
    adopted, entries = adopt_with(campaign, log, lambda added: [*log, *added], importer, now=now, name=name)
    return adopted, list(entries)


def adopt_with(
    campaign: Campaign,
    log: Sequence[Entry],
    extend: Callable[[Sequence[Entry]], Sequence[Entry]],
    importer: Actor,
    *,
    now: datetime,
    name: str | None,
) -> tuple[Campaign, Sequence[Entry]]:
    """Adopt a campaign whose log need not be in memory. `extend` returns the log with some entries added."""

    def take_in(table: Table) -> None:
        _take_charge(table, name)
        table.end_entry()
        table.on_card(0)
        table.game.adopt(table)
        table.game.adopt_log(table, log)

    with trying(_("its state")):
        require(campaign.find(Cover), _("The campaign has no name or GMs."))
        check_with_log(campaign, log)
        adopted, added = play_aside(campaign, importer, take_in, now=now)
        check(adopted)
    entries = extend(added)
    try_out(adopted, entries, now)
    return adopted, entries


def _take_charge(table: Table, name: str | None) -> None:
    for gm in dict.fromkeys(table.cover.gms):
        if gm != table.actor.user:
            table.tell(GmsChanged(removed=gm))
    table.put(table.cover.but(gms=(table.actor.user,)))
    table.tell(GmsChanged(added=table.actor.user, by_import=True))
    if (name := clean_name(name or table.cover.name)) != table.cover.name:
        rename_campaign(table, name)
