"""A campaign's homebrew as a pack has it: under keys, in place of the campaign's ids."""

from collections.abc import Callable
from itertools import count

from rules.haunted.homebrew.records import own_in_play
from rules.haunted.rulebook import SECTIONS, AnyEntry, HauntedRulebook
from rules.spelling import wording
from rules.values import M, Model

_SECTION_NAMED = {"list": "lists", "move": "moves", "loses": "moves", "builds_on": "moves"} | {
    section: section for section in SECTIONS
}
"""The section that each field names entries of."""


def renamed(model: M, rename: Callable[[str, str], str]) -> M:
    """Return a value with each key that it names passed through `rename`, with its section. Empty ones are left out."""

    def change(field: str, value: object) -> object:
        if isinstance(value, Model):
            return renamed(value, rename)
        if isinstance(value, tuple):
            changed = tuple(change(field, each) for each in value)
            return tuple(filter(None, changed)) if field in _SECTION_NAMED else changed
        return rename(_SECTION_NAMED[field], str(value)) if value and field in _SECTION_NAMED else value

    return model.but(**{field: change(field, value) for field, value in model})


def keyed(rulebook: HauntedRulebook) -> dict[str, dict[str, Model]]:
    """Return the homebrew that is in play, and its lists, each under a key made from its name."""
    playable = own_in_play(rulebook)
    lists = dict.fromkeys(key for entry in playable for section, key in entry.references() if section == "lists")
    entries: list[AnyEntry] = [*playable, *(rulebook.lists[key] for key in lists if rulebook.lists[key].version)]
    taken, keys = {(section, key) for section in SECTIONS for key in getattr(rulebook, section)}, dict[str, str]()
    for entry in entries:
        stem = wording(entry.name).replace(" ", "-")
        candidates = (stem if nth == 1 else f"{stem}-{nth}" for nth in count(1))
        keys[entry.id] = next(key for key in candidates if (entry.section, key) not in taken)
        taken.add((entry.section, keys[entry.id]))
    pack: dict[str, dict[str, Model]] = {}
    for entry in entries:
        named = renamed(entry, lambda _, key: "" if key in rulebook.retired else keys.get(key, key))
        pack.setdefault(entry.section, {})[keys[entry.id]] = named
    return pack
