"""How many rolls the Wastes takes to reach its ending: `python -m benchmarks.ending [games]`.

Each game is played by the real rules, with ready-made PCs. A random PC rolls Physical or Social, at even odds and with
no amount, and pays for every point: with the nearest Hometown, or with the PC who is closest to them. A lone PC is
given one close NPC, as **Begin** offers.
"""

import sys
from datetime import UTC, datetime
from functools import partial
from random import Random
from statistics import median, quantiles

from data import games
from rules.campaign import Campaign
from rules.common.admin import found
from rules.common.npcs import add_npc
from rules.common.rolls import accept, open_roll_of
from rules.people import living_pcs, lone_pc
from rules.settings import change_setting
from rules.table import Actor, Rule, Table, play
from rules.wastes.ending import progress
from rules.wastes.evening import FITS
from rules.wastes.hometowns import set_hometown
from rules.wastes.roll import SpaceRoll, payers
from rules.wastes.space import declare_space, pay
from rules.wastes.state import Hometown, Stat, social_distance

_GM, _NOW = Actor("1"), datetime(2026, 1, 1, tzinfo=UTC)
_STATS: tuple[Stat, ...] = ("physical", "social")
UPSETS = {
    "One PC rolls before three others join": (1, "", 3, 1),
    "A Hometown at 12 miles, and a fifth PC after ten rolls": (4, "12 miles", 1, 10),
    "A third PC after twenty rolls": (2, "", 1, 20),
}
"""PCs at the start, the distance that one of them types, PCs who come late, and the rolls made before they do."""


def _after(campaign: Campaign, rule: Rule, rng: Random, actor: Actor = _GM) -> Campaign:
    return play(campaign, actor, rule, now=_NOW, die=lambda: rng.randint(1, 6)).campaign


def _joined(campaign: Campaign, count: int, far: str = "") -> Campaign:
    """Return a campaign with more PCs. The last types how far their Hometown is, if that is given."""
    for left in reversed(range(count)):
        player = Actor(str(len(living_pcs(campaign)) + 2))
        campaign = _after(campaign, lambda table: table.game.join_ready_made(table, ""), Random(), player)
        if far and not left:
            name = campaign.all(Hometown)[-1].name
            campaign = _after(campaign, partial(set_hometown, name=name, distance=far), Random())
    return campaign


def set_up(pcs: int, *, one_evening: bool, far: str = "") -> Campaign:
    """Return a campaign that is ready for its first roll."""
    campaign = _after(Campaign.of(games()["wastes"]), lambda table: found(table, "Dust"), rng := Random())
    if one_evening:
        campaign = _after(campaign, lambda table: change_setting(table, "one-evening", "on"), rng)
    campaign = _joined(campaign, pcs, far)
    if pc := lone_pc(campaign):
        campaign = _after(campaign, lambda table: add_npc(table, "Wren", close_to=[pc.id]), rng)
    return campaign


def _roll_and_pay(pc: int, stat: Stat, table: Table) -> None:
    declare_space(table, pc, None, None, stat=stat)
    while isinstance(roll := open_roll_of(table, pc), SpaceRoll):
        if roll.can_pay:
            pay(table, roll.id, roll.step, _cheapest(table, roll))
        else:
            accept(table, roll.id, roll.step)


def _cheapest(campaign: Campaign, roll: SpaceRoll) -> int:
    def distance(payer: int) -> float:
        if town := campaign.find(Hometown, payer):
            return float(town.distance.metres * 2 ** roll.payments.count(payer))
        return social_distance(campaign, roll.pc, payer) + roll.payments.count(payer)

    return min((payer.id for payer in payers(campaign, roll)), key=distance)


def rolls_to_the_ending(campaign: Campaign, seed: int, late: int = 0, after: int = 0) -> int:
    """Play one game, and return how many rolls it took. `late` more PCs join `after` some rolls."""
    rng, rolls = Random(seed), 0
    while rolls < after or not progress(campaign).reached:
        pc = rng.choice(living_pcs(campaign))
        campaign = _after(campaign, partial(_roll_and_pay, pc.id, rng.choice(_STATS)), rng)
        if (rolls := rolls + 1) == after:
            campaign = _joined(campaign, late)
    return rolls


def main(count: int) -> None:
    """Print a table for each length of game and each size of table."""
    print("| Length | PCs | Median rolls | Middle half | `/map` says at the start |\n|---|---|---|---|---|")
    for length, one_evening in (("One evening", True), ("Full length", False)):
        for pcs in FITS:
            start = set_up(pcs, one_evening=one_evening)
            rolls = [rolls_to_the_ending(start, seed) for seed in range(count)]
            low, _, high = quantiles(rolls)
            print(
                f"| {length} | {pcs} | {median(rolls):.0f} | {low:.0f} to {high:.0f} | {progress(start).rolls_left} |"
            )
    print("\n| One evening, upset | Median rolls | Middle half |\n|---|---|---|")
    for name, (pcs, far, late, after) in UPSETS.items():
        start = set_up(pcs, one_evening=True, far=far)
        low, middle, high = quantiles(rolls_to_the_ending(start, seed, late, after) for seed in range(count))
        print(f"| {name} | {middle:.0f} | {low:.0f} to {high:.0f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
