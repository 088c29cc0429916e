"""Each catalogue is whole, and the checks that say so find each kind of fault."""

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from data import languages
from rules.language import Language
from rules.messages import _, plural
from tests.play.languages.speaking import in_each_language
from translations.__main__ import read
from translations.checks import faults
from translations.english import ROOM, template


@pytest.fixture(scope="module")
def english():
    return template()


@in_each_language
def test_a_catalogue_has_no_fault(english, code):
    assert not list(faults(read(code), english)), "run python -m translations"


@pytest.mark.parametrize(
    ("translation", "flags", "fault"),
    [
        ("", (), "Missing"),
        ("Paga **{name}** /help", ("fuzzy",), "Out of date"),
        ("Paga **eso** /help", (), "Its holes differ"),
        ("Paga **{nombre}** /help", (), "Its holes differ"),
        ("Paga **{name}** /ayuda", (), "Its commands differ"),
        ("Paga **{name} /help", (), "A mark is not closed"),
        ("Paga con todo lo que tengas **{name}** /help", (), "At most 30 characters"),
    ],
)
def test_each_kind_of_fault_is_found(translation, flags, fault):
    source, catalogue, text = Catalog(), Catalog("es"), "Pay **{name}** /help"
    source.add(text, auto_comments=[ROOM.format(30)])
    catalogue.add(text, translation, flags=flags)
    assert list(faults(catalogue, source)) == [f"{fault}: {text}"]


def test_a_buttons_label_is_held_to_discords_limit(english):
    assert ROOM.format(80) in english["Accept"].auto_comments


def test_what_a_language_lacks_stays_english():
    language = Language("es", {"Join": ["Unirse"]}, decimal=",", group=".")
    said = [language.say(each) for each in (_("Join"), _("Begin"), plural(1500, "{n} point", "{n} points"))]
    assert said == ["Unirse", "Begin", "1.500 points"]
    assert languages.load("xx").say(_("Join")) == "Join"


def test_a_text_with_a_renamed_hole_or_marked_as_fuzzy_stays_english(tmp_path, monkeypatch):
    catalogue = Catalog("de_AT")
    catalogue.add("Join", "Mitspielen")
    catalogue.add("Pay: {name}", "Zahlen: {Name}")
    catalogue.add("Begin", "Los", flags=["fuzzy"])
    with (path := tmp_path / "de_AT.po").open("wb") as file:
        write_po(file, catalogue)
    monkeypatch.setattr(languages, "_catalogues", lambda: {"de_AT": path})
    said = map(languages.load("de_AT").say, (_("Join"), _("Pay: {name}", name="Kiln"), _("Begin")))
    assert [*said] == ["Mitspielen", "Pay: Kiln", "Begin"]
