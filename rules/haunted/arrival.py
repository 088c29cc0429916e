"""A new PC's arrival: their starting Distances, and their tie to the PC on their left."""

from rules.campaign import Campaign
from rules.common.characters import add_pc
from rules.common.distances import DistanceKey, cause_of_choice
from rules.common.prompts import SET_UP_CARD, Prompt, gather, is_setting_up
from rules.haunted.children import mark_if_implied
from rules.haunted.distances import gain_distance
from rules.haunted.sheet import Build, Sheet, Tie
from rules.log import Event
from rules.messages import _
from rules.people import Closeness, Person, close_npcs, companions, other_pcs
from rules.questions import Answers, Blank, Choice, Filled, Option, Question
from rules.refusal import require
from rules.table import Table
from rules.values import PersonId


class Built(Event):
    """What a PC was like when they joined."""

    pc: PersonId
    build: Build


class Tied(Event):
    """A PC said what they are to the PC on their left."""

    is_news = True
    tie: Tie


def pc_options(campaign: Campaign, besides: int) -> tuple[Option, ...]:
    """Return the other living PCs, to pick from."""
    return tuple(Option(str(other.id), other.name) for other in other_pcs(campaign, besides))


def companion_options(campaign: Campaign, pc: int) -> tuple[Option, ...]:
    """Return those with whom a PC holds Distances, to pick from."""
    return tuple(Option(str(other.id), other.name) for other in companions(campaign, pc))


class SecondDistance(Prompt):
    """Asks with whom a new PC starts at two Distances."""

    def due(self, campaign: Campaign) -> bool:
        return bool(companions(campaign, self.pc))

    def question(self, campaign: Campaign) -> Question:
        choice = Choice("who", _("With whom?"), companion_options(campaign, self.pc))
        why = _("One of the others is further from you than the rest.") if choice.options[1:] else ""
        return Question(_("Take a second Distance"), (choice,), why)

    def resolve(self, table: Table, answers: Answers) -> None:
        about = int(answers.value("who"))
        gain_distance(table, self.pc, about, cause=cause_of_choice(table, DistanceKey(0, self.pc, about)))


class TieToTheLeft(Prompt):
    """Asks what a PC is to the next in order of joining. Who that is can change until it is answered."""

    def _on_the_left(self, campaign: Campaign) -> Person | None:
        others = other_pcs(campaign, self.pc) or close_npcs(campaign, self.pc)
        return next((other for other in others if other.id > self.pc), others[0] if others else None)

    def due(self, campaign: Campaign) -> bool:
        drafts = campaign.records.get("draft", {}).values()  # A view hides them.
        awaited = is_setting_up(campaign) and any(not draft.people for draft in drafts)
        other = self._on_the_left(campaign)
        return other is not None and not (awaited and other.id < self.pc)

    def question(self, campaign: Campaign) -> Question:
        other = self._on_the_left(campaign)
        # The form carries the other PC, so one opened before someone new joined is not filed under the wrong one.
        left = (Option(str(other.id), other.name),) if other else ()
        parts = (
            Choice("other", _("With whom?"), left, chosen=tuple(each.value for each in left)),
            Blank("relationship", _("What are they to you?"), hint=_("My younger brother, an ex, a neighbour")),
            Blank("shared", _("A person, place or thing you share"), hint=_("A grandmother, a roof, a key")),
        )
        text = _("Say what they are to you, and name one thing that you share.")
        return Question(_("Your tie to {name}", name=other.name) if other else _("Your tie"), parts, text)

    def check_form(self, campaign: Campaign, filled: Filled) -> None:
        other = self._on_the_left(campaign)
        assert other is not None
        same = set(filled.get("other", ())) <= {str(other.id)}
        require(
            same,
            _("The cast has changed, and your tie is now to {name}. Check that your words still fit.", name=other.name),
        )

    def resolve(self, table: Table, answers: Answers) -> None:
        other = table.get(Person, int(answers.value("other"))).id
        tie = Tie(id=self.pc, other=other, relationship=answers.text("relationship"), shared=answers.text("shared"))
        table.tell(Tied(tie=table.put(tie)))


def use_every_pc(table: Table) -> None:
    """Note that an action rests on who is gone and who is not, so that no undo brings back a PC whom it passed over."""
    close = {each.npc for each in table.all(Closeness)}
    for person in table.all(Person):
        if not person.npc or person.id in close:
            table.use(person)


def arrive(table: Table, name: str, build: Build) -> Person:
    """Add a PC for the actor. They and each PC already there gain one Distance with each other."""
    pc = add_pc(table, name)
    table.put(Sheet(id=pc.id, build=build))
    table.tell(Built(pc=pc.id, build=build))
    mark_if_implied(table, pc.id, build)
    use_every_pc(table)
    for other in other_pcs(table, pc.id):
        gain_distance(table, pc.id, other.id, cause="set-up")
        gain_distance(table, other.id, pc.id, cause="set-up")
    _ask_the_last_again(table, pc.id)
    table.put(SecondDistance(id=table.new_id(), pc=pc.id, card=table.card))
    table.put(TieToTheLeft(id=table.new_id(), pc=pc.id, card=table.card))
    gather(table, SET_UP_CARD if is_setting_up(table.untracked) else table.card)
    return pc


def _ask_the_last_again(table: Table, newcomer: int) -> None:
    """The last to join had the first on their left, and now has the newcomer. Their tie stands until they answer."""
    for last in other_pcs(table, newcomer)[-1:]:
        asked = last.id in (each.pc for each in table.all(TieToTheLeft))
        if table.find(Tie, last.id) and not (last.has_rolled or asked):
            table.put(TieToTheLeft(id=table.new_id(), pc=last.id, card=table.card))
