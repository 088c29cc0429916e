"""Making a move, and everything that can come between declaring it and its dice."""

from rules.campaign import Campaign
from rules.common.npcs import in_the_open
from rules.common.prompts import Cancelled, Prompt
from rules.common.rolls import NextRoll, open_roll_of, queue, roller, throw
from rules.common.turns import take_turn
from rules.dice import Faces
from rules.haunted.children import players_of, require_adults
from rules.haunted.consent_limit import ask_once, clear_asking, decline, is_declined
from rules.haunted.effects.kinds import Fork
from rules.haunted.effects.playing import Asked, Call, Picked, way_name
from rules.haunted.roll import (
    Modifier,
    MoveRoll,
    MoveRolled,
    move_of,
    offers_for,
    settle_if_decided,
    take_effect,
    wounds_on,
)
from rules.haunted.rulebook import STAT_NAMES, SUFFER, Move
from rules.haunted.sheet import Imbued, Sheet, gifts_of, moves_of, rulebook_of
from rules.log import Event
from rules.messages import Wording, _, sentences
from rules.people import Person
from rules.questions import Answers, Choice, Option, Question
from rules.refusal import require
from rules.spelling import wording
from rules.table import Table
from rules.values import PersonId


class MoveMade(Event):
    """A move with no dice was made."""

    call: Call


class MoveAwaited(Event):
    """A move was declared, and waits for a partner's answer or for the end of a Suffer."""

    call: Call


class Consented(Event):
    """A partner said yes. A no is told to nobody."""

    partner: PersonId


class NextMove(NextRoll):
    """A move that a PC asked for while another roll was open."""

    call: Call
    dice: Faces | None
    suffering: bool
    prompt: int
    by_command: bool = False

    def start(self, table: Table) -> None:
        require(not self.prompt or table.find(Prompt, self.prompt), _("That step has been answered since."))
        pressed = None if self.by_command else table.find(Prompt, self.prompt)
        make_move(table, self.call, self.dice, suffering=self.suffering, prompt=pressed)

    @property
    def adult(self) -> bool:
        return self.call.adult


class Resume(Prompt):
    """A declared move that is now free to be rolled: its partner has said yes, or it was paid for by Suffering."""

    joins_its_card = True

    call: Call

    def due(self, campaign: Campaign) -> bool:
        unfinished = (open_roll_of(campaign, self.pc), *campaign.all(Prompt))
        calls = [each.call for each in unfinished if isinstance(each, MoveRoll | Asked) and each.pc == self.pc]
        return self.adult or not any((move := move_of(campaign, call)) and move.ordeal for call in calls)

    def needs(self, person: int) -> bool:
        return person == self.pc or (self.adult and person == self.call.target)

    def question(self, campaign: Campaign) -> Question:
        name = title_of(campaign, self.call)
        options = (Option("roll", _("Roll {name}", name=name)), Option("drop", _("Let it go")))
        return Question(
            _("Go on with {move}" if self.adult else "Go on with {move}, at +1", move=name),
            (Choice("go", name, options),),
        )

    def resolve(self, table: Table, answers: Answers) -> None:
        if answers.value("go") == "roll":
            make_move(table, self.call, prompt=table.put(self))
        else:
            table.tell(Cancelled(pc=self.pc, what="waiting-move"))

    @property
    def adult(self) -> bool:
        return self.call.adult


class Consent(Prompt):
    """Asks a partner, before any dice. Only a PC's own player can answer; for an NPC, a GM confirms an adult."""

    call: Call

    def check_answerer(self, table: Table) -> None:
        partner = table.get(Person, self.call.target)
        only = _(
            "Only a GM can answer that." if partner.npc else "Only {name}’s own player can answer that.",
            name=partner.name,
        )
        require(table.actor.user in self.asked_of(table), only)

    def answerer(self) -> int:
        return self.call.target

    def waits_for(self, campaign: Campaign, user: str) -> bool:
        return super().waits_for(campaign, user) and not is_declined(campaign, self.call)

    def question(self, campaign: Campaign) -> Question:
        pc, partner = campaign.get(Person, self.pc), campaign.get(Person, self.call.target)
        options = (Option("yes", _("An adult, and willing") if partner.npc else _("Yes")), Option("no", _("No")))
        text = _("The scene fades either way. A no is private, and needs no reason.")
        return Question(_("Go on with {name}?", name=pc.name), (Choice("go", _("Your answer"), options),), text)

    def resolve(self, table: Table, answers: Answers) -> None:
        if answers.value("go") == "yes":
            require_adults(table, self.pc, self.call.target)
            table.tell(Consented(partner=self.call.target))
            table.put(Resume(id=table.new_id(), pc=self.pc, card=table.card, call=self.call))
            clear_asking(table, self.call)
        else:
            table.write(self.address, self)
            decline(table, self.call, self.id)

    @property
    def adult(self) -> bool:
        return True


def title_of(campaign: Campaign, call: Call) -> Wording:
    """Return the name of a move, or of a plain roll."""
    move = move_of(campaign, call)
    return move.name if move else STAT_NAMES[call.stat]


def make_move(
    table: Table, call: Call, dice: Faces | None = None, *, suffering: bool = False, prompt: Prompt | None = None
) -> None:
    """Make a move or a plain roll. With `suffering`, a Suffer comes first and the move follows at +1.

    A move that a prompt was waiting for answers that prompt, which is how a chained move takes typed dice.
    """
    person, move = roller(table, call.pc, dice), move_of(table, call)
    by_command = None if prompt else _prompt_awaiting(table, call, suffering=suffering)
    prompt = prompt or by_command
    if isinstance(prompt, Resume):
        call = prompt.call.but(say=call.say or prompt.call.say, modifier=call.modifier or prompt.call.modifier)
        suffering = suffering and prompt.adult  # It has been paid for once.
    # A move that another leads to is anyone's, and homebrew that was begun can be finished once it is retired.
    granted = isinstance(prompt, Asked) or bool(prompt and call.version)
    _check_call(table, call, move, suffering=suffering, granted=granted)
    if move and not move.rolled:
        require(not dice, _("{name} has no roll. Leave out dice.", name=move.name))
        _answered(table, prompt)
        _overtake(table, call.pc)
        take_turn(table, call.pc)
        table.tell(MoveMade(call=call))
        _tell_of(table, by_command, call)
        take_effect(table, call, move.always)
    elif call.adult and not isinstance(prompt, Resume):
        require(
            not dice, _("Your partner answers before any dice. Ask without dice; type them once they have said yes.")
        )
        _ask_partner(table, call)
    elif open_roll_of(table, call.pc):
        user, waiting = table.actor.user, prompt.id if prompt else 0
        kept = NextMove(
            id=table.new_id(), pc=call.pc, user=user, call=call, dice=dice, suffering=suffering, prompt=waiting
        )
        queue(table, kept.but(by_command=bool(by_command)))
    else:
        _answered(table, prompt)
        _overtake(table, call.pc)
        table.on_card(0)
        _tell_of(table, by_command, call)
        if suffering:
            table.tell(MoveAwaited(call=call))
            table.put(Resume(id=table.new_id(), pc=call.pc, card=table.card, call=call))
            call = call_of(call.pc, rulebook_of(table).moves[SUFFER])
        _roll(table, person, call, dice, suffered=isinstance(prompt, Resume) and not call.adult)


def call_of(pc: int, move: Move, **declared: object) -> Call:
    """Return the call for a move, with whatever was declared for it."""
    fixed = {"pc": pc, "move": move.id, "version": move.version, "stat": move.stat or "", "adult": move.adult}
    return Call.model_validate(fixed | declared)


def require_move(table: Table, pc: int, move: Move) -> None:
    """Refuse a move that the PC does not have."""
    name, (role, _specialty) = table.get(Person, pc).name, gifts_of(table, pc)
    require(
        move.id != role.loses,
        _("{name} is {role}, and that Role loses {move}.", name=name, role=role.name, move=move.name),
    )
    require(move.id not in rulebook_of(table).retired, _("{name} is retired. A GM can bring it back.", name=move.name))
    whose = _("/rules says who does.") if move.version else _("It comes with another Role or Specialty.")
    require(
        moves_of(table, pc, [rulebook_of(table).moves[move.id]]),
        sentences(_("{name} does not have {move}.", name=name, move=move.name), whose),
    )


def _check_call(table: Table, call: Call, move: Move | None, *, suffering: bool, granted: bool) -> None:
    if move and move.adult:
        require(call.target and call.adult, _("{name} needs a partner picked from the list.", name=move.name))
        require_adults(table, call.pc, call.target)
        require(not call.say, _("The scene fades, so there is nothing to say. Leave out say."))
    if move:
        if move.adult or not granted:
            require_move(table, call.pc, move)
        require(not move.played_as, _("{name} cannot be started that way.", name=move.name))
    if call.target and (target := table.get(Person, call.target)).living:
        in_the_open(target)
        require(not call.adult or target.status == "active", _("{name} is away.", name=target.name))
    if call.imbued:
        require(table.get(Imbued, call.imbued).result is None, _("That object has been put to the test already."))
    if suffering:
        role, _specialty = gifts_of(table, call.pc)
        require(role.may_suffer, _("Suffering for +1 comes with another Role, not with {name}.", name=role.name))
        allowed = move is None or (move.rolled and not move.ordeal and not move.adult)
        require(
            allowed, _("Suffering for +1 is for a roll that seeks, detects or makes magic, and never for a Suffer.")
        )


def _prompt_awaiting(table: Table, call: Call, *, suffering: bool) -> Prompt | None:
    for prompt in reversed(table.all(Prompt, lambda each: each.pc == call.pc)):
        if isinstance(prompt, Asked) and call.move in prompt.effect.starts and not (suffering or prompt.overtaken):
            return prompt
        if isinstance(prompt, Resume) and _repeats(call, prompt.call):
            require(
                prompt.due(table.untracked),
                _(
                    "{move} has its +1 for Suffering, and waits until the Suffer is over. Settle it and "
                    "answer what it asks (see /pending), then roll. Nothing was rolled now.",
                    move=title_of(table, call),
                ),
            )
            return prompt
    return None


def _repeats(call: Call, declared: Call) -> bool:
    """Whether a command is for a move already declared: the same one, aimed at nobody else."""
    aims = [(each.target, wording(each.target_text), each.imbued) for each in (call, declared)]
    same_move = (call.pc, call.move, call.stat) == (declared.pc, declared.move, declared.stat)
    return same_move and (aims[0] == aims[1] or not any(aims[0]))


def _tell_of(table: Table, prompt: Prompt | None, call: Call) -> None:
    """Tell the table that a command has taken one way of a fork."""
    if isinstance(prompt, Asked) and isinstance(prompt.effect, Fork):
        way = next(way for way in prompt.effect.ways if way.move == call.move)
        table.tell(Picked(pc=call.pc, verb="choose", picks=(table.quote(way_name(table, way)),)))


def _answered(table: Table, prompt: Prompt | None) -> None:
    if prompt:
        table.follow(prompt)
        table.drop(prompt)


def _overtake(table: Table, pc: int) -> None:
    for prompt in table.all(Asked, lambda each: each.pc == pc and each.effect.starts):
        table.put(prompt.but(overtaken=True))


def _ask_partner(table: Table, call: Call) -> None:
    parties = call.pc, call.target
    earlier = next((each for each in table.all(Consent) if (each.pc, each.call.target) == parties), None)
    ask_once(table, call, waiting=bool(earlier))
    _answered(table, earlier)
    call = call.but(players=players_of(table, call))
    table.tell(MoveAwaited(call=call))
    table.put(Consent(id=table.new_id(), pc=call.pc, card=table.card, call=call))


def lapse_requests(table: Table) -> None:
    """Drop every request that has had no yes, without a word. A no and a silence so end alike."""
    for request in table.all(Consent):
        table.drop(request)


def _roll(table: Table, person: Person, call: Call, dice: Faces | None, *, suffered: bool) -> None:
    modifiers = [Modifier(source=call.stat, value=table.get(Sheet, call.pc).build.score(call.stat))]
    modifiers += [Modifier(source="modifier", value=call.modifier)] if call.modifier else []
    modifiers += [Modifier(source="suffered", value=1)] if suffered else []
    roll = MoveRoll(
        id=table.card,
        step=0,
        pc=call.pc,
        call=call,
        dice=throw(table, person, dice),
        typed=bool(dice),
        modifiers=(*modifiers, *wounds_on(table, call.pc, call.move)),
        offers=tuple(offers_for(table, call.pc, call.stat)),
        marks=table.get(Sheet, call.pc).marks,
    )
    table.tell(MoveRolled(roll=table.put(roll)))
    table.end_entry()
    settle_if_decided(table, roll)
