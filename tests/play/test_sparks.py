"""A table with nothing prepared: sparks, close NPCs, no GM, and an ending with words."""

import pytest

from data import games, guide
from rules.common.sessions import Ending
from rules.people import living_npcs
from tests.play.haunted.playing import Facts, correct, form, house_rule, settled, write
from tests.play.story.telling import answer, exported, recap, thread
from tests.play.wastes.test_the_roll_card import apart
from tests.simulated.walking import files_of

GAMES = ("wastes", "haunted")
PACK = """
[sparks.geese]
kind = "twist"
uses = "{uses}"
text = "Geese close in on {{pc}} and {{other}}."
"""


async def pack(gm, text):
    return await gm.do("homebrew import", file=("pack.toml", text.encode()))


async def until(user, words, kind="twist"):
    """Deal until a spark has some words in it."""
    card = await user.do("spark", kind=kind)
    for _ in range(60):
        if words in card:
            return card
        await user.press(card, "Another")
    raise AssertionError(f"no spark has {words}")


@pytest.mark.parametrize("game", GAMES)
async def test_three_taps_and_no_typing_open_a_titled_scene(server, game):
    gm, taps = server.gm, []
    first = await gm.do("campaign create", game=game, name="Dust")
    assert guide(game).premise in first
    for player in (server.ann, server.ben):
        assert "Wants " in await player.press(first, "Ready-made PC")
    taps.append(await gm.press(first, "Begin"))
    spark = taps[-1].last
    title, text, *_ = spark.text.splitlines()
    assert spark.private
    taps.append(await gm.press(spark, "Use it"))
    taps.append(await gm.fill(taps[-1]))
    assert (len(taps), server.posts()[-1].text.splitlines()[:2]) == (3, [title, text])
    assert text in await recap(server.ann)
    assert "A twist" in await gm.do("spark")
    assert guide(game).premise in await server.ann.do("rules")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("alone", [True, False])
async def test_one_player_reaches_the_book_with_distances_that_move(server, game, alone):
    gm = server.gm
    player = gm if alone else server.ann
    first = await gm.do("campaign create", game=game, name="Dust")
    await gm.press(first, "No GM" if alone else "With a GM")
    await player.press(first, "Ready-made PC")
    begun = await gm.press(first, "Begin")
    assert "Someone close" in begun.buttons
    await form(gm, begun.last, "Use it")
    assert "Someone close" not in begun.buttons
    await form(gm, await gm.press(begun, "Spark"), "Use it")
    (close,) = living_npcs(server.stored())
    if game == "wastes":
        start = apart(server, "Ash", close.name)
        card = await player.do("roll social", dice="6 1")
        await player.press(card, f"Pay: {close.name}")
        await player.press(card, "Accept")
        await gm.press(await gm.do("gm ending"), "End it anyway")
        moved = f"Ash and {close.name}: {start} → {start + 1}"
    else:
        await write(player, close.name, "We never talk.")
        await settled(player, "share-space", with_=close.name, dice="4 3")
        await gm.do("gm ending")
        moved = f"Mara with {close.name}: 1 → 0"
    epilogue = next(each for each in server.posts() if "The book" in each.buttons)
    await form(gm, epilogue, "Closing words")
    assert all(words in epilogue for words in (moved, guide(game).closing))
    assert ("What was struck out" in epilogue, "costliest" in epilogue) == (game == "haunted", game == "wastes")
    (book,) = files_of(server, await player.press(epilogue, "The book"))
    assert all(words in book.decode() for words in (close.name, guide(game).closing[:40]))
    assert ("We never talk." in book.decode()) == (game == "haunted")
    assert server.stored().one(Ending).called


async def test_dealing_is_private_changes_no_story_and_repeats_nothing_until_a_kind_runs_out(wastes):
    await wastes.ann.do("safety line", topic="Drowning")
    posts, log, card, seen = (
        len(wastes.posts()),
        wastes.rows("SELECT * FROM log"),
        await wastes.gm.do("spark", kind="place"),
        [],
    )
    for nth in range(21):
        seen.append(card.text.splitlines()[0])
        if nth == 10:
            await wastes.restart()
        await wastes.gm.press(card, "Another")
    assert (len(set(seen[:20])), seen[20] != seen[19]) == (20, True)
    assert (card.private, "Lines: Drowning" in card, "idea of ours" in card) == (True, True, True)
    assert (len(wastes.posts()), wastes.rows("SELECT * FROM log")) == (posts, log)
    await wastes.ann.refused(wastes.ann.do("spark"), "Only a GM")


async def test_sparks_favour_the_pc_who_has_had_least_to_do(wastes):
    for player in (wastes.ann, wastes.cat):
        await player.do("roll physical", dice="1 1")
    card, texts = await wastes.gm.do("spark", kind="twist"), []
    for _ in range(12):
        texts.append((await wastes.gm.press(card, "Another")).text)
    naming = [each for each in texts if any(name in each for name in ("Ash", "Bram", "Cinder"))]
    assert naming
    assert all("Bram" in each for each in naming)


async def test_a_secret_is_marked_and_never_dealt_in_public(wastes):
    await wastes.gm.do("gm place", name="Zigzag", hidden=True)
    card = await until(wastes.gm, "Zigzag")
    assert (card.private, "uses a secret" in card) == (True, True)
    await house_rule(wastes, "no-gm")
    with pytest.raises(AssertionError, match="no spark has"):
        await until(wastes.gm, "Zigzag")


async def test_a_distance_beside_a_spark_stays_its_authors_and_a_private_one_is_never_used(haunted):
    await write(haunted.ann, "Theo", "He sold the piano.")
    await write(haunted.ben.at(await thread(haunted, "aside", private=True)), "Mara", "She read my diary.")
    with pytest.raises(AssertionError, match="no spark has"):
        await until(haunted.gm, "diary")
    await form(haunted.gm, await until(haunted.gm, "piano"), "Use it")
    assert "He sold the piano." in haunted.posts()[-1]
    await haunted.ann.press(await haunted.ann.do("forget-me"), "Forget me")
    assert "piano" not in await exported(haunted.gm)


async def test_with_no_gm_a_miss_offers_the_table_a_twist_and_anyone_narrates(haunted):
    ann, ben = haunted.ann, haunted.ben
    await ben.refused(ben.do("npc add", name="Rook"), "Only a GM")
    await house_rule(haunted, "no-gm")
    card = await settled(ann, "roll smart", dice="1 1")
    spark = await ben.press(card, "Spark")
    text = spark.text.splitlines()[1]
    assert not spark.private
    await form(ben, spark, "Use it")
    assert (text in card, "Spark" in card.buttons) == (True, False)
    await ben.do("npc add", name="Rook")
    assert (await ben.do("say", text="Caw.", as_="Rook")).text.startswith("Rook")
    assert (await ben.do("say", text="Rain.", as_="narrator")).text.startswith("Rain.")
    await ben.do("undo")
    await haunted.gm.do("join", quick=True, name="Gus")
    assert (await haunted.gm.do("say", text="Hello.")).text.startswith("Gus")
    for command, options in (
        ("npc hide", {"who": "Rook"}),
        ("npc add", {"name": "Wen", "hidden": True}),
        ("gm undo", {}),
    ):
        await ben.refused(ben.do(command, **options), "Only a GM")


async def test_with_no_gm_a_player_learns_nothing_of_a_hidden_clock_by_naming_it(haunted):
    await haunted.gm.do("gm clock", name="Storm", filled=3, hidden=True)
    await house_rule(haunted, "no-gm")
    assert not await haunted.ann.suggest("gm clock", "name")
    assert "0 of 6" in await haunted.ann.do("gm clock", name="Storm")


@pytest.mark.parametrize(
    ("dice", "verdict"), [((4, 6), "Yes."), ((5, 6), "No."), ((1, 2), "Yes, but there is a catch.")]
)
async def test_a_yes_or_no_follows_the_odds_and_is_the_gms_alone_until_used(wastes, dice, verdict):
    wastes.load(*dice)
    card = await wastes.gm.fill(await wastes.gm.do("spark", question="Is it dry?"), {"How likely is a yes?": "Likely"})
    assert (card.private, verdict in card, "dry" in await exported(wastes.ann)) == (True, True, False)
    await form(wastes.gm, card, "Use it")
    assert "Is it dry?" in await recap(wastes.ann)


async def test_a_price_asks_a_question_that_waits_for_nobody(wastes):
    await house_rule(wastes, "by-post")
    posts, card = len(wastes.posts()), await wastes.ann.do("roll physical", dice="6 1")
    await wastes.ann.press(card, "Pay: Saltwell")
    await wastes.ann.press(card, "Accept")
    (question,) = (each for each in games()["wastes"].rulebook.after_paying["physical"] if each in card)
    assert (len(wastes.posts()), question in await recap(wastes.ann)) == (posts + 1, False)
    assert "Nobody. Play on." in await wastes.ann.do("pending")
    await answer(wastes.ann, card, "The pump stops.")
    story = await recap(wastes.ann)
    assert story.index(question) < story.index("The pump stops.")
    assert "Answer" not in (await wastes.ben.do("create-space", amount="9 ft", target="a dog", dice="2 2")).buttons
    assert "Answer" in (await settled(wastes.ben, "create-space", amount="9 ft", target="a dog", dice="6 1")).buttons


async def test_a_price_paid_in_a_private_thread_is_answered_there(wastes):
    ann = wastes.ann.at(await thread(wastes, "aside", private=True))
    card = await settled(ann, "create-space", amount="9 ft", target="a dog", dice="6 1")
    await answer(ann, card, "The kennel went too.")
    assert ("kennel" in await exported(wastes.ann), "kennel" in await exported(wastes.cat)) == (True, False)


async def test_a_jealous_husband_is_close_to_one_pc_only(wastes):
    await wastes.gm.do("npc add", name="Rennick", distance=1, **{"close-to": "Ash"})
    assert [apart(wastes, pc, "Rennick") for pc in ("Ash", "Bram")] == [1, 6]
    assert "Pay: Rennick" not in (await wastes.ann.do("roll social", dice="6 1")).buttons
    await wastes.gm.refused(wastes.gm.do("npc hide", who="Rennick"), "cannot be hidden")


async def test_a_close_npc_is_in_time_jumps_and_holds_no_distance(haunted):
    await haunted.gm.do("npc add", name="Bea", **{"close-to": "Mara"})
    for command in ("session start", "session end", "session start"):
        await haunted.gm.do(command)
    assert [
        Facts(haunted, one).distance(other) for one, other in (("Mara", "Bea"), ("Theo", "Bea"), ("Bea", "Mara"))
    ] == [2, 0, 0]
    await haunted.gm.do("npc remove", who="Bea")
    assert "Write a Distance with Bea" not in Facts(haunted, "Mara").prompts
    await haunted.gm.do("gm undo")
    assert "Write a Distance with Bea" in Facts(haunted, "Mara").prompts


@pytest.mark.parametrize("text", ["Boo.", None])
async def test_add_and_speak_brings_in_an_npc_whose_card_runs_them(haunted, text):
    gm = haunted.gm
    reply = await gm.press(await gm.do("say", as_="Rook", **({"text": text} if text else {})), "Add and speak")
    if not text:
        await gm.fill(reply, {"What you say or do": "Boo."})
    added, spoken = haunted.posts()[-2:]
    assert spoken.text.splitlines()[:2] == ["Rook", "Boo."]
    await haunted.ann.refused(haunted.ann.press(added, "Remove"), "Only a GM")
    await form(gm, added, "Edit", {"Name": "Rooke", "About them, for the players to read": "Sells matches."})
    await gm.press(await gm.do("sheet", who="Rooke"), "Hide")
    await gm.press(await gm.do("sheet", who="Rooke"), "Reveal")
    await gm.press(await gm.do("sheet", who="Rooke"), "Remove")
    assert not living_npcs(haunted.stored())


@pytest.mark.parametrize(("game", "uses"), [("wastes", "closest"), ("haunted", "pair")])
async def test_a_pack_adds_sparks_in_either_game(server, game, uses):
    gm = (await server.begin(game)).gm
    await gm.refused(pack(gm, PACK.format(uses="pc")), "sparks.geese.text. Nothing fills {other}")
    await gm.refused(pack(gm, PACK.format(uses="geese")), "it should be one of")
    await pack(gm, PACK.format(uses=uses))
    await gm.refused(pack(gm, PACK.format(uses=uses)), "already has")
    assert "this table’s pack" in await until(gm, "Geese close in on")
    assert b"Geese close in on {pc}" in next(files_of(server, await gm.do("homebrew export")))
    await gm.fill(await gm.do("gm correct", what="Remove the sparks from packs"))
    await gm.refused(gm.do("homebrew export"), "no homebrew")


async def test_a_long_distance_beside_a_spark_follows_a_rename(haunted):
    await write(haunted.ann, "Theo", f"___ {'sold the piano, ' * 18}and left")
    await form(haunted.gm, await until(haunted.gm, "piano"), "Use it")
    await correct(haunted, "Theo", "Name", {"New value": "Theodore the Second"})
    assert "“Theodore the Second sold the piano" in await recap(haunted.cat)


async def test_a_question_that_was_asked_in_secret_is_told_only_as_its_form_showed_it(wastes):
    wastes.load(1, 6)
    card = await wastes.gm.fill(await wastes.gm.do("spark", question="Is Numbat here?"))
    telling = await wastes.gm.press(card, "Use it")
    assert telling.inputs["What happens"]["value"] == "Is Numbat here? Yes."
    await wastes.gm.fill(telling, {"What happens": "Someone is here."})
    assert "Numbat" not in await recap(wastes.ann)
