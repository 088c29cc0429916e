"""The lasting record of play: events, the entries that hold them, and what it would take to reverse one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import takewhile
from typing import ClassVar

from rules.campaign import Address, Campaign, Record
from rules.values import Id, Model, PersonId, Text


class Event(Model):
    """Something that happened. It names people by id and carries the old value beside the new."""

    secret: ClassVar[bool] = False
    """For GMs only."""
    only_words: ClassVar[bool] = False
    """Whether it changes no record. It can be undone all the same, and a private thread keeps it back whole."""

    @property
    def affected(self) -> set[int]:
        """The PCs whose players should hear of this, when someone else did it."""
        return set()


class What(StrEnum):
    """The keys that `Changed` stores. They look like words, but are the stored format: cards have their own labels."""

    NAME = "name"
    DESCRIPTION = "description"
    PRONOUNS = "pronouns"
    LAST_LINE = "last line"
    SESSION_NUMBER = "session number"
    CAMPAIGN_NAME = "campaign name"
    ENDING = "ending"
    SCHEDULE = "schedule"
    NEXT_START = "next automatic start"
    HOMETOWN = "Hometown"
    HOMETOWN_NAME = "Hometown name"
    HOMETOWN_DESCRIPTION = "Hometown description"
    STRONGER_STAT = "stronger stat"
    STATS = "stats"
    OUTLOOK = "Outlook"
    ROLE = "Role"
    SPECIALTY = "Specialty"
    SPECIALTY_DETAILS = "Specialty details"
    LOOKS = "looks"
    NEXT_SPECIALTY = "next Specialty"
    NEXT_ROLE = "next Role"
    DEEP_WORK = "Deep Work"


class Changed(Event):
    """A value with no event of its own was changed. Each side is a list of parts, so typed text stays apart."""

    person: PersonId = 0
    what: str
    """A `What`, or the name of a setting."""
    old: tuple[Text, ...] = ()
    new: tuple[Text, ...] = ()

    @property
    def affected(self) -> set[int]:
        return self.people


class Undone(Event):
    """An earlier entry was taken back."""

    seq: Id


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
    """The channel or thread that it belongs to. Entries from 1.0.0 have none."""
    private: bool = False
    """Whether that is a private thread, and its words have not been shared."""
    adult: bool = False
    """Whether it is to be told only in an age-restricted channel."""
    correction: bool = False
    """Whether it is a GM's correction, and not play."""

    @property
    def people(self) -> set[int]:
        return set().union(*(event.people for event in self.events))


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
