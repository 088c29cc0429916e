"""The one table of how each game is shown, joined and mapped. Nothing else in `bot` asks which game it is."""

from collections.abc import Mapping, Sequence

from bot.cards.haunted.presenter import HauntedPresenter
from bot.cards.kit.card import Card, Row
from bot.cards.kit.parts import Inline, Part
from bot.cards.presenter import Presenter
from bot.cards.wastes.presenter import WastesPresenter
from rules.campaign import Campaign

PRESENTERS: Mapping[str, Presenter] = {"wastes": WastesPresenter(), "haunted": HauntedPresenter()}


def presenter_of(view: Campaign) -> Presenter:
    """Return how a campaign's game is shown."""
    return PRESENTERS[view.game.id]


def game_card(
    view: Campaign, title: Inline, lines: Sequence[Part], rows: Sequence[Row] = (), *, private: bool = False
) -> Card:
    """Return a card in a campaign's colour, with its name at the foot."""
    return Card(title, lines, rows, presenter_of(view).colour, view.cover.name, private)
