"""Writing a table's own material as a pack: one TOML file, in the format of the game's own data."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from rules.campaign import Campaign
from rules.messages import _
from rules.packs.reading import MAX_PACK_BYTES, UNWRITTEN
from rules.refusal import require
from rules.sparks import OwnSpark
from rules.values import Model


def write_pack(view: Campaign) -> tuple[bytes, int]:
    """Return a pack of all the table's own that a view holds, and how many pieces that is."""
    sparks = {f"{each.spark.kind}-{nth}": each.spark for nth, each in enumerate(view.all(OwnSpark), 1)}
    sections: dict[str, Mapping[str, Model]] = {**view.game.homebrew(view), "sparks": sparks}
    data = {name: {key: _written(each) for key, each in found.items()} for name, found in sections.items() if found}
    pieces = sum(len(found) for name, found in data.items() if name != "lists")
    return tomli_w.dumps(data, multiline_strings=True).encode(), pieces


def require_one_pack(campaign: Campaign) -> None:
    """Refuse more than could be exported and read back."""
    require(
        len(write_pack(campaign)[0]) <= MAX_PACK_BYTES,
        _(
            "A campaign’s homebrew must fit in one pack of {n} KiB. Shorten or retire some first.",
            n=MAX_PACK_BYTES // 1024,
        ),
    )


def _written(value: object) -> Any:
    """Return a value as data, with only what differs from the defaults."""
    if isinstance(value, tuple):
        return [_written(each) for each in value]
    if not isinstance(value, Model):
        return str(value) if isinstance(value, str) else value
    fields = type(value).model_fields
    return {
        name: _written(each)
        for name, each in value
        if name == "do" or (name not in UNWRITTEN and each != fields[name].get_default(call_default_factory=True))
    }
