"""The messages that ask before something is erased for good, and say that it was."""

from collections.abc import Sequence

from bot.cards.kit.card import Button, Card, Style, notice
from bot.cards.kit.parts import Apart, Bullet, Part, Small, bold
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import cut, mention
from rules.campaign import Campaign
from rules.messages import Wording, _, joined, listed, plural, sentences

_KEEP = Button(_("Keep everything"), route_in(0).to("keep"))
_COPIES = _(
    "Messages in Discord and files that were exported stay. Traces can stay in the bot’s database file for "
    "up to two days, and the host’s earlier backups keep a copy until they expire."
)
_TRACES = _("Any last traces leave the bot’s database file within two days.")
_LINGERING = _("A copy could not be cleared from the database’s files just now. The bot will keep trying.")


def delete_question(campaign_id: int, name: str) -> Card:
    """Ask, in private, whether to delete a campaign."""
    lines: list[Part] = [
        _("Delete **{name}** for good, with all its characters, notes and log? **This cannot be undone.**", name=name),
        _("`/campaign export` saves a copy first. `/campaign archive` puts it away and loses nothing."),
        Small(joined([_("Everyone is told who deleted it."), _COPIES])),
    ]
    delete = Button(_("Delete for good"), route_in(campaign_id).to("delete"), Style.danger)
    return Card(lines=lines, rows=[[_KEEP, delete]], private=True)


def deleted_card(name: str, user: str, *, as_gm: bool) -> Card:
    """Tell everyone who deleted a campaign."""
    by_gm, by_manager = (
        _("{user} deleted the campaign **{name}**."),
        _("{user} deleted the campaign **{name}**, with Manage Server."),
    )
    return Card(lines=[_(by_gm if as_gm else by_manager, user=mention(user), name=name)])


def forget_question() -> Card:
    """Ask, in private, whether to erase the reader."""
    what_goes = (
        _("Your user id goes, and the words that you typed, from the log too: names, sentences, notes and reasons."),
        _("Your PCs leave play. `/character pass` first lets someone else go on with one."),
        _(
            "PCs and NPCs that you named are known by a number. A Hometown that you named leaves the map, unless "
            "someone else’s PC is from it: then it stays, under a number."
        ),
        _(
            "You stop being a GM. If you are the only one, `/campaign gm hand-over` first, or someone with "
            "Manage Server can `/campaign take-over` later."
        ),
        _("Nothing done before now can be undone in those campaigns."),
    )
    lines: list[Part] = [
        _("Erase you from **every campaign in this server**? **This cannot be undone.**"),
        *(Bullet(_(each)) for each in what_goes),
        _(
            "**What stays:** your actions in the log, with no user; dice, distances and picks from the game’s own"
            " lists; the session schedule; lines and veils, since nobody knows who set them; and whatever others"
            " typed, even about you or in the same words."
        ),
        Small(_COPIES),
    ]
    return Card(
        lines=lines, rows=[[_KEEP, Button(_("Forget me"), route_in(0).to("forget"), Style.danger)]], private=True
    )


def deletion_done_card(*, clean: bool) -> Card:
    """Tell whoever deleted a campaign that it is done."""
    return notice(sentences(_("Deleted."), _TRACES if clean else _LINGERING))


def forgotten_card(
    erased: Sequence[tuple[Campaign, Sequence[str]]], failed: Sequence[tuple[str, Wording]], *, clean: bool
) -> Card:
    """Say in private what was erased.

    `erased` holds each campaign with the texts that had to be left, and `failed` each that was not done, with why.
    """
    lines: list[Part] = []
    if erased:
        lines.append(
            plural(len(erased), "You have been erased from {n} campaign.", "You have been erased from {n} campaigns.")
        )
    if leaderless := [bold(campaign.cover.name) for campaign, _left in erased if not campaign.cover.gms]:
        sentence = _("That leaves {names} with no GM. Someone with Manage Server can `/campaign take-over`.")
        lines.append(_(sentence, names=listed(leaderless)))
    lines += [_("**Not erased** from **{name}**. {why}", name=name, why=why) for name, why in failed]
    if failed:
        lines.append(
            _("Use `/forget-me` again later. A campaign that is damaged can be deleted by its GM, or by an admin.")
        )
    for campaign, left in (each for each in erased if each[1]):
        lead = plural(
            len(left),
            "**{name}** has {n} older text with no known author, so I had to leave it:",
            "**{name}** has {n} older texts with no known author, so I had to leave them. The first are:",
            name=campaign.cover.name,
        )
        lines += [Apart(lead), *(Bullet(cut(each, 60)) for each in left[:8])]
    if any(left for _campaign, left in erased):
        lines.append(_("If any is yours, a GM can look it up with `/find`, and press **Edit or remove**."))
    if erased:
        lines.append(Small(_TRACES if clean else _LINGERING))
    return Card(lines=lines or [_("No campaign in this server holds anything of yours.")], private=True)
