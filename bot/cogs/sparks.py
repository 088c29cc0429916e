"""`/spark`, and the buttons that deal and use one."""

from collections.abc import Sequence
from typing import cast

from discord import app_commands

from bot.cards.kit.card import Card
from bot.cards.kit.routes import route_in
from bot.cards.sparks import ANSWER, KINDS, spark_card
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.sending import redraw, say
from bot.cogs.base import Cog, Typed, picks
from rules.campaign import Session
from rules.common.dealing import deal, dealt_before, require_dealer
from rules.common.oracle import ask_oracle, oracle_form, use_of_answer
from rules.common.sessions import start_session
from rules.common.using_sparks import answer_to_miss, use_of
from rules.log import Entry
from rules.messages import _
from rules.people import living_pcs, lone_pc
from rules.questions import Edit
from rules.refusal import Stale, require
from rules.secrets import for_players, readable
from rules.sparks import Kind
from rules.table import Table
from rules.typed import clean_text

LATELY = 40
"""How many entries show who has had least to do."""


class Sparks(Cog):
    """Ideas for whoever narrates."""

    @app_commands.command()
    @app_commands.describe(kind="What you need; leave out for what is due", question="Something to answer yes or no")
    @app_commands.choices(
        kind=[app_commands.Choice(name=each, value=each) for each in ("opening", "twist", "person", "place", ANSWER)]
    )
    async def spark(self, interaction: Interaction, kind: str = "", question: Typed = "") -> None:
        """Deal an idea to play with: an opening, a twist, a person, a place, or a yes or no."""
        require(
            kind in ("", ANSWER) or not question, _("A question goes with the kind answer. Leave out one or the other.")
        )
        if question or kind == ANSWER:
            await self._ask_oracle(interaction, clean_text(question, _("The question")))
        else:
            await self.deal_one(interaction, kind, 0)

    @pressed("spark")
    async def deal_one(self, interaction: Interaction, kind: str, miss: int) -> None:
        await say(interaction, await self._dealt(interaction, kind, miss))

    @pressed("another")
    async def deal_again(self, interaction: Interaction, kind: str, miss: int) -> None:
        if (kind := kind or "".join(picks(interaction))) == ANSWER:
            await self._ask_oracle(interaction)
        else:
            await redraw(interaction, await self._dealt(interaction, kind, miss))

    async def _dealt(self, interaction: Interaction, kind: str, miss: int) -> Card:
        require(kind in ("", *KINDS), _("There is no such kind of spark."))
        seat = await self.gate.look(interaction)
        history = self.store.history(seat.listing)
        if not kind:
            in_a_scene = await history.scenes(seat.whole.one(Session).number)
            kind = "twist" if in_a_scene else "opening"
        played = await self.gate.act_on_log(
            interaction, lambda log: log.latest(LATELY), lambda table, lately: deal(table, cast("Kind", kind), lately)
        )
        return spark_card(played.seat.public, played.listing.id, played.outcome.result, miss)

    @pressed("begin")
    async def begin(self, interaction: Interaction) -> None:
        """Start the first session, and deal what it opens with."""

        def rule(table: Table) -> None:
            table.require_gm()
            require(living_pcs(table), _("Nobody has a PC yet. Press Join or Ready-made PC first."))
            require(not table.one(Session).number, _("The game has begun. /help says what you can do next."))
            start_session(table, number=1)

        played = await self.gate.act(interaction, rule)
        await self.narrator.tell(interaction, played)
        kind: Kind = "close" if lone_pc(played.seat.public) else "opening"
        dealt = await self.gate.apply(played.listing, played.actor, lambda table: deal(table, kind))
        await say(interaction, spark_card(dealt.seat.public, dealt.listing.id, dealt.outcome.result))

    @pressed("use")
    async def use(self, interaction: Interaction, miss: int, pc: int, item: int, key: str) -> None:
        def edit_for(table: Table, entries: Sequence[Entry]) -> Edit:
            require_dealer(table)
            found = dealt_before(table.untracked, key, pc, item)
            if found.is_stale and filled is None:
                raise Stale(_("What that spark was built from has changed. Press Another."))
            return answer_to_miss(table, found, entries) if miss else use_of(for_players(table.untracked), found)

        if (filled := filled_in(interaction)) is None:
            seat, table = await self.gate.dry_run(interaction)
            entries = await self.store.history(seat.listing).of_card(miss)
            await self.ask_here(interaction, edit_for(table, entries).question)
            return
        played = await self.gate.act_on_log(
            interaction, lambda log: log.of_card(miss), lambda table, log: edit_for(table, log).make(table, filled)
        )
        await self.narrator.tell(interaction, played, in_place=True)

    @pressed("use-answer")
    async def use_answer(self, interaction: Interaction, card: int) -> None:
        seat = await self.gate.look(interaction)
        entries = readable(seat.view, await self.store.history(seat.listing).of_card(card))

        def edit_for(table: Table) -> Edit:
            require_dealer(table)
            return use_of_answer(table.language, entries)

        await self.ask_or_edit(interaction, ("use-answer", card), edit_for)

    @pressed("oracle")
    async def oracle(self, interaction: Interaction) -> None:
        if (filled := filled_in(interaction)) is None:
            await self._ask_oracle(interaction)
        else:
            await self.play(interaction, lambda table: ask_oracle(table, filled))

    async def _ask_oracle(self, interaction: Interaction, question: str = "") -> None:
        seat, table = await self.gate.dry_run(interaction)
        require_dealer(table)
        await self.ask(interaction, route_in(seat.listing.id).to("oracle"), oracle_form(question))
