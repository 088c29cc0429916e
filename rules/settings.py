"""Settings and house rules. Each is one field of the game's `Settings`; the command and its picker follow."""

import re
from typing import Annotated, Self, cast

from pydantic import Field, StrictBool, StrictInt, ValidationError

from rules.campaign import Campaign, Record
from rules.lengths.length import Length
from rules.log import Event
from rules.names import Item, pick
from rules.refusal import Refusal, require
from rules.spelling import wording
from rules.table import Actor, Table
from rules.typed import clean_text, whole_number
from rules.words import MAX_NAME, Text, Words, stamp_of

_SWITCH = {"on": True, "yes": True, "true": True, "1": True, "off": False, "no": False, "false": False, "0": False}
_NOTHING = ("none", "nothing", "clear", "default", "reset", "unset", "-")
_MAX_NUMBER = 1_000_000

Value = Annotated[StrictBool | StrictInt | Length | Text, Field(union_mode="left_to_right")]


class Settings(Record):
    """What both games let a GM set."""

    kind = "settings"
    typed_dice: bool = Field(default=True, description="Players may roll real dice and type the faces.")
    by_post: bool = Field(
        default=False,
        description="A question or a miss waits for its answer: that person is pinged once and listed in /pending.",
    )
    no_gm: bool = Field(
        default=False, description="Anyone at the table may narrate and run NPCs, and sparks are dealt in public."
    )
    nudge_after: int = Field(
        default=0, ge=0, le=365, description="Days after which whoever the table is waiting for is reminded, once."
    )
    plain_text: bool = Field(
        default=False, description="Cards are ordinary messages, for screen readers and clients that hide embeds."
    )

    @property
    def needs_age_limit(self) -> bool:
        """Whether they allow something that may be turned on only in an age-restricted channel."""
        return False

    def for_all_ages(self) -> Self:
        """Return them with all of that turned off."""
        return self

    def offered(self, actor: Actor) -> list[Item]:
        """Return the settings to show this actor, each under the name that users type."""
        return [Item(field, field.replace("_", "-")) for field in type(self).model_fields]

    def read(self, field: str, typed: str, actor: Actor) -> object:
        """Return the value that was typed for a setting. The field's own type has the last word on it."""
        kind, name, word = type(self).model_fields[field].annotation, field.replace("_", "-"), wording(typed)
        if kind is bool:
            require(word in _SWITCH, f"{name} is either on or off.")
            return _SWITCH[word]
        if field == "nudge_after":
            return _days(typed.strip().lower())
        if kind is int:
            return whole_number(typed, name, -_MAX_NUMBER, _MAX_NUMBER)
        if kind is str and word in (*_SWITCH, *_NOTHING):
            require(not _SWITCH.get(word), f"{name} takes a few words, or off to clear it.")
            return ""
        return clean_text(typed, "The value", most=MAX_NAME)

    def value(self, field: str) -> Value:
        """Return a setting's value. One of a fixed choice is the game's own word."""
        value = getattr(self, field)
        return Words(value, stamp_of(value)) if isinstance(value, str) else cast("Value", value)

    def shown(self, field: str) -> str:
        return shown_value(field, getattr(self, field))


class SettingChanged(Event):
    """A setting was changed."""

    field: str
    old: Value
    new: Value


def shown_value(field: str, value: Value) -> str:
    """Return a setting's value as it would be typed."""
    if field == "nudge_after":
        return "off" if not value else "1 day" if value == 1 else f"{value} days"
    return ("on" if value else "off") if isinstance(value, bool) else str(value) or "none"


def _days(word: str) -> int:
    """Read a number of days, or 0 for none."""
    if word in (*_NOTHING, "off", "no", "never"):
        return 0
    found = re.fullmatch(r"(\d{1,3}) ?(d|days?|weeks?)?", word)
    if not found:
        raise Refusal("nudge-after takes a whole number of days, such as 3, or off.")
    return int(found[1]) * (7 if found[2] in ("week", "weeks") else 1)


def settings_of(campaign: Campaign) -> Settings:
    """Return a campaign's settings, whichever game it plays."""
    return campaign.one(campaign.game.settings)


def change_setting(table: Table, name: str, typed: str) -> None:
    """Change one setting."""
    table.require_gm()
    table.allow_while_paused()
    old = settings_of(table)
    everything = old.offered(Actor(table.actor.user, age_restricted=True))
    setting = pick(name, everything, "setting")
    value = old.read(setting.id, typed, table.actor)
    try:
        new = old.but(**{setting.id: table.stamp(value, public=True) if isinstance(value, str) else value})
    except ValidationError as error:
        raise Refusal(f"{setting.name} cannot be set to that. {error.errors()[0]['msg']}.") from None
    require(new != old, f"{setting.name} is already {old.shown(setting.id)}.")
    if old.needs_age_limit != new.needs_age_limit:
        table.mark_adult()
    table.put(new)
    table.tell(SettingChanged(field=setting.id, old=old.value(setting.id), new=new.value(setting.id)))
