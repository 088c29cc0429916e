"""Draws the README's pictures from campaigns played through the real rules. Run `python -m docs.pictures`."""

import asyncio
from pathlib import Path

from bot.jobs.map_cards import still_maps
from docs import campaigns

IMAGES = Path(__file__).with_name("images")
FILES = {
    "hometowns.png": "wastes-map.png",
    "relationships.png": "relationships.png",
    "distances.png": "haunted-map.png",
}

TRAVELLERS = (("Ash", "Saltwell", "50 miles"), ("Bram", "Tin Chapel", "30 miles"), ("Cinder", "Last Orchard", "120 km"))
TOWNS = ("Low Ferry", "Glass Flats")
STRANGERS = (("The Tinker", 4), ("Mother Rust", 8), ("Pike", 2))
NEIGHBOURS = ("Mara", "Theo", "Ines", "Wren")


def main(folder: Path = IMAGES) -> None:
    """Write the three pictures."""
    folder.mkdir(exist_ok=True)
    sittings = (
        campaigns.wastes(TRAVELLERS, 32, npcs=STRANGERS, towns=TOWNS, a_session=7, seed=3),
        campaigns.haunted(NEIGHBOURS, 38, a_session=16, seed=6),
    )
    for sitting in sittings:
        for picture in asyncio.run(still_maps(sitting.campaign)):
            (folder / FILES[picture.name]).write_bytes(picture.content)
            print(folder / FILES[picture.name])


if __name__ == "__main__":
    main()
