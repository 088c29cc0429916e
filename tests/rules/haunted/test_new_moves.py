"""A move that is added to the data works without new code."""

import pytest

from data import languages
from rules.campaign import Campaign
from rules.haunted.game import Haunted
from rules.haunted.rulebook import Move
from rules.people import living_pcs
from rules.words import read_words
from tests.random_play import founded


@pytest.mark.parametrize(
    ("declared", "blanks"),
    [({}, []), ({"say": "Why"}, [("Why", False)]), ({"say": "Why", "must_say": True}, [("Why", True)])],
)
def test_a_move_aimed_at_a_pc_asks_for_words_only_as_its_data_does(declared, blanks):
    campaign, _ = founded("haunted")
    rulebook, move = (
        campaign.game.rulebook,
        Move.model_validate(
            {"id": "nod", "name": "Nod", "trigger": "You nod.", "basic": True, "target": "pc", **declared},
            context=read_words,
        ),
    )
    campaign = Campaign.of(Haunted(rulebook.but(moves=rulebook.moves | {"nod": move}), {}, languages), *campaign)
    edit = next(each for each in campaign.game.upkeep(campaign, living_pcs(campaign)[0]) if each.id == "nod")
    assert [(part.label, part.required) for part in edit.question.parts[1:]] == blanks
