"""Playing the effects that are a choice: a pick from a list, one way of several, or another move."""

from rules.campaign import Campaign
from rules.common.answers import ask
from rules.haunted.arrival import companion_options
from rules.haunted.distances import gain_distance
from rules.haunted.effects.kinds import Ask, Fork, GainDistance, OwnQuestion, Pick, TakeAll
from rules.haunted.effects.playing import Asked, Call, Picked, apply, ask_first, question_for, resolve, way_name
from rules.haunted.lists import list_in_use
from rules.haunted.moves import call_of, make_move
from rules.haunted.rulebook import Move
from rules.haunted.sheet import rulebook_of
from rules.haunted.sheet_events import grant
from rules.messages import _, plural
from rules.people import Person, companions
from rules.questions import Answers, Choice, Option, Question, options_of
from rules.table import Table

_NONE = "none"


@question_for.register
def _ask_pick(effect: Pick, campaign: Campaign, call: Call) -> Question:
    source = list_in_use(campaign, effect.list)
    n, target = effect.count, campaign.find(Person, call.target)
    if effect.verb != "ask":
        title = plural(n, "Choose one of these", "Choose {n} of these")
    elif not effect.of_target:
        title = plural(n, "Ask the GM a question", "Ask the GM {n} questions")
    elif target:
        title = plural(n, "Ask {whom} a question", "Ask {whom} {n} questions", whom=target.name)
    else:
        title = plural(n, "Ask them a question", "Ask them {n} questions")
    label = _("Ask {n}" if effect.verb == "ask" else "Choose {n}", n=n)
    choice = Choice("picks", label, options_of(source.items), n, n, True)
    return Question(effect.title or title, (choice,), stand_in=source.stand_in)


@resolve.register
def _resolve_pick(effect: Pick, table: Table, prompt: Asked, answers: Answers) -> None:
    call = prompt.call
    told = call.target if effect.of_target or effect.verb == "choose" else 0
    ours = bool(answers.values("picks")) and list_in_use(table, effect.list).stand_in
    table.tell(Picked(pc=call.pc, target=told, verb=effect.verb, picks=answers.words("picks"), stand_in=ours))
    for asked in answers.words("picks"):
        bonus = grant(table, call.pc, "answer", asked, forward=effect.bonus == "forward") if effect.bonus else 0
        if effect.verb == "ask":
            ask(table, call.pc, asked, of=told, bonus=bonus)


@apply.register
def _apply_question(effect: Ask, table: Table, call: Call) -> None:
    ask(table, call.pc, table.quote(effect.text), of={"gm": 0, "target": call.target, "self": call.pc}[effect.of])


@apply.register
def _apply_take_all(effect: TakeAll, table: Table, call: Call) -> None:
    source = list_in_use(table, effect.list)
    table.tell(Picked(pc=call.pc, verb="get", picks=tuple(map(table.quote, source.items)), stand_in=source.stand_in))


@question_for.register
def _ask_own_question(effect: OwnQuestion, campaign: Campaign, call: Call) -> Question:
    choice = Choice("question", _("Ask your own"), (Option(_NONE, effect.otherwise),), own_words=True, words_first=True)
    return Question(effect.title, (choice,), effect.text)


@resolve.register
def _resolve_own_question(effect: OwnQuestion, table: Table, prompt: Asked, answers: Answers) -> None:
    call = prompt.call
    table.tell(
        Picked(pc=call.pc, verb="choose" if answers.values("question") else "ask", picks=answers.words("question"))
    )
    if not answers.values("question"):
        asked = answers.text("question")
        ask(table, call.pc, asked, bonus=grant(table, call.pc, "answer", asked))


@question_for.register
def _ask_fork(effect: Fork, campaign: Campaign, call: Call) -> Question:
    options = tuple(Option(str(nth), way_name(campaign, way)) for nth, way in enumerate(effect.ways))
    return Question(effect.title, (Choice("way", effect.title, options),), effect.text)


@resolve.register
def _resolve_fork(effect: Fork, table: Table, prompt: Asked, answers: Answers) -> None:
    way = effect.ways[int(answers.value("way"))]
    if way.move:
        # The move itself clears the prompt, which so stays if an open roll holds the move up.
        make_move(table, _onward(table, prompt.call, rulebook_of(table).moves[way.move]), prompt=table.put(prompt))
        return
    table.tell(Picked(pc=prompt.pc, verb="choose", picks=(table.quote(way.label),)))
    for each in way.effects:
        apply(each, table, prompt.call)


def _onward(campaign: Campaign, call: Call, move: Move) -> Call:
    """Return the call for a move that follows another. If it takes a target, it keeps the same one."""
    target = campaign.find(Person, call.target)
    if move.target == "anyone" or (move.target == "pc" and target and not target.npc):
        return call_of(call.pc, move, target=call.target, target_text=call.target_text)
    return call_of(call.pc, move)


@apply.register
def _apply_gain_distance(effect: GainDistance, table: Table, call: Call) -> None:
    others = companions(table, call.pc)
    if len(others) == 1 and not effect.alone:
        _gain(table, call, others[0].id)
    elif others:
        ask_first(effect, table, call)
    elif effect.alone:
        apply(effect.alone, table, call)


@question_for.register
def _ask_gain_distance(effect: GainDistance, campaign: Campaign, call: Call) -> Question:
    options = companion_options(campaign, call.pc)
    if effect.alone or not options:
        options += (Option(_NONE, _("Nobody is here")),)
    return Question(
        _("Gain a Distance"),
        (Choice("who", _("With whom?"), options),),
        _("With a PC in the scene.") if effect.alone else "",
    )


@resolve.register
def _resolve_gain_distance(effect: GainDistance, table: Table, prompt: Asked, answers: Answers) -> None:
    call = prompt.call
    if answers.value("who") != _NONE:
        _gain(table, call, int(answers.value("who")))
        return
    table.tell(Picked(pc=call.pc, verb="choose", picks=answers.words("who")))
    if effect.alone:
        apply(effect.alone, table, call)


def _gain(table: Table, call: Call, about: int) -> None:
    gain_distance(table, call.pc, about, move="" if call.adult else call.move)
