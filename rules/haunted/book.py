"""The shape of the Haunted Everyday's data: its moves, the parts of a character, and its lists."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from rules.haunted.effect import Reference
from rules.values import Model

if TYPE_CHECKING:
    from rules.haunted.effects import AnyEffect

Stat = Literal["smart", "steady", "true", "weird"]
Band = Literal["miss", "weak", "strong"]

STATS: tuple[Stat, ...] = ("smart", "steady", "true", "weird")
SCORES = (2, 1, 0, -1)
BLANK = "___"
"""Where the other PC's name goes in a Distance."""
HELP, SUFFER = "help", "suffer"
DISTANCES, GM_MOVES = "distances", "gm-moves"
"""The moves and the lists that the code itself names, and that every book must so have."""


class Result(Model):
    """What a move does in one band."""

    text: str = ""
    effects: tuple["AnyEffect", ...] = ()
    gm_moves: bool = False


class Move(Model):
    """A move. With a stat it is rolled and has three bands; without, it just has its `always`."""

    id: str
    name: str
    trigger: str
    basic: bool = False
    stat: Stat | None = None
    played_as: Literal["help", "rely", "time-jump"] | None = None
    """Marks the three moves that act on a roll or on the calendar, and so have rules of their own."""
    target: Literal["none", "anyone", "pc", "partner", "imbued"] = "none"
    """What it must be aimed at. A `partner` is a listed adult who has said yes."""
    toward: str = "To"
    """The word that leads its target on a card."""
    say: str = ""
    """What the player declares, if anything."""
    must_say: bool = False
    tells_target: bool = False
    ordeal: bool = False
    """Whether a move paid for by Suffering waits until this one is over."""
    always: Result = Field(default_factory=Result)
    strong: Result = Field(default_factory=Result)
    weak: Result = Field(default_factory=Result)
    miss: Result = Field(default_factory=lambda: Result(gm_moves=True))

    @property
    def adult(self) -> bool:
        return self.target == "partner"

    @property
    def rolled(self) -> bool:
        return self.stat is not None or self.played_as == "help"

    def result(self, band: Band) -> Result:
        return {"strong": self.strong, "weak": self.weak, "miss": self.miss}[band]


class Outlook(Model):
    """A way to gain Satisfaction."""

    id: str
    name: str
    text: str


class Gift(Model):
    """What a Role or a Specialty gives."""

    id: str
    name: str
    text: str
    bonus: str = ""
    """When it gives +1, if it does."""
    moves: tuple[str, ...] = ()


class Role(Gift):
    """A gift that costs a basic move."""

    loses: str
    child: bool = False
    may_suffer: bool = False


class Detail(Model):
    """Something chosen or written when a Specialty is taken."""

    key: str
    label: str
    options: tuple[str, ...] = ()
    count: int = 1
    own_words: bool = False
    earns_bonus: bool = False
    """Whether the Specialty's +1 depends on it, so that an open roll should show it."""


class Specialty(Gift):
    """A gift with its own set-up."""

    details: tuple[Detail, ...] = ()
    builds_on: str = ""
    adds: tuple["AnyEffect", ...] = ()
    """What it adds to the move that it builds on, in any band."""


class OptionList(Model):
    """A list to pick from, which a table may replace with its own."""

    id: str
    name: str
    items: tuple[str, ...]
    least: int = 1
    most: int = 25
    stand_in: bool = True
    """Whether it replaces a list lost from the text, rather than retelling one."""


class ReadyMade(Model):
    """A PC for someone who wants to roll right away."""

    name: str
    stats: tuple[Stat, ...]
    outlook: str
    role: str
    specialty: str
    details: dict[str, tuple[str, ...]] = {}
    looks: tuple[str, ...]


class HauntedBook(Model):
    """All of the game's data."""

    moves: dict[str, Move]
    outlooks: dict[str, Outlook]
    roles: dict[str, Role]
    specialties: dict[str, Specialty]
    looks: dict[str, tuple[str, ...]]
    child_looks: tuple[str, ...]
    lists: dict[str, OptionList]
    ready_made: tuple[ReadyMade, ...]

    @model_validator(mode="after")
    def _has_all_that_it_names(self) -> Self:
        for owner, (section, wanted) in self._references():
            if wanted not in getattr(self, section):
                raise ValueError(f"{owner} names {wanted!r}, which is not among the {section}")
        return self

    def _references(self) -> Iterator[tuple[str, Reference]]:
        yield from (("the game", ("moves", move)) for move in (HELP, SUFFER))
        yield from (("the game", ("lists", each)) for each in (DISTANCES, GM_MOVES))
        for move in self.moves.values():
            effects = (effect for each in (move.always, move.strong, move.weak, move.miss) for effect in each.effects)
            yield from ((f"moves.{move.id}", each) for effect in effects for each in effect.references())
        for role in self.roles.values():
            yield from ((f"roles.{role.id}", ("moves", each)) for each in (*role.moves, role.loses))
        for specialty in self.specialties.values():
            owner = f"specialties.{specialty.id}"
            yield from ((owner, ("moves", each)) for each in (*specialty.moves, specialty.builds_on) if each)
            yield from ((owner, each) for effect in specialty.adds for each in effect.references())
        for made in self.ready_made:
            parts = ("outlooks", made.outlook), ("roles", made.role), ("specialties", made.specialty)
            yield from ((f"the ready-made {made.name}", each) for each in parts)
