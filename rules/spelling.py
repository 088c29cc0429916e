"""How alike two names are. `fold`, `appearance` and `wording` each overlook more than the one before."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

import regex

from rules.values import emoji_as_text

_PLAIN = str.maketrans("’‘ʼ`´–—øłđı", "'''''--oldi")
_STRAIGHT = str.maketrans("“”„‟«»‚‛‐−", '""""""\'\'--')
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


def has_words(name: str, part: str) -> bool:
    """Whether every word of `part` is in a name."""
    return set(wording(part).split()) <= set(wording(name).split())


def likeness(typed: str, name: str) -> float:
    """Return from 0 to 1 how likely it is that a name was meant. Part of it, or one slip in it, gives 0.8 or more."""
    given, words = wording(typed).split(), wording(name).split()
    if has_words(name, typed) or (has_words(typed, name) and len(given) == len(words) + 1):
        return 1
    if wording(name).startswith(wording(typed)):
        return 0.9
    if _in_series(wording(typed)) == _in_series(wording(name)):
        return 0.5  # Ruin 2 is no slip for Ruin 1.
    spellings = {"".join(words), *(word for word in words if len(word) > 3)}
    alike = max(_likeness("".join(given), each) for each in spellings)
    if given[:1] == ["the"] != words[:1]:  # It must be as near without the article, or "the fog" would be near Theo.
        alike = min(alike, max(_likeness("".join(given[1:]), each) for each in spellings))
    # Letter for letter too, since one slip can be several once folded: ß is ss, and 한 is three letters.
    return max(alike, 0.8 * _one_slip(typed.lower(), name.lower()))


def _in_series(words: str) -> str:
    return re.sub(r" \d\d?$", " #", words)


def _likeness(one: str, other: str) -> float:
    matcher = SequenceMatcher(None, one, other)
    could_be_close = matcher.real_quick_ratio() >= 0.5 and matcher.quick_ratio() >= 0.5
    return max(matcher.ratio() if could_be_close else 0, 0.8 * _one_slip(one, other))


def _one_slip(one: str, other: str) -> bool:
    """Whether dropping up to one letter from each makes them equal: a letter is missing, added, wrong or misplaced."""
    return abs(len(one) - len(other)) < 2 and not _shortened(one).isdisjoint(_shortened(other))


def _shortened(text: str) -> set[str]:
    return {text[:at] + text[at + 1 :] for at in range(len(text) + 1)}
