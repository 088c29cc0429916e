"""The cards of the Wastes."""
