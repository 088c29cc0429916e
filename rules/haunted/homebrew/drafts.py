"""Homebrew that a GM is writing. A draft is saved, so it can be resumed, and it is not logged."""

from typing import Annotated

from pydantic import Field

from rules.campaign import Campaign, Numbered
from rules.haunted.homebrew.checks import MAX_ENTRIES
from rules.haunted.homebrew.records import own_id, own_in_play
from rules.haunted.homebrew.saving import is_current, name_problems, objections, save, with_changes
from rules.haunted.rulebook import (
    AnyEntry,
    HauntedRulebook,
    Move,
    OptionList,
    Outlook,
    Playable,
    Result,
    Role,
    Specialty,
)
from rules.haunted.sheet import rulebook_of
from rules.messages import Wording, _
from rules.people import Person
from rules.refusal import Refusal, Stale, require
from rules.spelling import wording
from rules.table import Table
from rules.typed import clean_name
from rules.values import Id, UserId

MAX_DRAFTS = 25


class HomebrewDraft(Numbered):
    """A new entry, or changes to one."""

    kind = "homebrew-draft"
    undoable = False
    portable = False
    secret = True
    user: UserId
    entry: Annotated[Playable, Field(discriminator="section")]
    lists: tuple[OptionList, ...] = ()
    """The lists that were written for it. Those that it no longer uses are never saved."""
    pcs: tuple[Id, ...] = ()
    touched: bool = False
    latest: str = ""
    """The result that an effect has just been added to."""
    set_aside: dict[str, Result] = {}
    """The results that a move loses by having no roll, in case it is given one again."""

    @property
    def entries(self) -> list[AnyEntry]:
        """All that saving it would save."""
        used = set(self.entry.references())
        return [self.entry, *(each for each in self.lists if ("lists", each.id) in used)]

    def rulebook(self, campaign: Campaign) -> HauntedRulebook:
        """Return the rulebook as it would be once this was saved."""
        rulebook = with_changes(rulebook_of(campaign), [self.entry, *self.lists])
        return rulebook.model_copy(update={"holders": rulebook.holders | {self.entry.id: self.pcs}})

    def is_new(self, campaign: Campaign) -> bool:
        return self.entry.id not in getattr(rulebook_of(campaign), self.entry.section)

    def objection(self, campaign: Campaign) -> Wording:
        """Return what keeps it from being saved, if anything."""
        return next((problem.message for _where, problem in objections(rulebook_of(campaign), self.entries)), "")


def drafts_of(campaign: Campaign, user: str) -> list[HomebrewDraft]:
    """Return a user's drafts, oldest first."""
    return [draft for draft in campaign.all(HomebrewDraft) if draft.user == user]


def own_draft(table: Table, draft_id: int) -> HomebrewDraft:
    """Return one of the actor's drafts."""
    table.require_gm()
    if (draft := table.find(HomebrewDraft, draft_id)) is None:
        raise Stale(_("That is already saved, or was discarded. /homebrew edit opens it again."))
    require(draft.user == table.actor.user, _("That is another GM’s draft."))
    return draft


def require_free_name(campaign: Campaign, entry: Playable) -> None:
    """Refuse a name that an entry could not be saved under."""
    for problem in name_problems(rulebook_of(campaign), entry):
        raise Refusal(problem.message)


def begin_entry(table: Table, section: str, typed: str) -> HomebrewDraft:
    """Start a new entry, or return the actor's draft of that kind and name."""
    table.require_gm()
    name = table.stamp(clean_name(typed), public=True)
    for draft in drafts_of(table, table.actor.user):
        if draft.is_new(table) and (draft.entry.section, wording(draft.entry.name)) == (section, wording(name)):
            return draft
    full = _("This table has {most} homebrew entries in play, which is the most. Retire one first.", most=MAX_ENTRIES)
    require(len(own_in_play(rulebook_of(table))) < MAX_ENTRIES, full)
    blanks: dict[str, Playable] = {
        "moves": Move(name=name, trigger="", basic=True),
        "outlooks": Outlook(name=name, text=""),
        "roles": Role(name=name, text=""),
        "specialties": Specialty(name=name, text=""),
    }
    entry = blanks[section].but(id=own_id(number := table.new_id()), version=number)
    require_free_name(table, entry)
    return _begin(table, entry)


def begin_edit(table: Table, entry: Playable) -> HomebrewDraft:
    """Start changing an entry, or return the changes that the actor has begun."""
    table.require_gm()
    earlier = (each for each in drafts_of(table, table.actor.user) if each.entry.id == entry.id and each.touched)
    return next(earlier, None) or _begin(table, entry)


def _begin(table: Table, entry: Playable) -> HomebrewDraft:
    user = table.actor.user
    untouched = [each for each in drafts_of(table, user) if not each.touched]
    for draft in untouched:
        # The latest few stay, since their forms may still be open.
        if draft.entry.id == entry.id or draft not in untouched[-3:]:
            table.drop(draft)
    crowded = _(
        "You have {most} unsaved drafts. Open one with /homebrew edit, and save or discard it.", most=MAX_DRAFTS
    )
    require(sum(each.touched for each in drafts_of(table, user)) < MAX_DRAFTS, crowded)
    pcs = rulebook_of(table).holders.get(entry.id, ())
    return table.put(HomebrewDraft(id=table.new_id(), user=user, entry=entry, pcs=pcs))


def discard_draft(table: Table, draft_id: int) -> None:
    """Throw a draft away."""
    table.drop(own_draft(table, draft_id))


def save_draft(table: Table, draft_id: int) -> None:
    """Bring a draft into play."""
    draft, rulebook = own_draft(table, draft_id), rulebook_of(table)
    table.drop(draft)
    pcs = tuple(pc for pc in draft.pcs if table.find(Person, pc))
    if not is_current(rulebook, draft.entry) or pcs != rulebook.holders.get(draft.entry.id, ()):
        save(table, draft.entries, {draft.entry.id: pcs})
