"""What rolls share in both games. A roll is open while someone could still change it, and then it is settled."""

from abc import abstractmethod
from typing import TypeVar

from rules.boundaries import require_unpaused
from rules.campaign import ARCHIVED, Campaign, Counters, Unfinished
from rules.common.sessions import require_in_play
from rules.common.turns import take_turn
from rules.dice import Faces
from rules.log import Event
from rules.messages import _
from rules.people import Person
from rules.refusal import Refusal, Stale, require
from rules.settings import settings_of
from rules.table import Table
from rules.values import Id, UserId


class OpenRoll(Unfinished):
    """A roll that has not been settled. Its id is also its card's."""

    kind = "roll"
    step: Id
    """Changes whenever the roll does, so that a button drawn for an earlier state does nothing."""
    dice: Faces
    typed: bool = False

    def waits_for_help(self, campaign: Campaign) -> list[int]:
        """Return the PCs whose Help has been rolled, and could yet count."""
        return []

    @abstractmethod
    def accept(self, table: Table) -> None:
        """Settle the roll as it stands."""


class Settlement(Event):
    """A roll was settled. Undoing the entry that holds one reopens the roll."""

    repeats = True
    roll: OpenRoll

    @property
    def affected(self) -> set[int]:
        return {self.roll.pc}


class NextRoll(Unfinished):
    """A roll that was asked for while another was open, kept so that nobody has to type it again."""

    kind = "next-roll"
    undoable = False
    portable = False
    user: UserId

    @abstractmethod
    def start(self, table: Table) -> None: ...


OpenRollT = TypeVar("OpenRollT", bound=OpenRoll)


def open_roll_of(campaign: Campaign, pc: int) -> OpenRoll | None:
    """Return a PC's open roll. They have one at most."""
    return next((roll for roll in campaign.all(OpenRoll) if roll.pc == pc), None)


def roller(table: Table, pc: int, dice: Faces | None = None) -> Person:
    """Return a PC, if the actor may roll for them now."""
    person = table.act_for(pc)
    require(not person.npc, _("NPCs never roll."))
    require(person.living, _("{name} is gone, and takes no further part.", name=person.name))
    require(person.status == "active", _("{name} is away. Bring them back with /character back.", name=person.name))
    require_unpaused(table)
    require(not table.cover.archived, ARCHIVED)
    require_in_play(table)
    require(not dice or settings_of(table).typed_dice, _("Typed dice are off in this campaign. Leave out dice."))
    return person


def throw(table: Table, person: Person, typed: Faces | None) -> Faces:
    """Return the typed dice, or roll two."""
    table.commit_to_dice()
    counters = table.untracked.one(Counters)
    table.put(counters.but(rolled=counters.id, rolls=counters.rolls + 1))
    take_turn(table, person.id)
    if not person.has_rolled:
        table.put(person.but(has_rolled=True))
    return typed or (table.roll_die(), table.roll_die())


def roll_at(table: Table, kind: type[OpenRollT], roll_id: int, step: int, *, own: bool = True) -> OpenRollT:
    """Return an open roll as the pressed card showed it. With `own`, only to its owner or a GM."""
    require_in_play(table)
    if (roll := table.find(kind, roll_id)) is None:
        raise Stale(_("That roll is no longer open."))
    if own:
        table.act_for(roll.pc)
    require_unpaused(table)
    require(table.actor.age_restricted or not roll.adult, _("That roll belongs in an age-restricted channel."))
    if roll.step != step:
        raise Stale(_("That roll changed before your press arrived, so the press did nothing. Look again."))
    table.on_card(roll.id)
    table.follow(roll)
    return roll


def revise(table: Table, roll: OpenRollT, **changes: object) -> OpenRollT:
    """Change an open roll, and so retire the buttons drawn for it."""
    return table.put(roll.but(step=table.new_id(), **changes))


class HelpAwaited(Refusal):
    """Accepting a roll now would throw a Help away."""

    def __init__(self, roll: OpenRoll, helper: Person) -> None:
        super().__init__(
            _("{name} is being asked whether a +1 fits their Help. Accepting now throws it away.", name=helper.name)
        )
        self.roll = roll


class StillOpen(Refusal):
    """A PC's open roll has to be settled first."""


def require_no_open_roll(campaign: Campaign, person: Person) -> None:
    """Refuse while a PC has an open roll."""
    if open_roll_of(campaign, person.id):
        raise StillOpen(_("{name} has an open roll. Settle it first: /pending brings it back.", name=person.name))


def accept(table: Table, roll_id: int, step: int, *, anyway: bool = False) -> None:
    """Settle a roll as it stands."""
    roll = roll_at(table, OpenRoll, roll_id, step)
    if not anyway and (helpers := roll.waits_for_help(table.untracked)):
        raise HelpAwaited(roll, table.get(Person, helpers[0]))
    roll.accept(table)


def queue(table: Table, next_roll: NextRoll) -> None:
    """Keep a roll for after the PC's open one, in place of any kept before."""
    for earlier in table.all(NextRoll):
        if earlier.pc == next_roll.pc:
            table.drop(earlier)
    table.put(next_roll)


def accept_and_roll(table: Table, roll_id: int, step: int, next_id: int) -> None:
    """Settle the open roll, if it still is open, and go on to the one that was waiting."""
    if (next_roll := table.find(NextRoll, next_id)) is None:
        raise Stale(_("That roll has already been made, or a newer command replaced it."))
    table.act_for(next_roll.pc)
    require(
        next_roll.user == table.actor.user, _("Someone else typed that roll. A GM can make another with the as option.")
    )
    if table.find(OpenRoll, roll_id):
        accept(table, roll_id, step)
        table.game.tidy(table)
        table.end_entry()
        table.on_card(0)
    if not table.find(OpenRoll, roll_id):
        table.drop(next_roll)
        table.follow(next_roll)
        next_roll.start(table)
