from datetime import timedelta

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from tests.play.erasing import on_disk


async def on_day(server, day, **more):
    await server.bot.cogs["Privacy"].do_chores(server.env.now() + timedelta(days=day, **more))


def uninstall(server):
    """simcord would list an app's commands even in a server that has removed it."""
    server.env.inject_error(
        "GET", f"/applications/*/guilds/{server.guild.id}/commands", status=403, code=50001, times=None
    )


async def remove_the_bot(server, *, commands_too=True):
    if commands_too:
        uninstall(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()


def kept(server):
    return [name for (name,) in server.rows("SELECT name FROM campaigns")]


async def test_a_servers_data_is_erased_thirty_days_after_it_removes_the_bot_and_nobody_elses(wastes):
    elsewhere = wastes.env.create_guild("Elsewhere")
    stranger = wastes.user("x", guild=elsewhere, channel=elsewhere.create_text_channel("far"))
    await stranger.do("campaign create", game="haunted", name="Far")
    await remove_the_bot(wastes)
    await on_day(wastes, 30, minutes=-1)
    assert kept(wastes) == ["Dust", "Far"]
    await on_day(wastes, 30, minutes=1)
    assert kept(wastes) == ["Far"]
    assert not on_disk(wastes, "Dust", "Cinder", wastes.ann.id)
    assert not wastes.rows("SELECT 1 FROM departures")


async def test_inviting_the_bot_back_loses_nothing_and_ends_the_wait(wastes):
    before = wastes.dump()
    backend = wastes.env.backend
    guild = backend.guilds.pop(wastes.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await wastes.env.settle()
    await on_day(wastes, 29)
    assert wastes.rows("SELECT guild FROM departures") == [(guild.id,)]
    backend.guilds[guild.id] = guild
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await wastes.env.settle()
    await on_day(wastes, 400)
    assert wastes.dump() == before
    assert "Ash" in await wastes.ann.do("sheet")


async def test_an_outage_is_not_a_removal(wastes):
    wastes.env.backend.emit("GUILD_DELETE", {"id": str(wastes.guild.id), "unavailable": True})
    await wastes.env.settle()
    assert wastes.bot.get_guild(wastes.guild.id).unavailable
    for day in (0, 31, 62):
        await on_day(wastes, day)
        assert not wastes.rows("SELECT 1 FROM departures")
    assert kept(wastes) == ["Dust"]


async def test_a_removal_while_offline_counts_from_when_the_bot_finds_out(wastes):
    uninstall(wastes)
    del wastes.env.backend.guilds[wastes.guild.id]
    await wastes.restart()
    await on_day(wastes, 0)
    await wastes.restart()
    await on_day(wastes, 29)
    assert kept(wastes) == ["Dust"]
    await on_day(wastes, 31)
    assert kept(wastes) == []


async def test_a_server_missing_from_the_gateways_list_is_kept_if_discord_still_has_the_bot_in_it(wastes):
    wastes.env.backend.emit("GUILD_DELETE", {"id": str(wastes.guild.id)})
    await wastes.env.settle()
    assert not wastes.bot.guilds
    await on_day(wastes, 31)
    assert kept(wastes) == ["Dust"]


@pytest.mark.parametrize("status", [403, 500])
async def test_nothing_is_deleted_until_discord_confirms_the_removal(wastes, status):
    await remove_the_bot(wastes)
    wastes.env.inject_error("GET", f"/guilds/{wastes.guild.id}", status=status, code=0)
    await on_day(wastes, 31)
    await on_day(wastes, 31, minutes=1)
    assert kept(wastes) == ["Dust"]
    await on_day(wastes, 32)
    assert kept(wastes) == []


async def test_a_server_that_has_the_commands_without_the_bot_keeps_its_campaigns_unplayed(wastes):
    await remove_the_bot(wastes, commands_too=False)
    for day in (31, 32, 63, 64):
        await on_day(wastes, day)
    assert kept(wastes) == ["Dust"]
    uninstall(wastes)
    await on_day(wastes, 95)
    assert kept(wastes) == []


async def test_any_interaction_from_a_server_starts_its_wait_again(wastes):
    wastes.env.backend.emit("GUILD_DELETE", {"id": str(wastes.guild.id)})
    await wastes.env.settle()
    wastes.env.inject_error("GET", f"/guilds/{wastes.guild.id}", status=404, code=10004, times=None)
    uninstall(wastes)
    await wastes.ann.do("sheet")
    await on_day(wastes, 31)
    await on_day(wastes, 60)
    assert kept(wastes) == ["Dust"]
    await on_day(wastes, 62)
    assert kept(wastes) == []


async def test_no_wait_begins_before_the_list_of_servers_is_complete(wastes, monkeypatch):
    monkeypatch.setattr(discord.Client, "guilds", [])
    monkeypatch.setattr(wastes.bot, "is_ready", lambda: False)
    await on_day(wastes, 0)
    assert not wastes.rows("SELECT 1 FROM departures")
