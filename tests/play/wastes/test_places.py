"""Places that are nobody's Hometown."""

import io

from PIL import Image

from bot.cards.games import presenter_of
from bot.exports.document import write_export
from bot.maps.reading.journey import journey_of
from data import games
from rules.common.pictures import Picture
from rules.common.props import reveal_prop
from rules.secrets import for_players
from rules.table import play
from rules.wastes.ending import progress
from rules.wastes.places import Place
from rules.wastes.placing import set_place
from rules.wastes.space import declare_space
from tests.random_play import GM, NOW, PLAYERS, actor, founded
from tests.simulated.walking import files_of
from tests.whole import read_export


def distance(server):
    return str(server.stored().all(Place)[0].distance)


async def test_a_place_is_on_the_map_and_can_be_pushed_away(wastes):
    ann = wastes.ann
    assert "3 miles away. It hums." in await wastes.gm.do("gm place", name="Spire", distance="3 mi", about="It hums.")
    assert "Spire · place, 3 miles" in await ann.suggest("create-space", "target")
    assert "Spire: 3 miles → 5 miles" in await ann.do("create-space", amount="2 miles", target="spire", dice="1 1")
    assert "Places\nSpire: 3 miles → 5 miles" in await ann.do("map")
    assert "Spire: 5 miles · It hums." in await ann.do("distance", who="Spire")
    assert "Ash pushes Spire away by 2 miles" in await ann.do("recap")
    await ann.refused(ann.do("create-space", amount="2", target="Spire"), "Spire is a place, so the space is physical")
    await wastes.gm.do("gm undo")
    assert distance(wastes) == "3 miles"


async def test_a_place_is_no_price_and_no_part_of_the_ending(wastes):
    before = progress(wastes.stored())
    await wastes.gm.do("gm place", name="Spire")
    assert progress(wastes.stored()) == before
    card = await wastes.ann.do("roll physical", dice="6 1")
    assert len([each for each in card.buttons if each.startswith("Pay")]) == 3
    assert "Spire" not in repr(card)


async def test_to_a_player_a_hidden_place_is_a_name_that_does_not_exist(wastes):
    async def tries():
        return [
            (await wastes.ann.do("distance", who="Spire")).text,
            (await wastes.ann.do("create-space", amount="2", target="Spire")).text,
            (await wastes.ann.do("create-space", amount="2 miles", target="Spire", dice="1 1")).text,
            (await wastes.ann.do("create-space", amount="2 miles", target="Spyre", dice="1 1")).text,
        ]

    before = await tries()
    assert (await wastes.gm.do("gm place", name="Spire", hidden=True)).private
    assert await tries() == before
    assert distance(wastes) == "10 miles"
    assert (await wastes.gm.do("distance", who="Spire")).private


async def test_a_gm_who_rolls_against_a_hidden_place_is_offered_to_reveal_it(wastes):
    gm = wastes.gm
    await gm.do("gm place", name="Spire", hidden=True)
    offer = await gm.refused(gm.do("create-space", amount="1 mile", target="Spire", as_="Ash"), "is hidden")
    assert not (await gm.press(offer, "Reveal Spire")).last.private
    assert all(seen.private for seen in (await gm.do("gm undo")).all)


async def test_a_place_under_an_open_roll_cannot_be_hidden_and_once_removed_is_not_moved(wastes):
    card = await wastes.gm.do("gm place", name="Spire")
    roll = await wastes.ann.do("create-space", amount="2 miles", target="Spire", dice="6 1")
    await wastes.gm.refused(wastes.gm.press(card, "Hide"), "An open roll is about Spire")
    await wastes.gm.press(card, "Remove")
    await wastes.ann.press(roll, "Accept")
    assert distance(wastes) == "10 miles"
    assert "Spire" not in await wastes.ann.do("map")


async def test_a_gm_who_uses_the_wrong_command_is_told_the_right_one(wastes):
    gm = wastes.gm
    await gm.do("gm place", name="Spire", hidden=True)
    await gm.do("gm hometown", name="Wells", distance="5 km")
    await gm.refused(gm.do("gm hometown", name="Spire", distance="5 km"), "/gm place")
    await gm.refused(gm.do("gm place", name="Wells"), "/gm hometown")


def test_a_time_lapse_shows_a_place_only_from_its_reveal_and_never_a_hidden_one():
    campaign, log = founded("wastes")
    ash = log[1].events[0].pc
    for user, rule in [
        (GM, lambda table: set_place(table, "Spire", "1 mile", hidden=True)),
        (GM, lambda table: set_place(table, "Vault", hidden=True)),
        (PLAYERS[0], lambda table: declare_space(table, ash, "1", "Bram", dice=(1, 1))),
        (GM, lambda table: set_place(table, "Spire", "4 miles")),
        (GM, lambda table: reveal_prop(table, table.all(Place)[0].id)),
        (PLAYERS[0], lambda table: declare_space(table, ash, "2 miles", "Spire", dice=(1, 1))),
    ]:
        outcome = play(campaign, actor(user), rule, now=NOW, die=None)
        campaign, log = outcome.campaign, log + outcome.entries
    for state, entries in ((campaign, log), read_export(write_export(for_players(campaign), log), games())):
        frames = journey_of(presenter_of(state).reader, state, entries).frames
        shown = [[(each.name, each.label) for each in frame.maps[0].places] for frame in frames]
        assert shown == [[], [], [("Spire", "4 miles")], [("Spire", "6 miles")], [("Spire", "6 miles")]]


async def test_a_places_picture_is_hidden_with_it_and_goes_when_it_is_removed(wastes):
    async def shown_to_a_player():
        files = list(files_of(wastes, await wastes.ann.do("campaign export")))
        return any(b"A thin tower" in each for each in files)

    gm, drawing = wastes.gm, io.BytesIO()
    Image.new("RGB", (80, 80), "teal").save(drawing, "PNG")
    card, posted = await gm.do("gm place", name="Spire", hidden=True), len(wastes.posts())
    await gm.do("picture", of="Spire", image=("spire.png", drawing.getvalue()), description="A thin tower")
    assert len(wastes.posts()) == posted
    assert not await shown_to_a_player()
    card = (await gm.press(card, "Reveal")).last
    assert await shown_to_a_player()
    assert _on_the_map(wastes.stored()).drawing.image == wastes.stored().all(Picture)[0].image.id
    await gm.press(card, "Remove")
    assert not wastes.stored().all(Picture)


def _on_the_map(campaign):
    return presenter_of(campaign).reader.maps(campaign, [], {})[0].places[0]
