"""What is true of every campaign, whatever was played. Checked after an undo and before an import."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rules.campaign import Address, Campaign, Counters, Cover, Numbered, Record, Session
from rules.common.own_sparks import check_sparks
from rules.common.pictures import check_pictures
from rules.common.prompts import Prompt
from rules.common.props import check_props
from rules.common.rolls import OpenRoll
from rules.log import Entry
from rules.messages import _
from rules.people import MAX_NPCS, MAX_PCS, STANDINGS, Closeness, Person, living_npcs, living_pcs
from rules.refusal import Refusal, require
from rules.spelling import fold
from rules.typed import clean_name
from rules.values import Model
from rules.words import texts_in

MAX_PEOPLE_EVER = 5000
_EARLY_STAMP = _("A text has a stamp not yet given.")


def check(campaign: Campaign, changed: Collection[Address] | None = None) -> None:
    """Refuse a campaign whose state breaks the rules, naming the first thing wrong.

    Given what has `changed` since it was sound, the other records are checked only against those.
    """
    require(campaign.find(Cover), _("The campaign has no name or GMs."))
    people, last_id = {person.id: person for person in campaign.all(Person)}, campaign.one(Counters).id
    require(0 not in people, _("Someone has the id 0, which means nobody."))
    fresh = list(campaign) if changed is None else _found(campaign, changed)
    suspects = list(campaign) if any(kind == Person.kind for kind, _key in changed or ()) else fresh
    for record in suspects:
        dangling = record.undoable and not record.people <= people.keys()
        require(not dangling, _("A {kind} is about someone who is not in the campaign.", kind=record.kind))
        require(
            not isinstance(record, Numbered) or record.id <= last_id,
            _("A {kind} has an id not yet given.", kind=record.kind),
        )
    _check_people(campaign)
    check_props(campaign)
    check_sparks(campaign)
    campaign.game.check(campaign)
    check_pictures(campaign)
    _check_unfinished(campaign, people, [each for each in suspects if isinstance(each, Prompt)])
    _check_questions(campaign, [each for each in fresh if isinstance(each, Prompt)])


def _found(campaign: Campaign, addresses: Collection[Address]) -> list[Record]:
    return [record for kind, key in addresses if (record := campaign.records.get(kind, {}).get(key))]


def check_with_log(campaign: Campaign, log: Sequence[Entry]) -> None:
    """Refuse what play cannot get wrong, but a file can: counters that lag behind, and names that cannot be typed."""
    counters, people = campaign.one(Counters), campaign.all(Person)
    require(
        len(people) <= MAX_PEOPLE_EVER, _("There are more than {most} people, counting the gone.", most=MAX_PEOPLE_EVER)
    )
    started = campaign.one(Session).started_at
    require(not started or 1970 <= started.year < 9000, _("The session began at an impossible time."))
    for record in campaign:
        require(
            max(_ids_in(record), default=0) <= counters.id, _("A {kind} has an id not yet given.", kind=record.kind)
        )
        require(all(words.stamp.id <= counters.stamp for words in texts_in(record)), _EARLY_STAMP)
        require(getattr(record, "name", "-").strip(), _("A {kind} has a blank name.", kind=record.kind))
    for person in people:
        clean_name(person.name)
    for entry in log:
        require(entry.seq <= counters.seq, _("Log entry #{seq} is later than the last one counted.", seq=entry.seq))
        require(all(words.stamp.id <= counters.stamp for words in entry.texts), _EARLY_STAMP)
        ids = (entry.card, entry.acted_for, entry.own_pc, *(each for event in entry.events for each in _ids_in(event)))
        require(max(*ids, *entry.people) <= counters.id, _("Log entry #{seq} has an id not yet given.", seq=entry.seq))


def _ids_in(value: object) -> Iterator[int]:
    if isinstance(value, tuple):
        for each in value:
            yield from _ids_in(each)
    elif isinstance(value, Model):
        for name, each in vars(value).items():
            if isinstance(each, int):
                if name in ("id", "card", "step", "hometown", "site", "imbued", "prop", "place"):
                    yield each
            else:
                yield from _ids_in(each)


def _check_people(campaign: Campaign) -> None:
    require(len(living_pcs(campaign)) <= MAX_PCS, _("There are more than {most} living PCs.", most=MAX_PCS))
    require(len(living_npcs(campaign)) <= MAX_NPCS, _("There are more than {most} NPCs.", most=MAX_NPCS))
    names = Counter(fold(person.name) for person in campaign.all(Person) if person.living and not person.hidden)
    for person in campaign.all(Person):
        require(person.npc or not person.hidden, _("{name} is a PC, and only NPCs can be hidden.", name=person.name))
        require(not (person.npc and person.player), _("An NPC has a player."))
        require(person.hidden or names[fold(person.name)] < 2, _("Two people are called {name}.", name=person.name))
    for each in campaign.all(Closeness):
        pc, npc = campaign.get(Person, each.pc), campaign.get(Person, each.npc)
        require(npc.npc and not (pc.npc or npc.hidden), _("Someone is close to a PC, and is not a known NPC."))


def _check_unfinished(campaign: Campaign, people: dict[int, Person], prompts: Sequence[Prompt]) -> None:
    rolls = campaign.all(OpenRoll)
    for pc, count in Counter(roll.pc for roll in rolls).items():
        require(pc and not people[pc].npc, _("An open roll belongs to no PC."))
        require(count == 1, _("{name} has another open roll, and can have only one.", name=people[pc].name))
        require(
            people[pc].status == "active",
            _(
                "{name} is {status}, so can have no open roll.",
                name=people[pc].name,
                status=STANDINGS[people[pc].status],
            ),
        )
    for each in (*rolls, *prompts):
        require(
            not any(people[person].hidden for person in each.people), _("A roll or a prompt is about nobody known.")
        )
    for prompt in prompts:
        require(prompt.pc and not people[prompt.pc].npc, _("A prompt belongs to no PC."))
        for person in prompt.people:
            require(people[person].living or not prompt.needs(person), _("{name} is gone.", name=people[person].name))


def _check_questions(campaign: Campaign, prompts: Sequence[Prompt]) -> None:
    for prompt in prompts:
        try:
            prompt.question(campaign)
        except LookupError as missing:
            raise Refusal(_("A prompt asks about {missing}, which this game does not have.", missing=missing)) from None
