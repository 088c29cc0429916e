"""The Haunted Everyday, as the shared rules see it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from rules.campaign import Campaign
from rules.common.characters import give_want, unused_names
from rules.common.distances import DistanceKey, cause_of_edit
from rules.common.prompts import Prompt, gather
from rules.common.sessions import TimeJumped
from rules.game import Game, Recollection
from rules.haunted.arrival import arrive, use_every_pc
from rules.haunted.builds import check_build, clash
from rules.haunted.catching_up import welcome_back
from rules.haunted.children import (
    Child,
    MarkedAsChild,
    cancel_forbidden,
    forbidden,
    implies_child,
    mark_child,
    mark_if_implied,
)
from rules.haunted.corrections import corrections
from rules.haunted.distances import (
    DistanceStruck,
    Gap,
    StrikeDistance,
    WriteDistance,
    ask_about,
    gain_distance,
    gap_between,
    holds_with,
    lower_count,
    ways,
)
from rules.haunted.effects import choices, consequences  # noqa: F401 - They register how effects are played.
from rules.haunted.effects.playing import Asked, Call
from rules.haunted.homebrew.checks import check_homebrew
from rules.haunted.homebrew.importing import import_pack
from rules.haunted.homebrew.reading import HauntedPack
from rules.haunted.homebrew.records import Homebrew
from rules.haunted.homebrew.saving import retire_erased
from rules.haunted.homebrew.writing import keyed
from rules.haunted.leads import SPARK_SOURCES, leads
from rules.haunted.lists import TableList, check_list, clear_erased_items
from rules.haunted.moves import Consent, Resume, lapse_requests
from rules.haunted.roll import MoveRoll
from rules.haunted.rulebook import STATS, HauntedRulebook
from rules.haunted.sheet import Build, HauntedSettings, Sheet, Wound, rulebook_of
from rules.haunted.sheet_events import ConditionMet, DeepWorkSet
from rules.haunted.upkeep import rewordings, upkeep
from rules.language import Languages
from rules.log import Entry, Event
from rules.messages import _
from rules.packs.reading import read_pack
from rules.people import Closeness, Person, living_pcs
from rules.questions import Edit
from rules.refusal import require
from rules.sparks import Spark
from rules.table import SCHEDULER, Rule, Table
from rules.typed import whole_number
from rules.values import Model
from rules.words import ours

MAX_SET_COUNT = 100
SPANS = (ours("days"), ours("weeks"), ours("months"), ours("years"))


class Haunted(Game):
    """People try to close the Distances between them while time keeps adding more."""

    id = "haunted"
    title = _("The Haunted Everyday")
    settings = HauntedSettings
    jumps_in_time = True
    sources = SPARK_SOURCES
    rulebook: HauntedRulebook
    leads = staticmethod(leads)

    def __init__(self, rulebook: HauntedRulebook, sparks: Mapping[str, Spark], languages: Languages) -> None:
        self.rulebook, self.sparks, self.languages = rulebook, sparks, languages

    def read_pack(self, content: bytes) -> Rule:
        return partial(import_pack, pack=read_pack(content, HauntedPack))

    def homebrew(self, view: Campaign) -> Mapping[str, Mapping[str, Model]]:
        return keyed(rulebook_of(view))

    def after_erasure(self, table: Table) -> None:
        clear_erased_items(table)
        retire_erased(table)

    def join_ready_made(self, table: Table, name: str) -> None:
        """Take the ready-made PC, and for them the Role, that repeats least of what is at the table."""
        made, builds = self.rulebook.ready_made, [table.untracked.get(Sheet, pc.id).build for pc in living_pcs(table)]
        held = Counter(part for build in builds for part in (build.role, build.specialty))
        free = unused_names(table, (each.name for each in made), needed=not name)
        roles = dict.fromkeys(each.role for each in made)
        options = [(each, role) for each in made if name or each.name in free for role in (each.role, *roles)]
        options = [(each, role) for each, role in options if not clash(self.rulebook, role, each.specialty)]
        chosen, role = min(options, key=lambda each: (held[each[1]], held[each[0].specialty]))
        build = Build(**{field: value for field, value in chosen.but(role=role) if field in Build.model_fields})
        arrive(table, name or chosen.name, build)
        give_want(table, chosen.wants)

    def meet_npc(self, table: Table, npc: Person, distance: int | None) -> None:
        require(
            distance is None, _("In the Haunted Everyday, an NPC has no number. Leave out distance, or use close-to.")
        )

    def bring_close(self, table: Table, npc: Person, pc: Person) -> None:
        gain_distance(table, pc.id, npc.id, cause="set-up")

    def set_distance(self, table: Table, who: Person, other: Person, value: int) -> None:
        require(holds_with(table, who.id, other.id), _("Only PCs hold Distances, and only with PCs and close NPCs."))
        now = gap_between(table, who.id, other.id).count
        change = whole_number(str(value), _("The number of Distances"), 0, max(MAX_SET_COUNT, now)) - now
        require(change, _("{name} already holds {now} with {other}.", name=who.name, now=now, other=other.name))
        cause = cause_of_edit(table, DistanceKey(0, who.id, other.id))
        (gain_distance if change > 0 else lower_count)(table, who.id, other.id, abs(change), cause=cause)

    def time_jump(self, table: Table, span: str) -> None:
        span = span or table.one(HauntedSettings).usual_jump
        while not span and table.actor == SCHEDULER:
            span = dict(enumerate(SPANS, 1)).get(table.roll_die(), "")
        table.tell(TimeJumped(span=span))
        lapse_requests(table)
        use_every_pc(table)
        for way in ways(table):
            gain_distance(table, *way, cause="time-jump")
        gather(table, table.card)

    def welcome_back(self, table: Table, pc: Person) -> None:
        welcome_back(table, pc.id)

    def revive(self, table: Table, pc: Person) -> None:
        use_every_pc(table)
        for way in (each for each in ways(table) if pc.id in each):
            if gap := table.find(Gap, *way):
                ask_about(table, gap)
            else:
                gain_distance(table, *way, cause="set-up")

    def recollect(self, event: Event) -> Recollection | None:
        match event:
            case DistanceStruck() if event.sentence:
                return Recollection(what="struck", pc=event.holder, about=event.about, words=event.sentence)
            case DeepWorkSet(work=work):
                return Recollection(what="begun", pc=work.pc, words=work.aim)
            case ConditionMet(left=0):
                return Recollection(what="finished", pc=event.pc, words=event.aim)
        return None

    def tidy(self, table: Table) -> None:
        cancel_forbidden(table)

    def check_wording(self, campaign: Campaign) -> None:
        check_homebrew(campaign)

    def adopt(self, table: Table) -> None:
        self.check_wording(table.untracked)
        for sheet in table.all(Sheet):
            check_build(rulebook_of(table), sheet.build)
            mark_if_implied(table, sheet.id, sheet.build)

    def adopt_log(self, table: Table, log: Iterable[Entry]) -> None:
        """Mark whoever was ever marked as a child, or had a child's Role or look, even in an action that was undone."""
        rulebook = rulebook_of(table)
        for event in (event for entry in log for event in entry.events):
            builds = (each for each in vars(event).values() if isinstance(each, Build))
            if isinstance(event, MarkedAsChild) or any(implies_child(rulebook, build) for build in builds):
                mark_child(table, *event.people)

    def upkeep(self, campaign: Campaign, pc: Person) -> list[Edit]:
        return [] if pc.npc or not pc.living else [*upkeep(campaign, pc), *rewordings(campaign, pc.id)]

    def corrections(self, campaign: Campaign, person: Person | None) -> list[Edit]:
        return list(corrections(campaign, person)) if person and not person.npc else []

    def check(self, campaign: Campaign) -> None:
        pcs = {person.id for person in campaign.all(Person) if not person.npc}
        require({sheet.id for sheet in campaign.all(Sheet)} == pcs, _("The PCs and their sheets do not match."))
        rulebook = rulebook_of(campaign)
        for sheet in campaign.all(Sheet):
            check_build(rulebook, sheet.build)
            require(
                campaign.find(Child, sheet.id) or not implies_child(rulebook, sheet.build), _("A child is unmarked.")
            )
        require(all(each.move in rulebook.moves for each in campaign.all(Wound)), _("A wound is to an unknown move."))
        for pasted in campaign.all(TableList):
            require(pasted.list_id in rulebook.lists, _("A pasted list is for no move."))
            check_list(rulebook.lists[pasted.list_id], pasted.items)
        for each in (*campaign.all(MoveRoll), *campaign.all(Prompt)):
            if isinstance(each, MoveRoll | Asked | Resume | Consent):
                _check_call(campaign, each.pc, each.call)
        require(not forbidden(campaign), _("An unfinished move involves a child, lacks consent, or is turned off."))
        _check_gaps(campaign, pcs)


def _check_call(campaign: Campaign, pc: int, call: Call) -> None:
    move, wording = rulebook_of(campaign).moves.get(call.move), campaign.find(Homebrew, call.version)
    known = (move or not call.move) and (not call.version or (wording and wording.entry.id == call.move))
    require(call.pc == pc and known, _("A roll or a prompt is for an unknown move."))
    require(call.stat in STATS or (move and not call.stat), _("A roll is on an unknown stat."))
    require(call.adult == bool(move and move.adult), _("A roll or a prompt is wrongly marked as to its age limit."))


def _check_gaps(campaign: Campaign, pcs: set[int]) -> None:
    living = set(ways(campaign))
    to_write = {(each.pc, each.about, each.id) for each in campaign.all(WriteDistance)}
    to_strike = Counter((each.pc, each.about) for each in campaign.all(StrikeDistance))
    gaps = campaign.all(Gap)
    for gap in gaps:
        between_pcs = gap.people <= pcs and len(gap.people) == 2
        require(between_pcs or campaign.find(Closeness, *gap.key), _("A Distance is not between two PCs."))
        require(
            gap.count > 0 or not (gap.distances or gap.strikes_owed), _("More strikes are owed than can be chosen.")
        )
        require(len({each.id for each in gap.distances}) == len(gap.distances), _("Two Distances have the same id."))
    in_play = [gap for gap in gaps if gap.key in living]
    paired = {gap.key for gap in in_play} == living
    require(paired, _("Two living PCs have no record of the Distances between them."))
    unwritten = {(*gap.key, each.id) for gap in in_play for each in gap.unwritten}
    require(to_write == unwritten, _("The unwritten Distances and their prompts do not match."))
    owed = {gap.key: gap.strikes_owed for gap in in_play if gap.strikes_owed}
    require(owed == dict(to_strike), _("The strikes owed and their prompts do not match."))
