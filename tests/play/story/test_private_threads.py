"""A marker is written in every way in a private thread, and someone who was not there looks everywhere for it."""

import pytest

from bot.cards.kit.forms import FOR_THE_TABLE
from bot.store.erasure import finish_erasing
from rules.words import WITHHELD
from tests.play.erasing import on_disk
from tests.play.haunted.playing import form, house_rule
from tests.play.story.telling import answer, chat, exported, keep, recap, thread, whole_log
from tests.simulated.walking import files_of

MARKER = "Quuxley"


async def whisper(server, game, where):
    """Have Ann and the GM write the marker in every kind of the story's text. Return how many times they did."""
    ann, gm = server.ann.at(where), server.gm.at(where)
    await ann.do("scene", title=f"{MARKER} title", about=f"{MARKER} about")
    await ann.do("say", text=f"{MARKER} said")
    await keep(gm, await chat(ann, f"{MARKER} kept"))
    await keep(ann, await server.guild.create_webhook(where).send(f"{MARKER} proxied", username=f"{MARKER} mask"))
    if game == "wastes":
        await ann.do("create-space", amount="2", target="Bram", say=f"{MARKER} did", dice="3 3")
        await ann.do("create-space", amount="9 ft", target=f"{MARKER} door", say=f"{MARKER} open", dice="6 1")
        return 9
    await house_rule(server, "by-post")
    card = await ann.do("share-space", with_="Theo", how=f"{MARKER} how", dice="6 6")
    await form(ann, card, "Write my own", {"Or in your own words": f"{MARKER} asked"})
    suffered = await ann.do("move", name="Suffer", dice="6 6")
    await answer(ann, suffered, f"{MARKER} answered")
    await ann.do("satisfaction", why=f"{MARKER} why")
    await ann.do("move", name="Manipulate", target=f"{MARKER} target", say=f"{MARKER} open", dice="1 1")
    return 12


async def everything(user):
    looks = [repr(await user.do(command)) for command in ("pending", "help", "sheet", "distance")]
    return "\n".join([*looks, await recap(user), await whole_log(user), await exported(user)])


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_a_private_threads_words_reach_only_those_who_acted_there_and_the_gm(server, game):
    await server.begin(game)
    aside = await thread(server, "aside", private=True)
    written = await whisper(server, game, aside)
    assert (await recap(server.ann.at(aside))).count(MARKER) == written
    for insider in (server.ann, server.gm):
        assert (await whole_log(insider)).count(MARKER) >= written
        await insider.do("pending")
        await recap(insider)
    assert MARKER not in await everything(server.cat)
    assert ("Ash and Bram: 2 → 4" if game == "wastes" else "with Theo: 1 → 0") in await recap(server.cat)
    if game == "haunted":
        await server.cat.do("move", name="Help", dice="6 6")
    for _ in range(12):
        await server.gm.do("gm undo")
    assert not [post for post in server.posts() if MARKER in post]


async def test_an_answer_given_from_outside_the_thread_stays_in_it(haunted):
    await house_rule(haunted, "by-post")
    aside = await thread(haunted, "aside", private=True)
    card = await haunted.ann.at(aside).do("move", name="Touch Magic", dice="6 6")
    await haunted.restart()
    await answer(haunted.gm, await haunted.gm.press(await haunted.gm.do("pending"), "Answer mine"), MARKER)
    assert MARKER not in await everything(haunted.cat) + str(haunted.posts())
    assert MARKER in await whole_log(haunted.ann)
    await haunted.ann.at(aside).choose(card, card.options[0])
    assert MARKER in card


async def test_a_question_that_is_kept_back_is_listed_by_where_it_waits(haunted):
    await house_rule(haunted, "by-post")
    aside = haunted.ann.at(await thread(haunted, "aside", private=True))
    card = await aside.do("move", name="Seek Facts", dice="6 6")
    await aside.choose(card, *card.options[:3])
    pending = await haunted.cat.do("pending")
    assert ("In a private thread" in pending, f"{WITHHELD} ·" in pending) == (True, False)


async def test_withheld_words_leave_a_sentence_and_are_not_quoted(wastes):
    aside = wastes.ann.at(await thread(wastes, "aside", private=True))
    await aside.do("create-space", amount="9 ft", target="the door", say=MARKER, dice="3 3")
    await wastes.ben.do("roll physical", say=WITHHELD, dice="3 3")
    told = " ".join((await recap(wastes.cat)).split())
    assert "Ash pushes something private away by 9 ft, just as meant. *something private*" in told
    assert told.count("“something private”") == 1


async def test_a_private_thread_that_the_campaign_is_linked_to_is_the_table(wastes):
    table = await thread(wastes, "table", private=True)
    await wastes.gm.at(table).do("campaign link")
    card = await wastes.ann.at(table).do("say", text=MARKER)
    assert (MARKER in await whole_log(wastes.cat), "Share" in card.buttons) == (True, False)


async def test_an_export_that_holds_a_private_threads_words_says_so(wastes):
    aside = await thread(wastes, "aside", private=True)
    await wastes.ann.at(aside).do("say", text=MARKER)
    for user, secrets, private in (
        (wastes.ann, True, True),
        (wastes.ben.at(aside), True, True),
        (wastes.ann, False, False),
        (wastes.ben, True, False),
    ):
        card = await user.do("campaign export", secrets=secrets)
        files = b"".join(files_of(wastes, card)).decode(errors="replace")
        assert (MARKER in files, "with their private threads" in files) == (private, private)
        assert ("holds your private threads" in card, "holds no secrets" in card) == (private, not private)


async def test_each_author_shares_their_own_words(wastes):
    aside = await thread(wastes, "aside", private=True)
    ann, ben = wastes.ann.at(aside), wastes.ben.at(aside)
    first, _ = await ann.do("say", text="Numbat"), await ben.do("say", text="Wombat")
    second = await ann.do("roll physical", say="Quokka", dice="6 1")
    await wastes.gm.at(aside).press(second, "Accept")
    await wastes.gm.refused(wastes.gm.at(aside).press(second, "Share"), "Nothing of yours")

    async def known():
        told = await recap(wastes.cat) + await exported(wastes.cat)
        return [word for word in ("Numbat", "Wombat", "Quokka") if word in told]

    await form(ann, first, "Share", {"Share": "What is on this card"})
    assert (await known(), "Share" in first.buttons) == (["Numbat"], False)
    await form(ann, second, "Share", {"Share": "All"})
    assert await known() == ["Numbat", "Quokka"]


@pytest.mark.parametrize("game", ["wastes", "haunted"])
@pytest.mark.parametrize("private", [False, True])
async def test_forgetting_erases_every_kind_of_the_storys_text_and_nobody_elses(server, game, private):
    await server.begin(game)
    where = await thread(server, "aside", private=private)
    await whisper(server, game, where)
    await server.ben.at(where).do("say", text="Wombat")
    await server.ann.press(await server.ann.do("forget-me"), "Forget me")
    await finish_erasing(server.bot.store)
    assert on_disk(server, MARKER, server.ann.id, "Wombat") == ["Wombat"]
    assert "Wombat" in await recap(server.ben.at(where))
    assert server.rows("SELECT message FROM log WHERE message IS NOT NULL") == []


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_an_import_keeps_the_story_and_what_is_private_in_it(server, game):
    await server.begin(game)
    await whisper(server, game, await thread(server, "aside", private=True))
    await server.ben.do("say", text="First.\nSecond.")
    before, annex = await recap(server.cat), server.guild.create_text_channel("annex")
    file = (await server.gm.do("campaign export")).message.attachments[0]
    await server.gm.at(annex).do("campaign import", file=("a.json", server.env.backend.cdn.get(file.url)), name="Copy")
    assert await recap(server.cat.at(annex)) == before
    assert MARKER not in await everything(server.cat.at(annex))
    assert MARKER in await whole_log(server.ann.at(annex))


async def with_two_private_bonuses(haunted):
    aside = haunted.ann.at(await thread(haunted, "aside", private=True))
    card = await aside.do("move", name="Seek Facts", dice="6 6")
    await form(aside, card, "Write my own", {"Or in your own words": f"{MARKER} house?\n{MARKER} money?\nWhy now?"})
    return await haunted.ann.do("move", name="Manipulate", target="Theo", say="To stay", dice="3 3")


async def test_a_private_bonus_shows_its_worth_and_only_its_owner_can_tell_which_it_is(haunted):
    roll = await with_two_private_bonuses(haunted)
    assert MARKER not in repr(roll) + repr(await haunted.ben.press(roll, "My private +1s"))
    assert f"+1 (2) {WITHHELD}" in roll.buttons
    mine = await haunted.ann.press(roll, "My private +1s")
    assert mine.private
    await haunted.ann.press(mine, f"+1 (2) {MARKER} money?")
    assert f"+1 Answered: (2) {WITHHELD}" in " ".join(roll.text.split(" "))
    assert MARKER not in await everything(haunted.ben) + str(haunted.posts())
    assert MARKER not in repr(await haunted.ben.do("sheet", who="Mara"))


async def test_its_owner_shares_one_private_bonus_from_their_sheet(haunted):
    roll = await with_two_private_bonuses(haunted)
    assert "Share" not in (await haunted.ben.do("sheet", who="Mara")).buttons
    await form(haunted.ann, await haunted.ann.do("sheet"), "Share", {"Share": f"{MARKER} house?"})
    for seen in (roll, await haunted.ben.do("sheet", who="Mara")):
        assert ("house?" in seen, "money?" in seen) == (True, False)


async def test_a_form_neither_shows_nor_overwrites_words_that_its_reader_may_not_see(haunted):
    aside = haunted.ann.at(await thread(haunted, "aside", private=True))
    await form(aside, await aside.do("sheet"), "Pronouns and description", {"Description": MARKER})
    await haunted.gm.do("character pass", to=(dee := haunted.user("dee")), as_="Mara")
    opened = await dee.press(await dee.do("sheet"), "Pronouns and description")
    assert MARKER not in str(opened.result.modal)
    await dee.fill(opened, {"Pronouns": "she/her"})
    assert MARKER in await haunted.gm.do("sheet", who="Mara")


async def test_an_answer_to_a_public_move_is_public_and_its_form_says_so_in_a_private_thread(haunted):
    await house_rule(haunted, "by-post")
    card = await haunted.ann.do("move", name="Touch Magic", dice="6 6")
    assert str(FOR_THE_TABLE) not in str((await haunted.gm.press(card, "Answer")).result.modal)
    aside = haunted.gm.at(await thread(haunted, "aside", private=True))
    opened = await aside.press(await aside.press(await aside.do("help"), "Answer mine"), "Answer")
    assert str(FOR_THE_TABLE) in str(opened.result.modal)
    await aside.fill(opened, {"Your answer": MARKER})
    assert MARKER in card
    assert str(FOR_THE_TABLE) not in str((await aside.do("say")).result.modal)
