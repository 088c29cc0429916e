"""Telling the table what a committed action did: which cards to redraw, which to post, and whom to ping."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.cards.action import undo_card
from bot.cards.gathering import opens_set_up
from bot.cards.kit.card import Card, notice
from bot.cards.outdated import outdated_cards
from bot.cards.panel import help_card
from bot.cards.pings import outsiders, ping_card, removal_notices, to_ping
from bot.cards.queued import freed_card, held_up_by
from bot.chat.audience import plays_in
from bot.chat.interactions import Interaction, from_panel, from_private_message, pressed_card
from bot.chat.permissions import venue_of
from bot.chat.sending import attempt, dismiss, post, redraw, say, show
from bot.gate import Played, Seat
from bot.replies.copies import Copies, Copy
from bot.store import Store, Unavailable
from rules.campaign import Counters
from rules.common.prompts import SET_UP_CARD
from rules.common.rolls import OpenRoll, Settlement
from rules.log import Entry
from rules.messages import Wording, _
from rules.settings import settings_of
from rules.table import Outcome
from rules.words import is_erased


class Narrator:
    """Shows outcomes, and has the copies of each card that they outdate redrawn. Any card also mends when pressed."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store, self.copies = client, store, Copies(client, store)
        self.draw, self.remember = self.copies.draw, self.copies.remember

    async def tell(
        self,
        interaction: Interaction,
        played: Played,
        then: Card | None = None,
        *,
        last_words: Wording = "",
        in_place: bool = False,
    ) -> None:
        """Answer with what an action did.

        A private message that was pressed becomes `then`, or else goes. With `in_place`, a public one becomes the
        action's card.
        """
        replaced = in_place and played.outcome.entries and not from_private_message(interaction)
        pressed = played.outcome.entries[0].card if replaced and interaction.message else pressed_card(interaction)
        try:
            await self._tell(interaction, played, pressed, then, last_words)
        except Unavailable:  # Its own words, that nothing was changed, would be untrue by now.
            await say(interaction, notice(_("That was saved, but I cannot read its card back. Tell the bot’s host.")))

    async def _tell(
        self, interaction: Interaction, played: Played, pressed: int, then: Card | None, last_words: Wording
    ) -> None:
        seat, outcome, actor = played.seat, played.outcome, played.actor
        if outcome.amended or outcome.reworded:
            await self._tell_amended(interaction, played)
            return
        if not outcome.entries:
            unlogged = notice(_("Done. Nobody else is told.") if outcome.changes else _("That changes nothing."))
            await say(interaction, held_up_by(outcome, seat.listing.id, actor, adjusting=False) or unlogged)
            return
        in_private = from_private_message(interaction)
        redrawn = pressed if pressed and await self._redraw_pressed(interaction, seat, pressed) else 0
        cards = await self._cards_to_post(played, redrawn, in_private=in_private)
        unpinged = to_ping(outcome, actor.user, undone=played.undone)
        outside = outsiders(outcome, unpinged, actor)
        unpinged = tuple(user for user in unpinged if user not in outside)
        held_up = held_up_by(outcome, seat.listing.id, actor, adjusting=in_private)
        panel = help_card(seat.view, seat.listing.id, actor) if in_private and from_panel(interaction) else None
        following = (panel, held_up or (then if in_private else None), freed_card(outcome, seat.listing.id, actor))
        next_cards = [*filter(None, following)]
        if in_private and next_cards:
            await redraw(interaction, next_cards.pop(0))
        elif in_private:
            await dismiss(interaction, last_words or _("The table has been told.") if cards or unpinged else "")
        current = {interaction.message.id if interaction.message and redrawn else None}
        for card_id, card in cards:
            concerned = to_ping(outcome, actor.user, card_id, played.undone) if unpinged and not card.private else ()
            pings = tuple(user for user in unpinged if user in concerned)
            unpinged = tuple(user for user in unpinged if user not in concerned)
            if card_id:
                current.add(await self._post(interaction, seat, card_id, replace(card, pings=pings)))
            else:
                await self.quote(interaction, seat, replace(card, pings=pings), _cards_of(played))
        if unpinged:
            await self.quote(interaction, seat, ping_card(outcome, unpinged, actor, played.undone), _cards_of(played))
        for next_card in next_cards:
            await say(interaction, next_card)
        if outside:
            await _ping_outside(interaction, played, outside)
        await self.refresh(played, besides=current)

    async def _tell_amended(self, interaction: Interaction, played: Played) -> None:
        """The cards only show their new words. Nothing is posted, but to an author whose words a GM has removed."""
        mended = await self.mend(interaction, played.seat)
        if not mended:
            await show(interaction, notice(_("Done.")))
        await self.refresh(played, besides={interaction.message.id if interaction.message and mended else None})
        seat, outcome = played.seat, played.outcome
        if _erases(outcome):
            await self.copies.withdraw(seat, outcome.amended)
        for channel, card in removal_notices(outcome, seat.actor):
            there = await plays_in(self._store, seat.listing, self._client.get_channel(channel))
            sent = await attempt(post(self._client, channel, card), "tell an author") if there else None
            if not sent:
                await say(interaction, card)

    async def quote(self, interaction: Interaction, seat: Seat, card: Card, cards: Iterable[int]) -> None:
        """Answer with a message that quotes some cards, and that is to go if their words do."""
        if (message := await say(interaction, card)) and not card.private:
            await self.copies.note_quoting(seat, cards, Copy.at(interaction, message))

    async def _cards_to_post(self, played: Played, redrawn: int, *, in_private: bool) -> list[tuple[int, Card]]:
        seat, outcome = played.seat, played.outcome
        cards = [] if redrawn or not played.undone else [(0, undo_card(outcome, played.undone, played.actor))]
        for card_id in dict.fromkeys(entry.card for entry in outcome.entries):
            own = [entry for entry in outcome.entries if entry.card == card_id]
            if redrawn != card_id > outcome.before.one(Counters).id:
                self.copies.begin(seat, card_id)
                cards.append((card_id, await self.draw(seat, card_id, own)))
            elif played.undone and not seat.whole.find(OpenRoll, card_id):
                continue
            else:
                from_elsewhere = in_private or (redrawn and card_id == SET_UP_CARD)
                edited = card_id == redrawn or (from_elsewhere and await self._live(seat, card_id))
                if (not edited or _read_aloud(seat, own)) and await self._allowed_here(seat, card_id):
                    cards.append((card_id, await self.draw(seat, card_id)))
        if opens_set_up(outcome) and not await self.copies.of(seat, SET_UP_CARD):
            cards.append((SET_UP_CARD, await self.draw(seat, SET_UP_CARD)))
        return cards

    async def _allowed_here(self, seat: Seat, card_id: int) -> bool:
        """Whether an earlier card may be posted in this channel. An ordinary action can belong to an adult move's."""
        entries = await self._store.history(seat.listing).of_card(card_id)
        return seat.actor.age_restricted or not any(entry.adult for entry in entries)

    async def _live(self, seat: Seat, card_id: int) -> bool:
        """Whether a card has a copy that can be edited in place."""
        return any(each.editable for each in await self.copies.of(seat, card_id))

    async def _post(self, interaction: Interaction, seat: Seat, card_id: int, card: Card) -> int | None:
        message = await say(interaction, card)
        if message and not card.private:
            await self.copies.add(seat, card_id, Copy.at(interaction, message), card)
        return message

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
            where = Copy.at(interaction, interaction.message.id)
            await self.copies.add(seat, card_id, where, card, partial(redraw, interaction))
        return redrawn

    async def refresh(self, played: Played, besides: set[int | None]) -> None:
        """Redraw the other messages whose card the action has outdated."""
        await self.copies.refresh(played.seat, outdated_cards(played.outcome), besides, erasing=_erases(played.outcome))


async def _ping_outside(interaction: Interaction, played: Played, users: tuple[str, ...]) -> None:
    """Ping users in a private thread's parent, without its words. A mention inside would bring them in."""
    if parent := venue_of(interaction).parent:
        card = ping_card(played.outcome, users, played.seat.moved_to(parent).actor, played.undone)
        await attempt(post(interaction.client, parent, card, campaign=played.seat.whole), "ping outside a thread")


def _cards_of(played: Played) -> list[int]:
    return [entry.card for entry in played.outcome.entries]


def _read_aloud(seat: Seat, entries: list[Entry]) -> bool:
    """Whether a result must come as a new message, since a screen reader says nothing of an edit."""
    settled = any(isinstance(event, Settlement) for entry in entries for event in entry.events)
    return settled and settings_of(seat.whole).plain_text


def _erases(outcome: Outcome) -> bool:
    """Whether some words that were shown have been edited away or removed."""
    return any(words.stamp.edited or is_erased(words) for words in outcome.reworded.values())
