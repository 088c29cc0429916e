"""What a GM can correct on a Haunted sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from rules.campaign import Campaign
from rules.common.corrections import MAX_CORRECTED, repick, retype
from rules.haunted.arrival import Tied, companion_options
from rules.haunted.builds import detail_part, rebuild, step_question, with_answer
from rules.haunted.distances import Gap, spoken, write_distance
from rules.haunted.effects.consequences import imbued_blanks, take_wound, wound_question
from rules.haunted.effects.kinds import Mark
from rules.haunted.long_menus import split
from rules.haunted.rulebook import STAT_NAMES, STATS
from rules.haunted.satisfaction import change_satisfaction
from rules.haunted.sheet import MARK_NAMES, Condition, DeepWork, Imbued, Sheet, Tie, held, rulebook_of
from rules.haunted.sheet_events import DeepWorkSet, ImbuedChanged, grant, set_mark
from rules.haunted.upkeep import upkeep
from rules.log import Changed, What
from rules.messages import _, joined
from rules.people import Person
from rules.questions import Answers, Blank, Choice, Edit, Option, Question
from rules.refusal import require
from rules.table import Table
from rules.typed import whole_number

_UNTESTED = "untested"
_RESULTS = {
    _UNTESTED: _("Untested"),
    "strong": _("Works"),
    "weak": _("Works, at a price"),
    "miss": _("Failed"),
    "lost": _("Lost"),
}
_STATES = tuple(Option(*each) for each in _RESULTS.items())


def corrections(campaign: Campaign, pc: Person) -> Iterator[Edit]:
    """Yield every correction to a PC's sheet."""
    sheet = campaign.get(Sheet, pc.id)
    yield retype("satisfaction", _("Satisfaction"), str(sheet.satisfaction), partial(_satisfy, pc.id))
    yield from _of_build(campaign, sheet)
    yield from _additions(campaign, pc.id)
    for edit in upkeep(campaign, pc):
        if edit.id not in rulebook_of(campaign).moves:  # Every correction asks for its own reason.
            parts = tuple(part for part in edit.question.parts if isinstance(part, Choice))
            yield replace(edit, question=replace(edit.question, parts=parts))
    for thing in held(campaign, Imbued, pc.id):
        state = Choice("state", _("State"), _STATES, chosen=(thing.result or _UNTESTED,))
        question = Question(
            _("Object: {name}", name=thing.name), (*imbued_blanks(thing.name, thing.how, thing.does), state)
        )
        yield Edit(f"object{thing.id}", question, partial(_reimbue, thing))
    for work in held(campaign, DeepWork, pc.id):
        yield retype(
            f"aim{work.id}",
            _("Deep Work: {aim}", aim=work.aim),
            work.aim,
            partial(_reaim, work),
            hint=_("Leave empty to drop it"),
        )
        blanks = [Blank(f"c{n}", _("Condition {n}", n=n + 1), n == 0, value=_condition(work, n).text) for n in range(4)]
        yield Edit(
            f"work{work.id}",
            Question(_("Conditions of: {aim}", aim=work.aim), tuple(blanks)),
            partial(_recondition, work),
        )
    for gap in campaign.all(Gap):
        if gap.holder == pc.id and pc.living and (other := campaign.get(Person, gap.about)).living:
            for each in gap.written:
                title = _(
                    "Distance with {name}: {sentence}",
                    name=other.name,
                    sentence=spoken(campaign, each.sentence, other.name),
                )
                yield retype(f"distance{each.id}", title, each.sentence, partial(_reword, gap, each.id))


def _of_build(campaign: Campaign, sheet: Sheet) -> Iterator[Edit]:
    rulebook = rulebook_of(campaign)
    steps = {
        "swap": _("Stats"),
        "outlook": _("Outlook"),
        "role": _("Role"),
        "specialty": _("Specialty"),
        "looks": _("Looks"),
    }
    if not campaign.get(Person, sheet.id).living:
        del steps["specialty"]  # Setting one up is a prompt, and the gone have none.
    for step, title in steps.items():
        question = step_question(rulebook, sheet.build, step)
        for nth, each in enumerate(split(question), 1):
            named = replace(each, title=title if nth == 1 else _("{title}, part {nth}", title=title, nth=nth))
            yield Edit(step if nth == 1 else f"{step}{nth}", named, partial(_restep, sheet, step))
    specialty = rulebook.specialties[sheet.build.specialty]
    for detail in specialty.details:
        question = Question(joined([specialty.name, detail.label], ": "), (detail_part(detail, sheet.build),))
        yield Edit(f"detail-{detail.key}", question, partial(_redetail, sheet, detail.key))


def _additions(campaign: Campaign, pc: int) -> Iterator[Edit]:
    wound, marks = wound_question(campaign, pc), MARK_NAMES
    yield Edit("wound", replace(wound, title=_("Add a wound")), lambda table, answers: take_wound(table, pc, answers))
    yield repick("mark", _("Add a mark"), marks, "", lambda table, mark: set_mark(table, pc, cast("Mark", mark)))
    works = (Option(stat, _("A work: {stat}", stat=STAT_NAMES[stat])) for stat in STATS)
    kind = Choice("kind", _("Kind"), (Option("ongoing", _("Ongoing")), Option("forward", _("Forward")), *works))
    yield Edit("bonus", Question(_("Add a bonus"), (Blank("text", _("For what?")), kind)), partial(_grant, pc))
    if (tie := campaign.find(Tie, pc)) and (others := companion_options(campaign, pc)):
        parts = (
            Choice("other", _("To whom?"), others, chosen=(str(tie.other),)),
            Blank("relationship", _("Relationship"), value=tie.relationship),
            Blank("shared", _("What they share"), value=tie.shared),
        )
        yield Edit("tie", Question(_("Tie"), parts), partial(_retie, pc))


def _satisfy(pc: int, table: Table, typed: str) -> None:
    value = whole_number(typed, _("Satisfaction"), 0, MAX_CORRECTED)
    require(value != table.get(Sheet, pc).satisfaction, _("Satisfaction is already {n}.", n=value))
    change_satisfaction(table, pc, value)


def _restep(sheet: Sheet, step: str, table: Table, answers: Answers) -> None:
    rebuild(table, sheet.id, with_answer(rulebook_of(table), sheet.build, step, answers))


def _redetail(sheet: Sheet, key: str, table: Table, answers: Answers) -> None:
    rebuild(table, sheet.id, sheet.build.but(details=sheet.build.details | {key: answers.words(key)}))


def _grant(pc: int, table: Table, answers: Answers) -> None:
    kind = answers.value("kind")
    stat = kind if kind in STATS else None
    grant(table, pc, "work" if stat else "gm", answers.text("text"), forward=kind == "forward", stat=stat)


def _retie(pc: int, table: Table, answers: Answers) -> None:
    other = table.get(Person, int(answers.value("other"))).id
    tie = Tie(id=pc, other=other, relationship=answers.text("relationship"), shared=answers.text("shared"))
    table.tell(Tied(tie=table.put(tie)))


def _reimbue(thing: Imbued, table: Table, answers: Answers) -> None:
    state = answers.value("state")
    if state != "lost":
        words = {key: answers.text(key) for key in ("name", "how", "does")}
        thing = thing.but(result=None if state == _UNTESTED else state, **words)
    table.write(thing.address, None if state == "lost" else thing)
    table.tell(ImbuedChanged(imbued=thing, lost=state == "lost"))


def _reaim(work: DeepWork, table: Table, aim: str) -> None:
    table.write(work.address, work.but(aim=aim) if aim else None)
    table.tell(Changed(person=work.pc, what=What.DEEP_WORK, old=work.aim, new=aim))


def _condition(work: DeepWork, nth: int) -> Condition:
    return work.conditions[nth] if nth < len(work.conditions) else Condition(text="")


def _recondition(work: DeepWork, table: Table, answers: Answers) -> None:
    """Set the conditions again. One that is reworded is no longer ticked."""
    typed = [(answers.text(f"c{nth}"), _condition(work, nth)) for nth in range(4)]
    conditions = tuple(old if text == old.text else Condition(text=text) for text, old in typed if text)
    table.tell(DeepWorkSet(work=table.put(work.but(conditions=conditions))))


def _reword(gap: Gap, distance: int, table: Table, sentence: str) -> None:
    write_distance(table, gap, distance, sentence)
