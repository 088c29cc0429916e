"""Dealing sparks. It changes nothing in the story, and only notes which have been seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2s

from rules.campaign import Campaign, Record
from rules.common.clocks import Clock
from rules.common.rolls import Settlement
from rules.common.sessions import require_playable
from rules.common.story import Passage
from rules.language import ENGLISH, Language
from rules.log import Entry
from rules.messages import _
from rules.names import all_named
from rules.people import Person, living_npcs, living_pcs
from rules.props import Prop, in_play
from rules.refusal import Stale, require
from rules.secrets import for_players
from rules.settings import settings_of
from rules.sparks import HOLE, Kind, Lead, OwnSpark, Source, Spark
from rules.table import Table
from rules.words import is_erased, is_withheld

COMMON_SOURCES = {
    "pc": Source("Any PC", ("pc",)),
    "npc": Source("An NPC, who is `other`", ("pc", "other")),
    "clock": Source("A clock that is nearly full", ("pc", "clock")),
}
NAMED = ("opening", "person", "place", "close")


class Dealt(Record):
    """The sparks that have been dealt since their kind last ran out."""

    kind = "dealt"
    undoable = False
    secret = True
    keys: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Deal:
    """A spark, and what fills its holes."""

    key: str
    spark: Spark
    lead: Lead
    pc_name: str = ""
    language: Language = ENGLISH

    @property
    def text(self) -> str:
        names = {"pc": self.pc_name, **self.lead.names}
        return HOLE.sub(lambda hole: self.language.say(names.get(hole[1], "")), self.language.text(self.spark.text))

    @property
    def name(self) -> str:
        return str(self.language.text(self.spark.name))

    @property
    def is_stale(self) -> bool:
        return self.lead.source != self.spark.uses

    @property
    def is_ours(self) -> bool:
        return not self.key.isdecimal()


def deck(campaign: Campaign) -> dict[str, Spark]:
    """Return the game's sparks and the table's own, by key."""
    return {**campaign.game.sparks, **{str(each.id): each.spark for each in campaign.all(OwnSpark)}}


def leads(campaign: Campaign) -> Iterator[Lead]:
    """Yield all that sparks can be built from. No private words are among it, and secrets only where there is a GM."""
    view = for_players(campaign)
    secrets = view if settings_of(campaign).no_gm else campaign
    yield Lead()
    for pc in (each for each in living_pcs(view) if each.status == "active"):
        yield Lead("pc", pc.id)
        for npc in living_npcs(secrets)[-6:]:
            yield Lead("npc", pc.id, npc.id, {"other": npc.name}, secret=npc.hidden)
        for clock in in_play(secrets, Clock):
            if not clock.full and clock.filled * 3 >= clock.segments * 2:
                yield Lead("clock", pc.id, clock.id, {"clock": clock.name}, secret=clock.hidden)
        for lead in campaign.game.leads(view, secrets, pc):
            if not (lead.recalls and (is_withheld(lead.recalls.text) or is_erased(lead.recalls.text))):
                yield lead


def require_dealer(table: Table) -> None:
    """Refuse unless the actor may be dealt a spark, or use one, now."""
    table.require_narrator()
    require_playable(table)


def deal(table: Table, kind: Kind, lately: Sequence[Entry] = ()) -> Deal:
    """Deal a spark that has not been seen, about the PC who has had least to do `lately` if it can be."""
    require_dealer(table)
    now, seen, busy = table.untracked, table.one(Dealt).keys, _turns_taken(lately)

    def shuffled(*what: object) -> bytes:
        return blake2s(repr((table.now, len(seen), what)).encode()).digest()

    found = sorted(leads(now), key=lambda each: (busy[each.pc], shuffled(each.pc), shuffled(each.item)))
    best = {lead.source: lead for lead in reversed(found)}
    quietest = best.get("pc", Lead()).pc
    of_the_kind = {key: spark for key, spark in deck(now).items() if spark.kind == kind}
    playable = [key for key, spark in of_the_kind.items() if spark.uses in best and not _is_in_play(now, spark)]
    require(playable, _("Every spark of that kind is in play already."))
    fresh = [key for key in playable if key not in seen]
    if not fresh:
        last = [key for key in seen if key in of_the_kind][-1:]
        seen, fresh = tuple(key for key in seen if key not in of_the_kind), [key for key in playable if key not in last]
    key = min(
        fresh or playable, key=lambda each: (best[of_the_kind[each].uses].pc not in (0, quietest), shuffled(each))
    )
    table.put(Dealt(keys=(*seen, key)))
    return _filled(now, key, best[of_the_kind[key].uses])


def dealt_before(campaign: Campaign, key: str, pc: int, item: int) -> Deal:
    """Return a spark as it was dealt or, if what it was built from has changed, with its holes empty."""
    if (spark := deck(campaign).get(key)) is None:
        raise Stale(_("That spark has been removed."))
    found = (each for each in leads(campaign) if (each.source, each.pc, each.item) == (spark.uses, pc, item))
    return _filled(campaign, key, next(found, Lead()))


def _filled(campaign: Campaign, key: str, lead: Lead) -> Deal:
    return Deal(
        key, deck(campaign)[key], lead, campaign.get(Person, lead.pc).name if lead.pc else "", campaign.language
    )


def _is_in_play(campaign: Campaign, spark: Spark) -> bool:
    if spark.kind not in ("person", "close", "place"):
        return False
    view, name = for_players(campaign), campaign.language.text(spark.name)
    return bool(all_named(name, view.all(Person)) or all_named(name, view.all(Prop)))


def _turns_taken(entries: Sequence[Entry]) -> Counter[int]:
    events = [event for entry in entries if not entry.undone for event in entry.events]
    rolled = (event.roll.pc for event in events if isinstance(event, Settlement))
    return Counter([*rolled, *(event.speaker for event in events if isinstance(event, Passage) and event.speaker)])
