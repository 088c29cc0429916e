"""Answering an action: the narrator, and the one error path."""

__all__: list[str] = []
