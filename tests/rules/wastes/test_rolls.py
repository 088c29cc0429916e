from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
from icepool import d6

from bot.cards.wastes.events import meaning
from data.loader import games
from rules.campaign import Campaign
from rules.common.rolls import accept, open_roll_of
from rules.names import person_named
from rules.refusal import Refusal
from rules.table import play
from rules.wastes.roll import SpaceSettled, chances
from rules.wastes.space import declare_space, pay, use_less_stat
from rules.wastes.state import Hometown, social_distance
from tests.random_play import NOW, PLAYERS, actor, founded

ASH, BRAM = PLAYERS[:2]
FACES = list(product(range(1, 7), repeat=2))


class Party:
    """Ash has Physical 2 and Social 1; Bram the other way round."""

    def __init__(self, user=ASH):
        self.campaign, self.user, self.settled = founded("wastes")[0], user, None
        self.ids = [person_named(self.campaign, name).id for name in ("Ash", "Bram", "Cinder")]
        self.pc = self.ids[PLAYERS.index(user)]

    def do(self, rule):
        outcome = play(self.campaign, actor(self.user), rule, now=NOW, die=None)
        self.campaign = outcome.campaign
        events = (event for entry in outcome.entries for event in entry.events)
        self.settled = next((event.roll for event in events if isinstance(event, SpaceSettled)), self.settled)

    @property
    def open(self):
        return open_roll_of(self.campaign, self.pc)

    def press(self, rule, *more):
        self.do(lambda table: rule(table, self.open.id, self.open.step, *more))

    def roll(self, amount, target, dice, paying=()):
        self.do(lambda table: declare_space(table, self.pc, amount, target, dice=dice))
        for payer in paying:
            self.press(pay, payer)
        if self.open:
            self.press(accept)
        return self.settled


def final_by_hand(big, little, stat, paid):
    roll = big - little
    for _ in range(stat + paid):
        roll -= (roll > 0) - (roll < 0)
    return roll


def every_payment(big, little, stat, payers):
    for points in range(max(0, abs(big - little) - stat) + 1):
        yield from combinations_with_replacement(payers, points)


@pytest.mark.parametrize(("user", "stat"), [(ASH, 2), (BRAM, 1)])
def test_every_physical_roll_with_every_legal_payment(user, stat):
    towns = [town.id for town in Party().campaign.all(Hometown)]
    for big, little in FACES:
        for payment in every_payment(big, little, stat, towns):
            party = Party(user)
            roll = party.roll("35 ft", "a knife", (big, little), payment)
            assert roll.length_created.amount == 35 + 7 * final_by_hand(big, little, stat, len(payment))
            miles = [town.distance.amount for town in party.campaign.all(Hometown)]
            assert miles == [50 << payment.count(town) for town in towns]


@pytest.mark.parametrize(("user", "stat"), [(ASH, 1), (BRAM, 2)])
def test_every_social_roll_with_every_legal_payment(user, stat):
    friend, target = (each for each in Party(user).ids if each != Party(user).pc)
    for big, little in FACES:
        for payment in every_payment(big, little, stat, (friend, target)):
            party = Party(user)
            party.roll("3", "Cinder", (big, little), payment)
            made = max(1, 3 + final_by_hand(big, little, stat, len(payment)))
            assert social_distance(party.campaign, party.pc, target) == 2 + made + payment.count(target)
            assert social_distance(party.campaign, friend, party.pc) == 2 + payment.count(friend)
            assert social_distance(party.campaign, friend, target) == 2


@pytest.mark.parametrize(("big", "little"), FACES)
def test_a_roll_is_open_only_while_a_point_could_be_bought_and_never_crosses_0(big, little):
    party = Party()
    party.do(lambda table: declare_space(table, party.pc, "1 ft", "a knife", dice=(big, little)))
    assert bool(party.open) == (abs(big - little) > 2)
    if party.open:
        town = party.campaign.all(Hometown)[0].id
        for _ in range(abs(big - little) - 2):
            party.press(pay, town)
        assert party.open.final == 0
        with pytest.raises(Refusal, match="never goes past 0"):
            party.press(pay, town)


def test_16_feet_at_minus_2_is_9_point_6_feet():
    roll = Party().roll("16 feet", "that bandit", (1, 5))
    assert (roll.final, roll.length_created.amount) == (-2, Fraction(48, 5))


def test_10_feet_at_plus_3_is_16_feet():
    roll = Party().roll("10 feet", "that bandit", (6, 1))
    assert (roll.final, roll.length_created.amount) == (3, 16)


def test_social_3_at_minus_3_is_1():
    roll = Party().roll("3", "Bram", (1, 5))
    assert (roll.final, roll.social_created) == (-3, 1)


def test_social_2_at_plus_4_is_6():
    roll = Party().roll("2", "Bram", (6, 1))
    assert (roll.final, roll.social_created) == (4, 6)


def test_with_stat_2_a_3_can_become_a_1_or_a_2():
    party = Party()
    party.do(lambda table: declare_space(table, party.pc, "10 ft", "a knife", dice=(4, 1)))
    assert party.open.final == 1
    party.press(use_less_stat)
    assert party.open.final == 2


def test_with_stat_2_a_minus_1_becomes_0():
    assert Party().roll("10 ft", "a knife", (1, 2)).final == 0


def test_minus_5_creates_nothing():
    party = Party(BRAM)
    party.do(lambda table: declare_space(table, party.pc, "10 miles", "Saltwell", dice=(1, 6)))
    party.press(use_less_stat)
    party.press(accept)
    assert party.settled.length_created.amount == 0
    assert party.campaign.all(Hometown)[0].distance.amount == 50


def test_paying_uses_the_whole_stat_first():
    party = Party()
    party.do(lambda table: declare_space(table, party.pc, "10 ft", "a knife", dice=(6, 1)))
    party.press(use_less_stat)
    party.press(pay, party.campaign.all(Hometown)[0].id)
    assert (party.open.stat_used, party.open.final) == (2, 2)


def test_space_made_to_a_hometown_is_added_after_its_doubling():
    party = Party()
    party.roll("10 miles", "saltwell", (4, 1), [party.campaign.all(Hometown)[0].id])
    assert party.campaign.all(Hometown)[0].distance.amount == 110


def test_only_a_hometown_named_in_full_is_moved():
    party = Party()
    with pytest.raises(Refusal, match="Did you mean Saltwell"):
        party.roll("10 miles", "Salt", (1, 1))
    party.roll("10 miles", '"Salt"', (1, 1))
    assert party.campaign.all(Hometown)[0].distance.amount == 50


def test_distances_stay_exact_past_any_machine_integer():
    party = Party()
    for _ in range(70):
        party.roll("1 ft", "a knife", (6, 1), [party.campaign.all(Hometown)[0].id] * 3)
    assert party.campaign.all(Hometown)[0].distance.amount == 50 * 2**210


@pytest.mark.parametrize(("stat", "exact"), [(1, 16), (2, 24)])
def test_the_odds_agree_with_icepool(stat, exact):
    die = (d6 - d6).map(lambda roll: 0 if abs(roll) <= stat else roll - stat if roll > 0 else roll + stat)
    assert chances(stat) == {final: die.probability(final) for final in die.outcomes()}
    assert chances(stat)[0] == Fraction(exact, 36)


def test_each_point_of_the_scale_has_its_own_words_and_past_ten_means_ten():
    words = [meaning(Campaign.of(games()["wastes"]), distance) for distance in range(1, 13)]
    assert (len(set(words[:10])), words[10:]) == (10, [words[9]] * 2)
