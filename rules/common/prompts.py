"""Prompts: whatever is still needed from someone. They wait as long as it takes and block nobody."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar, Literal

from rules.boundaries import require_unpaused
from rules.campaign import Campaign, Session, Unfinished
from rules.common.sessions import Ending, require_in_play
from rules.log import Event
from rules.messages import _
from rules.people import Person, living_pcs, narrators
from rules.questions import Answers, Filled, Question
from rules.refusal import Stale, require
from rules.settings import settings_of
from rules.table import Table
from rules.values import Id, PersonId

SET_UP_CARD = 1
"""The card that gathers a new table's answers. It has the first id, which went to the campaign's founding."""


class Prompt(Unfinished):
    """A question waiting for a PC's player. Each kind says what it asks and what the answer does."""

    kind = "prompt"
    cancellable: ClassVar[bool] = True
    """Whether a GM can drop it without leaving the books unbalanced."""
    after_the_ending: ClassVar[bool] = False
    """Whether it can be answered once the ending is called. The others wait, in case that is taken back."""
    joins_its_card: ClassVar[bool] = False
    """Whether it is part of a move. Its answer then goes on that move's card, wherever it is given."""

    card: Id
    gathered: bool = False
    """Whether its card fills in with many people's answers. Its own goes there, unless it is given in private."""
    optional: bool = False
    """Whether nobody is waited for. It can still be answered, from the PC's sheet."""

    @abstractmethod
    def question(self, campaign: Campaign) -> Question: ...

    @abstractmethod
    def resolve(self, table: Table, answers: Answers) -> None: ...

    def form(self, campaign: Campaign) -> Question:
        """Return its question, which says whether the answer goes on a public card."""
        return replace(self.question(campaign), public=(self.joins_its_card or self.adult) and not self.thread)

    def ready(self, campaign: Campaign) -> bool:
        """Whether it can be answered now."""
        return (self.after_the_ending or not campaign.one(Ending).called) and self.due(campaign)

    def due(self, campaign: Campaign) -> bool:
        """Whether all that must come before it has."""
        return True

    def check_form(self, campaign: Campaign, filled: Filled) -> None:
        """Refuse a form that play has overtaken, where there is more to say than that a pick is off the list."""

    def needs(self, person: int) -> bool:
        """Whether it makes no sense once this person is gone."""
        return person in self.people

    def answerer(self) -> int:
        """Return the person whose question it is."""
        return self.pc

    @property
    def for_gm(self) -> bool:
        return False

    def asked_of(self, campaign: Campaign) -> tuple[str, ...]:
        """Return the users whom it waits for."""
        person = campaign.get(Person, self.answerer())
        if self.for_gm and settings_of(campaign).no_gm:
            others = narrators(campaign) - {pc.player for pc in living_pcs(campaign) if pc.status == "away"}
            return tuple(sorted(others - {person.player})) or (person.player,)
        return campaign.cover.gms if self.for_gm or person.npc else (person.player,)

    def awaited_from(self, campaign: Campaign) -> tuple[str, ...]:
        """Return the users to ping, list and remind. Nobody waits for a PC who is away."""
        away = not self.for_gm and campaign.get(Person, self.answerer()).status == "away"
        return () if away or self.optional else self.asked_of(campaign)

    def waits_for(self, campaign: Campaign, user: str) -> bool:
        """Whether it is among a user's own prompts."""
        return user in self.asked_of(campaign) and not self.optional

    def check_answerer(self, table: Table) -> None:
        if self.for_gm:
            table.require_narrator()
        else:
            table.act_for(self.answerer())


class Cancelled(Event):
    """An open roll or a prompt was dropped without taking effect."""

    pc: PersonId
    what: Literal["roll", "prompt", "catching-up", "waiting-move", "child", "move-off", "new-player"]
    """The last three are why the move for adults may not go on."""


def waiting(campaign: Campaign) -> list[Prompt]:
    """Return the prompts that can be answered now, oldest first."""
    return [prompt for prompt in campaign.all(Prompt) if prompt.ready(campaign)]


def card_of(item: Unfinished) -> int:
    """Return the card that an open roll or a prompt is shown on."""
    return item.card if isinstance(item, Prompt) else item.id


def is_setting_up(campaign: Campaign) -> bool:
    """Whether play has yet to begin."""
    return not campaign.one(Session).number and not any(person.has_rolled for person in campaign.all(Person))


def gather(table: Table, card: int) -> None:
    """Have the answers to this action's prompts fill in one card. A private thread keeps its own."""
    for prompt in () if table.is_private else table.all(Prompt):
        if prompt.card == table.card:
            table.put(prompt.but(card=card, gathered=True))


def open_prompt(table: Table, prompt_id: int) -> Prompt:
    """Return a prompt, if the actor may answer it now."""
    if (prompt := table.find(Prompt, prompt_id)) is None:
        raise Stale(_("That has already been answered, or is no longer needed."))
    require_answerable(table, prompt)
    require(prompt.ready(table.untracked), _("That has to wait: something else comes first. See /pending."))
    return prompt


def require_answerable(table: Table, prompt: Prompt) -> None:
    """Refuse unless the actor may answer a prompt here and now. It is asked before a form opens, too."""
    prompt.check_answerer(table)
    require_unpaused(table)
    if not prompt.after_the_ending:
        require_in_play(table)
    require(
        table.actor.age_restricted or not prompt.adult, _("That can be answered only in an age-restricted channel.")
    )
    if prompt.joins_its_card or prompt.adult:
        table.follow(prompt)


def answer(table: Table, prompt_id: int, filled: Filled) -> None:
    """Answer a prompt, once."""
    prompt = open_prompt(table, prompt_id)
    prompt.check_form(table.untracked, filled)
    answers = prompt.question(table.untracked).read(filled, table)
    if prompt.joins_its_card or (prompt.gathered and not table.is_private):
        table.on_card(prompt.card)
    table.drop(prompt)
    prompt.resolve(table, answers)
    if prompt.gathered:
        gather(table, prompt.card)
