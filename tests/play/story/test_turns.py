"""Handing the turn on, and catching up."""

import pytest

from rules.common.turns import Turn
from tests.play.haunted.playing import form, house_rule, settled
from tests.play.quiet.counting import days_later, pings
from tests.play.story.telling import chat, keep, thread


def turns(server):
    return [("GM" if each.to_gm else each.pc) for each in server.stored().all(Turn)]


@pytest.fixture
async def post(wastes):
    await house_rule(wastes, "by-post")
    return wastes


async def knock(server, to="Ash", user=None):
    return await (user or server.gm).do("say", text="Something knocks. What do you do?", to=to)


async def test_a_handed_turn_pings_once_waits_through_a_restart_and_comes_back_with_the_reply(post):
    await house_rule(post, "nudge-after", "1")
    card = await knock(post)
    assert (card.pings, "Over to Ash." in card) == ({post.ann.id}, True)
    await post.restart()
    assert "Ash has the turn" in await post.ben.do("pending")
    assert "It is your turn" in await post.ann.do("help")
    before = len(post.posts())
    await days_later(post, 2)
    await days_later(post, 3)
    assert len(pings(post, post.ann, before)) == 1
    await post.ben.do("say", text="I wait.")
    await form(post.ann, card, "Reply", {"What you say or do": "I open it."})
    assert (turns(post), post.posts()[-1].pings, "Pass" in card.buttons) == (["GM"], {post.gm.id}, False)
    await post.gm.do("say", text="It is a goat.")
    assert not turns(post)


@pytest.mark.parametrize("how", ["roll", "keep", "pass", "scene"])
async def test_a_turn_clears_when_it_is_taken(post, how):
    earlier = await chat(post.ann, "Before.")
    card = await knock(post)
    await keep(post.ann, earlier)
    await post.ann.at(await thread(post, "elsewhere")).do("say", text="Not here.")
    await post.ben.refused(post.ben.press(card, "Pass"), "Ash’s player or a GM")
    assert turns(post)
    posts = len(post.posts())
    if how == "roll":
        await post.ann.do("roll physical", dice="1 1")
    elif how == "keep":
        await keep(post.ann, await chat(post.ann, "I hide."))
    elif how == "scene":
        await post.gm.do("scene", title="Later")
    else:
        await post.ann.press(card, "Pass")
        assert ("Ash passes." in card, len(post.posts())) == (True, posts)
    assert not turns(post)


async def test_everyone_is_each_active_pc_and_nobody_waits_for_one_who_is_away(post):
    await post.cat.do("character away")
    assert (await knock(post, "everyone")).pings == {post.ann.id, post.ben.id}
    assert (await knock(post, "Cinder")).pings == set()
    assert "Cinder" not in (await post.ann.do("pending")).text.partition("Latest")[0]
    await post.cat.do("character back")
    assert "Cinder has the turn" in await post.ann.do("pending")


async def test_a_turn_in_a_private_thread_shows_none_of_its_words_outside(post):
    aside = await thread(post, "aside", private=True)
    await knock(post, user=post.gm.at(aside))
    assert "Ash has the turn" in await post.ben.do("pending")
    assert f"in <#{aside.id}>" in await post.ann.do("help")
    assert not [each for each in post.posts() if "knocks" in each]
    assert "knocks" not in await post.ben.press(await post.ben.do("help"), "Previously")
    await post.ann.at(aside).do("say", text="Who is it?")
    assert not turns(post)


async def test_a_pause_keeps_the_turn_and_reminds_nobody(post):
    await house_rule(post, "nudge-after", "1")
    card = await knock(post)
    await post.ben.press(await post.ben.do("help"), "Pause")
    before = len(post.posts())
    await days_later(post, 2)
    await post.ann.refused(post.ann.press(card, "Reply"), "paused")
    assert (pings(post, post.ann, before), len(turns(post))) == ([], 1)


async def test_at_a_live_table_a_turn_is_only_said(wastes):
    card = await knock(wastes)
    assert (card.pings, turns(wastes), card.buttons) == (set(), [], ["Reply", "Edit or remove"])


async def test_previously_has_the_scene_its_last_beats_what_changed_and_what_is_open(post):
    await post.gm.do("scene", title="The Well", about="It is dry.")
    await post.ann.do("say", text="I climb down.")
    for nth in range(120):
        await post.gm.do("say", text=f"Drip {nth}.")
    await settled(post.ben, "create-space", amount="2", target="Ash", dice="3 3")
    await settled(post.ben, "create-space", amount="2", target="Cinder", dice="3 3")
    await knock(post)
    card = await post.ann.press(await post.ann.do("help"), "Previously")
    assert card.private
    assert all(
        words in card for words in ("The Well", "It is dry.", "Drip 119.", "Something knocks", "It is your turn")
    )
    changes = card.text.partition("Since you last acted")[2]
    assert ("Bram and Ash: 2 → 4" in changes, "Cinder" in changes, "Drip 100." in card) == (True, False, False)


async def test_with_no_gm_any_other_player_takes_the_gms_turn(post):
    await house_rule(post, "no-gm")
    await knock(post, "the GM", post.ann)
    await post.ann.do("say", text="Well?")
    assert turns(post) == ["GM"]
    await post.ben.do("say", text="It is a goat.")
    assert turns(post) == []
