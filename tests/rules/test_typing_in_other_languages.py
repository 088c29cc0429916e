"""Lengths, times and dice are read in a campaign's language, and in English."""

import pytest

from data import languages
from rules.dice import parse_dice
from rules.lengths.parsing import parse_change, parse_length
from rules.refusal import Ambiguous, Refusal
from rules.schedule.weektimes import read_week_time
from rules.schedule.zones import matching_zones
from tests.play.languages.speaking import in_each_language

LENGTHS = {
    "es": {
        "40 kilómetros": "40 km",
        "cuarenta y dos KILOMETROS": "42 km",
        "1,5 km": "1.5 km",
        "medio kilómetro": "0.5 km",
        "dos millas y media": "2.5 miles",
        "doscientos cincuenta metros": "250 m",
        "unos 16 pies": "16 ft",
        "1.500.000 m": "1500000 m",
    },
    "pt_BR": {
        "40 quilômetros": "40 km",
        "cento e vinte metros": "120 m",
        "1.500,5 km": "1500.5 km",
        "meio quilômetro": "0.5 km",
        "duas milhas e meia": "2.5 miles",
        "três léguas": "3 leagues",
    },
}
TIMES = {
    "es": {"los viernes a las 8 de la tarde": "Friday 8pm", "Sábado 19:30": "Saturday 19:30"},
    "pt_BR": {"sexta às 20h": "Friday 8pm", "terça-feira 19h30": "Tuesday 19:30"},
}


def cases(table):
    return [(code, typed, english) for code, pairs in table.items() for typed, english in pairs.items()]


@pytest.mark.parametrize(("code", "typed", "english"), cases(LENGTHS))
def test_a_length_is_read_in_either(code, typed, english):
    language = languages.load(code)
    assert parse_length(typed, language) == parse_length(english, language) == parse_length(english)


@in_each_language
@pytest.mark.parametrize("typed", ["1.500 km", "1,500 km"])
def test_three_digits_after_a_mark_are_asked_about_and_each_reading_means_one_thing(code, typed):
    language = languages.load(code)
    with pytest.raises(Ambiguous) as asked:
        parse_length(typed, language)
    assert [parse_length(each.text, language).metres for each in asked.value.readings] == [1_500_000, 1_500]


@in_each_language
@pytest.mark.parametrize("english", ["1234.5 miles", "1.125 km", "1500 km", "0.25 ft", "2000000 m", "1 league"])
def test_a_length_as_it_is_shown_is_never_misread(code, english):
    language, length = languages.load(code), parse_length(english.replace("1.125", "1.1250"))
    shown = language.say(length)
    try:
        readings = [parse_length(shown, language)]
    except Ambiguous as asked:
        readings = [parse_length(each.text, language) for each in asked.readings]
    assert str(length) in map(str, readings)


@pytest.mark.parametrize(("code", "typed", "english"), cases(TIMES))
def test_a_weekly_time_is_read_in_either(code, typed, english):
    language = languages.load(code)
    assert read_week_time(typed, language=language) == read_week_time(english, language=language)
    assert read_week_time(english, language=language) == read_week_time(english)


@pytest.mark.parametrize(("code", "typed"), [("es", "seis y tres"), ("pt_BR", "seis e três"), ("es", "6 3")])
def test_dice_are_read_in_words(code, typed):
    assert parse_dice(typed, languages.load(code)) == (6, 3)


@pytest.mark.parametrize(
    ("code", "typed", "sign"),
    [
        *(("en", typed, 1) for typed in ("+3 km", "plus 3 km", "3 km farther north", "another 3 km", "3 km more")),
        *(("en", typed, -1) for typed in ("−3 km", "minus 3 km", "3 km closer")),
        ("en", "3 km away", 0),
        ("en", "3 km or more", 0),
        ("es", "3 km más lejos", 1),
        ("es", "menos tres kilómetros", -1),
        ("es", "a 3 km", 0),
    ],
)
def test_a_walk_is_told_from_a_distance(code, typed, sign):
    assert parse_change(typed, languages.load(code)) == (sign, parse_length("3 km"))


def test_the_readings_of_an_unclear_walk_keep_its_sign():
    with pytest.raises(Ambiguous) as asked:
        parse_change("-1.500 km", languages.load("es"))
    assert (asked.value.typed, [each.text for each in asked.value.readings]) == ("-1.500 km", ["-1500 km", "-1.5 km"])


def test_a_refusal_quotes_what_was_typed():
    with pytest.raises(Refusal) as refused:
        parse_length("dos tres km", languages.load("es"))
    assert "“dos tres” is not a number" in str(refused.value.message)


@pytest.mark.parametrize(
    ("code", "typed", "zone"),
    [("es", "Londres", "Europe/London"), ("es", "españa", "Europe/Madrid"), ("pt_BR", "Lisboa", "Europe/Lisbon")],
)
def test_a_zone_is_offered_by_its_name_in_the_language(code, typed, zone):
    assert matching_zones(typed, languages.load(code))[0] == zone
