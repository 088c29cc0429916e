"""Crossing the Wastes, and being left in them."""

from rules.wastes.ending import progress
from rules.wastes.places import sites
from rules.wastes.stragglers import stragglers
from tests.play.haunted.playing import form
from tests.play.story.telling import recap
from tests.play.test_export_and_import import abroad, exported
from tests.play.test_true_figures import ended
from tests.play.wastes.test_one_evening import one_evening


def distances(server, campaign=1):
    return {each.name: str(each.distance) for each in sites(server.stored(campaign))}


def apart(server, campaign=1):
    return {person.name: str(far) for person, far in stragglers(server.stored(campaign))}


async def test_the_party_goes_to_a_ruin_and_leaves_it_as_far_off_as_they_went(wastes):
    gm = wastes.gm
    await wastes.ann.do("roll physical", dice="1 1")
    card = await gm.do("gm place", name="The Organ", distance="12 miles")
    await wastes.ann.refused(wastes.ann.press(card, "Go there"), "Only a GM")
    arrived = await form(gm, card, "Go there", {"Does that take them farther from home?": ["Saltwell"]})
    assert "The party walks 12 miles, and comes to The Organ." in arrived
    assert distances(wastes) == {
        "Saltwell": "62 miles",
        "Tin Chapel": "50 miles",
        "Last Orchard": "50 miles",
        "The Organ": "here",
    }
    assert "The Organ: 12 miles → here" in await wastes.ann.do("map")
    await gm.refused(gm.do("gm place", name="The Organ", hidden=True), "cannot be hidden")
    await gm.do("gm hometown", name="Tin Chapel", distance="-20 miles")
    assert [distances(wastes)[each] for each in ("Tin Chapel", "The Organ")] == ["30 miles", "20 miles"]
    story = await recap(wastes.ann)
    assert ("walks 20 miles toward Tin Chapel" in story, "corrections" in story) == (True, False)
    await gm.do("gm undo")
    await form(gm, await gm.do("sheet", who="The Organ"), "Leave", {"How far?": "3 km"})
    assert distances(wastes)["The Organ"] == "3 km"


async def test_a_hometown_that_they_stand_in_is_no_price_and_holds_the_ending_off(wastes):
    for name, far in (("Saltwell", "0"), ("Tin Chapel", "1000 miles"), ("Last Orchard", "1000 miles")):
        await wastes.gm.do("gm hometown", name=name, distance=far)
    card = await wastes.ann.do("roll physical", dice="6 1")
    assert [each for each in card.buttons if each.startswith("Pay")] == ["Pay: Tin Chapel", "Pay: Last Orchard"]
    assert (progress(wastes.stored()).hometowns_far, "where the party is" in await wastes.ann.do("sheet")) == (2, True)
    await wastes.ben.do("create-space", amount="5 miles", target="Saltwell", dice="2 2")
    assert distances(wastes)["Saltwell"] == "5 miles"


async def test_walking_home_keeps_one_evening_to_its_length(server):
    await one_evening(server, server.ann, server.ben, server.cat)
    await server.ann.do("roll physical", dice="1 1")
    await server.gm.do("gm hometown", name="Saltwell", distance="-249 miles")
    assert 20 <= progress(server.stored()).rolls_left <= 28


async def test_someone_pushed_far_is_apart_everywhere_until_they_rejoin(wastes):
    ann, ben = wastes.ann, wastes.ben
    await ann.do("create-space", amount="900 m", target="Cinder", dice="2 2")
    card = await ann.do("create-space", amount="40 miles", target="Bram", dice="2 2")
    assert (apart(wastes), card.pings) == ({"Bram": "40 miles"}, {ben.id})
    await ben.do("create-space", amount="2 miles", target="Ash", dice="2 2")
    assert apart(wastes) == {"Bram": "42 miles"}
    for command in ("map", "distance"):
        assert "Apart from the party\nBram: 42 miles" in await ann.do(command)
    roll = await ann.do("roll social", dice="6 1")
    assert "Pay: Bram" in roll.buttons
    await ann.press(roll, "Accept")
    await ann.refused(ann.press(card, "Rejoin"), "Only a GM")
    await ben.press(await ben.do("help"), "Rejoin")
    assert not apart(wastes)
    await ben.do("undo")
    assert "Left apart from the party\nBram: 42 miles" in await ended(wastes)


async def test_where_everyone_is_survives_an_export(wastes):
    await wastes.gm.do("gm place", name="Kiln", distance="here")
    await wastes.ann.do("create-space", amount="3 km", target="Bram", dice="2 2")
    host, _ = abroad(wastes)
    await host.do("campaign import", file=("dust.json", (await exported(wastes.gm))["dust.json"]))
    assert (distances(wastes, 2), apart(wastes, 2)) == (distances(wastes), {"Bram": "3 km"})


async def test_a_table_that_types_kilometres_sees_no_miles(server):
    await server.begin("wastes", players=0)
    typed = {"Name": "Ash", "Stronger stat": "Social", "Hometown": "Rust", "How far": "60 km"}
    await server.ann.fill(await server.ann.do("join"), typed)
    assert (await server.ben.do("join")).inputs["How far"]["value"] == "80 km"
    await server.ben.do("join", quick=True)
    await server.gm.do("gm place", name="Kiln")
    shown = [(await server.ann.do("map")).text, (await server.ann.do("rules", topic="The ending")).text]
    assert all("1,600 km" in each and "mile" not in each for each in shown)
    assert list(distances(server).values()) == ["60 km", "80 km", "10 km"]


async def test_a_players_export_imports_though_someone_who_was_hidden_is_apart(wastes):
    await wastes.gm.do("npc add", name="Rook", hidden=True)
    await wastes.gm.do("npc reveal", who="Rook")
    await wastes.ann.do("create-space", amount="2 km", target="Rook", dice="3 3")
    await wastes.gm.do("gm hometown", name="Tin Chapel", distance="+3 miles")
    host, _ = abroad(wastes)
    await host.do("campaign import", file=("dust.json", (await exported(wastes.ben))["dust.json"]))
    assert "Rook: 2 km" in await host.do("map")


async def test_adding_a_place_never_changes_one_that_is_there(wastes):
    await wastes.gm.do("gm place", name="Kiln", distance="here", about="Where the well is")
    adding = await wastes.gm.press(await wastes.gm.do("help"), "Add a place")
    await wastes.gm.refused(wastes.gm.fill(adding, {"Name": "kiln"}), "already a place")


async def test_a_place_that_the_party_is_at_has_no_button_to_hide_it(wastes):
    cards = [
        await wastes.gm.do("gm place", name=name, distance=far) for name, far in (("Kiln", "here"), ("Ark", "2 km"))
    ]
    assert ["Hide" in card.buttons for card in cards] == [False, True]
