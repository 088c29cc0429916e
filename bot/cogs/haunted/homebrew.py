"""`/homebrew`: a table's own moves, Outlooks, Roles and Specialties."""

from discord import app_commands

from bot.cards.haunted.homebrew import discard_question, editor_card, list_card
from bot.cards.kit.card import notice
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction, filled_in, is_form
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs.base import Cog, Typed, picks, under
from bot.cogs.pickers import picker
from rules.haunted.homebrew import drafts, editor
from rules.haunted.homebrew.drafts import HomebrewDraft
from rules.haunted.homebrew.importing import settle_pack
from rules.haunted.homebrew.naming import editable, entry_named, in_play
from rules.haunted.homebrew.saving import retire
from rules.messages import _
from rules.table import Table

_KINDS = {"move": "Move", "outlook": "Outlook", "role": "Role", "specialty": "Specialty"}
_SECTIONS = {"move": "moves", "outlook": "outlooks", "role": "roles", "specialty": "specialties"}


class HomebrewCommands(Cog):
    """The editor changes a draft and redraws one private message. Only saving tells the table."""

    game = "haunted"

    @under("homebrew")
    @app_commands.describe(kind="What to write", name="What it is called")
    @app_commands.choices(kind=[app_commands.Choice(name=name, value=value) for value, name in _KINDS.items()])
    async def add(self, interaction: Interaction, kind: str, name: Typed) -> None:
        """Write a move, an Outlook, a Role or a Specialty of the table's own (the Haunted Everyday)."""
        played = await self.gate.act(interaction, lambda table: drafts.begin_entry(table, _SECTIONS[kind], name))
        seat, draft = played.seat, played.outcome.result
        if draft.touched:
            await say(interaction, editor_card(seat.view, seat.listing.id, draft))
        else:
            route = route_in(seat.listing.id).to("brew", draft.id, editor.BASICS)
            await self.ask(interaction, route, editor.form_for(seat.whole, draft, editor.BASICS))

    @under("homebrew")
    @app_commands.describe(name="An entry, a retired one to bring back, or a draft of yours")
    @app_commands.autocomplete(name=picker(gm=True)(lambda seat, _: editable(seat.whole, seat.actor.user)))
    async def edit(self, interaction: Interaction, name: Typed) -> None:
        """Change some homebrew, with a preview before it is saved."""

        def rule(table: Table) -> HomebrewDraft:
            table.require_gm()
            return drafts.begin_edit(table, entry_named(name, editable(table, table.actor.user)))

        played = await self.gate.act(interaction, rule)
        await say(interaction, editor_card(played.seat.view, played.listing.id, played.outcome.result))

    @pressed("brew")
    async def step(self, interaction: Interaction, draft_id: int, step: str) -> None:
        """Open a step's form, or answer it. A menu's pick names the step, and with none the card is only redrawn."""
        step = step or "".join(picks(interaction))
        seat, table = await self.gate.dry_run(interaction)
        draft = drafts.own_draft(table, draft_id)
        has_form = step and not is_form(interaction) and not step.startswith(editor.REMOVE)
        if has_form and (form := editor.form_for(table, draft, step)).parts:
            await self.ask(interaction, route_in(seat.listing.id).to("brew", draft_id, step), form)
            return
        if step:
            filled = filled_in(interaction) or {}
            played = await self.gate.act(interaction, lambda t: editor.answer_step(t, draft_id, step, filled))
            seat = played.seat
        await show(interaction, editor_card(seat.view, seat.listing.id, seat.whole.get(HomebrewDraft, draft_id)))

    @pressed("brew-save")
    async def save(self, interaction: Interaction, draft_id: int) -> None:
        played = await self.gate.act(interaction, lambda table: drafts.save_draft(table, draft_id))
        if played.outcome.entries:
            await self.narrator.tell(interaction, played)
        else:
            await show(interaction, notice(_("Nothing was changed.")))

    @pressed("brew-discard")
    async def discard(self, interaction: Interaction, draft_id: int, sure: bool) -> None:
        seat, table = await self.gate.dry_run(interaction)
        if (draft := drafts.own_draft(table, draft_id)).touched and not sure:
            await show(interaction, discard_question(seat.listing.id, draft))
            return
        await self.gate.act(interaction, lambda table: drafts.discard_draft(table, draft_id))
        await show(interaction, notice(_("Discarded. Nothing in the campaign has changed.")))

    @under("homebrew", "retire")
    @app_commands.describe(name="Which entry")
    @app_commands.autocomplete(name=picker(gm=True)(lambda seat, _: in_play(seat.view)))
    async def retire_entry(self, interaction: Interaction, name: Typed) -> None:
        """Take some homebrew out of play. Open rolls can still be finished, and a PC keeps a Role."""
        await self.play_as_gm(interaction, lambda t: retire(t, entry_named(name, editable(t))))

    @under("homebrew", "list")
    async def list_entries(self, interaction: Interaction) -> None:
        """Show all of the table's homebrew."""
        await self.turn_list(interaction, 0)

    @pressed("homebrew")
    async def turn_list(self, interaction: Interaction, page: int) -> None:
        seat = await self.gate.look(interaction)
        unsaved = drafts.drafts_of(seat.view, seat.actor.user)
        await show(interaction, list_card(seat.view, seat.listing.id, unsaved, page))

    @pressed("brew-pack")
    async def settle(self, interaction: Interaction, pack_id: int, replace: bool) -> None:
        played = await self.gate.act(interaction, lambda table: settle_pack(table, pack_id, replace=replace))
        if played.outcome.entries:
            await self.narrator.tell(interaction, played)
        else:
            await show(interaction, notice(_("Nothing in the campaign has changed.")))
