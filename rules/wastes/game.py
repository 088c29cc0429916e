"""The Wastes, as the shared rules see it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import cast

from rules.campaign import Campaign
from rules.common.characters import give_want, unused_names
from rules.common.corrections import MAX_CORRECTED, repick, retype
from rules.common.distances import Drift, cause_of_edit
from rules.common.own_sparks import import_sparks
from rules.game import Game, Subject
from rules.language import Languages
from rules.messages import _
from rules.names import all_named
from rules.packs.reading import Pack, read_pack
from rules.people import Person, close_to
from rules.props import in_play
from rules.questions import Answers, Blank, Edit, Question
from rules.refusal import require
from rules.sparks import Spark
from rules.spelling import fold
from rules.table import Rule, Table
from rules.typed import whole_number
from rules.wastes.ending import offer_ending
from rules.wastes.evening import fit_to_the_table
from rules.wastes.hometowns import clear_erased, people_from, redescribe, remove_hometown
from rules.wastes.leads import SPARK_SOURCES, leads
from rules.wastes.places import Place
from rules.wastes.placing import new_place
from rules.wastes.roll import SpaceRoll
from rules.wastes.rulebook import WastesRulebook
from rules.wastes.state import (
    MAX_HOMETOWNS,
    NPCS_START_AT,
    PCS_START_AT,
    Hometown,
    Pace,
    Pair,
    Stat,
    Stranger,
    StrangerPlaced,
    Traveller,
    WastesSettings,
    move_pair,
    pair_key,
)
from rules.wastes.stragglers import Straggler
from rules.wastes.travellers import join_as, set_home, set_stronger
from rules.words import MAX_NAME


class Wastes(Game):
    """People create physical and social space, and pay for precision by drifting from their homes and each other."""

    id = "wastes"
    title = _("The Wastes")
    settings = WastesSettings
    measures_npcs = True
    sources = SPARK_SOURCES
    rulebook: WastesRulebook
    leads = staticmethod(leads)

    def __init__(self, rulebook: WastesRulebook, sparks: Mapping[str, Spark], languages: Languages) -> None:
        self.rulebook, self.sparks, self.languages = rulebook, sparks, languages

    def read_pack(self, content: bytes) -> Rule:
        return partial(import_sparks, pack=read_pack(content, Pack))

    new_place = staticmethod(new_place)

    def after_erasure(self, table: Table) -> None:
        clear_erased(table)

    def join_ready_made(self, table: Table, name: str) -> None:
        free = unused_names(table, (each.name for each in self.rulebook.ready_made), needed=not name)
        options = (each for each in self.rulebook.ready_made if name or each.name in free)
        made = min(options, key=lambda each: bool(all_named(table.language.text(each.hometown), table.all(Hometown))))
        join_as(table, name or made.name, made.stronger, table.language.text(made.hometown), made.about)
        give_want(table, made.wants)

    def meet_npc(self, table: Table, npc: Person, distance: int | None) -> None:
        close = close_to(table, npc.id)
        _place(npc.id, table, str(NPCS_START_AT if distance is None or close else distance))
        for pc in close:
            near = whole_number(
                str(PCS_START_AT if distance is None else distance), _("A social distance"), 1, MAX_CORRECTED
            )
            move_pair(table, pc, npc.id, near, "set-up")

    def set_distance(self, table: Table, who: Person, other: Person, value: int) -> None:
        value = whole_number(str(value), _("A social distance"), 1, MAX_CORRECTED)
        move_pair(table, who.id, other.id, value, cause_of_edit(table, pair_key(who.id, other.id)))

    def places(self, campaign: Campaign) -> list[Subject]:
        towns = [
            Subject(town.id, town.name, town.hint, tuple(sheet.id for sheet in people_from(campaign, town)))
            for town in campaign.all(Hometown)
        ]
        return [*towns, *(Subject(each.id, each.name, each.hint) for each in in_play(campaign, Place))]

    def tidy(self, table: Table) -> None:
        fit_to_the_table(table)
        offer_ending(table)

    def corrections(self, campaign: Campaign, person: Person | None) -> list[Edit]:
        if person is None:
            return list(_hometown_corrections(campaign))
        if person.npc:
            start = str(campaign.get(Stranger, person.id).distance)
            return [retype("start", _("Starting distance to PCs"), start, partial(_place, person.id))]
        sheet = campaign.get(Traveller, person.id)
        stats = {"physical": _("Physical"), "social": _("Social")}
        towns = {str(town.id): town.name for town in campaign.all(Hometown)}
        return [
            repick("stat", _("Stronger stat"), stats, sheet.stronger, partial(_restat, sheet.id)),
            repick("home", _("Hometown"), towns, str(sheet.hometown), partial(_rehome, sheet.id)),
        ]

    def check(self, campaign: Campaign) -> None:
        towns, people = campaign.all(Hometown), campaign.all(Person)
        require(len(towns) <= MAX_HOMETOWNS, _("There are more than {most} Hometowns.", most=MAX_HOMETOWNS))
        require(len({fold(town.name) for town in towns}) == len(towns), _("Two Hometowns have the same name."))
        require(
            all(each.distance.amount for each in campaign.all(Straggler)), _("Someone is apart at no distance at all.")
        )
        require(
            all(each.distance.amount or not each.hidden for each in in_play(campaign, Place)),
            _("The party is nowhere known."),
        )
        require(campaign.one(WastesSettings).ending_distance.amount, _("The ending is at no distance at all."))
        require(campaign.one(Pace).distance.amount, _("Hometowns start at no distance at all."))
        sheets, strangers = ({each.id for each in campaign.all(kind)} for kind in (Traveller, Stranger))
        require(sheets == {each.id for each in people if not each.npc}, _("The PCs and their sheets do not match."))
        require(strangers == {each.id for each in people if each.npc}, _("An NPC has no starting distance."))
        for sheet in campaign.all(Traveller):
            on_the_map = not sheet.hometown or campaign.find(Hometown, sheet.hometown)
            require(on_the_map, _("A PC is from a Hometown that is not on the map."))
        require(
            all(0 < pair.first < pair.second for pair in campaign.all(Pair)), _("A pair is not two people in order.")
        )
        for roll in campaign.all(SpaceRoll):
            _check_roll(roll)


def _check_roll(roll: SpaceRoll) -> None:
    require(roll.stat_used <= roll.full_stat, _("An open roll uses more stat than it has."))
    require(roll.stat_used + len(roll.payments) <= abs(roll.raw), _("An open roll is paid past 0."))
    require(
        not roll.payments or roll.stat_used == roll.full_stat, _("An open roll is paid for before its stat is used.")
    )
    aim = roll.aim
    require(
        not (aim.length if aim.stat == "social" else aim.amount), _("An open roll has an amount of the other kind.")
    )
    require(not aim.amount or len(aim.people) == 2, _("An open roll makes social space between fewer than two people."))


def _place(npc: int, table: Table, typed: str) -> None:
    old, new = table.find(Stranger, npc), whole_number(typed, _("A social distance"), 1, MAX_CORRECTED)
    if old and old.distance != new:
        for key in (pair_key(npc, pc.id) for pc in table.all(Person) if not pc.npc):
            untouched = not (table.find(Pair, key.one, key.other) or table.find(Drift, *key))
            if untouched and cause_of_edit(table, key) == "correction":
                table.put(Drift(one=key.one, other=key.other, start=old.distance))
    table.put(Stranger(id=npc, distance=new))
    table.tell(StrangerPlaced(npc=npc, old=old.distance if old else 0, new=new))


def _restat(pc: int, table: Table, stat: str) -> None:
    set_stronger(table, pc, cast("Stat", stat))


def _rehome(pc: int, table: Table, town: str) -> None:
    set_home(table, pc, table.get(Hometown, int(town)))


def _hometown_corrections(campaign: Campaign) -> Iterator[Edit]:
    for town in campaign.all(Hometown):
        name = Blank("name", _("Name"), most=MAX_NAME, public=True, value=town.name)
        question = Question(
            _("Hometown: {name}", name=town.name), (name, Blank("about", _("About it"), False, value=town.about))
        )
        yield Edit(f"town{town.id}", question, partial(_redescribe, town))
        yield Edit(
            f"raze{town.id}", Question(_("Remove the Hometown {name}", name=town.name), ()), partial(_remove, town)
        )


def _redescribe(town: Hometown, table: Table, answers: Answers) -> None:
    redescribe(table, town, answers.text("name"), answers.text("about"))


def _remove(town: Hometown, table: Table, _: Answers) -> None:
    remove_hometown(table, town)
