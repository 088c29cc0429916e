"""Whose turn it is to write. A turn is kept only at a table that plays by post, and it blocks nobody."""

from datetime import datetime

from rules.campaign import Campaign
from rules.common.prompts import Prompt, answer, waiting
from rules.log import Event
from rules.messages import _
from rules.names import Item, mentioned, pick
from rules.people import Person, living_pcs, other_active_pcs, other_pcs
from rules.questions import Answers, Question
from rules.refusal import Stale, require
from rules.settings import settings_of
from rules.spelling import wording
from rules.table import Table
from rules.values import ChannelId, PersonId

THE_GM, EVERYONE = "gm", "everyone"


class Turn(Prompt):
    """A passage handed the turn to a PC or, with `to_gm`, from that PC to the GM."""

    to_gm: bool = False
    channel: ChannelId = ""

    @property
    def for_gm(self) -> bool:
        return self.to_gm

    def due(self, campaign: Campaign) -> bool:
        return settings_of(campaign).by_post

    def question(self, campaign: Campaign) -> Question:
        return Question(_("Your turn"), ())

    def resolve(self, table: Table, answers: Answers) -> None:
        table.on_card(self.card)
        table.tell(TurnPassed(pc=0 if self.to_gm else self.pc))


class TurnPassed(Event):
    """Someone gave up their turn. 0 stands for the GM."""

    pc: PersonId = 0


def as_pc(view: Campaign, speaker: int) -> int:
    """Return a speaker if they are a PC, and otherwise 0."""
    return speaker if (person := view.find(Person, speaker)) and not person.npc else 0


def takers(view: Campaign, speaker: int) -> list[Item]:
    """Return those to whom a speaker can hand the turn."""
    pcs = [Item(str(pc.id), pc.name) for pc in other_pcs(view, speaker)]
    the_gm = [Item(THE_GM, _("The GM"))] if as_pc(view, speaker) else []
    return [*the_gm, *pcs, *([Item(EVERYONE, _("Everyone"))] if pcs else [])]


def taker_named(view: Campaign, speaker: int, typed: str) -> str:
    """Return the id of whom the turn is for."""
    among, said = takers(view, speaker), wording(view.language.in_english(typed, "word"))
    for word in (THE_GM, EVERYONE):
        if said in (word, f"the {word}") and not any(wording(each.name) == wording(typed) for each in living_pcs(view)):
            require(any(each.id == word for each in among), _("That turn is yours already. Name a PC."))
            return word
    person = mentioned(view, typed)
    return str(pick(f"#{person.id}" if person else typed, among, _("PC")).id)


def hand_on(table: Table, speaker: int, to: str) -> tuple[int, ...]:
    """Give the turn to one of the `takers`. Return the PCs who have it."""
    pcs = [pc.id for pc in other_active_pcs(table, speaker)] if to == EVERYONE else [] if to == THE_GM else [int(to)]
    for pc in [speaker] if to == THE_GM else pcs:
        take_turn(table, 0 if to == THE_GM else table.get(Person, pc).id)
        if settings_of(table).by_post:
            table.put(Turn(id=table.new_id(), pc=pc, card=table.card, to_gm=to == THE_GM, channel=table.actor.channel))
    return tuple(pcs)


def take_turn(table: Table, pc: int, at: datetime | None = None) -> None:
    """Clear a PC's turn in the actor's channel or, given 0, the GM's. Words from before it was handed on do not.

    With no GM, the GM's turn is the other players', and any of their PCs takes it.
    """
    no_gm = settings_of(table).no_gm
    for turn in table.all(Turn, lambda each: each.channel == table.actor.channel):
        theirs = (not pc or (no_gm and pc != turn.pc)) if turn.to_gm else turn.pc == pc
        if theirs and not (at and turn.since and at < turn.since):
            table.drop(turn)


def end_turns(table: Table) -> None:
    """Clear every turn in the actor's channel."""
    for turn in table.all(Turn, lambda each: each.channel == table.actor.channel):
        table.drop(turn)


def pass_turn(table: Table, card: int) -> None:
    """Give up the actor's turn on a card. A GM who has none there passes for the players."""
    turns = [each for each in waiting(table.untracked) if isinstance(each, Turn) and each.card == card]
    if not turns:
        raise Stale(_("Nobody has that turn any more."))
    for turn in [each for each in turns if each.waits_for(table.untracked, table.actor.user)] or turns:
        answer(table, turn.id, {})
