"""All the SQL. A campaign is a row for each of its records, with an append-only log beside them."""

from bot.store.database import Database, Unavailable
from bot.store.directory import Listing
from bot.store.files import Unusable
from bot.store.store import Store

__all__ = ["Database", "Listing", "Store", "Unavailable", "Unusable"]
