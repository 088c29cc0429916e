from bot.cards.kit.forms import modal
from bot.cards.kit.routes import route_in
from rules.questions import Blank, Question
from tests.wire.limits import check_modal


def test_a_forms_notes_are_listed_as_text_and_cut_to_fit():
    question = Question("Why?", (Blank("why", "Why"),), "So far:", notes=("*one*", *["*" * 900] * 9))
    form = modal(route_in(1).to("answer", 2), question).to_dict()
    preface = form["components"][0]["content"]
    assert preface.startswith("So far:\n- \\*one\\*\n- ")
    assert (preface.count("\n- "), len(preface) <= 4000, list(check_modal(form))) == (10, True, [])
