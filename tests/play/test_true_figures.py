"""Each view tells the figure that is true, and tells things in their order."""

from rules.common.sessions import Ending
from rules.wastes.places import Place
from rules.wastes.state import Hometown
from tests.play.haunted.playing import desk, settled
from tests.play.story.telling import recap, thread
from tests.play.wastes.test_one_evening import one_evening


async def ended(server):
    await server.gm.press(await server.gm.do("gm ending"), "End it anyway")
    return next(each for each in reversed(server.posts()) if "The book" in each.buttons)


async def test_a_refitted_hometown_is_told_where_it_started(server):
    await one_evening(server, server.ann, server.ben, server.cat, server.user("dee"))
    card = await server.ann.do("roll physical", dice="6 1")
    await server.ann.press(card, "Pay: Saltwell")
    await server.ann.press(card, "Accept")
    story = await recap(server.ann)
    assert all(words in story for words in ("Saltwell lies 250 miles away", "250 miles → 500 miles"))
    assert "62.5" not in story


async def test_a_hometown_mended_before_any_roll_is_told_as_mended(server):
    await server.begin("wastes", players=0)
    typed = {"Name": "Ash", "Stronger stat": "Social", "Hometown": "Rustmuoth", "How far": "5 miles"}
    await server.ann.fill(await server.ann.do("join"), typed)
    await server.ann.fill(await server.ann.do("character edit"), {"Hometown": "Rustmouth"})
    await server.gm.do("gm hometown", name="Rustmouth", distance="15 miles")
    await server.ann.do("roll physical", dice="1 1")
    story = await recap(server.ann)
    assert ("Rustmouth lies 15 miles away" in story, "Rustmuoth" in story, " 5 miles" in story) == (True, False, False)


async def test_a_gms_edit_of_an_untouched_pair_after_a_roll_is_a_correction(wastes):
    await wastes.cat.do("roll physical", dice="1 1")
    await wastes.gm.do("gm distance", who="Ash", with_="Bram", value=8, why="the betrayal")
    corrections = (await recap(wastes.ann)).partition("The GM’s corrections")[2]
    assert all(words in corrections for words in ("Ash and Bram: 2 → 8", "the betrayal"))
    assert "Ash and Bram: 2 → 8" in await ended(wastes)


async def test_a_second_distance_taken_late_is_told_after_what_play_did(haunted):
    await settled(haunted.ann, "share-space", with_="Theo", dice="4 4")
    await haunted.ann.press(await desk(haunted.ann, "Take a second Distance"), "Theo")
    story = await recap(haunted.ann)
    assert story.index("1 → 0") < story.index("0 → 1")
    assert "2 → 1" not in story


async def test_the_epilogue_lists_places_and_npc_pairs_and_follows_a_correction(wastes):
    await wastes.gm.do("gm place", name="The Organ", distance="3 miles")
    for name in ("Rook", "Wen"):
        await wastes.gm.do("npc add", name=name)
    await wastes.ann.do("create-space", amount="2", target="Rook", dice="1 1")
    await wastes.gm.do("gm place", name="The Organ", distance="1 mile")
    epilogue = await ended(wastes)
    assert all(words in epilogue for words in ("The Organ: 3 miles → 1 mile", "Ash and Rook: 6 → 8"))
    assert "Wen" not in epilogue
    await wastes.gm.do("gm hometown", name="Saltwell", distance="70 miles")
    assert "Saltwell: 50 miles → 70 miles" in epilogue


async def test_a_distance_with_a_sign_is_a_change(wastes):
    await wastes.gm.do("gm hometown", name="Saltwell", distance="12 miles")
    await wastes.gm.do("gm hometown", name="Saltwell", distance="+30 miles")
    await wastes.gm.do("gm place", name="Kiln", distance="3 km")
    await wastes.gm.do("gm place", name="Kiln", distance="−500 m")
    campaign = wastes.stored()
    assert [str(campaign.all(kind)[0].distance) for kind in (Hometown, Place)] == ["42 miles", "2.5 km"]
    await wastes.gm.refused(wastes.gm.do("gm place", name="Kiln", distance="-3 km"), "only 2.5 km away")
    await wastes.gm.refused(wastes.gm.do("gm place", name="The Stair", distance="+3 km"), "Leave out the sign")


async def test_the_rules_give_this_tables_ending_and_a_gm_can_bring_it_nearer(wastes):
    assert "every Hometown at 1,000 miles, and every pair at 6" in await wastes.ann.do("rules", topic="The ending")
    assert "about 42 rolls" in await wastes.ann.do("map")
    await wastes.gm.press(await wastes.gm.do("gm ending"), "Bring it nearer")
    assert "every Hometown at 200 miles, and 2 pairs at 6" in await wastes.ann.do("rules", topic="The ending")
    assert "about 22 rolls" in await wastes.ann.do("map")


async def test_an_ending_with_a_pair_still_close_says_so_and_help_offers_it(server):
    await one_evening(server, server.ann, server.ben, server.cat, *map(server.user, ("dee", "eve", "fay")))
    await server.ann.do("roll physical", dice="1 1")
    assert "has been reached" not in await server.gm.do("help")
    for town in server.stored().all(Hometown):
        await server.gm.do("gm hometown", name=town.name, distance="1000 miles")
    await server.gm.do("gm distance", who="Ash", with_="Bram", value=1)
    names = [each for each in await server.gm.suggest("gm distance", "who") if not each.startswith(("Ash", "Bram"))]
    for one in ("Ash", "Bram", *names[:1]):
        for other in set(names) - {one}:
            await server.gm.do("gm distance", who=one.split()[0], with_=other.split()[0], value=9)
    (reached,) = [each for each in server.posts() if "This is the ending" in each]
    assert "nothing to each other" not in reached
    panel = await server.gm.do("help")
    assert "has been reached" in panel
    await server.gm.press(await server.gm.press(panel, "Call the ending"), "End the story")
    assert server.stored().one(Ending).called


async def test_nobody_goes_away_before_the_scene_that_they_played(haunted):
    aside = await thread(haunted, "kitchen")
    await haunted.ben.do("say", text="Is anyone up?")
    await haunted.ann.at(aside).do("say", text="Only me.")
    await haunted.ann.do("character away")
    story = await recap(haunted.ben)
    assert story.index("Only me.") < story.index("Mara goes away")
    arrivals = story.partition("Arrivals")[2].partition("In <#")[0]
    assert ("Ines joins" in arrivals, "Is anyone up?" in arrivals) == (True, False)
