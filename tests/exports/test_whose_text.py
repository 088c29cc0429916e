"""A text belongs to whoever typed it there, whoever else has used the same words."""

import gzip
from pathlib import Path

import pytest

from bot.exports import write_export
from data import games
from rules.common import admin, characters, corrections, npcs, undo
from rules.common.invariants import check
from rules.common.prompts import answer
from rules.common.rolls import open_roll_of
from rules.haunted.arrival import TieToTheLeft
from rules.haunted.declaring import roll_stat
from rules.haunted.distances import WriteDistance, gap_between
from rules.haunted.lists import TableList, list_in_use, paste_list
from rules.haunted.open_rolls import Helped, help_roll
from rules.haunted.rulebook import DISTANCES
from rules.haunted.sheet import Tie, Wound
from rules.haunted.sheet_events import wound
from rules.log import Event
from rules.people import Person, living_pcs, members
from rules.questions import OWN, options_of
from rules.table import play
from rules.wastes import space
from rules.wastes.ending import progress
from rules.wastes.hometowns import redescribe
from rules.wastes.state import Hometown, Traveller
from rules.wastes.travellers import join
from rules.words import Prose, Words, texts_in
from tests.exports.campaigns import GAMES, imported
from tests.exports.test_forgetting import forgotten, values_in
from tests.random_play import GM, NOW, PLAYERS, actor, founded
from tests.whole import read_export

ANN, BEN, _ = PLAYERS
DEE, EVE = "204", "205"


class Playing:
    def __init__(self, game):
        self.campaign, self.log = founded(game)
        self.steps = []
        self.ann, self.ben, _ = (pc.id for pc in living_pcs(self.campaign))

    def do(self, user, rule, *arguments):
        outcome = play(self.campaign, actor(user), lambda table: rule(table, *arguments), now=NOW, die=lambda: 2)
        self.campaign, self.log = outcome.campaign, self.log + outcome.entries
        self.steps += [step for step in outcome.steps if step.reversal]

    def without(self, user):
        campaign, log = forgotten(self.campaign, self.log, user)
        check(campaign)
        return campaign, log

    def join(self, user, name, home, about=""):
        self.do(user, join, {"name": [name], "stat": ["social"], "home": [home], "about": [about]})
        return living_pcs(self.campaign)[-1].id

    def write_distance(self, user, pc, filled):
        prompt = next(each for each in self.campaign.all(WriteDistance) if each.pc == pc)
        self.do(user, answer, prompt.id, filled)
        return pc, prompt.about


@pytest.mark.parametrize("player_first", [True, False])
def test_a_target_and_an_npc_in_the_same_words_each_go_with_their_own_author(player_first):
    game = Playing("wastes")
    game.do(GM, npcs.add_npc, "the bandit" if not player_first else "Someone")
    npc = game.campaign.all(Person)[-1].id
    game.do(GM, npcs.edit_npc, npc, "Somebody", None)
    game.do(ANN, space.declare_space, game.ann, "16 ft", "the bandit")
    rolled = len(game.log) - 1
    while game.log[rolled - 1].user == ANN:
        rolled -= 1
    game.do(GM, npcs.edit_npc, npc, "the bandit", None)

    campaign, log = game.without(ANN)
    assert campaign.get(Person, npc).name == "the bandit"
    assert log[rolled].events[0].roll.aim.target.text.startswith("(erased")
    campaign, log = game.without(GM)
    assert campaign.get(Person, npc).name == f"NPC {npc}"
    assert log[rolled].events[0].roll.aim.target.text == "the bandit"


@pytest.mark.parametrize("leaver", [ANN, BEN])
def test_of_two_distances_in_the_same_words_only_the_leavers_goes(leaver):
    game = Playing("haunted")
    same = {"sentence" + OWN: ["You never call"]}
    gaps = {user: game.write_distance(user, pc, same) for user, pc in ((ANN, game.ann), (BEN, game.ben))}
    campaign, _ = game.without(leaver)
    kept = {user for user, gap in gaps.items() if gap_between(campaign, *gap).written[0].sentence == "You never call"}
    assert kept == {ANN, BEN} - {leaver}


def test_a_wound_copied_into_a_roll_goes_with_whoever_named_it():
    game = Playing("haunted")
    game.do(GM, lambda table: wound(table, game.ann, "help", table.stamp("Numbat")))
    game.do(BEN, lambda table: wound(table, game.ben, "help", table.stamp("Numbat")))
    game.do(BEN, lambda table: roll_stat(table, game.ben, "true", 0, None))
    game.do(ANN, help_with_open_roll, game.ben)
    for leaver, left in ((GM, game.ben), (BEN, game.ann)):
        campaign, log = game.without(leaver)
        assert [each.pc for each in campaign.all(Wound) if each.why == "Numbat"] == [left]
        (helped,) = (event for entry in log for event in entry.events if isinstance(event, Helped))
        assert (helped.modifiers[-1].text == "Numbat") == (leaver == BEN)


def help_with_open_roll(table, pc):
    roll = open_roll_of(table, pc)
    help_roll(table, roll.id, roll.step)


def test_words_left_unchanged_in_a_form_are_still_their_first_authors():
    game = Playing("haunted")
    prompt = next(each for each in game.campaign.all(TieToTheLeft) if each.pc == game.ann)
    tie = {"other": [str(game.ben)], "relationship": ["Cousins"], "shared": ["A boat"]}
    game.do(ANN, answer, prompt.id, tie)
    game.do(GM, lambda table: corrections.make_edit(table, game.ann, "tie", tie | {"shared": ["A raft"]}, as_gm=True))
    without_ann, without_gm = (game.without(user)[0].get(Tie, game.ann) for user in (ANN, GM))
    assert (without_ann.relationship[:7], without_ann.shared) == ("(erased", "A raft")
    assert (without_gm.relationship, without_gm.shared[:7]) == ("Cousins", "(erased")


def test_an_undo_gives_a_name_back_to_whoever_typed_it():
    game = Playing("wastes")
    pc = game.join(DEE, "Quokka", "Wombat")
    game.do(GM, lambda table: characters.rename(table, table.get(Person, pc), "Bilby"))
    assert game.without(DEE)[0].get(Person, pc).name == "Bilby"
    game.do(GM, undo.undo_latest, game.steps)
    assert game.without(GM)[0].get(Person, pc).name == "Quokka"
    assert "Quokka" not in values_in(*game.without(DEE))


def test_a_list_loses_only_the_leavers_items_and_a_pick_goes_with_its_item():
    game = Playing("haunted")
    game.do(GM, admin.add_gm, DEE)
    game.do(DEE, paste_list, DISTANCES, "Numbat")
    game.do(GM, paste_list, DISTANCES, "Numbat\nWombat")
    item = options_of(list_in_use(game.campaign, DISTANCES).items)[0]
    gap = game.write_distance(ANN, game.ann, {"sentence": [item.value]})
    campaign, log = game.without(DEE)
    assert [each.items for each in campaign.all(TableList)] == [("Wombat",)]
    assert "Numbat" not in values_in(campaign, log)
    assert gap_between(game.without(ANN)[0], *gap).written[0].sentence == "Numbat"


def test_a_hometown_that_only_the_leaver_is_from_leaves_the_map_and_the_ending():
    game = Playing("wastes")
    towns = game.campaign.all(Hometown)
    pc = game.join(DEE, "Quokka", "Wombat", "Numbat")
    game.do(ANN, space.declare_space, game.ann, "3 km", "Wombat")
    campaign, log = game.without(DEE)
    assert (campaign.all(Hometown), progress(campaign).hometowns) == (towns, len(towns))
    assert campaign.get(Traveller, pc).hometown == 0
    assert not {"Wombat", "Numbat"} & values_in(campaign, log)
    assert imported(write_export(campaign, log))


def test_a_shared_hometown_stays_under_a_number_until_the_last_from_it_is_forgotten():
    game = Playing("wastes")
    game.join(DEE, "Quokka", "Wombat", "Numbat")
    game.join(EVE, "Bilby", "Wombat")
    town = game.campaign.all(Hometown)[-1]
    assert game.without(EVE)[0].get(Hometown, town.id) == town
    game.campaign, game.log = game.without(DEE)
    assert game.campaign.get(Hometown, town.id) == town.but(name=Words(f"Hometown {town.id}"), about="")
    assert game.without(EVE)[0].find(Hometown, town.id) is None


def test_a_hometown_that_a_gm_renamed_keeps_the_gms_name_and_loses_the_leavers_line():
    game = Playing("wastes")
    game.join(DEE, "Quokka", "Wombat", "Numbat")
    game.join(EVE, "Bilby", "Dingo", "Numbat")
    *_, town, other = game.campaign.all(Hometown)
    game.do(GM, lambda table: redescribe(table, town, table.stamp("Salt"), town.about))
    campaign, _ = game.without(DEE)
    assert campaign.all(Hometown)[-2:] == [town.but(name=Words("Salt"), about=""), other]


@pytest.mark.parametrize("game", GAMES)
def test_everyone_can_be_forgotten_from_a_log_that_the_first_release_wrote(game):
    file = Path(__file__).parents[1] / "releases" / "1.0.0" / f"{game}.json.gz"
    campaign, log = read_export(gzip.decompress(file.read_bytes()), games())
    typed = {text for text in values_in(campaign, log) - set(texts_in(campaign.game.rulebook)) if len(text) > 40}
    assert typed
    for user in sorted(members(campaign) | {entry.user for entry in log} - {""}):
        campaign, log = forgotten(campaign, log, user)
        check(campaign)
    assert not typed & values_in(campaign, log)


def test_a_new_event_needs_only_its_field_types_and_goes_with_its_author():
    class Passage(Event):
        text: Prose

    game, text = Playing("wastes"), "The road went on.\n\nSo did we. " * 100
    for user in (ANN, BEN):
        game.do(user, lambda table: table.tell(Passage(text=table.stamp(text))))
    for leaver, kept in ((ANN, [False, True]), (BEN, [True, False]), (GM, [True, True])):
        passages = [each for entry in game.without(leaver)[1] for each in entry.events if isinstance(each, Passage)]
        assert [each.text == text for each in passages] == kept
