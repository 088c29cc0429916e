"""Checks a card or a form against Discord's limits, without sending it."""

from bot.cards.kit.forms import modal
from bot.cards.kit.parts import Within
from bot.cards.kit.plain_text import messages_for
from bot.cards.kit.routes import route_in
from rules.campaign import Campaign
from rules.settings import settings_of
from tests.random_play import founded
from tests.wire import limits

_USUAL = founded("wastes")[0]
PLAIN = Campaign.of(_USUAL.game, *_USUAL, settings_of(_USUAL).but(plain_text=True))


def assert_fits(card):
    """Check a card as it usually is, and in plain text, where none of it may be cut."""
    _assert_within_limits(card.as_message())
    parts = messages_for(PLAIN, card)
    assert len(parts) == 1 or not card.in_full
    for part in parts:
        _assert_within_limits(message := part.as_message())
        assert "embeds" not in message
        assert part.writer.lines(part.lines).strip() in message["content"]
        assert not any(isinstance(line, Within) for line in part.lines if line not in card.lines)


def _assert_within_limits(message):
    payload = {
        "content": message.get("content") or "",
        "embeds": [embed.to_dict() for embed in message.get("embeds", [])],
        "components": message["view"].to_components() if "view" in message else [],
        "attachments": [],
        "flags": 0,
    }
    assert not list(limits.check_message(payload))


def assert_form_fits(question):
    assert not list(limits.check_modal(modal(route_in(1).to("answer", 1), question).to_dict()))
