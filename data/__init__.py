"""The games' wording, option lists, stand-ins and credits, read from the TOML files beside this one."""

from data.loader import Guide, games, guide

__all__ = ["Guide", "games", "guide"]
