"""Playing the effects that change a sheet: closeness, wounds, collapse, works, objects, and a changed self."""

from rules.campaign import Campaign
from rules.common.characters import change_status
from rules.haunted.builds import Reshape
from rules.haunted.distances import remove_distance
from rules.haunted.effects.kinds import (
    Die,
    GiveBonus,
    Guide,
    MakeWork,
    ProveObject,
    Remind,
    RemoveDistance,
    Reshaping,
    Satisfy,
    SetConditions,
    StoreObject,
    TakeMark,
    TakeWound,
)
from rules.haunted.effects.playing import Asked, Call, Picked, apply, question_for, resolve
from rules.haunted.lists import list_in_use
from rules.haunted.long_menus import choice_among, chosen_among
from rules.haunted.rulebook import STAT_NAMES, STATS, Move
from rules.haunted.satisfaction import change_satisfaction
from rules.haunted.sheet import Condition, DeepWork, Imbued, Sheet, moves_of, rulebook_of
from rules.haunted.sheet_events import DeepWorkSet, ImbuedChanged, grant, set_mark, wound
from rules.log import Event
from rules.messages import _
from rules.people import Person
from rules.questions import Answers, Blank, Choice, Option, Question, options_of
from rules.table import Table
from rules.values import PersonId
from rules.words import MAX_NAME, Text, ours


class Reminded(Event):
    """A Specialty has something to say about a move."""

    pc: PersonId
    text: Text


@apply.register
def _apply_remind(effect: Remind, table: Table, call: Call) -> None:
    table.tell(Reminded(pc=call.pc, text=table.quote(effect.text)))


@apply.register
def _apply_remove_distance(effect: RemoveDistance, table: Table, call: Call) -> None:
    remove_distance(table, call.pc, call.target)


@apply.register
def _apply_guide(effect: Guide, table: Table, call: Call) -> None:
    if _has_a_sheet(table, call.target):
        grant(table, call.target, "guidance", call.say or ours("Following their guidance"))


@apply.register
def _apply_give_bonus(effect: GiveBonus, table: Table, call: Call) -> None:
    if _has_a_sheet(table, pc := call.target if effect.to == "target" else call.pc):
        grant(table, pc, "homebrew", table.quote(effect.text), forward=effect.forward)


def _has_a_sheet(campaign: Campaign, person: int) -> bool:
    return bool((found := campaign.find(Person, person)) and found.living and not found.npc)


@apply.register
def _apply_satisfy(effect: Satisfy, table: Table, call: Call) -> None:
    now = table.get(Sheet, call.pc).satisfaction
    if (new := max(now + effect.change, 0)) != now:
        change_satisfaction(table, call.pc, new)


def _woundable(campaign: Campaign, pc: int) -> list[Move]:
    return [move for move in moves_of(campaign, pc) if move.rolled and not move.adult]


def wound_question(campaign: Campaign, pc: int) -> Question:
    """Return the question that names a wound."""
    choice = choice_among("move", _("Which move takes −1?"), _woundable(campaign, pc))
    return Question(_("Name your wound"), (choice, Blank("wound", _("Why?"))))


def take_wound(table: Table, pc: int, answers: Answers) -> None:
    """Give a PC the wound that was named."""
    (move,) = chosen_among(answers, "move", _woundable(table.untracked, pc), _("rolled move of theirs"), table.language)
    wound(table, pc, move.id, answers.text("wound"))


@question_for.register
def _ask_take_wound(effect: TakeWound, campaign: Campaign, call: Call) -> Question:
    return wound_question(campaign, call.pc)


@resolve.register
def _resolve_take_wound(effect: TakeWound, table: Table, prompt: Asked, answers: Answers) -> None:
    take_wound(table, prompt.pc, answers)


@apply.register
def _apply_take_mark(effect: TakeMark, table: Table, call: Call) -> None:
    set_mark(table, call.pc, effect.mark)


@question_for.register
def _ask_die(effect: Die, campaign: Campaign, call: Call) -> Question:
    name = campaign.get(Person, call.pc).name
    options = (Option("no", _("Choose again")), Option("yes", _("Yes, killed")))
    return Question(
        _("Is {name} killed?", name=name),
        (Choice("sure", _("Are you sure?"), options),),
        _("They will take no further part."),
    )


@resolve.register
def _resolve_die(effect: Die, table: Table, prompt: Asked, answers: Answers) -> None:
    if answers.value("sure") == "yes":
        change_status(table, table.get(Person, prompt.pc), "gone", died=True)
        return
    table.tell(Picked(pc=prompt.pc, verb="choose", picks=answers.words("sure")))
    for each in rulebook_of(table).moves[prompt.call.move].always.effects:
        apply(each, table, prompt.call)


@question_for.register
def _ask_make_work(effect: MakeWork, campaign: Campaign, call: Call) -> Question:
    stats = Choice("stat", _("Which stat does it help?"), tuple(Option(stat, STAT_NAMES[stat]) for stat in STATS))
    return Question(_("Describe your work"), (Blank("work", _("What is it?"), value=call.say), stats))


@resolve.register
def _resolve_make_work(effect: MakeWork, table: Table, prompt: Asked, answers: Answers) -> None:
    grant(table, prompt.pc, "work", answers.text("work"), stat=answers.value("stat"))


@question_for.register
def _ask_set_conditions(effect: SetConditions, campaign: Campaign, call: Call) -> Question:
    source = list_in_use(campaign, effect.list)
    choice = Choice("conditions", _("Choose 1 to 4"), options_of(source.items), 1, 4, own_words=True)
    text = _("From one to four, for “{say}”.", say=call.say)  # The GM may meet this away from its card.
    return Question(_("Set the Deep Work’s conditions"), (choice,), text, source.stand_in)


@resolve.register
def _resolve_set_conditions(effect: SetConditions, table: Table, prompt: Asked, answers: Answers) -> None:
    conditions = tuple(Condition(text=text) for text in answers.words("conditions"))
    work = DeepWork(id=table.new_id(), pc=prompt.pc, aim=prompt.call.say, conditions=conditions)
    table.tell(DeepWorkSet(work=table.put(work)))


def imbued_blanks(name: str = "", how: str = "", does: str = "") -> tuple[Blank, ...]:
    """Return the blanks that describe an imbued object."""
    return (
        Blank("name", _("The object"), most=MAX_NAME, value=name),
        Blank("how", _("How it works"), value=how, hint=_("Worn, broken, drunk, handled")),
        Blank("does", _("What it does"), value=does),
    )


@question_for.register
def _ask_store_object(effect: StoreObject, campaign: Campaign, call: Call) -> Question:
    return Question(_("Describe the object"), imbued_blanks(call.target_text, does=call.say))


@resolve.register
def _resolve_store_object(effect: StoreObject, table: Table, prompt: Asked, answers: Answers) -> None:
    words = {key: answers.text(key) for key in ("name", "how", "does")}
    table.tell(ImbuedChanged(imbued=table.put(Imbued.model_validate({"id": table.new_id(), "pc": prompt.pc, **words}))))


@apply.register
def _apply_prove_object(effect: ProveObject, table: Table, call: Call) -> None:
    if thing := table.find(Imbued, call.imbued):
        table.tell(ImbuedChanged(imbued=table.put(thing.but(result=effect.result))))


@apply.register
def _apply_reshaping(effect: Reshaping, table: Table, call: Call) -> None:
    table.put(Reshape(id=table.new_id(), pc=call.pc, card=table.card, step=effect.step))
