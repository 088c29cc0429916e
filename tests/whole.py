"""A campaign with its whole log in memory, from a store or a file."""

import asyncio

from bot.exports import open_export


async def snapshot(store, listing):
    async with store.reading(listing) as (campaign, log):
        return campaign, await asyncio.to_thread(list, log)


def read_export(content, games):
    export = open_export(content, games)
    return export.campaign, list(export.log)
