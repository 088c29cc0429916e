import os
import re

import pytest
from playwright.async_api import expect

from bot.cards.card import Card
from bot.chat.sending import post
from bot.cogs import Cog
from bot.demo.stage import staged
from tests.demo.driver import CHROMIUM, browsing, loaded

pytestmark = [
    pytest.mark.skipif(not CHROMIUM and "CI" not in os.environ, reason="there is no chromium on PATH"),
    pytest.mark.usefixtures("errors"),
]

expect.set_options(timeout=30_000)


async def test_a_newcomer_plays_the_wastes_on_a_phone(tmp_path):
    async with staged("wastes", tmp_path / "demo.sqlite3", die=loaded(5, 2)) as page, browsing(page.url) as tab:
        await expect(tab.card("Try this")).to_be_in_viewport(ratio=0.99)
        await tab.do("create-space", amount="16 ft", target="the bandit")
        await expect(tab.card("19.2 ft")).to_be_in_viewport(ratio=0.99)
        await tab.press("Pay: Saltwell")
        await tab.press("Accept")
        await expect(tab.card()).to_contain_text("Created: 16 ft")

        await tab.do("create-space", amount="5 kg", target="the bandit")
        await expect(tab.card("not a unit of length")).to_contain_text("Only you can see this")
        await expect(tab.trouble).to_have_count(0)

        await tab.do("create-space", amount="1", target="Stranger", dice="3 3")
        await tab.press("Add as an NPC and roll")
        await expect(tab.card()).to_contain_text("between Ash and Stranger")
        await expect(tab.card("Add as an NPC")).to_have_count(0)

        await tab.play_as("Player 3")
        await expect(tab.card("not a unit of length")).to_have_count(0)
        await tab.say("/join Juno")
        await expect(tab.card()).to_contain_text("That went out as chat")
        await tab.do("join")
        await tab.fill({"Name": "Juno", "Stronger stat": "Social", "Hometown": "Tinwell", "How far": "3 miles"})
        await tab.do("sheet")
        await expect(tab.card("Tinwell")).to_contain_text("Your PC")
        await expect(tab.card()).not_to_contain_text("-#")
        assert not tab.script_errors


async def test_two_players_share_space_in_the_haunted_everyday(tmp_path):
    die = loaded(4, 3, 5, 5)
    async with staged("haunted", tmp_path / "demo.sqlite3", die=die) as page, browsing(page.url) as tab:
        await tab.start("share-space")
        await tab.suggestion("Theo")
        await expect(tab.page.get_by_label("with, required")).to_have_value(re.compile("^Theo"))
        await expect(tab.page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=0.99)
        await tab.send()
        await expect(tab.card("Share Space")).to_contain_text("Weak hit")
        await tab.play_as("Player 2")
        await tab.press("Help")
        await expect(tab.card("Mara · Share Space")).to_contain_text("Mara’s Distance with Theo: 1 → 0")

        await tab.play_as("Player 1")
        await tab.choose("", menu="Ask Theo")
        await expect(tab.card("Mara · Share Space").locator(".select-trigger")).to_have_count(0)
        await tab.do("map")
        await expect(tab.card().locator("img.embed-image").first).to_be_visible()
        assert not tab.script_errors


async def test_a_menu_takes_the_same_pick_again_after_its_card_is_redrawn(tmp_path):
    async with staged("haunted", tmp_path / "demo.sqlite3") as page, browsing(page.url) as tab:
        await tab.play_as("Player 3")
        await tab.do("join", quick=True)
        await tab.press("Answer mine")
        for other in ("Mara", "Theo"):
            await tab.choose(other, menu=f"Write a Distance with {other}")
            await expect(tab.card(f"Ines writes of {other}")).to_be_visible()


async def test_what_the_bot_posts_unasked_reaches_the_page(tmp_path):
    class Bell(Cog):
        async def do_chores(self, now):
            await post(self.client, page.channel.id, Card(lines=["The bell rings."]))

    async with staged("wastes", tmp_path / "demo.sqlite3") as page, browsing(page.url) as tab:
        await page.world.bot.add_cog(Bell(page.world.bot.services))
        await page.pass_time(60)
        await expect(tab.card("The bell rings.")).to_be_in_viewport()
