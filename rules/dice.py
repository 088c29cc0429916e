"""Two six-sided dice: the bot's, or real ones as a player types them."""

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from rules.language import ENGLISH, Language
from rules.messages import _
from rules.refusal import Ambiguous, Reading, Refusal
from rules.typed import clean_text

Face = Annotated[int, Field(ge=1, le=6)]
Faces = tuple[Face, Face]
Die = Callable[[], int]
"""Rolls one d6. The rules have no randomness of their own."""

EVERY_ROLL: tuple[Faces, ...] = tuple((first, second) for first in range(1, 7) for second in range(1, 7))

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SPELLED = {word: str(number) for words in (_NUMBERS, "⚀⚁⚂⚃⚄⚅") for number, word in enumerate(words, 1)}


def parse_dice(typed: str | None, language: Language = ENGLISH, *, summed: bool = False) -> Faces | None:
    """Read two faces, big die first. Nothing typed means that the bot rolls.

    In a game where the dice are `summed`, a number that could be their total is asked about.
    """
    if typed is None:
        return None
    # Without the marks that make a digit an emoji.
    text = re.sub("[\ufe0f\u20e3]", "", unicodedata.normalize("NFKC", clean_text(typed, _("The dice option"))))
    text = language.in_english(text, "length")
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text.strip(" ()[].,!。\"'“”").lower())
    numerals = re.sub("[a-z]+|[⚀-⚅]", lambda word: f" {_SPELLED.get(word[0], word[0])} ", text).strip()
    found = re.fullmatch(r"([1-6]) *(?:[-–—−,;:/+&.、。،・]|,? *and)? *([1-6])", numerals)
    # "Twelve" is a total, and never a 1 and a 2.
    faces = (int(found[1]), int(found[2])) if found and text not in _NUMBERS else None
    totals = [(big, small) for big, small in reversed(EVERY_ROLL) if big >= small and str(big + small) == numerals]
    if summed and totals:
        readings = [Reading(f"{a} + {b} = {a + b}", f"{a} {b}") for a, b in (*totals, *filter(None, [faces]))]
        question = (
            _("Is that the total, or two faces?") if faces else _("That looks like a total. What did each die show?")
        )
        raise Ambiguous(
            _("You gave {numerals} for the dice. {question}", numerals=numerals, question=question), typed, readings
        )
    if faces:
        return faces
    raise Refusal(_("Dice are two faces of a d6, each from 1 to 6, big die first: for example 6 3."))
