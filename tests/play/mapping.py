"""What the tests of the maps, the board and the ending share."""

from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from bot.jobs import render_queue
from bot.maps.diagrams import Frame, HauntedMap, HometownMap, RelationshipMap, Timelapse

REELS = ["timelapse-hometowns.gif", "timelapse-relationships.gif"]


@pytest.fixture
def orders(monkeypatch):
    """Every picture that is really drawn, starting from an empty cache."""
    drawn, paint = [], render_queue.paint
    monkeypatch.setattr(render_queue, "paint", lambda order, images: drawn.append(order) or paint(order, images))
    render_queue.queue._done.clear()
    return drawn


def frames_in(orders):
    """Return the frames last ordered, each with all of its maps."""
    reels = {type(order.frames[0].maps[0]): order.frames for order in orders if isinstance(order, Timelapse)}
    in_order = [reels[kind] for kind in (HometownMap, RelationshipMap, HauntedMap) if kind in reels]
    return [Frame(each[0].caption, tuple(frame.maps[0] for frame in each)) for each in zip(*in_order, strict=True)]


def files(seen):
    return {each.filename: each for each in seen.message.attachments}


def shown(seen):
    """Return the pictures that the embeds point to."""
    return [embed.image.url.rpartition("/")[2] for embed in seen.message.embeds if embed.image.url]


async def image(seen, name):
    return Image.open(BytesIO(await files(seen)[name].read()))


async def after(server, **wait):
    """Do a round of the boards' chores, as if this long had passed since the test began."""
    await server.bot.get_cog("Maps").do_chores(server.env.now() + timedelta(**wait))
    await server.env.settle()


async def pay_for(user, *payers, dice="6 1", stat="physical"):
    card = await user.do(f"roll {stat}", dice=dice)
    for payer in payers:
        await user.press(card, f"Pay: {payer}")
    return await user.press(card, "Accept")
