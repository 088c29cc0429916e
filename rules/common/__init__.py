"""Play that both games share."""
