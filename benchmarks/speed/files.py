"""Costly files, a stalled download and a campaign of long passages, under the memory cap."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from benchmarks.speed import playing
from benchmarks.speed.campaigns import PCS, played
from benchmarks.speed.neighbours import beside
from benchmarks.speed.playing import Table
from benchmarks.speed.report import Row
from benchmarks.speed.stocking import stocking
from benchmarks.speed.streams import capped, done, press, zipped
from bot.examples.sitting import Sitting
from bot.exports import write_export
from rules.common.pictures import MAX_PICTURES, subjects

PASSAGES, LENGTH, STALL, LONGEST_WAIT = 20_000, 1500, 40, 2
_DOCS = sorted(Path(__file__).parents[2].glob("docs/*.md"))
_TAKEN, _COSTLY = "a new picture", "too many pixels"


def _picture(kind: str, mode: str, width: int, height: int, seed: int = 0, grain: int = 60, **options: Any) -> bytes:
    image = Image.frombytes(mode, (grain, grain), Random(seed).randbytes(grain * grain * len(mode)))
    image.resize((width, height), Image.Resampling.BILINEAR).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def _scan(seed: int = 0) -> bytes:
    return _picture("PNG", "RGBA", 4961, 7016, seed, grain=9, compress_level=3)


def _pictures() -> Iterator[tuple[str, bytes, str]]:
    """Yield what people send, and then the largest of each kind that is taken."""
    yield "an A4 scan at 600 dpi, as RGBA PNG", _scan(), _TAKEN
    yield "a phone’s JPEG of 8160 × 6144", _picture("JPEG", "RGB", 8160, 6144), _TAKEN
    yield "a transparent WebP of 7000 × 7000", _picture("WEBP", "RGBA", 7000, 7000, grain=2, method=0), _COSTLY
    yield "a 48-megapixel progressive JPEG", _picture("JPEG", "RGB", 8000, 6000, progressive=True), _COSTLY
    yield "a 48-megapixel AVIF", _picture("AVIF", "RGB", 8000, 6000, speed=10), _COSTLY
    yield "the largest PNG", _picture("PNG", "RGBA", 7000, 14_000, grain=2, compress_level=3), _TAKEN
    yield "the largest progressive JPEG", _picture("JPEG", "RGB", 3900, 2900, progressive=True, subsampling=0), _TAKEN
    yield "the largest transparent WebP", _picture("WEBP", "RGBA", 3700, 3700, lossless=True, method=0, grain=3), _TAKEN
    yield "the largest AVIF", _picture("AVIF", "RGBA", 1950, 1950, speed=10, subsampling="4:4:4"), _TAKEN
    yield "the largest GIF", _picture("GIF", "L", 3400, 2400), _TAKEN


def _exports(sitting: Sitting) -> Iterator[tuple[str, bytes, str]]:
    sound = json.loads(write_export(sitting.campaign, sitting.log))
    note = {"type": "Note", "about": 0, "text": "🎲" + "a" * 299}
    wrong = {"type": "Homebrew", "entry": {"section": "specialties", "details": [{}] * 49_000}}
    for what, change, proof in (
        ("100,000 long records", {"records": [note | {"id": n} for n in range(1, 100_001)]}, "a campaign can hold"),
        ("one record of 49,000 wrong values", {"game": "haunted", "records": [wrong]}, "Record 1"),
        ("50 oversized images", {"images": [{"id": "a", "jpeg": "A" * 1_900_000}] * 50}, "Image 1"),
    ):
        yield f"a zip of {what}", zipped([json.dumps(sound | change).encode()])[0], proof


def _upload(table: Table, content: bytes, proof: str = _TAKEN) -> Awaitable[Any]:
    return done(table.ask(table.gm, "picture", {"of": PCS[0], "image": ("a.png", content)}), proof)


async def _short_jobs(table: Table, scan: bytes) -> float:
    """Return the time of two jobs, one after the other."""
    stranger = table.member("920000000000000000")
    began = time.perf_counter()
    await done(press(table, stranger, "forget-me", "Forget me"), "holds anything of yours")
    await _upload(table, scan)
    return time.perf_counter() - began


def _waited(behind: str, seconds: float, alone: float) -> Row:
    measure, wait = f"Another server’s `/forget-me` and A4 scan, beside {behind}", seconds - alone
    figures = f"{seconds:.1f} s", f"alone {alone:.1f} s", f"{wait:.1f} s longer"
    return Row(measure, *figures, f"≤ {LONGEST_WAIT} s longer", wait <= LONGEST_WAIT)


async def _kept(bot: Any, before: float, after: str) -> Row:
    await asyncio.sleep(1)
    return Row(f"Memory kept after {after}", f"{playing.resident_mib(bot) - before:.0f} MiB")


async def files() -> AsyncIterator[Row]:
    """Send each costly file, and stall a download."""
    async with playing.bot() as bot:
        neighbour, table, empty = Table(bot, "wastes"), Table(bot, "haunted"), Table(bot)
        with stocking(bot.database) as stock:
            stock.add(sitting := played("wastes", 30, 10, 20), *neighbour.place)
            stock.add(played("haunted", 30, 1, 1), *table.place)
        await capped(bot)
        await beside(neighbour, _upload(table, _picture("PNG", "RGB", 99, 99)))
        before = playing.resident_mib(bot)
        for what, content, proof in _pictures():
            yield (await beside(neighbour, _upload(table, content, proof))).row(f"`/picture`: {what}")
        yield await _kept(bot, before, "the pictures")
        asking = table.ask(table.gm, "homebrew import", {"file": ("a.toml", b"a." * 20_000 + b"a=1")})
        yield (await beside(neighbour, done(asking, "dotted parts"))).row("`/homebrew import`: 40 KB of `a.a.a`")
        for what, content, proof in _exports(sitting):
            asking = empty.ask(empty.gm, "campaign import", {"file": ("a.zip", content)})
            yield (await beside(neighbour, done(asking, proof))).row(f"`/campaign import`: {what}")
        yield await _kept(bot, before, "all those")
        scan, alone = _scan(1), await _short_jobs(neighbour, _scan())
        bot.delay("GET", "/cdn/*", STALL)
        stalled = asyncio.ensure_future(table.ask(table.players[0], "picture", {"of": PCS[0], "image": ("a", scan)}))
        await bot.until(lambda: not bot.rest.faults)
        yield _waited(f"a download that stalls for {STALL} s", await _short_jobs(neighbour, scan), alone)
        await done(stalled, _TAKEN)
        playing.audit(neighbour)


def _of_passages(count: int) -> Sitting:
    """Return a campaign with all its pictures, and passages of shuffled words, which compress worse than prose."""
    start, chance = played("wastes", 90, 1, 6), Random(1)
    sitting = replace(start, log=[*start.log], pictures={}, gm=start.campaign.cover.gms[0])
    for nth, subject in enumerate(subjects(sitting.campaign)[:MAX_PICTURES]):
        sitting.picture(subject.name, _picture("JPEG", "RGB", 640, 640, nth, grain=120), "A photograph")
    words = re.findall(r"[\w’,.]+", " ".join(each.read_text(encoding="utf-8") for each in _DOCS))
    for nth in range(count):
        if nth % 200 == 0:
            sitting.next_session()
        sitting.say(PCS[nth % len(PCS)], " ".join(chance.choices(words, k=LENGTH // 3))[:LENGTH])
    return sitting


async def passages() -> AsyncIterator[Row]:
    """Export a campaign of long passages, and import its parts, while another server sends the costliest upload."""
    sitting, scans = _of_passages(PASSAGES), [_scan(nth) for nth in (1, 2)]
    async with playing.bot() as bot:
        neighbour, table, other, empty = (Table(bot, "wastes") for _ in range(4))
        with stocking(bot.database) as stock:
            for each in (neighbour, other):
                stock.add(played("wastes", 30, 10, 20), *each.place)
            stock.add(sitting, *table.place)
        await capped(bot)
        other.gm, waits = other.players[0], list[float]()
        alone = await _short_jobs(other, scans[1])

        async def with_short_jobs(work: Awaitable[Any]) -> Any:
            working = asyncio.ensure_future(work)
            while not (await asyncio.wait([working], timeout=3))[0]:
                waits.append(await _short_jobs(other, scans[len(waits) % 2]))
            return working.result()

        async def export() -> dict[str, bytes]:
            reply = await table.ask(table.gm, "campaign export")
            await done(asyncio.sleep(0, reply), "relationships.png")
            return {name: file for each in (reply.message, *reply.followups) for name, file in each.files.items()}

        what = f"{PASSAGES:,} passages of {LENGTH:,} characters, and {MAX_PICTURES} pictures"
        yield (watched := await beside(neighbour, with_short_jobs(export()))).row(f"{what}: `/campaign export`")
        first, *rest = [(name, file) for name, file in watched.result.items() if name.endswith(".bin")]
        volumes = sum(name.endswith(".html") for name in watched.result)
        yield Row("What it gave", f"{1 + len(rest)} parts", "", f"a book in {volumes} volumes")
        asking = await done(empty.ask(empty.gm, "campaign import", {"file": first}), "came in parts")
        form = await bot.click(empty.gm, asking, "Add parts")
        importing = done(bot.submit(form, {"parts": rest}), "Imported")
        yield (await beside(neighbour, with_short_jobs(importing))).row("Importing those parts")
        yield _waited("those two", max(waits), alone)
        playing.audit(neighbour)
