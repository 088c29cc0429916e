"""Distances: the sentences that one PC holds about another, and the prompts to write and strike them."""

import re
from typing import cast, final

from rules.campaign import Campaign, Key, Record, Session
from rules.common.distances import Cause, DistanceChanged, DistanceKey, tell_change
from rules.common.prompts import Prompt
from rules.haunted.lists import list_in_use
from rules.haunted.rulebook import BLANK, DISTANCES
from rules.haunted.sheet import HauntedSettings, rulebook_of
from rules.log import Event
from rules.messages import Wording, _, sentences
from rules.people import Closeness, Person, companions, living_pcs
from rules.questions import Answers, Choice, Option, Question, options_of
from rules.secrets import as_heard, for_players
from rules.spelling import wording
from rules.table import Table
from rules.values import Id, Model, PersonId
from rules.words import Text, stamp_of

_HELD_SHOWN = 8


@final
class Distance(Model):
    """One sentence. It counts from when it is gained, written or not."""

    id: Id
    sentence: Text = ""
    cause: Cause | None = None
    """With `session` and `move`, why it was gained. They hold nobody's words, so anyone may be shown them."""
    session: Id = 0
    move: str = ""


class Gap(Record):
    """All the Distances that one PC holds about another. The other way round is another gap."""

    kind = "gap"
    growing = "distances"
    holder: PersonId
    about: PersonId
    distances: tuple[Distance, ...] = ()
    strikes_owed: Id = 0

    @property
    def key(self) -> Key:
        return self.holder, self.about

    @property
    def count(self) -> int:
        return len(self.distances) - self.strikes_owed

    @property
    def written(self) -> list[Distance]:
        return [each for each in self.distances if each.sentence]

    @property
    def unwritten(self) -> list[Distance]:
        return [each for each in self.distances if not each.sentence]


class CountChanged(DistanceChanged):
    """A PC gained Distances with another, or removed some."""

    holder: PersonId
    about: PersonId
    old: Id
    new: Id

    @property
    def key(self) -> DistanceKey:
        return DistanceKey(0, self.holder, self.about)

    @property
    def is_price(self) -> bool:
        return self.new > self.old

    @property
    def affected(self) -> set[int]:
        return {self.holder}


class DistanceWritten(Event):
    """A Distance was put into words."""

    holder: PersonId
    about: PersonId
    sentence: Text
    old: Text = ""
    repeat: bool = False
    """Whether they already hold one in the same words."""


class DistanceStruck(Event):
    """A Distance was struck out. One never written has no sentence."""

    holder: PersonId
    about: PersonId
    sentence: Text


def spoken(campaign: Campaign, sentence: str, name: str) -> str:
    """Return a sentence with the other PC's name in its blank. It is stored without, so that it follows a rename."""
    return re.sub(f"{BLANK}_*", lambda _: name, campaign.language.text(sentence), count=3)


def gap_between(campaign: Campaign, holder: int, about: int) -> Gap:
    """Return what one PC holds about another."""
    return campaign.find(Gap, holder, about) or Gap(holder=holder, about=about)


def ways(campaign: Campaign) -> list[tuple[int, int]]:
    """Return each living PC with each person about whom they hold Distances."""
    return [(pc.id, other.id) for pc in living_pcs(campaign) for other in companions(campaign, pc.id)]


def holds_with(campaign: Campaign, holder: int, about: int) -> bool:
    """Whether one person holds Distances with another: a PC with a living PC, or with a close NPC."""
    one, other = campaign.find(Person, holder), campaign.find(Person, about)
    if not (one and other and other.living) or one.npc:
        return False
    return not other.npc or campaign.find(Closeness, holder, about) is not None


def _held_words(campaign: Campaign, gap: Gap, name: str, besides: int) -> set[str]:
    """Return a gap's sentences but one, without the case and punctuation that would hide a repeat."""
    return {wording(spoken(campaign, each.sentence, name)) for each in gap.written if each.id != besides}


def _why_gained(campaign: Campaign, distance: Distance) -> Wording:
    n, move = distance.session, rulebook_of(campaign).moves.get(distance.move)
    match distance.cause:
        case "time-jump":
            return _("It came with the time that passed before session {n}.", n=n)
        case "play" if move:
            return _("It came from {move} in session {n}." if n else "It came from {move}.", move=move.name, n=n)
        case "play":
            return _("It came from a move in session {n}." if n else "It came from a move.", n=n)
        case "correction":
            return _("The GM added it in session {n}." if n else "The GM added it.", n=n)
        case "set-up":
            return _("You start with it. Keep it vague. Play will show what it means.")
    return _("Keep it vague. Play will show what it means.")


class WriteDistance(Prompt):
    """Asks for the sentence of the Distance whose id it shares."""

    cancellable = False
    about: PersonId

    def question(self, campaign: Campaign) -> Question:
        name, prompts = campaign.get(Person, self.about).name, list_in_use(campaign, DISTANCES)
        gap, options = gap_between(campaign, self.pc, self.about), []
        repeats = _held_words(campaign, gap, name, self.id)
        for each in options_of(prompts.items):
            label = spoken(campaign, cast("str", each.label), name)
            options.append(
                Option(each.value, _("(Held already) {label}", label=label) if wording(label) in repeats else label)
            )
        choice = Choice("sentence", _("What lies between you?"), tuple(options), own_words=True)
        text = _why_gained(campaign, next((each for each in gap.distances if each.id == self.id), Distance(id=0)))
        if len(gap.written) > _HELD_SHOWN:
            text = sentences(
                text, _("You already hold {n}, which are all on your sheet. The latest:", n=len(gap.written))
            )
        elif gap.written:
            text = sentences(text, _("You already hold:"))
        held = tuple(spoken(campaign, each.sentence, name) for each in gap.written[-_HELD_SHOWN:])
        return Question(_("Write a Distance with {name}", name=name), (choice,), text, notes=held)

    def resolve(self, table: Table, answers: Answers) -> None:
        unfilled = {each.value: each.label for each in options_of(list_in_use(table, DISTANCES).items)}
        sentence = table.quote(unfilled.get(answers.value("sentence"), "")) or answers.text("sentence")
        write_distance(table, gap_between(table, self.pc, self.about), self.id, sentence)


class StrikeDistance(Prompt):
    """Asks which sentence goes, for a count that has already dropped."""

    cancellable = False
    about: PersonId

    def question(self, campaign: Campaign) -> Question:
        name, gap = campaign.get(Person, self.about).name, gap_between(campaign, self.pc, self.about)
        options = [Option(str(each.id), _("One not yet written")) for each in gap.unwritten[-1:]]
        options += [Option(str(each.id), spoken(campaign, each.sentence, name)) for each in gap.written]
        return Question(
            _("Strike a Distance with {name}", name=name), (Choice("which", _("Which one goes?"), tuple(options)),)
        )

    def resolve(self, table: Table, answers: Answers) -> None:
        gap = gap_between(table, self.pc, self.about)
        gap = _strike(table, gap, [each for each in gap.distances if str(each.id) == answers.value("which")])
        _save(table, gap)


def gain_distance(
    table: Table, holder: int, about: int, count: int = 1, *, cause: Cause = "play", move: str = ""
) -> None:
    """Give a PC unwritten Distances with another. `move` is the id of the one to blame, if it may be named anywhere."""
    gap, session = gap_between(table, holder, about), table.one(Session).number
    gained = [Distance(id=table.new_id(), cause=cause, session=session, move=move) for _ in range(count)]
    tell_change(table, CountChanged(holder=holder, about=about, old=gap.count, new=gap.count + count, cause=cause))
    table.put(gap.but(distances=(*gap.distances, *gained)))
    for each in gained:
        table.put(WriteDistance(id=each.id, pc=holder, about=about, card=table.card))


def lower_count(table: Table, holder: int, about: int, count: int = 1, *, cause: Cause = "play") -> None:
    """Lower what one PC holds about another. The count drops now; which sentence goes may be a prompt."""
    gap = gap_between(table, holder, about)
    count = min(count, gap.count)
    tell_change(table, CountChanged(holder=holder, about=about, old=gap.count, new=gap.count - count, cause=cause))
    if count:
        _save(table, gap.but(strikes_owed=gap.strikes_owed + count))


def remove_distance(table: Table, holder: int, about: int) -> None:
    """Remove a Distance, as a move does. With an NPC who is not close, nothing happens."""
    if holds_with(table, holder, about):
        lower_count(table, holder, about)
        if table.one(HauntedSettings).mutual_removal and holds_with(table, about, holder):
            lower_count(table, about, holder)


def write_distance(table: Table, gap: Gap, distance_id: int, sentence: str) -> None:
    """Put a Distance into words, or into other words."""
    old = next(each for each in gap.distances if each.id == distance_id)
    name = table.untracked.get(Person, gap.about).name
    heard = as_heard(for_players(table.untracked, stamp_of(sentence).thread), gap)
    repeat = wording(spoken(table, sentence, name)) in _held_words(table, heard, name, distance_id)
    table.tell(DistanceWritten(holder=gap.holder, about=gap.about, sentence=sentence, old=old.sentence, repeat=repeat))
    _save(
        table, gap.but(distances=tuple(old.but(sentence=sentence) if each == old else each for each in gap.distances))
    )


def _strike(table: Table, gap: Gap, struck: list[Distance]) -> Gap:
    for each in struck:
        table.tell(DistanceStruck(holder=gap.holder, about=gap.about, sentence=each.sentence))
    kept = tuple(each for each in gap.distances if each not in struck)
    return gap.but(distances=kept, strikes_owed=gap.strikes_owed - len(struck))


def _save(table: Table, gap: Gap) -> None:
    nothing_to_choose = gap.count == 0 or len({each.sentence for each in gap.distances}) == 1
    if gap.strikes_owed and nothing_to_choose:
        gap = _strike(table, gap, list(gap.distances[-gap.strikes_owed :]))
    ask_about(table, table.put(gap))


def ask_about(table: Table, gap: Gap) -> None:
    """Keep one prompt for each unwritten Distance in a gap and one for each strike owed, and no others."""
    writes = [each for each in table.all(WriteDistance) if (each.pc, each.about) == gap.key]
    strikes = [each for each in table.all(StrikeDistance) if (each.pc, each.about) == gap.key]
    unwritten = {each.id for each in gap.unwritten}
    for spare in (*strikes[gap.strikes_owed :], *(each for each in writes if each.id not in unwritten)):
        table.drop(spare)
    for missing in sorted(unwritten - {each.id for each in writes}):
        table.put(WriteDistance(id=missing, pc=gap.holder, about=gap.about, card=table.card))
    for _strike in range(gap.strikes_owed - len(strikes)):
        table.put(StrikeDistance(id=table.new_id(), pc=gap.holder, about=gap.about, card=table.card))
