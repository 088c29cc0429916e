"""The Haunted Everyday. Its moves are data: a `HauntedRulebook`, played by the effects in this package."""
