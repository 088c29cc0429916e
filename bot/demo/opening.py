"""What the channel holds when the page opens: a game ready to play, or the saved one, and what to try."""

from bot.cards.card import Card
from bot.cards.text import bold
from bot.demo.world import World
from bot.store import Store
from bot.store.boards import Boards

_CAMPAIGNS = {"wastes": "The Salt Road", "haunted": "Night Bus"}
_NPCS = {"wastes": "The Ferryman", "haunted": "The Landlady"}

_FIRST_STEPS = {
    "wastes": (
        "**1.** Type `/create-space` below and pick it. Give `16 ft` as the amount and `the bandit` as the target.",
        "**2.** **Accept** the roll, or **Pay** to come closer.",
        "**3.** Push a friend away: amount `2`, target `Bram`. Then see `/map`.",
    ),
    "haunted": (
        "**1.** Type `/share-space` below, pick it, and choose `Theo`.",
        "**2.** If the roll falls short, play as Player 2 and press **Help**.",
        "**3.** See `/sheet`, `/move` and `/map`.",
    ),
}
_SEATS = {
    "wastes": "You are Player 1, playing **Ash**. Player 2 plays **Bram**.",
    "haunted": "You are Player 1, playing **Mara**. Player 2 plays **Theo**.",
}
_SWITCHING = "**Playing as**, at the top, changes who you are."
_COLOUR = 0x5865F2

SENT_AS_CHAT = Card(
    lines=[
        "That went out as chat. Type only a command’s name, such as `/help`, and pick it from the list. "
        "Then fill in its boxes and press **Send**."
    ]
)


async def open_table(world: World, store: Store, game: str) -> None:
    """Set a game up, through the commands that anyone would use, or bring the saved one back to the channel."""
    if not await store.directory.in_server(world.guild.id):
        await _set_up(world, game)
        await world.announce(_first_card(game))
    elif listing := await store.directory.linked_to(world.guild.id, world.channel.id):
        if await Boards(store.database).drop(listing.id):  # Its message went with the last run's channel.
            await world.gm.slash(world.channel, "gm board")
        await world.announce(_welcome_back(f"{bold(listing.name)} is as you left it. The old messages are not kept."))
        await world.gm.slash(world.channel, "pending")  # For a GM, this posts every open roll.
    else:
        await world.announce(_welcome_back("No campaign is played here now: `/campaign create` starts one."))


async def _set_up(world: World, game: str) -> None:
    await world.gm.slash(world.channel, "campaign create", game=game, name=_CAMPAIGNS[game])
    for player in world.players[:2]:
        await player.slash(world.channel, "join", quick=True)
    await world.gm.slash(world.channel, "npc add", name=_NPCS[game])
    await world.gm.slash(world.channel, "session start")


def _first_card(game: str) -> Card:
    lines = [
        _SEATS[game],
        "",
        *_FIRST_STEPS[game],
        "",
        f"{_SWITCHING} Player 3 has no character yet: `/join` makes one. `/help` always says what to do next.",
        "-# To start from an empty channel, have the GM `/campaign unlink`, then `/campaign create`.",
    ]
    return Card("Try this", lines, colour=_COLOUR)


def _welcome_back(standing: str) -> Card:
    lines = [
        standing,
        f"\n`/recap` tells the story so far, and `/help` says what to do next. {_SWITCHING}",
        "-# To start again, run the demo with `--fresh`.",
    ]
    return Card("Welcome back", lines, colour=_COLOUR)
