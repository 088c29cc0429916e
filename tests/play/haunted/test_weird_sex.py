"""The move for adults, and its guard. Every refusal of a child happens where the move would otherwise be allowed."""

import pytest
import pytest_asyncio

from rules.common.prompts import Prompt
from rules.haunted.children import Child
from rules.haunted.moves import Consent, Resume
from rules.haunted.sheet import HauntedSettings
from tests.play.haunted.playing import Facts, correct, form, house_rule, make, settled, to_review
from tests.play.haunted.wired import WiredTable
from tests.play.languages.speaking import in_each_language, switch, translated
from tests.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="module")

CHILD = "is a child. A child can never"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def wire():
    async with Wire("spacebetween", "run", env={"RATE_LIMIT": 0}) as wire:
        yield wire


@pytest_asyncio.fixture(loop_scope="module")
async def off(wire):
    yield await WiredTable(wire).begin()
    assert not wire.violations
    assert not [line for line in wire.log if "Traceback" in line]


@pytest_asyncio.fixture(loop_scope="module")
async def on(off):
    await house_rule(off, "weird-sex")
    return off


def ask(player, target, **options):
    return player.do("move", name="Weird Sex", target=target, **options)


async def agreed(table):
    request = await ask(table.ann, "Theo")
    await table.ben.press(request, "Yes")
    return request


async def mark(player, who):
    await player.press(await player.do("character child", who=who), f"{who} is a child")


def unfinished(table):
    campaign = table.stored()
    return [each for each in campaign if getattr(each, "adult", False)]


async def refused_as_either_party(table, player, name):
    await player.refused(ask(player, "Ines"), f"{name} {CHILD}")
    await player.refused(player.do("move", name="#weird-sex"), f"{name} {CHILD}")
    await table.cat.refused(ask(table.cat, name), f"{name} {CHILD}")
    await table.gm.refused(ask(table.gm, "Ines", as_=name), f"{name} {CHILD}")
    await table.gm.refused(ask(table.gm, name, as_="Ines"), f"{name} {CHILD}")


async def test_it_is_off_and_hidden_in_a_new_campaign(off):
    await off.ann.refused(ask(off.ann, "Theo"), "off in this campaign")
    await off.ann.refused(off.ann.do("move", name="Weird Sex"), "off in this campaign")
    assert await off.ann.suggest("move", "name", "sex") == []
    assert await off.ann.suggest("rules", "topic", "sex") == []
    assert await off.gm.suggest("gm list", "name", "morning") == []
    assert "Weird Sex" not in await off.ann.do("sheet")
    assert "weird-sex" not in await off.gm.at(off.lobby).do("campaign settings")


async def test_only_a_gm_turns_it_on_and_only_in_an_age_restricted_channel(off):
    setting = {"setting": "weird-sex", "value": "on"}
    await off.ann.refused(off.ann.do("campaign settings", **setting), "Only a GM")
    await off.gm.refused(off.gm.at(off.lobby).do("campaign settings", **setting), "age-restricted")
    await off.gm.do("campaign settings", **setting)
    assert off.stored().one(HauntedSettings).weird_sex
    assert await off.ann.suggest("move", "name", "sex") == ["Weird Sex"]
    assert "The scene fades" in await off.ann.do("rules", topic="Weird Sex")


async def test_no_step_of_it_can_be_taken_in_an_ordinary_channel(on):
    ann, ben = on.ann.at(on.lobby), on.ben.at(on.lobby)
    assert await ann.suggest("move", "name", "sex") == []
    await ann.refused(ask(ann, "Theo"), "age-restricted")
    await agreed(on)
    await ann.refused(ask(ann, "Theo", dice="3 3"), "age-restricted")
    await ask(on.ann, "Theo", dice="3 3")
    await ben.refused(ben.do("move", name="Help", dice="6 6"), "age-restricted")
    held_up = await ann.do("roll smart", dice="3 3")
    await ann.refused(ann.press(held_up, "Accept and roll"), "age-restricted")


async def test_a_thread_of_an_age_restricted_channel_is_age_restricted(on):
    assert "Yes" in (await ask(on.ann.at(on.wire.thread("night", on.channel)), "Theo")).buttons


@pytest.mark.parametrize(("dice", "distance", "picks"), [("6 5", 0, 1), ("4 4", 1, 1), ("4 3", 1, 0)])
async def test_a_hit_chooses_one_and_a_strong_hit_also_removes_a_distance(on, dice, distance, picks):
    await agreed(on)
    card = await settled(on.ann, "move", name="Weird Sex", target="Theo", dice=dice)
    assert "−1 Weird" in card
    assert (Facts(on, "Mara").distance("Theo"), Facts(on, "Theo").distance("Mara")) == (distance, 1)
    assert (len(unfinished(on)), "The GM makes a move" in card) == (picks, not picks)
    if picks:
        chosen = card.options[0]
        await on.ann.choose(card, chosen)
        assert f"“{chosen}”" in card
    assert not unfinished(on)


async def test_the_partner_is_someone_listed_and_answers_before_any_dice(on):
    await on.ann.refused(ask(on.ann, "a stranger"), "no person called")
    await on.ann.refused(ask(on.ann, "Mara"), "other than yourself")
    await on.ann.refused(ask(on.ann, "Theo", dice="6 6"), "before any dice")
    await on.ann.refused(ask(on.ann, "Theo", say="Details"), "The scene fades")
    request = await ask(on.ann, "Theo")
    assert request.message.pings == {on.ben.user["id"]}
    await on.ann.refused(ask(on.ann, "Theo", dice="6 6"), "before any dice")
    for other in (on.ann, on.cat, on.gm):
        await other.refused(other.press(request, "Yes"), "Theo’s own player")
    assert not Facts(on, "Mara").person.has_rolled
    await on.ben.press(request, "Yes")
    assert "🎲" in (await on.ann.press(request, "Roll Weird Sex")).reply.followups[0]["embeds"][0]["description"]


async def test_a_no_is_told_to_nobody_and_leaves_nothing_in_the_log(on):
    request = await ask(on.ann, "Theo")
    posts, log = [each.text for each in on.posts()], (await on.gm.do("log")).text
    assert (await on.ben.press(request, "No")).private
    assert ([each.text for each in on.posts()], (await on.gm.do("log")).text) == (posts, log)
    assert [type(each) for each in unfinished(on)] == [Consent]


async def test_a_partner_can_take_back_their_yes(on):
    await agreed(on)
    await on.ben.do("undo")
    assert [type(each) for each in unfinished(on)] == [Consent]
    await on.ann.refused(ask(on.ann, "Theo", dice="6 6"), "before any dice")


async def test_a_gm_confirms_that_an_npc_is_an_adult(on):
    await on.gm.do("npc add", name="Rosa")
    request = await ask(on.ann, "Rosa")
    await on.ann.refused(on.ann.press(request, "An adult, and willing"), "Only a GM")
    await on.gm.press(request, "An adult, and willing")
    assert [type(each) for each in unfinished(on)] == [Resume]


async def test_an_npc_whom_the_gm_marks_is_refused(on):
    await on.gm.do("npc add", name="Pip")
    await on.ann.refused(on.ann.do("character child", who="Pip"), "a GM")
    await mark(on.gm, "Pip")
    await on.ann.refused(ask(on.ann, "Pip"), f"Pip {CHILD}")


@pytest.mark.parametrize("build", [{"role": "the Innocent"}, {"looks": ["Boy"]}, {"looks": ["Girl"]}])
async def test_a_childs_role_or_look_is_refused_as_either_party(on, build):
    await make(on.ann, "Pip", **build)
    await refused_as_either_party(on, on.ann, "Pip")


async def test_a_players_word_makes_a_child_and_no_undo_takes_it_back(on):
    await mark(on.ann, "Mara")
    await on.gm.do("gm undo")
    await house_rule(on, "weird-sex")  # The undo passed over the mark, and took back the setting before it.
    await refused_as_either_party(on, on.ann, "Mara")


async def test_a_child_stays_one_after_a_change_of_role_and_of_looks(on):
    await make(on.ann, "Pip", "the Innocent", "Change yourself", looks=["Girl"])
    card = await on.ann.do("move", name="Change Yourself", dice="6 6")
    await on.ann.choose(card, "Role")
    await on.ann.choose(card, "the Guide")
    await correct(on, "Pip", "Looks", {"Eyes, self and dress": ["Woman"]})
    build = Facts(on, "Pip").sheet.build
    assert (build.role, build.looks) == ("guide", ("woman",))
    await refused_as_either_party(on, on.ann, "Pip")


async def test_a_child_stays_one_after_the_role_that_marked_them_is_undone(on):
    await correct(on, "Mara", "Role", {"Role": "the Innocent"})
    await on.gm.do("gm undo")
    assert Facts(on, "Mara").sheet.build.role == "guide"
    await refused_as_either_party(on, on.ann, "Mara")


async def test_a_draft_sets_no_mark(on):
    review = await on.ann.do("character edit")
    await on.ann.press(await on.ann.choose(review, "Role"), "the Innocent")
    await to_review(on.cat, "Pip", "the Innocent")
    assert not on.stored().all(Child)
    assert "Yes" in (await ask(on.ann, "Theo")).buttons


@pytest.mark.parametrize("who", ["Mara", "Theo"])
@pytest.mark.parametrize(
    ("stage", "button"), [("asked", "Yes"), ("agreed", "Roll Weird Sex"), ("open", "Accept"), ("hit", "Write my own")]
)
async def test_a_new_mark_cancels_the_move_at_every_stage(on, who, stage, button):
    card = await (ask(on.ann, "Theo") if stage == "asked" else agreed(on))
    if stage in ("open", "hit"):
        card = await ask(on.ann, "Theo", dice="4 4" if stage == "open" else "6 6")
    card.message = card.message.snapshot()
    assert unfinished(on)
    await mark(on.gm, who)
    assert not unfinished(on)
    assert "a child can never be part of it" in on.posts()[-1]
    presser = on.ben if stage == "asked" else on.ann
    await presser.refused(presser.press(card, button), "no longer")
    await on.ann.refused(ask(on.ann, "Theo"), f"{who} {CHILD}")


async def test_a_request_waiting_behind_an_open_roll_is_cancelled_by_a_mark(on):
    request = await agreed(on)
    await on.ann.do("roll smart", dice="3 3")
    held_up = await on.ann.press(request, "Roll Weird Sex")
    assert "Accept and roll" in held_up.buttons
    await mark(on.ben, "Theo")
    assert not unfinished(on)
    await on.ann.refused(on.ann.press(held_up, "Accept and roll"), "already been made")


async def test_reopening_or_undoing_after_a_mark_does_not_bring_the_move_back(on):
    await agreed(on)
    card = await settled(on.ann, "move", name="Weird Sex", target="Theo", dice="1 1")
    await mark(on.ben, "Theo")
    await on.ann.press(card, "Reopen")
    assert not unfinished(on)
    for _ in range(3):
        await on.gm.do("gm undo")
        assert not unfinished(on)
    assert on.stored().find(Child, Facts(on, "Theo").id)


async def test_a_child_cannot_help_it(on):
    await mark(on.cat, "Ines")
    await agreed(on)
    card = await ask(on.ann, "Theo", dice="3 3")
    assert "Ines" not in card
    await on.cat.refused(on.cat.press(card, "Help"), f"Ines {CHILD}")


async def test_turning_it_off_cancels_what_is_unfinished(on):
    await agreed(on)
    await house_rule(on, "weird-sex", "off")
    assert not [each for each in on.stored().all(Prompt) if each.adult]


async def test_a_player_may_write_their_own_morning_after(on):
    await agreed(on)
    card = await ask(on.ann, "Theo", dice="6 6")
    await form(on.ann, card, "Write my own", {"Or in your own words": "The kettle is already on."})
    assert "“The kettle is already on.”" in card


@in_each_language
async def test_the_guard_holds_in_each_language_and_by_each_name_of_the_move(on, code):
    await mark(on.ann, "Mara")
    await switch(on.gm, code)
    child = translated(code, "{name} is a child. A child can never be part of this move.", name="Mara")
    for name in (translated(code, "Weird Sex"), "Weird Sex"):
        await on.ann.refused(on.ann.do("move", name=name, target="Theo"), child)
        await on.ben.refused(on.ben.do("move", name=name, target="Mara"), child)
        elsewhere = on.ben.at(on.lobby)
        only_there = translated(code, "That move can be used only in an age-restricted channel.")
        await elsewhere.refused(elsewhere.do("move", name=name, target="Ines"), only_there)
    assert await elsewhere.suggest("move", "name", translated(code, "Weird Sex")) == []
