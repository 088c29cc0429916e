"""`/campaign`: founding one, where it is played, its settings and its GMs, and taking it away."""

from contextlib import suppress
from functools import cached_property

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.cards.campaigns import info_card, list_card, settings_card, welcome_card
from bot.cards.erasure import delete_question
from bot.cards.games import game_card
from bot.cards.kit.card import Card
from bot.cards.kit.parts import Inline
from bot.cards.kit.routes import route_in
from bot.cards.transfer import nearly_full_card, parts_form
from bot.chat.audience import noted_campaign
from bot.chat.interactions import Interaction, actor_of, is_form, server_of, uploaded_in
from bot.chat.permissions import obstacle, obstacle_card
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, user_id
from bot.exports.transfer import Transfers
from bot.gate import Seat
from bot.jobs import erasure
from bot.language import speak
from bot.store import Listing
from bot.store.sizes import CEILING, is_short, size_of
from data import games
from rules.common import admin
from rules.messages import _
from rules.names import pick
from rules.refusal import Refusal, require
from rules.settings import change_setting
from rules.table import Rule

_GAMES = [app_commands.Choice(name=str(game.title), value=game.id) for game in games().values()]
_FORM = discord.InteractionResponseType.modal
_WARN_FROM = 0.7
"""Of the ceiling."""


class CampaignCommands(Cog):
    """The `/campaign` commands."""

    campaign = app_commands.Group(name="campaign", description="Start and look after a campaign")
    gm = app_commands.Group(name="gm", description="Who runs this campaign", parent=campaign)

    @cached_property
    def _transfers(self) -> Transfers:
        return Transfers(self.services)

    @cached_property
    def _measured_for(self) -> TTLCache[tuple[int, int], bool]:
        """The campaigns and GMs that have been looked at for a warning in the last day."""
        return TTLCache(10_000, ttl=24 * 3600)

    @Cog.listener()
    async def on_app_command_completion(self, interaction: Interaction, _command: object) -> None:
        """Warn each GM once a day, after a command of theirs, if their campaign is nearly full."""
        listing, opened_a_form = noted_campaign(interaction), interaction.response.type is _FORM
        if not listing or opened_a_form or (key := (listing.id, interaction.user.id)) in self._measured_for:
            return
        with suppress(Refusal):  # The campaign may have just been deleted.
            campaign = self.store.in_memory(listing)
            if campaign and str(interaction.user.id) in campaign.cover.gms and not is_short(campaign):
                self._measured_for[key] = True
                if (share := await size_of(self.store.database, listing) / CEILING) >= _WARN_FROM:
                    await say(interaction, nearly_full_card(min(int(share * 100), 100)))

    @Cog.listener()
    async def on_thread_remove(self, thread: discord.Thread) -> None:
        """The library would keep a private thread that the bot was taken out of, as if it could still post there."""
        if thread.is_private():
            thread.guild._remove_thread(thread)

    async def _named(self, interaction: Interaction, name: str | None) -> Listing:
        if name is None:
            return await self.gate.find(interaction)
        listing = pick(name, await self.store.directory.in_server(server_of(interaction)), _("campaign"))
        speak(listing.language)
        return listing

    @campaign.command()
    @app_commands.describe(game="Which game to play", name="What to call the campaign")
    @app_commands.choices(game=_GAMES)
    async def create(self, interaction: Interaction, game: str, name: Typed) -> None:
        """Start a campaign in this channel, with you as its GM."""
        played = await self.gate.begin_campaign(interaction, game, name)
        await say(interaction, welcome_card(played.seat.public, played.listing.id))
        await _warn_if_unable_to_post(interaction)

    @campaign.command()
    async def info(self, interaction: Interaction) -> None:
        """Show who plays this campaign, and where."""
        seat = await self.gate.look(interaction)
        await say(interaction, info_card(seat.view, await self.store.directory.channels_of(seat.listing.id)))

    @campaign.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List this server's campaigns."""
        await self.turn_list(interaction, 0)

    @pressed("campaigns")
    async def turn_list(self, interaction: Interaction, page: int) -> None:
        directory = self.store.directory
        listings = await directory.in_server(server_of(interaction))
        rows = [(each.name, each.game, each.archived, await directory.channels_of(each.id)) for each in listings]
        await show(interaction, list_card(rows, page))

    @campaign.command()
    @app_commands.describe(name="The campaign, if you are in more than one")
    @app_commands.autocomplete(name=pickers.campaigns)
    async def link(self, interaction: Interaction, name: Typed | None = None) -> None:
        """Play a campaign in this channel too (GM)."""
        listing = await self._named(interaction, name)
        seat = Seat(listing, await self.store.read(listing), actor_of(interaction))
        seat.require_gm()
        self.gate.rate_limit.count(seat.actor)
        await self.store.directory.link(listing.id, interaction.channel_id or 0)
        await say(interaction, _announcement(seat, _("This channel now plays **{name}**.", name=listing.name)))
        await _warn_if_unable_to_post(interaction)

    @campaign.command()
    async def unlink(self, interaction: Interaction) -> None:
        """Stop playing a campaign in this channel; nothing is lost (GM)."""
        seat = await self.gate.look(interaction, linked=True)
        seat.require_gm()
        self.gate.rate_limit.count(seat.actor)
        unlinked = await self.store.directory.unlink(seat.listing.id, interaction.channel_id or 0)
        require(unlinked, _("This thread follows its parent channel. Use /campaign unlink there."))
        await say(
            interaction, _announcement(seat, _("This channel no longer plays **{name}**.", name=seat.listing.name))
        )

    @campaign.command()
    @app_commands.describe(setting="The setting or house rule to change", value="Its new value, such as on or off")
    @app_commands.autocomplete(setting=pickers.settings)
    async def settings(
        self, interaction: Interaction, setting: Typed | None = None, value: Typed | None = None
    ) -> None:
        """Show the settings and house rules, or change one (GM)."""
        if setting and value:
            await self.play(interaction, lambda table: change_setting(table, setting, value))
            return
        require(not value, _("Say which setting to change, with the setting option."))
        seat = await self.gate.look(interaction)
        await say(interaction, settings_card(seat.view, seat.actor))

    @campaign.command()
    @app_commands.describe(name="Its new name")
    async def rename(self, interaction: Interaction, name: Typed) -> None:
        """Give the campaign another name (GM)."""
        await self.play(interaction, lambda table: admin.rename_campaign(table, name))

    @campaign.command()
    async def archive(self, interaction: Interaction) -> None:
        """Put the campaign away: it can be read and exported, but not played (GM)."""
        await self.play(interaction, lambda table: admin.archive(table, archived=True))

    @campaign.command()
    @app_commands.describe(name="The campaign, if it is not this channel's")
    @app_commands.autocomplete(name=pickers.campaigns)
    async def unarchive(self, interaction: Interaction, name: Typed | None = None) -> None:
        """Bring an archived campaign back (GM)."""
        await self._play_in(interaction, name, lambda table: admin.archive(table, archived=False))

    @campaign.command(name="take-over")
    @app_commands.describe(name="The campaign, if it is not this channel's")
    @app_commands.autocomplete(name=pickers.campaigns)
    async def take_over(self, interaction: Interaction, name: Typed | None = None) -> None:
        """Become a campaign's GM, in public, when its own has left (Manage Server)."""
        await self._play_in(interaction, name, admin.take_over)

    @campaign.command()
    @app_commands.describe(name="The campaign, if it is not this channel's")
    @app_commands.describe(
        secrets="True puts the secrets that you know in the book too; False leaves them out of every file"
    )
    @app_commands.autocomplete(name=pickers.campaigns)
    async def export(self, interaction: Interaction, name: Typed | None = None, secrets: bool | None = None) -> None:
        """Take a copy: a file that restores the campaign anywhere, and its book to read or print."""
        await self._transfers.export(interaction, await self._named(interaction, name), secrets=secrets)

    @pressed("book")
    async def give_book(self, interaction: Interaction) -> None:
        await self._transfers.book(interaction, await self.gate.find(interaction))

    @campaign.command(name="import")
    @app_commands.describe(file="The file from /campaign export, or any part", name="Another name for the campaign")
    async def import_file(self, interaction: Interaction, file: discord.Attachment, name: Typed | None = None) -> None:
        """Restore an exported campaign as a new one in this channel, with you as its GM."""
        await self._transfers.import_file(interaction, file, name)
        await _warn_if_unable_to_post(interaction)

    @pressed("parts")
    async def add_parts(self, interaction: Interaction) -> None:
        if is_form(interaction):
            await self._transfers.add_parts(interaction, uploaded_in(interaction))
        else:
            self._transfers.waiting_for(interaction)
            await self.services.forms.open(
                interaction, parts_form(route_in(0).to("parts").filling(str(interaction.id)))
            )

    @campaign.command()
    @app_commands.describe(name="The campaign, if it is not this channel's")
    @app_commands.autocomplete(name=pickers.campaigns)
    async def delete(self, interaction: Interaction, name: Typed | None = None) -> None:
        """Erase a campaign for good; it asks first (GM, or Manage Server)."""
        listing = await self._named(interaction, name)
        await erasure.require_right_to_delete(self.store, interaction, listing)
        await say(interaction, delete_question(listing.id, listing.name))

    @pressed("delete")
    async def confirm_delete(self, interaction: Interaction) -> None:
        await erasure.delete(self.services, interaction, await self.gate.find(interaction))

    async def _play_in(self, interaction: Interaction, name: str | None, rule: Rule) -> None:
        listing = await self._named(interaction, name)
        played = await self.gate.apply(listing, actor_of(interaction), rule, interaction=interaction.id)
        await self.narrator.tell(interaction, played)

    @gm.command()
    @app_commands.describe(user="The new co-GM")
    async def add(self, interaction: Interaction, user: discord.User) -> None:
        """Add a co-GM, who will see the campaign's secrets (GM)."""
        await self.play(interaction, lambda table: admin.add_gm(table, user_id(user)))

    @gm.command()
    @app_commands.describe(user="The GM to remove")
    async def remove(self, interaction: Interaction, user: discord.User) -> None:
        """Remove a GM (GM)."""
        await self.play(interaction, lambda table: admin.remove_gm(table, str(user.id)))

    @gm.command(name="hand-over")
    @app_commands.describe(user="Who takes over from you")
    async def hand_over(self, interaction: Interaction, user: discord.User) -> None:
        """Step down as GM in favour of someone else (GM)."""
        await self.play(interaction, lambda table: admin.hand_over(table, user_id(user)))


async def _warn_if_unable_to_post(interaction: Interaction) -> None:
    if obstacle(interaction):
        lost = _(
            "**You can play here, but I cannot post unprompted.** So `/pause`, lines and veils would reach "
            "nobody, and there can be no schedule or live board."
        )
        await say(interaction, obstacle_card(interaction, _(lost)))


def _announcement(seat: Seat, line: Inline) -> Card:
    return game_card(seat.public, "", [line])
