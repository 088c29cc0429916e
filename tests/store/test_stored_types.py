"""What can be saved is what can be loaded: the types in each game's table, and no others."""

import asyncio
import os
import pkgutil
import sys
from importlib import import_module

import pytest
from pydantic import ValidationError

import rules
from bot.gate import Gate
from bot.store import Store
from data import games
from rules.campaign import Record
from rules.log import Event
from rules.people import living_pcs
from tests.exports.campaigns import GAMES
from tests.random_play import GM, NOW, actor, founded
from tests.store.every_record import with_every_record
from tests.whole import snapshot


class Weather(Record):
    kind = "weather"


class Rained(Event):
    pass


def leaves(base):
    return [leaf for each in base.__subclasses__() for leaf in leaves(each) or [each]]


def test_every_record_and_event_in_the_rules_can_be_stored_under_a_name_of_its_own():
    for module in pkgutil.walk_packages(rules.__path__, "rules."):
        import_module(module.name)
    defined = {each for each in (*leaves(Record), *leaves(Event)) if each.__module__.startswith("rules.")}
    listed = {(name, model) for game in games().values() for name, model in game.stored_types.items()}
    assert listed == {(each.__name__, each) for each in defined}


@pytest.mark.parametrize(
    ("rule", "error"),
    [
        (lambda table: table.put(Weather()), TypeError),
        (lambda table: table.tell(Rained()), TypeError),
        (lambda table: table.put(living_pcs(table)[0].but(name="A" * 49)), ValidationError),
    ],
)
async def test_what_could_not_be_loaded_is_not_saved(tmp_path, rule, error):
    async with Store.open(tmp_path / "bot.sqlite3", games()) as store:
        listing = await store.create(1, 1, *(before := founded("wastes")))
        with pytest.raises(error):
            await Gate(store, None, 0).apply(listing, actor(GM), rule, now=NOW)
        assert await snapshot(store, listing) == before


async def test_check_passes_in_a_new_process_on_a_database_with_every_kind_of_record(tmp_path):
    path = tmp_path / "bot.sqlite3"
    found = [each for game in GAMES for each in with_every_record(game)]
    kinds = {model for game in games().values() for model in game.stored_types.values() if issubclass(model, Record)}
    assert {type(record) for campaign, _ in found for record in campaign} == kinds
    async with Store.open(path, games()) as store:
        for guild, (campaign, log) in enumerate(found, 1):
            await store.create(guild, guild, campaign, log)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import main; main(['check'])"),
        cwd=tmp_path,
        env=os.environ | {"DATABASE_PATH": str(path), "DISCORD_TOKEN": "a.b.c"},
        stdout=asyncio.subprocess.PIPE,
    )
    report = (await process.communicate())[0].decode()
    assert (process.returncode, "damaged" in report, "Campaigns that load" in report) == (0, False, True), report
