"""Erasing, when someone asks and when a server has let the bot go."""

__all__: list[str] = []
