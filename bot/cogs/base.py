"""What the cogs share: playing a rule through the gate, and the options that many commands take."""

import inspect
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.games import presenter_of
from bot.cards.kit.routes import PANEL, Route, route_in
from bot.chat.interactions import Interaction, filled_in, from_panel, route_of
from bot.chat.sending import show
from bot.cogs import pickers
from bot.gate import Played
from bot.gate.seats import Seat
from bot.services import Services
from bot.store.history import History
from rules.common.characters import acting_pc
from rules.common.pictures import subjects
from rules.log import Step
from rules.messages import _
from rules.names import all_named, mentioned, person_named, pick
from rules.people import Person
from rules.questions import Edit, Filled, Question
from rules.refusal import require
from rules.secrets import for_reader
from rules.table import Rule, Table

if TYPE_CHECKING:
    Typed = str
else:
    # Longer than any limit of ours, so that the refusal comes from the rules and names the limit.
    Typed = app_commands.Range[str, 1, 1000]

C = TypeVar("C")


class Cog(commands.Cog):
    """A set of commands, and the buttons that they lead to."""

    game: ClassVar[str] = ""
    """The one game that they belong to, if not both."""

    def __init__(self, services: Services) -> None:
        self.services, self.store, self.gate, self.narrator = services, services.store, services.gate, services.narrator
        self.client, self.ask = services.client, services.forms.ask

    async def cog_load(self) -> None:
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            for group, command in getattr(function, "subcommands", ()):
                parent = cast("app_commands.Group", self.client.tree.get_command(group))
                parent.command(name=command)(getattr(self, name))

    def sibling(self, kind: type[C]) -> C:
        """Return another cog. All of a group's commands are declared in one, but their work may belong elsewhere."""
        return cast("C", self.client.get_cog(kind.__name__))

    async def do_chores(self, now: datetime) -> None:
        """Do whatever this cog does unasked. It is a function of the time, so a test can call it with any."""

    async def play(self, interaction: Interaction, rule: Rule, *, linked: bool = False) -> None:
        """Play a rule, and tell the table what came of it."""
        await self.narrator.tell(interaction, await self.gate.act(interaction, rule, linked=linked))

    async def ask_here(self, interaction: Interaction, question: Question) -> None:
        """Open a form whose answer comes back to the button that was pressed."""
        await self.ask(interaction, cast("Route", route_of(interaction)), question)

    async def ask_or_play(
        self,
        interaction: Interaction,
        form: tuple[object, ...],
        question: Callable[[Table], Question],
        rule: Callable[[Table, Filled], object],
    ) -> None:
        """Open the form whose verb and arguments are given or, if this is its answer, play the rule with that."""
        if (filled := filled_in(interaction)) is not None:
            await self.play(interaction, lambda table: rule(table, filled))
            return
        seat, table = await self.gate.dry_run(interaction)
        await self.ask(
            interaction,
            route_in(seat.listing.id, PANEL * from_panel(interaction)).to(str(form[0]), *form[1:]),
            question(table),
        )

    async def ask_or_edit(
        self, interaction: Interaction, form: tuple[object, ...], edit: Callable[[Table], Edit]
    ) -> None:
        """Do the same for a form that comes with what its answer does."""
        await self.ask_or_play(interaction, form, lambda t: edit(t).question, lambda t, filled: edit(t).make(t, filled))

    async def show_draft_or_tell(self, interaction: Interaction, played: Played, pc: int = 0) -> None:
        """Show the actor their draft of a character or, if the action left none, tell the table what it did."""
        seat = played.seat
        if draft := presenter_of(seat.view).draft_card(seat.view, seat.listing.id, seat.actor.user, pc):
            await show(interaction, draft)
        else:
            await self.narrator.tell(interaction, played)

    async def take_back(
        self, interaction: Interaction, rule: Callable[[Table, list[Step]], object], *, seq: int = 0, user: str = ""
    ) -> None:
        """Play an undo of the latest action, or of the latest that has this number or user."""
        played = await self.gate.act_on_log(interaction, partial(History.standing, seq=seq, user=user), rule)
        await self.narrator.tell(interaction, played)

    async def play_as_gm(self, interaction: Interaction, rule: Rule) -> None:
        """Check for a GM before any name is looked up, so that a player is told the real reason."""

        def checked(table: Table) -> None:
            table.require_gm()
            rule(table)

        await self.play(interaction, checked)


def under(group: str, name: str = "") -> Callable[[C], C]:
    """Mark a method as one game's command in a group that an earlier cog declares."""

    def mark(method: Any) -> Any:
        method.subcommands = [(group, name or method.__name__)]
        return method

    return mark


def pc_of(table: Table, typed: str | None = None) -> int:
    """Return the PC that a command acts for."""
    return acting_pc(table.untracked, table.actor.user, typed).id


def person(table: Table, typed: str | None, *, gone_too: bool = False) -> int:
    """Return whom the actor named, among those whom they know of. No name means nobody."""
    return person_named(for_reader(table, table.actor.user), typed, gone_too=gone_too).id if typed else 0


def subject_named(seat: Seat, typed: str) -> int:
    """Return the person or the place meant. A living person or a place comes before someone gone of the same name."""
    everything = subjects(seat.view)
    gone = {person.id for person in seat.view.all(Person) if not person.living}
    present = [each for each in everything if each.id not in gone]
    if not all_named(typed, present) and (mentioned(seat.view, typed) or all_named(typed, everything)):
        return person_named(seat.view, typed, gone_too=True).id
    return pick(typed, present, _("person or place") if seat.view.game.places(seat.view) else _("person")).id


def user_id(user: discord.User) -> str:
    """Return the id of a user who could take a seat."""
    require(not user.bot, _("That is a bot. Pick a person."))
    return str(user.id)


def picks(interaction: Interaction) -> list[str]:
    """Return all that was picked on a button or a menu."""
    return [value for values in (filled_in(interaction) or {}).values() for value in values]


def _all(*decorators: Callable[[Any], Any]) -> Callable[[C], C]:
    def decorate(command: C) -> C:
        for decorator in decorators:
            command = decorator(command)
        return command

    return decorate


takes_as = _all(
    app_commands.rename(as_="as"),
    app_commands.describe(as_="Another of your PCs or, for a GM, any PC"),
    app_commands.autocomplete(as_=pickers.playable),
)
rolling = _all(takes_as, app_commands.describe(dice="Two real dice, big one first, such as 6 3"))
