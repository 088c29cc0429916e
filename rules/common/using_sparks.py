"""Putting a spark in play, through a form in which it can be reworded."""

from collections.abc import Sequence

from rules.campaign import Campaign
from rules.common.answers import close_question, unanswered
from rules.common.corrections import MAX_CORRECTED
from rules.common.dealing import Deal
from rules.common.npcs import add_npc
from rules.common.story import MAX_TITLE, open_scene, say
from rules.log import Entry
from rules.messages import Wording, _
from rules.people import living_pcs
from rules.questions import Answers, Blank, Choice, Edit, Option, Question, prose_blank
from rules.refusal import require
from rules.sparks import Quotation
from rules.table import Table
from rules.typed import whole_number
from rules.words import MAX_NAME

_GIVES_AWAY = _("This names something that is hidden. Posting it gives that name away.")


def use_of(view: Campaign, deal: Deal) -> Edit:
    """Return the form that puts a spark in play, and what its answer does."""
    spark, note = deal.spark, _GIVES_AWAY if deal.lead.secret else ""
    if spark.kind in ("person", "close"):
        close_to = [pc.id for pc in living_pcs(view)[:1] if spark.kind == "close"]
        return new_npc(view, deal.name, deal.text, spark.distance, close_to)
    if spark.kind == "place" and (edit := view.game.new_place(view, deal.name, deal.text, spark.distance)):
        return edit
    if spark.kind in ("opening", "place"):
        return new_scene(deal.name, deal.text, deal.lead.recalls, note)
    return narration(deal.text, deal.lead.recalls, note)


def new_scene(title: str = "", about: str = "", recalls: Quotation | None = None, note: Wording = "") -> Edit:
    """Return the form that opens a scene."""

    def apply(table: Table, answers: Answers) -> None:
        open_scene(table, answers.text("title"), answers.text("about"), recalls)

    parts = (
        Blank("title", _("Title"), most=MAX_TITLE, value=str(title)),
        prose_blank("about", _("What is happening"), required=False, value=str(about)),
    )
    return Edit("scene", Question(_("Open a scene"), parts, note), apply)


def narration(text: str, recalls: Quotation | None = None, note: Wording = "") -> Edit:
    """Return the form in which the narrator says something."""
    question = Question(_("As the narrator"), (prose_blank("text", _("What happens"), value=text),), note)
    return Edit("narrate", question, lambda table, answers: say(table, 0, answers.text("text"), recalls=recalls))


def new_npc(view: Campaign, name: str = "", about: str = "", distance: int = 0, close_to: Sequence[int] = ()) -> Edit:
    """Return the form that adds an NPC."""
    parts: list[Blank | Choice] = [
        Blank("name", _("Name"), most=MAX_NAME, value=str(name), public=True),
        Blank("about", _("About them, for the players to read"), required=False, value=str(about)),
    ]
    if view.game.measures_npcs:
        hint = _("From 1, lovers or sworn foes, to 10")
        parts.append(Blank("distance", _("Social distance"), required=False, value=str(distance or ""), hint=hint))
    if pcs := tuple(Option(str(pc.id), pc.name) for pc in living_pcs(view)):
        parts.append(Choice("close", _("Close to"), pcs, 0, len(pcs), chosen=tuple(map(str, close_to))))
    return Edit("npc", Question(_("Add an NPC"), tuple(parts)), _add_npc)


def _add_npc(table: Table, answers: Answers) -> None:
    distance = (
        whole_number(typed, _("A social distance"), 1, MAX_CORRECTED) if (typed := answers.text("distance")) else None
    )
    close_to = [int(each) for each in answers.values("close")]
    add_npc(table, answers.text("name"), distance, about=answers.text("about"), close_to=close_to)


def answer_to_miss(table: Table, deal: Deal, entries: Sequence[Entry]) -> Edit:
    """Return the form that makes a spark the GM's move on the miss in a card's entries."""
    misses = [each for each in unanswered(table.untracked, entries) if not each.text]
    require(misses, _("That miss has been answered already."))

    def apply(table: Table, answers: Answers) -> None:
        close_question(table, misses[0], answers.text("text"), entries, deal.lead.recalls)

    blank = prose_blank("text", _("What happens"), value=deal.text)
    question = Question(
        _("Make your move"), (blank,), _GIVES_AWAY if deal.lead.secret else "", public=not misses[0].thread
    )
    return Edit("miss", question, apply)
