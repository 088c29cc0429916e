"""Campaigns to export: played at random, from a seed."""

import json
import random
from contextlib import suppress
from functools import cache

from bot.exports import adopt, write_export
from bot.exports.book.contents import Book
from bot.exports.chronicle import markdown_pieces
from data import games
from rules.campaign import Campaign
from rules.refusal import Refusal
from rules.table import Actor, play
from tests.random_play import GM, NOW, founded, some_action
from tests.sketches import jpegs
from tests.whole import read_export

GAMES = ("wastes", "haunted")


def play_on(campaign, rng, actions):
    """Yield who acted and what came of it, for each random action that was not refused."""
    for _ in range(actions):
        who, rule = some_action(rng, campaign)
        with suppress(Refusal):
            outcome = play(campaign, who, rule, now=NOW, die=lambda: rng.randint(1, 6))
            campaign = outcome.campaign
            yield who, outcome


@cache
def played(game, seed=0, actions=150):
    campaign, log = founded(game)
    for _, outcome in play_on(campaign, random.Random(seed), actions):
        campaign, log = outcome.campaign, log + outcome.entries
    return campaign, log


def portable(campaign):
    return Campaign.of(campaign.game, *(record for record in campaign if record.portable))


def document(game, seed=0, actions=150):
    """Return an export as data to be edited."""
    return json.loads(write_export(*played(game, seed, actions), jpegs()))


def first(data, kind):
    """Return the first record or event of a type."""
    events = (event for entry in data["log"] for event in entry["events"])
    return next(each for each in (*data["records"], *events) if each["type"] == kind)


def imported(file, importer=GM, name=None):
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    return adopt(*read_export(content, games()), Actor(importer), now=NOW, name=name)


def write_chronicle(view, log, maps=()):
    return "".join(markdown_pieces(Book(view, log), maps))
