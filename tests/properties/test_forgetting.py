"""Erasure, judged by marker words in the exported file and not by the stamps that it goes by."""

import re
from contextlib import suppress
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.exports import write_export
from rules.campaign import Unfinished
from rules.common.pictures import Picture
from rules.common.undo import undo_latest, undo_own
from rules.haunted.lists import TableList
from rules.people import members
from rules.refusal import Refusal
from rules.secrets import for_reader
from tests import random_play
from tests.depth import DEPTH
from tests.exports.campaigns import GAMES, imported
from tests.exports.test_forgetting import forgotten
from tests.properties.evening import Evening
from tests.random_play import GM, PLAYERS, some_action
from tests.sketches import jpegs


def markers(*values):
    return set(re.findall(r"zq-\d+-z", repr(values)))


def marked_evening(game, rng):
    """Play, undo, export and import. Return the evening, and who first typed each marker."""
    evening, typed_by, numbers = Evening(game, rng), {}, count()
    with patch.object(random_play, "words", lambda rng, most=300: f"zq-{next(numbers)}-z"):
        for _ in range(rng.randint(20, 160)):
            who, rule = some_action(rng, evening.campaign)
            if rng.random() < 0.1:
                rule = partial(rng.choice((undo_own, undo_latest)), standing=evening.standing)
            with suppress(Refusal):
                outcome = evening.do(who, rule)
                typed_by = dict.fromkeys(markers(outcome.changes, outcome.entries), who.user) | typed_by
            if rng.random() < 0.02:
                view = for_reader(evening.campaign, rng.choice((GM, *PLAYERS)))
                evening.campaign, evening.log = imported(write_export(view, evening.log, jpegs()))
                evening.standing = []
    return evening, typed_by


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=6 * DEPTH)
@given(st.randoms(use_true_random=True))
def test_forgetting_leaves_no_word_of_that_users_and_takes_none_of_anyone_elses(game, rng):
    evening, typed_by = marked_evening(game, rng)
    # What is unfinished goes with its PC, a picture with its uploader, and a list once it is too short.
    lasting = [
        each for each in evening.campaign if each.portable and not isinstance(each, Unfinished | Picture | TableList)
    ]
    for user in (GM, *PLAYERS):
        theirs = {marker for marker, by in typed_by.items() if by == user}
        campaign, log = forgotten(evening.campaign, evening.log, user)
        content = write_export(campaign, log, jpegs())
        assert not theirs & markers(list(campaign), log, content)
        assert user not in members(campaign)
        assert not re.search(f'"(by|user|player|added|removed)":"{user}"'.encode(), content)
        assert markers(evening.log) - theirs <= markers(log)
        assert markers(lasting) - theirs <= markers(list(campaign))
        assert imported(content, importer="999")
