"""What a GM puts in play besides people: places and clocks. Any of them can be hidden."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, TypeVar, cast

from rules.campaign import Campaign, Key, Numbered
from rules.log import Event
from rules.messages import Message, _
from rules.people import Person
from rules.values import PROP, Model, PropId, addresses_in
from rules.words import Name


class PropWording(NamedTuple):
    """The sentences that say what kind of thing a prop is."""

    too_many: Message
    name_taken: Message
    rename: Message
    in_the_open: Message
    hidden: Message


class Prop(Numbered):
    """A named thing of the GM's. The removed stay on record, so that the log can name them."""

    kind = PROP
    wording: ClassVar[PropWording]
    most: ClassVar[int]
    """How many of its class a campaign can have in play."""

    id: PropId
    name: Name
    hidden: bool = False
    removed: bool = False

    @property
    def alias(self) -> str:
        return str(_("Unnamed {id}", id=str(self.id)))

    def require_hideable(self) -> None:
        """Refuse if the players could not help knowing of it."""

    def on_reveal(self) -> tuple[Event, ...]:
        """Return what the players are told of it when it comes into view."""
        return ()


P = TypeVar("P", bound=Prop)


def in_play(campaign: Campaign, kind: type[P]) -> list[P]:
    """Return the props of a class that have not been removed."""
    return [prop for prop in campaign.all(kind) if not prop.removed]


def named_by(campaign: Campaign, value: Model) -> list[Person | Prop | None]:
    """Return each person and prop that a value is about, even in a view that hides them. None is one not on record."""
    records = cast("Mapping[str, Mapping[Key, Person | Prop]]", campaign.records)
    return [records.get(kind, {}).get(key) for kind, key in addresses_in(value)]


def names_hidden(campaign: Campaign, value: Model) -> bool:
    """Whether a value is about a hidden person or prop."""
    return any(each and each.hidden for each in named_by(campaign, value))
