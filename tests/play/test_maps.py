"""`/map`, as players see it."""

import pytest

from bot.jobs import render_queue
from bot.jobs.map_cards import still_maps
from bot.maps.diagrams import RelationshipMap
from tests.play.mapping import REELS, files, frames_in, image, orders, pay_for, shown

__all__ = ["orders"]


async def test_the_wastes_map_has_two_pictures_and_the_same_facts_in_its_text_and_alt_text(wastes):
    await pay_for(wastes.ann, "Saltwell")
    await pay_for(wastes.ann, "Bram", stat="social")
    await wastes.gm.do("gm hometown", name="Saltwell", distance="2,000 km")
    await wastes.gm.do("gm distance", who="Ash", with_="Bram", value=6)
    card = await wastes.ann.do("map")

    assert not card.private
    assert shown(card) == list(files(card)) == ["hometowns.png", "relationships.png"]
    assert (await image(card, "hometowns.png")).width == 800
    for fact in ("Saltwell: 50 miles → 2,000 km", "Tin Chapel: 50 miles", "Ash and Bram: 2 → 6", "Bram and Cinder: 2"):
        assert fact in card
    assert "1 of 3 Hometowns at 1,609 km (1,000 miles) or more, and 1 of 3 pairs at 6 or more" in card
    assert "2,000 km · the ending is at 1,609 km\nTin Chapel: 50 miles\n" in card
    assert "Saltwell, 2,000 km" in files(card)["hometowns.png"].description
    assert "Ash and Bram, 6" in files(card)["relationships.png"].description


@pytest.mark.parametrize("game", ["wastes", "haunted"])
@pytest.mark.parametrize("view", [{}, {"view": "timelapse"}])
async def test_a_campaign_with_nobody_in_it_has_a_map(server, game, view):
    await server.begin(game, players=0)
    assert files(await server.gm.do("map", **view))


async def test_only_what_changed_since_the_session_began_stands_out(wastes, orders):
    await wastes.gm.do("session start")
    await pay_for(wastes.ann, "Saltwell")
    await wastes.gm.do("session end")
    await wastes.gm.do("session start")
    await pay_for(wastes.ann, "Tin Chapel")
    await pay_for(wastes.ann, "Tin Chapel")
    await pay_for(wastes.ann, "Last Orchard")
    await wastes.gm.do("gm undo")
    card = await wastes.ben.do("map", view="hometowns")

    assert "Saltwell: 100 miles\nTin Chapel: 50 miles → 200 miles\nLast Orchard: 50 miles\n" in card
    assert [town.old_label for town in orders[0].hometowns] == [None, "50 miles", None]
    assert list(files(card)) == ["hometowns.png"]


async def test_the_haunted_map_gives_each_direction_satisfaction_and_pairs_at_nothing(haunted):
    await haunted.gm.do("session start")
    for who, other, value in (("Mara", "Theo", 0), ("Theo", "Mara", 0), ("Ines", "Mara", 3)):
        await haunted.gm.do("gm distance", who=who, with_=other, value=value)
    await haunted.ann.do("satisfaction")
    card = await haunted.ben.do("map")

    assert "Mara · Satisfaction 1\n- with Theo: 0 · nothing between them, either way\n- with Ines: 1\n" in card
    assert "Ines · Satisfaction 0\n- with Mara: 3\n" in card
    assert shown(card) == ["distances.png"]


async def test_the_time_jump_is_where_a_session_starts_from(haunted):
    await haunted.gm.do("session start")
    await haunted.gm.do("session end")
    await haunted.gm.do("session start", jump="a week")
    await haunted.gm.do("gm distance", who="Mara", with_="Theo", value=1)
    assert "- with Theo: 2 → 1\n- with Ines: 2\n" in await haunted.ann.do("map")


@pytest.mark.parametrize("sessions_since", [1, 3])
async def test_a_gms_edit_is_a_change_only_if_someone_has_rolled_since_that_distance_came(wastes, sessions_since):
    await wastes.gm.do("session start")
    await pay_for(wastes.ann, "Saltwell")
    for _ in range(sessions_since):
        await wastes.gm.do("session end")
        await wastes.gm.do("session start")
    await wastes.gm.do("gm hometown", name="Newfound", distance="5 miles")
    for name in ("Saltwell", "Tin Chapel", "Newfound"):
        await wastes.gm.do("gm hometown", name=name, distance="10 miles")
    card = await wastes.ann.do("map")
    assert "Saltwell: 100 miles → 10 miles\nTin Chapel: 50 miles → 10 miles\n" in card
    assert "Newfound: 10 miles\n" in card


async def test_the_picture_comes_before_a_long_list(haunted):
    for name in ("Wren", "Kit"):
        await haunted.ann.do("join", name=name, quick=True)
    picture, numbers = (await haunted.ann.do("map")).message.embeds
    assert picture.image.url
    assert "- with" not in (picture.description or "")
    assert numbers.description.count("- with") == 20


async def test_a_haunted_map_centred_on_a_pc_has_only_their_pairs(haunted):
    card = await haunted.ann.do("map", who="theo")
    assert "Around Theo" in card
    assert card.text.count("- with") == 4
    assert "Mara with Ines" not in files(card)["distances.png"].description


async def test_a_view_of_the_other_game_is_refused(server):
    await server.begin("haunted")
    await server.ann.refused(server.ann.do("map", view="hometowns"), "Night Bus plays The Haunted Everyday")
    await server.gm.do("npc add", name="The Driver")
    await server.ann.refused(server.ann.do("map", who="The Driver"), "Name a PC")
    await server.ann.refused(server.ann.do("map", view="timelapse", who="Mara"), "Leave out who")


async def test_the_npcs_who_matter_are_those_last_involved(wastes, orders):
    for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"):
        await wastes.gm.do("npc add", name=name)
    await wastes.ann.do("create-space", amount="2", target="Ada", dice="3 3")
    card = await wastes.ann.do("map", view="relationships")

    assert [person.name for person in orders[0].people if person.npc][:3] == ["Ada", "Gus", "Flo"]
    assert "Ada: Ash 6 → 8 · Bram 6 · Cinder 6" in card
    assert "And 2 other NPCs" in card
    assert "No room in the relationship map for 2 people (Cy, Bo)" in card
    assert "leaves out 2 more" in await wastes.ann.do("map", view="timelapse")


async def test_turning_the_time_lapses_page_posts_nothing_to_the_table(haunted):
    for nth in range(5):
        await haunted.user(f"dee{nth}").do("join", name=f"Stranger {nth} from the far end of the line", quick=True)
    card = await haunted.ann.do("map", view="timelapse")
    posted = len(haunted.posts())
    turned = (await haunted.ben.press(card, "Next")).last
    assert ("Page 2 of" in turned, turned.private, len(haunted.posts())) == (True, True, posted)


async def test_a_centred_map_lists_everyone_over_its_pages_and_keeps_its_picture(wastes):
    names = [f"Stranger number {n} from beyond the glass flats" for n in range(24)]
    for name in names:
        await wastes.gm.do("npc add", name=name)
    card = await wastes.ann.do("map", who="Ash")
    text = card.text
    assert "No room in the relationship map" in card
    while "Next" in card.buttons:
        await wastes.ben.press(card, "Next")
        text += card.text

    assert "Previous" in card.buttons
    assert all(f"Ash and {name}: 6" in text for name in names)
    assert shown(card) == list(files(card)) == ["relationships.png"]


async def test_a_name_that_cannot_be_lettered_is_a_marker_that_the_text_explains(wastes):
    await wastes.gm.do("gm hometown", name="\U00013000\U000f0000 *x*", distance="9 miles")
    card = await wastes.ann.do("map", view="hometowns")
    assert "In the Hometowns map: [1] is \U00013000\U000f0000 *x*" in card
    assert "\\*x\\*" in card.markdown


@pytest.mark.parametrize("view", [{}, {"who": "Ash"}, {"view": "timelapse"}])
async def test_a_hidden_npc_is_in_no_picture_text_or_frame_even_for_the_gm(wastes, orders, view):
    await wastes.gm.do("npc add", name="Warden", hidden=True)
    await wastes.gm.do("npc add", name="Tinker")
    await wastes.ann.do("create-space", amount="2", target="Tinker", dice="3 3")
    await wastes.gm.do("npc hide", who="Tinker")
    card = await wastes.gm.do("map", **view)

    everything = repr((card.markdown, orders, [each.description for each in files(card).values()]))
    assert orders
    assert "Cinder" in everything
    assert not any(word in everything for word in ("Warden", "Tinker", "other NPC", "No room"))


async def test_nobody_can_centre_a_map_on_a_hidden_npc(wastes):
    await wastes.gm.do("npc add", name="Warden", hidden=True)
    await wastes.gm.refused(wastes.gm.do("map", who="Warden"), "Warden is hidden")
    hidden, unknown = [(await wastes.ann.do("map", who=name)).text for name in ("Warden", "Wurdon")]
    assert hidden == unknown.replace("Wurdon", "Warden")
    assert list(await wastes.gm.suggest("map", "who")) == ["Ash", "Bram", "Cinder"]


async def test_a_revealed_npc_appears_with_the_number_they_were_revealed_at_and_no_earlier_one(wastes, orders):
    await wastes.gm.do("npc add", name="Warden", distance=9, hidden=True)
    await pay_for(wastes.ann, "Saltwell")
    await wastes.gm.do("gm distance", who="Warden", with_="Ash", value=3)
    await wastes.gm.do("npc reveal", who="Warden")
    assert "Warden: Ash 3 · Bram 9" in await wastes.ann.do("map")
    await wastes.ann.do("create-space", amount="2", target="Warden", dice="3 3")
    await wastes.ann.do("map", view="timelapse")

    ends = {wastes.id_of("Warden"), wastes.id_of("Ash")}
    diagrams = [
        diagram for frame in frames_in(orders) for diagram in frame.maps if isinstance(diagram, RelationshipMap)
    ]
    numbers = [[pair.number for pair in diagram.pairs if {pair.one, pair.other} == ends] for diagram in diagrams]
    assert numbers == [[], [], [3], [5], [5]]


async def test_the_time_lapse_is_an_animation_of_what_still_stands_with_its_chart(wastes, orders):
    await pay_for(wastes.ann, "Saltwell")
    await wastes.gm.do("gm hometown", name="Saltwell", distance="7 miles")
    await wastes.gm.do("gm undo")
    await pay_for(wastes.ann, "Saltwell", "Saltwell")
    card = await wastes.ben.do("map", view="timelapse")

    labels = [frame.maps[0].hometowns[0].label for frame in frames_in(orders)]
    assert labels == ["50 miles", "100 miles", "400 miles", "400 miles"]
    assert shown(card) == [*REELS, "chart.png"]
    assert (await image(card, REELS[0])).n_frames == 4
    assert "2 rolls in 1 session" in card
    assert "Saltwell: 50 miles → 400 miles\nTin Chapel: still 50 miles" in card


async def test_the_time_lapse_and_its_chart_fit_under_a_small_upload_limit(wastes, monkeypatch):
    await pay_for(wastes.ann, "Saltwell")
    await pay_for(wastes.ann, "Tin Chapel")
    whole = sum(each.size for each in files(await wastes.ann.do("map", view="timelapse")).values())
    monkeypatch.setattr("discord.Interaction.filesize_limit", property(lambda _: whole - 1, lambda *_: None))
    sizes = [each.size for each in files(await wastes.ann.do("map", view="timelapse")).values()]
    assert len(sizes) == 3
    assert sum(sizes) < whole


async def test_an_unchanged_map_is_not_drawn_again(wastes, orders):
    await wastes.ann.do("map")
    await wastes.ann.do("roll physical", dice="3 3")
    await wastes.ben.do("map")
    assert len(orders) == 2
    await pay_for(wastes.ann, "Saltwell")
    await wastes.ben.do("map")
    assert len(orders) == 3


async def test_the_text_arrives_when_drawing_fails(wastes, orders, monkeypatch, errors):
    monkeypatch.setattr(render_queue, "paint", lambda *_: 1 / 0)
    card = await wastes.ann.do("map")

    assert "Saltwell: 50 miles" in card
    assert "could not be drawn" in card
    assert not files(card)
    assert await still_maps(wastes.stored()) == []
    assert "ZeroDivisionError" in errors[0]
    errors.clear()
