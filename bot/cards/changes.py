"""A `Changed` event as a sentence. Only a number is shown as `old → new`."""

from bot.cards.kit.text import bold, plain, quoted, who
from rules.campaign import Campaign
from rules.log import Changed, What

_FREE_TEXT = {What.DESCRIPTION, What.LAST_LINE, What.DEEP_WORK}
_PAUSED = {
    "paused, since nobody played": "The schedule is paused, since nobody has played.",
    "paused, since its channel is out of reach": "The schedule is paused, since I cannot post in its channel.",
    "paused, since its event is gone": "The schedule is paused, since its server event is gone.",
}
"""By the keys that the schedule stores."""


def changed(view: Campaign, event: Changed, label: str) -> str:
    """Return what changed. `label` names the value, where it has no sentence of its own."""
    show = quoted if event.what in _FREE_TEXT else plain
    old, new = (", ".join(show(part) for part in parts if part) for parts in (event.old, event.new))
    if not event.person:
        return _of_the_campaign(event, label, old, new)
    person = who(view, event.person)
    match event.what:
        case What.NAME:
            return f"**{old}** is now called **{new}**."
        case What.NEXT_ROLE | What.NEXT_SPECIALTY if new:
            return f"{person}’s {label} will be {new}."
        case What.NEXT_ROLE:
            return f"{person} will not become {old} after all."
    if not new:
        return f"{person} no longer has the {label} {old}."
    verb = "are" if event.what in (What.PRONOUNS, What.STATS, What.LOOKS, What.SPECIALTY_DETAILS) else "is"
    return (
        f"{person}’s {label} {verb} now {new}, in place of {old}." if old else f"{person}’s {label} {verb} now {new}."
    )


def _of_the_campaign(event: Changed, label: str, old: str, new: str) -> str:
    match event.what:
        case What.CAMPAIGN_NAME:
            return f"The campaign **{old}** is now called **{new}**."
        case What.HOMETOWN_NAME:
            return f"**{old}** is now called **{new}**."
        case What.HOMETOWN_DESCRIPTION if new:
            return f"A Hometown has a new description: “{new}”"
        case What.HOMETOWN_DESCRIPTION:
            return f"A Hometown loses its description: “{old}”"
        case What.SESSION_NUMBER:
            return f"The session’s number: {old} → {new}"
        case What.ENDING:
            return "The ending is taken back, and play goes on."
        case What.NEXT_START if event.new == ("skipped",):
            return "The next automatic start will be skipped."
        case What.NEXT_START:
            return "The next automatic start will go ahead after all."
        case What.SCHEDULE:
            return _of_the_schedule(event, new)
    if old[:1].isdecimal() and new[:1].isdecimal():
        return f"{bold(label)}: {old} → {new}"
    return f"{bold(label)} is now {new}." if new else f"{bold(label)} is no longer set."


def _of_the_schedule(event: Changed, new: str) -> str:
    match event.old, event.new:
        case _, ():
            return "Sessions no longer start by themselves."
        case _, ("running",):
            return "The schedule is running again."
        case ("running",), (why,):
            return _PAUSED.get(why, "The schedule is paused.")
    return f"The schedule is now: {new}."
