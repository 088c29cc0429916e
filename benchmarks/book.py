"""CPU time and size of the book of a 20-session campaign, against its targets. Run `python -m benchmarks.book`.

Each session has 6 PCs, 5 scenes, 25 rolls and 100 passages of about 50 words. All 6 PCs, their Hometowns and 10 NPCs
have a picture that is as hard to compress as a photograph. The time runs from the log's rows to the finished file.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from io import BytesIO
from statistics import median

from PIL import Image

from bot.examples.sitting import Sitting
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from bot.exports.packing import MIB
from bot.maps.paint import brushes, lettering
from bot.store.rows import entry_row, read_entry
from docs import campaigns
from rules.common.npcs import add_npc
from rules.common.pictures import subjects
from rules.haunted.distances import WriteDistance
from rules.log import Entry
from rules.people import Person, living_pcs
from rules.secrets import for_players
from tests.maps.campaigns import PCS

SESSIONS, SCENES, ROLLS, PASSAGES, NPCS = 20, 5, 25, 100, 10
TARGET_SECONDS, TARGET_MIB = 5, 8
RUNS = 3
_SENTENCE = "She counts the *last* of the water into {} cups, and nobody asks who the spare one is for. "


def _photograph() -> bytes:
    file = BytesIO()
    Image.merge("RGB", [Image.effect_noise((200, 150), 60) for _ in "RGB"]).resize((800, 600)).save(file, "JPEG")
    return file.getvalue()


def campaign(sitting: Sitting, roll: Callable[[Sitting, Person], None]) -> Sitting:
    """Play on through the real rules."""
    for nth in range(NPCS):
        sitting.do(sitting.gm, partial(add_npc, name=f"Stranger {nth}", about="Keeps the only working radio."))
    for subject in subjects(sitting.campaign):
        sitting.picture(subject.name, _photograph(), "A photograph")
    pcs = living_pcs(sitting.campaign)
    for _ in range(SESSIONS):
        sitting.next_session()
        while unwritten := sitting.campaign.all(WriteDistance):
            name = sitting.campaign.get(Person, unwritten[0].pc).name
            sitting.fill_in(name, WriteDistance, **{"sentence+own": "I never told them about the radio."})
        for nth in range(PASSAGES):
            if nth % (PASSAGES // SCENES) == 0:
                sitting.scene(f"Scene {nth}")
            if nth % (PASSAGES // ROLLS) == 0:
                roll(sitting, sitting.chance.choice(pcs))
            sitting.say(pcs[nth % len(pcs)].name, _SENTENCE.format(len(sitting.log)) * 3)
    return sitting


def measure(sitting: Sitting) -> bool:
    """Print one row, and say whether it met both targets."""
    view, times = for_players(sitting.campaign), []
    rows = [entry_row(view.game, entry)[: len(fields(Entry))] for entry in sitting.log]
    for _ in range(RUNS + 1):
        lettering.letter.cache_clear()
        brushes.letters.cache_clear()
        start = time.process_time()
        (file,) = html_volumes(Book(view, [read_entry(view.game, row) for row in rows]), sitting.pictures)
        times.append(time.process_time() - start)
    usual, size = median(times[1:]), len(file) / MIB
    met = usual <= TARGET_SECONDS and size <= TARGET_MIB
    print(f"{view.game.title!s:24}{len(rows):8}{times[0]:7.1f}{usual:8.1f}{size:6.1f}{'' if met else '  MISSED'}")
    return met


def main() -> int:
    """Measure each game's book, and fail if a target is missed."""
    print(f"{'CPU s':24}{'entries':>8}{'first':>7}{'median':>8}{'MiB':>6}")
    travellers = [(name, f"{name}’s Well", "50 miles") for name in PCS[:6]]
    met = [
        measure(campaign(campaigns.wastes(travellers, 0), campaigns.create_space)),
        measure(campaign(campaigns.haunted(PCS[:6], 0), campaigns.make_a_move)),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
