"""Ambiguous text gets a button for each reading, in any command or form."""

import json

import pytest

from bot.cards.kit.routes import Route
from bot.cogs.wastes import rolls
from rules import dice
from rules.refusal import Ambiguous, Reading
from rules.wastes import travellers
from tests.simulated.walking import button_for


@pytest.fixture(autouse=True)
def unclear_dice(monkeypatch):
    """Dice of "high" may be 6 5 or "higher", which may only be 6 6."""
    readings = {"high": [Reading("Eleven", "6 5"), Reading("More", "higher")], "higher": [Reading("Twelve", "6 6")]}

    def parse(typed, language):
        if typed in readings:
            raise Ambiguous("How high?", typed, readings[typed])
        return dice.parse_dice(typed, language)

    monkeypatch.setattr(rolls, "parse_dice", parse)


async def ask(server, **options):
    return await server.ann.refused(server.ann.do("roll physical", dice="high", **options), "How high?")


def faces(server):
    """Return the dice of every roll in the log."""
    sql = "SELECT DISTINCT card, value FROM log, json_tree(events) WHERE key = 'dice'"
    return [tuple(json.loads(dice)) for _, dice in server.rows(sql)]


async def test_a_reading_does_the_command_once_with_its_other_options(wastes):
    question = await ask(wastes, amount="16 ft", target="the gate")
    assert question.buttons == ["Eleven", "More"]
    again = question.controls[0]["custom_id"]
    card = await wastes.ann.press(question, "Eleven")
    assert not card.private
    assert "16 ft" in card
    assert faces(wastes) == [(6, 5)]
    assert (question.text, question.buttons) == ("You chose: Eleven", [])
    copy = await button_for(wastes, Route.parse(again), wastes.channel)
    await wastes.ann.refused(wastes.ann.press(copy, "Press"), "has been answered")


async def test_a_second_ambiguity_asks_again(wastes):
    question = await ask(wastes, amount="16 ft", target="the gate")
    second = await wastes.ann.refused(wastes.ann.press(question, "More"), "How high?")
    await wastes.ann.press(second, "Twelve")
    assert faces(wastes) == [(6, 6)]


async def test_another_option_with_the_same_text_is_left_alone(wastes):
    question = await ask(wastes, amount="16 ft", target="HIGH".lower())
    assert "high" in await wastes.ann.press(question, "Eleven")
    assert faces(wastes) == [(6, 5)]


async def test_only_whoever_typed_it_can_answer(wastes):
    question = await ask(wastes, amount="16 ft", target="the gate")
    copy = await button_for(wastes, Route.parse(question.controls[0]["custom_id"]), wastes.channel)
    await wastes.ben.refused(wastes.ben.press(copy, "Press"), "type the command again")
    await wastes.ann.press(question, "Eleven")
    assert faces(wastes) == [(6, 5)]


async def test_after_a_restart_the_command_must_be_typed_again(wastes):
    question = await ask(wastes)
    await wastes.restart()
    await wastes.ann.refused(wastes.ann.press(question, "Eleven"), "type the command again")


async def test_forget_me_drops_the_command(wastes):
    question = await ask(wastes)
    await wastes.ann.press(await wastes.ann.do("forget-me"), "Forget me")
    await wastes.ann.refused(wastes.ann.press(question, "Eleven"), "type the command again")


async def test_a_reading_is_not_carried_into_another_campaign(wastes):
    question = await ask(wastes)
    await wastes.gm.do("campaign unlink")
    await wastes.gm.do("campaign create", game="wastes", name="Salt")
    await wastes.ann.refused(wastes.ann.press(question, "Eleven"), "campaign has changed")


async def test_a_reading_submits_a_form_again_with_its_other_answers(wastes, monkeypatch):
    add = travellers.add_hometown

    def add_hometown(table, name, *rest):
        if name == "Far Zed":
            raise Ambiguous("Which?", name, [Reading("The north one", "Northmost")])
        return add(table, name, *rest)

    monkeypatch.setattr(travellers, "add_hometown", add_hometown)
    dan = wastes.user("dan")
    form = await dan.do("join", name="Dune")
    town = next(label for label, box in form.inputs.items() if "ometown" in label and "options" not in box)
    picks = {label: box["options"][0]["label"] for label, box in form.inputs.items() if "options" in box}
    question = await dan.refused(dan.fill(form, picks | {town: " Far  Zed "}), "Which?")
    assert question.buttons == ["The north one", "Try again"]
    joined = await dan.press(question, "The north one")
    assert "Dune" in joined
    assert "Northmost" in joined


async def test_a_reading_can_lead_to_a_form(wastes):
    question = await wastes.gm.refused(wastes.gm.do("character edit", as_="Cindar"), "Did you mean")
    form = await wastes.gm.press(question, question.buttons[0])
    assert "Cinder" in [box.get("value") for box in form.inputs.values()]
    assert not question.buttons
