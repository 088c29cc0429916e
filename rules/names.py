"""The one place that decides who or what a typed name means.

A picked value, or a name in full however it is styled or punctuated, is taken as it stands. Anything that is only near
a known name is asked about. Where the name may be a new one, double quotes say that it is.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.campaign import Campaign
from rules.language import ENGLISH, Language
from rules.messages import Wording, _, either, joined
from rules.people import Person, pcs_of
from rules.refusal import Ambiguous, Reading, Refusal, require
from rules.spelling import appearance, fold, has_words, likeness, may_name, wording
from rules.typed import clean_text, emoji_as_text
from rules.words import MAX_NAME

LABEL_BREAK = " · "
"""Parts a name from the hint after it in a picker. Some clients send the whole label back."""

_MAX_READINGS = 9


class Named(Protocol):
    """Anything that can be picked by name. Its picker value is `#` and its id."""

    @property
    def id(self) -> int | str: ...
    @property
    def name(self) -> Wording: ...


@dataclass(frozen=True)
class Item:
    """A name and an id, for picking among things that have no record."""

    id: str
    name: Wording


N = TypeVar("N", bound=Named)


class Unknown(Ambiguous):
    """Nothing has that name. The readings, if there are any, are the nearest names."""


def label(item: Named) -> Wording:
    """Return a name as a picker or a button shows it, with the item's `hint` if it has one."""
    return joined([item.name, getattr(item, "hint", "")], LABEL_BREAK)


def is_picked(typed: str) -> bool:
    """Whether this is a picker's value for a record."""
    return bool(re.fullmatch(r"#\d+", typed.strip()))


def as_written(typed: str) -> str:
    """Return a new name, without the quotes that marked it as new."""
    text = clean_text(typed, _("The name"))
    quoted = re.fullmatch('["“”„«](.*)["“”»]', text)
    return quoted[1].strip() if quoted else text


def _readings(found: Iterable[Named]) -> list[Reading]:
    return [Reading(label(each), f"#{each.id}") for each in found][:_MAX_READINGS]


def _names(found: Sequence[Named]) -> Wording:
    alike = len({str(each.name) for each in found}) < len(found)
    return either([label(each) if alike else each.name for each in found])


def _only(found: Sequence[N], typed: str) -> N | None:
    if len(found) > 1:
        raise Ambiguous(
            _("“{text}” could be {names}. Pick one.", text=clean_text(typed), names=_names(found)),
            typed,
            _readings(found),
        )
    return found[0] if found else None


def _is_value(text: str) -> bool:
    """A picker's value that has gone stale must not be read as a name with punctuation in it."""
    return bool(re.fullmatch(r"#\S+", text))


def _matches(text: str, among: Sequence[N]) -> Iterator[list[N]]:
    """Yield what fits each way of naming something in full, the strictest first."""
    if text.startswith("#"):
        yield [each for each in among if text == f"#{each.id}"]
    for key in (fold, appearance):
        yield _spelt(text, among, key)
    if before_a_hint := text.rpartition(LABEL_BREAK)[0]:
        yield [each for each in among if emoji_as_text(str(label(each))) == text]
    if text.endswith("…") and len(text) >= MAX_NAME:  # A label that was cut to fit its picker.
        yield [each for each in among if appearance(str(label(each))).startswith(appearance(text[:-1]))]
    if before_a_hint:
        yield from (_spelt(before_a_hint, among, key) for key in (fold, appearance))
    if not _is_value(text):
        yield _spelt(text, among, wording)


def _spelt(text: str, among: Sequence[N], key: Callable[[str], str]) -> list[N]:
    wanted = key(text)
    return [each for each in among if key(str(each.name)) == wanted]


def all_named(typed: str, among: Sequence[N]) -> list[N]:
    """Return everything that was picked, or named in full. A closer spelling shuts out a looser one."""
    return next(filter(None, _matches(clean_text(typed, _("The name")), among)), [])


def named_in_full(typed: str, among: Sequence[N]) -> N | None:
    """Return what was picked, or named in full."""
    return _only(all_named(typed, among), typed)


def named(typed: str, among: Sequence[N]) -> N | None:
    """Return what was picked, named in full, or named by a beginning that fits nothing else."""
    text = clean_text(typed, _("The name"), required=True)
    if found := named_in_full(typed, among):
        return found
    for key in (fold,) if _is_value(text) else (fold, wording):
        if begun := [each for each in among if key(str(each.name)).startswith(key(text))]:
            return _only(
                begun + [each for each in among if each not in begun and has_words(str(each.name), text)], typed
            )
    return None


def nearest(typed: str, among: Sequence[N], least: float) -> list[N]:
    """Return up to three that may have been meant, the likeliest first."""
    text = clean_text(typed, _("The name"))
    scored = [] if is_picked(text) else [(likeness(text, str(each.name), least), each) for each in among]
    least = max([least, *(score - 0.25 for score, _item in scored)])  # A good match shuts out poor ones.
    return [each for score, each in sorted(scored, key=lambda pair: -pair[0]) if score >= least][:3]


def pick(typed: str, among: Sequence[N], what: Wording, language: Language = ENGLISH) -> N:
    """Return what was meant, in English or in a language, or refuse with the nearest names."""
    if found := named(in_english(language, typed, among), among):
        return found
    near: Sequence[Named] = nearest(typed, _translated(language, among), 0.5) or nearest(typed, among, 0.5)
    advice = (
        _("Did you mean {names}?", names=_names(near))
        if near
        else _("Pick one from the list.")
        if among
        else _("There is none yet.")
    )
    raise Unknown(
        _("There is no {what} called “{text}” here. {advice}", what=what, text=clean_text(typed), advice=advice),
        typed,
        _readings(near),
    )


def _translated(language: Language, among: Sequence[Named]) -> Sequence[Named]:
    return [] if language is ENGLISH else [Item(str(each.id), language.say(each.name)) for each in among]


def in_english(language: Language, typed: str, among: Sequence[Named]) -> str:
    """Return the picker value of whatever has this name in a language, or else the text as it was typed."""
    if language is ENGLISH or all_named(typed, among):
        return typed
    translated = _translated(language, among)
    if not (found := named_in_full(typed, translated)):
        begun = {str(each.id): each for each in (named(typed, among), named(typed, translated)) if each}
        found = _only([Item(key, each.name) for key, each in begun.items()], typed)
    return f"#{found.id}" if found else typed


def known_or_new(
    typed: str, among: Sequence[N], new: Wording, *, beginnings: bool = False, held: Sequence[N] = ()
) -> N | None:
    """Return what was meant, or None for a name that is plainly new. `new` says what that is: "Someone else".

    Those of `held` are asked about too if their name is anywhere in the text.
    """
    text = clean_text(typed, _("The name"), required=True)
    quoted = as_written(text) != text
    if found := (named if beginnings and not quoted else named_in_full)(typed, among):
        return found
    require(not is_picked(text), _("What you picked is not here. Pick again, or type a name."))
    if not quoted and (near := [each for each in held if may_name(text, str(each.name))] or nearest(text, among, 0.7)):
        question = _(
            "Did you mean {names}? If “{text}” is not that, say so below, or put the name in quotes.",
            names=_names(near),
            text=text,
        )
        raise Ambiguous(
            question, typed, [*_readings(near), Reading(_("{what}: {name}", what=new, name=text), f'"{text}"')]
        )
    return None


def mentioned(campaign: Campaign, typed: str) -> Person | None:
    """Return the current PC of the player whose @mention this is."""
    if not (mention := re.fullmatch(r"<@!?(\d{1,20})>", typed.strip())):
        return None
    if theirs := pcs_of(campaign, mention[1]):
        return theirs[0]
    raise Refusal(_("That player has no PC in this campaign. They can make one with /join."))


def person_named(campaign: Campaign, typed: str, *, gone_too: bool = False) -> Person:
    """Return the person meant. Pass the reader's view, so that a hidden NPC is a name that does not exist."""
    everyone = campaign.all(Person)
    alike = all_named(typed, everyone)
    found = mentioned(campaign, typed) or _only([each for each in alike if each.living] or alike, typed)
    if found and not (found.living or gone_too):
        raise Refusal(_("{name} is gone, and takes no further part.", name=found.name))
    return found or pick(typed, [each for each in everyone if each.living], _("person"))


def suggestions(typed: str, among: Sequence[N], language: Language = ENGLISH) -> list[N]:
    """Return what a picker should offer: names that begin with the text, then names that contain it."""

    def holds(name: str) -> bool:
        return wording(typed) in wording(name) or fold(typed) in fold(name)

    found = [each for each in among if any(map(holds, {str(each.name), language.say(each.name)}))]
    return sorted(found, key=lambda each: not wording(language.say(each.name)).startswith(wording(typed)))
