"""The cards of the Wastes."""

__all__: list[str] = []
