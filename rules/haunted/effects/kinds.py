"""Every kind of effect, as plain data, told apart by its `do`. The docstrings are the manual for a pack."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.values import Model
from rules.words import Text, ours

Band = Literal["miss", "weak", "strong"]
Mark = Literal["incapacitated", "broken"]
Reference = tuple[str, str]
"""A section of the rulebook, and an id in it."""


class Effect(Model):
    """One consequence of a move."""

    do: str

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

    @property
    def for_gm(self) -> bool:
        return False

    @property
    def starts(self) -> tuple[str, ...]:
        """The moves that it can lead to."""
        return ()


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


class TakeAll(UsesList):
    """Everything on a list comes true."""

    do: Literal["take-all"] = "take-all"


class OwnQuestion(Asks):
    """One more question, in the player's own words, if they say that it applies."""

    do: Literal["own-question"] = "own-question"
    title: Text
    """The prompt's heading."""
    text: Text
    """When it applies."""
    otherwise: Text
    """The button that declines it."""


class Way(Model):
    """One way out of a fork: some effects, or another move."""

    label: Text = ""
    """Its button. Left out, that is its move's name."""
    effects: tuple["AnyEffect", ...] = ()
    """What it does."""
    move: str = ""
    """The move that it goes on to, in place of effects."""


class Fork(Asks):
    """Take one way of several. With only one, it is a link in a chain: nobody is rolled for unasked."""

    do: Literal["fork"] = "fork"
    title: Text = ours("What comes next")
    """The prompt's heading."""
    text: Text = ""
    """A line under that."""
    ways: Annotated[tuple[Way, ...], Field(min_length=1, max_length=5)]
    """From one to five."""

    def references(self) -> Iterator[Reference]:
        yield from (("moves", move) for move in self.starts)
        yield from (each for way in self.ways for effect in way.effects for each in effect.references())

    @property
    def starts(self) -> tuple[str, ...]:
        return tuple(way.move for way in self.ways if way.move)


class GainDistance(Asks):
    """Gain a Distance with one other PC. With `alone`, they must be in the scene, or else that happens."""

    do: Literal["gain-distance"] = "gain-distance"
    alone: Fork | None = None
    """A `fork` to take if nobody is there."""

    def references(self) -> Iterator[Reference]:
        yield from self.alone.references() if self.alone else ()


class Remind(Effect):
    """Tell the table something that changes no number."""

    do: Literal["remind"] = "remind"
    text: Text
    """What to say."""


class RemoveDistance(Effect):
    """Remove a Distance with the move's target."""

    do: Literal["remove-distance"] = "remove-distance"

    @property
    def needs_target(self) -> bool:
        return True


class Guide(Effect):
    """Give the move's target +1 to follow what was said."""

    do: Literal["guide"] = "guide"

    @property
    def needs_target(self) -> bool:
        return True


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


class Satisfy(Effect):
    """Gain or lose Satisfaction, which never falls below 0."""

    do: Literal["satisfaction"] = "satisfaction"
    change: Annotated[int, Field(ge=-3, le=3)] = 1
    """From -3 to 3."""


class TakeWound(Asks):
    """Take −1 ongoing to a move that the player names."""

    do: Literal["wound"] = "wound"


class TakeMark(Effect):
    """Become incapacitated or broken."""

    do: Literal["mark"] = "mark"
    mark: Mark
    """Which."""


class Die(Asks):
    """Be killed, once the player has confirmed it. If they think again, the move starts over."""

    do: Literal["die"] = "die"


class MakeWork(Asks):
    """Make a work that gives +1 to one stat when it is used."""

    do: Literal["work"] = "work"


class SetConditions(Asks, UsesList):
    """Have the GM say what a Deep Work takes."""

    do: Literal["conditions"] = "conditions"

    @property
    def for_gm(self) -> bool:
        return True


class StoreObject(Asks):
    """Keep an imbued object until it is first used."""

    do: Literal["imbue"] = "imbue"


class ProveObject(Effect):
    """Note how an imbued object's one roll came out."""

    do: Literal["prove"] = "prove"
    result: Band


class Reshaping(Effect):
    """Ask one step of the PC's build again."""

    do: Literal["reshape"] = "reshape"
    step: Literal["outlook", "role", "specialty", "swap"]
    """Which. `swap` is of two stats."""


_Asking = Die | Fork | GainDistance | MakeWork | OwnQuestion | Pick | SetConditions | StoreObject | TakeWound
_AtOnce = Ask | GiveBonus | Guide | ProveObject | Remind | RemoveDistance | Reshaping | Satisfy | TakeAll | TakeMark

AnyAsks = Annotated[_Asking, Field(discriminator="do")]
AnyEffect = Annotated[_Asking | _AtOnce, Field(discriminator="do")]
EFFECTS: dict[str, type[Effect]] = dict(
    sorted((each.model_fields["do"].default, each) for each in get_args(_Asking | _AtOnce))
)
"""Each kind, by its `do`."""
