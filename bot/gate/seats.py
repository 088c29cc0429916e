"""What the gate hands back: a campaign to look at, or an action that it has committed."""

from dataclasses import dataclass, replace

from bot.store import Listing
from rules.campaign import Campaign
from rules.log import Entry
from rules.people import narrators
from rules.refusal import require
from rules.secrets import for_players, for_reader
from rules.table import GMS_ONLY, Actor, Outcome


@dataclass(frozen=True, slots=True)
class Seat:
    """A campaign as it stands, and who is looking at it."""

    listing: Listing
    whole: Campaign
    actor: Actor

    @property
    def is_gm(self) -> bool:
        return self.actor.user in self.whole.cover.gms

    @property
    def narrates(self) -> bool:
        return self.actor.user in narrators(self.whole)

    @property
    def view(self) -> Campaign:
        """What a private answer may draw on."""
        return for_reader(self.whole, self.actor.user, self.actor.channel)

    @property
    def public(self) -> Campaign:
        """What a public answer in the actor's channel may draw on."""
        return for_players(self.whole, self.actor.channel)

    def moved_to(self, channel: int) -> "Seat":
        """Return the same seat in another channel, to draw what is shown there."""
        return replace(self, actor=replace(self.actor, channel=str(channel)))

    def require_gm(self) -> None:
        require(self.is_gm, GMS_ONLY)


@dataclass(frozen=True, slots=True)
class Played:
    """A committed action."""

    listing: Listing
    actor: Actor
    outcome: Outcome

    @property
    def undone(self) -> Entry | None:
        """The entry that it took back, if it was an undo."""
        return result if isinstance(result := self.outcome.result, Entry) else None

    @property
    def seat(self) -> Seat:
        return Seat(self.listing, self.outcome.campaign, self.actor)
