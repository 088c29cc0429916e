from bot.client import real_die
from tests.simulated import Server
from tests.wire import limits


async def test_the_command_tree_is_one_that_discord_takes(server):
    commands = [command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()]
    assert not list(limits.check_sync(commands))
    assert all(command["contexts"] == [0] for command in commands)
    assert "…" not in [option.get("description") for each in commands for option in _all(each)]  # discord.py's default


def _all(node):
    yield node
    for option in node.get("options", []):
        yield from _all(option)


async def test_a_server_holds_25_campaigns(server):
    for nth in range(25):
        await server.gm.at(server.guild.create_text_channel(f"c{nth}")).do(
            "campaign create", game="wastes", name=f"C{nth}"
        )
    await server.gm.refused(server.gm.do("campaign create", game="wastes", name="One more"), "25 campaigns")


async def test_a_campaign_holds_12_living_pcs_and_has_a_ready_made_one_for_each(haunted):
    for _ in range(9):
        await haunted.ann.do("join", quick=True)
    await haunted.ben.refused(haunted.ben.do("join", quick=True), "12 living PCs")
    await haunted.ben.refused(haunted.ben.do("join"), "12 living PCs")


async def test_a_campaign_holds_300_npcs(wastes):
    for nth in range(300):
        await wastes.gm.do("npc add", name=f"Stranger {nth}")
    await wastes.gm.refused(wastes.gm.do("npc add", name="One more"), "300 NPCs")
    assert len(await wastes.ann.suggest("create-space", "target", "str")) == 25


async def test_names_have_48_characters_and_other_text_300(wastes):
    await wastes.gm.do("npc add", name="n" * 48, about="a" * 300)
    await wastes.gm.refused(wastes.gm.do("npc add", name="m" * 49), "Shorten it to 48")
    await wastes.gm.refused(wastes.gm.do("npc add", name="m", about="a" * 301), "Shorten it to 300")
    await wastes.gm.refused(wastes.gm.do("npc add", name="\u200b\u3164"), "is empty")


async def test_a_user_who_changes_too_fast_is_slowed_alone_and_can_still_pause(tmp_path, errors):
    async with Server(tmp_path / "bot.sqlite3", rate_limit=3) as server:
        await server.begin("haunted")
        for _ in range(2):
            await server.ann.do("satisfaction")
        await server.ann.refused(server.ann.do("satisfaction"), "3 changes in 10 seconds")
        await server.ann.refused(server.ann.do("roll smart"), "3 changes in 10 seconds")
        assert "0 → 1" in await server.ben.do("satisfaction")
        assert "is paused" in await server.ann.do("pause")
        await server.ben.do("safety resume")
        await server.env.advance_time(11)
        assert "2 → 3" in await server.ann.do("satisfaction")


def test_the_real_dice_are_fair_and_independent():
    rolls = 72_000
    counts = dict.fromkeys(((first, second) for first in range(1, 7) for second in range(1, 7)), 0)
    for _ in range(rolls):
        counts[real_die(), real_die()] += 1
    chi_squared = sum((count - rolls / 36) ** 2 / (rolls / 36) for count in counts.values())
    # With 35 degrees of freedom, fair dice pass 110 about once in a billion runs.
    assert chi_squared < 110
