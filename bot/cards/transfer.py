"""The messages that go with an export and an import."""

from collections.abc import Sequence

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.text import bold, counted, heading, mention, plain, small
from rules.campaign import Campaign
from rules.people import living_npcs, living_pcs
from rules.secrets import PlayersView

_SAVE = small("Save it now. Discord does not keep this message.")
_THE_BOOK = "is its book. Download it and open it in a browser, to read or to print."


def _what_it_holds(view: Campaign) -> str:
    if isinstance(view, PlayersView) and not view.hears_any:
        return f"{bold(view.cover.name)}, as the players know it. It holds no secrets."
    more = "your private threads" if isinstance(view, PlayersView) else "its secrets"
    return f"{bold(view.cover.name)}, **with {more}**. For a copy to share, set `secrets` to False."


def book_card(view: Campaign, book: Attachment) -> Card:
    """Draw, in private, the book that anyone at the table may have."""
    return Card(lines=[_what_it_holds(view), f"`{book.name}` {_THE_BOOK}", _SAVE], private=True, files=[book])


def export_card(
    view: Campaign,
    campaign: Attachment,
    chronicle: Sequence[Attachment],
    *,
    importable: bool,
    book: Attachment | None = None,
) -> Card:
    """Draw, in private, an export's files and what each is for."""
    lines = [_what_it_holds(view)]
    if importable:
        lines.append(f"- `{campaign.name}` restores it, log and all, with `/campaign import` in any server.")
    else:
        lines.append(f"- `{campaign.name}` holds it all, but is larger than `/campaign import` takes.")
    too_large = "- The book is left out: it does not fit this server’s upload limit."
    lines.append(f"- `{book.name}` {_THE_BOOK}" if book else too_large)
    if chronicle:
        text, *maps = chronicle
        advice = " Keep the maps in the same folder." if maps else ""
        lines.append(f"- `{text.name}` is its story in Markdown.{advice}")
    else:
        lines.append("- The chronicle is left out: it does not fit this server’s upload limit.")
    lines.append(small("Save them now. Discord does not keep this message."))
    return Card(lines=lines, private=True, files=[campaign, *chronicle, *([book] if book else [])])


def imported_card(view: Campaign) -> Card:
    """Draw a campaign's arrival, with how to seat its players."""
    pcs = living_pcs(view)
    people = f"{counted(len(pcs), 'PC')} and {counted(len(living_npcs(view)), 'NPC')}"
    lines = [
        f"Imported: **{view.game.title}**, with {people}.",
        f"It is played in this channel, and {mention(view.cover.gms[0])} is its GM.",
    ]
    if view.cover.archived:
        lines.append("It is archived. `/campaign unarchive` brings it back into play.")
    if pcs:
        lines += [heading("Who plays whom"), *(f"{bold(pc.name)}: {mention(pc.player)}" for pc in pcs)]
        lines.append(
            "\nPlayers who are in this server can go straight on. The GM hands a PC to anyone else with "
            "`/character pass`: the player goes in `to`, and the PC in `as`."
        )
    lines.append(small("/pending shows open rolls and prompts. Undo starts afresh, and a schedule must be set again."))
    return Card(plain(view.cover.name), lines)  # Not an embed, so that the mentions can be read.
