"""Random homebrew, played at every band, with edits, retirement, undo, export and import mixed in."""

import random
from contextlib import suppress

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from bot.cards.action import action_card
from bot.cards.haunted.homebrew import editor_card, list_card
from bot.cards.topics import topic_card, topics
from bot.exports import write_export
from rules.common.invariants import check
from rules.common.prompts import answer, waiting
from rules.common.rolls import accept, open_roll_of
from rules.common.undo import undo_latest
from rules.haunted.declaring import declare_move
from rules.haunted.homebrew.drafts import HomebrewDraft
from rules.haunted.homebrew.importing import import_pack
from rules.haunted.homebrew.reading import HauntedPack
from rules.haunted.homebrew.records import own_in_play
from rules.haunted.roll import BANDS, MoveSettled
from rules.haunted.sheet import Sheet, moves_of, rulebook_of
from rules.log import Undone
from rules.packs.reading import read_pack
from rules.packs.writing import write_pack
from rules.people import living_pcs
from rules.refusal import Refusal
from rules.secrets import for_players
from rules.table import play
from tests.cards.fitting import assert_fits, assert_form_fits
from tests.depth import DEPTH
from tests.properties.test_exports import imported, without_counters
from tests.random_homebrew import some_homebrew
from tests.random_play import GM, NOW, PLAYERS, actor, filled, founded, words

DICE = {"miss": (1, 1), "weak": (4, 4), "strong": (6, 6)}


class Evening:
    def __init__(self, rng):
        self.rng, self.standing, self.bands = rng, [], set()
        self.campaign, self.log = founded("haunted")

    def do(self, rule, user=GM):
        outcome = play(self.campaign, actor(user), rule, now=NOW, die=lambda: self.rng.randint(1, 6))
        self.campaign, self.log = outcome.campaign, self.log + outcome.entries
        events = [event for entry in outcome.entries for event in entry.events]
        undone = {event.seq for event in events if isinstance(event, Undone)}
        self.standing = [s for s in (*self.standing, *outcome.steps) if s.reversal and s.entry.seq not in undone]
        self.bands |= {each.roll.band for each in events if isinstance(each, MoveSettled) and each.roll.call.version}
        check(self.campaign)
        for card in {entry.card for entry in outcome.entries}:
            assert_fits(action_card(for_players(self.campaign), 1, card, [e for e in self.log if e.card == card]))

    def meddle(self):
        """Write, edit, retire or undo something."""
        with suppress(Refusal):
            if self.rng.random() < 0.25:
                self.do(lambda table: undo_latest(table, self.standing))
            else:
                self.do(some_homebrew(self.rng, self.campaign, words, filled))

    def finish(self):
        """Settle and answer all that moves have begun. None of it may be refused."""
        for _ in range(12):
            rolls = [roll for pc in living_pcs(self.campaign) if (roll := open_roll_of(self.campaign, pc.id))]
            prompts = [each for each in waiting(self.campaign) if each.joins_its_card]
            if rolls:
                self.do(lambda table, roll=rolls[0]: accept(table, roll.id, roll.step))
            elif prompts:
                assert_form_fits(question := prompts[0].question(self.campaign))
                picks = {key: each for key, each in filled(self.rng, question).items() if key != "move+own"}
                self.do(lambda table, prompt=prompts[0], picks=picks: answer(table, prompt.id, picks))

    def replace_the_dead(self):
        """Homebrew wounds can kill, and then the player joins again."""
        for user in sorted(set(PLAYERS) - {pc.player for pc in living_pcs(self.campaign)}):
            self.do(lambda table: table.game.join_ready_made(table, ""), user)

    def make_a_move(self, band):
        self.replace_the_dead()
        pc, other = self.rng.sample(living_pcs(self.campaign), 2)
        own = [move for move in moves_of(self.campaign, pc.id) if move.version]
        if own and not open_roll_of(self.campaign, pc.id):
            move, dice = self.rng.choice(own), DICE[band]
            if band == "weak" and move.stat:
                dice = (4, 4 - self.campaign.get(Sheet, pc.id).build.score(move.stat))
            self.do(lambda t: declare_move(t, pc.id, f"#{move.id}", f"#{other.id}", "So", dice if move.stat else None))

    def move_house(self):
        """Go on in an imported copy of the campaign, and see that its pack imports into a new one."""
        restored, self.log = imported(write_export(self.campaign, self.log))
        assert without_counters(restored) == without_counters(self.campaign)
        self.campaign, self.standing = restored, []
        if own_in_play(rulebook_of(restored)):
            pack = read_pack(write_pack(self.campaign)[0], HauntedPack)
            fresh = play(founded("haunted")[0], actor(GM), lambda table: import_pack(table, pack), now=NOW, die=None)
            assert read_pack(write_pack(fresh.campaign)[0], HauntedPack) == pack

    def look(self):
        library = [*topics(self.campaign), *topics(founded("wastes")[0])]
        for topic in (each for each in library if "(homebrew" in str(each.name)):
            assert_fits(topic_card(10**6, topic, library))
        for entry in own_in_play(rulebook_of(self.campaign)):
            assert_fits(editor_card(self.campaign, 1, HomebrewDraft(id=1, user=GM, entry=entry)))
        assert_fits(list_card(self.campaign, 1, []))


def test_random_homebrew_can_always_be_played_to_its_end():
    bands = set()

    @settings(max_examples=8 * DEPTH, phases=[Phase.generate])
    @given(st.integers(0, 2**32))
    @example(786)
    def evening_of(seed):
        evening = Evening(rng := random.Random(seed))
        for _ in range(4):
            evening.meddle()
        for band in BANDS * 3:
            evening.make_a_move(band)
            evening.meddle()
            if rng.random() < 0.15:
                evening.move_house()
            evening.finish()
        evening.move_house()
        evening.look()
        bands.update(evening.bands)

    evening_of()
    assert bands == set(BANDS)
