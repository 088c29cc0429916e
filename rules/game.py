"""What the shared rules need from a game, and how its records and events are written as JSON."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import walk_packages
from typing import Any, ClassVar, Literal

import rules
from rules.campaign import Campaign, Record
from rules.language import Languages
from rules.log import Entry, Event
from rules.messages import Message, Wording
from rules.people import Person
from rules.questions import Edit
from rules.settings import Settings
from rules.sparks import Lead, Source, Spark
from rules.table import Rule, Table
from rules.values import M, Model, PersonId
from rules.words import Text, read_words


@dataclass(frozen=True, slots=True)
class Subject:
    """A person or a place that can have a picture."""

    id: int
    name: str
    hint: Wording
    """What follows its name in a picker."""
    pcs: tuple[int, ...] = ()
    """The PCs whose players may set it. A GM always may."""


class Recollection(Model):
    """Some words that an epilogue looks back on."""

    what: Literal["struck", "begun", "finished"]
    pc: PersonId
    about: PersonId = 0
    words: Text


class Game(ABC):
    """One of the games. The hooks that do nothing here are for a game to fill in if it needs them."""

    id: ClassVar[str]
    title: ClassVar[Message]
    settings: ClassVar[type[Settings]]
    jumps_in_time: ClassVar[bool] = False
    measures_npcs: ClassVar[bool] = False
    """Whether a new NPC is given a distance."""
    sources: ClassVar[Mapping[str, Source]]
    """What its sparks can be built from, besides what both games have."""
    rulebook: Model
    """The game's data."""
    sparks: Mapping[str, Spark]
    languages: Languages

    @abstractmethod
    def join_ready_made(self, table: Table, name: str) -> None:
        """Make a legal PC for the actor at once, under this name or one of the game's."""

    @abstractmethod
    def check(self, campaign: Campaign) -> None:
        """Refuse a state that breaks this game's rules."""

    @abstractmethod
    def tidy(self, table: Table) -> None:
        """Apply the rules that follow from any change. It runs after every action and every undo."""

    @abstractmethod
    def corrections(self, campaign: Campaign, person: Person | None) -> list[Edit]:
        """Return what a GM can correct about a person, or about the campaign."""

    @abstractmethod
    def set_distance(self, table: Table, who: Person, other: Person, value: int) -> None:
        """Set a distance as a GM's correction."""

    @abstractmethod
    def meet_npc(self, table: Table, npc: Person, distance: int | None) -> None:
        """Add the records that this game keeps for a new NPC."""

    @abstractmethod
    def leads(self, view: Campaign, secrets: Campaign, pc: Person) -> Iterable[Lead]:
        """Return what a spark about a PC can be built from. Only hidden things are to be read from `secrets`."""

    @abstractmethod
    def read_pack(self, content: bytes) -> Rule:
        """Return the rule that adds the pack in a file."""

    def homebrew(self, view: Campaign) -> Mapping[str, Mapping[str, Model]]:
        """Return the table's own rules as a pack has them, by section and key."""
        return {}

    def new_place(self, view: Campaign, name: str, about: str, distance: int) -> Edit | None:
        """Return the form that puts a place on the map, if the game has one."""
        return None

    def bring_close(self, table: Table, npc: Person, pc: Person) -> None:  # noqa: B027
        """Add the records that this game keeps for an NPC who is close to a PC."""

    def recollect(self, event: Event) -> Recollection | None:
        """Return what an ending would remember of an event."""
        return None

    def upkeep(self, campaign: Campaign, pc: Person) -> list[Edit]:
        """Return what a PC's sheet lets their player do."""
        return []

    def places(self, campaign: Campaign) -> list[Subject]:
        """Return what can have a picture, besides people."""
        return []

    def time_jump(self, table: Table, span: str) -> None:  # noqa: B027
        """Move time on, at the start of a session after the first."""

    def welcome_back(self, table: Table, pc: Person) -> None:  # noqa: B027
        """Catch a PC up on what happened while they were away."""

    def revive(self, table: Table, pc: Person) -> None:  # noqa: B027
        """Take someone who was gone back into play."""

    def adopt(self, table: Table) -> None:  # noqa: B027
        """Add whatever an imported campaign implies but does not say."""

    def adopt_log(self, table: Table, log: Iterable[Entry]) -> None:  # noqa: B027
        """Add whatever an imported campaign's log implies but its records have lost."""

    def check_wording(self, campaign: Campaign) -> None:  # noqa: B027
        """Refuse texts that break this game's rules, where that is too slow to be part of `check`."""

    def after_erasure(self, table: Table) -> None:  # noqa: B027
        """Remove what cannot be played with now that its text is erased."""

    @cached_property
    def stored_types(self) -> Mapping[str, type[Model]]:
        """Every record and event that a campaign can hold, by class name. Those names are the stored format."""
        modules = [import_module(each.name) for each in walk_packages(rules.__path__, "rules.")]
        others = tuple(f"rules.{game.id}." for game in Game.__subclasses__() if game.id != self.id)
        classes = (each for module in modules for _, each in getmembers(module, isclass))
        ours = {each for each in classes if issubclass(each, Record | Event) and not each.__module__.startswith(others)}
        return {each.__name__: each for each in ours if ours.isdisjoint(each.__subclasses__())}

    def dump(self, model: Record | Event) -> dict[str, Any]:
        """Return a record or an event as JSON data, or raise `TypeError` if `load` could not read it back."""
        if self.stored_types.get(type(model).__name__) is not type(model):
            raise TypeError(f"{type(model).__name__} is not among the stored types of {self.title}.")
        return dump(model)

    def load(self, kind: type[M], stored: Mapping[str, Any]) -> M:
        """Read back what `dump` wrote, or raise `ValueError`."""
        fields = dict(stored)
        model = self.stored_types.get(str(fields.pop("type", "")))
        if model is None or not issubclass(model, kind):
            raise ValueError(f"{self.title} has no {kind.__name__.lower()} of type {str(stored.get('type'))[:40]!r}")
        return model.model_validate(fields, context=read_words)


def dump(model: Record | Event) -> dict[str, Any]:
    """Return any record or event as JSON data. What is to be stored goes through `Game.dump`."""
    return {"type": type(model).__name__, **model.model_dump(mode="json")}
