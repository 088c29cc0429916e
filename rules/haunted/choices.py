"""Effects that are a choice: picking from a list, taking one way of several, and going on to another move."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from rules.campaign import Campaign
from rules.common.answers import ask
from rules.haunted.arrival import pc_options
from rules.haunted.distances import gain_distance
from rules.haunted.effect import Asked, Asks, Call, Effect, Reference, UsesList
from rules.haunted.lists import list_in_use
from rules.haunted.moves import call_of, make_move
from rules.haunted.rulebook import Move
from rules.haunted.sheet import rulebook_of
from rules.haunted.sheet_events import grant
from rules.log import Event
from rules.people import Person, other_pcs
from rules.questions import Answers, Choice, Option, Question, options_of
from rules.table import Table
from rules.values import Model, PersonId, Text

if TYPE_CHECKING:
    from rules.haunted.effects import AnyEffect

_NONE = "none"
_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four"}


class Picked(Event):
    """A player picked from a list, or wrote their own."""

    only_words = True

    pc: PersonId
    target: PersonId = 0
    verb: str
    picks: tuple[Text, ...]
    stand_in: bool = False

    @property
    def affected(self) -> set[int]:
        """A question is news to its target. A choice is not: the roll has told them, if its move does."""
        return self.people if self.verb == "ask" else {self.pc}


class Pick(Asks, UsesList):
    """Pick from a list. An answer may be worth +1: whenever it is acted on, or once."""

    do: Literal["pick"] = "pick"
    count: Annotated[int, Field(ge=1, le=4)] = 1
    """How many are picked."""
    verb: Literal["ask", "choose"] = "choose"
    """With `ask`, the picks are questions, which can be answered in writing."""
    of_target: bool = False
    """Whether its questions are for the move's target, and not for the GM."""
    bonus: Literal["ongoing", "forward"] | None = None
    """Whether acting on a pick gives +1: every time, or once."""
    title: Annotated[Text, Field(max_length=80)] = ""
    """What the player is asked to do, where "Choose one" says too little."""

    @property
    def needs_target(self) -> bool:
        return self.of_target

    def question(self, campaign: Campaign, call: Call) -> Question:
        source = list_in_use(campaign, self.list)
        choice = Choice(
            "picks", f"{self.verb.title()} {self.count}", options_of(source.items), self.count, self.count, True
        )
        target = campaign.find(Person, call.target)
        whom = (target.name if target else "them") if self.of_target else "the GM"
        asking = f"Ask {whom} a question" if self.count == 1 else f"Ask {whom} {self.count} questions"
        choosing = f"Choose {_NUMBERS[self.count]} of these"
        return Question(self.title or (asking if self.verb == "ask" else choosing), (choice,), stand_in=source.stand_in)

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        call = prompt.call
        told = call.target if self.of_target or self.verb == "choose" else 0
        ours = bool(answers.values("picks")) and list_in_use(table, self.list).stand_in
        table.tell(Picked(pc=call.pc, target=told, verb=self.verb, picks=answers.words("picks"), stand_in=ours))
        for asked in answers.words("picks"):
            bonus = grant(table, call.pc, "Answer", asked, forward=self.bonus == "forward") if self.bonus else 0
            if self.verb == "ask":
                ask(table, call.pc, asked, of=told, bonus=bonus)


class Ask(Effect):
    """Ask the GM, the move's target or the PC's own player one set question."""

    do: Literal["ask"] = "ask"
    text: Annotated[Text, Field(min_length=1)]
    """The question."""
    of: Literal["gm", "target", "self"] = "gm"
    """Who answers."""

    @property
    def needs_target(self) -> bool:
        return self.of == "target"

    def apply(self, table: Table, call: Call) -> None:
        ask(table, call.pc, self.text, of={"gm": 0, "target": call.target, "self": call.pc}[self.of])


class TakeAll(UsesList):
    """Everything on a list comes true."""

    do: Literal["take-all"] = "take-all"

    def apply(self, table: Table, call: Call) -> None:
        source = list_in_use(table, self.list)
        table.tell(Picked(pc=call.pc, verb="get", picks=source.items, stand_in=source.stand_in))


class OwnQuestion(Asks):
    """One more question, in the player's own words, if they say that it applies."""

    do: Literal["own-question"] = "own-question"
    title: Text
    """The prompt's heading."""
    text: Text
    """When it applies."""
    otherwise: Text
    """The button that declines it."""

    def question(self, campaign: Campaign, call: Call) -> Question:
        choice = Choice("question", "Ask your own", (Option(_NONE, self.otherwise),), own_words=True, words_first=True)
        return Question(self.title, (choice,), self.text)

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        call = prompt.call
        table.tell(
            Picked(pc=call.pc, verb="choose" if answers.values("question") else "ask", picks=answers.words("question"))
        )
        if not answers.values("question"):
            asked = answers.text("question")
            ask(table, call.pc, asked, bonus=grant(table, call.pc, "Answer", asked))


class Way(Model):
    """One way out of a fork: some effects, or another move."""

    label: Text = ""
    """Its button. Left out, that is its move's name."""
    effects: tuple["AnyEffect", ...] = ()
    """What it does."""
    move: str = ""
    """The move that it goes on to, in place of effects."""

    def name(self, campaign: Campaign) -> str:
        return self.label or rulebook_of(campaign).moves[self.move].name


class Fork(Asks):
    """Take one way of several. With only one, it is a link in a chain: nobody is rolled for unasked."""

    do: Literal["fork"] = "fork"
    title: Text = "What comes next"
    """The prompt's heading."""
    text: Text = ""
    """A line under that."""
    ways: Annotated[tuple[Way, ...], Field(min_length=1, max_length=5)]
    """From one to five."""

    def question(self, campaign: Campaign, call: Call) -> Question:
        options = tuple(Option(str(nth), way.name(campaign)) for nth, way in enumerate(self.ways))
        return Question(self.title, (Choice("way", self.title, options),), self.text)

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        way = self.ways[int(answers.value("way"))]
        if way.move:
            # The move itself clears the prompt, which so stays if an open roll holds the move up.
            make_move(table, _onward(table, prompt.call, rulebook_of(table).moves[way.move]), prompt=table.put(prompt))
            return
        table.tell(Picked(pc=prompt.pc, verb="choose", picks=(way.label,)))
        for effect in way.effects:
            effect.apply(table, prompt.call)

    def references(self) -> Iterator[Reference]:
        yield from (("moves", move) for move in self.starts)
        yield from (each for way in self.ways for effect in way.effects for each in effect.references())

    @property
    def starts(self) -> tuple[str, ...]:
        return tuple(way.move for way in self.ways if way.move)

    def tell_of(self, table: Table, call: Call) -> None:
        way = next(way for way in self.ways if way.move == call.move)
        table.tell(Picked(pc=call.pc, verb="choose", picks=(way.name(table),)))


def _onward(campaign: Campaign, call: Call, move: Move) -> Call:
    """Return the call for a move that follows another. If it takes a target, it keeps the same one."""
    target = campaign.find(Person, call.target)
    if move.target == "anyone" or (move.target == "pc" and target and not target.npc):
        return call_of(call.pc, move, target=call.target, target_text=call.target_text)
    return call_of(call.pc, move)


class GainDistance(Asks):
    """Gain a Distance with one other PC. With `alone`, they must be in the scene, or else that happens."""

    do: Literal["gain-distance"] = "gain-distance"
    alone: Fork | None = None
    """A `fork` to take if nobody is there."""

    def references(self) -> Iterator[Reference]:
        yield from self.alone.references() if self.alone else ()

    @staticmethod
    def _gain(table: Table, call: Call, about: int) -> None:
        gain_distance(table, call.pc, about, move="" if call.adult else call.move)

    def apply(self, table: Table, call: Call) -> None:
        others = other_pcs(table, call.pc)
        if len(others) == 1 and not self.alone:
            self._gain(table, call, others[0].id)
        elif others:
            super().apply(table, call)
        elif self.alone:
            self.alone.apply(table, call)

    def question(self, campaign: Campaign, call: Call) -> Question:
        options = pc_options(campaign, call.pc)
        if self.alone or not options:
            options += (Option(_NONE, "Nobody is here"),)
        return Question(
            "Gain a Distance", (Choice("who", "With whom?", options),), "With a PC in the scene." if self.alone else ""
        )

    def resolve(self, table: Table, prompt: Asked, answers: Answers) -> None:
        call = prompt.call
        if answers.value("who") != _NONE:
            self._gain(table, call, int(answers.value("who")))
            return
        table.tell(Picked(pc=call.pc, verb="choose", picks=answers.words("who")))
        if self.alone:
            self.alone.apply(table, call)
