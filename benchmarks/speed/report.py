"""The table that the benchmark prints."""

from dataclasses import dataclass

HEAD = "| Measure | Bot | Against | Result | Target |\n|---|---|---|---|---|"
DEADLINE_MS = 3000


@dataclass(frozen=True)
class Row:
    """One figure. It may have no target."""

    measure: str
    ours: str
    against: str = ""
    result: str = ""
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        target = self.target + ("" if self.met else ", **missed**")
        return f"| {self.measure} | {self.ours} | {self.against} | {self.result} | {target} |"


def compared(measure: str, ours: float, theirs: float, unit: str, most: float = 0, whose: str = "baseline") -> Row:
    """Return a row for a figure that may be `most` times another, if that is given. `unit` is a format for both."""
    ratio = ours / theirs
    against = f"{whose} {unit.format(theirs)}"
    return Row(
        measure, unit.format(ours), against, f"{ratio:.2f} ×", f"≤ {most} ×" if most else "", not most or ratio <= most
    )


def in_time(measure: str, ms: float, against: str = "", result: str = "") -> Row:
    """Return a row for a wait that has to end within Discord's deadline."""
    return Row(measure, f"{ms:,.0f} ms", against, result, "≤ 3 s", ms <= DEADLINE_MS)
