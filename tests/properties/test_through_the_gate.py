"""A state machine plays each game through the gate and a real database, and checks everything after every step."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bot.cards.action import action_card, held_up_card, undo_card
from bot.cards.history import log_card
from bot.cards.kit.routes import route_in
from bot.cards.pings import ping_card, to_ping
from bot.cards.prompts import desk_card
from bot.cards.sheets import distance_card, sheet_card
from bot.cards.telling.recap import recap_card
from bot.cards.telling.story import chapter_of
from bot.cards.waiting import pending_card
from bot.gate import Gate
from bot.store import Store
from bot.store.database import deadline
from data import games
from rules.campaign import Counters
from rules.common.corrections import corrections
from rules.common.invariants import check
from rules.common.prompts import waiting
from rules.common.rolls import NextRoll, OpenRoll, Settlement
from rules.common.undo import reopen, undo_latest, undo_own
from rules.haunted.children import Child
from rules.haunted.distances import Gap
from rules.people import Person
from rules.refusal import Refusal
from rules.secrets import for_players, readable
from rules.wastes.state import Hometown, Pair, social_distance
from tests.cards.fitting import assert_fits, assert_form_fits
from tests.depth import DEPTH
from tests.random_play import GM, PLAYERS, actor, founded, some_action
from tests.releases.keep import ALL_STEPS

seeds = st.integers(0, 2**32).map(random.Random)


class Evening(RuleBasedStateMachine):
    game = ""

    @initialize(rng=seeds)
    def sit_down(self, rng):
        self.run(self._open(rng))

    def __init__(self):
        super().__init__()
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self.run = self._runner.run

    async def _open(self, rng):
        folder = Path(self._stack.enter_context(TemporaryDirectory()))
        self.store = await self._stack.enter_async_context(Store.open(folder / "bot.sqlite3", games()))
        self.gate = Gate(self.store, lambda: rng.randint(1, 6), rate_limit=0)
        self.campaign, entries = founded(self.game)
        self.listing = await self.store.create(1, 1, self.campaign, entries)
        self.history = self.store.history(self.listing)

    def teardown(self):
        self.run(self._stack.aclose())
        self._runner.close()

    @rule(rng=seeds)
    def play_a_little(self, rng):
        for _ in range(5):
            who, action = some_action(rng, self.campaign)
            self.run(self._attempt(self.gate.apply(self.listing, who, action), rng))

    @rule(rng=seeds, user=st.sampled_from([GM, *PLAYERS]), how=st.sampled_from(["own", "latest", "reopen"]))
    def undo(self, rng, user, how):
        seq = self.campaign.one(Counters).seq - rng.randint(0, 5)
        action = {"own": undo_own, "latest": undo_latest, "reopen": lambda table, steps: reopen(table, steps, seq)}[how]

        async def take_back():
            return await self.gate.apply_to_log(self.listing, actor(user), ALL_STEPS, action, deadline() + 60)

        self.run(self._attempt(take_back(), rng))

    async def _attempt(self, playing, rng):
        played = None
        with suppress(Refusal):
            played = await playing
        self.store.evict(self.listing)
        stored = await self.store.read(self.listing)
        assert stored == (played.outcome.campaign if played else self.campaign)
        self.campaign = stored
        if played:
            check(stored)
            self._check_rules(played)
            await self._check_cards(played, rng)

    def _check_rules(self, played):
        before, after = played.outcome.before, played.outcome.campaign
        assert max(Counter(roll.pc for roll in after.all(OpenRoll)).values(), default=0) <= 1
        assert all(gap.count >= 0 for gap in after.all(Gap))
        assert set(before.all(Child)) <= set(after.all(Child))
        assert after.one(Counters).id >= before.one(Counters).id
        if played.actor.user != GM and not played.undone:
            for town in before.all(Hometown):
                assert after.get(Hometown, town.id).distance.metres >= town.distance.metres
            for pair in before.all(Pair):
                assert social_distance(after, *pair.key) >= pair.distance

    async def _check_cards(self, played, rng):
        outcome, view, campaign_id = played.outcome, for_players(played.outcome.campaign), self.listing.id
        for card in {entry.card for entry in outcome.entries}:
            entries = await self.history.of_card(card)
            assert sum(isinstance(e, Settlement) for each in entries if not each.undone for e in each.events) <= 1
            for reader in (view, outcome.campaign):
                assert_fits(action_card(reader, campaign_id, card, entries))
        if played.undone:
            assert_fits(undo_card(outcome, played.undone, played.actor))
        if pings := to_ping(outcome, played.actor.user, undone=played.undone):
            assert_fits(ping_card(outcome, pings, played.actor, played.undone))
        for record in outcome.changes.values():
            if isinstance(record, NextRoll):
                assert_fits(held_up_card(view, campaign_id, record))
        for prompt in waiting(view)[-2:]:
            assert_form_fits(prompt.question(view))
            assert_fits(desk_card(view, campaign_id, played.actor, prompt.answerer(), prompt.id))
        person, latest = rng.choice(outcome.campaign.all(Person)), await self.history.latest(12)
        assert_fits(sheet_card(outcome.campaign, campaign_id, actor(GM), person, rng.randint(0, 2)))
        assert_form_fits(rng.choice(corrections(outcome.campaign, person.id)).question)
        assert_fits(distance_card(view, campaign_id, None, None))
        assert_fits(pending_card(view, campaign_id, next(iter(readable(view, latest)), None)))
        assert_fits(recap_card(view, campaign_id, 1, chapter_of(view, 1, latest[::-1])))
        for reader in (view, outcome.campaign):
            assert_fits(log_card(reader, readable(reader, latest), lambda *at: route_in(1).to("log", *at), 0, 0))


class WastesEvening(Evening):
    game = "wastes"


class HauntedEvening(Evening):
    game = "haunted"


TestTheWastes, TestTheHauntedEveryday = WastesEvening.TestCase, HauntedEvening.TestCase
TestTheWastes.settings = TestTheHauntedEveryday.settings = settings(
    max_examples=2 * DEPTH, stateful_step_count=30, phases=[Phase.generate]
)
