"""The commands and buttons of the Haunted Everyday."""
