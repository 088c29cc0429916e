"""The end of a campaign, and each PC's last line."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.campaign import Campaign, Numbered, Record, Session
from rules.common.distances import DistanceKey, Figure
from rules.common.prompts import Prompt
from rules.common.rolls import require_no_open_roll
from rules.common.sessions import Ending
from rules.dice import Faces
from rules.game import Game, Recollection
from rules.log import Entry, Event
from rules.messages import _
from rules.people import Person, living_pcs
from rules.questions import Answers, Blank, Filled, Question, prose_blank
from rules.refusal import require
from rules.table import Table
from rules.values import Id, Model, PersonId
from rules.words import Prose, Text, stamp_of

MOST_RECALLED = 60
FileName = Annotated[str, Field(pattern=r"^[a-z-]{1,40}\.gif$")]


class Shift(Model):
    """One distance at two moments: a Hometown's, or that of two PCs."""

    site: Id = 0
    one: PersonId = 0
    other: PersonId = 0
    old: Figure
    new: Figure


def shift(key: DistanceKey, old: Figure, new: Figure) -> Shift:
    """Return a distance's two values."""
    return Shift(**key._asdict(), old=old, new=new)


class CostlyRoll(Model):
    """A roll, and the points that were paid for it."""

    pc: PersonId
    session: Id = 0
    stat: str = ""
    dice: Faces
    result: int
    cost: Id = 0
    price: tuple[Shift, ...] = ()


class EndingCalled(Event):
    """The GM closed the campaign. It sums the story up, so that the epilogue can be drawn without the whole log."""

    repeats = True
    rolls: Id = 0
    shifts: tuple[Shift, ...] = ()
    costliest: CostlyRoll | None = None
    recalled: Annotated[tuple[Recollection, ...], Field(max_length=MOST_RECALLED)] = ()
    pictures: Annotated[tuple[FileName, ...], Field(max_length=4)] = ()
    """The time-lapse's files that went with it."""


class EndingTakenBack(Event):
    """An ended campaign was put back in play."""


class LastLine(Numbered):
    """How a PC's story closes."""

    kind = "last-line"
    id: PersonId
    line: Text


class LastLineWritten(Event):
    """A player closed their PC's story."""

    pc: PersonId
    line: Text


class Closing(Record):
    """The GM's last words."""

    kind = "closing"
    text: Prose = ""


class ClosingWritten(Event):
    """The GM closed the story."""

    text: Prose


class WriteLastLine(Prompt):
    """Asks for a PC's last line."""

    after_the_ending = True

    def question(self, campaign: Campaign) -> Question:
        hint = _("Where do we leave {name}?", name=campaign.get(Person, self.pc).name)
        return Question(_("Write a last line"), (Blank("line", _("Last line"), hint=hint),))

    def resolve(self, table: Table, answers: Answers) -> None:
        table.put(LastLine(id=self.pc, line=answers.text("line")))
        table.tell(LastLineWritten(pc=self.pc, line=answers.text("line")))


def recollections(game: Game, entries: Iterable[Entry]) -> tuple[Recollection, ...]:
    """Return the latest of what the whole table may look back on. Of two about the same words, the later counts."""
    found: dict[tuple[int, int, str], Recollection] = {}
    for entry in (each for each in entries if not (each.undone or each.adult or each.secret)):
        for each in filter(None, map(game.recollect, entry.events)):
            found[each.pc, each.about, each.words] = each
    return tuple(each for each in found.values() if not stamp_of(each.words).thread)[-MOST_RECALLED:]


def call_ending(table: Table, summary: EndingCalled | None = None) -> None:
    """Close the campaign, whether or not its ending was reached, and ask everyone for a last line."""
    table.require_gm()
    require(not table.one(Ending).called, _("The ending has already been called."))
    for person in living_pcs(table):
        require_no_open_roll(table, person)
        table.put(WriteLastLine(id=table.new_id(), pc=person.id, card=table.card))
    table.put(table.one(Ending).but(called=True, card=table.card))
    table.put(table.one(Session).but(running=False))
    table.tell(summary or EndingCalled())


def closing_form(table: Table, suggestion: str) -> Question:
    """Return the form for the closing words, if the actor may write them."""
    table.require_narrator()
    require(table.one(Ending).called, _("The ending was taken back."))
    old = table.one(Closing).text
    blank = prose_blank("text", _("To be read last"), value=old or suggestion)
    return Question(_("Closing words"), (blank,), public=True)


def write_closing(table: Table, filled: Filled) -> None:
    """Close the story, or reword its close."""
    text = closing_form(table, "").read(filled, table).text("text")
    table.keep_to("")
    table.on_card(table.one(Ending).card)
    table.tell(ClosingWritten(text=table.put(Closing(text=text)).text))


def take_back_ending(table: Table) -> None:
    """Put an ended campaign back in play, however long ago it ended. Its last lines stay only in the log."""
    table.require_gm()
    for record in (*table.all(LastLine), *table.all(WriteLastLine), *table.all(Closing)):
        table.drop(record)
    table.put(table.one(Ending).but(called=False))
    table.tell(EndingTakenBack())
