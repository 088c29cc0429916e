"""The cards of the Haunted Everyday."""

__all__: list[str] = []
