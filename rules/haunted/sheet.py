"""A Haunted PC's sheet: how they are built, and what they pick up in play."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self, TypeVar, cast

from pydantic import Field

from rules.campaign import Campaign, Numbered
from rules.haunted.effects.kinds import Band, Mark
from rules.haunted.homebrew.records import with_homebrew
from rules.haunted.rulebook import SCORES, HauntedRulebook, Move, Role, Specialty, Stat
from rules.language import Language
from rules.messages import Message, _
from rules.names import Item
from rules.refusal import require
from rules.settings import Settings
from rules.table import Actor
from rules.values import Id, Model, PersonId
from rules.words import Text

BonusSource = Literal["answer", "guidance", "work", "homebrew", "gm"]
MARK_NAMES: dict[str, Message] = {"incapacitated": _("Incapacitated"), "broken": _("Broken")}


class HauntedSettings(Settings):
    """The house rules, and the one move that a table must ask for."""

    mutual_removal: bool = Field(default=False, description="When a PC removes a Distance, the other strikes one too.")
    all_outlooks: bool = Field(default=False, description="Every PC gains Satisfaction in all four ways.")
    usual_jump: Text = Field(default="", description="The time jump's span when none is given, such as two weeks.")
    weird_sex: bool = Field(default=False, description="Allows the Weird Sex move, in age-restricted channels only.")

    @property
    def needs_age_limit(self) -> bool:
        return self.weird_sex

    def for_all_ages(self) -> Self:
        return self.but(weird_sex=False)

    def offered(self, actor: Actor) -> list[Item]:
        return [
            each for each in super().offered(actor) if each.id != "weird_sex" or self.weird_sex or actor.age_restricted
        ]

    def read(self, field: str, typed: str, actor: Actor, language: Language) -> object:
        value = super().read(field, typed, actor, language)
        turning_on = field == "weird_sex" and value
        require(
            actor.age_restricted or not turning_on, _("weird-sex can be turned on only in an age-restricted channel.")
        )
        return value


class Build(Model):
    """The choices that make a character. In a draft, some are still empty."""

    stats: tuple[Stat, ...] = ()
    """From best to worst."""
    outlook: str = ""
    role: str = ""
    specialty: str = ""
    details: dict[str, tuple[Text, ...]] = {}
    looks: tuple[str, ...] = ()

    def score(self, stat: str) -> int:
        return SCORES[self.stats.index(stat)]


class Sheet(Numbered):
    """A PC's build and what they hold."""

    kind = "sheet"
    id: PersonId
    build: Build
    satisfaction: Id = 0
    marks: tuple[Mark, ...] = ()


class Held(Numbered):
    """Something on a PC's sheet, of which they may have many."""

    pc: PersonId


class Wound(Held):
    """−1 ongoing to one move."""

    kind = "wound"
    move: str
    why: Text


class Bonus(Held):
    """A +1 that its owner claims on a roll when it fits."""

    kind = "bonus"
    source: BonusSource
    text: Text
    forward: bool = False
    """Whether using it uses it up."""
    stat: Stat | None = None
    """The only stat that it helps, for a crafted work."""


class Imbued(Held):
    """An object made significant. It is rolled for once, when first used."""

    kind = "imbued"
    name: Text
    how: Text
    does: Text
    result: Band | None = None


class Condition(Model):
    """One thing that a Deep Work needs."""

    text: Text
    met: bool = False


class DeepWork(Held):
    """An aim, kept until its conditions have been ticked off."""

    kind = "deep-work"
    aim: Text
    conditions: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=4)]


class Tie(Numbered):
    """What a PC is to the PC on their left, and what the two share."""

    kind = "tie"
    id: PersonId
    other: PersonId
    relationship: Text
    shared: Text


H = TypeVar("H", bound=Held)


def held(campaign: Campaign, kind: type[H], pc: int) -> list[H]:
    """Return a PC's wounds, bonuses, objects or Deep Work, oldest first."""
    return campaign.all(kind, lambda each: each.pc == pc)


def rulebook_of(campaign: Campaign) -> HauntedRulebook:
    """Return the data that a Haunted campaign is played with: the game's, and its own homebrew."""
    return with_homebrew(cast("HauntedRulebook", campaign.game.rulebook), campaign)


def gifts_of(campaign: Campaign, pc: int) -> tuple[Role, Specialty]:
    """Return a PC's Role and Specialty."""
    rulebook, build = rulebook_of(campaign), campaign.get(Sheet, pc).build
    return rulebook.roles[build.role], rulebook.specialties[build.specialty]


def moves_of(campaign: Campaign, pc: int, among: Sequence[Move] = ()) -> list[Move]:
    """Return the moves that a PC has, of some or of all in play, less any that the campaign has not turned on."""
    role, specialty = gifts_of(campaign, pc)
    rulebook, allowed = rulebook_of(campaign), campaign.one(HauntedSettings).weird_sex
    given = {*role.moves, *specialty.moves, *(move for move, pcs in rulebook.holders.items() if pc in pcs)}
    return [
        move
        for move in among or rulebook.in_play(rulebook.moves)
        if move.basic or move.id in given or role.id in move.roles or specialty.id in move.specialties
        if move.id != role.loses and (allowed or not move.adult)
    ]
