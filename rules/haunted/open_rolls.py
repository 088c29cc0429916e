"""What can still change an open roll: a bonus that fits, another PC's Help, or relying on yourself."""

from collections.abc import Collection

from rules.campaign import Campaign
from rules.common.prompts import Prompt
from rules.common.rolls import revise, roll_at, roller, throw
from rules.dice import Faces
from rules.haunted.children import Child, require_adults
from rules.haunted.distances import gain_distance, gap_between
from rules.haunted.effects.kinds import Band
from rules.haunted.effects.playing import Call
from rules.haunted.roll import (
    Modifier,
    MoveRoll,
    Offer,
    band_of,
    offers_for,
    settle_if_decided,
    still_held,
    take_effect,
    use_up,
    wounds_on,
)
from rules.haunted.rulebook import HELP
from rules.haunted.satisfaction import change_satisfaction
from rules.haunted.sheet import Sheet, rulebook_of
from rules.log import Event
from rules.messages import Wording, _, joined, sentences
from rules.people import Person, companions, pcs_of
from rules.questions import MAX_OPTIONS, Answers, Choice, Filled, Option, Question
from rules.refusal import require
from rules.table import Table
from rules.values import PersonId

_NONE = "none"
_RELY = "rely-on-yourself"


class BonusClaimed(Event):
    """A player said that a bonus fits their roll, or took that back."""

    repeats = True
    pc: PersonId
    offer: Offer


class Helped(Event):
    """One PC helped another, or tried to. A Help cannot itself be helped."""

    repeats = True
    is_news = True
    helper: PersonId
    pc: PersonId
    dice: Faces
    typed: bool
    modifiers: tuple[Modifier, ...]
    old: Band
    new: Band
    claimed: tuple[Offer, ...] = ()
    """The helper's own bonuses."""

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(each.value for each in self.modifiers) + len(self.claimed)


class OpenHelp(Prompt):
    """Asks a helper whether their own bonuses fit, when that could change the Help's band."""

    joins_its_card = True

    call: Call
    """That of the roll being helped, whose id is the card's."""
    so_far: Helped
    offers: tuple[str, ...]
    """The ids of the bonuses that they had when the dice fell."""

    def _on_offer(self, campaign: Campaign) -> list[Offer]:
        return [each for each in _helpers_offers(campaign, self.pc) if each.id in self.offers]

    def question(self, campaign: Campaign) -> Question:
        offers = self._on_offer(campaign)
        text: Wording = _(
            "Your Help is at {total}. It hits at 7, and removes a Distance at 10.", total=self.so_far.total
        )
        if len(offers) == 1:
            text = sentences(text, _("+1 if it fits: {text}", text=offers[0].text))
        options = [Option(each.id, joined(["+1", each.label]), each.text if len(offers) > 1 else "") for each in offers]
        choice = Choice("fits", _("Which fit?"), (*options, Option(_NONE, _("No bonus fits"))), 1, max(1, len(offers)))
        return Question(_("Does a bonus fit your Help?"), (choice,), text)

    def resolve(self, table: Table, answers: Answers) -> None:
        picked = answers.values("fits")
        require(_NONE not in picked or len(picked) == 1, _("Pick the bonuses that fit or “No bonus fits”, not both."))
        claimed = tuple(each.but(claimed=True) for each in self._on_offer(table) if each.id in picked)
        helped, roll = self.so_far.but(claimed=claimed), table.find(MoveRoll, self.card)
        if roll and roll.can_rise and band_of(helped.total) != "miss":
            old, roll = roll.band, revise(table, roll, raised=True)
            helped = helped.but(old=old, new=roll.band)
        if helped.old == helped.new and band_of(self.so_far.total) == "miss" != band_of(helped.total):
            table.tell(helped)  # It comes too late, and so uses nothing up.
        else:
            _settle_help(table, helped)
        table.end_entry()
        if roll and band_of(self.so_far.total) == "miss":
            settle_if_decided(table, roll)

    def needs(self, person: int) -> bool:
        return person in (self.pc, self.call.pc)

    @property
    def adult(self) -> bool:
        return self.call.adult


class HelpRolled(Event):
    """Dice were thrown for a Help that waits for the helper to say whether a bonus fits."""

    repeats = True
    so_far: Helped


class Relied(Event):
    """A PC spent Satisfaction to raise their own roll."""

    pc: PersonId
    old: Band
    new: Band


def claim_bonuses(table: Table, roll_id: int, step: int, toggled: Collection[str]) -> None:
    """Turn these of a roll's bonuses on if they are off, and off if they are on."""
    roll = roll_at(table, MoveRoll, roll_id, step)
    require(toggled and {offer.id for offer in roll.offers}.issuperset(toggled), _("That bonus is not on this roll."))
    offers = tuple(offer.but(claimed=offer.claimed != (offer.id in toggled)) for offer in roll.offers)
    for offer in offers:
        if offer.id in toggled:
            held = not offer.claimed or still_held(table, roll.pc, offer)
            require(held, _("That bonus has been dismissed, used up or given away since the dice were rolled."))
            table.tell(BonusClaimed(pc=roll.pc, offer=offer))
    settle_if_decided(table, revise(table, roll, offers=offers))


def help_modifiers(campaign: Campaign, helper: int, pc: int) -> tuple[Modifier, ...]:
    """Return what a helper adds to 2d6: minus their Distance with the roller, and any wounds."""
    distance = Modifier(source="distance", value=-gap_between(campaign, helper, pc).count)
    return distance, *wounds_on(campaign, helper, HELP)


def own_helper(table: Table, roll: MoveRoll) -> int:
    """Return the actor's PC who is best placed to help: their current one, unless that one cannot."""
    theirs = pcs_of(table.untracked, table.actor.user)
    require(theirs, _("Helping takes a PC. Make one with /join. A GM can help as any PC with /move Help and as."))
    able = (pc for pc in theirs if pc.id not in (roll.pc, *roll.helpers) and pc.status == "active")
    return next(able, theirs[0]).id


def help_roll(table: Table, roll_id: int, step: int, helper: int | None = None, dice: Faces | None = None) -> None:
    """Roll to help. A hit raises the roll's band at once; a miss changes nothing in it."""
    roll = roll_at(table, MoveRoll, roll_id, step, own=False)
    person = roller(table, helper or own_helper(table, roll), dice)
    require(person.id != roll.pc, _("Nobody helps their own roll. Press Accept, or wait for another PC."))
    require(person.id not in roll.helpers, _("{name} has already tried to help this roll.", name=person.name))
    _require_room_to_rise(roll)
    if roll.adult:
        require_adults(table, person.id)
    modifiers, faces = help_modifiers(table, person.id, roll.pc), throw(table, person, dice)
    total = sum(faces) + sum(each.value for each in modifiers)
    after = revise(table, roll, helpers=(*roll.helpers, person.id), raised=band_of(total) != "miss")
    helped = Helped(
        helper=person.id, pc=roll.pc, dice=faces, typed=bool(dice), modifiers=modifiers, old=roll.band, new=after.band
    )
    offers = tuple(each.id for each in _helpers_offers(table.untracked, person.id))[: MAX_OPTIONS - 1]
    if band_of(total + len(offers)) == band_of(total):
        _settle_help(table, helped)
    else:
        asking = OpenHelp(id=table.new_id(), pc=person.id, card=roll.id, call=roll.call, so_far=helped, offers=offers)
        after = table.put(after.but(awaited=(*after.awaited, table.put(asking).id)))
        table.tell(HelpRolled(so_far=helped))
    table.end_entry()
    settle_if_decided(table, after)


def _helpers_offers(campaign: Campaign, helper: int) -> list[Offer]:
    """Help has no stat, so no work counts. Nor does a forward bonus that is claimed on the helper's own open roll."""
    own = [offer for roll in campaign.all(MoveRoll) if roll.pc == helper for offer in roll.offers]
    spoken_for = {offer.id for offer in own if offer.claimed and offer.forward}
    return [offer for offer in offers_for(campaign, helper, "") if offer.id not in spoken_for]


def _settle_help(table: Table, helped: Helped) -> None:
    table.tell(helped)
    use_up(table, helped.claimed)
    result = rulebook_of(table).moves[HELP].result(band_of(helped.total))
    take_effect(table, Call(pc=helped.helper, move=HELP, target=helped.pc), result)


def could_be_nearby(campaign: Campaign, roll: MoveRoll) -> list[Person]:
    """Return the PCs who may be named as near a roll. A child is never near a move for adults."""
    return [pc for pc in companions(campaign, roll.pc) if not (roll.adult and campaign.find(Child, pc.id))]


def who_is_nearby(table: Table, roll_id: int, step: int) -> Question:
    """Return what relying on yourself asks first, if the roller may. Alone, it has no parts."""
    roll = roll_at(table, MoveRoll, roll_id, step)
    _require_room_to_rise(roll)
    name = table.get(Person, roll.pc).name
    require(
        table.get(Sheet, roll.pc).satisfaction,
        _("{name} has no Satisfaction to spend. It comes from /satisfaction.", name=name),
    )
    others = tuple(Option(str(pc.id), pc.name) for pc in could_be_nearby(table, roll))
    text = _("Spend 1 Satisfaction to raise this roll a step. You gain a Distance with each PC who is nearby.")
    return Question(
        _("Rely on yourself"), (Choice("nearby", _("Who is nearby?"), others, 0, len(others)),) if others else (), text
    )


def rely_on_yourself(table: Table, roll_id: int, step: int, filled: Filled) -> None:
    """Spend Satisfaction to raise a roll. The Distances gained come before any that the roll removes."""
    question, roll = who_is_nearby(table, roll_id, step), table.get(MoveRoll, roll_id)
    if roll.adult:
        require_adults(table, *(pc.id for pc in companions(table, roll.pc) if str(pc.id) in filled.get("nearby", ())))
    nearby = question.read(filled, table).values("nearby")
    raised = revise(table, roll, raised=True)
    table.tell(Relied(pc=roll.pc, old=roll.band, new=raised.band))
    change_satisfaction(table, roll.pc, table.get(Sheet, roll.pc).satisfaction - 1)
    for other in nearby:
        gain_distance(table, roll.pc, int(other), move=_RELY)
    settle_if_decided(table, raised)


def _require_room_to_rise(roll: MoveRoll) -> None:
    require(not roll.raised, _("That roll has already risen a step, and a roll rises only once."))
    require(roll.can_rise, _("That roll is already a strong hit."))
