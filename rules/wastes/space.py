"""Creating space: throwing the dice, and what the roller can do while the roll is open."""

from dataclasses import replace

from rules.common.npcs import NEW_NPC, in_the_open, introduce
from rules.common.props import require_revealed
from rules.common.rolls import NextRoll, open_roll_of, queue, revise, roll_at, roller, throw
from rules.dice import Faces
from rules.lengths.parsing import parse_length
from rules.log import Event
from rules.messages import _
from rules.people import MAX_PCS, Person, living_npcs, other_pcs
from rules.questions import MAX_OPTIONS, OWN, Blank, Choice, Filled, Option, Question
from rules.refusal import Ambiguous, Reading, require
from rules.secrets import for_players
from rules.table import Table
from rules.typed import clean_text
from rules.values import PersonId
from rules.wastes.aims import Aim, End, NobodyKnown, read_aim
from rules.wastes.places import Place
from rules.wastes.roll import SpaceRoll, SpaceRolled, payers
from rules.wastes.state import Pace, Stat, Traveller, social_distance
from rules.words import MAX_NAME


class SpaceAdjusted(Event):
    """An open roll was paid for, or given less of its stat."""

    pc: PersonId
    old: int
    new: int


class NextSpaceRoll(NextRoll):
    """Space that a PC asked to create while another roll was open."""

    aim: Aim
    dice: Faces | None

    def start(self, table: Table) -> None:
        create_space(table, self.pc, self.aim, self.dice)


def declare_space(
    table: Table,
    pc: int,
    amount: str | None,
    target: str | None,
    other: str | None = None,
    dice: Faces | None = None,
    stat: Stat | None = None,
    say: str = "",
) -> None:
    """Create space from what was typed."""
    roller(table, pc, dice)
    say = table.stamp(clean_text(say, _("What you do")))
    try:
        aim = read_aim(table, pc, amount, target, other, stat)
    except NobodyKnown as nobody:
        if not nobody.typed.startswith(NEW_NPC):
            raise _offer_to_meet(nobody, dice, say) from None
        meet_and_create_space(table, pc, nobody.name, nobody.amount, nobody.other, dice, say)
    else:
        create_space(table, pc, aim.but(say=say), dice)


def push_form(table: Table, pc: int, stat: Stat) -> Question:
    """Return the form that declares a roll."""
    roller(table, pc, None)
    view, deed = for_players(table.untracked), Blank("say", _("What you do"), required=False)
    if stat == "physical":
        example = view.language.say(parse_length("5 m" if view.one(Pace).is_metric else "16 ft"))
        what = Blank("target", _("What do you push away?"), hint=_("The knife, the bandit, the wall"))
        return Question(_("Push a thing"), (what, Blank("amount", _("How far?"), value=example), deed))
    people = [*reversed(living_npcs(view))][: MAX_OPTIONS - MAX_PCS] + other_pcs(view, pc)
    options = tuple(
        Option(f"#{each.id}", each.name, _("Now {distance}", distance=social_distance(view, pc, each.id)))
        for each in people
    )
    whom: Choice | Blank = Blank("target" + OWN, _("Whom do you push away?"), most=MAX_NAME)
    if options:
        whom = Choice("target", _("Whom do you push away?"), options, own_words=True, own_label=_("Or someone else"))
    return Question(_("Push a person"), (whom, Blank("amount", _("By how much?"), value="2"), deed))


def push(table: Table, pc: int, stat: Stat, filled: Filled) -> None:
    """Create space from that form."""
    table.act_for(pc)
    amount, picked, typed, say = ("".join(filled.get(key, ())) for key in ("amount", "target", "target" + OWN, "say"))
    require(bool(picked) != bool(typed.strip()), _("Pick one person from the list, or type one name."))
    declare_space(table, pc, amount, picked or typed, stat=stat, say=say)


def _offer_to_meet(nobody: NobodyKnown, dice: Faces | None, say: str) -> Ambiguous:
    """The button of `NobodyKnown` outlasts a restart, but has no room for `say`. A reading repeats the command."""
    if not say:
        return replace(nobody, dice=dice)
    meet = Reading(_("Add as an NPC and roll"), NEW_NPC + nobody.name)
    return Ambiguous(nobody.message, nobody.typed, [*nobody.readings, meet])


def create_space(table: Table, pc: int, aim: Aim, dice: Faces | None = None) -> None:
    """Roll to create space. The roll settles at once if nothing could be paid for it."""
    person = roller(table, pc, dice)
    for each in aim.people:
        in_the_open(table.get(Person, each))
    for each in aim.props:
        require_revealed(table.get(Place, each))
    if open_roll_of(table, pc):
        queue(table, NextSpaceRoll(id=table.new_id(), pc=pc, user=table.actor.user, aim=aim, dice=dice))
        return
    score = table.get(Traveller, pc).score(aim.stat)
    faces = throw(table, person, dice)
    used = min(score, abs(faces[0] - faces[1]))
    roll = SpaceRoll(id=table.card, step=0, pc=pc, dice=faces, typed=bool(dice), aim=aim, score=score, stat_used=used)
    table.tell(SpaceRolled(roll=table.put(roll)))
    table.end_entry()
    if not (roll.can_pay and payers(table, roll)):
        roll.accept(table)


def meet_and_create_space(
    table: Table, pc: int, name: str, amount: int, other: int, dice: Faces | None, say: str = ""
) -> None:
    """Add someone new as an NPC, and roll to create social space with them."""
    roller(table, pc, dice)
    npc = introduce(table, name)
    aim = Aim(stat="social", amount=amount, target=End(person=npc.id), other=End(person=other), say=say)
    create_space(table, pc, aim, dice)


def pay(table: Table, roll_id: int, step: int, payer: int) -> None:
    """Move a roll one point toward 0, for a doubled Hometown or +1 with another PC. Nothing is charged yet."""
    roll = roll_at(table, SpaceRoll, roll_id, step)
    require(roll.can_pay, _("There is nothing left to pay for: a roll never goes past 0."))
    require(
        any(each.id == payer for each in payers(table, roll)), _("They cannot pay for this roll now. Pick another.")
    )
    _adjust(table, roll, roll.paying(payer))


def use_less_stat(table: Table, roll_id: int, step: int) -> None:
    """Take back one point of the stat."""
    roll = roll_at(table, SpaceRoll, roll_id, step)
    require(not roll.payments, _("Paying uses the whole stat. Press Start over first."))
    require(roll.stat_used, _("None of the stat is being used."))
    _adjust(table, roll, roll.but(stat_used=roll.stat_used - 1))


def start_over(table: Table, roll_id: int, step: int) -> None:
    """Clear a roll's unsettled costs, and keep its dice."""
    roll = roll_at(table, SpaceRoll, roll_id, step)
    _adjust(table, roll, roll.but(stat_used=roll.full_stat, payments=()))


def _adjust(table: Table, old: SpaceRoll, new: SpaceRoll) -> None:
    revise(table, new)
    table.tell(SpaceAdjusted(pc=old.pc, old=old.final, new=new.final))
