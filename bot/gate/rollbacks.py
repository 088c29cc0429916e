"""Keeping out buttons and forms from a time that a restore took back. Their ids have since been given out again."""

from bot.chat.interactions import Interaction, form_opened_at, is_form, pressed_card
from bot.store.rollbacks import Rollbacks
from rules.messages import _
from rules.refusal import Refusal, Stale


class RolledBack(Refusal):
    """A message or a form may show play that was taken back. It is left as it is, since an edit would renew it."""


def require_current(interaction: Interaction, rollbacks: Rollbacks) -> None:
    """Refuse a press or a form that was drawn in a lost time. A card that is older than that is only stale."""
    if is_form(interaction):
        if (opened := form_opened_at(interaction)) is None:
            raise RolledBack(_("That form is out of date, so it did nothing. Open it again."))
        if rollbacks.cover(opened):
            raise RolledBack(
                _("The bot was restored from a backup that is older than that form, so it did nothing. Open it again.")
            )
    elif message := interaction.message:
        made_then = rollbacks.cover(message.created_at)
        if made_then or (message.edited_at and rollbacks.cover(message.edited_at)):
            if pressed_card(interaction) and not made_then:
                raise Stale(
                    _(
                        "The bot was restored from a backup that is older than that card’s last change, "
                        "so the press did nothing. Look again."
                    )
                )
            raise RolledBack(
                _(
                    "The bot was restored from a backup that is older than that message, so it does nothing. "
                    "/pending brings up the current cards."
                )
            )
