from functools import partial

from bot.examples.sitting import GM, Sitting
from bot.store.rows import read_reversal, reversal_body
from rules.campaign import Session
from rules.common.sessions import start_session
from rules.common.undo import undo_latest
from rules.haunted.distances import Gap, WriteDistance, write_distance
from rules.log import Step
from rules.table import Actor, play
from tests.random_play import NOW


def after_jumps(count):
    sitting = Sitting.begin("haunted")
    for nth, name in enumerate(("Ash", "Bram", "Cora")):
        sitting.do(str(100 + nth), partial(sitting.campaign.game.join_ready_made, name=name))
    for _ in range(count + 1):
        sitting.next_session()
    return sitting.campaign


def by_the_gm(campaign, rule):
    return play(campaign, Actor(GM), rule, now=NOW, die=lambda: 1)


def jump(table):
    start_session(table, after=table.one(Session).number)


def undone_from_its_rows(outcome):
    game = outcome.campaign.game
    steps = [Step(each.entry, read_reversal(game, reversal_body(game, each.reversal))) for each in outcome.steps]
    return by_the_gm(outcome.campaign, lambda table: undo_latest(table, steps)).campaign


def test_a_time_jumps_reversal_holds_none_of_the_distances_from_before():
    before = after_jumps(20)
    outcome = by_the_gm(before, jump)
    (step,) = outcome.steps
    assert [each.distances for each in step.reversal.restore.values() if isinstance(each, Gap)] == [()] * 6
    after = undone_from_its_rows(outcome)
    assert after.all(Gap) == before.all(Gap)
    assert after.all(WriteDistance) == before.all(WriteDistance)


def test_writing_a_distance_in_the_middle_is_undone_exactly():
    before = after_jumps(6)
    gap = before.all(Gap)[0]
    outcome = by_the_gm(
        before, lambda table: write_distance(table, gap, gap.distances[3].id, table.stamp("You never wrote back."))
    )
    assert outcome.steps[0].reversal.restore[gap.address].distances == gap.distances[3:]
    assert undone_from_its_rows(outcome).all(Gap) == before.all(Gap)
