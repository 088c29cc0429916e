"""Declaring a move through a form."""

from dataclasses import replace

from rules.campaign import Campaign
from rules.common.rolls import roller
from rules.haunted.declaring import declare_move
from rules.haunted.long_menus import choice_among
from rules.haunted.rulebook import Move
from rules.haunted.sheet import moves_of
from rules.messages import _
from rules.people import Person, companions, living_npcs
from rules.questions import MAX_OPTIONS, OWN, Blank, Choice, Filled, Option, Question
from rules.refusal import require
from rules.secrets import for_players
from rules.table import Table


def _on_offer(campaign: Campaign, pc: int, *, age_restricted: bool) -> list[Move]:
    return [move for move in moves_of(campaign, pc) if not move.played_as and (age_restricted or not move.adult)]


def move_form(table: Table, pc: int, move_id: str) -> Question:
    """Return the form for one of a PC's moves or, given none, for any."""
    roller(table, pc, None)
    view = for_players(table.untracked)
    moves = _on_offer(view, pc, age_restricted=table.actor.age_restricted)
    move = next((each for each in moves if each.id == move_id), None)
    require(move or not move_id, _("{name} does not have that move.", name=view.get(Person, pc).name))
    people = dict.fromkeys([*companions(view, pc), *reversed(living_npcs(view))])
    options = tuple(Option(f"#{each.id}", each.name) for each in people)[:MAX_OPTIONS]
    label = _("With whom?") if move else _("Aimed at, if anyone")
    target: Choice | Blank = Blank("target" + OWN, label, required=bool(move))
    if options:
        only = tuple(each.value for each in options if move and len(options) == 1)
        target = Choice("target", label, options, least=0, own_words=True, chosen=only, own_label=_("Or someone else"))
    say = Blank("say", move.say if move and move.say else _("What you want, say or do"), required=False)
    if move:
        return Question(move.name, (target, say))
    choice, triggers = choice_among("move", _("Move"), moves), {each.id: each.trigger for each in moves}
    choice = replace(choice, options=tuple(replace(each, note=triggers[each.value]) for each in choice.options))
    return Question(_("Make a move"), (choice, target, say))


def declare_by_form(table: Table, pc: int, move_id: str, filled: Filled) -> None:
    """Play a move from that form."""
    table.act_for(pc)
    keys = ("move", "move" + OWN, "target", "target" + OWN, "say")
    move, move_typed, target, target_typed, say = ("".join(filled.get(key, ())) for key in keys)
    require(move_id or bool(move) != bool(move_typed.strip()), _("Pick one move."))
    require(not (target and target_typed.strip()), _("Pick someone from the list, or type a name, but not both."))
    name = f"#{move_id or move}" if move_id or move else move_typed
    declare_move(table, pc, name, target or (target_typed if target_typed.strip() else None), say)
