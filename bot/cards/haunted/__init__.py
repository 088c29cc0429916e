"""The cards of the Haunted Everyday."""
