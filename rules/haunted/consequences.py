"""Effects that change a sheet: closeness, wounds, collapse, works, objects, and a changed self."""

from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import Campaign
from rules.common.characters import change_status
from rules.haunted.builds import Reshape
from rules.haunted.choices import Picked
from rules.haunted.distances import remove_distance
from rules.haunted.effect import Asked, Asks, Call, Effect, UsesList
from rules.haunted.lists import list_in_use
from rules.haunted.long_menus import choice_among, chosen_among
from rules.haunted.rulebook import STATS, Band, Move
from rules.haunted.satisfaction import change_satisfaction
from rules.haunted.sheet import Condition, DeepWork, Imbued, Mark, Sheet, moves_of, rulebook_of
from rules.haunted.sheet_events import DeepWorkSet, ImbuedChanged, grant, set_mark, wound
from rules.log import Event
from rules.people import Person
from rules.questions import Answers, Blank, Choice, Option, Question, options_of
from rules.table import Table
from rules.values import MAX_NAME, PersonId, Text

HOMEBREW_BONUS = "Homebrew"
"""The source of a +1 whose words are a move's own."""


class Reminded(Event):
    """A Specialty has something to say about a move."""

    pc: PersonId
    text: Text


class Remind(Effect):
    """Tell the table something that changes no number."""

    do: Literal["remind"] = "remind"
    text: Text
    """What to say."""

    def apply(self, table: Table, call: Call) -> None:
        table.tell(Reminded(pc=call.pc, text=self.text))


class RemoveDistance(Effect):
    """Remove a Distance with the move's target."""

    do: Literal["remove-distance"] = "remove-distance"

    @property
    def needs_target(self) -> bool:
        return True

    def apply(self, table: Table, call: Call) -> None:
        remove_distance(table, call.pc, call.target)


class Guide(Effect):
    """Give the move's target +1 to follow what was said."""

    do: Literal["guide"] = "guide"

    @property
    def needs_target(self) -> bool:
        return True

    def apply(self, table: Table, call: Call) -> None:
        if _has_a_sheet(table, call.target):
            grant(table, call.target, "Guidance", call.say or "Following their guidance")


class GiveBonus(Effect):
    """Give a +1, to be claimed on a roll that it fits."""

    do: Literal["bonus"] = "bonus"
    text: Text
    """What it is for."""
    forward: bool = True
    """Whether using it uses it up."""
    to: Literal["self", "target"] = "self"
    """Who takes it. Only a PC can."""

    @property
    def needs_target(self) -> bool:
        return self.to == "target"

    def apply(self, table: Table, call: Call) -> None:
        if _has_a_sheet(table, pc := call.target if self.to == "target" else call.pc):
            grant(table, pc, HOMEBREW_BONUS, self.text, forward=self.forward)


def _has_a_sheet(campaign: Campaign, person: int) -> bool:
    return bool((found := campaign.find(Person, person)) and found.living and not found.npc)


class Satisfy(Effect):
    """Gain or lose Satisfaction, which never falls below 0."""

    do: Literal["satisfaction"] = "satisfaction"
    change: Annotated[int, Field(ge=-3, le=3)] = 1
    """From -3 to 3."""

    def apply(self, table: Table, call: Call) -> None:
        now = table.get(Sheet, call.pc).satisfaction
        if (new := max(now + self.change, 0)) != now:
            change_satisfaction(table, call.pc, new)


def _woundable(campaign: Campaign, pc: int) -> list[Move]:
    return [move for move in moves_of(campaign, pc) if move.rolled and not move.adult]


def wound_question(campaign: Campaign, pc: int) -> Question:
    """Return the question that names a wound."""
    choice = choice_among("move", "Which move takes −1?", _woundable(campaign, pc))
    return Question("Name your wound", (choice, Blank("wound", "Why?")))


def take_wound(table: Table, pc: int, answers: Answers) -> None:
    """Give a PC the wound that was named."""
    (move,) = chosen_among(answers, "move", _woundable(table.untracked, pc), "rolled move of theirs")
    wound(table, pc, move.id, answers.text("wound"))


class TakeWound(Asks):
    """Take −1 ongoing to a move that the player names."""

    do: Literal["wound"] = "wound"

    def question(self, campaign: Campaign, call: Call) -> Question:
        return wound_question(campaign, call.pc)

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        take_wound(table, prompt.pc, answers)


class TakeMark(Effect):
    """Become incapacitated or broken."""

    do: Literal["mark"] = "mark"
    mark: Mark
    """Which."""

    def apply(self, table: Table, call: Call) -> None:
        set_mark(table, call.pc, self.mark)


class Die(Asks):
    """Be killed, once the player has confirmed it. If they think again, the move starts over."""

    do: Literal["die"] = "die"

    def question(self, campaign: Campaign, call: Call) -> Question:
        name = campaign.get(Person, call.pc).name
        options = (Option("no", "Choose again"), Option("yes", "Yes, killed"))
        return Question(
            f"Is {name} killed?", (Choice("sure", "Are you sure?", options),), "They will take no further part."
        )

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        if answers.value("sure") == "yes":
            change_status(table, table.get(Person, prompt.pc), "gone", died=True)
            return
        table.tell(Picked(pc=prompt.pc, verb="choose", picks=answers.words("sure")))
        for effect in rulebook_of(table).moves[prompt.call.move].always.effects:
            effect.apply(table, prompt.call)


class MakeWork(Asks):
    """Make a work that gives +1 to one stat when it is used."""

    do: Literal["work"] = "work"

    def question(self, campaign: Campaign, call: Call) -> Question:
        stats = Choice("stat", "Which stat does it help?", tuple(Option(stat, stat.title()) for stat in STATS))
        return Question("Describe your work", (Blank("work", "What is it?", value=call.say), stats))

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        grant(table, prompt.pc, "Work", answers.text("work"), stat=answers.value("stat"))


class SetConditions(Asks, UsesList):
    """Have the GM say what a Deep Work takes."""

    do: Literal["conditions"] = "conditions"

    def question(self, campaign: Campaign, call: Call) -> Question:
        source = list_in_use(campaign, self.list)
        choice = Choice("conditions", "Choose 1 to 4", options_of(source.items), 1, 4, own_words=True)
        text = f"From one to four, for “{call.say}”."  # The GM may meet this away from its card.
        return Question("Set the Deep Work’s conditions", (choice,), text, source.stand_in)

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        conditions = tuple(Condition(text=text) for text in answers.words("conditions"))
        work = DeepWork(id=table.new_id(), pc=prompt.pc, aim=prompt.call.say, conditions=conditions)
        table.tell(DeepWorkSet(work=table.put(work)))

    @property
    def for_gm(self) -> bool:
        return True


def imbued_blanks(name: str = "", how: str = "", does: str = "") -> tuple[Blank, ...]:
    """Return the blanks that describe an imbued object."""
    return (
        Blank("name", "The object", most=MAX_NAME, value=name),
        Blank("how", "How it works", value=how, hint="Worn, broken, drunk, handled"),
        Blank("does", "What it does", value=does),
    )


class StoreObject(Asks):
    """Keep an imbued object until it is first used."""

    do: Literal["imbue"] = "imbue"

    def question(self, campaign: Campaign, call: Call) -> Question:
        return Question("Describe the object", imbued_blanks(call.target_text[:MAX_NAME], does=call.say))

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        words = {key: answers.text(key) for key in ("name", "how", "does")}
        table.tell(
            ImbuedChanged(imbued=table.put(Imbued.model_validate({"id": table.new_id(), "pc": prompt.pc, **words})))
        )


class ProveObject(Effect):
    """Note how an imbued object's one roll came out."""

    do: Literal["prove"] = "prove"
    result: Band

    def apply(self, table: Table, call: Call) -> None:
        if thing := table.find(Imbued, call.imbued):
            table.tell(ImbuedChanged(imbued=table.put(thing.but(result=self.result))))


class Reshaping(Effect):
    """Ask one step of the PC's build again."""

    do: Literal["reshape"] = "reshape"
    step: Literal["outlook", "role", "specialty", "swap"]
    """Which. `swap` is of two stats."""

    def apply(self, table: Table, call: Call) -> None:
        table.put(Reshape(id=table.new_id(), pc=call.pc, card=table.card, step=self.step))
