"""Founding a campaign, naming it, putting it away, and who its GMs are. None of this is undone by undo."""

from rules.campaign import Cover
from rules.log import Changed, Event, What
from rules.messages import _
from rules.refusal import require
from rules.settings import settings_of
from rules.table import Table
from rules.typed import clean_name
from rules.values import UserId
from rules.words import Name

MAX_GMS = 12


class Founded(Event):
    """The campaign began."""

    name: Name


class GmsChanged(Event):
    """Someone became a GM, stopped being one, or both."""

    added: UserId = ""
    removed: UserId = ""
    by_manager: bool = False
    by_import: bool = False


class Archived(Event):
    """The campaign was put away, or brought back."""

    archived: bool


def found(table: Table, name: str, language: str = "en") -> None:
    """Begin a campaign on an empty table, with the actor as its GM."""
    name = table.stamp(clean_name(name), public=True)
    table.put(Cover(name=name, gms=(table.actor.user,)))
    if language != settings_of(table).language:
        table.put(settings_of(table).but(language=language))
    table.make_final()
    table.tell(Founded(name=name))


def rename_campaign(table: Table, name: str) -> None:
    """Give the campaign another name."""
    table.require_gm()
    table.allow_while_paused()
    old, new = table.cover.name, table.stamp(clean_name(name), public=True)
    require(old != new, _("That is its name already."))
    table.put(table.cover.but(name=new))
    table.tell(Changed(what=What.CAMPAIGN_NAME, old=old, new=new))


def archive(table: Table, *, archived: bool) -> None:
    """Make the campaign read-only, or playable again."""
    table.require_gm()
    table.allow_while_paused()
    require(
        table.cover.archived != archived,
        _("This campaign is already archived." if archived else "This campaign is not archived."),
    )
    table.put(table.cover.but(archived=archived))
    table.tell(Archived(archived=archived))


def add_gm(table: Table, user: str) -> None:
    """Add a co-GM."""
    table.require_gm()
    require(user not in table.cover.gms, _("They are already a GM of this campaign."))
    _change_gms(table, GmsChanged(added=user))


def remove_gm(table: Table, user: str) -> None:
    """Remove a GM, but never the last."""
    table.require_gm()
    require(user in table.cover.gms, _("They are not a GM of this campaign."))
    require(len(table.cover.gms) > 1, _("A campaign needs a GM. Use /campaign gm hand-over instead."))
    _change_gms(table, GmsChanged(removed=user))


def hand_over(table: Table, user: str) -> None:
    """Step down in favour of someone else."""
    table.require_gm()
    require(user != table.actor.user, _("You are the GM already. Name who takes over from you."))
    _change_gms(table, GmsChanged(added=user, removed=table.actor.user))


def take_over(table: Table) -> None:
    """Become a GM by right of Manage Server, for when the GM has left."""
    require(table.actor.manages_server, _("Taking over a campaign needs the Manage Server permission."))
    require(not table.is_gm, _("You are already a GM of this campaign."))
    _change_gms(table, GmsChanged(added=table.actor.user, by_manager=True))


def _change_gms(table: Table, change: GmsChanged) -> None:
    table.allow_while_paused()
    gms = tuple(gm for gm in dict.fromkeys((*table.cover.gms, change.added)) if gm and gm != change.removed)
    require(change.by_manager or len(gms) <= MAX_GMS, _("A campaign has {most} GMs at most.", most=MAX_GMS))
    table.put(table.cover.but(gms=gms))
    table.tell(change)
