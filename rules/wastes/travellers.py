"""Making and editing a Wastes PC, and setting where two of them start."""

from typing import cast

from rules.campaign import Campaign
from rules.common.characters import add_pc, rename, tell_changed
from rules.common.distances import Drift, is_unplayed
from rules.language import Language
from rules.lengths.parsing import parse_length
from rules.log import What
from rules.messages import _
from rules.names import all_named, as_written, is_picked, known_or_new
from rules.people import Person
from rules.questions import Answers, Blank, Choice, Filled, Option, Question
from rules.refusal import Ambiguous, Reading, require
from rules.table import Table
from rules.typed import clean_text
from rules.wastes.hometowns import NEW_HOMETOWN, add_hometown, hometown_name, people_from, redescribe, remove_hometown
from rules.wastes.state import (
    MAX_HOMETOWNS,
    USUAL_DISTANCES,
    Hometown,
    Pace,
    Pair,
    Stat,
    StatChosen,
    Traveller,
    WastesSettings,
    move_hometown,
    move_pair,
)
from rules.wastes.travel import is_here
from rules.words import MAX_NAME

_MAX_QUOTED_NAME = MAX_NAME + 2
_STATS = (
    Option("physical", _("Physical"), _("Physical 2, Social 1: surer with things")),
    Option("social", _("Social"), _("Social 2, Physical 1: surer with people")),
)


def traveller_form(campaign: Campaign, name: str = "", pc: Person | None = None) -> Question:
    """Return the form that makes a PC, or edits one. After their first roll, only the name is theirs to change."""
    named = Blank("name", _("Name"), most=MAX_NAME, public=True, value=pc.name if pc else name)
    if pc and pc.has_rolled:
        return Question(_("Edit your character"), (named,))
    sheet = campaign.get(Traveller, pc.id) if pc else None
    town = campaign.find(Hometown, sheet.hometown) if sheet else None
    fitted = campaign.one(WastesSettings).one_evening
    usual, hint = (
        ("", _("Leave empty to fit the evening"))
        if fitted
        else (campaign.language.say(campaign.one(Pace).distance), "")
    )
    return Question(
        _("Edit your character") if pc else _("Join the Wastes"),
        (
            named,
            Choice("stat", _("Stronger stat"), _STATS, chosen=(sheet.stronger,) if sheet else ()),
            Blank(
                "home",
                _("Hometown"),
                most=_MAX_QUOTED_NAME,
                value=town.name if town else "",
                hint=_("A new one, or one to share"),
                public=True,
            ),
            Blank(
                "about",
                _("About it"),
                required=False,
                value=town.about if town else "",
                hint=_("A village, ruin or oasis"),
            ),
            Blank(
                "far",
                _("How far"),
                required=False,
                value=campaign.language.say(town.distance) if town else usual,
                hint=hint,
            ),
        ),
    )


def join(table: Table, filled: Filled) -> None:
    """Make a PC from the form."""
    answers = traveller_form(table.untracked).read(filled, table)
    pc = add_pc(table, answers.text("name"))
    typed = "".join(filled["home"])
    shared = known_or_new(typed, table.all(Hometown), NEW_HOMETOWN)
    town = _home(table, answers, typed, shared)
    _set_out(table, pc.id, cast("Stat", answers.value("stat")), town, shared=shared is not None)


def join_as(table: Table, name: str, stronger: Stat, hometown: str, about: str) -> None:
    """Make a ready-made PC, asking nothing. They share a Hometown if theirs is on the map, or if the map is full."""
    pc, towns = add_pc(table, name), table.all(Hometown)
    shared = all_named(hometown, towns) or (towns if len(towns) >= MAX_HOMETOWNS else [])
    town = table.use(shared[0]) if shared else add_hometown(table, hometown, about)
    _set_out(table, pc.id, stronger, town, shared=bool(shared))


def _set_out(table: Table, pc: int, stronger: Stat, town: Hometown, *, shared: bool) -> None:
    """Give a new PC their sheet. A new Hometown has been announced, and a shared one is named here."""
    table.put(Traveller(id=pc, stronger=stronger, hometown=town.id))
    if shared:
        tell_changed(table, pc, What.HOMETOWN, "", town.name)


def edit_traveller(table: Table, pc_id: int, filled: Filled) -> None:
    """Change a PC from the form."""
    pc = table.act_for(pc_id)
    require(
        not pc.has_rolled or "stat" not in filled,
        _("{name} has rolled since. Only a GM can change stats now.", name=pc.name),
    )
    answers = traveller_form(table.untracked, pc=pc).read(filled, table)
    rename(table, pc, answers.text("name"))
    if not pc.has_rolled:
        set_stronger(table, pc.id, cast("Stat", answers.value("stat")))
        _edit_home(table, pc.id, answers, "".join(filled["home"]))


def _edit_home(table: Table, pc: int, answers: Answers, typed: str) -> None:
    town, towns = table.find(Hometown, table.get(Traveller, pc).hometown), table.all(Hometown)
    if town is None:
        set_home(table, pc, _home(table, answers, typed, known_or_new(typed, towns, NEW_HOMETOWN)))
        return
    theirs_alone = not table.find(Drift, town.id, 0, 0) and len(people_from(table, town)) == 1
    # A name near that of a Hometown which is theirs alone is its new name.
    choices = [each for each in towns if each != town or not theirs_alone]
    unchanged = answers.text("home") == clean_text(town.name) or all_named(typed, towns) == [town]
    named = town if unchanged else known_or_new(typed, choices, NEW_HOMETOWN)
    if theirs_alone and named in (None, town):
        name = town.name if is_picked(typed) else answers.text("home") if named else as_written(typed)
        town = redescribe(table, town, name, answers.text("about"))
        if answers.text("far") not in ("", table.language.say(town.distance)):
            move_hometown(table, town, parse_length(answers.text("far"), table.language), "set-up")
    elif named == town:
        untouched = _adds_nothing(table.language, answers, town) and (answers.text("about") or not town.about)
        require(
            untouched,
            _("{name} is shared, or has moved in play, so only a GM can change it: /gm hometown.", name=town.name),
        )
    else:
        set_home(table, pc, _home(table, answers, typed, named, town))
        if theirs_alone:
            remove_hometown(table, town)


def _home(table: Table, answers: Answers, typed: str, shared: Hometown | None, old: Hometown | None = None) -> Hometown:
    """Return a new Hometown or the shared one. `old` is the one that the form was filled in with."""
    if shared is None:
        far, fitted = answers.text("far"), table.untracked.one(WastesSettings).one_evening
        chosen = far and (fitted or far not in _usual_distances(table.language))
        require(not is_here(table.language, far), _("A Hometown starts some way off. Give a distance above 0."))
        name = hometown_name(table, as_written(typed))
        return add_hometown(table, name, answers.text("about"), far if chosen else None)
    if not (is_picked(typed) or _adds_nothing(table.language, answers, shared, old)):
        raise Ambiguous(
            _(
                "{name} is already on the map, {distance} away. Sharing it leaves out the distance and "
                "description that you gave. For a Hometown of your own, try again with another name.",
                name=shared.name,
                distance=shared.distance,
            ),
            typed,
            [Reading(_("Share {name} as it is", name=shared.name), f"#{shared.id}")],
        )
    return table.use(shared)


def _usual_distances(language: Language) -> list[str]:
    return [language.say(parse_length(each)) for each in USUAL_DISTANCES]


def _adds_nothing(language: Language, answers: Answers, *towns: Hometown | None) -> bool:
    """Whether the description and distance are blank, or only repeat these Hometowns'. None stands for a new form."""
    abouts = [clean_text(language.text(town.about)) for town in towns if town]
    distances = [
        each for town in towns for each in ([language.say(town.distance)] if town else _usual_distances(language))
    ]
    return answers.text("about") in ("", *abouts) and answers.text("far") in ("", *distances)


def set_stronger(table: Table, pc: int, stat: Stat) -> None:
    """Say which of a PC's stats is the 2."""
    if (sheet := table.get(Traveller, pc)).stronger != stat:
        table.put(sheet.but(stronger=stat))
        table.tell(StatChosen(pc=pc, stronger=stat, set_up=is_unplayed(table.untracked, pc)))


def set_home(table: Table, pc: int, town: Hometown) -> None:
    """Say where a PC is from."""
    if (sheet := table.get(Traveller, pc)).hometown != town.id:
        table.put(sheet.but(hometown=town.id))
        old = table.find(Hometown, sheet.hometown)
        tell_changed(table, pc, What.HOMETOWN, old.name if old else "", town.name)


def set_starting_distance(table: Table, pc: int, other_id: int, distance: int) -> None:
    """Set where two PCs start. Either player may, once, before it has changed in play."""
    person, other = table.act_for(pc), table.get(Person, other_id)
    require(other.id != pc and not other.npc, _("A starting distance is with another PC."))
    require(1 <= distance <= 4, _("PCs start from 1 to 4 apart."))
    require(
        table.find(Pair, *sorted((pc, other_id))) is None,
        _(
            "The distance between {name} and {other} is already set. A GM can change it with /gm distance.",
            name=person.name,
            other=other.name,
        ),
    )
    move_pair(table, pc, other_id, distance, "set-up")
