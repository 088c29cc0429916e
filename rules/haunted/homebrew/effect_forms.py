"""Adding an effect to a draft's result, and removing one. A step names both, as `strong.wound` does."""

import zlib
from collections.abc import Iterator

from rules.haunted.effects.kinds import (
    Ask,
    Effect,
    Fork,
    GainDistance,
    GiveBonus,
    Pick,
    RemoveDistance,
    Satisfy,
    TakeWound,
    Way,
)
from rules.haunted.homebrew.checks import MAX_EFFECTS, MAX_LIST_TEXT, all_effects, can_follow, problems
from rules.haunted.homebrew.drafts import HomebrewDraft
from rules.haunted.homebrew.records import own_id, with_entries
from rules.haunted.homebrew.writing import renamed
from rules.haunted.lists import parse_list
from rules.haunted.long_menus import choice_among, chosen_among
from rules.haunted.rulebook import HauntedRulebook, Move, OptionList
from rules.messages import Wording, _
from rules.questions import Answers, Blank, Choice, Option, Question, stamp_new
from rules.refusal import Refusal, Stale, require
from rules.table import Table
from rules.words import MAX_NAME

LIST = "list"
"""In place of a result, for the step that rewrites one of the move's lists."""

_AT_A_TAP: dict[str, Effect] = {
    "gain": GainDistance.model_construct(),
    "close": RemoveDistance.model_construct(),
    "wound": TakeWound.model_construct(),
    "satisfy": Satisfy.model_construct(),
    "spend": Satisfy.model_construct(change=-1),
}
_OFFERED = (
    Option("close", _("Remove a Distance"), _("With the target")),
    Option("gain", _("Gain a Distance"), _("With a PC whom the player picks")),
    Option("choose", _("Choose from your list…"), _("The player picks what happens")),
    Option("questions", _("Ask from your list…"), _("The player picks questions")),
    Option("ask", _("Ask one set question…"), _("Of the GM, the target or the player")),
    Option("bonus", _("Take a +1…"), _("Once, or whenever it fits")),
    Option("wound", _("Take a wound"), _("−1 ongoing to a move that the player names")),
    Option("satisfy", _("Gain 1 Satisfaction")),
    Option("spend", _("Lose 1 Satisfaction")),
    Option("onward", _("Go on to another move…"), _("The player taps to roll it")),
)
_COUNTS = tuple(Option(str(count), str(count)) for count in range(1, 5))
_OVERTAKEN = _("The move has changed since. Pick again from its card.")


def effects_offered(move: Move) -> list[Option]:
    """Return the effects that the editor can add to a move."""
    return [each for each in _OFFERED if each.value != "close" or move.target != "none"]


def own_lists(rulebook: HauntedRulebook, move: Move) -> list[OptionList]:
    """Return the homebrew lists that a move uses."""
    keys = dict.fromkeys(key for section, key in move.references() if section == "lists")
    return [rulebook.lists[key] for key in keys if rulebook.lists[key].version]


def _following(rulebook: HauntedRulebook, move: Move) -> list[Move]:
    return [
        each
        for each in rulebook.in_play(rulebook.moves)
        if each != move and can_follow(each, aimed=move.target != "none")
    ]


def effect_form(rulebook: HauntedRulebook, move: Move, step: str) -> Question:
    """Return what must be asked before an effect can be added."""
    key, _dot, kind = step.partition(".")
    if key == LIST and (found := [each for each in own_lists(rulebook, move) if each.id == kind]):
        return Question(_("Change the list"), _list_blanks(found[0]))
    offered = {each.value: each.label for each in effects_offered(move)}
    if key not in move.results or kind not in offered:
        raise Stale(_OVERTAKEN)
    count = len(list(all_effects(move.results[key].effects)))
    require(count < MAX_EFFECTS, _("One result can have {most} effects. Remove one first.", most=MAX_EFFECTS))
    return Question(offered[kind], tuple(_parts(rulebook, move, kind)))


def _list_blanks(source: OptionList) -> tuple[Blank, Blank]:
    return (
        Blank("items", _("The list, one item a line"), most=MAX_LIST_TEXT, value="\n".join(source.items), prose=True),
        Blank("name", _("What is the list called?"), most=MAX_NAME, value=source.name),
    )


def _one_of(key: str, label: Wording, *options: Option) -> Choice:
    return Choice(key, label, options, chosen=(options[0].value,))


def _parts(rulebook: HauntedRulebook, move: Move, kind: str) -> Iterator[Choice | Blank]:
    target = [Option("target", _("The target"))] if move.target != "none" else []
    match kind:
        case "choose" | "questions":
            # Most moves use one list for both hits, so the second comes ready filled.
            yield from _list_blanks([OptionList(name=move.name, items=()), *own_lists(rulebook, move)][-1])
            yield _one_of("count", _("How many does the player pick?"), *_COUNTS)
            if kind == "questions":
                yield _one_of("of", _("Who answers?"), Option("gm", _("The GM")), *target)
                worth = Option("none", _("No")), Option("forward", _("Once")), Option("ongoing", _("Every time"))
                yield _one_of("bonus", _("Is acting on an answer worth +1?"), *worth)
        case "ask":
            yield Blank("text", _("The question"), hint=_("What did you say in your sleep?"))
            yield _one_of("of", _("Who answers?"), Option("gm", _("The GM")), *target, Option("self", _("The player")))
        case "bonus":
            yield Blank("text", _("What is the +1 for?"), hint=_("Looking after them"))
            lasting = Option("forward", _("Once"), _("+1 forward")), Option("ongoing", _("Every time"), _("+1 ongoing"))
            yield _one_of("lasts", _("How often can it be used?"), *lasting)
            if target:
                yield _one_of("to", _("Who takes it?"), Option("self", _("The PC who made the move")), *target)
        case "onward":
            yield choice_among(
                "moves", _("To which? Pick several to offer a choice"), _following(rulebook, move), most=5
            )


def with_effect(table: Table, draft: HomebrewDraft, step: str, answers: Answers) -> HomebrewDraft:
    """Return a draft with one more effect, or with one of its lists rewritten."""
    (key, _dot, kind), rulebook, move = step.partition("."), draft.rulebook(table), draft.entry
    assert isinstance(move, Move)
    source = _list_from(table, rulebook, move, answers) if "items" in answers.written else None
    if source and key == LIST:
        move = renamed(move, lambda _section, named: source.id if named == kind else named)
    else:
        effect = _AT_A_TAP.get(kind) or _effect_from(table, rulebook, move, kind, answers, source.id if source else "")
        move = move.but(**{key: move.results[key].but(effects=(*move.results[key].effects, effect))})
    if source:
        after = with_entries(rulebook, [source])
        for pick in (each for result in move.results.values() for each in all_effects(result.effects)):
            if isinstance(pick, Pick) and pick.list == source.id:
                short = _(
                    "The player picks {count}, and that list has only {n}. Add more.",
                    count=pick.count,
                    n=len(source.items),
                )
                require(pick.count <= len(source.items), short)
        for problem in problems(after, source):
            raise Refusal(problem.message)
        draft = draft.but(lists=(*(each for each in draft.lists if each != source), source))
    changed = draft.but(entry=move)
    return changed.but(lists=tuple(changed.entries[1:]))


def _list_from(table: Table, rulebook: HauntedRulebook, move: Move, answers: Answers) -> OptionList:
    """Return a list as written. A changed one has a new id, so that a prompt which is waiting keeps its own."""
    name, items = answers.text("name"), parse_list(answers.text("items"))
    for each in (lists := own_lists(rulebook, move)):
        if (each.name, each.items) == (name, items):
            return each
    items = stamp_new(table, items, (item for each in lists for item in each.items), public=True)
    return OptionList(id=own_id(number := table.new_id()), version=number, name=name, items=items, stand_in=False)


def _effect_from(
    table: Table, rulebook: HauntedRulebook, move: Move, kind: str, answers: Answers, list_id: str
) -> Effect:
    match kind:
        case "choose":
            return Pick(list=list_id, count=int(answers.value("count")))
        case "questions":
            asking = Pick(list=list_id, count=int(answers.value("count")), verb="ask")
            bonus = None if answers.value("bonus") == "none" else answers.value("bonus")
            return asking.but(of_target=answers.value("of") == "target", bonus=bonus)
        case "ask":
            return Ask(text=answers.text("text")).but(of=answers.value("of"))
        case "bonus":
            given = GiveBonus(text=answers.text("text"), forward=answers.value("lasts") == "forward")
            return given.but(to=answers.value("to") or "self")
    onward = chosen_among(answers, "moves", _following(rulebook, move), _("move to go on to"), table.language)
    return Fork(ways=tuple(Way(move=each.id) for each in onward))


def removal_step(key: str, effect: Effect) -> str:
    """Return the step that removes an effect. It follows the effect's content, so an old card cannot remove another."""
    return f"remove.{key}.{zlib.crc32(repr(effect).encode()):08x}"


def without_effect(move: Move, step: str) -> Move:
    """Return a move with one effect fewer."""
    for key, result in move.results.items():
        for nth, effect in enumerate(result.effects):
            if removal_step(key, effect) == step:
                return move.but(**{key: result.but(effects=result.effects[:nth] + result.effects[nth + 1 :])})
    raise Stale(_OVERTAKEN)
