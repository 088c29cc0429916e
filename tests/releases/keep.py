"""Keep what today's code stores and offers, for later releases to be tested against: `python -m tests.releases.keep`.

Run it once for a release that changes a format. What an earlier release kept is never made again.
"""

import asyncio
import gzip
import inspect
import json
import random
import sys
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.exports import write_export
from bot.gate import Gate
from bot.store import Store
from data import games
from rules.refusal import Refusal
from tests.random_play import NOW, founded, some_action
from tests.simulated import Server
from tests.simulated.walking import commands

HERE = Path(__file__).parent
PUBLIC_PACKAGES = ("rules", "rules.wastes", "rules.haunted", "data", "bot.exports")


def surface(server):
    """Return each thing that people or programs may rely on, with the names of its parts and whether each is needed."""
    found = {
        f"/{name}": {p.display_name: p.required for p in each.parameters} for name, each in commands(server).items()
    }
    for verb, (_, types) in server.bot.presses.handlers.items():
        found[f"button {verb}"] = {f"{nth} {kind.__name__}": True for nth, kind in enumerate(types)}
    for game in games().values():
        for name, model in game.stored_types.items():
            found[f"{game.id} {name}"] = {field: info.is_required() for field, info in model.model_fields.items()}
    for section in ("moves", "outlooks", "roles", "specialties", "lists"):
        found[f"haunted {section}"] = dict.fromkeys(getattr(games()["haunted"].book, section), False)
    for package in map(import_module, PUBLIC_PACKAGES):
        for name in package.__all__:
            thing = getattr(package, name)
            parameters = inspect.signature(thing).parameters.values() if inspect.isfunction(thing) else ()
            found[f"{package.__name__}.{name}"] = {each.name: each.default is each.empty for each in parameters}
    return found


async def _play(path, folder):
    rng = random.Random(7)
    async with Store.open(path, games()) as store:
        gate = Gate(store, lambda: rng.randint(1, 6), rate_limit=0)
        for channel, game in enumerate(games(), 1):
            listing = await store.create(1, channel, *founded(game, game.title()))
            for _ in range(500):
                with suppress(Refusal):
                    await gate.apply(listing, *some_action(rng, await store.read(listing)), now=NOW)
            (folder / f"{game}.json.gz").write_bytes(
                gzip.compress(write_export(*await store.snapshot(listing)), mtime=0)
            )
        await store.database.scrub()
    (folder / "database.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


async def _keep(folder):
    with TemporaryDirectory() as scratch:
        await _play(Path(scratch, "played.sqlite3"), folder)
        async with Server(Path(scratch, "empty.sqlite3")) as server:
            lines = (f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in sorted(surface(server).items()))
            (folder / "surface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    release = HERE / version("spacebetween")
    if release.exists():
        sys.exit(f"{release.name} is kept already. Raise the version in pyproject.toml first.")
    release.mkdir()
    asyncio.run(_keep(release))
