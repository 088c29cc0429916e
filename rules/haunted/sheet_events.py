"""The events of things coming onto a sheet and leaving it."""

from rules.haunted.effects.kinds import Mark
from rules.haunted.sheet import Bonus, BonusSource, DeepWork, Imbued, Sheet, Wound
from rules.log import Event
from rules.table import Table
from rules.values import PersonId
from rules.words import Text


class BonusGained(Event):
    """A PC gained a +1 to claim later."""

    is_news = True
    bonus: Bonus


class WorkGiven(Event):
    """A PC handed a crafted work to another, who is now the bonus's owner."""

    is_news = True
    giver: PersonId
    work: Bonus


class WoundChanged(Event):
    """A PC was wounded, or a wound was cleared."""

    is_news = True
    wound: Wound
    cleared: bool = False


class MarkChanged(Event):
    """A PC became incapacitated or broken, or recovered."""

    is_news = True
    pc: PersonId
    mark: Mark
    cleared: bool = False


class ImbuedChanged(Event):
    """An object was imbued, put to the test, or lost."""

    imbued: Imbued
    lost: bool = False


class DeepWorkSet(Event):
    """The GM named a Deep Work's conditions."""

    is_news = True
    work: DeepWork


class ConditionMet(Event):
    """One of a Deep Work's conditions was ticked off."""

    pc: PersonId
    aim: Text
    condition: Text
    left: int


def grant(table: Table, pc: int, source: BonusSource, text: str, **kind: object) -> int:
    """Give a PC a bonus, and return its id."""
    bonus = Bonus.model_validate({"id": table.new_id(), "pc": pc, "source": source, "text": text, **kind})
    table.tell(BonusGained(bonus=table.put(bonus)))
    return bonus.id


def wound(table: Table, pc: int, move: str, why: str) -> None:
    """Give a PC −1 ongoing to a move."""
    table.tell(WoundChanged(wound=table.put(Wound(id=table.new_id(), pc=pc, move=move, why=why))))


def set_mark(table: Table, pc: int, mark: Mark, *, cleared: bool = False) -> None:
    """Mark a PC as incapacitated or broken, or clear that."""
    sheet = table.get(Sheet, pc)
    others = tuple(each for each in sheet.marks if each != mark)
    table.put(sheet.but(marks=others if cleared else (*others, mark)))
    table.tell(MarkChanged(pc=pc, mark=mark, cleared=cleared))
