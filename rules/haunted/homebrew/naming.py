"""Which homebrew entry a typed name means. A move and a Specialty may share one, so each is shown with its kind."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign import Campaign
from rules.haunted.homebrew.drafts import drafts_of
from rules.haunted.homebrew.records import KINDS, own_entries
from rules.haunted.rulebook import Playable
from rules.haunted.sheet import rulebook_of
from rules.messages import Wording, _, joined
from rules.names import named_in_full, pick


@dataclass(frozen=True)
class Listed:
    """An entry as a picker offers it."""

    entry: Playable
    state: Wording = ""

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def hint(self) -> Wording:
        return joined([KINDS[self.entry.section], self.state], ", ")


def editable(campaign: Campaign, user: str = "") -> list[Listed]:
    """Return a user's drafts of new entries, then the entries in play, then the retired."""
    rulebook = rulebook_of(campaign)
    unsaved = [Listed(each.entry, _("draft")) for each in drafts_of(campaign, user) if each.is_new(campaign)]
    saved = [Listed(each, _("retired") if each.id in rulebook.retired else "") for each in own_entries(rulebook)]
    return [*unsaved, *sorted(saved, key=lambda each: str(each.state))]


def in_play(campaign: Campaign) -> list[Listed]:
    """Return the entries that can be retired."""
    return [each for each in editable(campaign) if not each.state]


def entry_named(typed: str, among: Sequence[Listed]) -> Playable:
    """Return the entry meant. One in play comes before a retired one of the same name."""
    current = [each for each in among if each.state != _("retired")]
    return (named_in_full(typed, current) or pick(typed, among, _("homebrew"))).entry
