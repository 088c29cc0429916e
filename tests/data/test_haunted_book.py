"""The Haunted Everyday's data against the counts in its rules."""

from data import games
from rules.haunted.lists import parse_list

BOOK = games()["haunted"].rulebook
LEAST = {"seek-facts": 3, "examine": 3, "speak-truth": 2, "craft": 2, "change": 2, "shape-words": 2, "deep-work": 4}
BASIC_MOVES = {
    *("seek-facts", "manipulate", "share-space", "speak-truth", "help", "meet-with-fear", "dream", "weird-sex"),
    *("touch-magic", "violence", "suffer", "collapse", "deep-work", "rely-on-yourself", "time-jump"),
}


def test_the_game_has_all_of_its_parts():
    assert {move.id for move in BOOK.moves.values() if move.basic} >= BASIC_MOVES
    assert (len(BOOK.outlooks), len(BOOK.roles), len(BOOK.specialties)) == (4, 4, 9)
    assert len({look for looks in BOOK.looks.values() for look in looks}) == 33
    assert [each.count("___") for each in BOOK.lists["distances"].items] == [1] * 14


def test_each_lost_list_has_a_stand_in_with_a_real_choice_that_fits_a_menu():
    stand_ins = [each for each in BOOK.lists.values() if each.stand_in]
    assert len(stand_ins) >= 13
    for each in stand_ins:
        assert each.least == LEAST.get(each.id, 1)
        assert len(each.items) == 2 if each.id == "shape-words" else len(each.items) >= 5
        assert max(map(len, each.items)) <= 100
        assert parse_list("\n".join(each.items)) == each.items
