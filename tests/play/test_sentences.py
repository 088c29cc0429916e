"""Cards say things as a person would."""

import discord
import pytest

from tests.play.haunted.playing import form, house_rule
from tests.play.story.telling import answer, recap, thread


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"amount": "3 km", "target": "{town}", "other": "Bram"}, "only space between it and the roller does"),
        ({"target": "{town}"}, "since no amount was given"),
        ({"amount": "3 km", "target": "the road to {town}"}, "pick it or give just its whole name"),
    ],
)
async def test_space_toward_a_hometown_that_does_not_move_it_says_why(wastes, options, why):
    await wastes.gm.do("gm hometown", name="Tinmouth", distance="50 miles")
    options = {name: value.format(town="Tinmouth") for name, value in options.items()}
    card = await wastes.ann.do("create-space" if "amount" in options else "roll physical", dice="3 3", **options)
    assert "This space does not move Tinmouth" in card
    assert why in card


async def test_space_too_small_to_show_is_not_shown_as_a_change(wastes):
    await wastes.gm.do("gm hometown", name="Tinmouth", distance="100 miles")
    card = await wastes.ann.do("create-space", amount="1 ft", target="Tinmouth", dice="3 3")
    assert "Tinmouth is still about 100 miles away: the change counts, but is too small to show." in card
    assert "does not move" not in card


async def test_social_space_is_counted_in_points(wastes):
    assert "7 points of social space" in await wastes.ann.do("create-space", amount="7", target="Bram", dice="3 3")


async def test_help_knows_a_half_made_character(haunted):
    dee = haunted.user("dee")
    await dee.do("join", name="Vi")
    card = await dee.do("help")
    assert "half made" in card
    assert "no PC" not in card
    assert "Vi · Step" in await dee.press(card, "Go on")
    assert "half made" not in await haunted.ann.do("help")


async def test_help_offers_no_play_once_the_campaign_has_ended(wastes):
    await wastes.gm.press(await wastes.gm.do("gm ending"), "End it anyway")
    player, gm = await wastes.ann.do("help"), await wastes.gm.do("help")
    assert "/campaign export" in player
    assert "/create-space" not in player
    assert "takes the ending back" in gm
    assert "/session start" not in gm


async def test_notes_about_someone_are_theirs_alone_on_every_page(wastes):
    await wastes.gm.do("gm note", text="It will rain")
    for nth in range(8):
        await wastes.gm.do("gm note", text=f"Debt {nth} " + "x" * 280, about="Ash")
    await wastes.gm.do("gm note", text="Owes nobody", about="Bram")
    card = await wastes.gm.do("gm note", about="Ash")
    assert ("Debt 0" in card, "It will rain" in card) == (True, False)
    await wastes.gm.press(card, "Next")
    assert ("Debt 7" in card, "Owes nobody" in card) == (True, False)


async def test_a_death_is_told_apart_from_retiring_and_can_be_undone(haunted):
    card = await haunted.ann.do("move", name="Collapse")
    await haunted.ann.press(card, "Killed")
    await haunted.ann.press(card, "Yes, killed")
    assert "Mara has died." in card
    await haunted.gm.do("gm undo")
    assert "dead" not in await haunted.ben.do("sheet", who="Mara")
    retired = await haunted.ben.press(await haunted.ben.do("character retire"), "Retire Theo")
    assert "Theo leaves the story." in retired.last


async def test_a_move_says_what_it_does_to_its_target_and_what_is_to_be_chosen(haunted):
    examined = await haunted.ann.do("move", name="Examine", target="the music box", dice="6 6")
    assert "Looking at the music box" in examined
    spoken = await haunted.ben.do("move", name="Speak Truth", target="Ines", say="I left", dice="6 6")
    assert "Choose two ways they take it" in spoken


async def test_the_first_card_says_that_the_lists_are_ours(server):
    assert "stand-ins, not the authors’" in await server.gm.do("campaign create", game="haunted", name="Night Bus")


async def test_a_places_changes_are_sentences(wastes):
    await wastes.gm.do("gm place", name="The Mill", distance="5 km")
    assert "The Mill’s description is now “Roofless”." in await wastes.gm.do(
        "gm place", name="The Mill", about="Roofless"
    )
    card = await wastes.ann.do("create-space", amount="1 ft", target="The Mill", dice="3 3")
    assert "The Mill is still about 5 km away" in card


async def test_help_does_not_tell_a_gm_to_join(wastes):
    assert ["Join" in (await each.do("help")).buttons for each in (wastes.gm, wastes.user("dee"))] == [False, True]


async def test_the_set_up_card_is_never_left_blank(server):
    await server.begin("wastes", players=2)
    card = server.posts()[-1]
    await server.ann.do("create-space", amount="2", target="Bram", dice="3 3")
    assert card.text == "Setting up\nNothing is left to set up.\nDust"


async def test_a_pc_who_shares_a_hometown_is_said_to_be_from_it(wastes):
    dee = wastes.user("dee")
    card = await dee.fill(await dee.do("join"), {"Name": "Dray", "Stronger stat": "Social", "Hometown": "Saltwell"})
    assert "Dray joins.\nDray’s Hometown is now Saltwell." in card


async def test_a_roll_left_in_a_private_thread_is_said_to_be_there(wastes):
    aside = await thread(wastes, "aside", private=True)
    await wastes.ann.at(aside).do("roll social", dice="6 1")
    assert "· In a private thread" in await wastes.ann.do("pending")
    assert f"has an open roll, in <#{aside.id}>" in await wastes.ann.do("help")
    assert "Bring it back" in (await wastes.ann.at(aside).do("help")).buttons


async def test_pending_says_what_each_of_its_links_leads_to(haunted):
    await haunted.ann.do("move", name="Speak Truth", target="Theo", dice="6 6")
    lines = (await haunted.gm.do("pending")).text.splitlines()[1:4]
    assert [line.partition(" · ")[0] for line in lines] == [
        "Mara has 5 to answer.",
        "Take a second Distance",
        "Choose two ways they take it",
    ]


async def test_speaking_as_the_wrong_person_says_what_to_do(wastes):
    await wastes.gm.do("npc add", name="Rook")
    await wastes.ann.refused(wastes.ann.do("say", text="Caw.", as_="Rook"), "only a GM speaks for one")


async def test_a_scenes_title_does_not_look_like_a_speakers_name(wastes):
    await wastes.gm.do("scene", title="The well")
    await wastes.ann.do("say", text="Dry.")
    assert "**__The well__**\n**Ash**\n> Dry." in (await wastes.ben.do("recap")).markdown


async def test_an_erasure_is_not_told_as_having_come_earlier(wastes):
    await wastes.ann.do("say", text="Dry.")
    await wastes.ben.press(await wastes.ben.do("forget-me"), "Forget me")
    told = await recap(wastes.ann)
    assert ("Earlier" in told, told.endswith("leaves the story.")) == (False, True)


async def test_someone_asked_from_a_private_thread_is_told_how_to_answer(haunted):
    await house_rule(haunted, "by-post")
    aside = await thread(haunted, "aside", private=True)
    card = await haunted.ann.at(aside).do("move", name="Manipulate", target="Ines", dice="6 6")
    desk = await haunted.cat.press(await haunted.cat.do("help"), "Answer mine")
    for _ in range(4):
        await haunted.cat.press(desk, "Later")
    assert ("ask Mara’s player to add you" in desk, desk.buttons) == (True, ["Said aloud", "Later"])
    await haunted.bot.get_channel(aside.id).add_user(discord.Object(haunted.cat.id))
    await answer(haunted.cat.at(aside), card, "My pride.")
    assert "> My pride." in card


async def test_catching_up_with_no_words_cancels_nothing(haunted):
    await haunted.ben.do("character away")
    back = await haunted.ben.do("character back")
    await form(haunted.ben, back, "Catch up", {})
    assert "Theo is back.\nTheo leaves those Distances unwritten, for now." in back
