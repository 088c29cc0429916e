"""The Wastes' two maps, as records: where the Hometowns are, and how far apart the people stand."""

from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import Campaign, Key, Numbered, Record
from rules.common.distances import Cause, DistanceChanged, DistanceKey, tell_change
from rules.language import Language
from rules.lengths.length import Length
from rules.lengths.parsing import parse_length
from rules.log import Event, Mend
from rules.messages import Message, Wording, _
from rules.people import Person, close_npcs, living_pcs
from rules.settings import Settings
from rules.table import Actor, Table
from rules.typed import whole_number
from rules.values import Id, PersonId
from rules.words import Name, Text

MAX_HOMETOWNS = 24
PCS_START_AT = 2
NPCS_START_AT = 6
ENDS_AT, ENDS_FAR = 6, "1,000 miles"
USUAL_DISTANCES = ("50 miles", "80 km")
ENDS_FAR_METRIC = "1,600 km"
"""In either unit, the ending is five doublings from the usual start."""
SCALE = (1, 3, 4, 6, 8, 10)
"""The social distances that the text gives a meaning."""

Stat = Literal["physical", "social"]
STAT_NAMES: dict[str, Message] = {"physical": _("Physical"), "social": _("Social")}
Social = Annotated[int, Field(ge=1, lt=2**53)]
Symbol = Literal["village", "ruin", "oasis"]
SYMBOLS: dict[Symbol, Message] = {"village": _("a village"), "ruin": _("a ruin"), "oasis": _("an oasis")}


class WastesSettings(Settings):
    """Where the ending lies."""

    ending_distance: Length = Field(
        default_factory=lambda: parse_length(ENDS_FAR), description="How far every Hometown is at the ending."
    )
    ending_social: Social = Field(default=ENDS_AT, description="How far apart every pair of PCs is at the ending.")
    one_evening: bool = Field(
        default=False, description="The starts and the ending are fitted to about 25 rolls, for the size of the table."
    )

    def read(self, field: str, typed: str, actor: Actor, language: Language) -> object:
        if field == "ending_distance":
            return parse_length(typed, language)
        if field == "ending_social":
            return whole_number(typed, "ending-social", 1, 1000)
        return super().read(field, typed, actor, language)


class Pace(Record):
    """Where distances start unless someone says otherwise, and how many pairs the ending needs."""

    kind = "pace"
    pcs: Id = 0
    """The size of table for which it fits one evening, or 0 in a game of full length."""
    distance: Length = Field(default_factory=lambda: parse_length(USUAL_DISTANCES[0]))
    social: Social = PCS_START_AT
    pairs: Id = 0
    """0 means every pair."""
    far: Length = Field(default_factory=lambda: parse_length(ENDS_FAR))
    apart: Social = ENDS_AT
    """The ending as it was last fitted. If the settings say otherwise, a GM has chosen it."""
    rolls: Id = 0
    """How many the whole game is fitted to, if it is."""

    @property
    def is_metric(self) -> bool:
        return self.distance.is_metric


class Site(Numbered):
    """Somewhere on the map, and its distance from the party."""

    name: Name
    about: Text = ""
    distance: Length


class Hometown(Site):
    """A site that someone is from."""

    kind = "hometown"
    suggested: bool = False
    """Whether the distance is still the campaign's `Pace`, and so follows it."""
    symbol: Symbol = "village"
    """How the map draws it while it has no picture."""

    @property
    def hint(self) -> Wording:
        """What follows its name in a picker."""
        return _("Hometown, {distance}", distance=self.distance)

    @property
    def alias(self) -> str:
        return str(_("Hometown {id}", id=str(self.id)))


class Traveller(Numbered):
    """A PC's sheet."""

    kind = "sheet"
    id: PersonId
    stronger: Stat
    hometown: Id
    """0 if it left the map when their player was erased."""

    def score(self, stat: Stat) -> int:
        return 2 if stat == self.stronger else 1


class Stranger(Numbered):
    """Where an NPC stands with every PC, later ones included, until that pair moves."""

    kind = "stranger"
    id: PersonId
    distance: Social


class Pair(Record):
    """The social distance between two people, once it is no longer the one they started with."""

    kind = "pair"
    first: PersonId
    second: PersonId
    distance: Social

    @property
    def key(self) -> Key:
        return self.first, self.second


class HometownAdded(Event):
    """A Hometown was put on the map."""

    hometown: Id
    name: Name
    about: Text = ""
    distance: Length


class HometownMoved(DistanceChanged):
    """A Hometown's distance changed."""

    repeats = True
    hometown: Id
    name: Name
    old: Length
    new: Length

    @property
    def key(self) -> DistanceKey:
        return DistanceKey(self.hometown)


class HometownRemoved(Event):
    """A Hometown was taken off the map."""

    hometown: Id
    name: Name


class SymbolChosen(Event):
    """A Hometown was given another symbol on the map."""

    hometown: Id
    symbol: Symbol


class StatChosen(Mend):
    """A PC's other stat became the stronger."""

    is_news = True
    pc: PersonId
    stronger: Stat


class StrangerPlaced(Event):
    """An NPC's starting distance was set."""

    npc: PersonId
    old: Id = 0
    new: Social


class PairMoved(DistanceChanged):
    """The social distance between two people changed."""

    is_news = True
    first: PersonId
    second: PersonId
    old: Social
    new: Social

    @property
    def key(self) -> DistanceKey:
        return pair_key(self.first, self.second)


def pair_key(one: int, other: int) -> DistanceKey:
    """Return the key of a social distance, which is the same both ways."""
    return DistanceKey(0, min(one, other), max(one, other))


def social_distance(campaign: Campaign, one: int, other: int) -> int:
    """Return the distance between two people, which is the same both ways."""
    if pair := campaign.find(Pair, *sorted((one, other))):
        return pair.distance
    strangers = [found for each in (one, other) if (found := campaign.find(Stranger, each))]
    if not strangers:
        return campaign.one(Pace).social
    return strangers[0].distance if len(strangers) == 1 else NPCS_START_AT


def pc_pairs(campaign: Campaign) -> list[tuple[Person, Person, int]]:
    """Return each pair of living PCs, with its distance."""
    return [(a, b, social_distance(campaign, a.id, b.id)) for a, b in combinations(living_pcs(campaign), 2)]


def party_pairs(campaign: Campaign) -> list[tuple[Person, Person, int]]:
    """Return the pairs that the ending waits for: those of the PCs or, for a lone PC, those with close NPCs."""
    alone = ((pc, npc) for pc in living_pcs(campaign) for npc in close_npcs(campaign, pc.id))
    return pc_pairs(campaign) or [(pc, npc, social_distance(campaign, pc.id, npc.id)) for pc, npc in alone]


def move_pair(table: Table, one: int, other: int, to: int, cause: Cause) -> None:
    """Put two people at a new distance."""
    old, (first, second) = social_distance(table, one, other), sorted((one, other))
    table.put(Pair(first=first, second=second, distance=to))
    tell_change(table, PairMoved(first=one, second=other, old=old, new=to, cause=cause))


def move_hometown(table: Table, hometown: Hometown, to: Length, cause: Cause) -> None:
    """Put a Hometown at a new distance."""
    table.put(hometown.but(distance=to, suggested=False))
    tell_change(
        table, HometownMoved(hometown=hometown.id, name=hometown.name, old=hometown.distance, new=to, cause=cause)
    )
