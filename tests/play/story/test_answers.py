"""Whatever a move asks of someone can be answered on its card. By post, they are waited for."""

import pytest

from bot.store.erasure import finish_erasing
from rules.common.answers import OpenQuestion
from tests.play.erasing import on_disk
from tests.play.haunted.playing import house_rule, settled
from tests.play.story.telling import answer, recap, remove


@pytest.fixture
async def by_post(haunted):
    await haunted.gm.press(haunted.posts()[0], "By post")
    return haunted


async def ask_three(server):
    card = await server.ann.do("move", name="Seek Facts", dice="6 6")
    questions = card.options[:3]
    await server.ann.choose(card, *questions)
    return card, questions


def pings(server, user):
    return sum(user.id in post.pings for post in server.posts())


async def test_the_first_card_asks_the_gm_how_the_table_plays(haunted):
    first = haunted.posts()[0]
    assert "- Live:" in first
    await haunted.ann.refused(haunted.ann.press(first, "By post"), "Only a GM")
    await haunted.gm.press(first, "By post")
    assert ("- By post:" in first, "by-post: on" in await haunted.ann.do("campaign settings")) == (True, True)


async def test_by_post_the_gm_is_pinged_once_and_waited_for_until_each_question_is_answered(by_post):
    card, questions = await ask_three(by_post)
    assert (pings(by_post, by_post.gm), all(each in by_post.posts()[-1] for each in questions)) == (1, True)
    assert "The GM has 3 to answer" in await by_post.ben.do("pending")
    assert "3 prompts waiting" in await by_post.gm.do("help")
    await by_post.ann.refused(by_post.ann.press(card, "Answer"), "Only a GM")
    before = pings(by_post, by_post.ann)
    await answer(by_post.gm, card, "The driver.\n\nAlways the *driver*.", "", "Nothing.")
    assert f"{questions[0]}”*\n> The driver.\n> \u200b\n> Always the *driver*." in card
    assert card.text.count("+1 to act on an answer.") == 1
    assert (pings(by_post, by_post.ann) - before, "The GM has 1 to" in await by_post.ben.do("pending")) == (1, True)
    await by_post.gm.press(card, "Said aloud")
    assert ("Said aloud." in card, "Answer" in card.buttons) == (True, False)
    assert ("The GM has" in await by_post.ben.do("pending"), pings(by_post, by_post.gm)) == (False, 1)


async def test_live_nothing_piles_up_and_the_answer_button_still_works_later(haunted):
    card, _ = await ask_three(haunted)
    await settled(haunted.ben, "roll smart", dice="1 1")
    assert (haunted.stored().all(OpenQuestion), pings(haunted, haunted.gm)) == ([], 0)
    assert ("The GM has" in await haunted.ben.do("pending"), "waiting" in await haunted.gm.do("help")) == (False, False)
    await haunted.gm.do("session start")
    await haunted.restart()
    await answer(haunted.gm, card, "The driver.")
    assert "> The driver." in card


@pytest.mark.parametrize(
    ("options", "asked", "question"),
    [
        ({"name": "Manipulate", "target": "Theo", "dice": "6 6"}, "ben", "Mara asks Theo: *“What has it cost"),
        ({"name": "Manipulate", "target": "the driver", "dice": "4 3"}, "gm", "Mara asks the GM: *“What has it cost"),
        ({"name": "Touch Magic", "dice": "6 6"}, "gm", "Which piece of the magic"),
        ({"name": "Touch Magic", "dice": "5 4"}, "gm", "Which piece of the magic"),
        ({"name": "Suffer", "dice": "6 6"}, "ann", "Mara is asked: *“What do you understand now?"),
        ({"name": "Suffer", "dice": "4 3"}, "ann", "What do you understand now?"),
        ({"name": "Share Space", "target": "Theo", "dice": "1 1"}, "gm", "The GM’s move"),
    ],
)
async def test_each_thing_that_a_move_asks_is_for_one_person_and_joins_the_card(by_post, options, asked, question):
    card = await settled(by_post.ann, "move", **options)
    (waiting,) = by_post.stored().all(OpenQuestion)
    assert waiting.asked_of(by_post.stored()) == (str(getattr(by_post, asked).id),)
    await by_post.cat.refused(by_post.cat.press(card, "Said aloud"), "GM")
    await answer(getattr(by_post, asked), card, "Numbat")
    assert (question in card, "> Numbat" in card, by_post.stored().all(OpenQuestion)) == (True, True, [])


async def test_on_a_miss_the_gm_has_their_moves_to_hand_and_none_is_picked(by_post):
    card = await by_post.ann.do("roll smart", dice="1 1")
    await by_post.ben.do("move", name="Help", dice="1 1")
    await by_post.ann.press(card, "Accept")
    form = await by_post.gm.press(card, "Answer")
    assert list(form.inputs) == ["A move on Theo’s miss", "A move on Mara’s miss"]
    assert not any(box.get("value") for box in form.inputs.values())
    assert all(move in str(form.result.modal) for move in by_post.stored().game.rulebook.lists["gm-moves"].items)


async def test_a_question_answered_from_pending_lands_on_its_own_card(by_post):
    card = await settled(by_post.ann, "roll smart", dice="1 1")
    desk = await by_post.gm.press(await by_post.gm.do("pending"), "Answer mine")
    await answer(by_post.gm, desk, "The bus does not stop.")
    assert "The GM’s move\n> The bus does not stop." in card


async def test_a_bonus_shows_its_question_and_answer_until_that_is_undone_or_removed(haunted):
    card, questions = await ask_three(haunted)
    await ask_three(haunted)
    await answer(haunted.gm, card, "Numbat", "Wombat")
    roll = await haunted.ann.do("roll steady", dice="3 3")
    offered = {(each["label"], each["description"]) for item in roll.controls for each in item.get("options", ())}
    assert offered >= {(f"+1 {questions[0]}", "Numbat"), (f"+1 {questions[1]}", "Wombat")}
    assert "+1 Answered" not in roll.options
    await haunted.gm.do("undo")
    assert [word in await haunted.ann.do("sheet") for word in ("Numbat", "Wombat")] == [True, False]
    await remove(haunted.gm, card, "Numbat")
    await finish_erasing(haunted.bot.store)
    assert on_disk(haunted, "Numbat") == []


@pytest.mark.parametrize("setting", ["on", "off"])
async def test_a_roll_is_not_reopened_from_under_its_answer(haunted, setting):
    await house_rule(haunted, "by-post", setting)
    card = await settled(haunted.ann, "roll smart", dice="1 1")
    await answer(haunted.gm, card, "Numbat")
    await haunted.ann.refused(haunted.ann.press(card, "Reopen"), "Undo that one first")
    await haunted.gm.do("undo")
    assert ("Numbat" in card, "Answer" in card.buttons) == (False, True)
    await haunted.ann.press(card, "Reopen")
    assert ("Answer" in card.buttons, "Numbat" in await recap(haunted.ann)) == (False, False)


async def test_two_gms_cannot_both_answer_and_the_second_keeps_their_words(haunted):
    await haunted.gm.do("campaign gm add", user=haunted.cat)
    card, _ = await ask_three(haunted)
    late = await haunted.cat.press(card, "Answer")
    await answer(haunted.gm, card, "Numbat")
    first, second, _ = late.inputs
    refusal = await haunted.cat.refused(haunted.cat.fill(late, {first: "Mine", second: "Wombat"}), "answered since")
    assert "Wombat" in str((await haunted.cat.press(refusal, "Try again")).inputs)
