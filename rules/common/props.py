"""What a GM can do to any place or clock: name it, hide it, reveal it and remove it."""

from collections import Counter

from rules.boundaries import require_unpaused
from rules.campaign import Campaign
from rules.common.pictures import drop_picture
from rules.common.rolls import OpenRoll
from rules.log import Event
from rules.messages import _
from rules.names import all_named
from rules.props import P, Prop, in_play
from rules.questions import Blank, Question
from rules.refusal import Refusal, require
from rules.secrets import for_players, for_reader
from rules.spelling import appearance, fold
from rules.table import Table
from rules.typed import clean_name
from rules.values import PropId
from rules.words import MAX_NAME, Name


class PropEvent(Event):
    """Something happened to a place or a clock."""

    prop: PropId


class PropAdded(PropEvent):
    """A place or a clock was put in play."""

    name: Name


class PropRenamed(PropEvent):
    """A place or a clock was given another name."""

    old: Name
    new: Name


class PropHidden(PropEvent):
    """A place or a clock was hidden from the players."""


class PropRevealed(PropEvent):
    """A hidden place or clock was shown to the players."""


class PropRemoved(PropEvent):
    """A place or a clock was taken out of play."""


class PropStillHidden(Refusal):
    """A GM tried to roll against a hidden place."""

    def __init__(self, prop: Prop) -> None:
        super().__init__(
            _("{name} is hidden, and nobody rolls against a hidden place. Reveal it first.", name=prop.name)
        )
        self.prop = prop


def require_revealed(prop: P) -> P:
    """Return something that a roll may be about."""
    if prop.hidden:
        raise PropStillHidden(prop)
    return prop


def name_for_new(table: Table, kind: type[Prop], typed: str) -> str:
    """Return the name of a new prop, if there is room for one."""
    require(len(in_play(table, kind)) < kind.most, _(kind.wording.too_many, most=kind.most))
    return _free_name(table, kind, typed)


def _free_name(table: Table, kind: type[Prop], typed: str, keeping: int = 0) -> str:
    name = clean_name(typed)
    others = {
        appearance(each.name) for each in in_play(for_reader(table, table.actor.user), kind) if each.id != keeping
    }
    require(appearance(name) not in others, _(kind.wording.name_taken, name=name))
    return table.stamp(name, public=True)


def prop_to_run(table: Table, kind: type[P], prop_id: int) -> P:
    """Return a prop that is in play, if the actor may run it."""
    table.require_narrator()
    prop = table.get(kind, for_reader(table, table.actor.user).get(kind, prop_id).id)
    require(not prop.removed, _("{name} has been removed.", name=prop.name))
    return prop


def rename_form(table: Table, prop_id: int) -> Question:
    """Return the form that renames a prop."""
    prop = prop_to_run(table, Prop, prop_id)
    return Question(prop.wording.rename, (Blank("name", _("Name"), most=MAX_NAME, public=True, value=prop.name),))


def rename_prop(table: Table, prop_id: int, typed: str) -> None:
    """Give a prop another name."""
    table.allow_while_paused()
    prop = prop_to_run(table, Prop, prop_id)
    if (name := _free_name(table, type(prop), typed, keeping=prop.id)) != prop.name:
        table.put(prop.but(name=name))
        table.tell(PropRenamed(prop=prop.id, old=prop.name, new=name))


def hide_prop(table: Table, prop_id: int) -> None:
    """Hide a prop from the players, past and all."""
    table.allow_while_paused()
    prop = prop_to_run(table, Prop, prop_id)
    if not prop.hidden:
        prop.require_hideable()
        rolling = any(prop.id in roll.props for roll in table.all(OpenRoll))
        require(not rolling, _("An open roll is about {name}. Finish it first: see /pending.", name=prop.name))
        table.put(prop.but(hidden=True))
        table.tell(PropHidden(prop=prop.id))


def reveal_prop(table: Table, prop_id: int) -> None:
    """Show a hidden prop to the players."""
    table.end_entry()  # Whatever was done to it up to now stays secret.
    prop = prop_to_run(table, Prop, prop_id)
    if prop.hidden:
        require_unpaused(table.untracked)
        clash = all_named(prop.name, in_play(for_players(table), type(prop)))
        require(
            not clash, _("The players already know of something called {name}. Rename this one first.", name=prop.name)
        )
        table.put(prop.but(hidden=False))
        for event in (PropRevealed(prop=prop.id), *prop.on_reveal()):
            table.tell(event)


def remove_prop(table: Table, prop_id: int) -> None:
    """Take a prop out of play. The log still names it."""
    table.allow_while_paused()
    table.put(prop_to_run(table, Prop, prop_id).but(removed=True))
    drop_picture(table, prop_id)
    table.tell(PropRemoved(prop=prop_id))


def set_hidden(table: Table, prop_id: int, *, hidden: bool | None) -> None:
    """Hide a prop, reveal it or leave it be. Either of the first two keeps the action's earlier changes secret."""
    if hidden is not None:
        table.require_gm()
        (hide_prop if hidden else reveal_prop)(table, prop_id)


def check_props(campaign: Campaign) -> None:
    """Refuse props that are too many, share a name, or are rolled against while hidden."""
    props = in_play(campaign, Prop)
    for kind, count in Counter(type(each) for each in props).items():
        require(count <= kind.most, _("There are too many places or clocks."))
        names = [fold(clean_name(each.name)) for each in props if type(each) is kind and not each.hidden]
        require(len(set(names)) == len(names), _("Two places, or two clocks, have the same name."))
    known = {prop.id: prop for prop in campaign.all(Prop)}
    require(0 not in known, _("A place or a clock has the id 0, which means none."))
    for record in campaign:
        dangling = record.undoable and not record.props <= known.keys()
        require(not dangling, _("A {kind} is about a place or a clock that is not in the campaign.", kind=record.kind))
    for roll in campaign.all(OpenRoll):
        require(not any(known[each].hidden for each in roll.props), _("An open roll is about no known place."))
