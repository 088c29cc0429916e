import pytest

from rules.common.corrections import corrections
from rules.people import Person
from tests.play.haunted.playing import house_rule, pick
from tests.play.quiet.counting import link, pings
from tests.play.story.telling import answer, thread


def part_for(user, post):
    (line,) = [line for line in post.text.splitlines() if f"<@{user.id}> " in line and not line.endswith(">")]
    return line.rpartition("> ")[2]


async def test_with_three_payers_each_is_pinged_with_their_own_price(wastes):
    await wastes.gm.do("npc add", name="Rook")
    dee = wastes.user("dee")
    await dee.do("join", name="Dray", quick=True)
    card = await wastes.ann.do("create-space", amount="2", target="Rook", dice="6 1")
    for name in ("Bram", "Cinder", "Dray"):
        await pick(wastes.ann, card, next(label for label in (*card.buttons, *card.options) if name in label))
    if "Accept" in card.buttons:
        await wastes.ann.press(card, "Accept")
    told = wastes.posts()[-1]
    for user, name in ((wastes.ben, "Bram"), (wastes.cat, "Cinder"), (dee, "Dray")):
        assert part_for(user, told).startswith(f"Ash and {name}: 2 → 3")


async def manipulate(server):
    card = await server.ann.do("move", name="Manipulate", target="Theo", say="Lend me the van", dice="3 4")
    assert "Weak hit" in card
    await server.ann.press(card, "Accept")
    return card


async def test_a_target_is_told_what_was_asked_of_them(haunted):
    await manipulate(haunted)
    told = haunted.posts()[-1]
    assert told.pings == {haunted.ben.id}
    assert all(words in told for words in ("weak hit", "Lend me the van", "You get something near it"))


@pytest.mark.parametrize("dice", ["6 6", "3 4"])
async def test_whoever_is_told_a_truth_is_pinged_once(haunted, dice):
    start = len(haunted.posts())
    card = await haunted.ann.do("move", name="Speak Truth", target="Theo", dice=dice)
    if "Accept" in card.buttons:
        await haunted.ann.press(card, "Accept")
    assert len(pings(haunted, haunted.ben, start)) == 1
    posted = len(haunted.posts())
    await haunted.ann.choose(card, *card.options[: 2 if dice == "6 6" else 1])
    assert ("Mara chooses" in card, len(haunted.posts())) == (True, posted)


async def test_a_roller_who_is_helped_is_not_told_their_own_words(haunted):
    card = await haunted.ann.do("share-space", with_="Theo", how="One earbud each", dice="1 1")
    haunted.load(6, 6)
    told = (await haunted.cat.press(card, "Help")).last
    assert (told.pings, "settled as a weak hit" in told, "earbud" in told) == ({haunted.ann.id}, True, False)


async def test_a_player_who_is_asked_by_post_is_pinged_once(haunted):
    await house_rule(haunted, "by-post")
    start = len(haunted.posts())
    card = await manipulate(haunted)
    await haunted.cat.do("pending")
    await answer(haunted.ben, card, "My pride.")
    (told,) = pings(haunted, haunted.ben, start)
    assert "What has it cost you" in told


async def test_those_who_were_pinged_hear_of_a_reopening_and_of_an_undo(wastes):
    card = await wastes.ann.do("create-space", amount="2", target="Bram", dice="6 1")
    await wastes.ann.press(card, "Accept")
    told = (await wastes.ann.press(card, "Reopen")).last
    assert (told.pings, "no longer stands:\nAsh and Bram: 2 → 8" in told) == ({wastes.ben.id}, True)
    await wastes.gm.do("gm distance", who="Bram", with_="Cinder", value=5)
    assert (await wastes.gm.do("gm undo")).pings == {wastes.ben.id, wastes.cat.id}


async def test_a_gm_who_was_asked_hears_that_the_question_is_gone(haunted):
    await house_rule(haunted, "by-post")
    card = await haunted.ann.do("roll smart", dice="1 1")
    assert (await haunted.ann.press(card, "Accept")).last.pings == {haunted.gm.id}
    told = (await haunted.ann.press(card, "Reopen")).last
    assert (told.pings, "needs no answer" in told) == ({haunted.gm.id}, True)


async def test_setting_a_distance_to_what_it_is_is_refused(wastes):
    await wastes.gm.refused(wastes.gm.do("gm distance", who="Ash", with_="Bram", value=2), "already")
    await wastes.gm.refused(wastes.gm.do("gm hometown", name="Saltwell", distance="50 miles"), "already")


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_no_correction_that_is_sent_back_as_it_came_is_logged(server, game):
    await server.begin(game)
    await server.gm.do("npc add", name="Rook")
    await server.gm.do("gm note", text="Rook lies.")
    await server.gm.do("session start")
    campaign, log, tried = server.stored(), server.rows("SELECT * FROM log"), 0
    for subject in (None, *campaign.all(Person)[::3]):
        for edit in corrections(campaign, subject.id if subject else 0):
            parts = edit.question.parts[:-1]
            if parts and all(getattr(part, "value", "") or any(getattr(part, "chosen", ())) for part in parts):
                whose = {"who": subject.name} if subject else {}
                await server.gm.fill(await server.gm.do("gm correct", what=str(edit.name), **whose))
                assert server.rows("SELECT * FROM log") == log, edit.name
                tried += 1
    assert tried >= 6


@pytest.mark.parametrize("restart", [False, True])
async def test_after_two_helps_by_command_every_copy_is_current_or_says_where_the_roll_is(haunted, restart):
    own = await haunted.ann.do("roll smart", dice="1 1")
    first = await haunted.ben.do("move", name="Help", dice="1 1")
    if restart:
        await haunted.restart()
    second = await haunted.cat.do("move", name="Help", dice="4 4")
    assert "Weak hit, raised from a miss" in own
    assert (own.message.embeds, own.buttons) == (second.message.embeds, second.buttons)
    assert (link(haunted, own) in first, first.buttons) == (True, [])


async def test_a_copy_in_another_thread_is_kept_current_and_never_linked_to(haunted):
    own = await haunted.ann.do("roll smart", dice="1 1")
    aside = await thread(haunted, "aside", private=True)
    inside = (await haunted.ann.at(aside).do("pending")).last
    for _ in range(3):
        await haunted.ann.do("pending")
    await haunted.ann.press(own, "Accept")
    assert "Reopen" in inside.buttons
    assert not [post for post in haunted.posts() if str(aside.id) in post or "Accept" in post.buttons]
