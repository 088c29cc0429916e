"""Settings and house rules. Each is one field of the game's `Settings`; the command and its picker follow."""

import re
from collections.abc import Mapping
from typing import Annotated, Self, cast

from pydantic import Field, StrictBool, StrictInt, StringConstraints, ValidationError

from rules.campaign import Campaign, Record
from rules.language import Language
from rules.lengths.length import Length
from rules.log import Event
from rules.messages import Wording, _, plural
from rules.names import Item, pick
from rules.refusal import Refusal, require
from rules.spelling import wording
from rules.table import Actor, Table
from rules.typed import clean_text, whole_number
from rules.validation import why_invalid
from rules.words import MAX_NAME, Text, Words, stamp_of

_SWITCH = {"on": True, "yes": True, "true": True, "1": True, "off": False, "no": False, "false": False, "0": False}
_NOTHING = ("none", "nothing", "clear", "default", "reset", "unset", "-")
_MAX_NUMBER = 1_000_000

Value = Annotated[StrictBool | StrictInt | Length | Text, Field(union_mode="left_to_right")]


class Settings(Record):
    """What both games let a GM set."""

    kind = "settings"
    language: Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(_[A-Za-z0-9]{2,4}){0,2}$")] = Field(
        default="en", description="The language of everything that the bot says in this campaign."
    )
    typed_dice: bool = Field(default=True, description="Players may roll real dice and type the faces.")
    by_post: bool = Field(
        default=False,
        description="A question, miss or turn waits for its answer: that person is pinged once and listed in /pending.",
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

    def read(self, field: str, typed: str, actor: Actor, language: Language) -> object:
        """Return the value that was typed for a setting. The field's own type has the last word on it."""
        kind, name, english = (
            type(self).model_fields[field].annotation,
            field.replace("_", "-"),
            language.in_english(typed, "word"),
        )
        word = wording(english)
        if kind is bool:
            require(word in _SWITCH, _("{name} is either on or off.", name=name))
            return _SWITCH[word]
        if field == "nudge_after":
            return _days(english.strip().lower())
        if kind is int:
            return whole_number(typed, name, -_MAX_NUMBER, _MAX_NUMBER)
        if kind is str and word in (*_SWITCH, *_NOTHING):
            require(not _SWITCH.get(word), _("{name} takes a few words, or off to clear it.", name=name))
            return ""
        return clean_text(typed, _("The value"), most=MAX_NAME)

    def value(self, field: str) -> Value:
        """Return a setting's value. One of a fixed choice is the game's own word."""
        value = getattr(self, field)
        return Words(value, stamp_of(value)) if isinstance(value, str) else cast("Value", value)

    def shown(self, field: str, names: Mapping[str, str]) -> Wording | int | Length:
        return shown_value(field, getattr(self, field), names)


class SettingChanged(Event):
    """A setting was changed."""

    field: str
    old: Value
    new: Value


def shown_value(field: str, value: Value, languages: Mapping[str, str]) -> Wording | int | Length:
    """Return a setting's value as it would be typed, given the names of the languages."""
    if field == "language":
        return languages.get(str(value), str(value))
    if field == "nudge_after" and isinstance(value, int):
        return plural(value, "{n} day", "{n} days") if value else _("off")
    return (_("on") if value else _("off")) if isinstance(value, bool) else _("none") if value == "" else value


def _days(word: str) -> int:
    """Read a number of days, or 0 for none."""
    if word in (*_NOTHING, "off", "no", "never"):
        return 0
    found = re.fullmatch(r"(\d{1,3}) ?(d|days?|weeks?)?", word)
    if not found:
        raise Refusal(_("nudge-after takes a whole number of days, such as 3, or off."))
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
    setting = pick(name, everything, _("setting"))
    names = table.game.languages.names()
    if setting.id == "language":
        languages = [Item(code, name) for code, name in names.items()]
        value: object = Words(pick(f"#{typed}" if typed in names else typed, languages, _("language")).id)
    else:
        value = old.read(setting.id, typed, table.actor, table.language)
        value = table.stamp(value, public=True) if isinstance(value, str) else value
    try:
        new = old.but(**{setting.id: value})
    except ValidationError as error:
        raise Refusal(
            _("{name} cannot be set to that. {why}", name=setting.name, why=why_invalid(error.errors()[0]))
        ) from None
    require(new != old, _("{name} is already {shown}.", name=setting.name, shown=old.shown(setting.id, names)))
    if old.needs_age_limit != new.needs_age_limit:
        table.mark_adult()
    table.put(new)
    table.tell(SettingChanged(field=setting.id, old=old.value(setting.id), new=new.value(setting.id)))
