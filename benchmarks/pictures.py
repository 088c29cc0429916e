"""CPU time to draw each picture, against its target. Run `python -m benchmarks.pictures`.

Fonts and backdrops stay loaded, as they do in a running bot. Every name is measured and lettered afresh each time.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from bot.maps import Frame, Picture, Scene, brushes, lettering
from bot.maps.drawing import animate, draw
from tests.maps import campaigns

UPLOAD_LIMIT = 8 * 2**20


def measure(name: str, make: Callable[[], Picture], target_ms: int, runs: int) -> bool:
    """Print one row, and say whether its median met the target."""
    times = []
    for _ in range(runs + 1):
        lettering.letter.cache_clear()
        brushes.letters.cache_clear()
        start = time.process_time()
        picture = make()
        times.append((time.process_time() - start) * 1000)
    usual = median(times[1:])
    figures = f"{times[0]:7.0f}{usual:8.0f}{target_ms:8}{len(picture.data) / 1024:7.0f}{picture.frames:8}"
    print(f"{name:42}{figures}{'' if usual <= target_ms else '  MISSED'}")
    return usual <= target_ms


def main() -> int:
    """Measure everything, and fail if a target is missed."""
    party = campaigns.PCS[:6]
    usual: dict[str, Scene] = {
        "Wastes map": campaigns.wastes([400, 100, 1600, 50, 200, 6400], moved=(0,)),
        "relationship map": campaigns.relationships(party, campaigns.NPCS, 1, 10, changes=3),
        "centred map": campaigns.relationships(party, campaigns.NPCS, 1, 10, changes=3, centre=0),
        "Haunted map": campaigns.haunted(party, 0, 4, changes=3),
        "chart": campaigns.chart(campaigns.history(80)[::8]),
    }
    names = [campaigns.long_name(number) for number in range(76)]
    histories = {
        "Wastes": campaigns.history(500),
        "Wastes at the limits": campaigns.history(500, names[:12], names[12:36], names[36:]),
        "Haunted": [Frame(f"Roll {n}", (campaigns.haunted(party, 0, 2 + n % 5, 1 + n % 4),)) for n in range(500)],
    }

    print(f"{'CPU ms':42}{'first':>7}{'median':>8}{'target':>8}{'KiB':>7}{'frames':>8}")
    met = [measure(f"{name}, 6 PCs", partial(draw, scene), 100, 9) for name, scene in usual.items()]
    for name, scene in campaigns.at_the_limits().items():
        met.append(measure(f"{name}, at the limits", partial(draw, scene), 200, 9))
    for name, frames in histories.items():
        met.append(measure(f"500-roll time-lapse, {name}", partial(animate, frames, UPLOAD_LIMIT), 3000, 3))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
