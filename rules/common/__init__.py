"""Play that both games share."""

__all__: list[str] = []
