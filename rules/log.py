"""The lasting record of play: events, the entries that hold them, and what it would take to reverse one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import chain, takewhile
from typing import ClassVar, Literal, Self, cast

from rules.campaign import Address, Campaign, Record
from rules.values import PERSON, Id, Model, PersonId, addresses_in, rewritten
from rules.words import TEXT, Text, Words, texts_in


class Event(Model):
    """Something that happened. It names people by id and carries the old value beside the new."""

    secret: ClassVar[bool] = False
    """For GMs only."""
    only_words: ClassVar[bool] = False
    """Whether it changes no record. It can be undone all the same, and a private thread keeps it back whole."""
    repeats: ClassVar[bool] = False
    """Whether every text in it is a copy from an earlier event."""
    is_news: ClassVar[bool] = False
    """Whether everyone that it names should hear of it."""

    @property
    def affected(self) -> set[int]:
        """The PCs whose players should hear of this, when someone else did it."""
        return self.people if self.is_news else set()

    @property
    def said(self) -> Iterable[Words]:
        """Its texts, but for those that it only repeats."""
        return () if self.repeats else texts_in(self)

    def tidied(self) -> Self:
        """Return it without whatever only made sense beside a text that has been erased."""
        return self


class What(StrEnum):
    """Which text was changed. The values are the stored format."""

    NAME = "name"
    DESCRIPTION = "description"
    PRONOUNS = "pronouns"
    LAST_LINE = "last-line"
    CAMPAIGN_NAME = "campaign-name"
    HOMETOWN = "hometown"
    HOMETOWN_NAME = "hometown-name"
    HOMETOWN_DESCRIPTION = "hometown-description"
    DEEP_WORK = "deep-work"


class Mend(Event):
    """A change to how someone was first described."""

    set_up: bool = False
    """Whether nobody had rolled since they came. The story then tells only how they were in the end."""


class Changed(Mend):
    """A text with no event of its own was changed."""

    is_news = True
    person: PersonId = 0
    what: What
    old: Text = ""
    new: Text = ""


class Undone(Event):
    """An earlier entry was taken back."""

    seq: Id


MadeAs = Literal["gm", "player", "schedule", ""]


@dataclass(frozen=True, slots=True)
class Entry:
    """One action in the log."""

    seq: int
    at: datetime
    user: str
    """Who acted. Empty for the schedule, and for someone who asked to be forgotten."""
    session: int
    card: int
    """The card that tells of it. All the entries of one roll share the roll's id."""
    events: tuple[Event, ...]
    why: str = ""
    secret: bool = False
    undone: bool = False
    acted_for: int = 0
    """The PC whom a GM acted for, if it was not their own."""
    channel: str = ""
    """The channel or thread that it belongs to. An erasure has none."""
    private: bool = False
    """Whether that is a private thread, and its words have not been shared."""
    adult: bool = False
    """Whether it is to be told only in an age-restricted channel."""
    correction: bool = False
    """Whether it is a GM's correction, and not play."""
    made_as: MadeAs = ""
    own_pc: int = 0
    """What its user was at the table then, and the PC that they were playing."""

    @property
    def people(self) -> set[int]:
        return set().union(*(event.people for event in self.events))

    @property
    def is_undo(self) -> bool:
        return isinstance(self.events[0], Undone)

    @property
    def rests_on(self) -> set[Address]:
        """Each person and prop that it names."""
        named: set[Address] = {(PERSON, (pc,)) for pc in (self.acted_for, self.own_pc) if pc}
        return named.union(*map(addresses_in, self.events))

    @property
    def texts(self) -> list[Words]:
        """Every text in its events, and its reason."""
        return [*chain(*map(texts_in, self.events)), *filter(None, [cast("Words", self.why)])]

    @property
    def said(self) -> list[Words]:
        """Those that it does not only repeat."""
        return [*chain(*(event.said for event in self.events)), *filter(None, [cast("Words", self.why)])]

    def reworded(self, reword: Callable[[Words], str]) -> "Entry":
        """Return it with every text passed through `reword`."""
        events, why = rewritten((self.events, self.why), TEXT, reword)
        unchanged = events is self.events and why is self.why
        return self if unchanged else replace(self, events=tuple(each.tidied() for each in events), why=why)


@dataclass(frozen=True, slots=True)
class Reversal:
    """How to take an entry back, and what stands in the way of taking back an earlier one."""

    restore: Mapping[Address, Record | None]
    """Each record that the action changed, as it was before but for what is `left_out`. None if the action made it."""
    used: frozenset[Address]
    """Each record that the action read."""
    pcs: frozenset[int]
    """Whoever takes it back must be able to act for these PCs."""
    gm_only: bool
    """It rolled dice, or took a GM's power."""
    left_out: Mapping[Address, int] = field(default_factory=dict)
    """How many items at the start of a record's `growing` field the action did not change."""

    def shortened(self, after: Campaign) -> "Reversal":
        """Return this reversal without the items that are the same in the campaign as the action left it."""
        restore, left_out = dict(self.restore), {}
        for address, old in self.restore.items():
            if old and old.growing:
                items = getattr(old, old.growing)
                pairs = zip(items, _items_now(after, old), strict=False)
                if same := len(list(takewhile(lambda pair: pair[0] is pair[1], pairs))):
                    restore[address], left_out[address] = old.but(**{old.growing: items[same:]}), same
        return replace(self, restore=restore, left_out=left_out) if left_out else self

    def records(self, after: Campaign) -> Iterator[tuple[Address, Record | None]]:
        """Yield each record whole, as it was before. `after` has them as the action left them."""
        for address, old in self.restore.items():
            if old and (same := self.left_out.get(address)):
                yield address, old.but(**{old.growing: _items_now(after, old)[:same] + getattr(old, old.growing)})
            else:
                yield address, old


def _items_now(campaign: Campaign, old: Record) -> tuple[object, ...]:
    return getattr(campaign.find(type(old), *old.key), old.growing, ())


@dataclass(frozen=True, slots=True)
class Step:
    """An entry, with its reversal if it has one."""

    entry: Entry
    reversal: Reversal | None
