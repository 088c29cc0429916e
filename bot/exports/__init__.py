"""Taking a campaign away and bringing it back. `docs/export-format.md` describes the file."""

from bot.exports.adoption import adopt
from bot.exports.document import read_export, write_export

__all__ = ["adopt", "read_export", "write_export"]
