"""`/find` in a campaign of 20,000 passages."""

from collections.abc import AsyncIterator
from functools import partial
from random import Random
from statistics import median

from benchmarks.speed import playing
from benchmarks.speed.campaigns import GM, played
from benchmarks.speed.playing import Table
from benchmarks.speed.reads import asked
from benchmarks.speed.report import Row
from benchmarks.speed.stocking import stocking
from rules.campaign import Session
from rules.common.sessions import start_session
from rules.common.story import say

PASSAGES, WORDS, TARGET_MS = 20_000, 250, 300
_SEARCHES = {
    "a word in every passage": ("dust", "dust"),
    "a word in only the first": ("ferryman", "ferryman"),
    "three words that are nowhere together": ("dust salt comet", "Nothing holds"),
}


async def measure() -> AsyncIterator[Row]:
    """Time the first page of a search that ends at once, and of two that read the whole log."""
    sitting, chance = played("wastes", 30, 1, 1), Random(1)
    sitting.do(GM, lambda table: say(table, 0, "The ferryman says that the well is dry."))
    sitting.do(GM, lambda table: start_session(table, after=table.one(Session).number))
    for _ in range(100):
        text = " ".join(chance.choices(("dust", "salt", "water", "engine", "morning", "Zoë"), k=WORDS))
        sitting.do(GM, partial(say, speaker=0, text=text))
    async with playing.bot() as bot:
        table = Table(bot, "wastes")
        with stocking(bot.database) as stock:
            stock.lengthen(stock.add(sitting, *table.place), sitting, PASSAGES, one_session=True)
        await bot.start()
        await playing.backed_up(bot)
        for name, (text, proof) in _SEARCHES.items():
            ms = median([await asked(table, table.players[0], "find", {"text": text}, proof) for _ in range(9)])
            yield Row(f"`/find`, {name}", f"{ms:.0f} ms", "", "", f"≤ {TARGET_MS} ms", ms <= TARGET_MS)
