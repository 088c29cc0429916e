"""Getting maps to the table: `bot.atlas` reads the game into scenes, `bot.maps` draws them, and this does the I/O."""

__all__: list[str] = []
