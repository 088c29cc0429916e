"""Names, dice and settings as people really type them, through the bot."""

import pytest

from bot.cards.kit.text import cut
from rules.boundaries import Safety
from rules.common.characters import free_name, rename
from rules.common.invariants import check, check_with_log
from rules.common.npcs import add_npc
from rules.haunted.distances import gap_between
from rules.haunted.sheet import HauntedSettings
from rules.names import person_named
from rules.people import living_npcs
from rules.table import play
from rules.wastes.roll import SpaceRoll
from rules.wastes.state import Hometown
from tests.random_play import NOW, actor, founded

SKULL = "<:skull:123456789012345678>"
DRAY = {"Name": "Dray", "Stronger stat": "Physical", "Hometown": "Saltwell"}


def gap(server):
    return gap_between(server.stored(), server.id_of("Mara"), server.id_of("Theo"))


def distances(server):
    return {town.name: str(town.distance) for town in server.stored().all(Hometown)}


@pytest.mark.parametrize("typed", ["Theo,", "@Theo", '"Theo"', "𝓣𝓱𝓮𝓸"])
async def test_a_hit_with_a_pc_counts_however_the_name_is_dressed(haunted, typed):
    await haunted.ann.do("share-space", with_=typed, dice="6 6")
    assert not gap(haunted).count


async def test_a_slip_in_a_pcs_name_is_asked_about_before_the_dice(haunted):
    asked = await haunted.ann.refused(haunted.ann.do("share-space", with_="Teho"), "Did you mean Theo?")
    assert asked.buttons == ["Theo", "Someone else: Teho"]
    haunted.load(6, 6)
    await haunted.ann.press(asked, "Theo")
    assert not gap(haunted).count


async def test_a_near_name_can_be_someone_else(haunted):
    asked = await haunted.ann.do("share-space", with_="Teho", dice="6 6")
    assert "Teho" in await haunted.ann.press(asked, "Someone else: Teho")


async def test_a_slip_in_a_list_of_names_keeps_the_rest_of_the_list(haunted):
    await haunted.ann.do("satisfaction")
    await haunted.ann.do("roll true", dice="4 3")
    asked = await haunted.ann.refused(haunted.ann.do("move", name="Rely on Yourself", target="Ines, Teho"), "Theo?")
    card = await haunted.ann.press(asked, "Theo")
    assert "Ines" in card
    assert "Theo" in card


@pytest.mark.parametrize(
    ("typed", "buttons"), [("12", ["6 + 6 = 12", "1 + 2 = 3"]), ("11", ["6 + 5 = 11", "1 + 1 = 2"])]
)
async def test_haunted_dice_that_may_be_a_total_are_asked_about(haunted, typed, buttons):
    asked = await haunted.ann.refused(haunted.ann.do("roll true", dice=typed), "the total, or two faces")
    assert asked.buttons == buttons
    assert "strong hit" in (await haunted.ann.press(asked, buttons[0])).last.text.lower()


async def test_a_hometown_is_moved_whatever_its_punctuation(wastes):
    await wastes.ann.do("create-space", amount="1 mile", target="Saltwell.", dice="1 1")
    await wastes.gm.do("gm hometown", name='"Glass Mesa"', distance="5 miles")
    await wastes.gm.do("gm hometown", name="Glass-Mesa", distance="7 miles")
    assert distances(wastes).items() >= {"Saltwell": "51 miles", "Glass Mesa": "7 miles"}.items()
    assert "Glass-Mesa" not in distances(wastes)


async def test_a_slip_in_a_hometown_is_asked_about(wastes):
    asked = await wastes.gm.refused(wastes.gm.do("gm hometown", name="Saltwall", distance="7 miles"), "Saltwell?")
    assert asked.buttons == ["Saltwell · Hometown, 50 miles", "A new Hometown: Saltwall"]
    await wastes.gm.press(asked, asked.buttons[1])
    assert distances(wastes).items() >= {"Saltwell": "50 miles", "Saltwall": "7 miles"}.items()


@pytest.mark.parametrize(("name", "typed"), [("The Ferryman", "Ferryman"), ("Marshal Quill", "Quill")])
async def test_one_word_of_an_npcs_name_offers_that_npc_first(wastes, name, typed):
    await wastes.gm.do("npc add", name=name)
    asked = await wastes.ann.refused(wastes.ann.do("create-space", amount="2", target=typed, dice="1 1"), name)
    assert asked.buttons == [f"{name} · NPC", "Add as an NPC and roll"]
    assert f"Ash and {name}: 6 → 8" in await wastes.ann.press(asked, asked.buttons[0])
    assert len(living_npcs(wastes.stored())) == 1


async def test_what_a_pc_does_is_kept_when_their_target_is_added_as_an_npc(wastes):
    asked = await wastes.ann.do("create-space", amount="2", target="Lawman", dice="6 1", say="I turn my back.")
    await wastes.ann.press(asked, "Add as an NPC and roll")
    (roll,) = wastes.stored().all(SpaceRoll)
    assert (roll.aim.say, roll.aim.target.person) == ("I turn my back.", wastes.id_of("Lawman"))
    assert [npc.name for npc in living_npcs(wastes.stored())] == ["Lawman"]


@pytest.mark.parametrize("given", [{"How far": "1 km"}, {"About it": "A drowned mill."}])
async def test_joining_a_hometown_that_is_there_asks_before_leaving_out_what_was_typed(wastes, given):
    asked = await wastes.gm.refused(wastes.gm.fill(await wastes.gm.do("join"), DRAY | given), "already on the map")
    assert "Try again" in asked.buttons
    await wastes.gm.press(asked, "Share Saltwell as it is")
    assert "From Saltwell, 50 miles away" in await wastes.gm.do("sheet")


async def test_a_slip_in_the_join_forms_hometown_can_be_a_new_one(wastes):
    form = await wastes.gm.do("join")
    asked = await wastes.gm.fill(form, DRAY | {"Hometown": "Saltwall", "How far": "1 km"})
    await wastes.gm.press(asked, "A new Hometown: Saltwall")
    assert "From Saltwall, 1 km away" in await wastes.gm.do("sheet")


async def test_mending_the_spelling_of_ones_own_hometown_renames_it(wastes):
    await wastes.ann.fill(await wastes.ann.do("character edit"), {"Hometown": "Saltwall"})
    assert "Saltwall" in distances(wastes)
    assert "Saltwell" not in distances(wastes)


async def test_a_ready_made_pc_is_asked_nothing_about_their_hometown(server):
    await server.begin("wastes", players=0)
    await server.gm.do("gm hometown", name="Saltwall", distance="7 miles")
    await server.ann.do("join", quick=True)
    assert distances(server) == {"Saltwall": "7 miles", "Saltwell": "50 miles"}


@pytest.mark.parametrize(("first", "second"), [("Rose ❤️", "Rose ❤"), ("𝓛𝓾𝓷𝓪", "Luna"), ('"Doc" Li', "“Doc” Li")])
async def test_a_name_that_looks_like_another_is_a_clash(wastes, first, second):
    await wastes.gm.do("npc add", name=first)
    await wastes.gm.refused(wastes.gm.do("npc add", name=second), "already someone called")


@pytest.mark.parametrize("twins", [("Rose ❤️", "Rose ❤"), (f"Grim {SKULL}", "Grim <:skull:876543210987654321>")])
def test_lookalikes_that_were_stored_as_two_people_stay_two(twins):
    campaign = founded("wastes")[0]

    def store(table):
        for nth, name in enumerate(twins):
            add_npc(table, f"Extra {nth}")
            table.put(living_npcs(table)[-1].but(name=table.stamp(name)))

    def keep(table):
        for npc in living_npcs(table):
            rename(table, npc, npc.name)
            assert free_name(table, npc.name, keeping=npc.id)

    for rule in (store, keep):
        campaign = play(campaign, actor(campaign.cover.gms[0]), rule, now=NOW, die=None).campaign
    check(campaign)
    check_with_log(campaign, [])
    assert tuple(person_named(campaign, f"#{npc.id}").name for npc in living_npcs(campaign)) == twins


async def test_a_servers_emoji_is_kept_as_its_name(wastes):
    assert "Grim :skull: :skull:" in await wastes.gm.do("npc add", name=f"Grim {SKULL} {SKULL}")
    card = await wastes.ann.do("create-space", amount="2", target=f"Grim {SKULL} {SKULL}", dice="1 1")
    assert "Ash and Grim :skull: :skull:: 6 → 8" in card


async def test_a_line_is_removed_by_its_cut_label(wastes):
    topic = "Anything at all to do with " + "very " * 30 + "large spiders"
    await wastes.ann.do("safety line", topic=topic)
    assert list(await wastes.ann.suggest("safety remove", "topic")) == [cut(topic, 100)]
    await wastes.ann.do("safety remove", topic=cut(topic, 100))
    assert not wastes.stored().one(Safety).boundaries


@pytest.mark.parametrize("typed", ["off", "None.", "no", "clear"])
async def test_the_usual_jump_is_cleared_by_turning_it_off(haunted, typed):
    await haunted.gm.do("campaign settings", setting="usual_jump", value="a week")
    assert haunted.stored().one(HauntedSettings).usual_jump == "a week"
    await haunted.gm.do("campaign settings", setting="usual-jump", value=typed)
    assert haunted.stored().one(HauntedSettings).usual_jump == ""


async def test_a_jump_ends_in_one_full_stop(haunted):
    await haunted.gm.do("session start")
    await haunted.gm.do("session end")
    assert "Time passes: 3 weeks. Every" in await haunted.gm.do("session start", jump="3 weeks.")


@pytest.mark.parametrize("game", [None, "haunted"])
async def test_a_role_an_outlook_or_a_specialty_is_a_topic(server, game):
    if game:
        await server.begin(game, players=0)
    kinds = {"Seeker": "A Role", "the seeker": "A Role", "Animal companion": "A Specialty", "Guarded": "An Outlook"}
    for topic, kind in (kinds | {"Craft": "a Specialty: Craft"}).items():
        assert kind in await server.ann.do("rules", topic=topic)
