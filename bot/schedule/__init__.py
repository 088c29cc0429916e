"""Starting sessions unasked, at a weekly time or with a server's event."""

__all__: list[str] = []
