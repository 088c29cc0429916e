"""What a PC who was away is asked on their return: one short form, however many Distances they gained."""

from collections import Counter

from rules.campaign import Campaign
from rules.common.prompts import Cancelled, Prompt
from rules.haunted.distances import WriteDistance, gap_between, write_distance
from rules.messages import _, joined, sentences
from rules.people import Person
from rules.questions import Answers, Blank, Question
from rules.table import Table

_BOXES = 4


class CatchUp(Prompt):
    """Asks for one sentence about each of the PCs with whom most Distances are unwritten. Any may be left out."""

    joins_its_card = True

    def _unwritten(self, campaign: Campaign) -> dict[int, int]:
        return dict(Counter(each.about for each in _to_write(campaign, self.pc)).most_common(_BOXES))

    def due(self, campaign: Campaign) -> bool:
        return bool(self._unwritten(campaign))

    def question(self, campaign: Campaign) -> Question:
        names = {about: campaign.get(Person, about).name for about in self._unwritten(campaign)}
        counts = joined(
            (
                _("{count} with {name}", count=gap_between(campaign, self.pc, about).count, name=names[about])
                for about in names
            ),
            ", ",
        )
        boxes = (
            Blank(str(about), _("With {name}", name=name), False, hint=_("One vague sentence"))
            for about, name in names.items()
        )
        rest = _("Put one with each into words, or none. The rest still count, and can be written from /sheet.")
        return Question(
            _("Catch up"), tuple(boxes), sentences(_("Your Distances are now {counts}.", counts=counts), rest)
        )

    def resolve(self, table: Table, answers: Answers) -> None:
        written = {int(about): answers.text(about) for about in answers.written if answers.text(about)}
        for about, sentence in written.items():
            gap = gap_between(table, self.pc, about)
            write_distance(table, gap, gap.unwritten[0].id, sentence)
        if not written:
            table.tell(Cancelled(pc=self.pc, what="catching-up"))


def _to_write(campaign: Campaign, pc: int) -> list[WriteDistance]:
    return [each for each in campaign.all(WriteDistance) if each.pc == pc]


def welcome_back(table: Table, pc: int) -> None:
    """Stop waiting for each of a returning PC's unwritten Distances, and ask them to catch up in one go."""
    if len(piled_up := [each for each in _to_write(table, pc) if not each.optional]) < 2:
        return
    for prompt in piled_up:
        table.put(prompt.but(optional=True))
    for earlier in table.all(CatchUp):
        if earlier.pc == pc:
            table.drop(earlier)
    table.put(CatchUp(id=table.new_id(), pc=pc, card=table.card))
