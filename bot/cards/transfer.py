"""The messages that go with an export and an import."""

from collections.abc import Sequence

from bot.cards.campaigns import headcount
from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.parts import Apart, Bullet, Inline, Part, Small, Styled, _, bold, joined, labelled, listed, section
from bot.cards.kit.text import mention
from rules.campaign import Campaign
from rules.people import living_pcs
from rules.secrets import PlayersView

_THE_BOOK = "{file} is its book. Download it and open it in a browser, to read or to print."


def _holds(view: Campaign) -> Inline:
    if not isinstance(view, PlayersView):
        return _("**It holds the GM’s secrets.**")
    return _("**It holds your private threads.**") if view.hears_any else "It holds no secrets."


def _of(sentence: str, file: Attachment) -> Inline:
    return _(sentence, file=Styled("code", file.name))


def book_card(view: Campaign, book: Attachment) -> Card:
    """Draw, in private, the book that anyone at the table may have."""
    lines = [
        bold(view.cover.name),
        joined([_of(_THE_BOOK, book), _holds(view)]),
        Small("Save it now. Discord does not keep this message."),
    ]
    return Card(lines=lines, private=True, files=[book])


def export_card(
    view: Campaign,
    told: Campaign,
    campaign: Attachment,
    chronicle: Sequence[Attachment],
    *,
    importable: bool,
    book: Attachment | None = None,
) -> Card:
    """Draw, in private, an export's files and what each is for. `told` is the view of its book."""
    if importable:
        files = [_of("{file} restores it, log and all, with `/campaign import` in any server.", campaign)]
    else:
        files = [_of("{file} holds it all, but is larger than `/campaign import` takes.", campaign)]
    files = [joined([*files, _holds(view)])]
    no_book = "The book is left out: it does not fit this server’s upload limit."
    files.append(joined([_of(_THE_BOOK, book), _holds(told)]) if book else no_book)
    if chronicle:
        advice = "Keep the maps in the same folder." if chronicle[1:] else ""
        files.append(joined([_of("{file} is its story in Markdown.", chronicle[0]), _holds(told), advice]))
    else:
        files.append("The chronicle is left out: it does not fit this server’s upload limit.")
    lines: list[Part] = [
        bold(view.cover.name),
        *map(Bullet, files),
        Small("Save them now. Discord does not keep this message."),
    ]
    return Card(lines=lines, private=True, files=[campaign, *chronicle, *([book] if book else [])])


def imported_card(view: Campaign) -> Card:
    """Draw a campaign's arrival, with how to seat its players."""
    lines: list[Part] = [
        _("Imported: **{game}**, with {people}.", game=view.game.title, people=listed(headcount(view))),
        _("It is played in this channel, and {user} is its GM.", user=mention(view.cover.gms[0])),
    ]
    if view.cover.archived:
        lines.append(_("It is archived. `/campaign unarchive` brings it back into play."))
    if pcs := living_pcs(view):
        lines += section("Who plays whom", (labelled(bold(pc.name), mention(pc.player)) for pc in pcs))
        seating = (
            "Players who are in this server can go straight on. The GM hands a PC to anyone else with "
            "`/character pass`: the player goes in `to`, and the PC in `as`."
        )
        lines.append(Apart(_(seating)))
    lines.append(Small("/pending shows open rolls and prompts. Undo starts afresh, and a schedule must be set again."))
    return Card(view.cover.name, lines)  # Not an embed, so that the mentions can be read.
