"""The least that a durable dice bot can do: one roll, one commit, one embed. Our figures are measured against it."""

import asyncio
import contextlib
import os

import aiosqlite
import d20  # type: ignore[import-untyped]
import discord
from discord import app_commands


async def serve(token: str, path: str) -> None:
    """Answer `/roll` until interrupted."""
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = app_commands.CommandTree(client)
    # With no open transaction each INSERT is its own commit, so no lock is needed either.
    async with aiosqlite.connect(path, isolation_level=None) as database, client:
        await database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE IF NOT EXISTS rolls (interaction INTEGER PRIMARY KEY, user INTEGER, total INTEGER)"
        )

        @tree.command(description="Roll two dice.")
        async def roll(interaction: discord.Interaction) -> None:
            result = d20.roll("1d6 - 1d6")
            row = (interaction.id, interaction.user.id, result.total)
            await database.execute("INSERT INTO rolls VALUES (?, ?, ?)", row)
            await interaction.response.send_message(embed=discord.Embed(title="Roll", description=str(result)))

        await client.login(token)
        await tree.sync()
        await client.connect()


def main() -> None:
    """Run with `DISCORD_TOKEN` and `DATABASE_PATH` from the environment."""
    discord.utils.setup_logging()
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(serve(os.environ["DISCORD_TOKEN"], os.environ["DATABASE_PATH"]))


if __name__ == "__main__":
    main()
