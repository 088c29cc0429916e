"""Reads the TOML files into the shapes that the rules ask for."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from data import languages
from rules.game import Game
from rules.haunted.game import Haunted
from rules.haunted.rulebook import SECTIONS, HauntedRulebook
from rules.packs.reading import Pack
from rules.sparks import Spark
from rules.values import Model
from rules.wastes.game import Wastes
from rules.wastes.rulebook import WastesRulebook
from rules.words import read_words


class Guide(Model):
    """What the bot says about a game, as opposed to what it plays."""

    pitch: str
    premise: str
    closing: str
    content_note: str
    credits: str
    agenda: tuple[str, ...]
    gm_advice: str
    gm_moves: tuple[str, ...] = ()
    topics: dict[str, str]
    rulings: dict[str, str]
    """Each of our rulings, with its reason."""


def _read(path: str) -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath(path).read_text(encoding="utf-8"))


def _sparks(game: str) -> dict[str, Spark]:
    return Pack.model_validate(_read(f"{game}/sparks.toml"), context=read_words).sparks


def _haunted_rulebook() -> HauntedRulebook:
    rulebook: dict[str, Any] = {}
    for part in ("moves", "characters", "lists", "ready_made"):
        rulebook |= _read(f"haunted/{part}.toml")
    for section in SECTIONS:
        rulebook[section] = {key: {"id": key, **entry} for key, entry in rulebook[section].items()}
    return HauntedRulebook.model_validate(rulebook, context=read_words)


@cache
def games() -> Mapping[str, Game]:
    """Return both games, ready to play, by id."""
    both = (
        Wastes(
            WastesRulebook.model_validate(_read("wastes/rulebook.toml"), context=read_words),
            _sparks("wastes"),
            languages,
        ),
        Haunted(_haunted_rulebook(), _sparks("haunted"), languages),
    )
    return {game.id: game for game in both}


@cache
def guide(game: str) -> Guide:
    """Return a game's guide, with the topics and rulings that both games share."""
    guides = _read("guides.toml")
    shared = {section: guides[game][section] | entries for section, entries in guides["both"].items()}
    return Guide.model_validate(guides[game] | shared)
