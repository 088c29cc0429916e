import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.demo.stage import staged
from tests.demo.driver import loaded
from tests.demo.process import fetched
from tests.simulated import Reply

pytestmark = pytest.mark.usefixtures("errors")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "demo.sqlite3"


async def test_an_open_roll_comes_back_at_the_next_start_for_its_player_to_settle(path):
    async with staged("wastes", path, die=loaded(5, 2)) as page:
        await page.world.players[0].slash(page.channel, "create-space", amount="16 ft", target="the bandit")
    async with staged("wastes", path, die=loaded()) as page:
        card = page.channel.history()[-1]
        assert "That is for Ash’s player" in Reply(await page.world.players[1].click(card, label="Accept")).text
        assert "Created: 19.2 ft" in Reply(await page.world.players[0].click(card, label="Accept"))


async def test_the_same_moves_count_again_at_every_start(path):
    for expected in (1, 2, 3):
        async with staged("haunted", path) as page:
            reply = Reply(await page.world.players[0].slash(page.channel, "satisfaction"))
            assert f"{expected - 1} → {expected}" in reply


async def test_the_ids_that_saved_games_hold_never_change(path):
    async with staged("wastes", path) as page:
        world = page.world
        ids = [world.bot.application_id, world.guild.id, world.channel.id, world.gm.id, *(p.id for p in world.players)]
    assert [each - 1456074443980800000 for each in ids] == [0, 2, 5, 6, 7, 8, 9]


async def test_an_unlinked_channel_stays_empty_for_a_campaign_of_ones_own(path):
    async with staged("wastes", path) as page:
        await page.world.gm.slash(page.channel, "campaign unlink")
    async with staged("wastes", path) as page:
        assert "No campaign is played here now" in await fetched(page.url)
        made = await page.world.players[2].slash(page.channel, "campaign create", game="haunted", name="Mine")
        assert "Join" in Reply(made).buttons


async def test_a_live_board_is_posted_again_and_goes_on_following_the_game(path):
    async with staged("wastes", path) as page:
        await page.world.gm.slash(page.channel, "gm board")
    async with staged("wastes", path) as page:
        await page.world.gm.slash(page.channel, "gm hometown", name="Saltwell", distance="77 miles")
        await page.pass_time(120)
        board = page.channel.history()[0].embeds[0]
        assert "Live board" in board.footer.text
        assert "77 miles" in board.description


async def test_the_clock_is_the_present_and_runs(path):
    before = datetime.now(UTC) - timedelta(seconds=1)
    async with staged("wastes", path) as page:
        began, stop = page.world.now(), asyncio.Event()
        asyncio.get_running_loop().call_later(2.5, stop.set)
        await page.keep_time(until=stop)
        assert before < began < page.world.now() <= datetime.now(UTC)


async def test_a_scheduled_session_starts_on_the_page(path):
    async with staged("wastes", path) as page:
        gm, soon = page.world.gm, page.world.now() + timedelta(minutes=2)
        await gm.slash(page.channel, "campaign unlink")
        await gm.slash(page.channel, "campaign create", game="wastes", name="Mine")
        await gm.slash(page.channel, "session schedule", when=f"{soon:%A %H:%M}", zone="UTC")
        await page.pass_time(150)
        posted = page.channel.history()[-1].embeds[0]
        assert (posted.title, posted.footer.text) == ("Session 1", "Mine")
