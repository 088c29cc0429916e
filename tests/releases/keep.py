"""Keep what today's code stores and offers, for later releases to be tested against: `python -m tests.releases.keep`.

Run it once for a release that changes a format. What an earlier release kept is never made again.
"""

import asyncio
import gzip
import inspect
import json
import random
import shutil
import sys
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import AppCommandType

from bot.examples import example
from bot.exports import write_export
from bot.exports.document import open_export
from bot.exports.importing import adopt
from bot.gate import Gate
from bot.store import Store
from bot.store.history import History
from bot.store.images import Upload
from data import games
from rules.campaign import Record
from rules.common.pictures import image_ids
from rules.common.undo import undo_latest
from rules.refusal import Refusal
from tests.random_play import GM, NOW, actor, founded, some_action
from tests.simulated import Server
from tests.simulated.walking import commands
from tests.sketches import jpegs
from tests.store.every_record import with_every_record
from tests.whole import snapshot

ALL_STEPS = partial(History.standing, everything=True)
HERE = Path(__file__).parent
_QUOTA = 2**30


def surface(server):
    """Return each thing that people or programs may rely on, with the names of its parts and whether each is needed."""
    found = {
        f"/{name}": {p.display_name: p.required for p in each.parameters} for name, each in commands(server).items()
    }
    found["message menu"] = {each.name: False for each in server.bot.tree.get_commands(type=AppCommandType.message)}
    for verb, (_, types) in server.bot.presses.handlers.items():
        found[f"button {verb}"] = {f"{nth} {kind.__name__}": True for nth, kind in enumerate(types)}
    for section in ("moves", "outlooks", "roles", "specialties", "lists"):
        found[f"haunted {section}"] = dict.fromkeys(getattr(games()["haunted"].rulebook, section), False)
    for kind in (each for game in games().values() for each in game.stored_types.values()):
        if issubclass(kind, Record) and kind.portable:
            found[f"record {kind.__name__}"] = {}
    for function in (open_export, write_export, adopt, games):
        parameters = inspect.signature(function).parameters.values()
        package = "data" if function is games else "bot.exports"
        found[f"{package}.{function.__name__}"] = {each.name: each.default is each.empty for each in parameters}
    return found


async def _play_at_random(store, channel, game):
    rng = random.Random(7)
    gate = Gate(store, lambda: rng.randint(1, 6), rate_limit=0)
    listing = await store.create(1, channel, *founded(game, game.title()), upload=Upload(jpegs(), _QUOTA))
    for nth in range(1, 501):
        with suppress(Refusal):
            await gate.apply(listing, *some_action(rng, await store.read(listing)), now=NOW)
            if nth % 50 == 25:
                await gate.apply_to_log(listing, actor(GM), ALL_STEPS, undo_latest)
    store.copies.put(listing.id, 1, [[channel, 2, 0, 1, 0]])
    return listing


async def _campaigns(store):
    """Yield a name and a listing for random play, every kind of record, an archived campaign and the example."""
    places = count(1)
    for game in games():
        yield game, await _play_at_random(store, next(places), game)
        for name, (campaign, log) in zip(("records", "archived"), with_every_record(game), strict=True):
            place, upload = next(places), Upload({each: jpegs()[each] for each in image_ids(campaign)}, _QUOTA, 1)
            yield f"{game}-{name}", await store.create(place, place, campaign, log, upload=upload)
        told, place = example(game, ended=True), next(places)
        upload = Upload(told.pictures, _QUOTA)
        yield f"{game}-example", await store.create(place, place, told.campaign, told.log, upload=upload)


async def _play(path, folder):
    async with Store.open(path, games()) as store:
        async for name, listing in _campaigns(store):
            campaign, log = await snapshot(store, listing)
            export = write_export(campaign, log, await store.history(listing).images(image_ids(campaign)))
            (folder / f"{name}.json.gz").write_bytes(gzip.compress(export, mtime=0))
    (folder / "database.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


async def _keep(folder):
    with TemporaryDirectory() as scratch:
        await _play(Path(scratch, "played.sqlite3"), folder)
        shutil.copy(HERE.parents[1] / "docs" / "small-hours.toml", folder / "pack.toml")
        async with Server(Path(scratch, "empty.sqlite3")) as server:
            lines = (f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in sorted(surface(server).items()))
            (folder / "surface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    release = HERE / version("spacebetween")
    if release.exists():
        sys.exit(f"{release.name} is kept already. Raise the version in pyproject.toml first.")
    release.mkdir()
    asyncio.run(_keep(release))
