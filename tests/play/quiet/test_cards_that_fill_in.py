from rules.common.prompts import waiting
from rules.wastes.state import pc_pairs
from tests.play.haunted.playing import Facts, form, settled, write
from tests.play.quiet.counting import answer_everything, pings, titled
from tests.play.story.telling import recap, thread


async def test_wastes_set_up_for_four_takes_six_messages_and_no_command_after_joining(wastes):
    dee = wastes.user("dee")
    await dee.do("join", name="Dray", quick=True)
    card = titled(wastes, "Setting up")
    await form(
        wastes.ann, card, "Starting distances", {"Ash and Bram": "1", "Ash and Cinder": "3", "Ash and Dray": "4"}
    )
    assert "otherwise: Bram and Cinder, Bram and Dray, Cinder and Dray" in card
    await form(wastes.ben, card, "Starting distances", {"Bram and Cinder": "4", "Bram and Dray": "2"})
    await form(dee, wastes.posts()[-1], "Starting distances", {"Dray and Cinder": "1"})
    assert [n for *_, n in pc_pairs(wastes.stored())] == [1, 3, 4, 4, 2, 1]
    assert (len(wastes.posts()), [post.pings for post in wastes.posts() if post.pings]) == (6, [])
    assert all(line in card for line in ("Ash and Dray: 2 → 4", "Dray and Cinder: 2 → 1"))
    assert not any("Starting distances" in post.buttons for post in (card, wastes.posts()[-1]))


async def test_a_distance_that_the_other_player_picked_meanwhile_is_not_overwritten(wastes):
    card = titled(wastes, "Setting up")
    late = await wastes.ben.press(card, "Starting distances")
    await form(wastes.ann, card, "Starting distances", {"Ash and Bram": "1"})
    await wastes.ben.refused(wastes.ben.fill(late, {"Bram and Ash": "4", "Bram and Cinder": "3"}), "already set")
    stranger = wastes.user("dee")
    await stranger.refused(stranger.press(card, "Starting distances"), "no starting distance")


async def test_a_newcomer_to_a_game_in_play_fills_in_their_own_card(wastes):
    await wastes.ann.do("roll social", dice="1 1")
    dee = wastes.user("dee")
    joined = await dee.do("join", name="Dray", quick=True)
    await form(dee, joined, "Starting distances", {"Dray and Ash": "4"})
    assert "Dray and Ash: 2 → 4" in joined


async def test_haunted_set_up_for_three_takes_five_messages(haunted):
    card = titled(haunted, "Setting up")
    assert await answer_everything(haunted.ann, "Ann’s") == 5
    assert "To answer, when you like: Theo (4), Ines (4)" in card
    await haunted.restart()
    for player in (haunted.ben, haunted.cat):
        await answer_everything(player, "Theirs")
    assert (len(haunted.posts()), waiting(haunted.stored())) == (5, [])
    assert (card.text.count("writes of"), card.text.count("A dog"), "To answer" in card) == (9, 3, False)


async def test_a_time_jump_for_four_takes_one_message_and_the_recap_tells_each_answer_in_its_turn(haunted):
    players = haunted.ann, haunted.ben, haunted.cat, haunted.user("dee")
    await players[3].do("join", name="Vi", quick=True)
    for player in players:
        await answer_everything(player, "Early")
    await haunted.gm.do("session start")
    await haunted.gm.do("session end")
    before = len(haunted.posts())
    card = await haunted.gm.do("session start", jump="a year")
    assert card.pings == {each.id for each in players}
    for player in players[:3]:
        await answer_everything(player, "Later")
    assert ("To answer" in card, "Vi · Write a Distance with Mara" in card) == (False, True)
    await haunted.ann.do("say", text="Well?")
    await answer_everything(players[3], "Last")
    assert (len(haunted.posts()) - before - 1, card.text.count("writes of")) == (1, 12)
    story = await recap(haunted.ann, session=2)
    assert story.index("Later 3.") < story.index("Well?") < story.index("Last 1.")
    assert ("Early" in story, (await recap(haunted.ann, session=1)).count("Early")) == (False, 16)


async def test_an_answer_given_in_a_private_thread_stays_off_the_shared_card(haunted):
    aside = await thread(haunted, "aside", private=True)
    await write(haunted.ann.at(aside), "Theo", "He hid the key.")
    assert "He hid the key." in haunted.posts(aside)[-1]
    assert not [post for post in haunted.posts() if "hid the key" in post]


async def test_a_player_who_is_away_is_never_pinged_and_catches_up_in_one_form(haunted):
    await answer_everything(haunted.ben, "Early")
    await haunted.gm.do("session start")
    await haunted.ben.do("character away")
    start = len(haunted.posts())
    for _ in range(5):
        await haunted.gm.do("session end")
        assert (await haunted.gm.do("session start", jump="a year")).pings == {haunted.ann.id, haunted.cat.id}
    await haunted.gm.do("gm distance", who="Theo", with_="Ines", value=7)
    assert (pings(haunted, haunted.ben, start), "Theo has" in await haunted.ann.do("pending")) == ([], False)
    back = await haunted.ben.do("character back")
    assert all(words in back for words in ("7 with Mara", "7 with Ines"))
    assert "Theo has 1 to answer" in await haunted.ann.do("pending")
    await form(haunted.ben, back, "Catch up", {"With Mara": "She moved house."})
    assert ("She moved house." in back, "Theo has" in await haunted.ann.do("pending")) == (True, False)
    await write(haunted.ben, "Ines", "I forgot to write.")
    theo = Facts(haunted, "Theo")
    assert (theo.distance("Mara"), "I forgot to write." in theo.sentences("Ines")) == (7, True)


async def test_ending_and_starting_a_session_say_what_is_left_and_offer_to_clear_old_bonuses(haunted):
    await haunted.gm.do("session start")
    for name, text, kind in (("Mara", "Luck", "Ongoing"), ("Mara", "A quilt", "A work"), ("Theo", "Nerve", "Forward")):
        correction = await haunted.gm.do("gm correct", who=name, what="Add a bonus")
        await haunted.gm.fill(correction, {"For what?": text, "Kind": kind})
    roll = await haunted.cat.do("roll smart", dice="2 2")
    ended = (await haunted.gm.do("session end")).last
    assert all(words in ended for words in ("still open: Ines’s", "Help harder"))
    assert "stale" not in ended
    card = await haunted.gm.do("session start", jump="a year")
    assert all(words in card for words in ("still open: Ines’s", "has made Help harder", "Mara (1), Theo (1)"))
    count = len(haunted.posts())
    mine = await haunted.ann.press(card, "Clear old bonuses")
    assert mine.options == ["Luck"]
    await haunted.ann.press(mine, "Clear all 1")
    assert ("stale: Theo (1)" in card, len(haunted.posts())) == (True, count)
    await haunted.gm.choose(await haunted.gm.press(card, "Clear old bonuses"), "Nerve")
    await haunted.cat.press(roll, "Accept")
    assert ("still open" in card, "Clear old bonuses" in card.buttons) == (False, False)
    assert "A quilt" in await haunted.ann.do("sheet")


async def test_a_session_that_leaves_nothing_says_nothing_of_it(haunted):
    await haunted.gm.do("session start")
    await settled(haunted.ann, "roll smart", dice="2 2")
    assert len((await haunted.gm.do("session end")).all) == 1
