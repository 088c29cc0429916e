"""`/find`, and the buttons that edit, remove and share any words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.cards.kit.routes import route_in
from bot.cards.kit.text import width
from bot.cards.passages import EDIT_OR_REMOVE, SHARE_FORM
from bot.cards.search import RESULTS, Result, search_card, which_words_card
from bot.cards.sheets import private_words
from bot.chat.interactions import Interaction, filled_in, is_form, pressed_card
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs.base import Cog, Typed, picks
from bot.gate.seats import Seat
from bot.store.history import History
from rules.common import revising
from rules.common.revising import Found
from rules.common.searching import MAX_SEARCH, Search
from rules.log import Entry
from rules.messages import _
from rules.questions import Choice, Filled, Question
from rules.refusal import require
from rules.secrets import for_reader
from rules.table import Table
from rules.typed import clean_text
from rules.words import Words


class WordCommands(Cog):
    """Finding words and changing them."""

    @app_commands.command()
    @app_commands.describe(text="A few words or names, in any order")
    async def find(self, interaction: Interaction, text: Typed) -> None:
        """Search all of the story that you may know, to read it, edit it or remove it."""
        text = clean_text(text, _("The search"), most=MAX_SEARCH, required=True)
        require(width(text) <= MAX_SEARCH, _("That search is too long. Use fewer words."))
        await self.turn_results(interaction, 0, text)

    @pressed("find")
    async def turn_results(self, interaction: Interaction, before: int, text: str) -> None:
        seat = await self.gate.look(interaction)
        search, here = Search.of(seat.view, text), route_in(seat.listing.id)
        found = await self._results(seat, search, before)
        page = found[:RESULTS]
        routes = {_("Newest"): here.to("find", 0, text)} if before else {}
        routes |= {_("Older"): here.to("find", page[-1][0].seq, text)} if found[RESULTS:] else {}
        routes[EDIT_OR_REMOVE] = here.to("found", page[0][0].seq + 1 if page else 0, not before, text)
        links = await self.narrator.copies.addresses(seat, [entry for entry, _found in page])
        await show(interaction, search_card(search, seat.actor.user, page, links, routes, first=not before))

    async def _results(self, seat: Seat, search: Search, before: int) -> list[Result]:
        found: list[Result] = []
        async for batch in self.store.history(seat.listing).matching(search.terms, before):
            allowed = (entry for entry in batch if seat.actor.age_restricted or not entry.adult)
            found += filter(None, map(search.found_in, allowed))
            if len(found) > RESULTS:
                break
        return found

    @pressed("found")
    async def revise_results(self, interaction: Interaction, before: int, first: bool, text: str) -> None:
        seat, table = await self.gate.dry_run(interaction)
        search = Search.of(seat.view, text)
        page = (await self._results(seat, search, before))[:RESULTS]
        texts = [*(words for _, its in page for words in its), *(search.unlogged() if first else ())]
        found = revising.removable(table, [entry for entry, _ in page], (each.stamp.id for each in texts))
        await self._offer(interaction, seat, 0, found)

    @pressed("revise")
    async def revise_card(self, interaction: Interaction, card: int) -> None:
        seat, table = await self.gate.dry_run(interaction)
        found = revising.removable(table, await self.store.history(seat.listing).of_card(card))
        await self._offer(interaction, seat, pressed_card(interaction), found)

    async def _offer(self, interaction: Interaction, seat: Seat, card: int, found: Sequence[Found]) -> None:
        stamps, here = [each.words.stamp.id for each in found], route_in(seat.listing.id, card)
        if len(revising.editable(found, seat.actor.user)) > revising.BOXES or len(found) > RESULTS:
            await say(interaction, which_words_card(seat.view, here.to("words", ""), found))
        else:
            route = here.to("words", ",".join(map(str, stamps)))
            await self.ask(interaction, route, revising.revision_form(found, seat.actor.user))

    @pressed("words")
    async def revise(self, interaction: Interaction, stamps: str) -> None:
        """Open the form for some texts, or play its answer."""
        if is_form(interaction):
            filled = filled_in(interaction) or {}
            read = partial(History.quoting, stamps=revising.stamps_in(filled))
            played = await self.gate.act_on_log(interaction, read, partial(revising.revise, filled=filled))
            await self.narrator.tell(interaction, played)
            return
        seat, table = await self.gate.dry_run(interaction)
        wanted = [int(each) for each in (*stamps.split(","), *picks(interaction)) if each.isdecimal()]
        found = revising.removable(table, await self.store.history(seat.listing).quoting(wanted), wanted)
        await self._offer(interaction, seat, 0, found)

    @pressed("share")
    async def share(self, interaction: Interaction, card: int) -> None:
        if (filled := filled_in(interaction)) is None:
            seat, table = await self.gate.dry_run(interaction)
            revising.share(table, await self.store.history(seat.listing).private_to(seat.actor.channel))
            await self.ask_here(interaction, SHARE_FORM)
            return
        everything = "all" in filled.get("what", ())

        async def read(log: History) -> list[Entry]:
            return await (log.private_to(str(interaction.channel_id)) if everything else log.of_card(card))

        await self.narrator.tell(interaction, await self.gate.act_on_log(interaction, read, revising.share))

    @pressed("share-held")
    async def share_from_a_sheet(self, interaction: Interaction, person: int) -> None:
        def held(table: Table) -> list[Words]:
            view = for_reader(table.untracked, table.actor.user, table.actor.channel)
            require(texts := private_words(view, table.actor.user, person), _("Nothing of yours there is private."))
            return texts

        def form(table: Table) -> Question:
            options = revising.choices(held(table))
            return replace(SHARE_FORM, parts=(Choice("words", _("Share"), options, 1, len(options)),))

        def rule(table: Table, filled: Filled) -> None:
            revising.share_words(table, (each for each in held(table) if str(each.stamp.id) in filled.get("words", ())))

        await self.ask_or_play(interaction, ("share-held", person), form, rule)
