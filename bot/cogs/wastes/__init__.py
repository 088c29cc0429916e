"""The commands and buttons of the Wastes."""
