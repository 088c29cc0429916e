from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import parse_dice
from rules.names import Item, person_named, pick
from rules.refusal import Refusal
from rules.typed import clean_name, clean_text
from tests.random_play import PLAYERS, founded

CAST = [Item("1", "Zoë O’Neil"), Item("2", "Mara"), Item("3", "Marek"), Item("4", "Mar"), Item("5", "Łukasz")]


@pytest.mark.parametrize(
    "typed",
    [
        "6 3",
        "6,3",
        "6-3",
        "63",
        " 6, 3 ",
        "6/3",
        "6 and 3",
        "(6, 3)",
        "６３",
        "6–3",
        "6.3",
        "6、3",
        "six three",
        "Six and Three!",
        "٦ ٣",
        "⚅⚂",
        "6️⃣ 3️⃣",
    ],
)
def test_dice_are_read_as_people_type_them(typed):
    assert parse_dice(typed) == (6, 3)


@pytest.mark.parametrize(
    "typed", ["6", "7 1", "0 3", "6 3 1", "2d6", "six", "-6 3", "twelve", "sixty three", "633", " "]
)
def test_anything_but_two_faces_is_refused(typed):
    with pytest.raises(Refusal, match="two faces"):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("#1", "1"), ("zoe o'neil", "1"), ("ZOË", "1"), ("Mara · NPC", "2"), ("mar", "4"), ("mare", "3"), ("lukasz", "5")],
)
def test_a_name_is_found_by_value_label_any_spelling_or_a_unique_beginning(typed, meant):
    assert pick(typed, CAST, "person").id == meant


def test_two_matches_are_listed_and_no_match_suggests_the_nearest():
    with pytest.raises(Refusal, match="could be Mara, Marek or Mar"):
        pick("ma", CAST, "person")
    with pytest.raises(Refusal, match="Did you mean Łukasz"):
        pick("Lucas", CAST, "person")


def test_a_players_mention_is_their_current_pc():
    campaign = founded("wastes")[0]
    assert person_named(campaign, f"<@{PLAYERS[1]}>").name == "Bram"
    with pytest.raises(Refusal, match="has no PC"):
        person_named(campaign, "<@!999>")


@given(st.text(st.characters(), max_size=400))
def test_any_text_gives_a_value_or_a_refusal(typed):
    with suppress(Refusal):
        assert set(parse_dice(typed)) <= set(range(1, 7))
    with suppress(Refusal):
        assert pick(typed, CAST, "person") in CAST
    with suppress(Refusal):
        text = clean_text(typed)
        assert text.encode().decode().splitlines() in ([], [text])
        assert clean_text(text) == text


@given(st.text(st.characters(), max_size=60))
def test_any_name_that_is_taken_can_be_found_by_typing_it_again(typed):
    try:
        name = clean_name(typed)
    except Refusal:
        return
    assert pick(typed, [Item("7", name)], "person").name == name
