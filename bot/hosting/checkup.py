"""`spacebetween check`: the settings, the database and the fonts. It changes nothing, so the bot may be running."""

from collections import deque
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from typing import Literal

from bot.maps.paint.fonts import font_support
from bot.settings import BadSettings, Settings, require_token
from bot.store import Database, Listing, Store, Unavailable, Unusable
from bot.store.backups import dailies
from bot.store.files import require_recent_sqlite, require_writable
from bot.store.migrate import scripts
from bot.store.staging import STAGING
from data import games
from rules.common.invariants import check
from rules.refusal import Refusal


@dataclass(frozen=True)
class Finding:
    """One line of the report. Only a problem makes the check fail."""

    level: Literal["ok", "note", "PROBLEM"]
    text: str

    def __str__(self) -> str:
        return f"{self.level:8}{self.text}"


async def check_up(settings: Settings) -> list[Finding]:
    """Look at everything that the bot needs, short of Discord itself."""
    findings = list(_settings(settings))
    try:
        async for finding in _database(settings):
            findings.append(finding)
    except (Unusable, Unavailable) as problem:
        findings.append(Finding("PROBLEM", str(problem)))
    return [*findings, *_fonts()]


def _settings(settings: Settings) -> Iterator[Finding]:
    try:
        require_token(settings)
        yield Finding("ok", "DISCORD_TOKEN is set. Only `run` can tell whether Discord accepts it.")
    except BadSettings as problem:
        yield Finding("PROBLEM", str(problem))
    yield Finding("ok", f"RATE_LIMIT is {settings.rate_limit}.")
    yield from (Finding("note", note) for note in settings.notes)


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    path = settings.database_path
    require_recent_sqlite()
    require_writable(path)
    if not path.exists():
        yield Finding("note", f"There is no database at {path} yet. `run` will make one.")
        return
    async with Database.open_to_read(path) as database:
        if not await database.is_sound():
            raise Unusable(f"{path} is damaged. Restore a backup.")
        yield Finding("ok", f"{path} passes SQLite's integrity check.")
        if await database.version() < len(scripts()):
            yield Finding("note", "It is from an earlier release. `run` will copy it, then upgrade it.")
            return
        store = Store(database, games())
        listings = [each for row in await database.listings() if (each := Listing(*row)).guild != STAGING]
        damaged = [each for each in listings if not await _loads(store, each)]
    for each in damaged:
        yield Finding("PROBLEM", f"Campaign {each.id}, in server {each.guild}, is damaged. Restore a backup.")
    yield Finding("ok", f"Campaigns that load, with their logs: {len(listings) - len(damaged)} of {len(listings)}.")
    kept = dailies(path)
    yield Finding("ok", f"The latest daily backup is {kept[-1]}.") if kept else Finding("note", "No daily backup yet.")


async def _loads(store: Store, listing: Listing) -> bool:
    try:
        async with store.reading(listing) as (campaign, log):
            check(campaign)
            deque(log, maxlen=0)
        await store.history(listing).standing(everything=True)
    except Exception as error:  # Whatever stops it loading here would stop it in play.
        # One that was deleted while this ran is not damaged.
        return isinstance(error, Refusal) and not await store.directory.by_id(listing.guild, listing.id)
    return True


def _fonts() -> Iterator[Finding]:
    support = font_support()
    for present, names, package in (
        (support.shaping, "Arabic, Hebrew, Devanagari and Thai names", "libfribidi0"),
        (support.cjk, "Chinese, Japanese and Korean names", "fonts-noto-cjk"),
        (support.emoji, "emoji", "fonts-noto-color-emoji"),
    ):
        if present:
            yield Finding("ok", f"Maps can draw {names}.")
        else:
            yield Finding("note", f"Maps will show numbered markers for {names}. On Debian, install {package}.")
