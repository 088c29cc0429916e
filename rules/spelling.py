"""How alike two names are. `fold`, `appearance` and `wording` each overlook more than the one before."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

import regex

from rules.typed import emoji_as_text

_PLAIN = str.maketrans("’‘ʼ`´–—øłđı", "'''''--oldi")
_STRAIGHT = str.maketrans("“”„‟«»‚‛‐−", '""""""\'\'--')
_IGNORED = re.compile(r"['*_~|`\\\u200c\u200d\ufe0f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670]")
_LATIN_LETTER = re.compile(r".*LATIN (?:LETTER SMALL CAPITAL|CAPITAL LETTER) ([A-Z])")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Return a name without its case, its accents or its style of apostrophe.

    Stored names are unique under this, so it must never come to overlook more.
    """
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN))
    # Only the accents of alphabets: in Devanagari or Thai a combining mark is a vowel.
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


@lru_cache(maxsize=4096)
def appearance(name: str) -> str:
    """Return a name folded, and without its style of letters, quotes or emoji. A new name must differ in this."""
    text = re.sub("[\ufe00-\ufe0f]", "", emoji_as_text(fold(name))).translate(_STRAIGHT)
    return fold("".join(map(_unstyled, text)))


def _unstyled(letter: str) -> str:
    """Small capitals and boxed letters have no decomposition, so only Unicode's name for them says what they are."""
    styled = _LATIN_LETTER.fullmatch(unicodedata.name(letter, ""))
    return styled[1] if styled else letter


@lru_cache(maxsize=4096)
def wording(name: str) -> str:
    """Return a name's words and emoji, with a space between each and no punctuation, unless that is all it has."""
    words = regex.findall(r"[\p{L}\p{N}\p{M}]+|\p{So}", re.sub("['\u200c\u200d]", "", appearance(name)))
    return " ".join(words) or appearance(name)


def searchable(text: str) -> str:
    """Return text as a search compares it: folded, without vowel points, apostrophes or Markdown's marks."""
    return unicodedata.normalize("NFC", _IGNORED.sub("", fold.__wrapped__(text)))


def has_words(name: str, part: str) -> bool:
    """Whether every word of `part` is in a name."""
    return set(wording(part).split()) <= set(wording(name).split())


def may_name(typed: str, name: str) -> bool:
    """Whether some words hold a person's name, or a longer form of it. "Theo's dog" does not."""
    words = wording(re.sub(r"\w+['’]s\b", "", typed)).split()
    first = wording(name).removeprefix("the ").split()[0]
    return any(word == first or (len(first) > 2 and word.startswith(first)) for word in words)


def likeness(typed: str, name: str, least: float) -> float:
    """Return from 0 to 1 how likely it is that a name was meant. Part of it, or one slip in it, gives 0.8 or more.

    A likeness under `least` may be given as 0, which is much quicker to tell.
    """
    given, known = _spelling(typed), _spelling(name)
    if given.words <= known.words or (known.words <= given.words and given.count == known.count + 1):
        return 1
    if known.wording.startswith(given.wording):
        return 0.9
    if given.series == known.series:
        return 0.5  # Ruin 2 is no slip for Ruin 1.
    alike = max(_likeness(given.letters, each, least) for each in known.forms)
    if alike and given.has_article:  # Or "the fog" would be near Theo, and "the gun" near The Organ.
        rest = (each.removeprefix("the" * known.has_article) for each in known.forms)
        alike = min(alike, max(_likeness(given.letters.removeprefix("the"), each, least) for each in rest))
    # Letter for letter too, since one slip can be several once folded: ß is ss, and 한 is three letters.
    return max(alike, 0.8 * _one_slip(typed.lower(), name.lower()))


class _Spelling:
    """A name's wording, in each of the forms that it is compared in."""

    def __init__(self, name: str) -> None:
        self.wording, words = wording(name), wording(name).split()
        self.words, self.count, self.letters = set(words), len(words), "".join(words)
        self.series = re.sub(r" \d\d?$", " #", self.wording)
        self.forms = {self.letters, *(word for word in words if len(word) > 3)}
        self.has_article = words[:1] == ["the"]


_spelling = lru_cache(maxsize=512)(_Spelling)


def _likeness(one: str, other: str, least: float) -> float:
    to_share = least * (len(one) + len(other)) / 2
    could_be_close = min(len(one), len(other)) >= to_share and _most_shared(one, other) >= to_share
    return max(SequenceMatcher(None, one, other).ratio() if could_be_close else 0, 0.8 * _one_slip(one, other))


def _most_shared(one: str, other: str) -> int:
    ones, others = set(one), set(other)
    return min(len(one) - len(ones - others), len(other) - len(others - ones))


def _one_slip(one: str, other: str) -> bool:
    """Whether dropping up to one letter from each makes them equal: a letter is missing, added, wrong or misplaced."""
    nearly_the_same = abs(len(one) - len(other)) < 2 and len(set(one) ^ set(other)) <= 2
    return nearly_the_same and not _shortened(one).isdisjoint(_shortened(other))


def _shortened(text: str) -> set[str]:
    return {text[:at] + text[at + 1 :] for at in range(len(text) + 1)}
