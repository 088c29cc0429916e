"""PCs come and go: joining, switching, going away, retiring, and passing to another player."""

from collections.abc import Iterable

from rules.campaign import ARCHIVED, Campaign
from rules.common.distances import is_unplayed
from rules.common.prompts import Cancelled, Prompt
from rules.common.rolls import open_roll_of, require_no_open_roll
from rules.common.sessions import require_in_play
from rules.log import Changed, Event, What
from rules.messages import _, sentences
from rules.names import person_named
from rules.people import MAX_PCS, STANDINGS, Current, Person, Status, living_pcs, pcs_of
from rules.refusal import Refusal, require
from rules.secrets import for_reader
from rules.spelling import appearance, fold, has_words
from rules.table import Table
from rules.typed import clean_name, emoji_as_text
from rules.values import PersonId, UserId
from rules.words import Name


class Joined(Event):
    """A PC joined the campaign."""

    pc: PersonId
    name: Name


class StatusChanged(Event):
    """Someone went away, came back, or is gone."""

    is_news = True
    person: PersonId
    old: Status
    new: Status
    died: bool = False


class Switched(Event):
    """A player made another of their PCs current."""

    pc: PersonId


class Passed(Event):
    """A PC went to another player."""

    is_news = True
    pc: PersonId
    old: UserId
    new: UserId


class NoCharacter(Refusal):
    """The actor needs a PC and has none."""


def acting_pc(campaign: Campaign, user: str, typed: str | None = None) -> Person:
    """Return the PC that a command is for: the one named, or else the user's current one."""
    if typed:
        person = person_named(for_reader(campaign, user), typed)
        require(not person.npc, _("{name} is an NPC. NPCs never roll, and only PCs can be played.", name=person.name))
        return person
    if theirs := pcs_of(campaign, user):
        return theirs[0]
    gm_may = (
        _("As GM you can also act for any PC, by naming them in the command.") if user in campaign.cover.gms else ""
    )
    raise NoCharacter(sentences(_("You have no PC in this campaign yet. Make one with /join."), gm_may))


def free_name(table: Table, typed: str, keeping: int = 0) -> str:
    """Return a name, stamped, that nobody else whom the actor knows of is using."""
    name, everyone = clean_name(typed), for_reader(table, table.actor.user).all(Person)
    # Someone who was stored beside a lookalike may keep their name.
    key = fold if any(each.id == keeping and each.name == typed for each in everyone) else appearance
    for person in everyone:
        if key(person.name) in (key(name), key(typed)) and person.living and person.id != keeping:
            raise Refusal(_("There is already someone called {name} here. Choose another name.", name=person.name))
    return table.stamp(name, public=True)


def unused_names(table: Table, names: Iterable[str], *, needed: bool) -> list[str]:
    """Return the ready-made names that nobody has had any part of or, failing that, that nobody living has."""
    require_room(table)
    people, names = for_reader(table, table.actor.user).all(Person), list(names)
    taken = {appearance(person.name) for person in people if person.living}
    fresh = [name for name in names if not any(has_words(person.name, name) for person in people)]
    found = fresh or [name for name in names if appearance(name) not in taken]
    require(found or not needed, _("Every ready-made name is in use. Give one of your own with the name option."))
    return found


def require_room(campaign: Campaign) -> None:
    """Refuse if no PC can join."""
    require(not campaign.cover.archived, ARCHIVED)
    require_in_play(campaign)
    require(
        len(living_pcs(campaign)) < MAX_PCS,
        _("A campaign holds {most} living PCs. One must retire first.", most=MAX_PCS),
    )


def add_pc(table: Table, name: str) -> Person:
    """Add a PC for the actor, and make them current."""
    require_room(table)
    person = table.put(Person(id=table.new_id(), name=free_name(table, name), player=table.actor.user))
    _make_current(table, person)
    table.tell(Joined(pc=person.id, name=person.name))
    return person


def rename(table: Table, person: Person, typed: str) -> Person:
    """Give someone another name, if it is another."""
    if clean_name(typed) in (person.name, emoji_as_text(person.name)):
        return person
    renamed = table.put(person.but(name=free_name(table, typed, keeping=person.id)))
    tell_changed(table, person.id, What.NAME, person.name, renamed.name)
    return renamed


def tell_changed(table: Table, person: int, what: What, old: str, new: str) -> None:
    """Tell of a change to one of someone's texts."""
    table.tell(Changed(person=person, what=what, old=old, new=new, set_up=is_unplayed(table.untracked, person)))


def give_want(table: Table, wants: str) -> None:
    """Say what the ready-made PC who has just joined wants."""
    pc = table.put(living_pcs(table)[-1].but(about=wants))
    tell_changed(table, pc.id, What.DESCRIPTION, "", wants)


def switch_to(table: Table, pc: int) -> None:
    """Make one of the actor's own PCs current."""
    table.allow_while_paused()
    person = table.get(Person, pc)
    require(person.player == table.actor.user, _("{name} is not one of your PCs.", name=person.name))
    require(pcs_of(table, person.player)[0].id != pc, _("You are already playing {name}.", name=person.name))
    _make_current(table, person)
    table.tell(Switched(pc=pc))


def _make_current(table: Table, person: Person) -> None:
    for other in pcs_of(table, person.player):
        table.drop(Current(id=other.id))
    table.put(Current(id=person.id))


def set_status(table: Table, pc: int, status: Status) -> None:
    """Send a PC away, bring them back, or retire them. Only a GM brings back the gone."""
    if status != "active":
        table.allow_while_paused()
    person = table.act_for(pc)
    require(person.status != status, _("{name} is already {status}.", name=person.name, status=STANDINGS[status]))
    require_no_open_roll(table, person)
    if not person.living:
        table.require_gm()
        require_room(table)
        free_name(table, person.name, keeping=pc)
    change_status(table, person, status)
    if not person.living:
        table.game.revive(table, person)
    elif status == "active":
        table.game.welcome_back(table, person)


def change_status(table: Table, person: Person, status: Status, *, died: bool = False) -> None:
    """Change anyone's status. Being gone cancels their open roll, and every prompt for or about them."""
    table.put(person.but(status=status, died=died))
    table.tell(StatusChanged(person=person.id, old=person.status, new=status, died=died))
    if status != "active":
        table.drop(Current(id=person.id))
    if status == "gone":
        if roll := open_roll_of(table, person.id):
            table.drop(roll)
            table.tell(Cancelled(pc=person.id, what="roll"))
        for prompt in table.all(Prompt):
            if prompt.needs(person.id):
                table.drop(prompt)


def pass_pc(table: Table, pc: int, user: str) -> None:
    """Hand a PC to another player. The game then cancels whatever rested on the last player's consent."""
    table.allow_while_paused()
    person = table.act_for(pc)
    require(person.player != user, _("They already play {name}.", name=person.name))
    table.put(person.but(player=user))
    table.drop(Current(id=pc))
    table.tell(Passed(pc=pc, old=person.player, new=user))
