"""The messages that ask before something is erased for good, and say that it was."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Style, notice
from bot.cards.routes import place
from bot.cards.text import bold, counted, mention, small
from rules.names import either

_KEEP = Button("Keep everything", place(0).to("keep"))
_COPIES = (
    "Messages in Discord and files that were exported stay. Traces can stay in the bot’s database file for up to two"
    " days, and the host’s earlier backups keep a copy until they expire."
)
_TRACES = "Any last traces leave the bot’s database file within two days."
_LINGERING = "A copy could not be cleared from the database’s files just now. The bot will keep trying."


def delete_question(campaign_id: int, name: str) -> Card:
    """Ask, in private, whether to delete a campaign."""
    lines = [
        f"Delete {bold(name)} for good, with all its characters, notes and log? **This cannot be undone.**",
        "`/campaign export` saves a copy first. `/campaign archive` puts it away and loses nothing.",
        small(f"Everyone is told who deleted it. {_COPIES}"),
    ]
    delete = Button("Delete for good", place(campaign_id).to("delete"), Style.danger)
    return Card(lines=lines, rows=[[_KEEP, delete]], private=True)


def deleted_card(name: str, user: str, *, as_gm: bool) -> Card:
    """Tell everyone who deleted a campaign."""
    how = "" if as_gm else ", with Manage Server"
    return Card(lines=[f"{mention(user)} deleted the campaign {bold(name)}{how}."])


def forget_question() -> Card:
    """Ask, in private, whether to erase the reader."""
    lines = [
        "Erase you from **every campaign in this server**? **This cannot be undone.**",
        "- Your user id goes, and the words that you typed, from the log too: names, sentences, notes and reasons.",
        "- Your PCs leave play. `/character pass` first lets someone else go on with one.",
        "- PCs and NPCs that you named are known by a number. A Hometown that you named leaves the map, unless someone"
        " else’s PC is from it: then it stays, under a number.",
        "- You stop being a GM. If you are the only one, `/campaign gm hand-over` first, or someone with Manage Server"
        " can `/campaign take-over` later.",
        "- Nothing done before now can be undone in those campaigns.",
        "**What stays:** your actions in the log, with no user; dice, distances and picks from the game’s own lists;"
        " the session schedule; lines and veils, since nobody knows who set them; and whatever others typed, even"
        " about you or in the same words.",
        small(_COPIES),
    ]
    return Card(lines=lines, rows=[[_KEEP, Button("Forget me", place(0).to("forget"), Style.danger)]], private=True)


def deletion_done_card(*, clean: bool) -> Card:
    """Tell whoever deleted a campaign that it is done."""
    return notice(f"Deleted. {_TRACES if clean else _LINGERING}")


def forgotten_card(erased: int, leaderless: Sequence[str], failed: Sequence[tuple[str, str]], *, clean: bool) -> Card:
    """Say in private what was erased. `failed` holds each campaign that could not be done, and why."""
    lines = []
    if erased:
        lines.append(f"You have been erased from {counted(erased, 'campaign')}.")
    if leaderless:
        names = either([bold(name) for name in leaderless], "and")
        lines.append(f"That leaves {names} with no GM. Someone with Manage Server can `/campaign take-over`.")
    lines += [f"**Not erased** from {bold(name)}. {why}" for name, why in failed]
    if failed:
        lines.append(
            "Use `/forget-me` again later. A campaign that is damaged can be deleted by its GM, or by an admin."
        )
    if erased:
        lines.append(small(_TRACES if clean else _LINGERING))
    return Card(lines=lines or ["No campaign in this server holds anything of yours."], private=True)
