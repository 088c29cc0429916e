"""Brings a campaign from schema or export 1 or 2 up to version 3. It runs once, and nothing else imports it.

Those versions did not record who typed a text, why a distance moved or what a user was at the table, and stored some
things by their English names. This is the only code that works such facts out afterwards. First `Reshaper` puts the
JSON of each record and event into today's shape. Then `Upgrade` reads the log in order, and fills in the rest.
"""

from bot.upgrade.shapes import Reshaper, names_the_adult_move
from bot.upgrade.upgrade import Upgrade, backup_time

__all__ = ["Reshaper", "Upgrade", "backup_time", "names_the_adult_move"]
