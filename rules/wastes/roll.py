"""The Wastes' one roll and its arithmetic: big die minus little die, moved toward 0 by the stat and then at a price."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, cast

from pydantic import Field

from rules.campaign import Campaign, Counters
from rules.common.answers import ask
from rules.common.rolls import OpenRoll, Settlement, revise
from rules.dice import EVERY_ROLL
from rules.lengths.length import Length
from rules.log import Event
from rules.people import Person, close_npcs, other_active_pcs
from rules.table import Table
from rules.values import Id, PersonId
from rules.wastes.aims import Aim
from rules.wastes.places import Place, move_place
from rules.wastes.rulebook import WastesRulebook
from rules.wastes.state import Hometown, move_hometown, move_pair, social_distance


class SpaceRoll(OpenRoll):
    """A roll to create space."""

    aim: Aim
    score: Annotated[int, Field(ge=1, le=2)]
    stat_used: Annotated[int, Field(ge=0, le=2)]
    payments: tuple[Id, ...] = ()
    """One Hometown or PC for each point paid."""

    @property
    def raw(self) -> int:
        return self.dice[0] - self.dice[1]

    @property
    def full_stat(self) -> int:
        """How much of the stat this roll has room for."""
        return min(self.score, abs(self.raw))

    @property
    def after_stat(self) -> int:
        return toward_zero(self.raw, self.stat_used)

    @property
    def final(self) -> int:
        return toward_zero(self.raw, self.stat_used + len(self.payments))

    @property
    def can_pay(self) -> bool:
        return abs(self.raw) > self.full_stat + len(self.payments)

    @property
    def share(self) -> Fraction:
        """The part of a physical amount that is created."""
        return Fraction(5 + self.final, 5)

    @property
    def length_created(self) -> Length | None:
        return self.aim.length.times(self.share) if self.aim.length else None

    @property
    def social_created(self) -> int:
        return max(1, self.aim.amount + self.final) if self.aim.amount else 0

    def aimless(self) -> "SpaceRoll":
        """Return the roll as one with no amount, which changes no target, though what is paid for it is real."""
        return self.but(aim=self.aim.but(amount=0))

    def paying(self, payer: int) -> "SpaceRoll":
        """Return the roll with one more point paid. Paying uses the whole stat first."""
        return self.but(stat_used=self.full_stat, payments=(*self.payments, payer))

    def accept(self, table: Table) -> None:
        payable = {payer.id for payer in payers(table, self)}
        if not payable.issuperset(self.payments):
            revise(table, self, payments=tuple(payer for payer in self.payments if payer in payable))
            table.tell(PaymentDropped(pc=self.pc))
            return
        table.drop(self)
        table.belongs_to(self.pc)
        table.tell(SpaceSettled(roll=self.aimless() if target_gone(table, self) else self))
        _charge(table, self)
        _create(table, self)
        _ask_what_it_does(table, self)


class SpaceRolled(Event):
    """Dice were thrown to create space."""

    roll: SpaceRoll


class SpaceSettled(Settlement):
    """A roll to create space took effect."""

    roll: SpaceRoll


class PaymentDropped(Event):
    """Whoever was to pay a point had left by the time of Accept, so the roll is still open."""

    pc: PersonId


def toward_zero(roll: int, points: int) -> int:
    """Move a roll toward 0, and never past it."""
    return max(0, roll - points) if roll > 0 else min(0, roll + points)


def chances(score: int) -> dict[int, Fraction]:
    """Return the chance of each final roll with the whole stat used and nothing paid."""
    finals = Counter(toward_zero(big - little, score) for big, little in EVERY_ROLL)
    return {final: Fraction(finals[final], len(EVERY_ROLL)) for final in sorted(finals)}


def payers(campaign: Campaign, roll: SpaceRoll) -> list[Hometown] | list[Person]:
    """Return who or what can pay for a point of this roll."""
    if roll.aim.stat == "physical":
        return campaign.all(Hometown)
    return other_active_pcs(campaign, roll.pc) or close_npcs(campaign, roll.pc)


def target_gone(campaign: Campaign, roll: SpaceRoll) -> bool:
    """Whether someone whom social space was meant for has left since the dice, so that none can be made."""
    return roll.aim.stat == "social" and not all(campaign.get(Person, each).living for each in roll.aim.people)


def _ask_what_it_does(table: Table, roll: SpaceRoll) -> None:
    rulebook = cast("WastesRulebook", table.game.rulebook)
    if roll.payments or (roll.final > 0 and (roll.length_created or roll.social_created)):
        questions = (rulebook.after_paying if roll.payments else rulebook.after_overshooting)[roll.aim.stat]
        text = questions[table.untracked.one(Counters).rolls % len(questions)]
        ask(table, roll.pc, table.quote(text), of=roll.pc, optional=True)


def _charge(table: Table, roll: SpaceRoll) -> None:
    for payer, points in Counter(roll.payments).items():
        if roll.aim.stat == "physical":
            town = table.get(Hometown, payer)
            move_hometown(table, town, town.distance.times(2**points), "price")
        else:
            table.get(Person, payer)
            move_pair(table, roll.pc, payer, social_distance(table, roll.pc, payer) + points, "price")


def _create(table: Table, roll: SpaceRoll) -> None:
    target, other = roll.aim.target, roll.aim.other
    if roll.social_created and not target_gone(table, roll):
        now = social_distance(table, other.person, target.person)
        move_pair(table, other.person, target.person, now + roll.social_created, "play")
    elif (length := roll.length_created) and length.amount and roll.pc in (target.person, other.person):
        if town := table.find(Hometown, target.hometown or other.hometown):
            move_hometown(table, town, town.distance.plus(length), "play")
        elif (place := table.find(Place, target.place or other.place)) and not place.removed:
            move_place(table, place, place.distance.plus(length), "play")
