"""What a player can do to their own sheet between rolls."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from rules.campaign import Campaign
from rules.haunted.arrival import Tied, companion_options, pc_options
from rules.haunted.distances import gap_between, spoken, write_distance
from rules.haunted.effects.kinds import Mark
from rules.haunted.moves import call_of, make_move
from rules.haunted.roll import SOURCES, BonusEnded
from rules.haunted.rulebook import STAT_NAMES
from rules.haunted.sheet import MARK_NAMES, Bonus, DeepWork, Imbued, Sheet, Tie, Wound, held, moves_of, rulebook_of
from rules.haunted.sheet_events import ConditionMet, WorkGiven, WoundChanged, set_mark
from rules.messages import Wording, _, joined
from rules.people import Person, companions
from rules.questions import MAX_OPTIONS, Answers, Blank, Choice, Edit, Option, Question
from rules.refusal import require
from rules.table import Table

_MOVE_BUTTONS = 4
"""A sheet has room for no more. The rest are made with /move."""


def upkeep(campaign: Campaign, pc: Person) -> Iterator[Edit]:
    """Yield the edits that this sheet has something for."""
    if not pc.living:
        return
    moves, why = rulebook_of(campaign).moves, Blank("why", _("Why is it over?"))
    if wounds := [Option(str(w.id), joined(["−1", moves[w.move].name]), w.why) for w in held(campaign, Wound, pc.id)]:
        yield Edit("heal", Question(_("Clear a wound"), (Choice("it", _("Wound"), tuple(wounds)), why)), _heal)
    if marks := tuple(Option(mark, MARK_NAMES[mark]) for mark in campaign.get(Sheet, pc.id).marks):
        yield Edit(
            "recover", Question(_("Clear a mark"), (Choice("it", _("Mark"), marks), why)), partial(_recover, pc.id)
        )
    if bonuses := tuple(Option(str(b.id), b.text, SOURCES[b.source]) for b in held(campaign, Bonus, pc.id)):
        yield Edit("dismiss", Question(_("Dismiss a bonus"), _menus(_("Bonuses"), bonuses, several=True)), _dismiss)
    works = tuple(
        Option(str(b.id), b.text, joined(["+1", STAT_NAMES[b.stat]])) for b in held(campaign, Bonus, pc.id) if b.stat
    )
    if works and (others := pc_options(campaign, pc.id)):
        parts = Choice("it", _("Work"), works[-MAX_OPTIONS:]), Choice("to", _("To whom?"), others)
        yield Edit("give-work", Question(_("Give a work"), parts), _give)
    if conditions := tuple(_open_conditions(campaign, pc.id)):
        yield Edit("tick", Question(_("Tick a condition"), (Choice("it", _("Condition"), conditions),)), _tick)
    yield from _moves_from_the_sheet(campaign, pc.id)


def rewordings(campaign: Campaign, pc: int) -> Iterator[Edit]:
    """Yield the edits that put a PC's Distances and tie into other words."""
    written = [
        Option(f"{other.id}-{each.id}", spoken(campaign, each.sentence, other.name), _("With {name}", name=other.name))
        for other in companions(campaign, pc)
        for each in gap_between(campaign, pc, other.id).written
    ]
    if written:
        menus = _menus(_("Distance"), tuple(written), several=False)
        question = Question(_("Reword a Distance"), (*menus, Blank("sentence", _("Its new words"))))
        yield Edit("reword-distance", question, partial(_reword_distance, pc))
    if tie := campaign.find(Tie, pc):
        whom = Choice("other", _("With whom?"), companion_options(campaign, pc), chosen=(str(tie.other),))
        blanks: tuple[Choice | Blank, ...] = (
            *([] if campaign.get(Person, pc).has_rolled or not whom.options else [whom]),
            Blank("relationship", _("What are they to you?"), value=tie.relationship),
            Blank("shared", _("A person, place or thing you share"), value=tie.shared),
        )
        question = Question(
            _("Reword your tie"), blanks, _("Your tie to {name}.", name=campaign.get(Person, tie.other).name)
        )
        yield Edit("reword-tie", question, partial(_reword_tie, tie))


def _menus(label: Wording, options: tuple[Option, ...], *, several: bool) -> tuple[Choice, ...]:
    """Answers and Distances pile up past what one menu holds. A form has room for four menus and one box."""
    groups = [options[start : start + MAX_OPTIONS] for start in range(0, len(options), MAX_OPTIONS)][:4]
    if len(groups) == 1:
        return (Choice("it", label, options, 1, len(options) if several else 1),)
    return tuple(
        Choice(f"it{n}", _("{label}, part {n}", label=label, n=n), group, 0, len(group) if several else 1)
        for n, group in enumerate(groups, 1)
    )


def _moves_from_the_sheet(campaign: Campaign, pc: int) -> Iterator[Edit]:
    untested = tuple(Option(str(t.id), t.name, t.does) for t in held(campaign, Imbued, pc) if t.result is None)
    aimed = [move for move in moves_of(campaign, pc) if move.target in ("pc", "imbued")]
    for move in aimed[:_MOVE_BUTTONS]:
        if move.target == "pc" and (others := pc_options(campaign, pc)):
            say = (Blank("say", move.say, required=move.must_say),) if move.say else ()
            question = Question(move.name, (Choice("it", _("To whom?"), others), *say))
            yield Edit(move.id, question, partial(_aim_at_pc, pc, move.id))
        elif move.target == "imbued" and untested:
            yield Edit(
                move.id, Question(move.name, (Choice("it", _("Object"), untested),)), partial(_test, pc, move.id)
            )


def _open_conditions(campaign: Campaign, pc: int) -> Iterator[Option]:
    for work in held(campaign, DeepWork, pc):
        yield from (Option(f"{work.id}-{nth}", c.text, work.aim) for nth, c in enumerate(work.conditions) if not c.met)


def _reword_distance(pc: int, table: Table, answers: Answers) -> None:
    picked = [value for menu in answers.picks for value in answers.values(menu)]
    require(len(picked) == 1, _("Pick one Distance to reword."))
    about, distance = map(int, picked[0].split("-"))
    write_distance(table, gap_between(table, pc, about), distance, answers.text("sentence"))


def _reword_tie(tie: Tie, table: Table, answers: Answers) -> None:
    other = table.get(Person, int(answers.value("other") or tie.other)).id
    reworded = tie.but(other=other, relationship=answers.text("relationship"), shared=answers.text("shared"))
    require(reworded != tie, _("That is what your tie says already."))
    table.tell(Tied(tie=table.put(reworded)))


def _heal(table: Table, answers: Answers) -> None:
    wound = table.get(Wound, int(answers.value("it")))
    table.drop(wound)
    table.tell(WoundChanged(wound=wound, cleared=True))


def _recover(pc: int, table: Table, answers: Answers) -> None:
    set_mark(table, pc, cast("Mark", answers.value("it")), cleared=True)


def _dismiss(table: Table, answers: Answers) -> None:
    for bonus in (table.get(Bonus, int(value)) for menu in answers.picks for value in answers.values(menu)):
        table.drop(bonus)
        table.tell(BonusEnded(bonus=bonus))


def _give(table: Table, answers: Answers) -> None:
    work, to = table.get(Bonus, int(answers.value("it"))), table.get(Person, int(answers.value("to")))
    table.tell(WorkGiven(giver=work.pc, work=table.put(work.but(pc=to.id))))


def _tick(table: Table, answers: Answers) -> None:
    work_id, which = map(int, answers.value("it").split("-"))
    work = table.get(DeepWork, work_id)
    conditions = tuple(each.but(met=each.met or nth == which) for nth, each in enumerate(work.conditions))
    left = sum(not each.met for each in conditions)
    table.write(work.address, work.but(conditions=conditions) if left else None)
    table.tell(ConditionMet(pc=work.pc, aim=work.aim, condition=conditions[which].text, left=left))


def _aim_at_pc(pc: int, move: str, table: Table, answers: Answers) -> None:
    make_move(
        table, call_of(pc, rulebook_of(table).moves[move], target=int(answers.value("it")), say=answers.text("say"))
    )


def _test(pc: int, move: str, table: Table, answers: Answers) -> None:
    aim = {"imbued": int(answers.value("it")), "target_text": table.get(Imbued, int(answers.value("it"))).name}
    make_move(table, call_of(pc, rulebook_of(table).moves[move], **aim))
