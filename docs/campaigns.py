"""Campaigns of any size, played through the real rules with seeded dice and choices, to draw and to measure."""

from collections.abc import Sequence
from functools import partial

from bot.examples.sitting import GM, Sitting
from rules.common.npcs import add_npc
from rules.common.prompts import answer, waiting
from rules.common.rolls import open_roll_of
from rules.haunted.declaring import declare_move
from rules.haunted.open_rolls import help_roll
from rules.haunted.roll import MoveRoll
from rules.haunted.satisfaction import claim_satisfaction
from rules.people import Person, living_npcs, living_pcs, other_pcs
from rules.questions import Choice
from rules.wastes.hometowns import set_hometown
from rules.wastes.roll import SpaceRoll, payers
from rules.wastes.space import declare_space, pay
from rules.wastes.travellers import join

__all__ = ["GM", "Sitting", "create_space", "haunted", "make_a_move", "wastes"]


def wastes(
    party: Sequence[tuple[str, str, str]],
    rolls: int,
    *,
    npcs: Sequence[tuple[str, int]] = (),
    towns: Sequence[str] = (),
    a_session: int = 10,
    seed: int = 0,
) -> Sitting:
    """Play the Wastes. Each of the party is a name, a Hometown and its distance; each NPC a name and a distance."""
    sitting = Sitting.begin("wastes", seed=seed)
    for nth, (name, home, far) in enumerate(party):
        form = {"name": [name], "stat": [("physical", "social")[nth % 2]], "home": [home], "far": [far]}
        sitting.do(str(100 + nth), partial(join, filled=form))
    for name in towns:
        sitting.do(GM, partial(set_hometown, name=name, distance="50 miles"))
    for name, distance in npcs:
        sitting.do(GM, partial(add_npc, name=name, distance=distance))
    for nth in range(rolls):
        if nth % a_session == 0:
            sitting.next_session()
        create_space(sitting, sitting.chance.choice(living_pcs(sitting.campaign)))
    return sitting


def create_space(sitting: Sitting, pc: Person) -> None:
    """Roll, and pay for every point."""
    others = living_npcs(sitting.campaign) or other_pcs(sitting.campaign, pc.id)
    social = others and sitting.chance.random() < 0.4
    amount, target = ("1", f"#{sitting.chance.choice(others).id}") if social else ("16 feet", "the raiders")
    sitting.do(pc.player, lambda table: declare_space(table, pc.id, amount, target))
    while isinstance(roll := open_roll_of(sitting.campaign, pc.id), SpaceRoll) and roll.can_pay:
        payer = sitting.chance.choice([each.id for each in payers(sitting.campaign, roll)])
        sitting.do(pc.player, partial(pay, roll_id=roll.id, step=roll.step, payer=payer))
    sitting.settle(pc)


def haunted(party: Sequence[str], rolls: int, *, a_session: int = 10, seed: int = 0) -> Sitting:
    """Play the Haunted Everyday."""
    sitting = Sitting.begin("haunted", seed=seed)
    for nth, name in enumerate(party):
        sitting.do(str(100 + nth), partial(sitting.campaign.game.join_ready_made, name=name))
    for nth in range(rolls):
        if nth % a_session == 0:
            sitting.next_session()
        make_a_move(sitting, sitting.chance.choice(living_pcs(sitting.campaign)))
    return sitting


def make_a_move(sitting: Sitting, pc: Person) -> None:
    """Share space for the most part, and now and then suffer or find Satisfaction."""
    chance, others = sitting.chance, other_pcs(sitting.campaign, pc.id)
    if chance.random() < 0.25:
        sitting.do(pc.player, lambda table: claim_satisfaction(table, pc.id))
    move, target = ("Share Space", f"#{chance.choice(others).id}") if chance.random() < 0.85 else ("Suffer", None)
    sitting.do(pc.player, lambda table: declare_move(table, pc.id, move, target))
    if isinstance(roll := open_roll_of(sitting.campaign, pc.id), MoveRoll) and roll.can_rise:
        helper = chance.choice(others)
        sitting.do(helper.player, lambda table: help_roll(table, roll.id, roll.step, helper.id))
    sitting.settle(pc)
    for prompt in waiting(sitting.campaign) if move == "Suffer" else ():
        parts = prompt.question(sitting.campaign).parts
        if {part.key for part in parts} == {"move", "wound"}:
            form = {p.key: [p.options[0].value if isinstance(p, Choice) else "A bad night"] for p in parts}
            sitting.do(pc.player, partial(answer, prompt_id=prompt.id, filled=form))
