"""However long a campaign grows, it can leave and come back."""

import gzip
import io
import zipfile
from itertools import permutations

import discord
import pytest

from bot.exports import open_export, write_export
from data import games
from tests.exports.campaigns import played
from tests.play.test_export_and_import import abroad, exported
from tests.sketches import jpegs

LOG = "SELECT seq, at, user, events FROM log WHERE campaign = ? ORDER BY seq"
NAMES = [f"dust-part-{nth}-of-3.bin" for nth in (1, 2, 3)]


@pytest.fixture
async def parts(server, monkeypatch):
    """The three parts of an export, by name, from a server whose upload limit needs that many."""
    content = write_export(*played("wastes", 0, 100), jpegs())
    await server.gm.do("campaign import", file=("a.json", content))
    limit, read = len(gzip.compress(content)) * 2 // 5, discord.Interaction._from_data
    monkeypatch.setattr(
        discord.Interaction, "_from_data", lambda self, data: read(self, data | {"attachment_size_limit": limit})
    )
    files = await exported(server.gm)
    assert max(map(len, files.values())) <= limit
    assert [name for name in files if name.endswith(".bin")] == NAMES
    return {name: files[name] for name in NAMES}


async def add(user, card, *files):
    form = await user.press(card, "Add parts")
    return user.server.checked(await user.actor.submit_modal(form.result, {"parts": list(files)})).last


async def test_three_parts_are_imported_whole_in_any_order(server, parts):
    for new, (first, *rest) in enumerate([*permutations(parts.items())][1::2], 2):
        host, _ = abroad(server)
        asking = (await host.do("campaign import", file=first, name="Again")).last
        assert (asking.private, [name in asking for name in (first[0], *dict(rest))]) == (True, [False, True, True])
        assert "Imported" in await add(host, asking, *rest)
        assert server.rows(LOG, new)[:-1] == server.rows(LOG, 1)
        assert [each for each in server.stored(new) if each.undoable] == [e for e in server.stored(1) if e.undoable]
        assert server.stored(new).cover.name == "Again"
        images = "SELECT id, jpeg FROM images WHERE campaign = ? ORDER BY id"
        assert server.rows(images, new) == server.rows(images, 1) != []


async def test_the_command_takes_one_part_after_another_whatever_they_are_called(server, parts):
    host, _ = abroad(server)
    for name in (NAMES[2], NAMES[2], NAMES[0]):
        assert NAMES[1] in (await host.do("campaign import", file=("download (1)", parts[name]))).last
    assert "Imported" in (await host.do("campaign import", file=("a", parts[NAMES[1]]))).last


async def test_a_missing_foreign_or_damaged_part_is_refused_by_name_and_the_good_ones_are_kept(server, parts):
    await server.gm.do("campaign gm add", user=server.cat)
    later, (one, two, three) = await exported(server.gm), parts.items()
    host, _ = abroad(server)
    card, before = (await host.do("campaign import", file=one)).last, server.dump()
    for wrong, cause in (
        (("other.bin", later[NAMES[2]]), "other.bin is a part of another export"),
        (("cut.bin", three[1][:-1]), "cut.bin is damaged or cut short"),
        (("head.bin", three[1][:60]), "head.bin is damaged or cut short"),
        (("dust.json", b"{}"), "dust.json is not a part"),
    ):
        card = await add(host, card, wrong, two)
        assert (card.private, cause in card, NAMES[1] in card, NAMES[2] in card) == (True, True, False, True)
    assert server.dump() == before
    assert "Imported" in await add(host, card, three)


async def test_parts_wait_for_only_their_own_user_and_not_through_a_restart(server, parts):
    (host, guild), (one, two, _) = abroad(server), parts.items()
    card = (await host.do("campaign import", file=one)).last
    other = server.user("dee", guild=guild, channel=host.channel)
    assert NAMES[0] in (await other.do("campaign import", file=two)).last
    await server.restart()
    await host.refused(host.press(card, "Add parts"), "Start again")


async def test_parts_less_their_first_lines_are_the_zip(server, parts):
    whole = b"".join(each.partition(b"\n")[2] for each in parts.values())
    assert zipfile.ZipFile(io.BytesIO(whole)).namelist() == ["dust.json"]
    assert len(open_export(whole, games()).log) == len(server.rows(LOG, 1))


async def test_a_gm_is_warned_in_private_once_a_day_well_before_the_ceiling(wastes, monkeypatch):
    monkeypatch.setattr("bot.store.sizes.SHORT_LOG", 0)
    for ceiling, expected in ((10**6, []), (40_000, [True])):
        monkeypatch.setattr("bot.cogs.campaign.CEILING", ceiling)
        await wastes.restart()
        replies = [await user.do("say", text="a" * 4000) for user in (*[wastes.ann] * 2, *[wastes.gm] * 2)]
        assert [each.private for reply in replies for each in reply.followups if "% full" in each] == expected
    assert replies[2].followups


async def test_a_full_campaign_stops_growing_but_can_be_made_safe_erased_and_taken_away(wastes, monkeypatch):
    monkeypatch.setattr("bot.gate.ceiling.CEILING", 90_000)
    monkeypatch.setattr("bot.gate.ceiling.MEASURE_EVERY", 4)
    await wastes.gm.do("npc add", name="Wren")
    said = [await wastes.ann.do("say", text="a" * 4000) for _ in range(24)]
    assert ("is full" in said[0], "is full" in said[-1]) == (False, True)
    await wastes.ben.refused(wastes.ben.do("say", text="Hello."), "is full")
    assert "is paused" in await wastes.ben.do("pause")
    await wastes.ben.do("safety resume")
    assert "is full" not in await wastes.gm.do("npc hide", who="Wren")
    await wastes.ben.refused(wastes.ben.do("say", text="Hello."), "is full")
    host, _ = abroad(wastes)
    file = "dust.json", (await exported(wastes.gm))["dust.json"]
    assert "Imported" in (await host.do("campaign import", file=file)).last
    await wastes.ann.press(await wastes.ann.do("forget-me"), "Forget me")
    assert "Hello." in await wastes.ben.do("say", text="Hello.")


async def test_play_makes_no_more_people_than_an_import_takes(wastes, monkeypatch):
    monkeypatch.setattr("bot.gate.ceiling.MAX_PEOPLE_EVER", 2)
    await wastes.gm.refused(wastes.gm.do("npc add", name="Wren"), "counting the gone")
    assert "Hello." in await wastes.ben.do("say", text="Hello.")
