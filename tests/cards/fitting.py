"""Checks a card or a form against Discord's limits, without sending it."""

from bot.cards.forms import modal
from bot.cards.routes import place
from tests.wire import limits


def assert_fits(card):
    message = card.as_message()
    payload = {
        "content": message.get("content") or "",
        "embeds": [embed.to_dict() for embed in message.get("embeds", [])],
        "components": message["view"].to_components() if "view" in message else [],
        "attachments": [],
        "flags": 0,
    }
    assert not list(limits.check_message(payload))


def assert_form_fits(question):
    assert not list(limits.check_modal(modal(place(1).to("answer", 1), question).to_dict()))
