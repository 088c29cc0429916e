"""The real bot on a real SQLite file, played through simcord as people would play it."""

from tests.simulated.seen import Reply, Seen
from tests.simulated.server import Server, User

__all__ = ["Reply", "Seen", "Server", "User"]
