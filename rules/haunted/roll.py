"""The Haunted roll: 2d6 and its modifiers, the band that they give, and what settling it does."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, Literal, cast, final

from pydantic import Field

from rules.campaign import Campaign
from rules.common.answers import ask
from rules.common.prompts import Prompt
from rules.common.rolls import OpenRoll, Settlement
from rules.dice import EVERY_ROLL
from rules.haunted.children import Child
from rules.haunted.effects.kinds import Band, Mark
from rules.haunted.effects.playing import Call, apply
from rules.haunted.homebrew.records import Homebrew
from rules.haunted.rulebook import STAT_NAMES, Move, Result, Stat
from rules.haunted.sheet import Bonus, BonusSource, Sheet, Wound, gifts_of, held, rulebook_of
from rules.log import Event
from rules.messages import Message, Wording, _
from rules.people import Person, other_active_pcs
from rules.table import Table
from rules.values import Id, Model
from rules.words import Text, Words, texts_in

BANDS: tuple[Band, ...] = ("miss", "weak", "strong")
SOURCES: dict[str, Message] = STAT_NAMES | {
    "modifier": _("Modifier"),
    "suffered": _("Suffered for it"),
    "wound": _("Wound"),
    "distance": _("Distance"),
    "answer": _("Answered"),
    "guidance": _("Guidance"),
    "work": _("Work"),
    "homebrew": _("Homebrew"),
    "gm": _("Bonus"),
}
"""What to call the source of a modifier or a bonus."""


@final
class Modifier(Model):
    """Something that counts on a roll by itself."""

    source: Stat | Literal["modifier", "suffered", "wound", "distance"]
    value: int
    text: Text = ""


@final
class Offer(Model):
    """A +1 that counts only if the player says that it fits."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,24}$")]
    source: BonusSource | Literal["gift"]
    name: Text = ""
    """That of the Role or the Specialty, if it is a gift's."""
    text: Text
    forward: bool = False
    claimed: bool = False

    @property
    def label(self) -> Wording:
        return SOURCES.get(self.source, self.name)


class MoveRoll(OpenRoll):
    """A roll for a move, or a plain one. It keeps its modifiers as they were when the dice fell."""

    call: Call
    modifiers: tuple[Modifier, ...]
    offers: tuple[Offer, ...] = ()
    helpers: tuple[Id, ...] = ()
    """The PCs who have tried."""
    raised: bool = False
    """By Help or by Satisfaction. A roll rises once."""
    awaited: tuple[Id, ...] = ()
    """The prompts of helpers whose own bonus could yet turn their miss into a hit."""
    marks: tuple[Mark, ...] = ()
    """The roller's. They are shown, and change no number."""

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(each.value for each in self.modifiers) + sum(each.claimed for each in self.offers)

    @property
    def band(self) -> Band:
        return BANDS[min(BANDS.index(band_of(self.total)) + self.raised, len(BANDS) - 1)]

    @property
    def can_rise(self) -> bool:
        return not self.raised and self.band != "strong"

    @property
    def adult(self) -> bool:
        return self.call.adult

    def waits_for_help(self, campaign: Campaign) -> list[int]:
        return [prompt.pc for each in self.awaited if self.can_rise and (prompt := campaign.find(Prompt, each))]

    def result(self, campaign: Campaign) -> Result:
        """Return what the roll does as it stands. A plain roll only cues the GM on a miss."""
        move = move_of(campaign, self.call)
        return move.result(self.band) if move else Result(gm_moves=self.band == "miss")

    def accept(self, table: Table) -> None:
        table.drop(self)
        table.belongs_to(self.pc)
        move = move_of(table, self.call)
        table.tell(MoveSettled(roll=self, tells_target=bool(move and move.tells_target)))
        use_up(table, self.offers)
        take_effect(table, self.call, self.result(table))


class MoveRolled(Event):
    """Dice were thrown for a move."""

    roll: MoveRoll

    @property
    def said(self) -> Iterable[Words]:
        return texts_in(self.roll.call)


class MoveSettled(Settlement):
    """A roll for a move took effect."""

    roll: MoveRoll
    tells_target: bool = False

    @property
    def affected(self) -> set[int]:
        return self.people if self.tells_target else {self.roll.pc}


class BonusEnded(Event):
    """A bonus was used up, or dismissed."""

    bonus: Bonus
    used: bool = False


def band_of(total: int) -> Band:
    """Return the band that a total gives."""
    return "strong" if total >= 10 else "weak" if total >= 7 else "miss"


@lru_cache(maxsize=64)
def chances(modifier: int) -> Mapping[Band, Fraction]:
    """Return the chance of each band for 2d6 and a modifier."""
    bands = [band_of(sum(dice) + modifier) for dice in EVERY_ROLL]
    return MappingProxyType({band: Fraction(bands.count(band), len(bands)) for band in BANDS})


def move_of(campaign: Campaign, call: Call) -> Move | None:
    """Return the move as it was when it was called, unless it is a plain roll."""
    if call.version:
        # Read directly, since a wording never changes and so is nothing to undo.
        return cast("Move", cast("Homebrew", campaign.records[Homebrew.kind][call.version,]).entry)
    return rulebook_of(campaign).moves[call.move] if call.move else None


def wounds_on(campaign: Campaign, pc: int, move: str) -> list[Modifier]:
    """Return −1 for each of a PC's wounds to a move."""
    wounds = [campaign.get(Wound, each.id) for each in held(campaign, Wound, pc) if each.move == move]
    return [Modifier(source="wound", value=-1, text=wound.why) for wound in wounds]


def offers_for(campaign: Campaign, pc: int, stat: str) -> list[Offer]:
    """Return every +1 that a PC might claim on a roll with this stat."""
    gifts = [
        Offer(id=gift.id, source="gift", name=gift.name, text=gift.bonus)
        for gift in gifts_of(campaign, pc)
        if gift.bonus
    ]
    bonuses = [each for each in held(campaign, Bonus, pc) if each.stat in (None, stat)]
    return gifts + [Offer(id=str(b.id), source=b.source, text=b.text, forward=b.forward) for b in reversed(bonuses)]


def still_held(campaign: Campaign, pc: int, offer: Offer) -> bool:
    """Whether a bonus has not been used up, dismissed or given away since it was offered."""
    return not offer.id.isdecimal() or bool((bonus := campaign.find(Bonus, int(offer.id))) and bonus.pc == pc)


def use_up(table: Table, offers: Iterable[Offer]) -> None:
    """End the forward bonuses that were claimed."""
    for bonus_id in (int(offer.id) for offer in offers if offer.claimed and offer.id.isdecimal()):
        if (bonus := table.find(Bonus, bonus_id)) and bonus.forward:
            table.drop(bonus)
            table.tell(BonusEnded(bonus=bonus, used=True))


def possible_helpers(campaign: Campaign, roll: MoveRoll) -> list[Person]:
    """Return the PCs who could still help a roll."""
    others = other_active_pcs(campaign, roll.pc) if roll.can_rise else []
    return [pc for pc in others if pc.id not in roll.helpers and not (roll.adult and campaign.find(Child, pc.id))]


def can_rely(campaign: Campaign, roll: MoveRoll) -> bool:
    """Whether the roller could spend Satisfaction on a roll."""
    return roll.can_rise and campaign.get(Sheet, roll.pc).satisfaction > 0


def settle_if_decided(table: Table, roll: MoveRoll) -> None:
    """Settle a roll that nobody could still improve."""
    unclaimed = sum(not offer.claimed and still_held(table.untracked, roll.pc, offer) for offer in roll.offers)
    bonuses_matter = band_of(roll.total + unclaimed) != band_of(roll.total)
    undecided = (
        bonuses_matter or roll.waits_for_help(table.untracked) or can_rely(table, roll) or possible_helpers(table, roll)
    )
    if roll.band == "strong" or not undecided:
        roll.accept(table)


def take_effect(table: Table, call: Call, result: Result) -> None:
    """Apply a move's result, and whatever the PC's Specialty adds to that move."""
    _, specialty = gifts_of(table, call.pc)
    for effect in (*result.effects, *(specialty.adds if call.move and specialty.builds_on == call.move else ())):
        apply(effect, table, call)
    if result.gm_moves:
        ask(table, call.pc)
