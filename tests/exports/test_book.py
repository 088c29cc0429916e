"""What the book holds, in HTML and in Markdown."""

import html
import io
import re
from functools import partial

import pytest

from bot.examples import example
from bot.examples.drawings import village
from bot.exports.book import contents, plates
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from bot.exports.bundle import bundle
from bot.exports.chronicle import markdown_pieces
from docs import campaigns
from rules.common import npcs, story
from rules.common.prompts import answer, waiting
from rules.common.rolls import accept, open_roll_of
from rules.haunted.declaring import declare_move
from rules.haunted.satisfaction import claim_satisfaction
from rules.secrets import for_players, for_reader
from rules.settings import change_setting
from rules.table import Actor, play
from rules.wastes.space import declare_space
from tests.exports.campaigns import GAMES, played


@pytest.fixture(autouse=True)
def quick_maps(monkeypatch):
    """Draw only the first map that is asked for, and use it for the rest."""
    drawn, paint = [], plates.draw
    monkeypatch.setattr(plates, "draw", lambda *order: (drawn or drawn.append(paint(*order)) or drawn)[0])


def both(sitting, view=None, **options):
    book = Book(view or for_players(sitting.campaign), sitting.log, **options)
    return next(html_volumes(book, sitting.pictures)).decode(), "".join(markdown_pieces(book))


def chapter(page, number):
    return page.partition(f'<section id="session-{number}"')[2].partition("</section>")[0]


def test_both_files_tell_the_story_in_the_same_order():
    landmarks = (
        *("The Salt Road", "Nine houses round a well", "The ferry sits on its keel", "I stamp once"),
        *("The keys hang on strings", "Two hundred steps", "on good days it gets no further", "The costliest roll"),
        *("With the PCs", "Session 1, 6 March 2026", "Karaktakus"),
    )
    for text in both(example("wastes", ended=True)):
        found = [text.index(each) for each in landmarks]
        assert found == sorted(found)


def test_speech_has_its_speaker_a_roll_is_in_the_margin_and_a_struck_sentence_is_struck():
    first = chapter(both(example("haunted"))[0], 1)
    margin = re.findall(r"<aside>(.*?)</aside>", first, re.S)[1]
    assert all(each in margin for each in ("Dice: 5 and 4", "Share Space", "2\u00a0→\u00a01"))
    assert "<s>Theo was not there at the end.</s>" in first
    assert re.search(r'Where were you.*?<strong>Theo</strong></bdi></div>\s*<p dir="auto">In the car park', first, re.S)
    assert "It smells of <em>her</em> hand cream." in first


def test_a_tables_own_move_a_place_and_a_clock_are_told_like_the_rest():
    last = chapter(both(example("haunted", ended=True))[0], 3)
    assert re.search(r"<aside>.*?Ring the Bell: strong hit.*?What is waiting at the stop.*?a porch light", last, re.S)
    assert last.count("Ring the Bell") == 1
    page, _ = both(example("wastes"))
    assert page.count('The Lighthouse</h4><p dir="auto">A spark, due north.</p>') == 1
    assert re.search(r"<aside>\s*<p><strong>The dog catches up</strong>: ▰▰▰▱", chapter(page, 3))


def test_each_chapter_has_the_map_as_it_left_it():
    page, _ = both(example("wastes", ended=True))
    far = [re.findall(r"Saltwell, (\d+) miles; Tin Chapel, (\d+) miles", chapter(page, each)) for each in (1, 2, 3)]
    assert far == [[("200", "30")], [("200", "30")], [("800", "240")]]
    assert 'alt="Three palms by a pool, in pencil."' in page


def test_a_very_long_book_spreads_its_maps_back_from_the_last_chapter(monkeypatch):
    monkeypatch.setattr(contents, "MOST_MAPPED", 3)
    page, _ = both(campaigns.haunted(["Mara", "Theo"], 8, a_session=1))
    assert [each for each in range(1, 9) if "<img" in chapter(page, each)] == [2, 5, 8]


def test_a_map_that_cannot_be_drawn_costs_only_the_map(monkeypatch):
    monkeypatch.setattr(plates, "draw", lambda *order: 1 / 0)
    first = chapter(both(example("wastes"))[0], 1)
    assert ("Get in the boat." in first, "<img" in first) == (True, False)


@pytest.mark.parametrize("typed", ["<b>hi</b> &amp; <script>", "{{ 7 * 7 }}", '"q" → ☑', "“\\"])
def test_what_users_typed_reads_as_they_typed_it(typed):
    sitting = campaigns.wastes([("Ash", "Saltwell", "50 miles")], 1)
    sitting.do(sitting.gm, partial(npcs.add_npc, name=typed, about=typed))
    sitting.scene(typed, typed)
    sitting.do("100", partial(declare_space, pc=sitting.person("Ash").id, amount="1 ft", target="the dog", say=typed))
    page = html.unescape(both(sitting)[0].replace("&lt;", "‹"))
    shown = typed.replace("<", "‹")
    for form in (
        '{}</h4><p dir="auto">{}</p>',
        '<h3 dir="auto">{}</h3>',
        'class="about"><p dir="auto">{}</p>',
        "<em>{}</em>",
    ):
        assert form.format(shown, shown) in page


def test_only_a_gms_copy_has_hidden_people_their_pictures_and_notes():
    sitting = example("wastes")
    before = both(sitting)
    sitting.do(sitting.gm, partial(npcs.add_npc, name="Quokka", hidden=True))
    sitting.picture("Quokka", village(), "Bilby")
    sitting.do(sitting.gm, lambda table: npcs.write_note(table, "Numbat"))
    assert both(sitting) == before
    assert all(word in both(sitting, sitting.campaign)[0] for word in ("Quokka", "Bilby", "Numbat", "with its secrets"))


def test_a_private_threads_words_are_only_for_those_who_acted_in_it():
    sitting = example("haunted")
    rule = partial(story.say, speaker=sitting.person("Mara").id, text="Quokka")
    outcome = play(sitting.campaign, Actor("100", channel="77", in_private=True), rule, now=sitting.now, die=None)
    sitting.campaign, sitting.log = outcome.campaign, sitting.log + outcome.entries
    for reader, told in (("100", True), ("101", False), (sitting.gm, True)):
        assert ["Quokka" in text for text in both(sitting, for_reader(sitting.campaign, reader))] == [told, told]


def test_the_adult_move_is_told_only_when_asked_for():
    sitting = campaigns.haunted(["Mara", "Theo"], 0)
    mara = sitting.person("Mara").id
    sitting.next_session()
    for user, rule in (
        (sitting.gm, lambda table: change_setting(table, "weird-sex", "on")),
        ("100", lambda table: claim_satisfaction(table, mara)),
        ("100", lambda table: declare_move(table, mara, "Weird Sex", "Theo")),
        ("101", lambda table: answer(table, waiting(table)[-1].id, {"go": ["yes"]})),
        ("100", lambda table: answer(table, waiting(table)[-1].id, {"go": ["roll"]})),
        ("100", lambda table: (roll := open_roll_of(table, mara)) and accept(table, roll.id, roll.step)),
    ):
        outcome = play(sitting.campaign, Actor(user, age_restricted=True), rule, now=sitting.now, die=lambda: 1)
        sitting.campaign, sitting.log = outcome.campaign, sitting.log + outcome.entries
    assert not any("Weird Sex" in text for text in both(sitting))
    assert "Weird Sex" in chapter(both(sitting, adult=True)[0], 1)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_random_play_makes_a_book_with_no_stray_markdown(game, seed):
    campaign, log = played(game, seed)
    page = next(html_volumes(Book(campaign, log), {})).decode().partition("<body>")[2]
    assert '<section id="session-1"' in page
    assert not re.search(r"\*\*\w|~~\w|<p>-#|&lt;(#|t:)\d", page)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("limit", [45_000, 50_000, 60_000])
def test_a_long_book_comes_in_volumes_that_each_stand_alone_and_together_leave_nothing_out(game, limit, monkeypatch):
    monkeypatch.setattr("bot.exports.book.plates.Plates._drawn", lambda *_: ())
    monkeypatch.setattr("bot.exports.book.contents.ENTRIES_IN_A_PART", 5)
    book = Book(*played(game, 1, 300))
    volumes = list(html_volumes(book, {}, limit))
    assert len(volumes) > 1
    assert max(map(len, volumes)) <= limit
    for nth, page in enumerate(map(bytearray.decode, volumes), 1):
        assert (f">Volume {nth}<" in page, f"goes on in volume {nth + 1}." in page) == (True, nth < len(volumes))
        assert re.findall(r'<a href="#(.*?)"', page) == re.findall(r'<section id="(.*?)"', page)
        assert all(page.count(f"<{tag}") == page.count(f"</{tag}>") for tag in ("div", "section", "main"))

    def words(pages):
        inside = "".join(each.decode().partition("</nav>")[2] for each in pages)
        added = r'<h2>[^<]*</h2><p class="label">Continued|The book goes on in volume \d+\.'
        return re.sub(r"<[^>]*>|\s", "", re.sub(added, "", inside))

    assert words(volumes) == words(html_volumes(book, {}))


def test_a_book_with_a_piece_that_no_volume_could_hold_is_left_out():
    sitting = example("haunted")
    files = bundle(io.BytesIO(), sitting.campaign, sitting.log, [], 20_000)
    assert (files.book, files.chronicle[0].name) == ([], "night-bus-chronicle.md")
