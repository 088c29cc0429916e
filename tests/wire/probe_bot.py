"""A bot that makes the mistakes the stand-in should catch, and prints what the gateway tells it."""

import asyncio
import io
import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True, guild_scheduled_events=True))
tree = app_commands.CommandTree(client)


class Count(discord.ui.DynamicItem[discord.ui.Button], template=r"count:(\d+)"):
    def __init__(self, count):
        super().__init__(discord.ui.Button(label="More", custom_id=f"count:{count}"))
        self.count = count

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match[1]))

    async def callback(self, interaction):
        view = discord.ui.View().add_item(Count(self.count + 1))
        await interaction.response.edit_message(content=str(self.count + 1), view=view)


class Naming(discord.ui.Modal, title="Naming"):
    name = discord.ui.Label(text="Name", component=discord.ui.TextInput(max_length=5))

    async def on_submit(self, interaction):
        await interaction.response.send_message(self.name.component.value, ephemeral=True)


@tree.command()
async def say(interaction, text: str):
    await interaction.response.send_message(text)


@say.autocomplete("text")
async def suggest(interaction, typed):
    return [app_commands.Choice(name=letter, value=letter) for letter in typed]


@tree.command()
async def count(interaction):
    await interaction.response.send_message("0", view=discord.ui.View().add_item(Count(0)))


@tree.command()
async def form(interaction):
    await interaction.response.send_modal(Naming())


@tree.command()
async def echo(interaction, file: discord.Attachment):
    await interaction.response.defer()
    await interaction.followup.send(file=await file.to_file(description="The same file"))


@tree.command()
async def ignore(interaction):
    pass


@tree.command()
async def post(interaction, where: str, nonce: str | None = None):
    channel, file = client.get_partial_messageable(int(where)), discord.File(io.BytesIO(b"x"), "x.txt")
    try:
        outcome = (await channel.send(embed=discord.Embed(title="Post"), file=file, nonce=nonce)).id
    except discord.HTTPException as error:
        outcome = f"{error.status} {error.code}"
    await interaction.response.send_message(outcome)


@tree.command()
async def look(interaction):
    cached = interaction.channel.permissions_for(interaction.guild.me)
    events = [event.name for event in await interaction.guild.fetch_scheduled_events()]
    seen = (interaction.channel.is_nsfw(), interaction.app_permissions.embed_links, cached.embed_links, events)
    await interaction.response.send_message(repr(seen))


@tree.command()
async def dial(interaction, port: int):
    try:
        await asyncio.open_connection("127.0.0.1", port)
    finally:
        await interaction.response.send_message("Dialled")


@client.event
async def setup_hook():
    client.add_dynamic_items(Count)
    if not await tree.fetch_commands():
        await tree.sync()


@client.event
async def on_scheduled_event_update(before, after):
    print("heard", after.id, after.status.name, after.start_time.date())


def report(event):
    async def listener(guild):
        print("heard", event, guild.name)

    setattr(client, f"on_guild_{event}", listener)


if __name__ == "__main__":
    for event in ("join", "remove", "available", "unavailable"):
        report(event)
    client.run(os.environ["DISCORD_TOKEN"])
