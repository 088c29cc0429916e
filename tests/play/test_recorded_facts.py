"""Who typed a text and what an action names are written down when they are known, so nothing later loses them."""

from tests.play.erasing import in_tables
from tests.play.homebrew.brewing import drafted, imported
from tests.play.story.telling import chat, exported, keep, recap, whole_log
from tests.play.test_export_and_import import exported as exported_files
from tests.play.test_privacy import forget


async def test_homebrew_that_was_undone_is_erased_with_its_author(haunted):
    await haunted.gm.do("campaign gm add", user=haunted.ben)
    await haunted.gm.press(await drafted(haunted.gm, "Numbat"), "Save")
    await haunted.gm.do("undo")
    await imported(haunted.gm, 'outlooks.late = { name = "Quokka", text = "Wombat" }')
    await haunted.gm.do("undo")
    words = ["Numbat", "sit up all night", "Quokka", "Wombat"]
    assert in_tables(haunted, *words) == words

    await forget(haunted.gm)
    shown = (await haunted.ben.do("homebrew list")).text + await exported(haunted.ann)
    assert not in_tables(haunted, *words)
    assert not [each for each in words if each in shown]


async def test_a_revealed_npc_in_a_players_copy_is_erased_with_the_gm_who_wrote_them(wastes):
    await wastes.gm.do("npc add", name="Quokka", about="Numbat", hidden=True)
    await wastes.gm.do("npc reveal", who="Quokka")
    file = (await exported_files(wastes.ann))["dust.json"]
    elsewhere = wastes.ann.at(wastes.guild.create_text_channel("elsewhere"))
    await elsewhere.do("campaign import", file=("dust.json", file), name="Copy")
    assert "Numbat" in await elsewhere.do("sheet", who="Quokka")

    await forget(wastes.gm)
    assert not in_tables(wastes, "Quokka", "Numbat")


async def test_a_join_cannot_be_undone_from_under_a_message_that_was_kept(server):
    await server.begin("wastes", players=1)
    await server.gm.do("session start")
    await server.ben.do("join", quick=True)
    await keep(server.gm, await chat(server.ben, "Numbat"))
    await server.ben.refused(server.ben.do("undo"), "later action")
    assert "Numbat" in await recap(server.ann)


async def test_an_npc_cannot_be_undone_from_under_a_proxy_bots_post(wastes):
    await wastes.gm.do("npc add", name="Rook")
    await keep(wastes.ann, await wastes.guild.create_webhook(wastes.channel).send("Numbat", username="Rook"))
    await wastes.gm.refused(wastes.gm.do("undo"), "later action")
    assert "Rook\n> Numbat" in await recap(wastes.ann)


async def test_what_a_player_did_is_still_theirs_after_their_pc_is_passed_on(wastes):
    await wastes.ann.do("scene", title="The well")
    await wastes.gm.do("character pass", to=wastes.user("dee"), as_="Ash")
    log = await whole_log(wastes.ben)
    assert "Ash’s earlier player" in log
    assert "· someone" not in log
