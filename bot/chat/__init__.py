"""Talking to Discord: reading an interaction, routing a press, and getting cards to a channel."""

__all__: list[str] = []
