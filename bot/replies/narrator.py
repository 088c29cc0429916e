"""Telling the table what a committed action did: which cards to redraw, which to post, and whom to ping."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord
from cachetools import LRUCache

from bot.cards.action import action_card, held_up_card, undo_card
from bot.cards.card import Button, Card, Style, notice
from bot.cards.pings import ping_card, to_ping
from bot.cards.routes import place
from bot.chat.interactions import Interaction, from_private_message, pressed_card
from bot.chat.permissions import can_edit_here
from bot.chat.sending import attempt, dismiss, redraw, say, show
from bot.gate import Played, Seat
from bot.store import Store, Unavailable
from rules.campaign import Counters
from rules.common.prompts import Prompt
from rules.common.rolls import NextRoll, OpenRoll, open_roll_of
from rules.log import Entry
from rules.refusal import Refusal

REMEMBERED_CARDS = 4000
COPIES_KEPT = 2


@dataclass(frozen=True, slots=True)
class Copy:
    """A message that shows a card."""

    channel: int
    message: int
    may: discord.Permissions = field(compare=False)
    """What the bot may do there, which is not what it may do where the next action comes from."""
    editable: bool = field(default=True, compare=False)
    """Whether the bot can edit it when nobody has pressed it."""


Copies = dict[Copy, int]
"""For each copy of a card, a hash of what it shows."""


class Narrator:
    """Shows outcomes. It remembers where recent cards are, to keep them current; any card also mends when pressed."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store
        self._copies: LRUCache[tuple[int, int], Copies] = LRUCache(REMEMBERED_CARDS)

    async def tell(self, interaction: Interaction, played: Played, then: Card | None = None) -> None:
        """Answer with what an action did. A private message that was pressed goes, and `then` comes at the bottom."""
        try:
            await self._tell(interaction, played, then)
        except Unavailable:  # Its own words, that nothing was changed, would be untrue by now.
            await say(interaction, notice("That was saved, but I cannot read its card back. Tell the bot’s host."))

    async def _tell(self, interaction: Interaction, played: Played, then: Card | None) -> None:
        seat, entries = played.seat, played.outcome.entries
        if played.outcome.amended:
            await self._tell_amended(interaction, played)
            return
        if not entries:
            unlogged = notice("Done. Nobody else is told." if played.outcome.changes else "That changes nothing.")
            await say(interaction, _held_up(played, in_private=False) or unlogged)
            return
        pressed, in_private = pressed_card(interaction), from_private_message(interaction)
        redrawn = pressed if pressed and await self._redraw_pressed(interaction, seat, pressed) else 0
        cards = await self._cards_to_post(played, redrawn, in_private=in_private)
        unpinged = to_ping(played.outcome, besides=played.actor.user)
        next_cards = [_held_up(played, in_private=in_private) or (then if in_private else None), _freed(played)]
        if in_private:
            await dismiss(interaction, more_follows=bool(cards or unpinged or any(next_cards)))
        current = {interaction.message.id if interaction.message and redrawn else None}
        for card_id, card in cards:
            concerned = to_ping(played.outcome, played.actor.user, card_id) if unpinged and not card.private else ()
            pings = tuple(user for user in unpinged if user in concerned)
            unpinged = tuple(user for user in unpinged if user not in concerned)
            current.add(await self._post(interaction, seat, card_id, replace(card, pings=pings)))
        if unpinged:
            await say(interaction, ping_card(played.outcome, unpinged, played.actor.channel))
        for next_card in filter(None, next_cards):
            await say(interaction, next_card)
        await self.refresh(played, besides=current)

    async def _tell_amended(self, interaction: Interaction, played: Played) -> None:
        """Nothing new has happened, so nothing is posted: the cards only show their new words."""
        mended = await self.mend(interaction, played.seat)
        if not mended:
            await show(interaction, notice("Done."))
        await self.refresh(played, besides={interaction.message.id if interaction.message and mended else None})

    async def _cards_to_post(self, played: Played, redrawn: int, *, in_private: bool) -> list[tuple[int, Card]]:
        seat, outcome = played.seat, played.outcome
        cards = [] if redrawn or not played.undone else [(0, undo_card(outcome, played.undone, played.actor))]
        for card_id in dict.fromkeys(entry.card for entry in outcome.entries if entry.card != redrawn):
            edited_in_place = in_private and self._copies.get((seat.listing.id, card_id))
            if edited_in_place or (played.undone and not seat.whole.find(OpenRoll, card_id)):
                continue
            own = [entry for entry in outcome.entries if entry.card == card_id]
            is_new = card_id > outcome.before.one(Counters).id
            cards.append((card_id, await self.draw(seat, card_id, own if is_new else None)))
        return cards

    async def _post(self, interaction: Interaction, seat: Seat, card_id: int, card: Card) -> int | None:
        message = await say(interaction, card)
        if message and card_id and not card.private:
            where = _copy_at(interaction, message)
            if where.editable:
                await self._keep_up(seat, card_id, where, card, partial(self._edit, where))
        return message

    async def draw(self, seat: Seat, card_id: int, entries: list[Entry] | None = None) -> Card:
        """Draw an action's card from its entries. One about a secret is private, and drawn for a GM."""
        if entries is None:
            entries = await self._store.history(seat.listing).of_card(card_id)
            # Someone may have acted while the log was being read, and the card should show no less than the log.
            seat = replace(seat, whole=await self._store.read(seat.listing))
        secret = bool(entries) and all(entry.secret for entry in entries)
        card = action_card(seat.view if secret else seat.public, seat.listing.id, card_id, entries)
        return replace(card, private=secret)

    async def post_card(self, interaction: Interaction, seat: Seat, card_id: int) -> None:
        """Show a card again, at the bottom of the channel."""
        await self._post(interaction, seat, card_id, await self.draw(seat, card_id))

    async def mend(self, interaction: Interaction, seat: Seat) -> bool:
        """Bring the pressed card up to date, if one was pressed."""
        card_id = pressed_card(interaction)
        return bool(card_id) and await self._redraw_pressed(interaction, seat, card_id)

    async def _redraw_pressed(self, interaction: Interaction, seat: Seat, card_id: int) -> bool:
        assert interaction.message is not None
        card = await self.draw(seat, card_id)
        if redrawn := await redraw(interaction, card):
            where = _copy_at(interaction, interaction.message.id)
            await self._keep_up(seat, card_id, where, card, partial(redraw, interaction))
        return redrawn

    async def _keep_up(
        self, seat: Seat, card_id: int, where: Copy, sent: Card, edit: Callable[[Card], Awaitable[bool]]
    ) -> None:
        """Having sent a card, send it again for as long as play moved on while it was on its way.

        Discord applies edits in the order that they arrive, so a slow one can land on top of a newer one. Whichever
        lands last is followed by this check. A lock would do too, but would keep each press waiting for the others.
        """
        self.remember(seat, card_id, where, sent)
        with suppress(Refusal):  # The campaign may have been deleted meanwhile.
            while (whole := await self._store.read(seat.listing)) is not seat.whole:
                seat = replace(seat, whole=whole)
                card = await self.draw(seat, card_id)
                if card.private or _fingerprint(card) == _fingerprint(sent) or not await edit(card):
                    return
                self.remember(seat, card_id, where, sent := card)

    def remember(self, seat: Seat, card_id: int, where: Copy, card: Card) -> None:
        """Note the channel and message that show a card, if it can be kept current there."""
        if not where.editable:
            return
        copies = self._copies.setdefault((seat.listing.id, card_id), {})
        copies[where] = _fingerprint(card)
        if len(copies) > COPIES_KEPT:
            del copies[next(iter(copies))]

    async def refresh(self, played: Played, besides: set[int | None]) -> None:
        """Redraw the other messages whose card the action has outdated."""
        for card_id in _touched_cards(played):
            copies = self._copies.get((played.listing.id, card_id), {})
            for where in [where for where in copies if where.message not in besides]:
                seat = played.seat.moved_to(where.channel)
                card = await self.draw(seat, card_id)
                if card.private or copies.get(where) == _fingerprint(card):
                    continue
                copies[where] = _fingerprint(card)
                if await self._edit(where, card):
                    await self._keep_up(seat, card_id, where, card, partial(self._edit, where))
                else:
                    copies.pop(where, None)

    async def _edit(self, where: Copy, card: Card) -> bool:
        message = self._client.get_partial_messageable(where.channel).get_partial_message(where.message)
        return bool(await attempt(message.edit(**card.as_edit(where.may)), "refresh an earlier card"))


def _copy_at(interaction: Interaction, message: int) -> Copy:
    return Copy(interaction.channel_id or 0, message, interaction.app_permissions, can_edit_here(interaction))


def _held_up(played: Played, *, in_private: bool) -> Card | None:
    """Return the card of a roll that the actor has just queued, or is still adjusting an open one to make room for."""
    outcome = played.outcome
    for queued in outcome.campaign.all(NextRoll):
        if queued.user == played.actor.user and (roll := open_roll_of(outcome.campaign, queued.pc)):
            adjusted = in_private and roll.address in outcome.changes
            if adjusted or queued.address in outcome.changes:
                return held_up_card(played.seat.public, played.listing.id, queued)
    return None


def _freed(played: Played) -> Card | None:
    """Return the offer of a roll that the actor had queued behind one that they have just settled."""
    outcome = played.outcome
    for queued in outcome.campaign.all(NextRoll):
        ahead = open_roll_of(outcome.before, queued.pc)
        settled = ahead and ahead.id < queued.id and not open_roll_of(outcome.campaign, queued.pc)
        if settled and queued.user == played.actor.user:
            roll = Button("Roll it", place(played.listing.id).to("onward", 0, 0, queued.id), Style.success)
            return notice("The roll that you asked for next still waits, unrolled.", roll)
    return None


def _fingerprint(card: Card) -> int:
    return hash((card.title, *card.lines, repr(card.rows)))


def _touched_cards(played: Played) -> set[int]:
    """Return the cards that may look different now. Any open roll may: its prices and odds follow the state."""
    before, after = played.outcome.before, played.outcome.campaign
    prompts = (key for kind, key in played.outcome.changes if kind == Prompt.kind)
    return {
        *(entry.card for entry in played.outcome.entries if not entry.secret),
        *(entry.card for entry in played.outcome.amended),
        *(roll.id for state in (before, after) for roll in state.all(OpenRoll)),
        *(prompt.card for key in prompts for state in (before, after) if (prompt := state.find(Prompt, *key))),
    }
