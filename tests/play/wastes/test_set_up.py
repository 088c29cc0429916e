from rules.wastes.state import Hometown, Traveller

ASH = {"Name": "Ash", "Stronger stat": "Physical", "Hometown": "Saltwell", "About it": "A cistern."}


async def test_a_refused_form_comes_back_filled_in(server):
    await server.begin("wastes", players=0)
    form = await server.ann.do("join")
    refusal = await server.ann.refused(server.ann.fill(form, ASH | {"How far": "5 kg"}), "not a unit")
    again = await server.ann.press(refusal, "Try again")
    assert again.inputs["About it"]["value"] == "A cistern."
    await server.ann.fill(again, {"How far": "half a mile"})
    assert str(server.stored().all(Hometown)[0].distance) == "0.5 miles"
    assert server.stored().all(Traveller)[0].stronger == "physical"


async def test_naming_a_hometown_that_is_there_shares_it_at_its_distance(wastes):
    await wastes.gm.fill(await wastes.gm.do("join"), ASH | {"Name": "Dray", "Hometown": "SALTWELL", "About it": ""})
    assert "From Saltwell, 50 miles away" in await wastes.gm.do("sheet")
    assert len(wastes.stored().all(Hometown)) == 3


async def test_a_starting_distance_is_set_once_by_either_player_and_from_1_to_4(wastes):
    await wastes.ann.refused(wastes.ann.do("character distance", with_="Bram", value=5), "from 1 to 4")
    await wastes.ann.do("character distance", with_="Bram", value=4)
    await wastes.ben.refused(wastes.ben.do("character distance", with_="Ash", value=1), "already set")
    await wastes.ann.do("create-space", amount="1", target="Cinder", dice="1 1")
    await wastes.cat.refused(wastes.cat.do("character distance", with_="Ash", value=1), "already set")


async def test_a_ready_made_pc_can_be_edited_until_their_first_roll(wastes):
    changes = {"Name": "Ember", "Stronger stat": "Social", "Hometown": "Ford", "How far": "9 km"}
    await wastes.ann.fill(await wastes.ann.do("character edit"), changes)
    sheet = await wastes.ann.do("sheet")
    assert "Physical 1 · Social 2" in sheet
    assert "From Ford, 9 km away" in sheet
    assert len(wastes.stored().all(Hometown)) == 3
    await wastes.ann.do("roll social", dice="1 1")
    assert list((await wastes.ann.do("character edit")).inputs) == ["Name"]


async def test_a_gm_sets_distances_with_a_reason_and_only_they_can_shrink_one(wastes):
    assert "Ash and Bram: 2 → 1" in await wastes.gm.do("gm distance", who="Ash", with_="Bram", value=1)
    card = await wastes.gm.do("gm hometown", name="saltwell", distance="ten yards", why="You walked back")
    assert "Saltwell: 50 miles → 10 yd" in card
    assert "You walked back" in card
    await wastes.gm.refused(wastes.gm.do("gm distance", who="Ash", with_="Bram", value=0), "from 1")
    assert "Saltwell: 10 yd" in await wastes.ann.do("distance", who="salt")


async def test_a_refused_form_does_not_override_what_is_typed_next(wastes):
    await wastes.gm.fill(await wastes.gm.do("join"), ASH)
    assert (await wastes.gm.do("join", name="Zed")).inputs["Name"]["value"] == "Zed"


async def test_a_gm_may_name_a_hometown_by_its_beginning(wastes):
    assert "Saltwell: 50 miles → 200 miles" in await wastes.gm.do("gm hometown", name="Salt", distance="200 miles")
    assert "Salt lies 9 miles away" in await wastes.gm.do("gm hometown", name='"Salt"', distance="9 miles")


async def test_a_shared_hometown_is_not_one_players_to_edit(wastes):
    await wastes.gm.fill(await wastes.gm.do("join"), ASH | {"Name": "Dray", "About it": ""})
    form = await wastes.ann.do("character edit")
    await wastes.ann.refused(wastes.ann.fill(form, {"How far": "1 mile"}), "is shared")
