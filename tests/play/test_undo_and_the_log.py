from rules.campaign import Session
from rules.common.prompts import Prompt
from rules.common.rolls import OpenRoll
from rules.common.undo import REACH
from rules.haunted.distances import gap_between
from rules.wastes.state import social_distance
from tests.play.haunted.playing import every_page


def apart(server, one, other):
    return social_distance(server.stored(), server.id_of(one), server.id_of(other))


async def test_undoing_a_settlement_reopens_the_roll_and_only_a_gm_takes_back_the_dice(wastes):
    card = await wastes.ann.do("create-space", amount="3", target="Bram", dice="2 2")
    undone = await wastes.ann.do("undo")
    assert "Ash and Bram: 2 → 5" in undone
    assert "Accept" in card.buttons
    assert [roll.dice for roll in wastes.stored().all(OpenRoll)] == [(2, 2)]
    assert apart(wastes, "Ash", "Bram") == 2
    await wastes.ann.refused(wastes.ann.do("undo"), "Only a GM can take back dice")
    await wastes.gm.do("gm undo")
    assert not wastes.stored().all(OpenRoll)
    assert card.buttons == []


async def test_an_undo_is_refused_by_naming_the_later_action_that_depends_on_it(wastes):
    card = await wastes.ann.do("create-space", amount="3", target="Bram", dice="2 2")
    await wastes.ben.do("create-space", amount="1", target="Ash", dice="2 2")
    for attempt in (wastes.ann.do("undo"), wastes.ann.press(card, "Reopen")):
        later, wanted = (await wastes.ann.refused(attempt, "A later action")).text.split("What you were taking back")
        assert ("Bram and Ash: 5 → 6" in later, "Ash and Bram: 2 → 5" in wanted) == (True, True)


async def test_an_unrelated_later_action_does_not_stand_in_the_way(wastes):
    await wastes.ann.do("create-space", amount="3", target="Bram", dice="2 2")
    await wastes.ben.do("create-space", amount="1", target="Cinder", dice="2 2")
    await wastes.ann.do("undo")
    assert (apart(wastes, "Ash", "Bram"), apart(wastes, "Bram", "Cinder")) == (2, 3)


async def test_a_roll_is_not_reopened_beside_another_open_one(wastes):
    first = await wastes.ann.do("roll physical", dice="2 2")
    await wastes.ann.do("roll physical", dice="6 1")
    assert "6 − 1" in await wastes.ann.refused(wastes.ann.press(first, "Reopen"), "another open roll")


async def test_a_gm_takes_back_a_time_jump_with_all_its_distances_and_prompts(haunted):
    await haunted.gm.do("session start")
    await haunted.gm.do("session end")
    prompts = haunted.stored().all(Prompt)
    await haunted.gm.do("session start", jump="three weeks")
    assert "three weeks" in await haunted.gm.do("gm undo")
    stored = haunted.stored()
    assert stored.one(Session).number == 1
    assert gap_between(stored, haunted.id_of("Mara"), haunted.id_of("Theo")).count == 1
    assert stored.all(Prompt) == prompts


async def test_gm_undo_goes_newest_first_and_says_where_it_stops(wastes):
    for value in range(3, REACH + 4):
        await wastes.gm.do("gm distance", who="Ash", with_="Bram", value=value)
    assert wastes.rows("SELECT count(*) FROM reversals") == [(REACH,)]
    for _ in range(REACH):
        await wastes.gm.do("gm undo")
    assert apart(wastes, "Ash", "Bram") == 3
    await wastes.gm.refused(wastes.gm.do("gm undo"), "reaches back 200 actions")


async def test_the_log_traces_each_change_and_filters_by_person_and_session(wastes):
    await wastes.gm.do("session start")
    await wastes.gm.do("gm distance", who="Ash", with_="Bram", value=7, why="The quarrel")
    await wastes.gm.do("session end")
    await wastes.gm.do("session start")
    await wastes.cat.do("create-space", amount="1", target="Bram", dice="1 1")
    await wastes.cat.do("undo")
    log = await wastes.ann.do("log")
    assert "· the GM\nAsh and Bram: 2 → 7" in log
    assert "The quarrel" in log
    assert "undone" in log
    assert "Cinder and Bram" not in await wastes.ann.do("log", who="Ash")
    assert "The quarrel" not in await wastes.ann.do("log", session=2)
    assert "Dust began" in await wastes.ann.press(log, "Older")
    await wastes.ann.refused(wastes.ann.do("log", session=3), "no such session")


async def test_a_recap_gives_net_changes_and_leaves_out_what_was_undone(wastes):
    for _ in range(2):
        await wastes.ann.do("create-space", amount="2", target="Bram", dice="1 1")
    await wastes.ben.do("create-space", amount="1", target="Ash", dice="1 1")
    await wastes.cat.do("create-space", amount="1", target="Ash", dice="1 1")
    await wastes.cat.do("undo")
    recap = "\n".join(await every_page(wastes.ann, await wastes.ann.do("recap")))
    assert "3 rolls" in recap
    assert "Bram and Ash: 2 → 7" in recap
    assert "Cinder and Ash: " not in recap


async def test_pending_names_who_is_waited_for_and_brings_down_only_ones_own_card(wastes):
    await wastes.ann.do("roll physical", dice="6 1")
    await wastes.ben.do("roll physical", dice="6 1")
    pending = await wastes.ben.do("pending")
    assert "Ash has an open roll" in pending
    assert [seen.text.splitlines()[0] for seen in pending.followups] == ["Bram · Physical space"]


async def test_undo_asks_before_reaching_past_an_action_that_it_does_not_touch(wastes):
    await wastes.gm.do("gm distance", who="Ash", with_="Bram", value=7)
    await wastes.gm.do("campaign rename", name="Oops")
    for command in ("undo", "gm undo"):
        asking = await wastes.gm.refused(wastes.gm.do(command), "undo does not touch")
    assert "Dust is now called Oops" in asking
    assert "Ash and Bram: 2 → 7" in asking
    await wastes.gm.press(asking, asking.buttons[0])
    assert apart(wastes, "Ash", "Bram") == 2


async def test_a_roll_is_not_reopened_after_the_ending(wastes):
    card = await wastes.ann.do("create-space", amount="3", target="Bram", dice="2 2")
    await wastes.gm.press(await wastes.gm.do("gm ending"), "End it anyway")
    await wastes.ann.refused(wastes.ann.press(card, "Reopen"), "ended")
