"""What a channel holds when it is first opened, and what the page offers to try there."""

from bot.cards.kit.card import Card
from bot.cards.kit.parts import Apart, Inline, Part, Small
from bot.demo.transcript import Transcript
from bot.demo.world import World
from bot.store import Store
from rules.campaign import Campaign
from rules.messages import _
from rules.people import other_pcs, pcs_of

_CAMPAIGNS = {"wastes": "The Salt Road", "haunted": "Night Bus"}
_NPCS = {"wastes": "The Ferryman", "haunted": "The Landlady"}

_FIRST_STEPS = {
    "wastes": (
        "You are **Ash**, and a bandit is coming too close.",
        "",
        "1. Press **Make a roll**, below, to push the bandit 16 feet away.",
        "2. **Accept** the roll, or **Pay** to make it more exact.",
        "3. Push a friend away: `/create-space amount:2 target:Bram`",
    ),
    "haunted": (
        "You are **Mara**, and you would like to be closer to **Theo**.",
        "",
        "1. Press **Make a roll**, below, to share space with Theo.",
        "2. If the roll falls short, play as Theo and press **Help**.",
        "3. See `/sheet`, `/move` and `/map`.",
    ),
}
COLOUR = 0x5865F2


async def open_table(world: World, store: Store, transcript: Transcript, game: str) -> None:
    """Set a game up, through the commands that anyone would use. A saved one with no transcript gets a reminder."""
    if not await store.directory.in_server(world.guild.id):
        await _set_up(world, game)
    elif transcript.messages:
        return
    elif listing := await store.directory.linked_to(world.guild.id, world.table.id):
        await world.announce(world.table, _welcome_back(_("**{name}** is as you left it.", name=listing.name)))
        await world.gm.slash(world.table, "pending")  # For a GM, this posts every open roll.
    else:
        await world.announce(
            world.table, _welcome_back(_("No campaign is played here: `/campaign create` starts one."))
        )


async def _set_up(world: World, game: str) -> None:
    await world.gm.slash(world.table, "campaign create", game=game, name=_CAMPAIGNS[game])
    for player in world.players[:2]:
        await player.slash(world.table, "join", quick=True)
    await world.gm.slash(world.table, "npc add", name=_NPCS[game])
    await world.gm.slash(world.table, "session start")
    lines: list[Part] = [
        *map(_, _FIRST_STEPS[game]),
        "",
        _(
            "**Playing as** changes who you are. Player 3 has no character yet: `/join` makes one. "
            "The two **examples** are campaigns well under way."
        ),
        Small(_("To start from an empty channel, have the GM `/campaign unlink`, then `/campaign create`.")),
    ]
    await world.announce(world.table, Card("Try this", lines, colour=COLOUR))


def _welcome_back(standing: Inline) -> Card:
    lines: list[Part] = [
        standing,
        Apart(_("`/recap` tells the story so far, and `/help` says what to do next.")),
        Small(_("To start again, run the demo with `--fresh`.")),
    ]
    return Card("Welcome back", lines, colour=COLOUR)


def shortcuts(campaign: Campaign | None, seat: str, *, example: bool) -> dict[str, str]:
    """Return commands that are one tap away, by label."""
    if campaign is None:
        return {"What next?": "/help"}
    play = {"Join": "/join"} if seat not in campaign.cover.gms else {}
    for pc in pcs_of(campaign, seat)[:1]:
        friend = next((other.name for other in other_pcs(campaign, pc.id)), None)
        rolls = {
            "wastes": "/create-space amount:16 ft target:the bandit",
            "haunted": f"/share-space with:{friend}" if friend else "/roll steady",
        }
        play = {"Make a roll": rolls[campaign.game.id]}
    story = {"Recap": "/recap", "Time-lapse": "/map view:timelapse", "Book": "/campaign export"}
    return story | play if example else play | {"Map": "/map", "What next?": "/help"}
