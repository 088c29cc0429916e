"""A book that names what it lacks is refused when it loads, and not when someone first makes the move."""

import pytest
from pydantic import ValidationError

from data import games
from rules.haunted.rulebook import HauntedRulebook
from rules.words import read_words


def fork(**way):
    return {"do": "fork", "title": "Which?", "ways": [{"label": "This", **way}]}


def with_effect(effect):
    return lambda book: book["moves"]["dream"]["miss"].update(effects=[effect])


FAULTS = {
    "moves.dream names 'omens'": with_effect({"do": "pick", "list": "omens"}),
    "moves.dream names 'wake'": with_effect(fork(move="wake")),
    "moves.dream names 'signs'": with_effect(fork(effects=[{"do": "take-all", "list": "signs"}])),
    "moves.dream names 'flee'": with_effect({"do": "gain-distance", "alone": fork(move="flee")}),
    "'levitate' found using 'do'": with_effect({"do": "levitate"}),
    "roles.guide names 'nap'": lambda book: book["roles"]["guide"].update(loses="nap"),
    "specialties.craft names 'knit'": lambda book: book["specialties"]["craft"].update(moves=["knit"]),
    "names 'bard'": lambda book: book["ready_made"][0].update(role="bard"),
    "the game names 'distances'": lambda book: book["lists"].pop("distances"),
}


@pytest.mark.parametrize(("cause", "spoil"), FAULTS.items(), ids=FAULTS)
def test_a_book_with_a_dangling_name_is_refused(cause, spoil):
    book = games()["haunted"].rulebook.model_dump(mode="json")
    assert HauntedRulebook.model_validate(book, context=read_words) == games()["haunted"].rulebook
    spoil(book)
    with pytest.raises(ValidationError, match=cause):
        HauntedRulebook.model_validate(book, context=read_words)
