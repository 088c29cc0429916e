"""The shape of the Haunted Everyday's data: its moves, the parts of a character, and its lists.

A table can write its own, so all wording is users' text. The fields' docstrings are the manual for a pack.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.haunted.effects.kinds import AnyEffect, Band, Reference
from rules.messages import Message, Wording, _
from rules.values import Id, Model
from rules.words import Name, Text, ours

Stat = Literal["smart", "steady", "true", "weird"]

STATS: tuple[Stat, ...] = ("smart", "steady", "true", "weird")
STAT_NAMES: dict[str, Message] = {"smart": _("Smart"), "steady": _("Steady"), "true": _("True"), "weird": _("Weird")}
SCORES = (2, 1, 0, -1)
SECTIONS = ("moves", "outlooks", "roles", "specialties", "lists")
BLANK = "___"
"""Where the other PC's name goes in a Distance."""
HELP, SUFFER = "help", "suffer"
DISTANCES, GM_MOVES = "distances", "gm-moves"
"""The moves and the lists that the code itself names, and that every rulebook must so have."""


class RulebookEntry(Model):
    """Something that has a key in one section of the rulebook."""

    id: str = ""
    version: Id = 0
    """For homebrew, the id of the record that holds it as it is worded here."""
    name: Name
    """What it is called."""

    @property
    def hint(self) -> Wording:
        return _("homebrew") if self.version else ""

    def references(self) -> Iterator[Reference]:
        """Yield each entry of the rulebook that it cannot be played without."""
        yield from ()


E = TypeVar("E", bound=RulebookEntry)


class Result(Model):
    """What a move does in one band."""

    text: Text = ""
    """What the card says."""
    effects: tuple[AnyEffect, ...] = ()
    """What the bot then does, in order."""
    gm_moves: bool = False
    """Whether the GM makes a move."""


class Move(RulebookEntry):
    """A move. With a stat it is rolled and has three bands; without, it just has its `always`."""

    section: Literal["moves"] = "moves"
    trigger: Text
    """When it is made."""
    basic: bool = False
    """Whether every PC has it."""
    roles: tuple[str, ...] = ()
    """The Roles that come with it."""
    specialties: tuple[str, ...] = ()
    """The Specialties that come with it."""
    stat: Stat | None = None
    """What is added to the dice. With none, it is not rolled."""
    played_as: Literal["help", "rely", "time-jump"] | None = None
    """Marks the three moves that act on a roll or on the calendar, and so have rules of their own."""
    target: Literal["none", "anyone", "pc", "partner", "imbued"] = "none"
    """What it must be aimed at."""
    toward: Name = ours("Aimed at")
    """The word that leads its target on a card."""
    say: Text = ""
    """What the player declares, if anything."""
    must_say: bool = False
    """Whether they must."""
    tells_target: bool = False
    """Whether the target's player is pinged, and decides how a hit is met."""
    ordeal: bool = False
    """Whether a move paid for by Suffering waits until this one is over."""
    always: Result = Field(default_factory=Result)
    """What a move with no stat does."""
    strong: Result = Field(default_factory=Result)
    """On 10 or more."""
    weak: Result = Field(default_factory=Result)
    """On 7 to 9."""
    miss: Result = Field(default_factory=lambda: Result(gm_moves=True))
    """On 6 or less. Left out, the GM makes a move."""

    @property
    def adult(self) -> bool:
        """Whether it is aimed at a `partner`: a listed adult who has said yes."""
        return self.target == "partner"

    @property
    def rolled(self) -> bool:
        return self.stat is not None or self.played_as == "help"

    def result(self, band: Band) -> Result:
        return {"strong": self.strong, "weak": self.weak, "miss": self.miss}[band]

    @property
    def results(self) -> dict[str, Result]:
        """The results that it can have, by their fields' names and the best first."""
        return {"strong": self.strong, "weak": self.weak, "miss": self.miss} if self.rolled else {"always": self.always}

    def references(self) -> Iterator[Reference]:
        for result in (self.always, self.strong, self.weak, self.miss):
            yield from (each for effect in result.effects for each in effect.references())


class Outlook(RulebookEntry):
    """A way to gain Satisfaction."""

    section: Literal["outlooks"] = "outlooks"
    text: Text
    """When the PC gains it."""


class Gift(RulebookEntry):
    """What a Role or a Specialty gives."""

    text: Text
    """What it is."""
    bonus: Text = ""
    """When it gives +1, if it does."""
    moves: tuple[str, ...] = ()
    """The moves that come with it."""


class Role(Gift):
    """A gift that costs a basic move."""

    section: Literal["roles"] = "roles"
    loses: str = ""
    """The basic move that it takes away, if any."""
    child: bool = False
    """Whether taking it marks a PC as a child, for good."""
    may_suffer: bool = False
    """Whether the PC may Suffer first, for +1."""

    def references(self) -> Iterator[Reference]:
        if self.loses:
            yield "moves", self.loses


class Detail(Model):
    """Something chosen or written when a Specialty is taken."""

    key: str
    """A word that tells it from the others."""
    label: Name
    """What the form asks."""
    options: tuple[Text, ...] = ()
    """What there is to pick from. With none, the player writes it."""
    count: int = 1
    """How many are picked."""
    own_words: bool = False
    """Whether the player may write their own in place of a pick."""
    earns_bonus: bool = False
    """Whether the Specialty's +1 depends on it, so that an open roll should show it."""


class Specialty(Gift):
    """A gift with its own set-up."""

    section: Literal["specialties"] = "specialties"
    details: tuple[Detail, ...] = ()
    """What the wizard asks when it is taken."""
    builds_on: str = ""
    """A move that it adds to."""
    adds: tuple[AnyEffect, ...] = ()
    """What it adds to that move, in any band."""

    def references(self) -> Iterator[Reference]:
        if self.builds_on:
            yield "moves", self.builds_on
        yield from (each for effect in self.adds for each in effect.references())


class OptionList(RulebookEntry):
    """A list to pick from."""

    section: Literal["lists"] = "lists"
    items: tuple[Text, ...]
    """What is on it."""
    least: int = 1
    most: int = 25
    """How long a list may be that a table pastes in its place."""
    stand_in: bool = True
    """Whether it replaces a list lost from the text, rather than retelling one."""


Playable = Move | Outlook | Role | Specialty
AnyEntry = Annotated[Playable | OptionList, Field(discriminator="section")]


class ReadyMade(Model):
    """A PC for someone who wants to roll right away."""

    name: str
    wants: Text
    stats: tuple[Stat, ...]
    outlook: str
    role: str
    specialty: str
    details: dict[str, tuple[Text, ...]] = {}
    looks: tuple[str, ...]


def links(entry: RulebookEntry) -> Iterator[Reference]:
    """Yield all that an entry names: what it needs, and the moves, Roles and Specialties that it goes with."""
    yield from entry.references()
    yield from ((section, key) for section in ("moves", "roles", "specialties") for key in getattr(entry, section, ()))


class HauntedRulebook(Model):
    """All of the game's data."""

    moves: dict[str, Move]
    outlooks: dict[str, Outlook]
    roles: dict[str, Role]
    specialties: dict[str, Specialty]
    looks: dict[Text, dict[str, Text]]
    """Each group's title, and its looks' names by their ids."""
    child_looks: tuple[str, ...]
    lists: dict[str, OptionList]
    ready_made: tuple[ReadyMade, ...]
    retired: frozenset[str] = frozenset()
    """The homebrew that is out of play. It stays in the rulebook, since sheets and the log name it."""
    holders: dict[str, tuple[int, ...]] = {}
    """The PCs who were given each homebrew move by name."""

    @model_validator(mode="after")
    def _has_all_that_it_names(self) -> Self:
        for owner, (section, wanted) in self._references():
            if wanted not in getattr(self, section):
                raise ValueError(f"{owner} names {wanted!r}, which is not among the {section}")
        return self

    def _references(self) -> Iterator[tuple[str, Reference]]:
        yield from (("the game", ("moves", move)) for move in (HELP, SUFFER))
        yield from (("the game", ("lists", each)) for each in (DISTANCES, GM_MOVES))
        for section in SECTIONS:
            for entry in getattr(self, section).values():
                yield from ((f"{section}.{entry.id}", each) for each in links(entry))
        for made in self.ready_made:
            parts = ("outlooks", made.outlook), ("roles", made.role), ("specialties", made.specialty)
            yield from ((f"the ready-made {made.name}", each) for each in parts)

    @property
    def look_names(self) -> dict[str, str]:
        return {key: name for group in self.looks.values() for key, name in group.items()}

    def in_play(self, section: dict[str, E]) -> list[E]:
        """Return a section's entries, less the retired."""
        return [entry for key, entry in section.items() if key not in self.retired]
