"""A GM's corrections, and a player's upkeep of their own sheet. Each is a question and what its answer changes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import cast

from rules.campaign import Campaign, Session, Unfinished
from rules.common.characters import change_status, free_name, rename, set_status
from rules.common.epilogue import LastLine, take_back_ending
from rules.common.npcs import Note, describe, rewrite_note, set_pronouns
from rules.common.own_sparks import remove_sparks
from rules.common.prompts import Cancelled, Prompt
from rules.common.rolls import open_roll_of
from rules.common.sessions import Ending, SessionRenumbered
from rules.log import Changed, What
from rules.messages import Wording, _
from rules.people import MAX_NPCS, STANDINGS, Person, Status, living_npcs
from rules.questions import Answers, Blank, Choice, Edit, Filled, Option, Question
from rules.refusal import Stale, require
from rules.sparks import OwnSpark
from rules.table import Table
from rules.typed import whole_number
from rules.words import MAX_NAME, MAX_TEXT, Literally

MAX_CORRECTED = 1_000_000
REASON = Blank("why", _("Reason"), required=False, hint=_("Shown beside the change"))


def retype(
    key: str,
    title: Wording,
    value: str,
    apply: Callable[[Table, str], object],
    *,
    most: int = MAX_TEXT,
    hint: Wording = "",
) -> Edit:
    """Return an edit of one typed value. It may be left empty only if a hint says what that does."""
    blank = Blank(
        "value", _("New value"), required=not hint, most=most, value=value, hint=hint, public=type(value) is Literally
    )
    return Edit(key, Question(title, (blank,)), lambda table, answers: apply(table, answers.text("value")))


def repick(
    key: str, title: Wording, options: Mapping[str, Wording], value: str, apply: Callable[[Table, str], object]
) -> Edit:
    """Return an edit of one picked value."""
    choice = Choice("value", _("New value"), tuple(Option(*each) for each in options.items()), chosen=(value,))
    return Edit(key, Question(title, (choice,)), lambda table, answers: apply(table, answers.value("value")))


def corrections(campaign: Campaign, person_id: int) -> list[Edit]:
    """Return all that a GM can correct about a person, or about the campaign if the id is 0."""
    person = campaign.get(Person, person_id) if person_id else None
    shared = _of_person(campaign, person) if person else _of_campaign(campaign)
    found = [*shared, *campaign.game.corrections(campaign, person)]
    return [replace(edit, question=replace(edit.question, parts=(*edit.question.parts, REASON))) for edit in found]


def upkeep_of(campaign: Campaign, pc: Person) -> list[Edit]:
    """Return all that a player can do to a PC's sheet."""
    if pc.npc or not pc.living:
        return []
    pronouns = Blank("pronouns", _("Pronouns"), required=False, most=MAX_NAME, value=pc.pronouns, hint=_("they/them"))
    about = Blank("about", _("Description"), required=False, value=pc.about, hint=_("A line about who they are"))
    question = Question(_("Pronouns and description"), (pronouns, about))
    return [*campaign.game.upkeep(campaign, pc), Edit("own-line", question, partial(_introduce, pc))]


def edit_for(table: Table, person_id: int, edit_id: str, *, as_gm: bool, view: Campaign | None = None) -> Edit:
    """Return a correction or a piece of upkeep, if the actor may make it. To ask its question, give their view."""
    if as_gm:
        table.correcting()
        on_offer = corrections(table.untracked, person_id)
    else:
        view = view or table.untracked
        on_offer = upkeep_of(view, view.get(Person, table.act_for(person_id).id))
    for edit in on_offer:
        if edit.id == edit_id:
            return edit
    raise Stale(_("There is nothing left to change there."))


def make_edit(table: Table, person_id: int, edit_id: str, filled: Filled, *, as_gm: bool) -> None:
    """Make a correction, or a piece of upkeep."""
    edit = edit_for(table, person_id, edit_id, as_gm=as_gm)
    answers = edit.question.read(filled, table)
    if person_id:
        table.get(Person, person_id)
    table.because(answers.text("why"))
    edit.apply(table, answers)


def set_distance(table: Table, who: int, other: int, value: int, why: str = "") -> None:
    """Set the distance between two people."""
    table.correcting()
    require(who != other, _("A distance is between two different people."))
    table.because(why)
    pair = table.get(Person, who), table.get(Person, other)
    for person in pair:
        require(person.living, _("{name} is gone, and takes no further part.", name=person.name))
    table.game.set_distance(table, *pair, value)


def _of_campaign(campaign: Campaign) -> Iterator[Edit]:
    if campaign.one(Ending).called:
        question = Question(_("Take back the ending"), (), _("Play goes on. The last lines stay only in the log."))
        yield Edit("ending", question, lambda table, _answers: take_back_ending(table))
    yield retype("session", _("Session number"), str(campaign.one(Session).number), _renumber)
    if campaign.all(OwnSpark):
        yield Edit(
            "sparks", Question(_("Remove the sparks from packs"), ()), lambda table, _answers: remove_sparks(table)
        )
    for note in campaign.all(Note):
        rewrite = partial(rewrite_note, note)
        yield retype(
            f"note{note.id}", _("Note: {text}", text=note.text), note.text, rewrite, hint=_("Leave empty to drop it")
        )


def _of_person(campaign: Campaign, person: Person) -> Iterator[Edit]:
    statuses = ("active", "gone", "dead") if person.npc else ("active", "away", "gone", "dead")
    yield retype("name", _("Name"), person.name, lambda table, name: rename(table, person, name), most=MAX_NAME)
    yield retype(
        "about", _("Description"), person.about, lambda t, text: describe(t, person, text), hint=_("May be empty")
    )
    pronouns = partial(set_pronouns, person)
    yield retype("pronouns", _("Pronouns"), person.pronouns, pronouns, most=MAX_NAME, hint=_("May be empty"))
    yield repick(
        "status", _("Status"), {each: STANDINGS[each] for each in statuses}, person.standing, partial(_restatus, person)
    )
    if last := campaign.find(LastLine, person.id):
        yield retype("last", _("Last line"), last.line, partial(_reword, last))
    if roll := open_roll_of(campaign, person.id):
        yield Edit(f"roll{roll.id}", Question(_("Cancel the open roll"), ()), partial(_cancel, roll, "roll"))
    for prompt in campaign.all(Prompt):
        if prompt.pc == person.id and prompt.cancellable:
            title = _("Cancel a prompt: {title}", title=prompt.question(campaign).title)
            yield Edit(f"prompt{prompt.id}", Question(title, ()), partial(_cancel, prompt, "prompt"))


def _introduce(pc: Person, table: Table, answers: Answers) -> None:
    set_pronouns(pc, table, answers.text("pronouns"))
    describe(table, table.get(Person, pc.id), answers.text("about"))
    require(table.get(Person, pc.id) != pc, _("That is what {name}’s sheet says already.", name=pc.name))


def _renumber(table: Table, typed: str) -> None:
    session, number = table.one(Session), whole_number(typed, _("The session number"), 1, 9999)
    table.put(session.but(number=number))
    table.tell(SessionRenumbered(old=session.number, new=number))


def _restatus(person: Person, table: Table, value: str) -> None:
    status = "gone" if value == "dead" else cast("Status", value)
    require(value != person.standing, _("{name} is already {status}.", name=person.name, status=STANDINGS[value]))
    if person.npc and status != "gone":
        require(len(living_npcs(table)) < MAX_NPCS, _("A campaign holds {most} NPCs.", most=MAX_NPCS))
        free_name(table, person.name, keeping=person.id)
    if person.npc or status == "gone":
        change_status(table, person, status, died=value == "dead")
        if status != "gone":
            table.game.revive(table, person)
    else:
        set_status(table, person.id, status)


def _reword(last: LastLine, table: Table, line: str) -> None:
    table.put(last.but(line=line))
    table.tell(Changed(person=last.id, what=What.LAST_LINE, old=last.line, new=line))


def _cancel(unfinished: Unfinished, what: str, table: Table, _: Answers) -> None:
    table.drop(unfinished)
    table.tell(Cancelled(pc=unfinished.pc, what=what))
