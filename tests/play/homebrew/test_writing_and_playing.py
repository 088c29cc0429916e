"""A table's own moves, from the first form to another server."""

import discord
import pytest

from docs import pack_format
from rules.haunted.homebrew.records import own_in_play
from rules.haunted.sheet import Bonus, Wound, rulebook_of
from tests.play.haunted.playing import Facts, correct, every_page, form, pick, settled
from tests.play.homebrew.brewing import add_effect, drafted, edited, imported
from tests.play.test_text_stays_text import NASTY, assert_inert
from tests.simulated.walking import files_of

QUESTIONS = {
    "The list, one item a line": "- What did you dream?\n- Who did you call for?",
    "Who answers?": "The target",
}


@pytest.fixture
async def gm(server):
    return (await server.begin("haunted")).gm


async def test_a_move_is_written_in_forms_played_with_help_and_carried_to_another_server(server, gm):
    card = await add_effect(gm, await drafted(gm), "On 10+", "Remove a Distance")
    card = await add_effect(gm, card, "On 10+", "Ask from your list", QUESTIONS)
    card = await add_effect(gm, card, "On 10+", "Gain 1 Satisfaction")
    card = await add_effect(gm, card, "On 7–9", "Take a wound")
    assert card.private
    assert "Ask the target 1 from “Keep Vigil”" in card
    await server.ann.refused(server.ann.do("move", name="Keep Vigil"), "There is no move")
    await gm.press(card, "Save")
    assert "a new move of its own, Keep Vigil" in server.posts()[-1]

    guild = server.env.create_guild("Elsewhere")
    hall = guild.create_text_channel("hall")
    host, dee, eve = (server.user(name, guild=guild, channel=hall) for name in ("host", "dee", "eve"))
    await host.do("campaign create", game="haunted", name="Abroad")
    for player in (dee, eve):
        await player.do("join", quick=True)
    await dee.refused(dee.do("move", name="Keep Vigil"), "There is no move")
    (pack,) = files_of(server, await server.ann.do("homebrew export"))
    await imported(host, pack)

    for campaign, mara, theo in ((1, server.ann, server.ben), (2, dee, eve)):
        steady = Facts(server, "Mara", campaign).sheet.build.score("steady")
        roll = await mara.do("move", name="keep vigil", target="Theo", dice=f"4 {4 - steady}")
        assert "Homebrew" in roll
        assert "8 · Weak hit" in roll
        server.load(4, 4)
        await theo.press(roll, "Help")
        assert "They wake to find you there." in roll
        await pick(mara, roll, "Who did you call for?")
        assert "Mara asks Theo: *“Who did you call for?”*" in roll
        facts = Facts(server, "Mara", campaign)
        assert (facts.distance("Theo"), facts.sheet.satisfaction, facts.has(Wound)) == (0, 1, [])


async def test_an_open_roll_its_prompts_and_the_log_keep_the_wording_that_was_rolled(server, gm):
    await gm.press(await add_effect(gm, await drafted(gm), "On 7–9", "Ask from your list", QUESTIONS), "Save")
    steady = Facts(server, "Mara").sheet.build.score("steady")
    roll = await server.ann.do("move", name="Keep Vigil", target="Theo", dice=f"4 {4 - steady}")
    card = await gm.do("homebrew edit", name="Keep Vigil")
    await gm.press(
        await gm.fill(await gm.choose(card, "Change the list"), {"The list, one item a line": "Why?"}), "Save"
    )
    await edited(gm, "Keep Vigil", "Name and roll", {"Name": "Doze", "What is rolled?": "No roll"})
    await gm.do("homebrew retire", name="Doze")
    await server.ben.refused(server.ben.do("move", name="Doze", target="Mara"), "Doze is retired")
    await server.ann.press(roll, "Accept")
    assert "You last until dawn." in roll
    await pick(server.ann, roll, "What did you dream?")
    assert "Mara rolled Keep Vigil" in "".join(await every_page(gm, await gm.do("log")))
    assert "Keep Vigil" in await gm.do("recap")


async def test_undo_takes_back_an_edit_and_then_the_move_and_editing_brings_it_back(server, gm):
    await gm.press(await drafted(gm), "Save")
    await edited(gm, "Keep Vigil", "Results", {"On 10+": "Dawn is kind."})
    assert "Dawn is kind." in await gm.do("rules", topic="Keep Vigil")
    await gm.do("undo")
    assert "They wake to find you there." in await gm.do("rules", topic="Keep Vigil")
    await gm.do("undo")
    assert not await server.ann.suggest("move", "name", "keep")
    await gm.press(await gm.do("homebrew edit", name="Keep Vigil"), "Save")
    assert list(await server.ann.suggest("move", "name", "keep")) == ["Keep Vigil · homebrew"]


async def test_a_move_can_be_for_named_pcs_or_for_one_of_the_games_roles(server, gm):
    role = Facts(server, "Theo").campaign.game.rulebook.roles[Facts(server, "Theo").sheet.build.role].name
    card = await form(gm, await drafted(gm), "Who has it", {"Only these have it": ["Mara", f"Role: {role}"]})
    assert f"Mara and whoever takes {role}" in card
    await gm.press(card, "Save")
    have = [bool(await each.suggest("move", "name", "keep")) for each in (server.ann, server.ben, server.cat)]
    assert have == [True, True, False]
    await server.cat.refused(server.cat.do("move", name="Keep Vigil", target="Mara"), "Ines does not have Keep Vigil")


async def test_a_chain_waits_for_a_tap_keeps_its_target_and_holds_its_next_move_in_play(server, gm):
    card = await drafted(gm, "Stay On")
    card = await add_effect(
        gm, card, "On 10+", "Take a +1", {"What is the +1 for?": "Rest", "Who takes it?": "The target"}
    )
    await gm.press(await form(gm, card, "Who has it", {"Only these have it": ["Ines"]}), "Save")
    onward = await add_effect(gm, await drafted(gm), "On 10+", "Go on")
    (label, menu), *_ = onward.inputs.items()
    assert {"Weird Sex", "Help", "Deep Work"}.isdisjoint(each["label"] for each in menu["options"])
    await gm.press(await gm.fill(onward, {label: "Stay On"}), "Save")
    await gm.refused(gm.do("homebrew retire", name="Stay On"), "needed by Keep Vigil")
    roll = await settled(server.ann, "move", name="Keep Vigil", target="Theo", dice="6 6")
    assert not Facts(server, "Theo").has(Bonus)
    server.load(6, 6)
    await server.ann.press(roll, "Stay On")
    assert [(each.text, each.forward) for each in Facts(server, "Theo").has(Bonus)] == [("Rest", True)]


async def test_the_wizard_offers_homebrew_and_a_sheet_keeps_it_once_retired(server, gm):
    await imported(gm)
    writing = await gm.do("homebrew add", kind="role", name="the Paper Kid")
    await gm.press(await gm.fill(writing, {"What is it?": "Up first.", "Is it a child’s Role?": "Yes"}), "Save")
    dan = server.user("dan")
    card = await dan.do("join", name="Dov")
    for label in ("Smart", "Steady", "True", "Lingering · homebrew", "the Paper Kid · homebrew", "Shortwave"):
        card = await pick(dan, card, label)
    card = await form(dan, card, card.buttons[0], {"The station you return to": "Night Shipping"})
    await dan.press(await dan.press(card, "None"), "Finish")
    await gm.do("homebrew retire", name="the Paper Kid")
    sheet = "".join(await every_page(dan, await dan.do("sheet")))
    assert all(each in sheet for each in ("A child.", "the Paper Kid", "Night Shipping", "Keep Vigil"))
    assert "the Paper Kid" not in str((await gm.do("gm correct", who="Mara", what="Role")).inputs)


async def test_every_one_of_a_hundred_entries_can_be_reached(server, gm):
    move = 'name = "Move {0}"\ntrigger = "t"\nbasic=true\nstat="true"\ntarget="pc"\nstrong.text="s"\nweak.text="w"'
    moves = "\n".join(f"[moves.m{n}]\n{move.format(n)}" for n in range(60))
    await imported(gm, moves + "".join(f'\n[roles.r{n}]\nname = "Role {n}"\ntext = "{"x" * 300}"' for n in range(40)))
    await gm.refused(gm.do("homebrew add", kind="move", name="One More"), "100 homebrew entries")
    assert "Role 39" in "".join(await every_page(gm, await gm.do("homebrew list")))
    assert "Move 59" in "".join(await every_page(gm, await server.ann.do("sheet")))
    assert "Role 39 (homebrew Role)" in await gm.do("rules", topic="Role 39")
    await correct(server, "Mara", "Add a wound", {"Or by name, if not listed": "move 59", "Why?": "Tired"})
    assert "Move 59, wounded" in await server.ann.do("odds")
    await correct(server, "Mara", "Role, part 2", {"Role": "Role 39"})
    dan = server.user("eve")
    card = await dan.do("join", name="Eli")
    for label in ("Smart", "Steady", "True", "Wishful", "More options", "Role 39"):
        card = await pick(dan, card, label)
    assert "Choose a Specialty" in card
    card = await gm.do("homebrew edit", name="Move 0")
    assert "whoever takes Role 39" in await form(gm, card, "Who has it", {"Or by name, if not listed": "Role: Role 39"})


EVERYWHERE = """
[moves.m]
name = "a§"
trigger = "§ 1"
basic = true
stat = "true"
target = "pc"
toward = "§ 2"
say = "§ 3"
tells_target = true
weak.text = "§ 4"
strong.text = "§ 5"
strong.effects = [
    { do = "ask", text = "§ 6", of = "target" }, { do = "bonus", text = "§ 7" }, { do = "remind", text = "§ 8" },
    { do = "pick", list = "l", verb = "ask", bonus = "ongoing", title = "§ 9" }, { do = "gain-distance" },
    { do = "fork", title = "§ 10", text = "§ 11", ways = [{ label = "§ 12" }, { move = "m" }] },
]
[lists.l]
name = "§ 13"
items = ["§ 14", "§ 15"]
[outlooks.o]
name = "b§"
text = "§ 16"
[roles.r]
name = "c§"
text = "§ 17"
bonus = "§ 18"
[specialties.s]
name = "d§"
text = "§ 19"
details = [{ key = "zqx", label = "§ 20", options = ["§ 21"] }]
"""


async def play_with_words_everywhere(server, author, words):
    """Return every message of a game in which each text of some homebrew is these words."""
    gm, dan, ann = server.gm, server.user("dan"), server.ann
    await gm.do("campaign settings", setting="by-post", value="on")
    shown = (await imported(author, EVERYWHERE.replace("§", words))).all
    card = await dan.do("join", name="Dov")
    for label in ("Smart", "Steady", "True", "b", "c", "d", ""):
        card = await pick(dan, card, next(each for each in (*card.options, *card.buttons) if each.startswith(label)))
        assert_inert(card)
    await dan.press(await dan.press(card, "None"), "Finish")
    await correct(server, "Theo", "Role", {"Role": "c"})
    await correct(server, "Dov", "Add a wound", {"Which move takes −1?": "a", "Why?": "Tired"})
    await dan.do("satisfaction")
    await ann.do("move", name="az", target="Dov", dice="6 6")
    roll = await dan.do("move", name="az", target="Mara", dice="6 6")
    for nth in (0, 1):
        await dan.choose(roll, [each for each in roll.controls if "options" in each][-nth]["options"][0]["label"])
    roll = await dan.do("move", name="az", target="Mara", dice="1 1")
    await dan.press(roll, next(each for each in roll.buttons if each.startswith("+1 c")))
    for name in ("sheet", "odds", "pending", "log", "recap", "homebrew list"):
        shown.append(card := await dan.do(name))
        while assert_inert(card) or "Next" in card.buttons:
            card = await dan.press(card, "Next")
    for name in ("az", "bz", "cz", "dz"):
        shown += [await dan.do("rules", topic=name), await gm.do("homebrew edit", name=name)]
    await dan.press(roll, "Accept")
    await gm.do("gm ending")
    return [*shown, *server.posts()]


async def test_homebrew_is_inert_on_every_card_and_its_campaign_still_imports(server, gm):
    shown = await play_with_words_everywhere(server, gm, NASTY.replace("\n", "\\n"))
    assert sum("e.x" in seen.markdown for seen in shown) > 15
    for seen in shown:
        assert_inert(seen)
    export, *others = files_of(server, await gm.do("campaign export"))
    (book,) = (each.decode() for each in others if b"<html" in each[:200])
    assert "az&lt;@77&gt;" in book
    assert 'href="http://e.x' not in book
    annex = gm.at(server.guild.create_text_channel("annex"))
    await annex.do("campaign import", file=("campaign.json", export), name="Again")
    assert "e.x" in await annex.do("homebrew list")


@pytest.mark.parametrize("leaver", ["the author", "a player"])
async def test_homebrew_and_all_its_copies_are_erased_with_its_author_and_nobody_else(server, gm, leaver):
    author = server.user("author")
    await gm.do("campaign gm add", user=author)
    await play_with_words_everywhere(server, author, "zqx")
    before = "".join(server.dump()).count("zqx")
    user = author if leaver == "the author" else server.ann
    assert "erased from 1 campaign" in await user.press(await user.do("forget-me"), "Forget me")
    assert before > 60
    if user is author:
        assert not [row for row in server.dump() if "zqx" in row]
        assert "no homebrew in play" in await gm.do("homebrew list")
        assert "Outlook: (erased" in await gm.do("sheet", who="Dov")
    else:
        assert "(erased" not in await gm.do("rules", topic="azqx")
        assert "zqx 7" in "".join(server.dump())


def test_the_format_in_the_manual_is_current():
    assert pack_format.PAGE.read_text(encoding="utf-8") == pack_format.page(), "run python -m docs.pack_format"


async def test_a_result_written_in_the_editor_keeps_its_lines(server, gm):
    form = await gm.press(await drafted(gm), "Results")
    assert form.inputs["On 10+"]["style"] == discord.TextStyle.paragraph.value
    await gm.press(await gm.fill(form, {"On 10+": "Take **+1**: \n- Stay\n- Go\n"}), "Save")
    (move,) = own_in_play(rulebook_of(server.stored()))
    assert move.strong.text == "Take **+1**:\n- Stay\n- Go"
