"""The messages that go with an export and an import."""

from collections.abc import Sequence

from bot.cards.card import Attachment, Card, game_card
from bot.cards.text import bold, counted, heading, mention, plain, small
from rules.campaign import Campaign
from rules.people import living_npcs, living_pcs
from rules.secrets import PlayersView


def export_card(view: Campaign, campaign: Attachment, chronicle: Sequence[Attachment], *, importable: bool) -> Card:
    """Draw, in private, an export's files and what each is for."""
    for_players = isinstance(view, PlayersView)
    lines = [
        f"{bold(view.cover.name)}, as the players know it. It holds no secrets."
        if for_players
        else f"{bold(view.cover.name)}, **with its secrets**. For a copy to share, set `secrets` to False.",
        f"- `{campaign.name}` restores it, log and all, with `/campaign import` in any server."
        if importable
        else f"- `{campaign.name}` holds it all, but is larger than `/campaign import` takes.",
        f"- `{chronicle[0].name}` is its story, to read." + " Keep the maps in the same folder." * (len(chronicle) > 1)
        if chronicle
        else "- The chronicle is left out: it does not fit this server’s upload limit.",
        small("Save them now. Discord does not keep this message."),
    ]
    return Card(lines=lines, private=True, files=[campaign, *chronicle])


def imported_card(view: Campaign) -> Card:
    """Draw a campaign's arrival, with how to seat its players."""
    pcs = living_pcs(view)
    people = f"{counted(len(pcs), 'PC')} and {counted(len(living_npcs(view)), 'NPC')}"
    lines = [
        f"Imported: **{view.game.title}**, with {people}.",
        f"It is played in this channel, and {mention(view.cover.gms[0])} is its GM.",
        *["It is archived. `/campaign unarchive` brings it back into play."] * view.cover.archived,
    ]
    if pcs:
        lines += [heading("Who plays whom"), *(f"{bold(pc.name)}: {mention(pc.player)}" for pc in pcs)]
        lines.append(
            "\nPlayers who are in this server can go straight on. The GM hands a PC to anyone else with "
            "`/character pass`: the player goes in `to`, and the PC in `as`."
        )
    lines.append(small("/pending shows open rolls and prompts. Undo starts afresh, and a schedule must be set again."))
    return game_card(view, plain(view.cover.name), lines)
