"""The game from an empty server to its second session."""

from rules.campaign import Session
from rules.haunted.sheet import Tie
from tests.play.haunted.playing import Facts, desk, form, make, write


async def test_a_table_plays_from_an_empty_server_to_a_second_session(server):
    gm, ann, ben = server.gm, server.ann, server.ben
    welcome = await gm.do("campaign create", game="haunted", name="Night Bus")
    assert "grief" in welcome
    await make(ann, "Vi")
    await ben.do("join", name="Oz", quick=True)

    await ann.press(await desk(ann, "Take a second Distance"), "Oz")
    tie = {"What are they to you?": "Exes", "A person, place or thing you share": "A dog"}
    await form(ann, await desk(ann, "Your tie to Oz"), "Your tie to Oz", tie)
    await ann.choose(await desk(ann, "Write a Distance with Oz"), "I loved Oz once.")
    await write(ann, "Oz", "He kept the key.")
    assert (Facts(server, "Vi").distance("Oz"), Facts(server, "Oz").distance("Vi")) == (2, 1)
    assert server.stored().get(Tie, server.id_of("Vi")).shared == "A dog"
    assert "Session 1" in await gm.do("session start")
    assert Facts(server, "Vi").distance("Oz") == 2

    server.load(2, 3)
    card = await ann.do("share-space", with_="Oz", how="Drying dishes")
    assert all(words in card for words in ("🎲 2 + 3", "+1 Steady", "6 · Miss", "Oz can Help at −1: 42%"))
    server.load(4, 4)
    await ben.press(card, "Help")
    assert all(
        words in card
        for words in ("4 + 4, −1 Distance = 7", "6 · Weak hit, raised from a miss", "Vi’s Distance with Oz: 2 → 1")
    )
    await ann.press(card, "He kept the key.")
    assert "~~He kept the key.~~" in card
    assert Facts(server, "Vi").sentences("Oz") == ["I loved ___ once."]

    assert "Satisfaction: 0 → 1" in await ben.do("satisfaction", why="Refused a lift")
    server.load(3, 4)
    card = await ben.do("roll smart")
    assert "9 · Weak hit" in card
    await form(ben, card, "Rely on yourself", {"Who is nearby?": ["Vi"]})
    assert all(
        words in card
        for words in ("9 · Strong hit, raised from a weak hit", "Satisfaction: 1 → 0", "Oz’s Distance with Vi: 1 → 2")
    )
    await ben.do("satisfaction")
    await gm.do("session end")

    await server.restart()
    second = await gm.do("session start", jump="three weeks")
    assert all(words in second for words in ("Session 2", "three weeks", "with Oz: 1 → 2", "with Vi: 2 → 3"))
    vi, oz = Facts(server, "Vi"), Facts(server, "Oz")
    assert (vi.sentences("Oz"), oz.distance("Vi"), oz.sheet.satisfaction) == (["I loved ___ once.", ""], 3, 1)
    assert server.stored().one(Session).number == 2
    both_ways = await ann.do("distance", who="Vi", with_="Oz")
    assert all(words in both_ways for words in ("Vi with Oz: 2", "I loved Oz once.", "Oz with Vi: 3"))


async def test_the_time_jump_takes_in_the_away_and_leaves_out_the_gone(haunted):
    await haunted.gm.do("session start")
    await haunted.ben.do("character away")
    await haunted.cat.press(await haunted.cat.do("character retire"), "Retire Ines")
    await haunted.gm.do("session end")
    await haunted.gm.do("session start", jump="40 years")
    mara = Facts(haunted, "Mara")
    assert (mara.distance("Theo"), Facts(haunted, "Theo").distance("Mara"), mara.distance("Ines")) == (2, 2, 1)


async def test_two_confirmations_of_a_start_jump_once(haunted):
    await haunted.gm.do("session start")
    first, second = await haunted.gm.do("session start"), await haunted.gm.do("session start")
    await haunted.gm.press(first, "Start session 2")
    await haunted.gm.refused(haunted.gm.press(second, "Start session 2"), "has started since")
    assert Facts(haunted, "Mara").distance("Theo") == 2


async def test_play_before_the_first_start_may_be_called_session_one_and_has_no_jump(haunted):
    await haunted.ann.do("roll steady", dice="6 6")
    await haunted.gm.press(await haunted.gm.do("session start"), "Session 1")
    assert (haunted.stored().one(Session).number, Facts(haunted, "Mara").distance("Theo")) == (1, 1)


async def test_a_newcomer_owes_no_past_time_jumps(haunted):
    for _ in range(3):
        await haunted.gm.do("session start")
        await haunted.gm.do("session end")
    await haunted.user("dee").do("join", name="Vi", quick=True)
    mara = Facts(haunted, "Mara")
    assert (mara.distance("Theo"), mara.distance("Vi"), Facts(haunted, "Vi").distance("Mara")) == (3, 1, 1)
