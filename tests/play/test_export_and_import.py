import asyncio
import json
import sqlite3
from dataclasses import replace

import discord
import pytest

from bot.exports import write_export
from bot.store.staging import BATCH, STAGING
from rules.campaign import Campaign, Counters
from rules.people import Person
from rules.refusal import Refusal
from tests.exports.campaigns import played
from tests.whole import snapshot


async def exported(user, **options):
    reply = await user.do("campaign export", **options)
    assert reply.private
    cdn = user.server.env.backend.cdn
    return {each.filename: cdn.get(each.url) for seen in reply.all for each in seen.message.attachments}


def abroad(server, name="host"):
    guild = server.env.create_guild("Elsewhere")
    return server.user(name, guild=guild, channel=guild.create_text_channel("new")), guild


def long_campaign(entries):
    campaign, log = played("wastes", 0, 0)
    log = [replace(log[nth % len(log)], seq=nth + 1) for nth in range(entries)]
    return Campaign.of(campaign.game, *campaign, campaign.one(Counters).but(seq=entries)), log


async def test_a_campaign_moves_to_another_server_and_its_open_roll_is_finished_by_a_new_player(wastes):
    wastes.load(6, 1)
    await wastes.ann.do("create-space", amount="16 ft", target="the well")
    files = await exported(wastes.gm)
    host, guild = abroad(wastes)
    card = (await host.do("campaign import", file=("dust.json", files["dust.json"]))).last
    assert not card.private
    assert "/character pass" in card
    old, new = wastes.stored(1), wastes.stored(2)
    assert new.cover.gms == (str(host.id),)
    assert [each for each in new if each.undoable] == [each for each in old if each.undoable]
    log = "SELECT seq, at, user, events FROM log WHERE campaign = ? ORDER BY seq"
    assert wastes.rows(log, 2)[:-1] == wastes.rows(log, 1)
    await host.refused(host.do("gm undo"), "nothing more to undo")

    dee = wastes.user("dee", guild=guild, channel=host.channel)
    await host.do("character pass", to=dee, as_="Ash")
    assert "Created" in await dee.press((await dee.do("pending")).last, "Accept")
    assert wastes.stored(1) == old


async def test_the_chronicle_comes_with_the_maps_that_it_shows(haunted):
    files = await exported(haunted.ann)
    maps = [name for name in files if name.endswith(".png")]
    assert maps
    for name in maps:
        assert files[name].startswith(b"\x89PNG")
        assert f"]({name})" in files["night-bus-chronicle.md"].decode()


async def test_only_a_gm_who_wants_them_gets_the_secrets(wastes):
    await wastes.gm.do("npc add", name="Quokka", hidden=True)
    await wastes.gm.do("gm note", text="Numbat")
    for user, options, expected in (
        (wastes.gm, {"secrets": True}, 3),
        (wastes.gm, {}, 1),
        (wastes.gm, {"secrets": False}, 0),
        (wastes.ann, {}, 0),
    ):
        files = await exported(user, **options)
        for word in (b"Quokka", b"Numbat"):
            assert sum(word in content for content in files.values()) == expected
    host, _ = abroad(wastes)
    await host.do("campaign import", file=("dust.json", files["dust.json"]))
    assert [person.name for person in wastes.stored(2).all(Person)] == ["Ash", "Bram", "Cinder"]


async def test_an_export_over_the_servers_limit_comes_zipped_and_goes_back_in(server, monkeypatch):
    await server.gm.do("campaign import", file=("a.json", write_export(*played("haunted"))))
    read = discord.Interaction._from_data
    monkeypatch.setattr(
        discord.Interaction, "_from_data", lambda self, data: read(self, data | {"attachment_size_limit": 30_000})
    )
    files = await exported(server.gm)
    assert max(map(len, files.values())) <= 30_000
    host, _ = abroad(server)
    await host.do("campaign import", file=("dust.zip", files["dust.zip"]))
    assert server.stored(2).all(Person) == server.stored(1).all(Person)


async def test_without_attach_files_an_export_still_arrives(wastes):
    overwrites = {wastes.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    ann = wastes.ann.at(wastes.guild.create_text_channel("plain", overwrites=overwrites))
    assert (await ann.do("campaign export")).message.attachments


async def test_a_refused_import_names_the_cause_and_changes_nothing(wastes):
    content = (await exported(wastes.gm))["dust.json"]
    gm = wastes.gm.at(wastes.guild.create_text_channel("second"))
    twins = content.replace(b'"Bram"', b'"Ash"')
    await wastes.gm.refused(wastes.gm.do("campaign import", file=("a.json", content), name="B"), "already plays Dust")
    await gm.refused(gm.do("campaign import", file=("a.json", content)), "already has a campaign called Dust")
    await gm.refused(gm.do("campaign import", file=("a.json", content[:900]), name="B"), "cut short")
    await gm.refused(gm.do("campaign import", file=("a.json", twins), name="B"), "Two people are called Ash")
    assert "Second" in (await gm.do("campaign import", file=("a.json", content), name="Second")).last


async def test_a_file_that_is_too_large_is_refused_unread(server, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    await server.gm.refused(server.gm.do("campaign import", file=("a.json", b" " * (25 * 2**20 + 1))), "takes 25 MiB")


async def test_an_export_holds_no_reversal_draft_or_interaction(haunted):
    await haunted.user("dee").do("join", name="Wombat")
    content = (await exported(haunted.gm))["night-bus.json"]
    assert list(json.loads(content)) == ["format", "version", "game", "records", "log"]
    for word in ("Wombat", *(each for (each,) in haunted.rows("SELECT interaction FROM log WHERE interaction"))):
        assert str(word).encode() not in content


async def test_other_tables_write_between_the_batches_of_a_long_import_and_none_sees_half_of_it(server):
    store, seen = server.bot.store, []
    importing = asyncio.create_task(store.create(5, 6, *long_campaign(4 * BATCH)))
    while not importing.done():
        async with store.database.transaction() as db:
            ((rows,),) = await db.execute_fetchall("SELECT count(*) FROM log")
            seen.append((rows, len(await store.directory.in_server(5))))
        await store.staging.sweep()
    assert {(BATCH, 0), (2 * BATCH, 0), (3 * BATCH, 0)} <= set(seen)
    assert await snapshot(store, await importing) == long_campaign(4 * BATCH)


async def test_a_long_import_that_is_refused_at_the_last_leaves_nothing(server):
    await server.begin("wastes", 0)
    with pytest.raises(Refusal, match="already has a campaign called Dust"):
        await server.bot.store.create(server.guild.id, 6, *long_campaign(2 * BATCH))
    assert server.rows("SELECT count(*) FROM campaigns UNION ALL SELECT count(*) FROM log") == [(1,), (1,)]


async def test_what_a_crash_left_of_an_import_is_swept_away(wastes):
    db = sqlite3.connect(wastes.path, isolation_level=None)
    db.execute("UPDATE campaigns SET guild = ?", (STAGING,))
    db.close()
    await wastes.restart()
    await wastes.bot.cogs["Privacy"].do_chores(discord.utils.utcnow())
    assert not wastes.rows("SELECT 1 FROM campaigns UNION SELECT 1 FROM log UNION SELECT 1 FROM records")
