"""A chart's scales: where a value sits from bottom (0) to top (1), and which values are worth a gridline."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from bot.maps.figures import figure, log10, power_of_ten

_MOST_STEPS = 5


@dataclass(frozen=True)
class Axis:
    """`ticks` are evenly spaced, from the bottom to the top."""

    height: Callable[[Fraction | int], float]
    ticks: tuple[str, ...]


def linear_axis(values: Sequence[Fraction | int]) -> Axis:
    """From 0 to a round number."""
    highest = max(math.ceil(max(values, default=1)), 1)
    step = round_step(highest, _MOST_STEPS)
    steps = -(-highest // step)
    return Axis(
        lambda value: float(Fraction(value) / (step * steps)), tuple(figure(step * n) for n in range(steps + 1))
    )


def log_axis(values: Sequence[Fraction | int]) -> Axis:
    """Between two powers of ten."""
    low = math.floor(log10(min(values, default=1)) + 1e-9)
    span = max(math.ceil(log10(max(values, default=1)) - 1e-9) - low, 1)
    step = round_step(span, _MOST_STEPS)
    steps = -(-span // step)
    ticks = tuple(power_of_ten(low + step * n) for n in range(steps + 1))
    return Axis(lambda value: (log10(value) - low) / (step * steps), ticks)


def round_step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that covers a span in at most so many steps."""
    first = max(math.floor(log10(max(span, 1))) - 2, 0)
    return next(int(n * 10**power) for power in count(first) for n in (1, 2, 5) if n * 10**power * most >= span)
