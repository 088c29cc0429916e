import base64
from contextlib import AsyncExitStack
from datetime import timedelta

import discord
from playwright.async_api import expect

from bot.cards.kit.writers import MARKDOWN
from bot.demo.stage import staged
from tests.demo.driver import DESKTOP, browsing, loaded
from tests.demo.process import running
from tests.optional import needs_chromium

pytestmark = needs_chromium


async def test_a_newcomer_plays_the_wastes_on_a_phone(path):
    async with staged("wastes", path, die=loaded(5, 2)) as (_, url), browsing(url) as tab:
        await expect(tab.card("Try this")).to_be_in_viewport(ratio=0.99)
        await tab.press("Make a roll")
        await expect(tab.card("19.2 ft")).to_be_in_viewport(ratio=0.99)
        await tab.press("Pay: Saltwell")
        await tab.press("Accept")
        await expect(tab.card()).to_contain_text("Created: 16 ft")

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
        picture = tab.card().locator(".picture img").first
        await picture.click()
        opened = tab.page.locator(".viewer img")
        assert await opened.evaluate("img => img.decode().then(() => img.width / img.naturalWidth)") == 1
        assert 300 < (await picture.bounding_box())["width"] < (await opened.bounding_box())["width"]


async def test_a_roll_is_picked_made_and_helped_in_a_small_window_and_its_buttons_stay_in_view(path):
    async with staged("haunted", path, die=loaded(4, 3, 5, 5)) as (_, url), browsing(url, (360, 480)) as tab:
        await tab.line.fill("/share")
        await tab.suggestion("/share-space").click()
        await tab.suggestion("Theo").click()
        await tab.press("Send")
        await expect(tab.card("Share Space")).to_contain_text("Weak hit")
        await expect(tab.card().locator(".controls")).to_be_in_viewport(ratio=0.99)
        await tab.play_as("Theo")
        async with tab.acting():
            await tab.card().get_by_role("button", name="Help").click()
        await expect(tab.card("Mara · Share Space")).to_contain_text("1 → 0")
        await tab.send("/rules")
        await expect(tab.card().locator(".controls")).to_be_in_viewport(ratio=0.99)
        await tab.choose("Share Space", menu="Share Space")
        await expect(tab.card().get_by_role("heading").first).to_contain_text("Share Space")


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
        assert "100 miles" in await live_map.get_attribute("alt")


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
        await tab.play_as("Bram")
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
        await tab.send("/sheet who:Bram")
        await expect(tab.card("Bram")).to_contain_text("A copy")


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


async def test_a_card_that_grows_keeps_its_buttons_in_view(path):
    async with staged("wastes", path, die=loaded(6, 1)) as (_, url), browsing(url, (360, 480)) as tab:
        await tab.press("Make a roll")
        for _ in range(2):
            await tab.press("Pay: Saltwell")
            await expect(tab.card().locator(".controls")).to_be_in_viewport(ratio=0.99)
        assert (await tab.card().bounding_box())["height"] > (await tab.page.locator("#scroller").bounding_box())[
            "height"
        ]


async def test_an_example_opens_with_its_story_and_its_book_can_be_read(path):
    async with staged("haunted", path) as (_, url), browsing(url) as tab:
        await tab.press("Wastes example")
        await expect(tab.card("An example")).to_be_in_viewport()
        await expect(tab.seat.locator("option:checked")).to_have_text("Player 1 · Ash")
        await expect(tab.page.locator(".thumbnail img").first).not_to_have_js_property("naturalWidth", 0)
        await tab.press("Recap")
        await tab.press("Next")
        await expect(tab.card("Page 2").get_by_role("heading").first).to_be_in_viewport()
        await tab.press("Book")
        await expect(tab.card().get_by_role("link", name="Read")).to_be_in_viewport()
        async with tab.page.context.expect_page() as opened:
            await tab.card().get_by_role("link", name="Read").click()
        book = await opened.value
        await expect(book.get_by_role("heading").first).to_contain_text("The Salt Road (example)")
        await expect(book.locator("img").first).not_to_have_js_property("naturalWidth", 0)


async def test_an_open_tab_outlives_a_restart_with_its_seat_history_buttons_and_form(tmp_path):
    async with (
        AsyncExitStack() as first_run,
        browsing(url := await first_run.enter_async_context(running(tmp_path))) as tab,
    ):
        await tab.play_as("Bram")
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
            await expect(tab.card("Try this")).to_have_count(1)
            await expect(tab.seat.locator("option:checked")).to_have_text("Player 2 · Bram")
            await expect(tab.line).to_have_value("Half a thought")
