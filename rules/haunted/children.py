"""Who is a child, and the guard on the one move that is for adults only."""

from rules.campaign import Campaign, Numbered, Unfinished
from rules.common.prompts import Cancelled, Prompt
from rules.common.rolls import NextRoll, OpenRoll
from rules.haunted.effects.playing import Call
from rules.haunted.rulebook import HauntedRulebook
from rules.haunted.sheet import Build, HauntedSettings, rulebook_of
from rules.log import Event
from rules.messages import _
from rules.people import Person
from rules.refusal import require
from rules.table import Table
from rules.values import PersonId


class Child(Numbered):
    """Marks a PC or an NPC as a child. Nothing clears it: no edit, undo, setting or change of Role."""

    kind = "child"
    undoable = False
    id: PersonId


class MarkedAsChild(Event):
    """Someone was marked as a child."""

    person: PersonId


def implies_child(rulebook: HauntedRulebook, build: Build) -> bool:
    """Whether a build's Role or looks are a child's."""
    return bool(build.role and rulebook.roles[build.role].child) or any(
        look in rulebook.child_looks for look in build.looks
    )


def mark_child(table: Table, person: int) -> None:
    """Mark someone as a child, for good."""
    if not table.find(Child, person):
        table.put(Child(id=person))
        table.tell(MarkedAsChild(person=person))


def mark_if_implied(table: Table, pc: int, build: Build) -> None:
    """Mark a PC whose build says that they are a child."""
    if implies_child(rulebook_of(table), build):
        mark_child(table, pc)


def declare_child(table: Table, person_id: int) -> None:
    """Say that one's own PC is a child or, as a GM, that anyone is."""
    person = table.act_for(person_id)
    require(not table.find(Child, person_id), _("{name} is already marked as a child.", name=person.name))
    table.allow_while_paused()
    mark_child(table, person_id)
    table.make_final()


def require_adults(table: Table, *parties: int) -> None:
    """Refuse an adult move unless both parties are adults, it is turned on, and the channel is age-restricted."""
    for party in parties:
        name = table.get(Person, party).name
        require(
            not table.find(Child, party), _("{name} is a child. A child can never be part of this move.", name=name)
        )
    require(table.one(HauntedSettings).weird_sex, _("That move is off in this campaign."))
    require(table.actor.age_restricted, _("That move can be used only in an age-restricted channel."))


def players_of(campaign: Campaign, call: Call) -> tuple[str, ...]:
    """Return who plays each party to a move."""
    return tuple(campaign.get(Person, party).player for party in (call.pc, call.target))


def _objection(campaign: Campaign, unfinished: Unfinished) -> str:
    if any(campaign.find(Child, person) for person in unfinished.people):
        return "child"
    if not campaign.one(HauntedSettings).weird_sex:
        return "move-off"
    call = getattr(unfinished, "call", None)
    return "" if call and call.players == players_of(campaign, call) else "new-player"


def forbidden(campaign: Campaign) -> list[Unfinished]:
    """Return the unfinished requests and rolls of an adult move that may not go on."""
    unfinished = (*campaign.all(OpenRoll), *campaign.all(Prompt), *campaign.all(NextRoll))
    return [each for each in unfinished if each.adult and _objection(campaign, each)]


def cancel_forbidden(table: Table) -> None:
    """Drop whatever a new mark, a new player, a setting or an undo has left forbidden."""
    for each in forbidden(table.untracked):
        table.drop(each)
        table.tell(Cancelled(pc=each.pc, what=_objection(table.untracked, each)))
