"""What every effect of a move has in common. A new kind is one subclass, named in the data by its `do`."""

from abc import abstractmethod
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny, ValidationInfo

from rules.campaign import Campaign
from rules.prompts import Prompt
from rules.questions import Answers, Question
from rules.table import Table
from rules.values import Id, Model, PersonId, Text, UserId


class Call(Model):
    """A move as it was declared. With a stat and no move, it is a plain roll."""

    pc: PersonId
    move: str = ""
    stat: str = ""
    target: PersonId = 0
    target_text: Text = ""
    """The target, when it is nobody on the campaign's list."""
    imbued: Id = 0
    say: Text = ""
    modifier: int = 0
    adult: bool = False
    players: tuple[UserId, ...] = ()
    """Who played each party when a partner was asked. Consent is theirs, and does not pass on with a PC."""


class Effect(Model):
    """One consequence of a move."""

    do: str

    @abstractmethod
    def apply(self, table: Table, call: Call) -> None: ...


class Asks(Effect):
    """An effect that needs an answer first, and so waits as a prompt."""

    def apply(self, table: Table, call: Call) -> None:
        table.put(Asked(id=table.new_id(), pc=call.pc, card=table.card, call=call, effect=self))

    @abstractmethod
    def question(self, campaign: Campaign, call: Call) -> Question: ...

    @abstractmethod
    def resolve(self, table: Table, prompt: "Asked", answers: Answers) -> None: ...

    @property
    def for_gm(self) -> bool:
        return False

    @property
    def starts(self) -> tuple[str, ...]:
        """The moves that it can lead to."""
        return ()

    def tell_of(self, table: Table, call: Call) -> None:
        """Tell the table that a command for one of those moves has answered it."""


def _kinds(base: type[Effect]) -> list[type[Effect]]:
    return [kind for child in base.__subclasses__() for kind in (child, *_kinds(child))]


def _read_effect(value: Any, info: ValidationInfo) -> Any:
    if not isinstance(value, dict):
        return value
    for kind in _kinds(Effect):
        if kind.model_fields["do"].default == value.get("do"):
            return kind.model_validate(value, context=info.context)
    raise ValueError(f"there is no effect called {str(value.get('do'))[:40]!r}")


AnyEffect = Annotated[SerializeAsAny[Effect], BeforeValidator(_read_effect)]


class Asked(Prompt):
    """An effect waiting for its answer. It holds the effect itself, so it outlives changes to the move's data."""

    call: Call
    effect: Annotated[SerializeAsAny[Asks], BeforeValidator(_read_effect)]

    def question(self, campaign: Campaign) -> Question:
        return self.effect.question(campaign, self.call)

    def resolve(self, table: Table, answers: Answers) -> None:
        self.effect.resolve(table, self, answers)

    def needs(self, person: int) -> bool:
        return person == self.pc

    @property
    def for_gm(self) -> bool:
        return self.effect.for_gm

    @property
    def adult(self) -> bool:
        return self.call.adult
