"""What a pack for the Haunted Everyday can hold."""

from collections.abc import Iterator
from typing import Any, Self

from rules.haunted.effects.kinds import EFFECTS, Way
from rules.haunted.homebrew.checks import MAX_ENTRIES
from rules.haunted.rulebook import SECTIONS, AnyEntry, Detail, Move, OptionList, Outlook, Result, Role, Specialty
from rules.messages import _
from rules.packs.reading import Pack, wrong_at
from rules.refusal import require
from rules.sparks import Spark
from rules.typed import clean_prose
from rules.words import MAX_PROSE, UNKNOWN, Stamp, Words


class HauntedPack(Pack):
    """A pack's entries, under the keys that its author gave them."""

    parts = (Spark, Move, Result, Outlook, Role, Specialty, Detail, OptionList, Way, *EFFECTS.values())
    effects = tuple(EFFECTS)
    moves: dict[str, Move] = {}
    outlooks: dict[str, Outlook] = {}
    roles: dict[str, Role] = {}
    specialties: dict[str, Specialty] = {}
    lists: dict[str, OptionList] = {}

    def entries(self) -> Iterator[tuple[str, AnyEntry]]:
        """Yield each key and its entry."""
        for section in SECTIONS:
            yield from getattr(self, section).items()

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        _keep_line_breaks(data)
        pack = super().from_data(data)
        for key, entry in pack.entries():
            for field in {"id", "version"} & data[entry.section][key].keys():
                raise wrong_at(f"{entry.section}.{key}.{field}", _("The bot fills that in, so leave it out."))
        count = len(list(pack.entries())) - len(pack.lists)
        require(
            count <= MAX_ENTRIES,
            _("That pack has {count} entries, and {most} can be in play.", count=count, most=MAX_ENTRIES),
        )
        return pack


def _keep_line_breaks(data: dict[str, Any]) -> None:
    """Stamp each result's text as prose, before the rest is made into single lines."""
    for move in _tables_in(data.get("moves")):
        for result in _tables_in(move):
            if isinstance(text := result.get("text"), str) and len(text) <= MAX_PROSE:
                result["text"] = Words(clean_prose(text, _("A result"), required=False), Stamp(by=UNKNOWN))


def _tables_in(value: object) -> list[dict[str, Any]]:
    return [each for each in value.values() if isinstance(each, dict)] if isinstance(value, dict) else []
