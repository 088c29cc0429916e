"""The character wizard. A draft is saved, so it can be resumed. It is not logged, and marks nobody as a child."""

from rules.campaign import Campaign, Numbered
from rules.common.characters import free_name, rename, require_room
from rules.haunted.arrival import arrive
from rules.haunted.builds import STAT_STEPS, lacks_details, rebuild, step_question, with_answer
from rules.haunted.sheet import Build, Sheet, rulebook_of
from rules.messages import Message, _
from rules.people import Person
from rules.questions import Blank, Filled, Question
from rules.refusal import Stale, require
from rules.table import Table
from rules.values import PersonId, UserId
from rules.words import MAX_NAME, Name, Text

STEPS = ("name", *STAT_STEPS, "outlook", "role", "specialty", "details", "looks")
REVIEW = "review"
NAME_FORM = Question(_("Name your character"), (Blank("name", _("Name"), most=MAX_NAME, public=True),))


class Draft(Numbered):
    """A character being made, or an existing one being edited."""

    kind = "draft"
    undoable = False
    portable = False
    secret = True
    user: UserId
    pc: PersonId = 0
    name: Name
    build: Build = Build()
    step: str = "best"
    reviewed: bool = False
    """Once the review has been reached, each change leads back to it."""
    old_name: Text = ""
    old_build: Build = Build()
    """The PC as they were when the edit began, to tell the player's changes from any made since."""

    @property
    def has_changes(self) -> bool:
        """Whether discarding it would lose anything."""
        return (self.name, self.build) != (self.old_name, self.old_build)


def draft_of(campaign: Campaign, user: str, pc: int = 0) -> Draft | None:
    """Return a user's draft of a new character, or of changes to a PC."""
    return next((draft for draft in campaign.all(Draft) if (draft.user, draft.pc) == (user, pc)), None)


def begin_draft(table: Table, name: str) -> None:
    """Start a draft under this name, or rename the one that the actor has."""
    require_room(table)
    name, draft = free_name(table, name), draft_of(table, table.actor.user)
    table.put(draft.but(name=name) if draft else Draft(id=table.new_id(), user=table.actor.user, name=name))


def begin_edit(table: Table, pc_id: int) -> None:
    """Open a PC in the wizard, at its review."""
    pc, user = table.act_for(pc_id), table.actor.user
    for earlier in table.all(Draft):
        if earlier.user == user and earlier.pc:
            table.drop(earlier)
    build = table.get(Sheet, pc_id).build
    draft = Draft(id=table.new_id(), user=user, pc=pc_id, name=pc.name, build=build, step=REVIEW, reviewed=True)
    table.put(draft.but(old_name=pc.name, old_build=build))


def own_draft(table: Table, draft_id: int, step: str | None = None) -> Draft:
    """Return the actor's draft, if it is at the step that their card shows."""
    draft = table.find(Draft, draft_id)
    if draft is None:
        raise Stale(_("That character is already finished, or was discarded."))
    require(draft.user == table.actor.user, _("That is someone else’s character."))
    if step not in (None, draft.step):
        raise Stale(_("That step has moved on."))
    return draft


def draft_question(campaign: Campaign, draft: Draft) -> Question:
    """Return what the draft's current step asks."""
    if draft.step == "name":
        return Question(NAME_FORM.title, (Blank("name", _("Name"), most=MAX_NAME, public=True, value=draft.name),))
    return step_question(rulebook_of(campaign), draft.build, draft.step)


def open_steps(campaign: Campaign, draft: Draft) -> list[str]:
    """Return the steps that this draft has. After a PC's first roll, only name and looks are the player's to edit."""
    if draft.pc and campaign.get(Person, draft.pc).has_rolled:
        return ["name", "looks"]
    specialty = rulebook_of(campaign).specialties.get(draft.build.specialty)
    return [step for step in STEPS if step != "details" or (specialty and specialty.details)]


def answer_step(table: Table, draft_id: int, step: str, filled: Filled) -> None:
    """Answer the current step and go on to the next."""
    draft, rulebook = own_draft(table, draft_id, step), rulebook_of(table)
    require(step != REVIEW, _("There is nothing left to answer. Press Finish."))
    steps = [*open_steps(table, draft), REVIEW]
    require(step in steps, _has_rolled(draft.name))
    answers = draft_question(table, draft).read(filled, table)
    if step == "name":
        draft = draft.but(name=free_name(table, answers.text("name"), keeping=draft.pc))
    else:
        draft = draft.but(build=with_answer(rulebook, draft.build, step, answers))
    steps = [*open_steps(table, draft), REVIEW]  # A new Specialty may have added or removed its set-up.
    complete = len(draft.build.stats) == len(STAT_STEPS) + 1 and not lacks_details(rulebook, draft.build)
    following = REVIEW if draft.reviewed and complete else steps[steps.index(step) + 1]
    table.put(draft.but(step=following, reviewed=draft.reviewed or following == REVIEW))


def go_to_step(table: Table, draft_id: int, step: str, to: str) -> None:
    """Go back to an earlier step."""
    draft = own_draft(table, draft_id, step)
    steps = [*open_steps(table, draft), REVIEW]
    require(
        to in steps and step in steps and steps.index(to) < steps.index(step), _("That step cannot be changed now.")
    )
    table.put(draft.but(step=to))


def discard_draft(table: Table, draft_id: int) -> None:
    """Throw a draft away."""
    table.drop(own_draft(table, draft_id))


def finish_draft(table: Table, draft_id: int) -> None:
    """Bring a reviewed draft into play."""
    draft = own_draft(table, draft_id, REVIEW)
    table.drop(draft)
    if not draft.pc:
        arrive(table, draft.name, draft.build)
        return
    pc = table.act_for(draft.pc)
    if draft.name != draft.old_name:
        pc = rename(table, pc, draft.name)
    require(pc.living, _("{name} is gone, and takes no further part.", name=pc.name))
    now = table.get(Sheet, pc.id).build
    build = _with_changes(now, draft.old_build, draft.build)
    fixed = pc.has_rolled and build.but(looks=now.looks) != now
    require(not fixed, _has_rolled(pc.name))
    rebuild(table, pc.id, build)


def _with_changes(now: Build, old: Build, new: Build) -> Build:
    """Return the build as it is now, with only what the player changed from `old` to `new`."""
    if now == old:
        return new
    changes = {field: value for field, value in new if value != getattr(old, field)}
    kept = (look for look in now.looks if look in new.looks or look not in old.looks)
    changes["looks"] = tuple(dict.fromkeys((*kept, *(look for look in new.looks if look not in old.looks))))
    if "specialty" in changes:
        changes["details"] = new.details
    elif "details" in changes:
        require(now.specialty == old.specialty, _("The Specialty has changed since. Start again with /character edit."))
        changes["details"] = now.details | {key: each for key, each in new.details.items() if each != old.details[key]}
    return now.but(**changes)


def _has_rolled(name: str) -> Message:
    return _("{name} has rolled, so only name and looks can change. Start again with /character edit.", name=name)
