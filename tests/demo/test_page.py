import base64
import re
from contextlib import AsyncExitStack
from datetime import timedelta

import discord
import pytest
from playwright.async_api import expect

from bot.cards.kit.writers import MARKDOWN
from bot.demo.stage import staged
from tests.demo.driver import DESKTOP, PHONE, SMALL_PHONE, browsing, loaded
from tests.demo.process import running
from tests.optional import needs_chromium

pytestmark = needs_chromium


@pytest.mark.parametrize(
    ("game", "dice", "premise", "settling", "ending"),
    [
        ("wastes", (5, 2), "You were born among ruins", ["Pay: Saltwell", "Accept"], "End it anyway"),
        ("haunted", (4, 3), "You live in an ordinary town", [], "End the story"),
    ],
)
async def test_a_visitor_alone_plays_from_the_premise_to_the_book(path, game, dice, premise, settling, ending):
    async with staged(game, path, die=loaded(*dice)) as (_, url), browsing(url) as tab:
        seat = await tab.seat.input_value()
        await expect(tab.card(premise).get_by_text(premise)).to_be_in_viewport(ratio=0.99)
        await expect(tab.card().get_by_role("heading")).to_be_in_viewport()
        opening = await tab.card().get_by_role("heading").inner_text()
        for label in ("Use it", "Submit", "Make a roll", *settling):
            await tab.press(label)
        await expect(tab.card()).to_contain_text(re.compile("Created: 16 ft|Weak hit.*1 → 0"))
        for label in ("What next?", "Call the ending", ending):
            await tab.press(label)
        async with tab.acting():
            await tab.card("Epilogue").get_by_role("button", name="last line").click()
        await tab.form.locator("input, textarea").fill("I kept walking.")
        await tab.press("Submit")
        await tab.press("The book")
        async with tab.page.context.expect_page() as opened:
            await tab.card().get_by_role("link", name="Read").click()
        book = await opened.value
        await expect(book.locator("#session-1 h3", has_text=opening)).to_be_visible()
        await expect(book.locator("#session-1 .dice")).to_have_count(1)
        await expect(book.locator("#epilogue blockquote")).to_contain_text("I kept walking.")
        await expect(book.locator("img").first).not_to_have_js_property("naturalWidth", 0)
        assert await tab.seat.input_value() == seat


async def test_a_newcomer_makes_mistakes_joins_and_opens_the_map_on_a_phone(path):
    async with staged("wastes", path) as (_, url), browsing(url) as tab:
        await tab.send("/create-space amount:5 kg")
        await expect(tab.problem).to_contain_text("needs target")
        await expect(tab.line).to_have_value("/create-space amount:5 kg")
        await tab.send("/create-space amount:5 kg target:the bandit")
        await expect(tab.card("not a unit of length")).to_contain_text("Only you can see this")
        await expect(tab.problem).to_be_hidden()

        await tab.play_as("Player 3")
        await expect(tab.card("not a unit of length")).to_have_count(0)
        await tab.press("Join")
        await tab.fill({"Name": "Juno", "Stronger stat": "Social", "Hometown": "Tinwell", "How far": "3 miles"})
        await tab.press("Submit")
        await tab.page.reload()
        await expect(tab.seat.locator("option:checked")).to_have_text("Player 3 · Juno")

        await tab.press("Map")
        await tab.card().locator(".picture img").first.click()
        opened = tab.page.locator(".viewer img")
        await opened.evaluate("img => img.decode()")
        await expect(opened).to_be_in_viewport(ratio=0.99)
        assert (await opened.bounding_box())["width"] == PHONE[0]
        await opened.click()
        zoomed = await opened.bounding_box()
        assert zoomed["width"] == await opened.evaluate("img => img.naturalWidth") > PHONE[0]
        assert zoomed["x"] + zoomed["width"] / 2 == pytest.approx(PHONE[0] / 2, abs=10)


async def test_on_a_small_phone_few_buttons_stay_in_view_and_many_cover_nothing(path):
    async with staged("wastes", path, die=loaded(6, 1)) as (_, url), browsing(url, SMALL_PHONE) as tab:
        await expect(tab.button("Use it")).not_to_be_in_viewport()  # Its opening has yet to be read.
        await tab.button("Go to the newest").click()
        await expect(tab.button("Use it")).to_be_in_viewport(ratio=0.99)

        await tab.press("Make a roll")
        for _ in range(2):
            await expect(tab.card().locator(".controls")).to_be_in_viewport(ratio=0.99)
            await tab.press("Pay: Saltwell")
        await expect(tab.card().locator(".controls")).to_be_in_viewport(ratio=0.99)
        assert (await tab.card().bounding_box())["height"] > (await tab.scroller.bounding_box())["height"]

        await tab.press("What next?")
        words, controls = [await tab.card().locator(each).bounding_box() for each in (".embed", ".controls")]
        assert words["y"] + words["height"] <= controls["y"]
        await expect(tab.card().get_by_role("heading").first).to_be_in_viewport()
        await tab.choose("Saltwell", menu="Look someone or somewhere up")
        await expect(tab.card().get_by_role("heading").first).to_contain_text("Saltwell")


async def test_a_link_to_a_card_leads_to_it_from_any_channel(path):
    async with staged("haunted", path, die=loaded(4, 3, 5, 5)) as (game, url), browsing(url, SMALL_PHONE) as tab:
        await game.world.players[1].slash(game.world.table, "join", quick=True)
        await tab.line.fill("/share")
        await tab.suggestion("/share-space").click()
        await tab.suggestion("Theo").click()
        await tab.press("Send")
        await tab.send("Chat\n" * 30)
        await tab.button("+ Thread").click()
        await tab.fill({"Name": "Aside"})
        await tab.press("Submit")
        await tab.play_as("Theo")
        await tab.send("/pending")
        await expect(tab.page.locator("a[href*=discord]")).to_have_count(0)
        await tab.card("has an open roll").locator("p", has_text="Go to the card").get_by_role("link").first.click()
        roll = tab.page.locator(".message:focus")
        await expect(roll.get_by_role("heading").first).to_have_text("Mara · Share Space")
        await expect(roll.get_by_role("heading").first).to_be_in_viewport()
        await expect(tab.page.locator("[aria-current=true]")).to_have_text("Your game")
        assert len(tab.page.context.pages) == 1


async def test_the_keyboard_is_enough_and_the_map_beside_the_channel_follows(path):
    async with staged("wastes", path, die=loaded(5, 2)) as (_, url), browsing(url, DESKTOP) as tab:
        keys, live_map = tab.page.keyboard, tab.page.locator("#maps img").first
        await expect(live_map).to_be_in_viewport()
        before = await live_map.get_attribute("alt")
        await keys.type("/create-s")
        await tab.suggestion("/create-space").wait_for()
        await keys.press("Tab")
        await keys.type("16 ft ta")
        await tab.suggestion("target:").wait_for()
        await keys.press("ArrowDown")
        await keys.press("Enter")
        await keys.type("the bandit")
        async with tab.acting():
            await keys.press("Enter")
        for _ in range(20):
            await keys.press("Shift+Tab")
            if await tab.page.locator(":focus").text_content() == "Pay: Saltwell":
                break
        async with tab.acting():
            await keys.press("Enter")
        await expect(tab.card()).to_be_focused()
        await tab.press("Accept")
        await expect(live_map).not_to_have_attribute("alt", before)
        assert "8 miles" in await live_map.get_attribute("alt")


async def test_chat_threads_and_the_message_menu_and_text_stays_text(path):
    words = "<img src=x onerror=alert(1)> *a* _b_ [c](https://example.org) <@1> |d| \\ `e`"
    async with staged("wastes", path) as (game, url), browsing(url) as tab:
        await tab.send("<b>The well</b> is **dry**.")
        await expect(tab.card().locator(".text")).to_have_text("<b>The well</b> is dry.")
        await tab.card().get_by_label("Message menu").click()
        await tab.press("Keep in the story")
        await tab.send("/recap")
        await expect(tab.card()).to_contain_text("<b>The well</b>")
        await tab.send(MARKDOWN.text(words))
        await expect(tab.card().locator(".text")).to_have_text(words)
        await expect(tab.card().locator(".text p *")).to_have_count(0)

        await tab.button("+ Thread").click()
        await tab.fill({"Name": "<i>Aside</i>"})
        await tab.form.get_by_label("Private").check()
        await tab.press("Submit")
        await tab.send("/say Only for the GM")
        await expect(tab.messages).to_have_count(1)
        await expect(tab.page.locator("[aria-current=true]")).to_have_text("↳ <i>Aside</i> (private)")
        await tab.play_as("Player 2")
        await expect(tab.button("↳")).to_have_count(0)
        await expect(tab.card("Only for the GM")).to_have_count(0)

        gm, soon = game.world.gm, game.world.env.now() + timedelta(minutes=2)
        await gm.slash(game.world.table, "campaign unlink")
        await gm.slash(game.world.table, "campaign create", game="wastes", name="Mine")
        await gm.slash(game.world.table, "session schedule", when=f"{soon:%A %H:%M}", zone="UTC")
        await game.pass_time(timedelta(seconds=150))
        await expect(tab.card("Mine").get_by_role("heading")).to_have_text("Session 1")
        await expect(tab.card()).to_be_in_viewport()


async def test_an_export_is_downloaded_and_uploaded_again(path, tmp_path):
    async with staged("wastes", path) as (_, url), browsing(url) as tab:
        await tab.play_as("GM")
        await tab.send("/campaign export")
        async with tab.page.expect_download() as download:
            await tab.card().get_by_role("link", name=".json").click()
        file = tmp_path / (await download.value).suggested_filename
        await (await download.value).save_as(file)
        await tab.send("/campaign unlink")
        async with tab.page.expect_file_chooser() as chooser:
            await tab.button("Attach").click()
        await (await chooser.value).set_files(file)
        await tab.send("/campaign import name:A copy")
        await tab.send("/sheet who:Ash")
        await expect(tab.card("Ash")).to_contain_text("A copy")


async def test_a_form_sends_files_and_several_picks_and_refuses_too_long_a_paste(path):
    class Form(discord.ui.Modal, title="Everything"):
        words = discord.ui.Label(text="Words", component=discord.ui.TextInput(max_length=5))
        file = discord.ui.Label(text="File", component=discord.ui.FileUpload())
        picks = discord.ui.Label(
            text="Picks",
            component=discord.ui.Select(options=[discord.SelectOption(label=each) for each in "ABC"], max_values=2),
        )

        async def on_submit(self, interaction):
            content = base64.b16encode(await self.file.component.values[0].read()).decode()
            await interaction.response.send_message(f"{self.words.component} {content} {self.picks.component.values}")

    async def open_form(interaction: discord.Interaction, message: discord.Message):
        await interaction.response.send_modal(Form())

    async def not_ours(interaction):
        """The bot would call a form that it has no route for out of date."""

    async with staged("wastes", path) as (game, url):
        game.bot.on_interaction = not_ours
        game.bot.tree.add_command(discord.app_commands.ContextMenu(name="Everything", callback=open_form))
        await game.bot.tree.sync()
        async with browsing(url) as tab:
            await tab.card().get_by_label("Message menu").click()
            await tab.press("Everything")
            await tab.fill({"Words": "Too long", "Picks": "A"})
            await tab.fill({"Picks": "C"})
            await tab.form.get_by_label("File").set_input_files({"name": "a", "mimeType": "a/b", "buffer": b"\0\xff"})
            await tab.button("Submit").click()
            assert "3 too many" in await tab.form.get_by_label("Words").evaluate("box => box.validationMessage")
            await tab.fill({"Words": "Short"})
            await tab.press("Submit")
            await expect(tab.card().locator(".text")).to_have_text("Short 00FF ['A', 'C']")


async def test_an_example_opens_with_its_story_and_its_recap_turns_pages(path):
    async with staged("haunted", path) as (_, url), browsing(url) as tab:
        await tab.press("Wastes example")
        await expect(tab.card("An example")).to_be_in_viewport()
        await expect(tab.seat.locator("option:checked")).to_have_text("Player 1 · Ash")
        await expect(tab.page.locator(".thumbnail img").first).not_to_have_js_property("naturalWidth", 0)
        await tab.press("Recap")
        await tab.press("Next")
        await expect(tab.card("Page 2").get_by_role("heading").first).to_be_in_viewport()


async def test_an_open_tab_outlives_a_restart_with_its_seat_history_buttons_and_form(tmp_path):
    async with (
        AsyncExitStack() as first_run,
        browsing(url := await first_run.enter_async_context(running(tmp_path))) as tab,
    ):
        await tab.play_as("Player 2")
        await tab.send("/join quick:True")
        await tab.send("/create-space amount:16 ft target:the bandit dice:5 2")
        await tab.send("/say")
        await tab.form.locator("textarea").fill("Written across a restart.")
        await first_run.aclose()
        offline = tab.page.locator("#offline")
        await expect(offline).to_contain_text("start it again")
        await expect(offline).to_be_visible()
        await tab.button("Submit").click()
        await expect(tab.form.get_by_role("alert")).to_contain_text("no answer")

        async with running(tmp_path) as again:
            assert again == url
            await expect(offline).to_be_hidden()
            await tab.button("Submit").click()
            await expect(tab.card("Written across a restart.")).to_contain_text("Bram")
            await tab.press("Accept")
            await expect(tab.card("the bandit").filter(has_text="Bram")).to_contain_text("Created")
            await tab.line.fill("Half a thought")
            await tab.page.reload()
            await expect(tab.card("It might begin like this")).to_have_count(1)
            await expect(tab.seat.locator("option:checked")).to_have_text("Player 2 · Bram")
            await expect(tab.line).to_have_value("Half a thought")
