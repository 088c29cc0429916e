"""Portraits and drawings, from the upload to every place that shows one or must not."""

import asyncio
import json
import sqlite3
from base64 import b64encode
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from io import BytesIO
from operator import sub

import discord
import pytest
from PIL import Image

from bot.cards.kit.card import Card
from bot.cards.pictures import with_pictures
from bot.maps.uploads import shrink
from bot.settings import BadSettings, Settings, load_settings
from bot.store.backups import back_up
from rules.common import pictures
from rules.common.story import Said
from rules.log import Entry
from rules.wastes.state import Hometown
from rules.words import Words
from tests.play.test_export_and_import import abroad, exported
from tests.simulated.walking import files_of
from tests.sketches import index_card, portrait, saved

GREEN = (0, 200, 40)
"""A colour that no map has."""
FACE, CARD, MARKER = (
    ("photo.txt", saved(each, "PNG")) for each in (portrait(0), index_card(0), Image.new("RGB", (90, 60), GREEN))
)


def kept(upload):
    return shrink(upload[1])[1]


def home(server):
    return server.stored().all(Hometown)[0]


def shows_the_marker(content):
    image = Image.open(BytesIO(content))
    image.seek(getattr(image, "n_frames", 1) - 1)
    colours = image.convert("RGB").getcolors(2**24)
    return sum(count for count, colour in colours if max(map(abs, map(sub, colour, GREEN))) <= 40) > 300


async def on_maps(server, user, **options):
    return [shows_the_marker(each) for each in files_of(server, (await user.do("map", **options)).last)]


def stored_images(server):
    return [jpeg for (jpeg,) in server.rows("SELECT jpeg FROM images ORDER BY rowid")]


async def test_a_portrait_is_shown_to_the_table_on_the_sheet_and_beside_speech(wastes):
    card = (await wastes.ann.do("picture", of="ash", image=FACE, description="A tall woman")).last
    assert (card.private, list(files_of(wastes, card))) == (False, [kept(FACE)])
    assert "a new picture of Ash" in card
    await wastes.restart()
    for seen in (await wastes.ben.do("sheet", who="Ash"), await wastes.ann.do("say", text="Hello.")):
        assert list(files_of(wastes, seen)) == [kept(FACE)]
        assert seen.message.attachments[0].description == "A tall woman"
        assert seen.message.embeds[0].thumbnail.url
    assert not (await wastes.ben.do("say", text="Hello.")).message.attachments


@pytest.mark.parametrize(("game", "pc", "maps"), [("wastes", "Ash", [False, True]), ("haunted", "Mara", [True])])
@pytest.mark.parametrize("more", [0, 4])
async def test_a_portrait_is_on_the_map_of_people_whether_lines_or_a_grid(server, game, pc, maps, more):
    await server.begin(game)
    for nth in range(more):
        await server.ben.do("join", quick=True, name=f"Extra {'ABCD'[nth] * 5}")
    assert not any(await on_maps(server, server.ben))
    await server.ann.do("picture", of=pc, image=MARKER)
    assert await on_maps(server, server.ben) == maps
    assert await on_maps(server, server.ben, who=pc) == [True]


async def test_a_drawing_is_on_the_map_in_the_time_lapse_and_on_the_card_that_pays_it(wastes):
    town = home(wastes)
    await wastes.ann.do("picture", of=town.name, image=MARKER)
    assert await on_maps(wastes, wastes.ben) == [True, False]
    roll = await wastes.ann.do("create-space", amount="16 ft", target="the well", dice="6 3")
    assert not roll.message.attachments
    paid = await wastes.ann.press(roll, next(each for each in roll.buttons if town.name in each))
    if "Accept" in paid.buttons:
        paid = await wastes.ann.press(paid, "Accept")
    assert town.about in paid
    assert list(files_of(wastes, paid)) == [kept(MARKER)]
    assert await on_maps(wastes, wastes.ben, view="timelapse") == [True, False, False]
    assert not (await wastes.ann.press(paid, "Reopen")).message.attachments


async def test_the_join_card_leads_to_a_symbol_and_to_a_form_that_takes_a_drawing(server):
    await server.begin("wastes", players=0)
    joined = await server.ann.do("join", quick=True)
    assert not (await server.ben.press(joined, "Draw the Hometown")).buttons
    before = next(files_of(server, (await server.ann.do("map")).last))
    chosen = await server.ann.press(await server.ann.press(joined, "Draw the Hometown"), "Oasis")
    assert "as an oasis" in chosen.last
    assert next(files_of(server, (await server.ann.do("map")).last)) != before
    form = await server.ann.press(await server.ann.press(joined, "Draw the Hometown"), "Upload")
    card = (await server.ann.fill(form, {"Picture": [CARD], "What it shows": "Four roofs"})).last
    assert (card.private, list(files_of(server, card))) == (False, [kept(CARD)])
    assert server.stored().get(pictures.Picture, home(server).id).description == "Four roofs"
    assert {"Add a portrait", "Hometown drawing"} <= set((await server.ann.do("sheet")).buttons)


async def test_add_a_portrait_opens_the_form_at_once(server):
    await server.begin("wastes", players=0)
    joined = await server.ann.do("join", quick=True)
    await server.ben.refused(server.ben.press(joined, "Add a portrait"), "Ash")
    card = (await server.ann.fill(await server.ann.press(joined, "Add a portrait"), {"Picture": [FACE]})).last
    assert (card.private, list(files_of(server, card)), "Ash joins." in joined) == (False, [kept(FACE)], True)


async def test_what_is_not_yours_not_a_picture_or_one_too_many_changes_nothing(wastes, monkeypatch):
    ann = wastes.ann
    await wastes.gm.do("npc add", name="Rook")
    for subject in ("Bram", "Rook", wastes.stored().all(Hometown)[1].name):
        await ann.refused(ann.do("picture", of=subject, image=FACE), "a GM")
    await ann.refused(ann.do("picture", of="Ash", image=("a.png", b"words")), "not a picture")
    await ann.refused(ann.do("picture", of="Ash", description="Tall"), "no picture to describe")
    await ann.refused(ann.do("picture", of="Ash", image=FACE, description="a" * 301), "Shorten it")
    monkeypatch.setattr(pictures, "MAX_PICTURES", 1)
    await wastes.gm.do("picture", of="Rook", image=FACE)
    await ann.refused(ann.do("picture", of="Ash", image=CARD), "holds 1 pictures")
    assert "new picture" in (await wastes.gm.do("picture", of="Rook", image=CARD)).last


async def test_a_pause_stops_an_upload_but_not_a_removal_which_clears_the_card_that_showed_it(wastes):
    posted = (await wastes.ann.do("picture", of="Ash", image=FACE)).last
    await wastes.cat.do("pause")
    await wastes.ben.refused(wastes.ben.do("picture", of="Bram", image=FACE), "paused")
    assert not (await wastes.ben.do("picture", of="Ash")).buttons
    assert "was removed" in (await wastes.gm.press(await wastes.gm.do("picture", of="Ash"), "Remove")).last
    assert not posted.message.attachments
    assert not (await wastes.ann.do("sheet")).message.attachments


async def test_undo_brings_a_picture_back_and_one_past_undo_is_deleted(wastes):
    await wastes.ann.do("picture", of="Ash", image=FACE)
    await wastes.ann.do("picture", of="Ash", image=CARD)
    sweep = wastes.bot.get_cog("Pictures").do_chores
    await sweep(discord.utils.utcnow() + timedelta(days=2))
    await wastes.ann.do("undo")
    assert list(files_of(wastes, await wastes.ann.do("sheet"))) == [kept(FACE)]
    await sweep(discord.utils.utcnow() + timedelta(days=4))
    assert stored_images(wastes) == [kept(FACE)]


@pytest.mark.parametrize("command", ["npc add", "gm place"])
async def test_the_picture_of_what_is_hidden_reaches_no_player(wastes, command):
    await wastes.gm.do(command, name="Rook", hidden=True)
    assert (await wastes.gm.do("picture", of="Rook", image=MARKER, description="Quuxley")).private
    assert not any(post.message.attachments for post in wastes.posts())
    assert not (await wastes.ann.do("picture", of="Rook")).message.attachments
    assert "Rook" not in str(await wastes.ann.suggest("picture", "of"))
    assert not any(await on_maps(wastes, wastes.gm))
    secrets = b64encode(kept(MARKER)), b"Quuxley"
    for user, expected in ((wastes.ann, False), (wastes.gm, True)):
        everything = b"".join((await exported(user, secrets=True)).values())
        assert [each in everything for each in secrets] == [expected] * 2


async def test_no_picture_is_on_an_adult_card(haunted):
    await haunted.ann.do("picture", of="Mara", image=FACE)
    said = Entry(9, discord.utils.utcnow(), "1", 1, 9, (Said(speaker=haunted.id_of("Mara"), text=Words("Stay.")),))
    cards = (with_pictures(haunted.stored(), Card(), [replace(said, adult=adult)]) for adult in (False, True))
    assert [len(card.uploads) for card in cards] == [1, 0]


async def test_forgetting_takes_what_a_user_uploaded_their_pcs_portraits_and_their_descriptions(wastes):
    await wastes.ann.do("picture", of=home(wastes).name, image=FACE)
    await wastes.ann.do("picture", of=home(wastes).name, image=CARD)
    await wastes.gm.do("picture", of="Ash", image=MARKER)
    await wastes.ben.do("picture", of="Bram", image=(bram := ("b.png", saved(portrait(1), "PNG"))))
    await wastes.gm.do("campaign gm add", user=wastes.ann)
    await wastes.ann.do("picture", of="Bram", description="Quuxley")
    question = await wastes.ann.do("forget-me")
    await wastes.ann.press(question, "Forget me")
    assert stored_images(wastes) == [kept(bram)]
    assert [(each.id, each.description) for each in wastes.stored().all(pictures.Picture)] == [
        (wastes.id_of("Bram"), "")
    ]
    on_disk = b"".join(file.read_bytes() for file in wastes.path.parent.glob(f"{wastes.path.name}*"))
    assert [kept(each)[3000:3040] in on_disk for each in (FACE, CARD, bram)] == [False, False, True]


async def test_pictures_go_through_an_export_a_line_each_and_a_changed_one_is_refused(wastes):
    await wastes.ann.do("picture", of="Ash", image=FACE)
    await wastes.ann.do("picture", of=home(wastes).name, image=CARD)
    content = (await exported(wastes.ann))["dust.json"]
    assert sum(line.startswith(b'{"id":') for line in content.splitlines()) == 2
    host, _ = abroad(wastes)
    first, second = (whole := json.loads(content))["images"]
    for images, cause in (
        ([first], "without its image"),
        ([first, second | {"jpeg": first["jpeg"]}], "not the image"),
        ([first, second | {"jpeg": second["jpeg"][:2000]}], "damaged"),
        ([first, second | {"jpeg": "<>"}], "not base64"),
        ([first, second, second | {"id": "0"}], "no Picture record"),
    ):
        file = "a.json", json.dumps(whole | {"images": images}).encode()
        await host.refused(host.do("campaign import", file=file), cause)
    await host.do("campaign import", file=("a.json", content))
    assert list(files_of(wastes, await host.do("sheet", who="Ash"))) == [kept(FACE)]


async def test_imports_and_pictures_share_a_servers_quota_and_deleting_frees_it(server, monkeypatch):
    await server.begin("wastes")
    content = (await exported(server.gm))["dust.json"].ljust(2**20 - 100)
    monkeypatch.setattr("tests.simulated.server.Settings", partial(Settings, server_quota_mib=1))
    await server.restart()
    annex, attic = (server.gm.at(server.guild.create_text_channel(name)) for name in ("annex", "attic"))
    await annex.do("campaign import", file=("a.json", content), name="Again")
    await attic.refused(attic.do("campaign import", file=("a.json", content), name="More"), "past the 1 MiB")
    await server.ann.refused(server.ann.do("picture", of="Ash", image=FACE), "past the 1 MiB")
    assert not (await abroad(server)[0].do("campaign import", file=("a.json", content))).last.private
    question = await annex.do("campaign delete")
    await annex.press(question, "Delete for good")
    assert "new picture" in (await server.ann.do("picture", of="Ash", image=FACE)).last


def test_a_host_sets_the_quota_in_whole_mebibytes(tmp_path):
    env = tmp_path / ".env"
    assert load_settings(env).server_quota_mib == 500
    env.write_text("SERVER_QUOTA_MIB=20")
    assert load_settings(env).server_quota_mib == 20
    env.write_text("SERVER_QUOTA_MIB=2GB")
    with pytest.raises(BadSettings, match="no unit"):
        load_settings(env)


async def test_a_backup_holds_the_pictures(wastes, tmp_path):
    await wastes.ann.do("picture", of="Ash", image=FACE)
    await asyncio.to_thread(
        back_up, wastes.path, copy := tmp_path / "copy.sqlite3", await wastes.bot.store.database.version()
    )
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT jpeg FROM images").fetchall() == [(kept(FACE),)]


async def test_a_picture_sent_as_a_spoiler_is_shown_only_once_its_sender_agrees(wastes):
    posts, covered = len(wastes.posts()), ("SPOILER_spider.png", FACE[1])
    asking = wastes.ann.do("picture", of="Ash", image=covered, description="A spider")
    question = await wastes.ann.refused(asking, "marked as a spoiler")
    assert (len(wastes.posts()), question.message.attachments) == (posts, [])
    await wastes.ann.press(question, "Show it uncovered")
    assert list(files_of(wastes, wastes.posts()[-1])) == [kept(FACE)]
    assert wastes.stored().all(pictures.Picture)[0].description == "A spider"
    await wastes.ann.refused(wastes.ann.press(question, "Show it uncovered"), "has been answered")
