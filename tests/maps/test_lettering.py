import pytest
from PIL import Image, ImageDraw

from bot.maps.drawing import draw
from bot.maps.names import Names
from bot.maps.paint import brushes, fonts, lettering
from bot.maps.paint.fonts import font_support
from bot.maps.paint.lettering import NAME, clusters, letter, tidy
from tests.maps.campaigns import wastes
from tests.optional import needs_every_font

PLAIN = ["Nguyễn Łęcka", "Зоя", "Ελένη"]
SHAPED = ["ليلى", "נועה", "अर्जुन", "น้ำผึ้ง", "Zoe ليلى"]
JOINED_EMOJI = ["👩‍👩‍👧", "🇳🇿", "👍🏽", "1️⃣"]


@pytest.fixture
def without(monkeypatch):
    """Take away something that the computer has."""
    caches = (
        fonts.can_shape,
        fonts.font,
        fonts._installed,
        fonts._code_points,
        lettering.letter,
        brushes.letters,
        brushes._emoji,
    )

    def forget():
        for cache in caches:
            cache.cache_clear()

    def remove(what):
        if what == "shaping":
            monkeypatch.setattr(fonts.features, "check", lambda feature: False)
        else:
            monkeypatch.setitem(fonts._SYSTEM, what, ("NoSuchFont.ttf",))
        forget()

    yield remove
    monkeypatch.undo()
    forget()


def markers(name):
    return draw(wastes([50], [name])).markers


@needs_every_font
@pytest.mark.parametrize("name", [*PLAIN, *SHAPED, *JOINED_EMOJI, "美咲 🌵", "서울", "Ash ❤️"])
def test_names_in_these_scripts_are_drawn_as_themselves(name):
    assert markers(name) == ()


@needs_every_font
def test_hebrew_starts_on_the_right():
    # A lamed is the only letter that rises above the line.
    line = letter("לממ", NAME)
    mask = brushes.letters(line.runs[0], line)
    _, top, _, _ = mask.getbbox()
    assert mask.crop((0, top, mask.width, top + 1)).getbbox()[0] > mask.width / 2


@needs_every_font
def test_arabic_letters_are_joined():
    assert letter("ببب", NAME).width < letter("ب", NAME).width * 2.5


@needs_every_font
def test_an_emoji_after_a_right_to_left_name_is_on_its_left():
    assert [run.face for run in letter("נועה 🌵", NAME).runs] == ["emoji", "bold"]


@needs_every_font
@pytest.mark.parametrize("name", ["น้ำผึ้ง", "ที่ปู่", "अर्जुन", "Ỗậ", "لَيْلٍ"])
def test_stacked_marks_stay_inside_their_label(name):
    line, page = letter(tidy(name), NAME), Image.new("L", (300, 200))
    ImageDraw.Draw(page).text((20, 100), name, 255, fonts.font(NAME.face, NAME.size), "ls")
    _, top, _, bottom = page.getbbox()
    assert 100 - line.above <= top < bottom <= 100 + line.below


@pytest.mark.parametrize("name", ["ሰላም", "ᚠᚢᚦ", "\ue000", "\u200b", "\u3164", "a" + "\u0301" * 9, "Zoe נועה 🌵", "[1]"])
def test_a_name_that_would_be_boxed_blank_or_misread_becomes_a_marker(name):
    assert markers(name) == (("[1]", name),)


def test_without_libfribidi_shaped_scripts_become_markers_and_the_rest_are_drawn(without):
    without("shaping")
    assert not font_support().shaping
    assert all(markers(name) == (("[1]", name),) for name in SHAPED + JOINED_EMOJI)
    assert all(markers(name) == () for name in PLAIN)


@pytest.mark.parametrize(("font", "name"), [("cjk", "美咲"), ("emoji", "Ash 🌵")])
def test_without_a_system_font_its_names_become_markers(without, font, name):
    without(font)
    assert not getattr(font_support(), font)
    assert markers(name) == (("[1]", name),)


def test_controls_cannot_turn_a_name_backwards_or_break_its_line():
    assert tidy("\u202eMara\nof\tthe\x00 Wells") == "Mara of the Wells"


def test_a_servers_own_emoji_is_drawn_as_its_name():
    assert tidy("Ash <:skull:123456789012345678>") == "Ash :skull:"


def test_a_name_is_never_cut_inside_a_letter_or_an_emoji():
    letters = ["क्षि", "ที่", "น้ำ", *JOINED_EMOJI, "🇫🇷"]
    assert clusters("".join(letters)) == letters


def test_a_long_name_is_cut_short_and_gets_a_marker_only_if_it_could_be_another():
    east, west, other = "The Long Road to the East", "The Long Road to the West", "Somewhere else entirely"
    names = Names([east, west, other])
    fitted = [[part.text for part in names.fit(name, NAME, 160)] for name in (east, west, other)]
    assert [parts[1:] for parts in fitted] == [["[1]"], ["[2]"], []]
    assert all(parts[0].endswith("…") for parts in fitted)
    assert names.explain(["[2]"]) == (("[2]", west),)
