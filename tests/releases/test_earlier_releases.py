"""What any release stored opens whole in this one, and what it offered is still there."""

import gzip
import json
import sqlite3
import tomllib
from contextlib import closing
from itertools import starmap

import pytest

from bot.cards.action import action_card
from bot.cards.events import tell
from bot.cards.kit.parts import flattened
from bot.cards.kit.writers import bare
from bot.exports import adopt, open_export
from bot.store import Listing, Store
from data import games
from rules.common.distances import Drift
from rules.common.epilogue import EndingCalled
from rules.common.invariants import check
from rules.common.pictures import image_ids
from rules.game import dump
from rules.haunted.homebrew.importing import import_pack
from rules.haunted.homebrew.reading import HauntedPack
from rules.haunted.sheet import rulebook_of
from rules.packs.reading import read_pack
from rules.table import play
from rules.values import Model
from rules.wastes.state import StatChosen
from tests.cards.fitting import assert_fits
from tests.random_play import GM, NOW, actor, founded
from tests.releases.keep import HERE, surface
from tests.whole import snapshot

RELEASES = sorted(each.parent for each in HERE.glob("*/surface.json"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)


RETIRED = {"moved", "described_by", "author"}
"""Fields that a stamp or a `Drift` has taken over."""
NOW_IDS = {"cause", "source", "looks", "what"}
"""Fields whose English has given way to an id."""


def leaves(data, path=()):
    """Yield each value in some JSON, with the way to it. A stamped text is its words."""
    if isinstance(data, dict) and {"text", "by"} <= data.keys():
        yield path, data["text"]
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path, data


def lost(now, then):
    """Return the values that old JSON had and today's does not have in the same place."""
    held = dict(leaves(dump(now)))
    gone = ((path, value) for path, value in leaves(then) if value and held.get(path) != value)
    return [value for path, value in gone if not {*RETIRED, *NOW_IDS} & set(path) and path != ("type",)]


def as_shown(value):
    """Yield each part of a value as a card would show it."""
    yield "on" if value is True else "off" if value is False else str(value)
    for each in value if isinstance(value, tuple) else vars(value).values() if isinstance(value, Model) else ():
        yield from as_shown(each)


def assert_whole(campaign, entries, records, events):
    """Every value is where it was or, if only its English was stored, is still told in the same words."""
    check(campaign)
    had_drift = any(each["type"] == "Drift" for each in records)  # The upgrade to format 3 adds it.
    loaded = [record for record in campaign if had_drift or not isinstance(record, Drift)]
    assert len(loaded) == len(records) > 0
    for then in records:
        assert not min((lost(now, then) for now in loaded if type(now).__name__ == then["type"]), key=len), then
    for entry, stored in zip(entries, events, strict=True):
        for event, saved in zip(entry.events, stored, strict=True):
            then = saved
            if isinstance(event, EndingCalled) and campaign.game.id == "haunted":
                then = saved | {"costliest": None}  # It only summed up a roll that the log still has.
            if missing := lost(event, then):
                lines = action_card(campaign, 1, entry.card, [entry]).lines
                told = " ".join(map(bare, flattened([tell(campaign, event), *lines])))
                implied = {"Physical", "Social"} if isinstance(event, StatChosen) else set()
                missing = set(map(str, missing)) - {*as_shown(event), *implied}
                assert not [each for each in missing if each.casefold() not in told.casefold()], event


def kept(pattern):
    return pytest.mark.parametrize("file", sorted(HERE.glob(pattern)), ids=lambda each: str(each.relative_to(HERE)))


def test_the_latest_release_is_kept_with_every_kind_of_record_that_it_offered():
    release = RELEASES[-1]
    exports = (json.loads(gzip.decompress(each.read_bytes())) for each in release.glob("*.json.gz"))
    held = {record["type"] for export in exports for record in export["records"]}
    offered = json.loads((release / "surface.json").read_text())
    assert {f"record {name}" for name in held} == {name for name in offered if name.startswith("record ")}


@every_release
async def test_its_database_opens_whole_and_every_card_in_it_can_be_drawn(release, tmp_path):
    path = tmp_path / "old.sqlite3"
    path.write_bytes(gzip.decompress((release / "database.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old:
        campaigns = old.execute("SELECT id, guild, game, name, archived, 'en' FROM campaigns").fetchall()
        records = old.execute("SELECT campaign, body FROM records").fetchall()
        log = old.execute("SELECT campaign, events FROM log ORDER BY seq").fetchall()
    assert len(log) > 400
    async with Store.open(path, games()) as store:
        for listing in starmap(Listing, campaigns):
            assert listing in await store.directory.in_server(listing.guild)
            campaign, entries = await snapshot(store, listing)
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
    pack = read_pack(file.read_bytes(), HauntedPack)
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
