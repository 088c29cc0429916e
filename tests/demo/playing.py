"""Play with no browser, by sending what the page would. The seat is Player 1 unless `place` says otherwise."""

import gzip
from pathlib import Path

from tests.demo.process import asked

RELEASED = Path(__file__).with_name("saved-by-1.0.0.gz")
"""The Wastes demo of release 1.0.0, with a live board and Ash's roll of 5 and 2 for 16 ft still open."""


def save_as_released(path):
    path.write_bytes(gzip.decompress(RELEASED.read_bytes()))


async def messages(url, **place):
    return (await asked(url, "view", **place))["messages"]


async def send(url, text, **place):
    """Return the newest message afterwards."""
    assert await asked(url, "do", kind="send", text=text, **place) == {}
    return (await messages(url, **place))[-1]


async def press(url, message, label, **place):
    controls = (control for row in message["components"] for control in row["components"])
    control = next(each for each in controls if each.get("label", "").startswith(label))
    return await asked(url, "do", kind="press", message=message["id"], control=control["custom_id"], **place)


async def every_view(game, url):
    """Return what each seat sees in each of its channels."""
    world = game.world
    places = [{"seat": key, "channel": c} for key, seat in world.seats.items() for c in world.channels(seat)]
    return [await asked(url, "view", **place) for place in places]
