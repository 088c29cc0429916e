"""What any release stored opens whole in this one, and what it offered is still there."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from bot.cards.action import action_card
from bot.exports import adopt, read_export
from bot.store import Store
from data import games
from rules.common.invariants import check
from rules.game import dump
from tests.cards.fitting import assert_fits
from tests.random_play import GM, NOW, actor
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
    assert len(loaded) == len(records) > 30
    assert all(any(holds(now, then) for now in loaded) for then in records)
    assert len(entries) > 200
    assert holds([[dump(event) for event in entry.events] for entry in entries], events)


def test_a_release_has_been_kept():
    assert RELEASES


@every_release
async def test_its_database_opens_whole_and_every_card_in_it_can_be_drawn(release, tmp_path):
    path = tmp_path / "old.sqlite3"
    path.write_bytes(gzip.decompress((release / "database.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old:
        records = old.execute("SELECT campaign, body FROM records").fetchall()
        log = old.execute("SELECT campaign, events FROM log ORDER BY seq").fetchall()
    async with Store.open(path, games()) as store:
        listings = await store.directory.in_server(1)
        assert [each.game for each in listings] == ["wastes", "haunted"]
        for listing in listings:
            campaign, entries = await store.read(listing), await store.history(listing).whole()
            stored = ([json.loads(text) for owner, text in rows if owner == listing.id] for rows in (records, log))
            assert_whole(campaign, entries, *stored)
            for card in {entry.card for entry in entries}:
                assert_fits(action_card(campaign, listing.id, card, [each for each in entries if each.card == card]))


@every_release
@pytest.mark.parametrize("game", ["wastes", "haunted"])
def test_its_exports_import_whole(release, game):
    content = gzip.decompress((release / f"{game}.json.gz").read_bytes())
    campaign, entries = read_export(content, games())
    document = json.loads(content)
    assert_whole(campaign, entries, document["records"], [entry["events"] for entry in document["log"]])
    assert len(adopt(campaign, entries, actor(GM), now=NOW)[1]) > len(entries)


@every_release
async def test_its_commands_buttons_stored_fields_and_functions_are_all_still_there(release, server):
    today = surface(server)
    for name, parts in json.loads((release / "surface.json").read_text()).items():
        assert parts.keys() <= today[name].keys(), name
        assert all(parts.get(part) for part, needed in today[name].items() if needed), f"{name} needs something new"
