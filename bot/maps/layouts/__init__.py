"""One layout for each kind of picture. A layout decides where every mark goes, and touches no pixels."""

__all__: list[str] = []
