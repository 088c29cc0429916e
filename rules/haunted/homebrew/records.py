"""How homebrew is stored, and the rulebook that it makes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast

from rules.campaign import Campaign, Key, Numbered, Record
from rules.haunted.rulebook import SECTIONS, AnyEntry, HauntedRulebook, OptionList, Playable
from rules.log import Event
from rules.messages import _
from rules.values import Id, Model, PersonId

KINDS = {
    "moves": _("move"),
    "outlooks": _("Outlook"),
    "roles": _("Role"),
    "specialties": _("Specialty"),
    "lists": _("list"),
}
"""What to call an entry of each section."""


class Homebrew(Numbered):
    """One wording of one entry. Its id is the entry's `version`."""

    kind = "homebrew"
    undoable = False
    entry: AnyEntry


class Shelved(Model):
    """Where one entry stands."""

    version: Id
    pcs: tuple[PersonId, ...] = ()
    """Who has a move by name."""
    retired: bool = False


class Shelf(Record):
    """Where each entry stands, by its id. One that is missing was undone, and counts as retired."""

    kind = "shelf"
    entries: dict[str, Shelved] = {}


class HomebrewSaved(Event):
    """An entry or one of its lists was written, changed or brought back."""

    entry: AnyEntry
    is_new: bool = True


class HomebrewRetired(Event):
    """An entry was taken out of play."""

    version: Id


def own_id(number: int) -> str:
    """Return the id of a homebrew entry. It holds nobody's words, so can go in a button and outlast an erasure."""
    return f"own-{number}"


def with_entries(rulebook: HauntedRulebook, entries: Iterable[AnyEntry], **changes: object) -> HauntedRulebook:
    """Return a rulebook with more entries, unchecked. Of two with one id, the later counts."""
    sections: dict[str, Any] = {section: dict(getattr(rulebook, section)) for section in SECTIONS}
    for entry in entries:
        sections[entry.section][entry.id] = entry
    return rulebook.model_copy(update=sections | changes)


def own_entries(rulebook: HauntedRulebook) -> list[Playable]:
    """Return a rulebook's homebrew without its lists, the retired included."""
    sections = (rulebook.moves, rulebook.outlooks, rulebook.roles, rulebook.specialties)
    return [entry for section in sections for entry in section.values() if entry.version]


def own_in_play(rulebook: HauntedRulebook) -> list[Playable]:
    """Return a rulebook's homebrew without its lists, less the retired."""
    return [entry for entry in own_entries(rulebook) if entry.id not in rulebook.retired]


@dataclass(frozen=True, slots=True)
class _Sources:
    """What a rulebook is made from, compared by identity. Holding the objects keeps their ids from being reused."""

    identity: tuple[int, ...]
    rulebook: HauntedRulebook = field(compare=False)
    wordings: Mapping[Key, Record] = field(compare=False)
    shelf: Shelf = field(compare=False)


def with_homebrew(rulebook: HauntedRulebook, campaign: Campaign) -> HauntedRulebook:
    """Return the rulebook with a campaign's homebrew in it. Actions that leave homebrew alone share one result."""
    if not (wordings := campaign.records.get(Homebrew.kind)):
        return rulebook
    # Read directly: homebrew is no secret, and no action needs to keep it from being undone.
    shelf = cast("Shelf", campaign.records.get(Shelf.kind, {}).get((), _EMPTY))
    return _rulebook_from(_Sources((id(rulebook), id(wordings), len(wordings), id(shelf)), rulebook, wordings, shelf))


_EMPTY = Shelf.model_construct()


@lru_cache(maxsize=128)
def _rulebook_from(sources: _Sources) -> HauntedRulebook:
    shelved = sources.shelf.entries
    wordings = (cast("Homebrew", sources.wordings[key]).entry for key in sorted(sources.wordings))
    entries = [each for each in wordings if each.id not in shelved or shelved[each.id].version == each.version]
    in_play = {key for key, each in shelved.items() if not each.retired}
    retired = frozenset(each.id for each in entries if each.id not in in_play and not isinstance(each, OptionList))
    holders = {key: each.pcs for key, each in shelved.items() if each.pcs}
    return with_entries(sources.rulebook, entries, retired=retired, holders=holders)
