"""CPU time to draw each picture, against its target. Run `python -m benchmarks.pictures`.

Fonts and backdrops stay loaded, as they do in a running bot. Every name is measured and lettered afresh each time,
and every drawing is decoded afresh.
A time-lapse starts from the stored rows of a log played through the real rules, and includes its chart.
"""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from random import Random
from statistics import median
from string import ascii_lowercase

from PIL import Image

from bot.cards.games import presenter_of
from bot.maps.diagrams import Diagram, Drawing
from bot.maps.drawing import draw
from bot.maps.paint import brushes, lettering, photos
from bot.maps.reading.journey import journey_of
from bot.maps.rendering import LeftOut, Rendering
from bot.maps.timelapse import animate
from bot.maps.uploads import shrink
from bot.store.rows import entry_row, read_entry
from docs import campaigns as played
from rules.log import Entry
from tests import sketches
from tests.maps import campaigns

UPLOAD_LIMIT = 8 * 2**20


def cpu_seconds() -> float:
    """Return the CPU time of this process and its children, which decode uploads."""
    return time.process_time() + os.times().children_user + os.times().children_system


def measure(name: str, make: Callable[[], Rendering], target_ms: int, runs: int) -> bool:
    """Print one row, and say whether its median met the target."""
    times = []
    for _ in range(runs + 1):
        lettering.letter.cache_clear()
        brushes.letters.cache_clear()
        photos.tile.cache_clear()
        start = cpu_seconds()
        picture = make()
        times.append((cpu_seconds() - start) * 1000)
    usual = median(times[1:])
    figures = f"{times[0]:7.0f}{usual:8.0f}{target_ms:8}{len(picture.data) / 1024:7.0f}{picture.frames:8}"
    print(f"{name:42}{figures}{'' if usual <= target_ms else '  MISSED'}")
    return usual <= target_ms


def time_lapse(sitting: played.Sitting) -> Callable[[], Rendering]:
    """Return all the work of `/map view:timelapse`, from reading the log's rows to the finished files."""
    rows = [entry_row(sitting.campaign.game, entry)[: len(fields(Entry))] for entry in sitting.log]

    def make() -> Rendering:
        journey = journey_of(
            presenter_of(sitting.campaign).reader,
            sitting.campaign,
            [read_entry(sitting.campaign.game, row) for row in rows],
        )
        draw(journey.chart)
        reels = [animate(reel.frames, reel.max_bytes) for reel in journey.reels(UPLOAD_LIMIT)]
        return max(reels, key=lambda reel: len(reel.data))

    return make


def with_drawings() -> Callable[[], Rendering]:
    """Return the work of a map on which each of six Hometowns has a drawing."""
    diagram = campaigns.wastes([400, 100, 1600, 50, 200, 6400], moved=(0,))
    kept = dict(shrink(sketches.saved(sketches.index_card(town.id), "PNG")) for town in diagram.hometowns)
    towns = tuple(
        replace(town, drawing=Drawing(image.id, image.width, image.height))
        for town, image in zip(diagram.hometowns, kept, strict=True)
    )
    return partial(draw, replace(diagram, hometowns=towns), {image.id: jpeg for image, jpeg in kept.items()})


def phone_photo() -> Callable[[], Rendering]:
    """Return the work of keeping a grainy, sideways JPEG of 4,000 by 3,000 pixels."""
    size, exif = (4000, 3000), Image.Exif()
    exif[0x0112] = 6
    grainy = Image.blend(sketches.index_card(0, size), Image.effect_noise(size, 40).convert("RGB"), 0.15)
    upload = sketches.saved(grainy, "JPEG", quality=92, exif=exif)
    return lambda: Rendering(shrink(upload)[1], "png", (), LeftOut())


def main() -> int:
    """Measure everything, and fail if a target is missed."""
    party = campaigns.PCS[:6]
    usual: dict[str, Diagram] = {
        "Wastes map": campaigns.wastes([400, 100, 1600, 50, 200, 6400], moved=(0,)),
        "relationship map": campaigns.relationships(party, campaigns.NPCS, 1, 10, changes=3),
        "centred map": campaigns.relationships(party, campaigns.NPCS, 1, 10, changes=3, centre=0),
        "Haunted map": campaigns.haunted(party, 0, 4, changes=3),
        "chart": campaigns.chart(campaigns.history(80)[::8]),
    }
    dice = Random(0)  # The longest names, each too unlike the others to be asked about.
    names = [" ".join("".join(dice.sample(ascii_lowercase, 6)).title() for _ in range(7)) for _ in range(76)]
    six = [(name, f"{name}’s Well", "50 miles") for name in party]
    twelve = [(name, home, "50 miles") for name, home in zip(names[:12], names[12:24], strict=True)]
    strangers = [(name, 6) for name in names[36:]]
    histories = {
        "Wastes": played.wastes(six, 500, npcs=[(name, 6) for name in campaigns.NPCS], a_session=20),
        "Wastes at the limits": played.wastes(twelve, 500, npcs=strangers, towns=names[24:36], a_session=20),
        "Haunted": played.haunted(party, 500, a_session=20),
    }

    print(f"{'CPU ms':42}{'first':>7}{'median':>8}{'target':>8}{'KiB':>7}{'frames':>8}")
    met = [measure(f"{name}, 6 PCs", partial(draw, diagram), 100, 9) for name, diagram in usual.items()]
    met.append(measure("Wastes map, 6 drawings", with_drawings(), 100, 9))
    met.append(measure("an uploaded 12-megapixel JPEG", phone_photo(), 300, 9))
    for name, diagram in campaigns.at_the_limits().items():
        met.append(measure(f"{name}, at the limits", partial(draw, diagram), 200, 9))
    for name, sitting in histories.items():
        met.append(measure(f"500-roll time-lapse, {name}", time_lapse(sitting), 3000, 3))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
