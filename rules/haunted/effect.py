"""What every effect of a move has in common. Each kind is a subclass, listed in `effects.py`."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.campaign import Campaign
from rules.common.prompts import Prompt
from rules.questions import Answers, Question
from rules.table import Table
from rules.values import Id, Model, PersonId, Text, UserId

if TYPE_CHECKING:
    from rules.haunted.effects import AnyAsks


Reference = tuple[str, str]
"""A section of the rulebook, and an id in it."""


class Call(Model):
    """A move as it was declared. With a stat and no move, it is a plain roll."""

    pc: PersonId
    move: str = ""
    version: Id = 0
    """The wording of a homebrew move that was called. The call keeps to it, whatever is edited later."""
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

    @property
    def needs_target(self) -> bool:
        return False

    def references(self) -> Iterator[Reference]:
        """Yield each entry of the rulebook that it needs, as do any effects inside it."""
        yield from ()


class UsesList(Effect):
    """An effect that draws on one of the rulebook's lists."""

    list: str
    """The key of a list: the pack's own, or one of the game's."""

    def references(self) -> Iterator[Reference]:
        yield "lists", self.list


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


class Asked(Prompt):
    """An effect waiting for its answer. It holds the effect itself, so it outlives changes to the move's data."""

    joins_its_card = True

    call: Call
    effect: "AnyAsks"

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
