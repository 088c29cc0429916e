"""Finding who or what somebody meant, from a picked value or a name typed any old way."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeVar

from rules.campaign import Campaign
from rules.people import Person, pcs_of
from rules.refusal import Refusal
from rules.values import clean_text

LABEL_BREAK = " · "
"""Parts a name from the hint after it in a picker. Some clients send the whole label back."""

_PLAIN = str.maketrans("’‘ʼ`´–—øłđı", "'''''--oldi")


class Named(Protocol):
    """Anything that can be picked by name. Its picker value is `#` and its id."""

    @property
    def id(self) -> int | str: ...
    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Item:
    """A name and an id, for picking among things that have no record."""

    id: str
    name: str


N = TypeVar("N", bound=Named)


class Unknown(Refusal):
    """Nothing has that name."""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Return a name without its case, its accents or its style of apostrophe."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN))
    # Only the accents of alphabets: in Devanagari or Thai a combining mark is a vowel.
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


def either(names: Sequence[str], word: str = "or") -> str:
    """Return "a, b or c", cut short if there are many."""
    names = [*names[:8], f"{len(names) - 8} more"] if len(names) > 9 else names
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)


def _only(found: Sequence[N], typed: str) -> N | None:
    if len(found) > 1:
        raise Refusal(f"“{typed}” could be {either([each.name for each in found])}. Pick one from the list.")
    return found[0] if found else None


def named_in_full(typed: str, among: Sequence[N]) -> N | None:
    """Return what was picked, or named in full."""
    typed = clean_text(typed, "The name")
    if typed.startswith("#") and (picked := [each for each in among if str(each.id) == typed[1:]]):
        return picked[0]
    for name in (fold(typed), fold(typed.rpartition(LABEL_BREAK)[0])):
        if name and (found := [each for each in among if fold(each.name) == name]):
            return _only(found, typed)
    return None


def named(typed: str, among: Sequence[N]) -> N | None:
    """Return what was picked, named in full, or named by a beginning that only it has."""
    start = fold(clean_text(typed, "The name", required=True))
    return named_in_full(typed, among) or _only([each for each in among if fold(each.name).startswith(start)], typed)


def nearest(typed: str, among: Sequence[N], likeness: float = 0.5) -> list[str]:
    """Return up to three names that may have been meant."""
    names = {fold(each.name): each.name for each in among}
    within = [name for name in names if fold(typed) in name.split()]
    return [names[name] for name in within or difflib.get_close_matches(fold(typed), names, cutoff=likeness)][:3]


def pick(typed: str, among: Sequence[N], what: str) -> N:
    """Return what was meant, or refuse with the nearest names."""
    if found := named(typed, among):
        return found
    near = nearest(typed, among)
    advice = f"Did you mean {either(near)}?" if near else "Pick one from the list." if among else "There is none yet."
    raise Unknown(f"There is no {what} called “{clean_text(typed)}” here. {advice}")


def mentioned(campaign: Campaign, typed: str) -> Person | None:
    """Return the current PC of the player whose @mention this is."""
    if not (mention := re.fullmatch(r"<@!?(\d{1,20})>", typed.strip())):
        return None
    if theirs := pcs_of(campaign, mention[1]):
        return theirs[0]
    raise Refusal("That player has no PC in this campaign. They can make one with /join.")


def person_named(campaign: Campaign, typed: str, *, gone_too: bool = False) -> Person:
    """Return the person meant. Pass the reader's view, so that a hidden NPC is a name that does not exist."""
    everyone = campaign.all(Person)
    living = [person for person in everyone if person.living]
    found = mentioned(campaign, typed) or named_in_full(typed, living)
    if not found and (found := named_in_full(typed, everyone)) and not gone_too:
        raise Refusal(f"{found.name} is gone, and takes no further part.")
    return found or pick(typed, living, "person")


def suggestions(typed: str, among: Sequence[N]) -> list[N]:
    """Return what a picker should offer: names that begin with the text, then names that contain it."""
    wanted = fold(typed)
    found = [each for each in among if wanted in fold(each.name)]
    return sorted(found, key=lambda each: not fold(each.name).startswith(wanted))
