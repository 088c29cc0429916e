"""What a move asks of someone, and their answer.

The log holds each question, so it can be answered from its card at any time. Only at a table that plays by post is it
also kept as a prompt, so nothing piles up for one that talks.
"""

from collections.abc import Sequence

from rules.campaign import Campaign
from rules.common.prompts import Prompt, require_answerable
from rules.common.story import Answered, BonusAnswer
from rules.log import Entry, Event
from rules.messages import Wording, _, sentences
from rules.people import Person, living_pcs
from rules.questions import Answers, Filled, Question, prose_blank
from rules.refusal import Stale, require
from rules.settings import settings_of
from rules.sparks import Quotation
from rules.table import Table
from rules.typed import clean_prose
from rules.values import PersonId
from rules.words import Text

AT_ONCE = 4
"""How many questions one form takes."""


class OpenQuestion(Prompt):
    """Asks the GM, or a PC's player, for words."""

    joins_its_card = True

    text: Text = ""
    """With none, it asks for the GM's move on a miss."""
    of: PersonId = 0
    """The PC who is asked. 0 stands for the GM."""
    about: PersonId = 0
    """The NPC for whom the GM answers."""
    earns_bonus: bool = False
    """Whether the +1 with the same id rests on the answer."""

    @property
    def for_gm(self) -> bool:
        return not self.of

    def answerer(self) -> int:
        return self.of or self.pc

    def needs(self, person: int) -> bool:
        return person in (self.pc, self.of)

    def due(self, campaign: Campaign) -> bool:
        return settings_of(campaign).by_post and not self.optional

    def title(self, campaign: Campaign) -> Wording:
        return self.text or _("A move on {name}’s miss", name=campaign.get(Person, self.pc).name)

    def question(self, campaign: Campaign) -> Question:
        return Question(self.title(campaign), (prose_blank("answer", _("Your answer"), required=False),))

    def resolve(self, table: Table, answers: Answers) -> None:
        self.close(table, answers.text("answer"))

    def close(self, table: Table, text: str, recalls: Quotation | None = None) -> None:
        """Record the answer. With no text, it was said aloud."""
        awaited = bool(text) and self.due(table.untracked)
        table.tell(
            Answered(
                speaker=self.of,
                text=text,
                question=self.id,
                pc=self.pc,
                about=self.about,
                awaited=awaited,
                recalls=recalls,
            )
        )
        if text and self.earns_bonus:
            table.put(BonusAnswer(id=self.id, text=text))


class QuestionAsked(Event):
    """A move asked something of someone."""

    only_words = True

    prompt: OpenQuestion


def ask(table: Table, pc: int, text: str = "", *, of: int = 0, bonus: int = 0, optional: bool = False) -> None:
    """Ask a PC's player or the GM, who also answers for an NPC. The adult move takes no free text, so asks nothing."""
    if table.is_adult:
        return
    whom = table.untracked.find(Person, of)
    of, about = (of, 0) if whom and whom.living and not whom.npc else (0, of)
    question = OpenQuestion(
        id=bonus or table.new_id(),
        pc=pc,
        card=table.card,
        text=text,
        of=of,
        about=about,
        earns_bonus=bool(bonus),
        optional=optional,
    )
    table.tell(QuestionAsked(prompt=(question := table.put(question))))
    if not question.due(table.untracked):
        table.drop(question)  # Undo has still seen it, and so takes no move back from under its answer.


def unanswered(view: Campaign, entries: Sequence[Entry]) -> list[OpenQuestion]:
    """Return the questions in a card's entries that can still be answered."""
    events = [event for entry in entries if not entry.undone for event in entry.events]
    if not any(isinstance(event, QuestionAsked) for event in events):
        return []
    closed = {event.question for event in events if isinstance(event, Answered)}
    asked = (event.prompt for event in events if isinstance(event, QuestionAsked) and event.prompt.id not in closed)
    living = {person.id for person in living_pcs(view)}
    return [each for each in asked if each.pc in living and each.answerer() in living]


def questions_for(table: Table, entries: Sequence[Entry]) -> list[OpenQuestion]:
    """Return a card's questions that are for the actor. A GM who has none of their own may answer for a player."""
    if not (waiting := unanswered(table.untracked, entries)):
        raise Stale(_("That has already been answered, or is no longer needed."))
    theirs = [each for each in waiting if table.actor.user in each.asked_of(table.untracked)] or waiting
    for each in theirs:
        require_answerable(table, each)
    return theirs[:AT_ONCE]


def answer_form(campaign: Campaign, questions: Sequence[OpenQuestion], gm_moves: Sequence[Wording]) -> Question:
    """Return one form for several questions. Any that is left empty goes on waiting."""
    titles, only_questions = [each.title(campaign) for each in questions], all(each.text for each in questions)
    text: Wording
    if len(questions) == 1:
        text, blanks = titles[0], [prose_blank(str(questions[0].id), _("Your answer"))]
    else:
        text = _("Any that you leave empty can be answered later.")
        blanks = [
            prose_blank(str(each.id), title, required=False, hint="" if only_questions else title)
            for each, title in zip(questions, titles, strict=True)
        ]
    if only_questions:
        return Question(_("Your answer"), tuple(blanks), text, notes=() if len(questions) == 1 else tuple(titles))
    return Question(
        _("Make your move"),
        tuple(blanks),
        _("{miss}. You might:", miss=text) if len(questions) == 1 else sentences(text, _("You might:")),
        notes=tuple(gm_moves),
    )


def answer_questions(table: Table, entries: Sequence[Entry], filled: Filled) -> None:
    """Answer the questions on a card from that form."""
    boxes = {key: clean_prose("".join(values), _("An answer"), required=False) for key, values in filled.items()}
    typed = {key: text for key, text in boxes.items() if text}
    answered = [each for each in questions_for(table, entries) if str(each.id) in typed]
    require(typed, _("Every box is empty. Write an answer, or press Said aloud."))
    require(len(answered) == len(typed), _("One of those has been answered since you opened the form. Try again."))
    for each in answered:
        close_question(table, each, typed[str(each.id)], entries)


def say_aloud(table: Table, entries: Sequence[Entry]) -> None:
    """Close the actor's questions on a card with no text."""
    for each in questions_for(table, entries):
        close_question(table, each, "", entries)


def close_question(
    table: Table, question: OpenQuestion, text: str, entries: Sequence[Entry], recalls: Quotation | None = None
) -> None:
    """Answer one of a card's questions."""
    asked_in = next(entry for entry in entries if QuestionAsked(prompt=question) in entry.events)
    require_answerable(table, question if asked_in.private else question.but(thread=""))
    table.on_card(question.card)
    table.drop(table.put(question))  # Whether or not it was kept as a prompt, undo sees that this action closed it.
    question.close(table, table.stamp(text), recalls)
    table.end_entry()
