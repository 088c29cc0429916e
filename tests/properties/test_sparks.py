"""Every spark, against campaigns of every kind."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.cards.sparks import KINDS, spark_card
from data import games
from rules.campaign import Campaign
from rules.common.admin import found
from rules.common.clocks import set_clock
from rules.common.dealing import COMMON_SOURCES, deal, dealt_before, leads
from rules.common.own_sparks import new_sparks
from rules.common.using_sparks import use_of
from rules.people import Person
from rules.props import Prop
from rules.questions import Blank
from rules.refusal import Refusal
from rules.secrets import for_players
from rules.settings import settings_of
from rules.table import play
from rules.words import stamp_of
from tests.depth import DEPTH
from tests.random_play import GM, NOW, actor, founded, some_action
from tests.store.every_record import with_every_record

GAMES = ("wastes", "haunted")


def campaigns(game):
    """Yield an empty campaign, one with a little of everything, and then random ones at several ages."""
    yield play(Campaign.of(games()[game]), actor(GM), lambda table: found(table, "Dust"), now=NOW, die=None).campaign
    campaign, _ = next(with_every_record(game))
    yield play(campaign, actor(GM), lambda table: set_clock(table, "Thaw", 4, 3), now=NOW, die=None).campaign
    for seed in range(2 * DEPTH):
        rng, (campaign, _) = Random(seed), founded(game)
        for nth in range(400):
            try:
                campaign = play(
                    campaign, *some_action(rng, campaign), now=NOW, die=lambda r=rng: r.randint(1, 6)
                ).campaign
            except Refusal:
                continue
            if nth % 40 == 0:
                yield campaign


@pytest.mark.parametrize("game", GAMES)
def test_no_hole_is_unfilled_and_no_public_spark_holds_a_secret(game):
    sparks, dealt = games()[game].sparks, set()
    for played in campaigns(game):
        for no_gm in (False, True):
            campaign = Campaign.of(played.game, *played, settings_of(played).but(no_gm=no_gm))
            hidden = {each.id for each in (*campaign.all(Person), *campaign.all(Prop)) if each.hidden}
            by_source = {lead.source: lead for lead in leads(campaign)}
            for lead in leads(campaign):
                assert not (lead.recalls and stamp_of(lead.recalls.text).thread)
                assert (lead.secret, lead.secret and no_gm) == (lead.item in hidden, False)
            for key, lead in ((key, by_source[each.uses]) for key, each in sparks.items() if each.uses in by_source):
                dealt.add(key)
                one = replace(dealt_before(campaign, key, 0, 0), lead=lead, pc_name="Pc")
                assert all(
                    f"{{{hole}}}" not in sparks[key].text or hole in lead.names
                    for hole in ("other", "place", "far", "clock")
                )
                if one.spark.kind in KINDS:
                    assert spark_card(for_players(campaign), 1, one).private != no_gm
                    boxes = use_of(for_players(campaign), one).question.parts
                    assert all(len(each.value) <= each.most for each in boxes if isinstance(each, Blank))
    assert dealt == sparks.keys()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_campaign_can_be_dealt_every_kind(game, kind):
    outcome = play(next(campaigns(game)), actor(GM), lambda table: deal(table, kind), now=NOW, die=None)
    assert (outcome.entries, outcome.result.spark.uses) == ([], "")


@pytest.mark.parametrize("game", GAMES)
def test_our_sparks_are_many_sound_and_mostly_built_from_the_table(game):
    sparks = games()[game].sparks
    counts = Counter(each.kind for each in sparks.values())
    assert Counter(opening=10, twist=50, person=30, place=20) <= counts
    built = Counter(each.kind for each in sparks.values() if each.uses not in ("", "pc"))
    assert all(built[kind] * 2 >= counts[kind] for kind in ("opening", "twist"))
    assert {each.uses for each in sparks.values()} == {"", *COMMON_SOURCES, *games()[game].sources}
    as_a_pack = play(founded(game)[0], actor(GM), lambda table: new_sparks(table, sparks), now=NOW, die=None)
    assert len(as_a_pack.result) == len(sparks)
