"""Reading `/move` and its kin: which move, aimed at whom, and which rule plays it."""

from rules.campaign import Campaign
from rules.common.npcs import in_the_open
from rules.common.rolls import open_roll_of
from rules.dice import Faces
from rules.haunted.children import require_adults
from rules.haunted.effects.playing import Call
from rules.haunted.moves import call_of, make_move, require_move
from rules.haunted.open_rolls import could_be_nearby, help_roll, rely_on_yourself
from rules.haunted.roll import MoveRoll
from rules.haunted.rulebook import Move
from rules.haunted.sheet import HauntedSettings, Imbued, held, moves_of, rulebook_of
from rules.messages import _, either
from rules.names import (
    all_named,
    as_written,
    in_english,
    known_or_new,
    mentioned,
    named,
    named_in_full,
    person_named,
    pick,
)
from rules.people import Person, companions
from rules.refusal import Ambiguous, Reading, Refusal, require
from rules.secrets import for_reader
from rules.spelling import wording
from rules.table import Table
from rules.typed import clean_text

MAX_MODIFIER = 10


def move_named(campaign: Campaign, pc: int, typed: str) -> Move:
    """Return the move meant. One that the PC lacks is found too, so that the refusal can say why."""
    rulebook = rulebook_of(campaign)
    if typed.startswith("#") and (picked := rulebook.moves.get(typed[1:])):
        return picked
    own = moves_of(campaign, pc)
    everything, retired = (
        rulebook.in_play(rulebook.moves),
        [rulebook.moves[key] for key in rulebook.retired & rulebook.moves.keys()],
    )
    allowed = campaign.one(HauntedSettings).weird_sex
    known = [move for move in everything if allowed or not move.adult]
    typed = in_english(campaign.language, typed, known)
    found = named_in_full(typed, everything) or next(iter(all_named(typed, retired)), None)
    return found or named(typed, own) or pick(typed, known, _("move"), campaign.language)


def roll_stat(table: Table, pc: int, stat: str, modifier: int, dice: Faces | None, *, suffering: bool = False) -> None:
    """Make a plain roll."""
    require(abs(modifier) <= MAX_MODIFIER, _("A modifier is from −{most} to +{most}.", most=MAX_MODIFIER))
    make_move(table, Call(pc=pc, stat=stat, modifier=modifier), dice, suffering=suffering)


def declare_move(
    table: Table,
    pc: int,
    name: str,
    target: str | None = None,
    say: str = "",
    dice: Faces | None = None,
    *,
    suffering: bool = False,
) -> None:
    """Play any move from what was typed."""
    table.act_for(pc)
    view = for_reader(table, table.actor.user)
    move = move_named(view, pc, name)
    if move.played_as:
        require(not suffering, _("Suffering for +1 does not go with {name}.", name=move.name))
        _play_special(table, view, pc, move, target, dice)
        return
    if not move.adult:
        require_move(table, pc, move)
    elif not target:
        # Asking for a partner would be the wrong advice to someone who cannot make the move at all.
        require_adults(table, pc)
    say = table.stamp(clean_text(say, _("What you say")))
    require(say or not move.must_say, _("{move} needs say: {what}.", move=move.name, what=move.say))
    make_move(table, call_of(pc, move, say=say, **_aim(table, view, pc, move, target)), dice, suffering=suffering)


def _aim(table: Table, view: Campaign, pc: int, move: Move, typed: str | None) -> dict[str, object]:
    if move.target == "imbued":
        untested = [each for each in held(view, Imbued, pc) if each.result is None]
        require(untested, _("You have no untested object. Make one with /move Imbue."))
        require(
            typed or len(untested) == 1,
            _("Say which with target: {names}.", names=either([each.name for each in untested])),
        )
        thing = pick(typed, untested, _("untested object")) if typed else untested[0]
        return {"imbued": thing.id, "target_text": table.get(Imbued, thing.id).name}
    if typed is None:
        require(move.target == "none", _("{name} is aimed at someone. Say who with target.", name=move.name))
        return {}
    _refuse_the_gone(view, typed)
    person = person_named(view, typed) if move.target in ("pc", "partner") else _listed(view, pc, typed)
    if person is None:
        return {"target_text": table.stamp(clean_text(as_written(typed), _("The target"), required=True))}
    require(in_the_open(person).id != pc, _("{name} is aimed at someone other than yourself.", name=move.name))
    require(
        move.target != "pc" or not person.npc,
        _("{name} is for another PC, and {other} is an NPC.", name=move.name, other=person.name),
    )
    return {"target": person.id}


def _refuse_the_gone(view: Campaign, typed: str) -> None:
    """A gone PC's name must not pass for a stranger's, nor for the beginning of someone else's."""
    gone = all_named(typed, view.all(Person, lambda each: not (each.living or each.npc)))
    if gone and not all_named(typed, view.all(Person, lambda each: each.living)):
        raise Refusal(_("{name} is gone, and takes no further part.", name=gone[0].name))


def _listed(view: Campaign, pc: int, typed: str) -> Person | None:
    """Return who on the campaign's list was meant, or None for a stranger."""
    living = [each for each in view.all(Person) if each.living]
    if not all_named(typed, living) and all_named(typed, view.all(Person)):
        return None
    others = companions(view, pc)
    return mentioned(view, typed) or known_or_new(typed, living, _("Someone else"), beginnings=True, held=others)


def _play_special(table: Table, view: Campaign, pc: int, move: Move, target: str | None, dice: Faces | None) -> None:
    require(move.played_as != "time-jump", _("Time jumps by itself, when the GM starts a session with /session start."))
    if move.played_as == "help":
        roll = _roll_to_help(view, pc, target)
        help_roll(table, roll.id, roll.step, pc, dice)
        return
    own = open_roll_of(table, pc)
    if not isinstance(own, MoveRoll):
        raise Refusal(_("{name} raises your own open roll, and you have none.", name=move.name))
    require(not dice, _("{name} has no roll. Leave out dice.", name=move.name))
    alone = not could_be_nearby(view, own)
    require(target or alone, _("Say who is nearby with target, with commas between them, or “nobody”."))
    rely_on_yourself(table, own.id, own.step, {"nearby": [str(each.id) for each in _nearby(view, pc, target or "")]})


def _nearby(view: Campaign, pc: int, typed: str) -> list[Person]:
    others = companions(view, pc)
    if one := named_in_full(typed, others):  # A name may itself hold a comma.
        return [one]
    if wording(view.language.in_english(typed, "word")) in ("", "nobody", "none", "no one"):
        return []
    names = [name for name in typed.split(",") if name.strip()]
    try:
        people = [person_named(view, name) for name in names]
    except Ambiguous as unclear:
        at = names.index(unclear.typed)
        lists = [Reading(label, ",".join([*names[:at], text, *names[at + 1 :]])) for label, text in unclear.readings]
        raise Ambiguous(unclear.message, typed, lists) from None
    for person in people:
        require(person in others, _("Only other PCs count as nearby, so leave out {name}.", name=person.name))
    return people


def _roll_to_help(view: Campaign, pc: int, typed: str | None) -> MoveRoll:
    if typed:
        person = person_named(view, typed)
        require(
            not person.npc,
            _("{name} is an NPC. Helping an NPC needs no dice: just tell the table how.", name=person.name),
        )
        rolls = [roll for roll in view.all(MoveRoll) if roll.pc == person.id]
        require(rolls, _("{name} has no open roll to help.", name=person.name))
        return rolls[0]
    rolls = [roll for roll in view.all(MoveRoll) if roll.pc != pc]
    require(rolls, _("Nobody else has an open roll to help."))
    require(
        len(rolls) == 1,
        _("Say whose roll with target: {names}.", names=either([view.get(Person, r.pc).name for r in rolls])),
    )
    return rolls[0]
