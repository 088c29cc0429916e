"""Talking to Discord: reading an interaction, routing a press, and sending a card."""
