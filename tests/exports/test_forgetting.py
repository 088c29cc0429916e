import random

import pytest

from bot.exports import write_export
from rules import values
from rules.common import npcs, safety
from rules.common.erasure import Eraser
from rules.common.invariants import check
from rules.people import Person
from rules.table import play
from rules.values import USER
from rules.words import TEXT
from tests.exports.campaigns import GAMES, play_on, played
from tests.random_play import GM, NOW, PLAYERS, actor, founded


def forgotten(campaign, log, user):
    eraser = Eraser(campaign, user, "Campaign 1")
    left, added = eraser.state(NOW)
    return left, [*map(eraser.entry, log), *added]


def values_in(records, entries=()):
    models = (*records, *(event for entry in entries for event in entry.events))
    found = {each for model in models for marker in (TEXT, USER) for each in values.values_in(model, marker)}
    return (found | {entry.why for entry in entries} | {entry.user for entry in entries}) - {""}


def after(game, *actions):
    campaign, log = founded(game)
    for user, rule in actions:
        outcome = play(campaign, actor(user), rule, now=NOW, die=None)
        campaign, log = outcome.campaign, log + outcome.entries
    return campaign, log


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_can_be_played_on_after_each_in_turn_is_forgotten(game):
    campaign, log = played(game, 1)
    for user in PLAYERS:
        theirs = [person.id for person in campaign.all(Person) if person.player == user]
        campaign, log = forgotten(campaign, log, user)
        check(campaign)
        for person in (campaign.get(Person, pc) for pc in theirs):
            assert (person.status, person.player) == ("gone", "")
        assert forgotten(campaign, log, user) == (campaign, log)
        outcomes = [outcome for _, outcome in play_on(campaign, random.Random(0), 20)]
        check(outcomes[-1].campaign)


def test_a_number_that_someone_is_already_called_is_not_given_again():
    campaign, _ = forgotten(*after("wastes", (GM, lambda table: npcs.add_npc(table, "pc 2"))), PLAYERS[0])
    assert campaign.get(Person, 2).name == "PC 2 (2)"


def test_a_line_stays_even_in_words_that_the_user_also_typed_elsewhere():
    line, note = (lambda t: safety.add_boundary(t, "line", "Spiders")), (lambda t: npcs.write_note(t, "Spiders"))
    campaign, _ = forgotten(*after("wastes", (GM, note), (GM, line)), GM)
    assert campaign.one(safety.Safety).boundaries[0].topic == "Spiders"
    assert campaign.all(npcs.Note)[0].text.startswith("(erased")


def test_their_id_goes_from_what_others_wrote_and_the_rest_of_it_stays():
    user = "123456789012345678"
    campaign, log = forgotten(*after("wastes", (GM, lambda t: npcs.write_note(t, f"Ask <@{user}> first"))), user)
    assert campaign.all(npcs.Note)[0].text == "Ask someone first"
    assert user.encode() not in write_export(campaign, log)
