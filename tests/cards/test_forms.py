from bot.cards.kit.card import Card, Menu
from bot.cards.kit.forms import modal
from bot.cards.kit.routes import route_in
from rules.questions import Blank, Option, Question
from tests.wire.limits import check_modal


def test_a_forms_notes_are_listed_as_text_and_cut_to_fit():
    question = Question("Why?", (Blank("why", "Why"),), "So far:", notes=("*one*", *["*" * 900] * 9))
    form = modal(route_in(1).to("answer", 2), question).to_dict()
    preface = form["components"][0]["content"]
    assert preface.startswith("So far:\n- \\*one\\*\n- ")
    assert (preface.count("\n- "), len(preface) <= 4000, list(check_modal(form))) == (10, True, [])


def test_a_menu_that_may_be_left_empty_is_not_required():
    menus = [Menu("Which?", route_in(1).to("answer", least), [Option("a", "A")], least) for least in (0, 1)]
    rows = Card(rows=menus).as_message()["view"].to_components()
    assert [row["components"][0]["required"] for row in rows] == [False, True]
