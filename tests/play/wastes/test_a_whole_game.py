from rules.campaign import Session
from rules.wastes.state import Hometown, social_distance
from tests.play.haunted.playing import every_page


async def test_from_an_empty_server_to_a_second_session(server):
    gm, ann, ben = server.gm, server.ann, server.ben
    assert "/campaign create" in await ann.do("help")
    welcome = await gm.do("campaign create", game="wastes", name="Dust")
    form = await ann.press(welcome, "Join")
    assert list(form.inputs) == ["Name", "Stronger stat", "Hometown", "About it", "How far"]
    joined = await ann.fill(
        form,
        {"Name": "Ash", "Stronger stat": "Physical", "Hometown": "Saltwell", "How far": "50 mi", "About it": "Wet"},
    )
    assert "Saltwell lies 50 miles away. Wet" in joined
    await ben.fill(
        await ben.do("join", name="Bram"), {"Stronger stat": "Social", "Hometown": "Kiln", "How far": "1,5 km"}
    )
    assert "Ash and Bram: 2 → 1" in await ann.do("character distance", with_="bram", value=1)
    assert "Session 1" in await gm.do("session start")
    await gm.do("npc add", name="The Sheriff", distance=3)

    server.load(6, 1)
    card = await ann.do("create-space", amount="10 feet", target="a knife")
    assert "Big 6 − little 1 = +5" in card
    assert "As it stands: 16 ft" in card
    assert "Kiln: 1.5 km → 3 km" in card
    await ann.press(card, "Pay: Kiln")
    await ann.press(card, "Pay: Kiln")
    await ann.press(card, "Pay: Saltwell")
    assert "As it stands: 10 ft" in card
    assert [str(town.distance) for town in server.stored().all(Hometown)] == ["50 miles", "1.5 km"]
    await ann.press(card, "Accept")
    assert "Kiln: 1.5 km → 6 km" in card
    assert "Saltwell: 50 miles → 100 miles" in card

    server.load(2, 6)
    card = await ben.do("create-space", amount="4", target="the sher")
    await ben.press(card, "Pay: Ash")
    told = (await ben.press(card, "Accept")).last
    assert "Bram and The Sheriff: 3 → 6" in card
    assert "Now indifferent" in card
    assert told.pings == {ann.id}
    assert "Bram and Ash: 1 → 2" in told

    recap = "\n".join(await every_page(gm, await gm.do("session end")))
    assert "2 rolls" in recap
    assert "Kiln: 1.5 km → 6 km" in recap
    await server.restart()
    assert "Time passes" not in await gm.do("session start")
    stored, ash, bram, sheriff = server.stored(), *(server.id_of(name) for name in ("Ash", "Bram", "The Sheriff"))
    assert stored.one(Session).number == 2
    assert [str(town.distance) for town in stored.all(Hometown)] == ["100 miles", "6 km"]
    assert [social_distance(stored, *pair) for pair in ((ash, bram), (bram, sheriff), (ash, sheriff))] == [2, 6, 3]
    assert "Ash and Bram: 2 · as good as kin" in await ann.do("distance")


async def test_a_first_roll_takes_three_commands_or_taps_and_one_form(server):
    welcome = await server.gm.do("campaign create", game="wastes", name="Dust")
    form = await server.gm.press(welcome, "Join")
    await server.gm.fill(form, {"Name": "Ash", "Stronger stat": "Physical", "Hometown": "Saltwell", "How far": "50 mi"})
    server.load(3, 3)
    assert "Created: 16 ft" in await server.gm.do("create-space", amount="16 ft", target="the bandit")
