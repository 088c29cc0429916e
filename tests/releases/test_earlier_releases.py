"""What any release stored opens whole in this one, and what it offered is still there."""

import gzip
import json
import sqlite3
import tomllib
from contextlib import closing
from itertools import starmap

import pytest

from bot.cards.action import action_card
from bot.exports import adopt, open_export
from bot.store import Listing, Store
from data import games
from rules.campaign import Record
from rules.common.invariants import check
from rules.common.pictures import image_ids
from rules.game import dump
from rules.haunted.homebrew.importing import import_pack
from rules.haunted.homebrew.reading import read_pack
from rules.haunted.sheet import rulebook_of
from rules.table import play
from tests.cards.fitting import assert_fits
from tests.random_play import GM, NOW, actor, founded
from tests.releases.keep import HERE, surface

RELEASES = sorted(each.parent for each in HERE.glob("*/surface.json"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)


def holds(now, then):
    """Whether today's JSON has all that the old had. It may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_whole(campaign, entries, records, events):
    check(campaign)
    loaded = [dump(record) for record in campaign]
    assert len(loaded) == len(records) > 0
    assert all(any(holds(now, then) for now in loaded) for then in records)
    assert holds([[dump(event) for event in entry.events] for entry in entries], events)


def kept(pattern):
    return pytest.mark.parametrize("file", sorted(HERE.glob(pattern)), ids=lambda each: str(each.relative_to(HERE)))


def test_the_latest_release_is_kept_with_every_kind_of_record_that_it_offered():
    release = RELEASES[-1]
    exports = (json.loads(gzip.decompress(each.read_bytes())) for each in release.glob("*.json.gz"))
    held = {record["type"] for export in exports for record in export["records"]}
    offered = {name.split()[-1] for name in json.loads((release / "surface.json").read_text())}
    kinds = (model for game in games().values() for model in game.stored_types.values() if issubclass(model, Record))
    assert held == {model.__name__ for model in kinds if model.portable} & offered


@every_release
async def test_its_database_opens_whole_and_every_card_in_it_can_be_drawn(release, tmp_path):
    path = tmp_path / "old.sqlite3"
    path.write_bytes(gzip.decompress((release / "database.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old:
        campaigns = old.execute("SELECT id, guild, game, name, archived FROM campaigns").fetchall()
        records = old.execute("SELECT campaign, body FROM records").fetchall()
        log = old.execute("SELECT campaign, events FROM log ORDER BY seq").fetchall()
    assert len(log) > 400
    async with Store.open(path, games()) as store:
        for listing in starmap(Listing, campaigns):
            assert listing in await store.directory.in_server(listing.guild)
            campaign, entries = await store.snapshot(listing)
            stored = ([json.loads(text) for owner, text in rows if owner == listing.id] for rows in (records, log))
            assert_whole(campaign, entries, *stored)
            assert len(await store.history(listing).images(image_ids(campaign))) == len(set(image_ids(campaign)))
            assert all(step.reversal for step in await store.history(listing).standing())
            for card in {entry.card for entry in entries}:
                assert_fits(action_card(campaign, listing.id, card, [each for each in entries if each.card == card]))


@kept("*/*.json.gz")
def test_its_exports_import_whole(file):
    content = gzip.decompress(file.read_bytes())
    export, document = open_export(content, games()), json.loads(content)
    assert_whole(export.campaign, export.log, document["records"], [entry["events"] for entry in document["log"]])
    assert len(export.images) == len(document.get("images", ()))
    assert len(adopt(export.campaign, export.log, actor(GM), now=NOW)[1]) > len(export.log)


@kept("*/pack.toml")
def test_its_packs_import_whole(file):
    campaign, _ = founded("haunted")
    pack = read_pack(file.read_bytes())
    book = rulebook_of(play(campaign, actor(GM), lambda table: import_pack(table, pack), now=NOW, die=None).campaign)
    for section in ("moves", "outlooks", "roles", "specialties"):
        written = {entry["name"] for entry in tomllib.loads(file.read_text("utf-8")).get(section, {}).values()}
        assert written <= {entry.name for entry in getattr(book, section).values()}


@every_release
async def test_its_commands_buttons_and_documented_functions_are_all_still_there(release, server):
    today = surface(server)
    for name, parts in json.loads((release / "surface.json").read_text()).items():
        if name.startswith(("/", "message menu", "button ")) or name in today:
            assert parts.keys() <= today[name].keys(), name
            assert all(parts.get(part) for part, needed in today[name].items() if needed), f"{name} needs more"
