"""Where the party is. The map has no bearings, so a journey changes only the distances that the GM says it does."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from rules.campaign import Campaign
from rules.common.props import require_revealed
from rules.common.sessions import require_in_play
from rules.language import Language
from rules.lengths.length import Length
from rules.lengths.parsing import parse_change, parse_length
from rules.log import Event
from rules.messages import _
from rules.questions import Answers, Blank, Choice, Edit, Option, Question
from rules.refusal import Stale, require
from rules.secrets import for_reader
from rules.spelling import wording
from rules.table import Table
from rules.typed import clean_text
from rules.values import Id, PropId
from rules.wastes.places import Place, move_site, sites
from rules.wastes.state import Hometown, Pace, Site
from rules.words import Name

HERE = ("here", "0")


class Travelled(Event):
    """The party walked."""

    repeats = True
    hometown: Id = 0
    place: PropId = 0
    name: Name
    how: Literal["arrive", "toward", "away", "leave"]
    length: Length


def read_distance(language: Language, typed: str, now: Length) -> tuple[Length, bool]:
    """Read a distance, a change to the one that there is `now`, or "here". Also return whether that is a journey."""
    text = clean_text(typed, _("The distance"))
    if is_here(language, text):
        return now.times(0), True
    sign, length = parse_change(typed, language)
    return (changed_by(now, length, nearer=sign < 0), True) if sign else (length, not now.amount)


def first_distance(campaign: Campaign, typed: str) -> Length:
    """Read the distance of somewhere new."""
    text = clean_text(typed, _("The distance"))
    if is_here(campaign.language, text):
        return campaign.one(Pace).distance.times(0)
    sign, length = parse_change(typed, campaign.language)
    require(not sign, _("That is new, so there is no distance to change yet. Leave out the sign."))
    return length


def is_here(language: Language, typed: str) -> bool:
    """Whether a distance is "here", or 0 of any unit."""
    return wording(language.in_english(typed, "word")) in HERE or re.fullmatch(r"0+\s*[^\W\d]+", typed) is not None


def changed_by(now: Length, change: Length, *, nearer: bool) -> Length:
    """Return a distance after a walk toward it or away from it."""
    if not nearer:
        return now.plus(change) if now.amount else change
    require(now.amount, _("The party is there already."))
    require(
        change.metres <= now.metres,
        _("That is only {now} away, so it cannot come {change} nearer.", now=now, change=change),
    )
    return now.times(1 - change.metres / now.metres)


def travel(table: Table, site: Site, to: Length, farther_from: Sequence[int] = ()) -> None:
    """Walk until a site is at a new distance. Wherever the party stood is left as far off as they went."""
    table.require_narrator()
    require_in_play(table)
    require(
        to.metres != site.distance.metres,
        _("The party is there already.") if not to.amount else _("It is that far already."),
    )
    longer = max(to, site.distance, key=lambda each: each.metres)
    walked = longer.times(abs(to.metres - site.distance.metres) / longer.metres)
    how = "arrive" if not to.amount else "leave" if not site.distance.amount else "away" if longer is to else "toward"
    ids = {"place": require_revealed(site).id} if isinstance(site, Place) else {"hometown": site.id}
    table.tell(Travelled.model_validate({**ids, "name": site.name, "how": how, "length": walked}))
    others = [
        each for each in sites(table) if each.id != site.id and (each.id in farther_from or not each.distance.amount)
    ]
    for each, distance in [(site, to), *((each, changed_by(each.distance, walked, nearer=False)) for each in others)]:
        move_site(table, table.use(each), distance, "travel")


def journey(table: Table, site_id: int, *, all_the_way: bool) -> Edit:
    """Return the form for going to a site, or for walking toward it or away. It may have nothing to ask."""
    table.require_narrator()
    view = for_reader(table, table.actor.user)
    if (site := next((each for each in sites(view) if each.id == site_id), None)) is None:
        raise Stale(_("That is no longer on the map."))
    require(site.distance.amount or not all_the_way, _("The party is there already."))
    parts: list[Choice | Blank] = []
    if not all_the_way:
        ways = (Option("toward", _("Toward it")), Option("away", _("Away from it")))
        parts += [Choice("way", _("Which way?"), ways, chosen=("toward",))] if site.distance.amount else []
        parts.append(Blank("far", _("How far?"), value=view.language.say(usual_walk(view))))
    towns = [each for each in view.all(Hometown) if each.id != site.id and each.distance.amount]
    if options := tuple(Option(str(each.id), each.name, each.distance.message) for each in towns):
        parts.append(Choice("farther", _("Does that take them farther from home?"), options, 0, len(options)))

    def apply(table: Table, answers: Answers) -> None:
        now = site.distance
        walk = now if all_the_way else parse_length(answers.text("far"), table.language)
        to = changed_by(now, walk, nearer=all_the_way or answers.value("way") == "toward")
        travel(table, table.get(type(site), site.id), to, [int(each) for each in answers.values("farther")])

    title = (
        _("Go to {name}", name=site.name)
        if all_the_way
        else _("Walk, by {name}", name=site.name)
        if site.distance.amount
        else _("Leave {name}", name=site.name)
    )
    note = _("Each Hometown that you pick ends as much farther off as the party walks.") if options else ""
    return Edit("journey", Question(title, tuple(parts), note), apply)


def usual_walk(campaign: Campaign, amount: int = 0) -> Length:
    """Return a short journey, in the table's unit."""
    return Length(amount=Fraction(amount or 10), unit="km" if campaign.one(Pace).is_metric else "mile")
