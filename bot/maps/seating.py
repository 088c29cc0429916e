"""Where people and Hometowns are placed. A time-lapse seats all of them once, so nobody moves for a newcomer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

MOST_PCS = 12
MOST_NPCS = 5


@dataclass(frozen=True)
class Seating:
    """A seat number for each id. Those who never appear together may share one."""

    seats: dict[int, int]

    @classmethod
    def of(cls, gatherings: Iterable[Sequence[int]]) -> "Seating":
        met: dict[int, set[int]] = {}
        for gathering in gatherings:
            for one in gathering:
                met.setdefault(one, set()).update(gathering)
        seats: dict[int, int] = {}
        for one, others in met.items():
            used = {seats[other] for other in others if other in seats}
            seats[one] = next(seat for seat in count() if seat not in used)
        return cls(seats)

    @property
    def size(self) -> int:
        return max(self.seats.values(), default=0) + 1

    def bearing(self, one: int) -> float:
        """Evenly round a circle."""
        return self.bearing_of_seat(self.seats[one])

    def bearing_of_seat(self, seat: float) -> float:
        # An even number stand either side of the top, which suits a square canvas and leaves room for names.
        return 360 / self.size * (seat - (0 if self.size % 2 else 0.5))
