"""The bytes of uploaded pictures, and the quota on what pictures and imports add to a server."""

from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

import aiosqlite

from bot.store.database import Database
from bot.store.directory import Listing
from bot.store.staging import unhurried
from bot.store.vacuum import mark_erased
from rules.messages import _
from rules.refusal import require

MIB = 2**20

_DELETED = _("That campaign has been deleted.")
_NOT_SHOWN = (
    "NOT EXISTS (SELECT 1 FROM records"
    " WHERE campaign = images.campaign AND kind = 'picture' AND instr(body, images.id))"
)


@dataclass(frozen=True, slots=True)
class Upload:
    """What someone brings to a campaign from outside, and the quota that it must fit in."""

    images: Mapping[str, bytes]
    quota: int
    """Bytes, for the whole server."""
    imported: int = 0
    """The size of an imported campaign's records and log."""


async def save_upload(db: aiosqlite.Connection, listing: Listing, upload: Upload) -> None:
    """Save images and count an import's size, or refuse if that takes the server past its quota."""
    rows = [(listing.id, *each) for each in upload.images.items()]
    await db.executemany("INSERT OR IGNORE INTO images VALUES (?, ?, ?)", rows)
    if upload.imported:
        await db.execute("INSERT INTO imports VALUES (?, ?)", (listing.id, upload.imported))
    here = "WHERE campaign IN (SELECT id FROM campaigns WHERE guild = ?1)"
    sql = f"SELECT (SELECT total(length(jpeg)) FROM images {here}) + (SELECT total(bytes) FROM imports {here})"
    ((used,),) = await db.execute_fetchall(sql, (listing.guild,))
    require(
        used <= upload.quota,
        _(
            "That would take this server past the {n} MiB that it has for imports and pictures. Delete a "
            "campaign that is no longer played, or ask the bot’s host to raise SERVER_QUOTA_MIB.",
            n=upload.quota // MIB,
        ),
    )


async def add_images(database: Database, listing: Listing, upload: Upload) -> None:
    """Save images for a campaign whose lock the caller holds."""
    async with database.transaction(unhurried()) as db:
        require(await db.execute_fetchall("SELECT 1 FROM records WHERE campaign = ? LIMIT 1", (listing.id,)), _DELETED)
        await drop_unused_images(db, listing)
        await save_upload(db, listing, upload)


async def sweep_images(
    database: Database, locked: Callable[[Listing, float], AbstractAsyncContextManager[None]]
) -> None:
    """Delete every campaign's unused images, holding each still in turn."""
    some = f"SELECT campaign FROM images WHERE {_NOT_SHOWN}"
    for row in await database.many_rows(
        f"SELECT id, guild, game, name, archived, language FROM campaigns WHERE id IN ({some})"
    ):
        async with locked(listing := Listing(*row), unhurried()), database.transaction(unhurried()) as db:
            await drop_unused_images(db, listing)


async def drop_unused_images(db: aiosqlite.Connection, listing: Listing) -> None:
    """Delete the images that no picture shows and no undo could bring back. The caller holds the campaign's lock."""
    deleted = await db.execute(
        f"DELETE FROM images WHERE campaign = ?1 AND {_NOT_SHOWN}"
        " AND NOT EXISTS (SELECT 1 FROM reversals WHERE campaign = ?1 AND instr(body, images.id))",
        (listing.id,),
    )
    if deleted.rowcount > 0:
        await mark_erased(db)
