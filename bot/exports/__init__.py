"""Taking a campaign away and bringing it back. `docs/export-format.md` describes the file."""

from bot.exports.document import open_export, write_export
from bot.exports.importing import adopt

__all__ = ["adopt", "open_export", "write_export"]
