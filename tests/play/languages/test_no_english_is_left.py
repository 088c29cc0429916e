"""Both games in a made-up language, by people who type only Greek."""

import html
import re
from random import Random

import pytest

from bot.cards.action import action_card
from bot.cards.kit.forms import modal
from bot.cards.kit.routes import route_in
from bot.cards.sheets import sheet_card
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from bot.jobs import render_queue
from bot.language import said, speak
from bot.maps.paint import brushes
from data import games, languages
from rules.common.corrections import corrections
from rules.common.prompts import waiting
from rules.people import Person
from rules.questions import Question
from rules.refusal import Refusal
from tests import random_play
from tests.depth import DEPTH
from tests.exports.campaigns import write_chronicle
from tests.play.languages import pseudo
from tests.properties.evening import Evening
from tests.random_play import GM, actor, founded, some_action
from tests.simulated.walking import commands
from tests.simulated.wandering import Wanderer, texts_of

_KEPT = (
    r"<t:\d+(:\w)?>|https?://\S+|`[^`]+`",  # Discord's codes, addresses, and what is typed as it stands
    r"UTC|\w+/[A-Z][\w ]+",  # time zones
    r"[A-Z][a-z]*…|“(on|off|60 miles)”",  # a name that is cut short, and values that were refused
    r"\b(moves|sparks|outlooks|roles|specialties|lists)\b[.\w]*",  # the keys of a pack
    "Space Between|English",
)


@pytest.fixture
def in_pseudo(monkeypatch):
    language, load = pseudo.language(), languages.load
    monkeypatch.setattr(languages, "load", lambda code: language if code == pseudo.CODE else load(code))
    monkeypatch.setattr(languages, "names", lambda: {"en": "English", pseudo.CODE: "Псеудо"})
    monkeypatch.setattr(languages, "nearest", lambda locale: pseudo.CODE if locale == pseudo.CODE else "en")


@pytest.fixture
def lettered(monkeypatch):
    """The words that are painted on maps."""
    painted, letters = [], brushes.letters
    monkeypatch.setattr(brushes, "letters", lambda run, line: painted.append(run.text) or letters(run, line))
    render_queue.queue._done.clear()
    return painted


def read(book):
    page = re.sub("<style>.*?</style>", "", book.decode(), flags=re.DOTALL)
    return [html.unescape(a or b) for a, b in re.findall(r'>([^<>]+)<| (?:alt|title|aria-label)="([^"]+)"', page)]


def english_in(texts, game, commands=()):
    """Return each stretch of Latin letters, with a line that has it. Names of commands, settings and people stay."""
    game = games()[game]
    names = [*(f"/{name}" for name in commands), *(each.replace("_", "-") for each in game.settings.model_fields)]
    names += [each.name for each in game.rulebook.ready_made]
    kept = re.compile("|".join([*_KEPT, *sorted(names, key=len, reverse=True)]))
    lines = {line for text in texts for line in text.splitlines()}
    return {found: line for line in lines for found in re.findall("[A-Za-z][A-Za-z ,’/-]*", kept.sub("", line))}


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_no_card_form_map_or_page_has_any_english(in_pseudo, lettered, server, game):
    server.locale = pseudo.CODE
    table = Wanderer(server, game)
    await table.play()
    books = [text for name, file in table.files.items() if name.endswith(".html") for text in read(file)]
    assert min(len(table.shown), len(books), len(lettered)) > 100
    found = english_in([*(text for texts in table.shown for text in texts), *books, *lettered], game, commands(server))
    assert not found


def drawn(shown):
    if isinstance(shown, Question):
        return texts_of(modal(route_in(1), shown).to_dict())
    message = shown.as_message()
    controls = message["view"].to_components() if "view" in message else []
    return [message.get("content") or "", *texts_of([[each.to_dict() for each in message.get("embeds", [])], controls])]


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_nor_has_anything_that_random_play_tells_asks_or_refuses(in_pseudo, monkeypatch, game):
    rng, texts = Random(0), []
    monkeypatch.setattr(random_play, "words", lambda rng, most=300: f"λ{rng.randrange(1000)}")
    evening = Evening(game, rng)
    evening.campaign, evening.log = founded(game, "Σκόνη", pseudo.CODE)
    speak(pseudo.CODE)
    for _ in range(250 * DEPTH):
        try:
            outcome = evening.do(*some_action(rng, evening.campaign))
        except Refusal as refusal:
            texts.append(said(refusal.message))
            continue
        view = outcome.campaign
        for card in {entry.card for entry in outcome.entries}:
            texts += drawn(action_card(view, 1, card, [each for each in evening.log if each.card == card]))
        texts += [text for prompt in waiting(view)[-1:] for text in drawn(prompt.form(view))]
    for person in view.all(Person):
        texts += drawn(sheet_card(view, 1, actor(GM), person))
        texts += [text for edit in corrections(view, person.id) for text in drawn(edit.question)]
    texts += [*read(next(html_volumes(Book(view, evening.log), {}))), write_chronicle(view, evening.log)]
    found = english_in(texts, game)
    assert not found
