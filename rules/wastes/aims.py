"""What a Wastes roll is for, read from what the player typed. It is declared before the dice and never changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.campaign import Campaign
from rules.common.npcs import NEW_NPC, in_the_open
from rules.common.props import require_revealed
from rules.dice import Faces
from rules.language import Language
from rules.lengths.length import Length
from rules.lengths.parsing import bare_number, parse_length
from rules.messages import Message, Run, _, sentences
from rules.names import Named, Unknown, all_named, as_written, known_or_new, mentioned, person_named
from rules.people import Person
from rules.refusal import Ambiguous, Reading, Refusal, require
from rules.secrets import for_reader
from rules.spelling import wording
from rules.table import Table
from rules.typed import clean_text
from rules.values import Id, Model, PersonId, PropId
from rules.wastes.places import Place, sites
from rules.wastes.state import Hometown, Site, Stat
from rules.words import MAX_NAME, Text

MAX_SOCIAL_AMOUNT = 100


class End(Model):
    """One end of the space: a person, a Hometown, a place, or anything else in the player's words."""

    person: PersonId = 0
    hometown: Id = 0
    place: PropId = 0
    text: Text = ""


class Aim(Model):
    """The kind of space, how much, and between what. With no amount, the roll changes no target."""

    stat: Stat
    length: Length | None = None
    amount: Annotated[int, Field(ge=0, le=MAX_SOCIAL_AMOUNT)] = 0
    target: End = End()
    other: End = End()
    say: Text = ""


@dataclass
class NobodyKnown(Ambiguous):
    """Social space was asked for with someone who is not in the campaign. They may be a new NPC, or a slip."""

    message: Message | Run
    typed: str
    readings: tuple[Reading, ...]
    pc: int
    name: str
    amount: int
    other: int
    dice: Faces | None = None

    def __str__(self) -> str:
        return str(self.message)


def read_aim(
    table: Table, pc: int, amount: str | None, target: str | None, other: str | None = None, stat: Stat | None = None
) -> Aim:
    """Read a roll's options against the roller's view. A unit makes the space physical; a bare number, social."""
    view = for_reader(table, table.actor.user)
    length, social = _read_amount(amount, stat, table.language) if amount is not None else (None, 0)
    if length or stat == "physical":
        ends = _anything(table, view, pc, target), _anything(table, view, pc, other) if other else End(person=pc)
        require(ends[0] != ends[1], _("Space is made between two different things."))
        return Aim(stat="physical", length=length, target=ends[0], other=ends[1])
    require(target or not social, _("Social space is between two people. Say who with target."))
    second = _someone(view, pc, other) if other else pc
    try:
        first = _someone(view, pc, target) if target else 0
    except Unknown as unknown:
        name = as_written(unknown.typed.removeprefix(NEW_NPC))
        if not social or not 0 < len(name) <= MAX_NAME or name.startswith("#"):
            raise
        physical = _("For physical space, give the amount a unit, such as {social} ft.", social=social)
        raise NobodyKnown(
            sentences(unknown.message, physical), unknown.typed, unknown.readings, pc, name, social, second
        ) from None
    require(first != second, _("Social space is made between two different people."))
    return Aim(stat="social", amount=social, target=End(person=first), other=End(person=second))


@lru_cache(maxsize=256)  # Tables type the same few amounts.
def _read_amount(typed: str, stat: Stat | None, language: Language) -> tuple[Length | None, int]:
    number = bare_number(typed, language)
    if number is None:
        length = parse_length(typed, language)
        require(
            stat != "social",
            _("{length} is a physical amount. A social one is a bare number, such as 2.", length=length),
        )
        return length, 0
    require(stat != "physical", _("A physical amount needs a unit, such as 16 ft. A bare number is social."))
    require(
        number.denominator == 1 and 1 <= number <= MAX_SOCIAL_AMOUNT,
        _(
            "A social amount is a whole number from 1 to {most}. For physical space, add a unit: 16 ft.",
            most=MAX_SOCIAL_AMOUNT,
        ),
    )
    return None, int(number)


def _is_the_roller(view: Campaign, typed: str, among: Sequence[Named]) -> bool:
    return wording(view.language.in_english(as_written(typed), "word")) in ("me", "myself") and not all_named(
        typed, among
    )


def _someone(view: Campaign, pc: int, typed: str) -> int:
    people = view.all(Person)
    if _is_the_roller(view, typed, people):
        return pc
    if (found := all_named(typed, sites(view))) and not all_named(typed, people):
        place, town = (
            _("{name} is a place, so the space is physical."),
            _("{name} is a Hometown, so the space is physical."),
        )
        what = _(place if isinstance(found[0], Place) else town, name=found[0].name)
        raise Refusal(sentences(what, _("Give the amount a unit: 5 miles.")))
    return in_the_open(person_named(view, typed)).id


def _anything(table: Table, view: Campaign, pc: int, typed: str | None) -> End:
    if typed is None:
        return End()
    known: list[Site | Person] = [*sites(view), *(each for each in view.all(Person) if each.living)]
    if _is_the_roller(view, typed, known):
        return End(person=pc)
    match mentioned(view, typed) or known_or_new(typed, known, _("Something else")):
        case Hometown() as town:
            return End(hometown=town.id, text=town.name)
        case Place() as place:
            return End(place=require_revealed(place).id)
        case Person() as person:
            return End(person=in_the_open(person).id)
    return End(text=table.stamp(clean_text(as_written(typed), _("The target"), required=True)))
