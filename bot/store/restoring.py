"""Erasing again, from a database that was restored, all that was erased after its backup was taken."""

from datetime import UTC, datetime
from itertools import chain
from typing import Any
from zlib import crc32

from bot.store.backups import TAKEN
from bot.store.directory import Listing
from bot.store.erased import erasures_since
from bot.store.erasure import delete_campaign, finish_erasing, forget_user
from bot.store.staging import unhurried
from bot.store.store import Store
from rules.common.erasure import clear_up
from rules.table import SCHEDULER, Table, no_dice
from rules.words import read_words, texts_in


async def erase_again(store: Store) -> int:
    """Do that, if the database is a backup that the bot has yet to run on. Return how many erasures there were."""
    taken = await store.database.remembered(TAKEN)
    erasures = erasures_since(store.database.path, float(taken)) if taken else []
    for each in erasures:
        if not (listing := await store.directory.by_id(each["guild"], each["campaign"])):
            continue
        if "user" in each:
            await forget_user(store, listing, each["user"], datetime.now(UTC))
        elif "words" in each:
            await _reword(store, listing, each["words"])
        else:
            await delete_campaign(store, listing)
    if erasures:
        await finish_erasing(store)
    return len(erasures)


async def _reword(store: Store, listing: Listing, changes: list[Any]) -> None:
    new = {(words.stamp.id, checksum): words for checksum, stored in changes if (words := read_words(stored))}
    async with store.locked(listing, unhurried()):
        campaign, copies = await store.load(listing), await store.history(listing).quoting([each for each, _ in new])
        held = chain(*map(texts_in, campaign), *(entry.texts for entry in copies))
        if found := [words for old in held if (words := new.get((old.stamp.id, crc32(old.encode()))))]:
            table = Table(campaign, SCHEDULER, datetime.now(UTC), no_dice)
            table.allow_while_paused()
            table.reword(found)
            clear_up(table)
            await store.commit(listing, table.outcome().amending(copies), unhurried())
