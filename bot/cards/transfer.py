"""The messages that go with an export and an import."""

from collections.abc import Sequence

import discord

from bot.cards.campaigns import headcount
from bot.cards.kit.card import Button, Card, Style, notice
from bot.cards.kit.forms import form_input
from bot.cards.kit.parts import Apart, Bullet, Inline, Part, Small, Styled, bold, labelled, section
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import cut, mention
from rules.campaign import Campaign
from rules.messages import Message, Wording, _, joined, listed
from rules.people import living_pcs
from rules.secrets import PlayersView

_NO_BOOK = _("The book is left out: it does not fit this server’s upload limit.")
_MOST_NAMED = 10


def _holds(view: Campaign) -> Inline:
    if not isinstance(view, PlayersView):
        return _("**It holds the GM’s secrets.**")
    return _("**It holds your private threads.**") if view.hears_any else _("It holds no secrets.")


def _of(files: Sequence[str], one: Message, many: Message) -> Inline:
    first, last = Styled("code", files[0]), Styled("code", files[-1])
    return _(many, first=first, last=last) if files[1:] else _(one, file=first)


def _book(view: Campaign, files: Sequence[str]) -> Inline:
    one = _("{file} is its book. Download it and open it in a browser, to read or to print.")
    many = _(
        "{first} to {last} are its book, in volumes. Download them and open each in a browser, to read or to print."
    )
    return joined([_of(files, one, many), _holds(view)]) if files else _NO_BOOK


def book_card(view: Campaign, book: Sequence[str]) -> Card:
    """Draw, in private, what goes above the book that anyone at the table may have."""
    lines = [bold(view.cover.name), _book(view, book), Small(_("Save it now. Discord does not keep this message."))]
    return Card(lines=lines, private=True)


def export_card(
    view: Campaign,
    told: Campaign,
    campaign: Sequence[str],
    book: Sequence[str],
    chronicle: Sequence[str],
    maps: Sequence[str],
) -> Card:
    """Say, in private, what each of an export's files is for. `told` is the view of its book."""
    one = _("{file} restores it, log and all, with `/campaign import` in any server.")
    many = _("{first} to {last} restore it, log and all. Keep every one: `/campaign import` takes any, then the rest.")
    files = [joined([_of(campaign, one, many), _holds(view)]), _book(told, book)]
    if chronicle:
        story = _of(chronicle, _("{file} is its story in Markdown."), _("{first} to {last} are its story in Markdown."))
        files.append(joined([story, _holds(told), _("Keep the maps in the same folder.") if maps else ""]))
    else:
        files.append(_("The chronicle is left out: it does not fit this server’s upload limit."))
    save = Small(_("Save them now. Discord does not keep this message."))
    return Card(lines=[bold(view.cover.name), *map(Bullet, files), save], private=True)


def more_files_card(nth: int, messages: int) -> Card:
    """Draw what goes above the files that one message had no room for."""
    return notice(_("More files: message {n} of {all}.", n=nth, all=messages))


def missing_parts_card(missing: Sequence[str], refused: Sequence[Wording]) -> Card:
    """Ask, in private, for the parts that an import lacks."""
    lines: list[Part] = [*refused, _("That export came in parts. Nothing is imported until I have these too:")]
    lines += [Bullet(Styled("code", each)) for each in missing[:_MOST_NAMED]]
    lines += [Bullet(_("and {n} more", n=len(missing) - _MOST_NAMED))] * (len(missing) > _MOST_NAMED)
    return Card(lines=lines, rows=[[Button(_("Add parts"), route_in(0).to("parts"), Style.primary)]], private=True)


def parts_form(route: Route) -> discord.ui.Modal:
    """Return the form that takes an export's parts."""
    form = discord.ui.Modal(title=cut(_("The other parts"), 45), custom_id=str(route))
    upload: discord.ui.FileUpload[discord.ui.Modal] = discord.ui.FileUpload(
        custom_id="parts", min_values=1, max_values=10
    )
    form.add_item(form_input(_("Parts"), upload, _("Up to ten at a time, in any order")))
    form.stop()  # A stopped form is sent but not stored. Its answer is routed by its id.
    return form


def nearly_full_card(percent: int) -> Card:
    """Warn a GM, in private, that their campaign is nearing its ceiling."""
    warning = _(
        "This campaign is {percent}% full. Play stops when it is full, though it can still be read, exported "
        "and imported. Plan its ending, or a sequel in a new campaign."
    )
    return notice(_(warning, percent=percent))


def imported_card(view: Campaign) -> Card:
    """Draw a campaign's arrival, with how to seat its players."""
    lines: list[Part] = [
        _("Imported: **{game}**, with {people}.", game=view.game.title, people=listed(headcount(view))),
        _("It is played in this channel, and {user} is its GM.", user=mention(view.cover.gms[0])),
    ]
    if view.cover.archived:
        lines.append(_("It is archived. `/campaign unarchive` brings it back into play."))
    if pcs := living_pcs(view):
        lines += section(_("Who plays whom"), (labelled(bold(pc.name), mention(pc.player)) for pc in pcs))
        seating = _(
            "Players who are in this server can go straight on. The GM hands a PC to anyone else with "
            "`/character pass`: the player goes in `to`, and the PC in `as`."
        )
        lines.append(Apart(seating))
    lines.append(
        Small(_("/pending shows open rolls and prompts. Undo starts afresh, and a schedule must be set again."))
    )
    return Card(view.cover.name, lines)  # Not an embed, so that the mentions can be read.
