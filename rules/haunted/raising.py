"""What can still change an open roll: a bonus that fits, another PC's Help, or relying on yourself."""

from collections.abc import Collection

from rules.campaign import Campaign
from rules.common.rolls import revise, roll_at, roller, throw
from rules.dice import Faces
from rules.haunted.book import HELP, Band
from rules.haunted.children import Child, require_adults
from rules.haunted.distances import gain_distance, gap_between
from rules.haunted.effect import Call
from rules.haunted.roll import Modifier, MoveRoll, Offer, band_of, settle_if_decided, take_effect, wounds_on
from rules.haunted.satisfaction import change_satisfaction
from rules.haunted.sheet import Bonus, Sheet, book_of
from rules.log import Event
from rules.people import Person, other_pcs, pcs_of
from rules.questions import Choice, Filled, Option, Question
from rules.refusal import require
from rules.table import Table
from rules.values import PersonId


class BonusClaimed(Event):
    """A player said that a bonus fits their roll, or took that back."""

    pc: PersonId
    offer: Offer


class Helped(Event):
    """One PC rolled to help another. It settles at once, and cannot itself be helped."""

    helper: PersonId
    pc: PersonId
    dice: Faces
    typed: bool
    modifiers: tuple[Modifier, ...]
    old: Band
    new: Band

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(each.value for each in self.modifiers)

    @property
    def affected(self) -> set[int]:
        return self.people


class Relied(Event):
    """A PC spent Satisfaction to raise their own roll."""

    pc: PersonId
    old: Band
    new: Band


def claim_bonuses(table: Table, roll_id: int, step: int, toggled: Collection[str]) -> None:
    """Turn these of a roll's bonuses on if they are off, and off if they are on."""
    roll = roll_at(table, MoveRoll, roll_id, step)
    require(toggled and {offer.id for offer in roll.offers}.issuperset(toggled), "That bonus is not on this roll.")
    offers = tuple(offer.but(claimed=offer.claimed != (offer.id in toggled)) for offer in roll.offers)
    for offer in offers:
        if offer.id in toggled:
            gone = offer.claimed and offer.id.isdecimal() and not table.find(Bonus, int(offer.id))
            require(not gone, "That bonus has been dismissed since the dice were rolled.")
            table.tell(BonusClaimed(pc=roll.pc, offer=offer))
    settle_if_decided(table, revise(table, roll, offers=offers))


def help_modifiers(campaign: Campaign, helper: int, pc: int) -> tuple[Modifier, ...]:
    """Return what a helper adds to 2d6: minus their Distance with the roller, and any wounds."""
    distance = Modifier(source="Distance", value=-gap_between(campaign, helper, pc).count)
    return distance, *wounds_on(campaign, helper, HELP)


def own_helper(table: Table, roll: MoveRoll) -> int:
    """Return the actor's PC who is best placed to help: their current one, unless that one cannot."""
    theirs = pcs_of(table.untracked, table.actor.user)
    require(theirs, "Helping takes a PC. Make one with /join. A GM can help as any PC with /move Help and as.")
    able = (pc for pc in theirs if pc.id not in (roll.pc, *roll.helpers) and pc.status == "active")
    return next(able, theirs[0]).id


def help_roll(table: Table, roll_id: int, step: int, helper: int | None = None, dice: Faces | None = None) -> None:
    """Roll to help. A hit raises the roll's band; a miss changes nothing in it."""
    roll = roll_at(table, MoveRoll, roll_id, step, own=False)
    person = roller(table, helper or own_helper(table, roll), dice)
    require(person.id != roll.pc, "Nobody helps their own roll. Press Accept, or wait for another PC.")
    require(person.id not in roll.helpers, f"{person.name} has already tried to help this roll.")
    _require_room_to_rise(roll)
    if roll.adult:
        require_adults(table, person.id)
    modifiers, faces = help_modifiers(table, person.id, roll.pc), throw(table, person, dice)
    band = band_of(sum(faces) + sum(each.value for each in modifiers))
    helped = revise(table, roll, helpers=(*roll.helpers, person.id), raised=band != "miss")
    table.tell(
        Helped(
            helper=person.id,
            pc=roll.pc,
            dice=faces,
            typed=bool(dice),
            modifiers=modifiers,
            old=roll.band,
            new=helped.band,
        )
    )
    take_effect(table, Call(pc=person.id, move=HELP, target=roll.pc), book_of(table).moves[HELP].result(band))
    table.end_entry()
    settle_if_decided(table, helped)


def could_be_nearby(campaign: Campaign, roll: MoveRoll) -> list[Person]:
    """Return the PCs who may be named as near a roll. A child is never near a move for adults."""
    return [pc for pc in other_pcs(campaign, roll.pc) if not (roll.adult and campaign.find(Child, pc.id))]


def who_is_nearby(table: Table, roll_id: int, step: int) -> Question:
    """Return what relying on yourself asks first, if the roller may. Alone, it has no parts."""
    roll = roll_at(table, MoveRoll, roll_id, step)
    _require_room_to_rise(roll)
    name = table.get(Person, roll.pc).name
    require(
        table.get(Sheet, roll.pc).satisfaction, f"{name} has no Satisfaction to spend. It comes from /satisfaction."
    )
    others = tuple(Option(str(pc.id), pc.name) for pc in could_be_nearby(table, roll))
    text = "Spend 1 Satisfaction to raise this roll a step. You gain a Distance with each PC who is nearby."
    return Question(
        "Rely on yourself", (Choice("nearby", "Who is nearby?", others, 0, len(others)),) if others else (), text
    )


def rely_on_yourself(table: Table, roll_id: int, step: int, filled: Filled) -> None:
    """Spend Satisfaction to raise a roll. The Distances gained come before any that the roll removes."""
    question, roll = who_is_nearby(table, roll_id, step), table.get(MoveRoll, roll_id)
    if roll.adult:
        require_adults(table, *(pc.id for pc in other_pcs(table, roll.pc) if str(pc.id) in filled.get("nearby", ())))
    nearby = question.read(filled).values("nearby")
    raised = revise(table, roll, raised=True)
    table.tell(Relied(pc=roll.pc, old=roll.band, new=raised.band))
    change_satisfaction(table, roll.pc, table.get(Sheet, roll.pc).satisfaction - 1)
    for other in nearby:
        gain_distance(table, roll.pc, int(other))
    settle_if_decided(table, raised)


def _require_room_to_rise(roll: MoveRoll) -> None:
    require(not roll.raised, "That roll has already risen a step, and a roll rises only once.")
    require(roll.can_rise, "That roll is already a strong hit.")
