"""What a GM puts in play besides people: places and clocks. Any of them can be hidden."""

from collections.abc import Iterator
from typing import ClassVar, TypeVar

from rules.campaign import Campaign, Numbered
from rules.log import Event
from rules.people import Person
from rules.values import Model, Name, PropId


class Prop(Numbered):
    """A named thing of the GM's. The removed stay on record, so that the log can name them."""

    kind = "prop"
    noun: ClassVar[str]
    most: ClassVar[int]
    """How many of its class a campaign can have in play."""

    id: PropId
    name: Name
    hidden: bool = False
    removed: bool = False

    def on_reveal(self) -> tuple[Event, ...]:
        """Return what the players are told of it when it comes into view."""
        return ()


P = TypeVar("P", bound=Prop)


def in_play(campaign: Campaign, kind: type[P]) -> list[P]:
    """Return the props of a class that have not been removed."""
    return [prop for prop in campaign.all(kind) if not prop.removed]


def named_by(campaign: Campaign, value: Model) -> Iterator[Person | Prop | None]:
    """Yield each person and prop that a value is about, or None for one that the campaign does not have."""
    yield from (campaign.find(Person, each) for each in value.people)
    yield from (campaign.find(Prop, each) for each in value.props)


def names_hidden(campaign: Campaign, value: Model) -> bool:
    """Whether a value is about a hidden person or prop."""
    return any(each and each.hidden for each in named_by(campaign, value))
