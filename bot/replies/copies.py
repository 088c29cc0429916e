"""The messages that show each card: drawing them, keeping them current, and linking to them."""

import logging
from collections.abc import Awaitable, Callable, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus

import discord
from cachetools import LRUCache

from bot.cards.action import action_card
from bot.cards.kit.card import Button, Card
from bot.cards.kit.parts import Link
from bot.cards.kit.plain_text import messages_for
from bot.cards.kit.routes import route_in
from bot.chat.audience import with_uploads
from bot.chat.interactions import Interaction, actor_of
from bot.chat.permissions import can_edit_here
from bot.chat.sending import UNREACHABLE, cause_of, waking
from bot.gate import Seat
from bot.store import Store
from rules.common.prompts import Prompt, card_of
from rules.common.rolls import OpenRoll
from rules.common.story import Kept
from rules.log import Entry
from rules.messages import _
from rules.refusal import Refusal

log = logging.getLogger(__name__)

CACHED_CARDS = 4000

_WITHDRAWN = Card(lines=[_("This quoted words that have since been changed or removed.")])

Redraw = Callable[[Card], Awaitable[bool]]


@dataclass(frozen=True, slots=True)
class Copy:
    """A message that shows a card."""

    channel: int
    message: int
    may: discord.Permissions = field(compare=False)
    """What the bot may do there, which is not what it may do where the next action comes from."""
    editable: bool = field(default=True, compare=False)
    """Whether the bot can edit it when nobody has pressed it."""
    private: bool = field(default=False, compare=False)
    """Whether it is in a private thread."""

    @classmethod
    def at(cls, interaction: Interaction, message: int) -> "Copy":
        """Return a message in the channel that an interaction came from."""
        where = interaction.channel_id or 0, message, interaction.app_permissions
        return cls(*where, can_edit_here(interaction), actor_of(interaction).in_private)

    def link(self, guild: int) -> str:
        return f"https://discord.com/channels/{guild}/{self.channel}/{self.message}"


Shown = dict[Copy, int | None]
"""A card's copies, oldest first, each with a hash of what it shows if that is known."""


class Copies:
    """Keeps a card's first and latest copy in each channel current. Any other is turned into a link to the first."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store
        self._cache: LRUCache[tuple[int, int], Shown] = LRUCache(CACHED_CARDS)

    async def draw(self, seat: Seat, card_id: int, entries: list[Entry] | None = None) -> Card:
        """Draw an action's card from its entries. One about a secret is private, and drawn for a GM."""
        if entries is None:
            entries = await self._store.history(seat.listing).of_card(card_id)
            # Someone may have acted while the log was being read, and the card should show no less than the log.
            seat = replace(seat, whole=await self._store.read(seat.listing))
        secret = bool(entries) and all(entry.secret for entry in entries)
        card = action_card(seat.view if secret else seat.public, seat.listing.id, card_id, entries)
        return replace(card, private=secret)

    async def of(self, seat: Seat, card_id: int) -> Shown:
        """Return a card's copies."""
        key = seat.listing.id, card_id
        if (shown := self._cache.get(key)) is not None:
            return shown
        saved = [
            Copy(channel, message, discord.Permissions(may), bool(editable), bool(private))
            for channel, message, may, editable, private in await self._store.copies.of(*key)
        ]
        return self._cache.setdefault(key, dict.fromkeys(saved))

    async def nearest(self, seat: Seat, card_id: int, *, only_here: bool = False) -> Copy | None:
        """Return the copy to send the seat's channel to: its own, or else one that is not in a private thread."""
        copies = list(await self.of(seat, card_id))
        here = [each for each in copies if str(each.channel) == seat.actor.channel]
        return next(iter(here or [each for each in copies if not (only_here or each.private)]), None)

    async def links(self, seat: Seat, items: Iterable[OpenRoll | Prompt]) -> dict[int, str]:
        """Return the address of each one's card. Nobody is sent to a private thread or an adult move from elsewhere."""
        found = {}
        for item in items:
            if copy := await self.nearest(seat, card_of(item), only_here=bool(item.thread) or item.adult):
                found[card_of(item)] = copy.link(seat.listing.guild)
        return found

    async def addresses(self, seat: Seat, entries: Iterable[Entry]) -> dict[int, str]:
        """Return, by their numbers, the address of the message in which each of some entries was told or kept."""
        found = {}
        for entry in entries:
            copy = await self.nearest(seat.moved_to(int(entry.channel or 0)), entry.card, only_here=entry.private)
            if isinstance(kept := entry.events[0], Kept) and kept.message and entry.channel:
                copy = Copy(int(entry.channel), int(kept.message), discord.Permissions())
            if copy:
                found[entry.seq] = copy.link(seat.listing.guild)
        return found

    async def note_quoting(self, seat: Seat, cards: Iterable[int], where: Copy) -> None:
        """Note a message that only quotes some cards, such as a ping. It is kept under their ids, negated."""
        for card_id in set(cards):
            self._note(seat, -card_id, await self.of(seat, -card_id), where, _WITHDRAWN)

    async def withdraw(self, seat: Seat, entries: Sequence[Entry]) -> None:
        """Take down each message that quotes entries whose words have changed. A recap can be told again."""
        here = route_in(seat.listing.id)
        again = {
            recap_of(n): Button(_("Tell it again"), here.to("recap", n, 0))
            for n in {max(e.session, 1) for e in entries}
        }
        for card_id in {*(entry.card for entry in entries), *again}:
            card = replace(_WITHDRAWN, rows=[[again[card_id]]] if card_id in again else [])
            for where in [each for each in await self.of(seat, -card_id) if each.editable]:
                await self._edit(seat, -card_id, where, card, erasing=True)

    def begin(self, seat: Seat, card_id: int) -> None:
        """Note that a card is new, which saves looking for its copies."""
        self._cache.setdefault((seat.listing.id, card_id), {})

    def remember(self, seat: Seat, card_id: int, where: Copy, card: Card) -> None:
        """Note the first message that shows a card."""
        self._note(seat, card_id, self._cache.setdefault((seat.listing.id, card_id), {}), where, card)

    async def add(self, seat: Seat, card_id: int, where: Copy, sent: Card, edit: Redraw | None = None) -> None:
        """Note a message that a card has just been sent to. `edit` changes it, if the bot alone could not."""
        shown = await self.of(seat, card_id)
        self._note(seat, card_id, shown, where, sent)
        if edit or where.editable:
            await self._keep_up(seat, card_id, where, sent, edit or partial(self._edit, seat, card_id, where))
        beside = [each for each in shown if each.channel == where.channel]
        for spare in beside[1:-1]:
            await self._retire(seat, card_id, spare, beside[0])

    async def refresh(
        self, seat: Seat, cards: Iterable[int], besides: Container[int | None], *, erasing: bool = False
    ) -> None:
        """Redraw each copy of these cards that is out of date, other than some messages."""
        for card_id in cards:
            shown, drawn = await self.of(seat, card_id), dict[int, Card]()
            for where in [each for each in shown if each.editable and each.message not in besides]:
                there = seat.moved_to(where.channel)
                card = drawn[where.channel] = drawn.get(where.channel) or await self.draw(there, card_id)
                if card.private or where not in shown or shown[where] == card.fingerprint():
                    continue
                shown[where] = card.fingerprint()
                if await self._edit(there, card_id, where, card, erasing=erasing):
                    await self._keep_up(there, card_id, where, card, partial(self._edit, there, card_id, where))

    async def _keep_up(self, seat: Seat, card_id: int, where: Copy, sent: Card, edit: Redraw) -> None:
        """Having sent a card, send it again for as long as play moved on while it was on its way.

        Discord applies edits in the order that they arrive, so a slow one can land on top of a newer one. Whichever
        lands last is followed by this check. A lock would do too, but would keep each press waiting for the others.
        """
        shown = await self.of(seat, card_id)
        with suppress(Refusal):  # The campaign may have been deleted meanwhile.
            while where in shown:
                shown[where] = sent.fingerprint()
                if (whole := await self._store.read(seat.listing)) is seat.whole:
                    return
                seat = replace(seat, whole=whole)
                card = await self.draw(seat, card_id)
                if card.private or card.fingerprint() == sent.fingerprint() or not await edit(sent := card):
                    return
            if first := await self.nearest(seat.moved_to(where.channel), card_id, only_here=True):
                await edit(_moved(seat, first))  # It was retired while this edit was on its way.

    async def _retire(self, seat: Seat, card_id: int, spare: Copy, first: Copy) -> None:
        shown = await self.of(seat, card_id)
        if spare in shown:
            del shown[spare]
            self._save(seat, card_id, shown)
            if spare.editable:
                await self._edit(seat, card_id, spare, _moved(seat, first))

    async def _edit(self, seat: Seat, card_id: int, where: Copy, card: Card, *, erasing: bool = False) -> bool:
        """Edit a copy. In a locked thread, one that shows words which are being erased is deleted instead."""
        message = self._client.get_partial_messageable(where.channel).get_partial_message(where.message)
        card = await with_uploads(self._store, seat.listing, messages_for(seat.whole, card)[0])
        try:
            if await waking(self._client, where.channel, lambda: message.edit(**card.as_edit(where.may))):
                return True
            if gone := erasing:
                await message.delete()
        except UNREACHABLE as error:
            log.warning("Could not refresh an earlier card: %s.", cause_of(error))
            gone = getattr(error, "status", None) in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
        shown = await self.of(seat, card_id)
        if where in shown:
            shown[where] = None  # The next action tries again, unless the message is gone or out of reach.
            if gone:
                del shown[where]
                self._save(seat, card_id, shown)
        return False

    def _note(self, seat: Seat, card_id: int, shown: Shown, where: Copy, card: Card) -> None:
        known = [_row(each) for each in shown]
        merged = sorted(({where: card.fingerprint()} | _without(shown, where)).items(), key=lambda e: e[0].message)
        shown.clear()
        shown.update(merged)
        if _row(where) not in known:
            self._save(seat, card_id, shown)

    def _save(self, seat: Seat, card_id: int, shown: Shown) -> None:
        self._store.copies.put(seat.listing.id, card_id, [_row(each) for each in shown])


def _without(shown: Shown, where: Copy) -> Shown:
    return {each: fingerprint for each, fingerprint in shown.items() if each != where}


def recap_of(session: int) -> int:
    """Return the id under which a session's recaps are noted as quoting it. No card has one so high."""
    return 2**53 + session


def _row(copy: Copy) -> list[int]:
    return [copy.channel, copy.message, copy.may.value, copy.editable, copy.private]


def _moved(seat: Seat, first: Copy) -> Card:
    return Card(
        lines=[_("This has moved back to {card}.", card=Link(_("its first card"), first.link(seat.listing.guild)))]
    )
