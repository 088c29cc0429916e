"""A yes or a no from the dice, for a table with nobody to ask."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.common.dealing import deal, require_dealer
from rules.common.using_sparks import narration
from rules.language import Language
from rules.log import Entry, Event
from rules.messages import _, plural, sentences
from rules.questions import Blank, Choice, Edit, Filled, Option, Question
from rules.refusal import Stale
from rules.settings import settings_of
from rules.table import Table
from rules.words import Text

ODDS = {5: _("Very likely"), 4: _("Likely"), 3: _("Even"), 2: _("Unlikely"), 1: _("Very unlikely")}
"""By the chances of a yes, in six."""
COMPLICATED = 2
"""The chances of a complication, in six."""


class OracleAnswered(Event):
    """The dice answered a question."""

    only_words = True
    question: Text
    chances: Annotated[int, Field(ge=1, le=5)]
    yes: bool
    complication: Text = ""


def oracle_form(question: str = "") -> Question:
    """Return the form that asks."""
    odds = tuple(
        Option(str(chances), name, plural(chances, "Yes {n} time in 6", "Yes {n} times in 6"))
        for chances, name in ODDS.items()
    )
    parts = (
        Blank("question", _("Your question"), value=question, hint=_("Is the well dry?")),
        Choice("odds", _("How likely is a yes?"), odds, chosen=("3",)),
    )
    return Question(_("Yes or no?"), parts)


def ask_oracle(table: Table, filled: Filled) -> None:
    """Answer a question: to the table if it has no GM, and otherwise to the GM alone."""
    require_dealer(table)
    answers = oracle_form().read(filled, table)
    chances = int(answers.value("odds"))
    yes = table.roll_die() <= chances
    complication = deal(table, "complication").spark.text if table.roll_die() <= COMPLICATED else ""
    if not settings_of(table).no_gm:
        table.keep_secret()
    table.tell(OracleAnswered(question=answers.text("question"), chances=chances, yes=yes, complication=complication))


def use_of_answer(language: Language, entries: Sequence[Entry]) -> Edit:
    """Return the form that tells a card's question and its answer as narration, once they have been looked over."""
    found = (event for entry in entries if not entry.undone for event in entry.events)
    if not isinstance(answer := next(found, None), OracleAnswered):
        raise Stale(_("That answer was taken back."))
    told = sentences(answer.question, _("Yes.") if answer.yes else _("No."), answer.complication)
    return narration(language.say(told))
