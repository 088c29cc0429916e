"""How an effect is played. `choices` and `consequences` register each kind here, since some lead on to other moves."""

from functools import singledispatch
from typing import Literal

from rules.campaign import Campaign
from rules.common.prompts import Prompt
from rules.haunted.effects.kinds import AnyAsks, Asks, Effect, Way
from rules.haunted.sheet import rulebook_of
from rules.log import Event
from rules.questions import Answers, Question
from rules.table import Table
from rules.values import Id, Model, PersonId, UserId
from rules.words import Text


class Call(Model):
    """A move as it was declared. With a stat and no move, it is a plain roll."""

    pc: PersonId
    move: str = ""
    version: Id = 0
    """The wording of a homebrew move that was called. The call keeps to it, whatever is edited later."""
    stat: str = ""
    target: PersonId = 0
    target_text: Text = ""
    """The target, when it is nobody on the campaign's list."""
    imbued: Id = 0
    say: Text = ""
    modifier: int = 0
    adult: bool = False
    players: tuple[UserId, ...] = ()
    """Who played each party when a partner was asked. Consent is theirs, and does not pass on with a PC."""


class Picked(Event):
    """A player picked from a list, or wrote their own."""

    only_words = True

    pc: PersonId
    target: PersonId = 0
    verb: Literal["ask", "choose", "get"]
    picks: tuple[Text, ...]
    stand_in: bool = False

    @property
    def affected(self) -> set[int]:
        """A question is news to its target. A choice is not: the roll has told them, if its move does."""
        return self.people if self.verb == "ask" else {self.pc}


class Asked(Prompt):
    """An effect waiting for its answer. It holds the effect itself, so it outlives changes to the move's data."""

    joins_its_card = True

    call: Call
    effect: AnyAsks
    overtaken: bool = False
    """Whether its PC has made another move since. Then only its buttons answer it, and no command."""

    def question(self, campaign: Campaign) -> Question:
        return question_for(self.effect, campaign, self.call)

    def resolve(self, table: Table, answers: Answers) -> None:
        resolve(self.effect, table, self, answers)

    def needs(self, person: int) -> bool:
        return person == self.pc

    @property
    def for_gm(self) -> bool:
        return self.effect.for_gm

    @property
    def adult(self) -> bool:
        return self.call.adult


def ask_first(effect: Effect, table: Table, call: Call) -> None:
    """Keep an effect as a prompt, until it has its answer."""
    table.put(Asked(id=table.new_id(), pc=call.pc, card=table.card, call=call, effect=effect))


apply = singledispatch(ask_first)
"""Plays an effect. One that needs no answer registers what it does."""


@singledispatch
def question_for(effect: Asks, campaign: Campaign, call: Call) -> Question:
    """Return what an effect asks."""
    raise NotImplementedError(effect.do)


@singledispatch
def resolve(effect: Asks, table: Table, prompt: Asked, answers: Answers) -> None:
    """Play an effect with its answer."""
    raise NotImplementedError(effect.do)


def way_name(campaign: Campaign, way: Way) -> str:
    """Return what a fork's way is called."""
    return way.label or rulebook_of(campaign).moves[way.move].name
