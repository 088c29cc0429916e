"""What the Haunted Everyday's sparks are built from."""

from collections.abc import Iterator

from rules.campaign import Campaign
from rules.haunted.distances import gap_between
from rules.haunted.sheet import DeepWork, Tie, Wound, held
from rules.people import Person, companions
from rules.sparks import Lead, Quotation, Source

SPARK_SOURCES = {
    "pair": Source("Someone with whom the PC holds a Distance", ("pc", "other")),
    "distance": Source("A written Distance, which is quoted beside it", ("pc", "other")),
    "tie": Source("A tie, with what the two share quoted beside it", ("pc", "other")),
    "wound": Source("A wound, with its reason quoted beside it", ("pc", "other")),
    "deep-work": Source("An unfinished Deep Work, with its aim quoted beside it", ("pc", "other")),
}


def leads(view: Campaign, secrets: Campaign, pc: Person) -> Iterator[Lead]:
    """Yield what a spark about a PC can be built from. Each has a second person in it."""
    present = {each.id: each for each in companions(view, pc.id) if each.status == "active"}
    gaps = [gap for other in present if (gap := gap_between(view, pc.id, other)).count]
    for gap in gaps:
        names = {"other": present[gap.about].name}
        yield Lead("pair", pc.id, gap.about, names)
        for each in gap.written[-3:]:
            yield Lead("distance", pc.id, each.id, names, Quotation(text=each.sentence, about=gap.about))
    for tie in view.all(Tie, lambda each: pc.id in each.people):
        for other in tie.people & present.keys():
            yield Lead("tie", pc.id, other, {"other": present[other].name}, _quoted(tie.shared))
    if farthest := max(gaps, key=lambda each: each.count, default=None):
        names = {"other": present[farthest.about].name}
        yield from (Lead("wound", pc.id, each.id, names, _quoted(each.why)) for each in held(view, Wound, pc.id))
        yield from (Lead("deep-work", pc.id, each.id, names, _quoted(each.aim)) for each in held(view, DeepWork, pc.id))


def _quoted(text: str) -> Quotation | None:
    return Quotation(text=text) if text else None
